"""Branch and bound over the places of the runs; the sets then share what is left.

A layout has gaps, and some are hard: no joker may fill them. With J jokers in hand it is missing
max(gaps - J, hard gaps) cards.
"""

from collections.abc import Sequence
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card
from carioca_engine.melds import Kind, MeldRules, Shape
from carioca_engine.solver.runs import RANK_UNITS, ROW, fillings, ranks_in, windows
from carioca_engine.solver.sets import Share, piles_of, sharings

# Twins lie in layers of a mask, one above the other.
_LAYER = 52
_EVERY_LAYER = sum(1 << _LAYER * layer for layer in range(8))
_BITS = (*(1 << card for card in range(52)), 0)
_UNKNOWN = 255


class Found(NamedTuple):
    missing: int
    runs: tuple[tuple[int, int], ...]  # each run's lowest rank, and a mask of its cards
    sets: tuple[Share, ...]
    flush: tuple[Card, ...] = ()


class _Run:
    """One run of a contract, with what the search needs ready."""

    def __init__(self, shape: Shape, rules: MeldRules) -> None:
        self.size = shape.size
        self.joker_limit = rules.joker_limit(shape, shape.size)
        self._one_suit = shape.kind is Kind.RUN
        self._windows = windows(shape, rules)
        self._row_masks = [mask for mask, _ in self._windows if mask <= ROW]
        self._row_gaps = bytearray([_UNKNOWN]) * (ROW + 1)

    def fewest_gaps(self, cards: int) -> int:
        if not self._one_suit:
            return self.ranked(cards, self.size)[0][0]
        known = self._row_gaps
        rows = cards & ROW, cards >> 13 & ROW, cards >> 26 & ROW, cards >> 39
        gaps = known[rows[0]], known[rows[1]], known[rows[2]], known[rows[3]]
        if _UNKNOWN not in gaps:
            return min(gaps)
        for row in rows:
            known[row] = self.size - max((row & mask).bit_count() for mask in self._row_masks)
        return self.fewest_gaps(cards)

    def ranked(self, cards: int, most: int) -> list[tuple[int, int, int]]:
        """Gaps, mask and start of each window with at most so many gaps, fullest first."""
        size = self.size
        if self._one_suit:
            found = [
                (gaps, mask, start)
                for mask, start in self._windows
                if (gaps := size - (cards & mask).bit_count()) <= most
            ]
        else:
            found = [(size - ranks_in(cards & m).bit_count(), m, s) for m, s in self._windows]
        found.sort()
        return found


class Search:
    def __init__(self, shapes: Sequence[Shape], rules: MeldRules) -> None:
        # Particular melds choose first, so that no later one minds which twin or suit they took.
        ordered = sorted(shapes, key=lambda shape: (list(Kind).index(shape.kind), -shape.size))
        self.runs = [shape for shape in ordered if shape.kind is not Kind.SET]
        self.sets = [shape for shape in ordered if shape.kind is Kind.SET]
        prepared = {shape: _Run(shape, rules) for shape in set(self.runs)}
        self._runs = [prepared[shape] for shape in self.runs]
        self._run_counts = [(run, self._runs.count(run)) for run in dict.fromkeys(self._runs)]
        self._needs = tuple((each.size, rules.joker_limit(each, each.size)) for each in self.sets)
        self._twins = rules.twin_sets
        self._size = sum(shape.size for shape in shapes)

    def best(self, cards: Sequence[Card], below: int, gaps: int = 0, hard: int = 0) -> Found | None:
        """The best layout missing fewer than `below`, given the gaps of any meld made before."""
        jokers = cards.count(JOKER)
        # Each meld by itself, as if no other wanted its cards, bounds the whole.
        least_gaps, least_hard = gaps, hard
        floors = {}
        present = sum(map(_BITS.__getitem__, set(cards))) if self._runs else 0
        for run, count in self._run_counts:
            floor = floors[run] = run.fewest_gaps(present)
            least_gaps += floor * count
            if floor > run.joker_limit:
                least_hard += (floor - run.joker_limit) * count
        if least_gaps - jokers >= below or least_hard >= below:
            return None
        ranks = 0
        if self._needs:
            ranks = sum(map(RANK_UNITS.__getitem__, cards))
            shared = sharings(piles_of(ranks, len(self._needs)), self._needs, self._twins)
            least_gaps += shared[0][0]
            least_hard += shared[-1][1]
        goal = max(least_gaps - jokers, least_hard, self._size + gaps - len(cards))
        if goal >= below:
            return None
        bounds = (least_gaps, least_hard, goal, below)
        return self._branch(cards, present, ranks, jokers, floors, bounds, gaps, hard)

    def _branch(
        self,
        cards: Sequence[Card],
        present: int,
        ranks: int,
        jokers: int,
        floors: dict[_Run, int],
        bounds: tuple[int, int, int, int],
        gaps: int,
        hard: int,
    ) -> Found | None:
        least_gaps, least_hard, goal, below = bounds
        runs, needs = self._runs, self._needs
        slack = below - 1 + jokers - least_gaps
        ranked = {run: run.ranked(present, floor + slack) for run, floor in floors.items()}
        best: Found | None = None
        chosen: list[tuple[int, int]] = []

        def finish(ranks: int, gaps: int, hard: int) -> None:
            nonlocal best, below
            piles = piles_of(ranks, len(needs)) if needs else b""
            for set_gaps, set_hard, shares in sharings(piles, needs, self._twins):
                missing = max(gaps + set_gaps - jokers, hard + set_hard)
                if missing < below:
                    best, below = Found(missing, tuple(chosen), shares), missing

        def place(depth: int, first: int, held: int, ranks: int, gaps: int, hard: int) -> None:
            """`gaps` and `hard` count the runs placed, and the least that the rest can have."""
            if depth == len(runs):
                finish(ranks, gaps - set_gaps, hard - set_hard)
                return
            run = runs[depth]
            twins = runs[depth + 1 :].count(run)
            limit = min(run.joker_limit, jokers)
            sharing = bool(needs) or depth + 1 < len(runs)
            floor = floors[run]
            hard_floor = max(0, floor - run.joker_limit)
            options = ranked[run]
            for index in range(first, len(options)):
                ideal, mask, start = options[index]
                # Like runs take windows in this list's order, so none of them beats this one.
                more_gaps, more_hard = ideal - floor, max(0, ideal - limit) - hard_floor
                gap_bound = gaps - floor + more_gaps * twins - jokers
                hard_bound = hard - hard_floor + more_hard * twins
                if gap_bound + ideal >= below or hard_bound + hard_floor + more_hard >= below:
                    return
                found = held & mask
                found &= ~(found << 13 | found << 26 | found << 39)  # one card of each rank
                for own, own_hard, kept, units in fillings(
                    ranks_in(found), start, run.size, limit, sharing
                ):
                    if gap_bound + own >= below:
                        break
                    if hard_bound + own_hard >= below:
                        continue
                    column = held & (found & kept) * _EVERY_LAYER
                    chosen.append((start, found & kept))
                    place(
                        depth + 1,
                        index if twins else 0,
                        held ^ column | column >> _LAYER,
                        ranks - units,
                        gaps - floor + own,
                        hard - hard_floor + own_hard,
                    )
                    chosen.pop()
                    if below <= goal:
                        return

        set_gaps = least_gaps - gaps - sum(floors[run] for run in runs)
        set_hard = least_hard - hard - sum(max(0, floors[run] - run.joker_limit) for run in runs)
        place(0, 0, _in_layers(cards) if len(runs) > 1 else present, ranks, least_gaps, least_hard)
        return best


def _in_layers(cards: Sequence[Card]) -> int:
    held = 0
    for card in cards:
        bit = _BITS[card]
        while held & bit:
            bit <<= _LAYER
        held |= bit
    return held
