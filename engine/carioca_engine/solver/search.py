"""The search for the best layout of one form: each run in turn, and then the sets together.

A *layout* puts natural cards in the places of the contract's melds. Its empty places are *gaps*.
A gap is *hard* if no joker may fill it, because of the limits on jokers. With J jokers in hand,
a layout is missing `max(gaps - J, hard gaps)` cards. For example, with one joker to a meld:

    5♥ 6♥ 7♥ 8♥   9♠ __ __     has 2 gaps, of which 1 is hard
                               with no joker it is missing 2, and with one or more, 1

The search is branch and bound. A run tries its *windows*, the stretches of a suit where it could
lie, the fullest first. A branch is dropped as soon as it could not beat the best layout so far,
even if the melds still to come never wanted the same card.

Cards are held as bit masks here, which `layers` draws. The same names are used throughout:

    held      the cards still free, twins included
    present   the same with no twins, as one layer
    ranks     how many cards of each rank are free
    step      which run is being placed, from 0. The sets come after the last
    below     a layout is of use only if it is missing fewer cards than this
    floor     a layout that is missing this few cannot be beaten, so the search stops
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card
from carioca_engine.contract_melds import are_too_close
from carioca_engine.melds import RUN_KINDS, Kind, MeldRules
from carioca_engine.solver.layers import (
    EVERY_LAYER,
    FIRST_LAYER,
    LAYER,
    commonest_of_each_rank,
    in_layers,
    in_one_layer,
    rank_counts,
    ranks_in,
)
from carioca_engine.solver.piles import Sharing
from carioca_engine.solver.runs import RankedWindow, Run, fillings, run_for, whole_suit_of
from carioca_engine.solver.sets import Sets
from carioca_engine.solver.slots import Slot

_KINDS = list(Kind)

# A run in a layout: the cards that it took, and then its `Window`.
PlacedRun = tuple[int, int, int, int]


class Found(NamedTuple):
    """A layout, in as few numbers as describe it. `Form.lay_out` turns it into cards."""

    missing: int
    runs: tuple[PlacedRun, ...]
    sets: Sharing
    flush: tuple[Card, ...] = ()
    wild_naturals: tuple[Card, ...] = ()  # the wild cards that lie in their own place


def _in_search_order(slots: Sequence[Slot]) -> list[Slot]:
    """The fussiest melds first: a run needs one suit, and a set can use whatever suit is left."""
    searched = (slot for slot in slots if slot.kind is not Kind.FLUSH)
    return sorted(searched, key=lambda slot: (_KINDS.index(slot.kind), -slot.size, slot.jokers))


class Search:
    """All that can be worked out about a form's runs and sets before any cards are seen.

    The sets together take `growth` more cards than their slots say.
    """

    def __init__(self, slots: tuple[Slot, ...], rules: MeldRules, growth: int = 0) -> None:
        self.rules = rules
        ordered = _in_search_order(slots)
        self.run_slots = [slot for slot in ordered if slot.kind in RUN_KINDS]
        self.runs = [run_for(slot, rules) for slot in self.run_slots]
        self.sets = Sets.of(tuple(it for it in ordered if it.kind is Kind.SET), rules, growth)
        self.needs_run_gap = rules.run_gap > 0 and sum(run.one_suit for run in self.runs) > 1
        # For each run, the most cards that the melds after it could want from it. Where jokers
        # may touch they can take any places, so a meld wants only the cards that it must have.
        wants = [it.size - (0 if rules.jokers_apart else it.jokers) for it in ordered]
        self.wanted_after = [sum(wants[step + 1 :]) + growth for step in range(len(self.runs))]
        # For each step, the different runs still to place, and how many there are of each.
        self._runs_from = [
            tuple(Counter(self.runs[step:]).items()) for step in range(len(self.runs) + 1)
        ]
        self.is_possible = self.sets.is_possible and all(run.is_possible for run in self.runs)
        self._size = sum(slot.size for slot in ordered) + growth
        self._joker_room = sum(run.joker_limit for run in self.runs) + self.sets.joker_room

    def best(
        self, cards: Sequence[Card], below: int, floor: int = 0, gaps: int = 0, hard: int = 0
    ) -> Found | None:
        """The best layout that is missing fewer than `below` cards, if there is one.

        A layout that reaches `floor` is good enough. `gaps` and `hard` are those of a flush, which
        the caller has already taken out of the cards.
        """
        if not self.is_possible:
            return None
        jokers, sets = cards.count(JOKER), self.sets
        present = in_one_layer(cards) if self.runs else 0
        run_gaps, run_hard = self.least_in_runs(0, present) if self.runs else (0, 0)
        if gaps + run_gaps - jokers >= below or hard + run_hard >= below:
            return None
        ranks = rank_counts(cards) if sets.slots else 0
        held = in_layers(cards) if sets.suits_matter else 0
        sharings = sets.sharings(held, ranks)
        unfilled = self._size - len(cards) + jokers  # the gaps if every natural card were used
        least_gaps = gaps + max(run_gaps + sharings[0].gaps, unfilled)
        least_hard = hard + max(run_hard + sharings[-1].hard, unfilled - self._joker_room)
        floor = max(floor, least_gaps - jokers, least_hard)
        if floor >= below:
            return None
        if not held:  # twins matter only if a second run could take one
            held = in_layers(cards) if len(self.runs) > 1 else present
        descent = _Descent(self, present, jokers, below, floor)
        descent.place(0, 0, held, ranks, gaps, hard)
        found = descent.best
        # Keeping runs apart makes the search much longer, and the best layout seldom needs it.
        if found and self.needs_run_gap and self._is_crowded(found.runs):
            floor = max(floor, found.missing)
            descent = _Descent(self, present, jokers, below, floor, keeps_runs_apart=True)
            descent.place(0, 0, held, ranks, gaps, hard)
        return descent.best

    def crowds(self, earlier: Sequence[PlacedRun], window: int, start: int) -> bool:
        """Whether the next run, in this window, would lie too near one of those before it."""
        run = self.runs[len(earlier)]
        if run.one_suit:
            suit = whole_suit_of(window)
            for step, (_, other_window, other_start, _) in enumerate(earlier):
                if other_window & suit:
                    other = other_start, self.runs[step].size
                    if are_too_close((start, run.size), other, self.rules):
                        return True
        return False

    def _is_crowded(self, placed: Sequence[PlacedRun]) -> bool:
        return any(
            self.crowds(placed[:step], window, start)
            for step, (_, window, start, _) in enumerate(placed)
        )

    def least(self, step: int, held: int, ranks: int) -> tuple[int, int]:
        """The gaps and hard gaps of the melds from a step on, if none wanted another's cards."""
        gaps, hard = self.least_in_runs(step, held & FIRST_LAYER)
        sharings = self.sets.sharings(held, ranks)
        return gaps + sharings[0].gaps, hard + sharings[-1].hard

    def least_in_runs(self, step: int, present: int) -> tuple[int, int]:
        """The gaps and hard gaps of the runs from a step on, each in its own fullest window."""
        gaps = hard = 0
        for run, count in self._runs_from[step]:
            fewest = run.fewest_gaps(present)
            gaps += fewest * count
            if run.spaces_its_jokers:
                hard += run.fewest_hard_gaps(present) * count
            elif fewest > run.joker_limit:
                hard += (fewest - run.joker_limit) * count
        return gaps, hard


class _Descent:
    """One search of one hand. `below` falls with each better layout, until it reaches `floor`."""

    def __init__(
        self,
        search: Search,
        present: int,
        jokers: int,
        below: int,
        floor: int,
        keeps_runs_apart: bool = False,
    ) -> None:
        self.search = search
        self.keeps_runs_apart = keeps_runs_apart
        self.present = present
        self.jokers = jokers
        self.below = below
        self.floor = floor
        self.best: Found | None = None
        self.placed: list[PlacedRun] = []
        self.windows: dict[Run, list[RankedWindow]] = {}
        # By step, cards left and hard gaps: the earliest window from which they were searched.
        self.searched: dict[tuple[int, int, int], int] = {}

    def place(self, step: int, first: int, held: int, ranks: int, gaps: int, hard: int) -> None:
        """Try this step's run in each window from the `first` on, and go on to the next step.

        `held` and `ranks` are the cards still free. `gaps` and `hard` are of the runs placed.
        """
        search = self.search
        runs = search.runs
        if step == len(runs):
            self._share_among_sets(held, ranks, gaps, hard)
            return
        # To keep runs apart, where the earlier ones lie matters as well as what they took.
        was_searched = self.searched.get((step, held, hard), first + 1) <= first
        if was_searched and not self.keeps_runs_apart:
            return
        self.searched[step, held, hard] = first
        run = runs[step]
        limit = min(run.joker_limit, self.jokers)
        wanted = min(limit, search.wanted_after[step])
        apart = search.rules.jokers_apart
        # Like runs take their windows in order, so each later one has at least this one's gaps.
        alike = runs[step + 1 :].count(run)
        later_gaps, later_hard = search.least(step + 1 + alike, held, ranks)
        fewest = run.fewest_gaps(held & FIRST_LAYER) if step else 0
        windows = self._windows_of(run)
        for index in range(first, len(windows)):
            # Windows were ranked on the whole hand, and earlier runs may have taken their cards.
            least_gaps, window, start, joker_only = windows[index]
            if least_gaps < fewest:
                least_gaps = fewest
            least_hard = least_gaps - limit if least_gaps > limit else 0
            # The best that all the other melds could do, with the jokers counted in.
            other_gaps = gaps + later_gaps + alike * least_gaps - self.jokers
            other_hard = hard + later_hard + alike * least_hard
            if other_gaps + least_gaps >= self.below or other_hard + least_hard >= self.below:
                return  # the windows that follow are no fuller
            if self.keeps_runs_apart and search.crowds(self.placed, window, start):
                continue
            usable = held & window
            if search.sets.suits_matter and not run.one_suit:
                usable = commonest_of_each_rank(held, window)
            usable &= ~(usable << 13 | usable << 26 | usable << 39)  # one card of each rank
            ways = fillings(ranks_in(usable), start, run.size, limit, wanted, apart, joker_only)
            for own_gaps, own_hard, of_ranks_used, ranks_used in ways:
                if other_gaps + own_gaps >= self.below:
                    break
                if other_hard + own_hard >= self.below:
                    continue
                taken = usable & of_ranks_used
                # Lift out every copy of the cards taken, and put the twins back one layer down.
                with_twins = held & (taken * EVERY_LAYER)
                left = (held ^ with_twins) | (with_twins >> LAYER)
                self.placed.append((taken, window, start, joker_only))
                after = index if alike else 0
                self.place(
                    step + 1, after, left, ranks - ranks_used, gaps + own_gaps, hard + own_hard
                )
                self.placed.pop()
                if self.below <= self.floor:
                    return

    def _windows_of(self, run: Run) -> list[RankedWindow]:
        if run not in self.windows:
            self.windows[run] = run.ranked(self.present, self.below - 1 + self.jokers)
        return self.windows[run]

    def _share_among_sets(self, held: int, ranks: int, gaps: int, hard: int) -> None:
        for sharing in self.search.sets.sharings(held, ranks):
            missing = max(gaps + sharing.gaps - self.jokers, hard + sharing.hard)
            if missing < self.below:
                self.best = Found(missing, tuple(self.placed), sharing)
                self.below = missing
