"""Branch and bound over the places of the runs; the sets then share what is left.

A layout has gaps, and some are hard: no joker may fill them. With J jokers in hand it is missing
max(gaps - J, hard gaps) cards.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card
from carioca_engine.melds import Kind, MeldRules, Shape
from carioca_engine.solver.runs import RANK_UNITS, Run, fillings, ranks_in
from carioca_engine.solver.sets import Share, Sharing, piles_of, sharings

# Twins lie in layers of a mask, one above the other.
_LAYER = 52
_FIRST_LAYER = (1 << _LAYER) - 1
_EVERY_LAYER = sum(1 << _LAYER * layer for layer in range(8))
_BITS = (*(1 << card for card in range(52)), 0)
_NO_SETS: tuple[Sharing, ...] = ((0, 0, ()),)


class Found(NamedTuple):
    missing: int
    runs: tuple[tuple[int, int], ...]  # each run's lowest rank, and a mask of its cards
    sets: tuple[Share, ...]
    flush: tuple[Card, ...] = ()


class Search:
    """What is known of a contract's runs and sets before any cards are seen."""

    def __init__(self, shapes: Sequence[Shape], rules: MeldRules) -> None:
        # Particular melds choose first, so that no later one minds which twin or suit they took.
        ordered = sorted(shapes, key=lambda shape: (list(Kind).index(shape.kind), -shape.size))
        self.runs = [shape for shape in ordered if shape.kind is not Kind.SET]
        self.sets = [shape for shape in ordered if shape.kind is Kind.SET]
        prepared = {shape: Run(shape, rules) for shape in set(self.runs)}
        self.steps = [prepared[shape] for shape in self.runs]
        self._runs_from = [
            tuple(Counter(self.steps[step:]).items()) for step in range(len(self.steps) + 1)
        ]
        self._needs = tuple((each.size, rules.joker_limit(each, each.size)) for each in self.sets)
        self._twins = rules.twin_sets
        self._size = sum(shape.size for shape in shapes)
        self.cards_after = [self._size - so_far for so_far in accumulate(s.size for s in ordered)]
        self._joker_room = sum(rules.joker_limit(shape, shape.size) for shape in shapes)

    def best(self, cards: Sequence[Card], below: int, gaps: int = 0, hard: int = 0) -> Found | None:
        """The best layout missing fewer than `below`, given the gaps of any meld made before."""
        jokers = cards.count(JOKER)
        present = sum(map(_BITS.__getitem__, set(cards))) if self.steps else 0
        ranks = sum(map(RANK_UNITS.__getitem__, cards)) if self.sets else 0
        least_gaps, least_hard = self.least(0, present, ranks)
        unfilled = self._size - len(cards) + jokers  # if every natural card were used
        least_gaps = gaps + max(least_gaps, unfilled)
        ideal = max(least_gaps - jokers, hard + least_hard, hard + unfilled - self._joker_room)
        if ideal >= below:
            return None
        descent = _Descent(self, present, jokers, below, ideal)
        descent.place(0, 0, _in_layers(cards) if self.steps[1:] else present, ranks, gaps, hard)
        return descent.best

    def least(self, step: int, present: int, ranks: int) -> tuple[int, int]:
        """The gaps and hard gaps of the melds from a step on, if none wanted another's cards."""
        gaps = hard = 0
        for run, count in self._runs_from[step]:
            fewest = run.fewest_gaps(present)
            gaps += fewest * count
            if fewest > run.joker_limit:
                hard += (fewest - run.joker_limit) * count
        if self.sets:
            ways = self.sharings(ranks)
            gaps += ways[0][0]
            hard += ways[-1][1]
        return gaps, hard

    def sharings(self, ranks: int) -> tuple[Sharing, ...]:
        if not self.sets:
            return _NO_SETS
        return sharings(piles_of(ranks, len(self.sets)), self._needs, self._twins)


class _Descent:
    """One search of one hand. It stops early on reaching `ideal`, which nothing can beat."""

    __slots__ = ("below", "best", "chosen", "ideal", "jokers", "present", "search", "seen", "tries")

    def __init__(self, search: Search, present: int, jokers: int, below: int, ideal: int) -> None:
        self.search = search
        self.present = present
        self.jokers = jokers
        self.below = below
        self.ideal = ideal
        self.best: Found | None = None
        self.chosen: list[tuple[int, int]] = []
        self.seen: dict[tuple[int, int, int], int] = {}
        self.tries: dict[Run, list[tuple[int, int, int]]] = {}

    def place(self, step: int, first: int, held: int, ranks: int, gaps: int, hard: int) -> None:
        """Try this step's run in each window from the `first` on, with the cards still `held`.

        `gaps` and `hard` are those of the melds already placed.
        """
        steps = self.search.steps
        if step == len(steps):
            self._share_sets(ranks, gaps, hard)
            return
        if self.seen.get((step, held, hard), first + 1) <= first:
            return
        self.seen[step, held, hard] = first
        run = steps[step]
        limit = min(run.joker_limit, self.jokers)
        wanted = min(limit, self.search.cards_after[step])
        # Like runs take their windows in order, so each later one has at least this one's gaps.
        alike = steps[step + 1 :].count(run)
        later_gaps, later_hard = self.search.least(step + 1 + alike, held & _FIRST_LAYER, ranks)
        fewest = run.fewest_gaps(held & _FIRST_LAYER) if step else 0
        windows = self._windows_of(run)
        for index in range(first, len(windows)):
            least, mask, start = windows[index]
            if least < fewest:
                least = fewest
            least_hard = least - limit if least > limit else 0
            other_gaps = gaps + later_gaps + alike * least - self.jokers
            other_hard = hard + later_hard + alike * least_hard
            if other_gaps + least >= self.below or other_hard + least_hard >= self.below:
                return
            found = held & mask
            found &= ~(found << 13 | found << 26 | found << 39)  # one card of each rank
            ways = fillings(ranks_in(found), start, run.size, limit, wanted)
            for own_gaps, own_hard, kept, units in ways:
                if other_gaps + own_gaps >= self.below:
                    break
                if other_hard + own_hard >= self.below:
                    continue
                column = held & (found & kept) * _EVERY_LAYER
                left = held ^ column | column >> _LAYER
                self.chosen.append((start, found & kept))
                after = index if alike else 0
                self.place(step + 1, after, left, ranks - units, gaps + own_gaps, hard + own_hard)
                self.chosen.pop()
                if self.below <= self.ideal:
                    return

    def _windows_of(self, run: Run) -> list[tuple[int, int, int]]:
        if run not in self.tries:
            self.tries[run] = run.ranked(self.present, self.below - 1 + self.jokers)
        return self.tries[run]

    def _share_sets(self, ranks: int, gaps: int, hard: int) -> None:
        for set_gaps, set_hard, shares in self.search.sharings(ranks):
            missing = max(gaps + set_gaps - self.jokers, hard + set_hard)
            if missing < self.below:
                self.best, self.below = Found(missing, tuple(self.chosen), shares), missing


def _in_layers(cards: Sequence[Card]) -> int:
    held = 0
    for card in cards:
        bit = _BITS[card]
        while held & bit:
            bit <<= _LAYER
        held |= bit
    return held
