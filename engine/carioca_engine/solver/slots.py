"""A slot is a meld at one exact length, and a form is a contract with a slot for each meld.

Most contracts have one form. Where melds may be longer they have many: with 9 cards to go down at
once, a trío and an escala are 3 and 6, 4 and 5, or 5 and 4 cards long.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from carioca_engine.cards import SUITS
from carioca_engine.contracts import Contract
from carioca_engine.melds import FULL_RUN, RUN_KINDS, Kind, MeldRules, Shape


class Slot(NamedTuple):
    kind: Kind
    size: int
    jokers: int  # the most that it may hold

    @classmethod
    def of(cls, shape: Shape, length: int, rules: MeldRules) -> "Slot":
        return cls(shape.kind, length, rules.joker_limit(shape, length))


class SetLengths(Enum):
    """How a contract's forms treat its sets."""

    LEAST = auto()  # they keep the size that the contract asks for
    EACH = auto()  # there is a form for each length of each
    GROWING = auto()  # one form stands for all the ways in which they can share some more places


class Lengths(NamedTuple):
    """A form as plain data: the length of each meld. `form.Form` is what searches it."""

    slots: tuple[Slot, ...]
    growth: int = 0  # the places that its sets share, beyond their slots

    @property
    def size(self) -> int:
        return sum([slot.size for slot in self.slots]) + self.growth


def length_can_help(rules: MeldRules) -> bool:
    """Whether longer runs may be legal where no shorter part of them is.

    They can overlap another run, or have enough natural cards for a cluster of jokers.
    """
    return rules.longer_melds and (rules.run_gap > 0 or rules.jokers_apart == 0)


def longest_of(shape: Shape, rules: MeldRules, total: int) -> int:
    """The most cards that a meld could be laid down with, in a lay-down of `total`."""
    if shape.kind in RUN_KINDS:
        return FULL_RUN
    lengths = range(shape.size, total + 1)
    if shape.kind is Kind.SET and rules.distinct_suits:
        possible = (it for it in lengths if it - rules.joker_limit(shape, it) <= len(SUITS))
        return max(possible, default=shape.size)
    return total


@lru_cache(maxsize=1024)
def forms_with(contract: Contract, rules: MeldRules, total: int, sets: SetLengths) -> list[Lengths]:
    """The forms that take exactly so many cards."""
    shapes = contract.shapes
    longest = [
        shape.size
        if sets is SetLengths.LEAST and shape.kind not in RUN_KINDS
        else longest_of(shape, rules, total)
        for shape in shapes
    ]
    most_growth = 0
    for n, shape in enumerate(shapes):
        if sets is SetLengths.GROWING and shape.kind is Kind.SET:
            most_growth += longest[n] - shape.size
            longest[n] = shape.size
    return [
        Lengths(slots, growth)
        for growth in range(min(most_growth, total - contract.size) + 1)
        for slots in _slots(shapes, longest, total - growth, rules)
    ]


def _slots(
    shapes: Sequence[Shape], longest: Sequence[int], total: int, rules: MeldRules
) -> Iterator[tuple[Slot, ...]]:
    """The ways to share `total` cards among the shapes. Of like shapes, the first is longest."""
    if not shapes:
        yield ()
        return
    first, *rest = shapes
    shortest = max(first.size, total - sum(longest[1:]))
    for length in range(shortest, min(longest[0], total - sum(it.size for it in rest)) + 1):
        slot = Slot.of(first, length, rules)
        bounds = [
            min(most, length) if shape == first else most
            for shape, most in zip(rest, longest[1:], strict=True)
        ]
        for others in _slots(rest, bounds, total - length, rules):
            yield (slot, *others)
