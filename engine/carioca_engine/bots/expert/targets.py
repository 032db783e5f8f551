"""The melds that a hand could aim for, each as a row of places that certain cards can fill."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

from msgspec import Struct

from carioca_engine.cards import Card, card_of
from carioca_engine.melds import FULL_RUN, RUN_KINDS, Kind, MeldRules, Shape, followers

# A place in a meld is filled by one card (in an escala), by any of a rank (in a trío), and so on.
# This lists each such group of cards, and a place is an index into it. Place n < 52 is card n.
PLACES = list(dict.fromkeys(followers(kind, card, 0) for kind in Kind for card in range(52)))
_INDEX = {cards: place for place, cards in enumerate(PLACES)}


class Target(Struct, frozen=True):
    """One particular meld, such as a trío of nines or the escala from 5♥ to 8♥."""

    places: tuple[int, ...]
    beside: tuple[int, ...]  # the places where the finished meld takes lay-offs
    pick: "itemgetter[Any]"  # given a list with an item for each place, picks this meld's
    margin: frozenset[int]  # where the rules want a gap between runs, the places just past its ends

    def is_too_close_to(self, other: "Target") -> bool:
        """Runs of one suit may overlap, but otherwise must keep their distance."""
        is_near = not self.margin.isdisjoint(other.places)
        return is_near and set(self.places).isdisjoint(other.places)


@lru_cache
def places_of(kind: Kind) -> tuple[int, ...]:
    """The place that each natural card fills in a meld of this kind."""
    return tuple(_place(kind, card, 0) for card in range(52))


@lru_cache(maxsize=256)
def targets(shape: Shape, rules: MeldRules) -> tuple[Target, ...]:
    is_run = shape.kind in RUN_KINDS
    longer = rules.run_starts(shape.size + 1) if shape.size < FULL_RUN else ()
    found: dict[frozenset[int], Target] = {}
    for start in rules.run_starts(shape.size) if is_run else range(13):
        ends = [step for step, low in ((-1, start - 1), (shape.size, start)) if low % 13 in longer]
        for suit in range(4):
            first = card_of(start, suit)
            places = tuple(_place(shape.kind, first, step) for step in range(shape.size))
            beside = tuple(_place(shape.kind, first, end) for end in ends) if is_run else places[:1]
            margin = _margin(shape, start, suit, rules)
            found.setdefault(frozenset(places), Target(places, beside, itemgetter(*places), margin))
    return tuple(found.values())


def _margin(shape: Shape, start: int, suit: int, rules: MeldRules) -> frozenset[int]:
    if shape.kind is not Kind.RUN:
        return frozenset()
    end = start + shape.size
    ranks = [*range(start - rules.run_gap, start), *range(end, end + rules.run_gap)]
    in_reach = [rank for rank in ranks if rules.ace == "wraps" or 0 < rank < FULL_RUN]
    return frozenset(_place(Kind.RUN, card_of(rank, suit), 0) for rank in in_reach)


def _place(kind: Kind, first: Card, step: int) -> int:
    return _INDEX[followers(kind, first, step)]
