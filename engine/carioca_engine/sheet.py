"""The score sheet: the results so far, which contracts come next, and who wins."""

from enum import StrEnum

from msgspec import Struct

from carioca_engine.cards import Card
from carioca_engine.contracts import Contract, read_contract
from carioca_engine.rules.ruleset import ANY_BUYS, Rules


class Ending(StrEnum):
    """Why a hand ended. All but `OUT` leave it blocked."""

    OUT = "out"
    NOTHING_FITS = "nothing_fits"
    NO_DRAW = "no_draw"
    RESHUFFLES = "reshuffles"
    TURNS = "turns"
    VOTE = "vote"


class HandResult(Struct, frozen=True):
    ending: Ending
    winner: int | None
    contract: str | None  # None if the players chose theirs and nobody won
    leftovers: tuple[tuple[Card, ...], ...]
    scores: tuple[int, ...]  # points with any bonus, or 1 for the win
    bonus: int
    buys: tuple[int, ...] = ()  # how often each seat bought


class ScoreSheet(Struct, frozen=True):
    rules: Rules
    players: int
    results: tuple[HandResult, ...] = ()

    def with_result(self, result: HandResult) -> "ScoreSheet":
        return ScoreSheet(self.rules, self.players, (*self.results, result))

    @property
    def has_scores(self) -> bool:
        return bool(self.results or self.rules.starting_scores)

    @property
    def finished(self) -> bool:
        return len(self.results) >= self.rules.hand_count

    @property
    def totals(self) -> list[int]:
        return [
            self.rules.starting_score(seat) + sum(hand.scores[seat] for hand in self.results)
            for seat in range(self.players)
        ]

    def buys_left(self, seat: int) -> int:
        """What remains of the seat's budget for the game."""
        budget = self.rules.buys_per_game
        if budget == "any":
            return ANY_BUYS
        return budget - sum(result.buys[seat] for result in self.results)

    def open_contracts(self) -> tuple[Contract, ...]:
        """What may be laid down in the next hand."""
        if self.rules.order == "fixed":
            return (read_contract(self.rules.hands[len(self.results)]),)
        return tuple(dict.fromkeys(self.contracts_left()))

    def contracts_left(self) -> list[Contract]:
        """Those still to be played or, where the order is free, not yet crossed off."""
        contracts = [read_contract(code) for code in self.rules.hands]
        if self.rules.order == "fixed":
            return contracts[len(self.results) :]
        for result in self.results:
            if result.contract is not None:
                contracts.remove(read_contract(result.contract))
        return contracts

    def standings(self) -> list[tuple[int, int, int]]:
        """A key for each seat: the lowest leads, and equal keys share a place.

        Equal totals are parted by the most hands won, and then by the latest hand won.
        """
        sign = 1 if self.rules.scoring == "points" else -1
        keys = []
        for seat, total in enumerate(self.totals):
            won = [number for number, hand in enumerate(self.results, 1) if hand.winner == seat]
            keys.append((sign * total, -len(won), -max(won, default=0)))
        return keys

    def winners(self) -> list[int]:
        keys = self.standings()
        return [seat for seat, key in enumerate(keys) if key == min(keys)]
