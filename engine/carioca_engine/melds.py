"""What a meld may hold, and which cards it takes once it is on the table.

A meld is judged by its *reading*: its cards, with `JOKER` for each that stands for another.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from carioca_engine.cards import JOKER, Card, card_of, is_red, rank_of, suit_of, write_cards
from carioca_engine.refusal import Refusal

FULL_RUN = 13

Ace = Literal["wraps", "high-or-low", "high"]
JokerLimit = int | Literal["half", "any"]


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


class MeldRules(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The settings that melds depend on, as they are in one hand."""

    ace: Ace
    wild: frozenset[Card]  # the joker too
    wild_natural: bool
    jokers_per_meld: JokerLimit
    jokers_in_sets: JokerLimit
    jokers_in_full_run: JokerLimit
    jokers_laid_off: JokerLimit | None  # None if as when laid down
    jokers_apart: int
    joker_slides: bool
    swap_from_sets: bool
    twin_sets: bool
    distinct_suits: bool
    run_gap: int
    longer_melds: bool

    def can_be_natural(self, card: Card) -> bool:
        return card not in self.wild or (self.wild_natural and card != JOKER)

    def are_of_one_rank(self, cards: Sequence[Card]) -> bool:
        """Whether the cards, leaving the wild ones aside, look meant for a set."""
        return len({rank_of(card) for card in cards if card not in self.wild}) <= 1

    def joker_limit(self, shape: Shape, length: int) -> int:
        """The most jokers in a meld that is laid down with so many cards."""
        if shape.kind is Kind.SET:
            return _at_most(self.jokers_in_sets, length)
        is_full = shape.size == FULL_RUN
        return _at_most(self.jokers_in_full_run if is_full else self.jokers_per_meld, length)

    def lay_off_limit(self, shape: Shape, length: int) -> int:
        """The most jokers in a meld that a joker has brought to so many cards."""
        if self.jokers_laid_off is None:
            return self.joker_limit(shape, length)
        return _at_most(self.jokers_laid_off, length)

    def run_starts(self, length: int) -> range:
        """The ranks on which a run may start. The ace is rank 0, and 13 above the king."""
        if self.ace == "wraps":
            return range(13)
        return range(1 if self.ace == "high" else 0, 15 - length)


def _at_most(limit: JokerLimit, length: int) -> int:
    """A limit as a number of jokers. Only "any" lets them be more than half of a meld."""
    if limit == "any":
        return length - 1
    return min(FULL_RUN if limit == "half" else limit, length // 2)


class Meld(NamedTuple):
    """A meld on the table. A run's cards go from low to high."""

    shape: Shape
    cards: tuple[Card, ...]
    owner: int = 0
    read_as: tuple[Card, ...] | None = None  # its reading, if that is not just its cards

    @property
    def reading(self) -> tuple[Card, ...]:
        return self.read_as or self.cards

    @property
    def joker_places(self) -> list[int]:
        """The places of the cards that stand for another."""
        return [place for place, card in enumerate(self.reading) if card == JOKER]

    def stands_for(self, place: int) -> tuple[Card, ...]:
        """The natural cards that belong at a place: just one, in a run of one suit."""
        return cards_for_place(self.shape.kind, self.reading, place)

    def holding(self, cards: tuple[Card, ...], reading: tuple[Card, ...]) -> "Meld":
        return Meld(self.shape, cards, self.owner, None if reading == cards else reading)

    def grown(self, card: Card, low: bool, as_joker: bool = False) -> "Meld":
        read = JOKER if as_joker else card
        if low:
            return self.holding((card, *self.cards), (read, *self.reading))
        return self.holding((*self.cards, card), (*self.reading, read))

    def with_natural(self, card: Card, place: int) -> "Meld":
        cards, reading = list(self.cards), list(self.reading)
        cards[place] = reading[place] = card
        return self.holding(tuple(cards), tuple(reading))


@cache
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


def cards_for_place(kind: Kind, reading: Sequence[Card | None], place: int) -> tuple[Card, ...]:
    """The natural cards that belong at a place. Empty if no natural card fixes the meld yet."""
    for index, card in enumerate(reading):
        if card is not None and card != JOKER:
            return followers(kind, card, place - index)
    return ()


def fault_of(meld: Meld, rules: MeldRules, most_jokers: int) -> Refusal | None:
    """Why the cards, in this order and so read, are not a meld of their shape's kind."""
    kind, cards, reading = meld.shape.kind, meld.cards, meld.reading
    if reading.count(JOKER) > most_jokers:
        return Refusal("too_many_jokers", cards=write_cards(cards), limit=most_jokers)
    naturals = [(place, card) for place, card in enumerate(reading) if card != JOKER]
    first_place, first = naturals[0]
    for place, card in naturals[1:]:
        if card not in followers(kind, first, place - first_place):
            return Refusal(_NOT_A[kind], cards=write_cards(cards))
    if kind not in RUN_KINDS:
        return None
    if len(cards) > FULL_RUN:
        return Refusal("run_too_long", cards=write_cards(cards))
    if (rank_of(first) - first_place) % 13 not in rules.run_starts(len(cards)):
        code = "ace_only_high" if rules.ace == "high" else "ace_does_not_wrap"
        return Refusal(code, cards=write_cards(cards))
    if not are_apart(meld.joker_places, rules.jokers_apart):
        code = "jokers_side_by_side" if rules.jokers_apart == 1 else "jokers_too_close"
        return Refusal(code, cards=write_cards(cards), apart=rules.jokers_apart)
    return None


_NOT_A = {
    Kind.SET: "not_a_set",
    Kind.RUN: "not_a_run",
    Kind.FLUSH: "not_a_flush",
    Kind.COLOUR_RUN: "not_a_colour_run",
    Kind.ALTERNATING_RUN: "not_an_alternating_run",
    Kind.MIXED_RUN: "not_a_mixed_run",
}


def are_apart(places: Sequence[int], between: int) -> bool:
    return all(high - low > between for low, high in pairwise(places))


Opening = tuple[Card, bool]  # a card, and whether the meld grows at its low end


@lru_cache(maxsize=4096)
def openings(meld: Meld, rules: MeldRules) -> tuple[Opening, ...]:
    """Every card that can be laid off on the meld, with the end at which it then grows."""
    found: list[Opening] = []
    length = len(meld.cards)
    for low in (False, True) if meld.shape.kind in RUN_KINDS else (False,):
        fitting: list[Card] = []
        # Cards that belong at one place are all as good as the first, and so are jokers.
        naturals = meld.stands_for(-1 if low else length)
        if not fault_of(meld.grown(naturals[0], low), rules, length):
            fitting += filter(rules.can_be_natural, naturals)
            if not joker_fault(meld, JOKER, low, rules):
                fitting += sorted(rules.wild, reverse=True)
        if rules.joker_slides:
            at_ends = (*meld.stands_for(0), *meld.stands_for(length - 1))
            fitting += [card for card in at_ends if _slid(meld, card, low, rules)]
        found += [(card, low) for card in dict.fromkeys(fitting)]
    return tuple(found)


def has_two_ends(meld: Meld, card: Card, rules: MeldRules) -> bool:
    """Whether the player has a choice of end: for a joker, or for a card that pushes one."""
    return {(card, False), (card, True)} <= set(openings(meld, rules))


def joker_fault(meld: Meld, card: Card, low: bool, rules: MeldRules) -> Refusal | None:
    """Why the card cannot be laid off as a joker at that end."""
    limit = rules.lay_off_limit(meld.shape, len(meld.cards) + 1)
    return fault_of(meld.grown(card, low, as_joker=True), rules, limit)


@lru_cache(maxsize=4096)
def laid_off(meld: Meld, card: Card, low: bool, rules: MeldRules) -> Meld:
    """The meld after one of its `openings` is taken. A wild card is natural if it can be."""
    if rules.joker_slides and (slid := _slid(meld, card, low, rules)):
        return slid
    if card == JOKER or card not in rules.wild:
        return meld.grown(card, low)
    in_its_place = rules.wild_natural and card in meld.stands_for(-1 if low else len(meld.cards))
    return meld.grown(card, low, as_joker=not in_its_place)


def is_slide(meld: Meld, card: Card, low: bool, rules: MeldRules) -> bool:
    """Whether laying the card off pushes a joker along."""
    return rules.joker_slides and _slid(meld, card, low, rules) is not None


def _slid(meld: Meld, card: Card, low: bool, rules: MeldRules) -> Meld | None:
    """The run with the card in place of an end joker, and that joker pushed to the end named."""
    if meld.shape.kind in RUN_KINDS and rules.can_be_natural(card):
        for place in (0, len(meld.cards) - 1):
            if meld.reading[place] == JOKER and card in meld.stands_for(place):
                joker, run = meld.cards[place], meld.with_natural(card, place)
                beyond = run.stands_for(-1 if low else len(run.cards))
                as_joker = not (rules.can_be_natural(joker) and joker in beyond)
                slid = run.grown(joker, low, as_joker)
                return None if fault_of(slid, rules, len(meld.cards)) else slid
    return None
