"""Random hands on which to compare the engine's new melds with the exhaustive search."""

from itertools import combinations

from carioca_engine.cards import JOKER, card_of, write_cards
from carioca_engine.moves import LayOff, NewMeld
from carioca_engine.refusal import Refusal
from carioca_engine.shedding import cards_shed, shedding_plan, typed_new_melds
from tests.support import exhaustive
from tests.support.positions import drawn


def new_meld_case(rng):
    """The view of a seat that is down and has drawn, with cards that melds fight over."""
    start, suits = rng.randrange(13), rng.sample(range(4), rng.choice([1, 2, 3]))
    pool = [card_of(start + step, suit) for step in range(rng.choice([2, 4, 6])) for suit in suits]
    cards = rng.sample(pool * 2, min(len(pool) * 2, rng.randint(3, 6)))
    cards += [JOKER] * rng.choice([0, 0, 1, 1, 2])
    limits = (0, 1, 1, 2, "half", "any")
    hand = drawn(
        write_cards(cards),
        "AS AS AS",
        table=["KS KH KD"],
        new_melds=True,
        ace=rng.choice(["wraps", "high-or-low", "high"]),
        wild=rng.choice([(), (), ("2",), () if start == 12 else (write_cards(pool[:1]),)]),
        wild_natural=rng.random() < 0.6,
        jokers_per_meld=rng.choice(limits),
        jokers_in_sets=rng.choice(limits),
        jokers_apart=rng.choice([0, 1, 1, 2]),
        distinct_suits=rng.random() < 0.3,
    )
    return hand.views[0]


def assert_new_melds_agree(view):
    """Every choice of cards is accepted just if it is a meld, and one is listed if any is."""
    rules, any_meld = view.public.meld_rules, False
    for size in range(3, len(view.cards) + 1):
        for cards in set(combinations(sorted(view.cards), size)):
            is_meld = exhaustive.is_new_meld(cards, rules)
            assert _is_accepted(view, cards) == is_meld, (write_cards(cards), rules)
            any_meld |= is_meld
    assert bool(view.new_melds()) == any_meld, (write_cards(view.cards), rules)
    for move in shedding_plan(view):
        view.check(move)
        view = view.after(move)


def _is_accepted(view, cards):
    try:
        return len(typed_new_melds(view, [cards])) == 1
    except Refusal:
        return False


def cards_the_plan_leaves_behind(view):
    """How many more cards the best series of moves sheds than the engine's plan does."""
    return _most_shed(view, {}) - len(cards_shed(shedding_plan(view)))


def _most_shed(view, known):
    key = tuple(sorted(view.cards)), frozenset(view.public.melds)
    if view.cards and key not in known:
        moves: list[LayOff | NewMeld] = view.lay_offs()
        for size in range(3, len(view.cards) + 1):
            for cards in set(combinations(sorted(view.cards), size)):
                moves += typed_new_melds(view, [cards]) if _is_accepted(view, cards) else []
        sheds = (len(cards_shed([it])) + _most_shed(view.after(it), known) for it in moves)
        known[key] = max(sheds, default=0)
    return known.get(key, 0)
