"""The further melds that `new_melds` lets a player put down: sets of 3 or more, runs of 4 or more.

Each is judged as a meld of a lay-down is. Every long one contains a legal one of the shortest
size, so only the shortest are listed here, and lay-offs lengthen them.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from carioca_engine.cards import JOKER, Card, card_of, rank_of, suit_of, without, write_cards
from carioca_engine.contracts import RUN, TRIO
from carioca_engine.melds import Meld, MeldRules
from carioca_engine.moves import NewMeld
from carioca_engine.readings import legal_readings
from carioca_engine.refusal import Refusal


def new_meld(move: NewMeld, rules: MeldRules, owner: int = 0) -> Meld:
    """The meld as it will lie on the table. Refuses unless the cards make one."""
    shape = RUN if move.run else TRIO
    if len(move.cards) < shape.size:
        raise Refusal("new_meld_too_short", cards=write_cards(move.cards))
    return legal_readings(shape, move.cards, rules, owner)[0]


@lru_cache(maxsize=4096)
def is_legal(move: NewMeld, rules: MeldRules) -> bool:
    try:
        new_meld(move, rules)
    except Refusal:
        return False
    return True


def shortest_new_melds(cards: Sequence[Card], rules: MeldRules) -> list[NewMeld]:
    """The sets of 3 and runs of 4 that the cards make, with jokers only where a card is lacking."""
    if len(cards) < TRIO.size:
        return []
    naturals = sorted(filter(rules.can_be_natural, set(cards)))
    found = (move for card in naturals for move in new_melds_with(card, cards, rules))
    return list(dict.fromkeys(found))


def new_melds_with(card: Card, cards: Sequence[Card], rules: MeldRules) -> Iterator[NewMeld]:
    """Those of `shortest_new_melds` in which one of the cards is natural."""
    wild = sorted((each for each in cards if each in rules.wild), reverse=True)
    for run, places in _partly_filled(card, cards, rules):
        if places.count(None) > len(wild):
            continue
        jokers = without(wild, (each for each in places if each in rules.wild))
        if places.count(None) <= len(jokers):
            move = NewMeld(tuple(jokers.pop(0) if it is None else it for it in places), run)
            if is_legal(move, rules):
                yield move


def _partly_filled(
    card: Card, cards: Sequence[Card], rules: MeldRules
) -> Iterator[tuple[bool, list[Card | None]]]:
    """Each run and set around the card: whether it is a run, and its cards with None for a gap."""
    rank, suit = rank_of(card), suit_of(card)
    for start in range(rank, rank - RUN.size, -1):
        run = (card_of(start + step, suit) for step in range(RUN.size))
        yield True, [it if it in cards and rules.can_be_natural(it) else None for it in run]
    of_rank = sorted(it for it in cards if it != JOKER and rank_of(it) == rank)
    of_rank = list(filter(rules.can_be_natural, of_rank))
    if rules.distinct_suits:
        of_rank = sorted(set(of_rank))
    count = min(TRIO.size, len(of_rank))
    for chosen in dict.fromkeys(combinations(of_rank, count)):
        if card in chosen:
            yield False, [*chosen, *[None] * (TRIO.size - count)]
