"""Counting the cards that would bring a hand nearer its contract, as a coach does aloud."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card, without
from carioca_engine.contracts import Contract
from carioca_engine.melds import MeldRules
from carioca_engine.solver import NO_CAP, solver_for
from carioca_engine.view import SeatView


class Count(NamedTuple):
    missing: int
    helping: tuple[Card, ...]  # each would leave one card fewer missing, and may still be drawn
    copies: int  # of those cards, among the unseen ones


class Counting(NamedTuple):
    """What a seat knew at one moment. It is plain data, so the counting can be done later."""

    goals: tuple[tuple[Contract, int], ...]  # each with the cards that it takes if all at once
    rules: MeldRules
    unseen: tuple[int, ...]  # how many copies of each card

    @classmethod
    def of(cls, view: SeatView, unseen: Sequence[int]) -> "Counting":
        goals = tuple((solver.contract, solver.total) for solver in view.solvers)
        return cls(goals, view.public.meld_rules, tuple(unseen))

    def missing(self, cards: Sequence[Card], cap: int = NO_CAP, floor: int = 0) -> int:
        """The cards lacking for the nearest goal. `Solver.missing` explains `cap` and `floor`."""
        for contract, total in self.goals:
            cap = solver_for(contract, self.rules, total).missing(cards, cap, floor)
        return cap

    def as_held(self, cards: Sequence[Card], among: Iterable[Card] = range(JOKER)) -> Count:
        """The count for these cards. Wild cards always help, so they are not listed."""
        missing = self.missing(cards)
        helping = tuple(
            card
            for card in (among if missing else ())
            if self.unseen[card] and card not in self.rules.wild
            if self.missing([*cards, card], missing, floor=missing - 1) < missing
        )
        return Count(missing, helping, sum(self.unseen[card] for card in helping))

    def after_discarding(self, cards: Sequence[Card], card: Card) -> Count:
        return self.as_held(without(cards, [card]))

    def after_taking(self, cards: Sequence[Card], taken: Card) -> Count:
        """The count with the card taken, after the discard that spoils it least."""
        at_most = self.as_held([*cards, taken])
        counts = []
        for card in sorted(set(cards)):
            counts.append(self.as_held([*without(cards, [card]), taken], at_most.helping))
            if counts[-1] == at_most:
                break
        return min(counts, key=lambda count: (count.missing, -len(count.helping)))
