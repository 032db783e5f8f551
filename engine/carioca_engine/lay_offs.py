"""Choosing lay-offs: in what order, and at which end, the most cards leave a hand."""

from collections.abc import Iterator, Sequence
from itertools import islice

from carioca_engine.cards import JOKER, NAMES, Card, suit_of, without, write_cards
from carioca_engine.legality import meld_at
from carioca_engine.melds import RUN_KINDS, Kind, Meld, MeldRules, cards_for_place, openings
from carioca_engine.moves import LayOff
from carioca_engine.public import PublicHand, apply_lay_off
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView

PLANS_COMPARED = 40  # only jokers, and cards that two runs want, give more than one


def best_lay_offs(
    public: PublicHand, melds: Sequence[Meld], cards: Sequence[Card], plans: int = PLANS_COMPARED
) -> list[LayOff]:
    """The lay-offs on these melds, in order, that shed the most cards and then the most points."""

    def shed(plan: list[LayOff]) -> tuple[int, int]:
        return len(plan), public.rules.cost_of(move.card for move in plan)

    best: list[LayOff] = []
    for plan in islice(_plans(public.meld_rules, melds, cards), plans):
        if len(plan) == len(cards):
            return plan
        best = max(best, plan, key=shed) if best else plan
    return best


def all_lay_offs(view: SeatView) -> list[LayOff]:
    """Everything that the seat can lay off in this turn, in order. Swaps are left out."""
    public = view.public
    if not public.may_lay_off(view.seat):
        return []
    plan = best_lay_offs(public, public.melds, view.cards)
    return plan[: len(view.cards) - public.rules.out_by_discarding]


def lay_offs_onto(
    view: SeatView, index: int, cards: Sequence[Card], low: bool | None = None
) -> list[LayOff]:
    """Order the cards onto one meld, with jokers at the end named or where most cards can follow.

    Refuses, so that none need be sent, unless all of them can be laid off now.
    """
    public = view.public
    rest = without(view.cards, cards)
    meld = meld_at(public, index)

    def followers(plan: list[LayOff]) -> int:
        melds = list(public.melds)
        for move in plan:
            apply_lay_off(melds, move)
        return len(best_lay_offs(public, melds, rest))

    other_end = frozenset([] if low is None else [LayOff(0, JOKER, not low)])
    plans = [
        [LayOff(index, move.card, move.low) for move in plan]
        for plan in islice(
            _plans(public.meld_rules, [meld], cards, rest, other_end), PLANS_COMPARED
        )
    ]
    best = max(plans, key=lambda plan: (len(plan), followers(plan)))
    view.check(best[0] if best else LayOff(index, cards[0]))
    if stuck := without(cards, (move.card for move in best)):
        raise Refusal("does_not_fit", card=NAMES[stuck[0]], cards=write_cards(meld.cards))
    if not rest and public.rules.out_by_discarding:
        raise Refusal("keep_a_discard")
    return best


def most_onto(rules: MeldRules, meld: Meld, cards: Sequence[Card]) -> list[LayOff]:
    """As many of the cards as one meld takes, in order, whoever's turn it is."""
    return max(islice(_plans(rules, [meld], cards), PLANS_COMPARED), key=len)


def _plans(
    rules: MeldRules,
    melds: Sequence[Meld],
    cards: Sequence[Card],
    later: Sequence[Card] = (),
    passed: frozenset[LayOff] = frozenset(),
) -> Iterator[list[LayOff]]:
    """The ways worth comparing to lay off the cards, given those that may follow `later`."""
    held = set(cards)
    on_runs: list[LayOff] = []
    jokers: list[LayOff] = []
    for index, meld in enumerate(melds):
        if meld.shape.kind in RUN_KINDS:
            for card, low in openings(meld, rules):
                if card in held and (move := LayOff(index, card, low)) not in passed:
                    (jokers if card == JOKER else on_runs).append(move)
    # Runs go before sets, and natural cards before jokers, since they may let others follow.
    choices = on_runs[:1]
    if not choices:
        bridges = [move for move in jokers if _bridges(melds[move.meld], move, [*cards, *later])]
        choices = bridges or jokers[:1]
    if not choices:
        yield _onto_sets(rules, melds, cards)
    for move in choices:
        grown = list(melds)
        apply_lay_off(grown, move)
        for rest in _plans(rules, grown, without(cards, [move.card]), later, passed):
            yield [move, *rest]
    if on_runs and any(_is_rival(melds, on_runs[0], other) for other in on_runs[1:] + jokers):
        yield from _plans(rules, melds, cards, later, passed | {on_runs[0]})


def _onto_sets(rules: MeldRules, melds: Sequence[Meld], cards: Sequence[Card]) -> list[LayOff]:
    """Sets and flushes take the same cards however they grow, so there is nothing to compare."""
    left, plan = list(cards), []
    for index, meld in enumerate(melds):
        while meld.shape.kind not in RUN_KINDS and (
            fitting := [card for card, _ in openings(meld, rules) if card in left]
        ):
            plan.append(LayOff(index, fitting[0]))
            left.remove(fitting[0])
            meld = meld.grown(fitting[0], low=False)
    return plan


def _bridges(meld: Meld, joker: LayOff, cards: Sequence[Card]) -> bool:
    """Whether one of the cards belongs just beyond the joker."""
    beyond = cards_for_place(meld.shape.kind, meld.cards, -2 if joker.low else len(meld.cards) + 1)
    return any(card in cards for card in beyond)


def _is_rival(melds: Sequence[Meld], move: LayOff, other: LayOff) -> bool:
    """Whether another run that can grow might come to want the move's card."""
    meld = melds[other.meld]
    if other.meld == move.meld:
        return False
    return meld.shape.kind is not Kind.RUN or suit_of(min(meld.cards)) == suit_of(move.card)
