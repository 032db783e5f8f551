"""What makes a meld, and which cards it takes once it is on the table."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card, card_of, is_red, rank_of, suit_of, write_cards
from carioca_engine.refusal import Refusal

FULL_RUN = 13


class Kind(StrEnum):
    """Listed from the most particular about its cards to the least."""

    RUN = "run"  # escala, escala real
    FLUSH = "flush"  # color
    COLOUR_RUN = "colour_run"  # escala imperial
    ALTERNATING_RUN = "alternating_run"  # escala pintada
    MIXED_RUN = "mixed_run"  # mini escala, escala sucia
    SET = "set"  # par, trío, póker


RUN_KINDS = frozenset(Kind) - {Kind.SET, Kind.FLUSH}


class Shape(NamedTuple):
    """A meld as a contract asks for it."""

    kind: Kind
    size: int


class MeldRules(NamedTuple):
    """The settings that melds depend on."""

    ace_wraps: bool
    jokers_per_meld: int
    jokers_in_full_run: int
    twin_sets: bool

    def joker_limit(self, shape: Shape, length: int) -> int:
        limit = self.jokers_in_full_run if shape.size == FULL_RUN else self.jokers_per_meld
        return min(limit, length // 2)

    def run_starts(self, length: int) -> range:
        return range(13 if self.ace_wraps else 15 - length)


class Meld(NamedTuple):
    """A meld on the table. A run's cards go from low to high."""

    shape: Shape
    cards: tuple[Card, ...]
    owner: int = 0

    def grown(self, card: Card, low: bool) -> "Meld":
        return Meld(self.shape, (card, *self.cards) if low else (*self.cards, card), self.owner)

    def swapped(self, card: Card) -> "Meld | None":
        """This run with the card in place of the joker that stands for it, if one does."""
        if self.shape.kind in RUN_KINDS:
            for place, held in enumerate(self.cards):
                if held == JOKER and card in cards_for_place(self.shape.kind, self.cards, place):
                    cards = (*self.cards[:place], card, *self.cards[place + 1 :])
                    return Meld(self.shape, cards, self.owner)
        return None


def followers(kind: Kind, card: Card, distance: int) -> tuple[Card, ...]:
    """The natural cards that may lie `distance` places after a natural card in a meld."""
    rank, suit = rank_of(card), suit_of(card)
    if kind is Kind.RUN:
        return (card_of(rank + distance, suit),)
    if kind is Kind.FLUSH:
        return tuple(card_of(any_rank, suit) for any_rank in range(13))
    rank += 0 if kind is Kind.SET else distance
    of_rank = tuple(card_of(rank, any_suit) for any_suit in range(4))
    if kind in (Kind.SET, Kind.MIXED_RUN):
        return of_rank
    red = is_red(card) != (kind is Kind.ALTERNATING_RUN and distance % 2 == 1)
    return tuple(other for other in of_rank if is_red(other) == red)


def cards_for_place(kind: Kind, cards: Sequence[Card | None], place: int) -> tuple[Card, ...]:
    """The natural cards that belong at a place. Empty if no natural card fixes the meld yet."""
    for index, card in enumerate(cards):
        if card is not None and card != JOKER:
            return followers(kind, card, place - index)
    return ()


def check_meld(shape: Shape, cards: Sequence[Card], rules: MeldRules) -> None:
    """Refuse cards that, in this order, are not a meld of the shape's kind."""
    if refusal := _fault(shape, cards, rules):
        raise refusal


def _fault(shape: Shape, cards: Sequence[Card], rules: MeldRules) -> Refusal | None:
    limit = rules.joker_limit(shape, len(cards))
    if cards.count(JOKER) > limit:
        return Refusal("too_many_jokers", cards=write_cards(cards), limit=limit)
    kind = shape.kind
    naturals = [(place, card) for place, card in enumerate(cards) if card != JOKER]
    first_place, first = naturals[0]
    for place, card in naturals[1:]:
        if card not in followers(kind, first, place - first_place):
            return Refusal(_NOT_A[kind], cards=write_cards(cards))
    if kind in RUN_KINDS:
        if len(cards) > FULL_RUN:
            return Refusal("run_too_long", cards=write_cards(cards))
        if (rank_of(first) - first_place) % 13 not in rules.run_starts(len(cards)):
            return Refusal("ace_does_not_wrap", cards=write_cards(cards))
        if limit > 1 and (JOKER, JOKER) in pairwise(cards):
            return Refusal("jokers_side_by_side", cards=write_cards(cards))
    return None


_NOT_A = {
    Kind.SET: "not_a_set",
    Kind.RUN: "not_a_run",
    Kind.FLUSH: "not_a_flush",
    Kind.COLOUR_RUN: "not_a_colour_run",
    Kind.ALTERNATING_RUN: "not_an_alternating_run",
    Kind.MIXED_RUN: "not_a_mixed_run",
}


@lru_cache(maxsize=4096)
def openings(meld: Meld, rules: MeldRules) -> tuple[tuple[Card, bool], ...]:
    """Every card that can be laid off on the meld, with whether it goes at the low end."""
    shape, cards, _ = meld
    found: list[tuple[Card, bool]] = []
    for low in (False, True) if shape.kind in RUN_KINDS else (False,):
        naturals = cards_for_place(shape.kind, cards, -1 if low else len(cards))
        # Cards that belong at one place are all as good as the first.
        for alike in (naturals, (JOKER,)):
            if not _fault(shape, meld.grown(alike[0], low).cards, rules):
                found += [(card, low) for card in alike]
    return tuple(found)


def arrangements(shape: Shape, cards: Sequence[Card], rules: MeldRules) -> list[tuple[Card, ...]]:
    """Every order in which the cards make the meld, the given one first. Refuses if none does."""
    given = tuple(cards)
    orders = [given]
    by_rank = {rank_of(card): card for card in cards if card != JOKER}
    if shape.kind in RUN_KINDS and len(cards) <= FULL_RUN:
        for start in range(13):
            order = tuple(by_rank.get((start + step) % 13, JOKER) for step in range(len(cards)))
            if order != given and sorted(order) == sorted(given):
                orders.append(order)
    valid = [order for order in orders if not _fault(shape, order, rules)]
    if not valid:
        # An order by rank fails for the true reason, not just for being out of order.
        check_meld(shape, orders[-1], rules)
    return valid
