"""The tables of the rounds to come: as even as can be, and with few repeated meetings.

A round that is the best by itself can leave no good one after it, so several are planned at once.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random
from typing import NamedTuple

from carioca_engine.rules.ruleset import MIN_PLAYERS

Tables = list[list[bytes]]  # of keys, in seating order

SWAPS_WEIGHED = 60_000  # which bounds the time, however many people there are
SEATS_PLANNED = 100  # at once. With more people, each round by itself leaves room for the next
_GOOD_GAIN = 2  # in a plan of one round, a swap that saves this much is made at once
_BARRED_FOR = range(2, 6)  # swaps, in which someone who has just moved stays where they are


def table_sizes(people: int, size: int) -> list[int]:
    """No table is over `size`, unless someone would otherwise be left to play alone."""
    count = max(1, min(math.ceil(people / size), people // MIN_PLAYERS))
    return [people // count + (table < people % count) for table in range(count)]


class RealCards(NamedTuple):
    """The first `tables` of a round have real cards, and these `people` can sit nowhere else."""

    tables: int = 0
    people: Collection[bytes] = ()
    bots: Collection[bytes] = ()  # which can sit only at the other tables
    bots_apart: bool = False  # those tables take every person, so the two kinds are sized apart

    def sizes(self, players: int, size: int) -> list[int]:
        if self.bots_apart:
            return table_sizes(players - len(self.bots), size) + table_sizes(len(self.bots), size)
        return table_sizes(players, size)


def real_cards_for(
    players: int, size: int, wanted: int, no_device: Collection[bytes], bots: Collection[bytes]
) -> RealCards:
    """The `wanted` tables, or more if those with no device need them, as far as people allow."""
    sizes, people = table_sizes(players, size), players - len(bots)
    seats_at_first = accumulate(sizes, initial=0)
    needed = next(count for count, seats in enumerate(seats_at_first) if seats >= len(no_device))
    tables = max(needed, wanted)
    if sum(sizes[:tables]) <= people:
        return RealCards(tables, no_device, bots)
    if people < MIN_PLAYERS:
        return RealCards()
    return RealCards(len(table_sizes(people, size)), no_device, bots, bots_apart=True)


def plan_rounds(
    people: Sequence[bytes],
    size: int,
    earlier: Sequence[Tables],
    rounds_left: int,
    rng: Random,
    real_cards: RealCards = RealCards(),  # noqa: B008 (it cannot change)
) -> list[Tables]:
    """At least the next round. Past the rounds that could be free of repeats, it stops there."""
    sizes = real_cards.sizes(len(people), size)
    could_be_free = (len(people) - 1) // (max(sizes) - 1) - len(earlier)
    rounds = max(1, min(rounds_left, could_be_free, SEATS_PLANNED // len(people)))
    number = {key: at for at, key in enumerate(people)}
    no_device = {number[key] for key in real_cards.people}
    bots = {number[key] for key in real_cards.bots}
    search = _Search(sizes, rounds, no_device, bots, real_cards.tables, rng)
    for table in (table for tables in earlier for table in tables):
        search.meet([number[key] for key in table if key in number])
    plan = search.best_plan()
    return [[rng.sample([people[at] for at in it], len(it)) for it in tables] for tables in plan]


class _Swap(NamedTuple):
    round: int
    one: int
    ones_table: list[int]
    other: int
    others_table: list[int]


class _Search:
    """A tabu search: make the best swap, even a bad one, and do not undo it for a while.

    People are numbers. A pair's second meeting costs 1, their third 2 more, and so on.
    Those with `no_device` must sit at one of the first `real_tables`, and the `bots` must not.
    """

    def __init__(
        self,
        sizes: list[int],
        rounds: int,
        no_device: set[int],
        bots: set[int],
        real_tables: int,
        rng: Random,
    ) -> None:
        self._no_device, self._bots = no_device, bots
        self._real_tables, self._rng = real_tables, rng
        self._meetings = [[0] * sum(sizes) for _ in range(sum(sizes))]
        self._cost = self._weighed = self._swaps_made = 0
        self._barred_until: dict[tuple[int, int], int] = {}  # by round and person
        self._plan = [self._random_round(sizes) for _ in range(rounds)]

    def meet(self, table: Iterable[int], times: int = 1) -> None:
        """Count a meeting of each pair at a table, and its cost. With -1, take one back."""
        for one, other in combinations(table, 2):
            before = self._meetings[one][other]
            self._meetings[one][other] = self._meetings[other][one] = before + times
            self._cost += before if times > 0 else 1 - before

    def best_plan(self) -> list[list[list[int]]]:
        unavoidable = self._cost
        for table in (table for tables in self._plan for table in tables):
            self.meet(table)
        best, least = self._copy(), self._cost
        while least > unavoidable and self._weighed < SWAPS_WEIGHED:
            self._swaps_made += 1
            if swaps := self._best_swaps(gain_to_beat_all=self._cost - least):
                self._make(self._rng.choice(swaps))
            if self._cost < least:
                best, least = self._copy(), self._cost
        return best

    def _copy(self) -> list[list[list[int]]]:
        return [[list(table) for table in tables] for tables in self._plan]

    def _random_round(self, sizes: list[int]) -> list[list[int]]:
        free = sorted(set(range(sum(sizes))) - self._no_device - self._bots)
        self._rng.shuffle(free)
        room = sum(sizes[: self._real_tables]) - len(self._no_device)
        first, rest = [*self._no_device, *free[:room]], [*free[room:], *self._bots]
        seated = self._rng.sample(first, len(first)) + self._rng.sample(rest, len(rest))
        return [seated[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]

    def _best_swaps(self, gain_to_beat_all: int) -> list[_Swap]:
        best: list[_Swap] = []
        most = -math.inf
        for number, tables in enumerate(self._plan):
            for gain, swap in self._swaps_in(number, tables):
                if gain >= most and (gain > gain_to_beat_all or not self._is_barred(swap)):
                    best, most = [*best, swap] if gain == most else [swap], gain
                    if gain >= _GOOD_GAIN and len(self._plan) == 1:
                        return best
        return best

    def _swaps_in(self, number: int, tables: list[list[int]]) -> Iterator[tuple[int, _Swap]]:
        """Each swap of someone who has a repeated meeting, with what it would save."""
        times_met = [row.__getitem__ for row in self._meetings]
        # How often each person meets their companions at this table in other rounds.
        repeats = {
            person: sum(map(times_met[person], table)) - (len(table) - 1)
            for table in tables
            for person in table
        }
        self._weighed += len(repeats)
        for here, ones_table in enumerate(tables):
            for one in filter(repeats.__getitem__, ones_table):
                if self._weighed >= SWAPS_WEIGHED:
                    return
                self._weighed += len(repeats)
                for there, others_table in enumerate(tables):
                    if there == here or not self._may_sit(one, there):
                        continue
                    saved = repeats[one] - sum(map(times_met[one], others_table))
                    for other in others_table:
                        gain = saved + repeats[other] - sum(map(times_met[other], ones_table))
                        gain += 2 * times_met[one](other)  # those two do not meet by the swap
                        if gain >= -1 and self._may_sit(other, here):
                            yield gain, _Swap(number, one, ones_table, other, others_table)

    def _may_sit(self, person: int, table: int) -> bool:
        return person not in (self._bots if table < self._real_tables else self._no_device)

    def _is_barred(self, swap: _Swap) -> bool:
        until = (self._barred_until.get((swap.round, it), 0) for it in (swap.one, swap.other))
        return max(until) > self._swaps_made

    def _make(self, swap: _Swap) -> None:
        for table, leaving, coming in (
            (swap.ones_table, swap.one, swap.other),
            (swap.others_table, swap.other, swap.one),
        ):
            self.meet(table, -1)
            table[table.index(leaving)] = coming
            self.meet(table)
            barred_for = self._rng.choice(_BARRED_FOR)
            self._barred_until[swap.round, leaving] = self._swaps_made + barred_for
