"""Getting moves from a game's bots: the quick ones at once, the slow ones from a worker."""

from collections.abc import Callable
from functools import partial

from carioca_engine.bots import LEVELS
from carioca_engine.levels import MEDIUM
from carioca_engine.moves import Move
from carioca_protocol.log.dealer import Dealer
from carioca_server.tables.services import Services
from carioca_server.tables.thinkers import SLOW_LEVELS

STAND_IN_LEVEL = MEDIUM


class BotSeats:
    def __init__(self, services: Services, dealer: Dealer, wake: Callable[[], None]) -> None:
        """`wake` is called when a worker has thought."""
        self._services, self._dealer, self._wake = services, dealer, wake
        self._question = (0, 0)  # how many hands have begun, and how many moves been made
        self._moves: dict[int, Move | None] = {}  # by seat; None while a worker thinks
        self._failed: set[int] = set()

    def move(self, seat: int, level: str) -> Move | None:
        """The bot's move, or None if it is still thinking."""
        question = len(self._dealer.referee.hands), self._dealer.referee.decision
        if question != self._question:
            self._question, self._moves, self._failed = question, {}, set()
        if seat not in self._moves:
            view = self._dealer.hand.views[seat]
            if seat in self._failed:
                self._moves[seat] = LEVELS[STAND_IN_LEVEL](self._services.rng).choose(view)
            elif level in SLOW_LEVELS or view.may_think_long:
                self._moves[seat] = None
                self._services.thinkers.ask(level, view, partial(self._thought, question, seat))
            else:
                self._moves[seat] = LEVELS[level](self._services.rng).choose(view)
        return self._moves[seat]

    def _thought(self, question: tuple[int, int], seat: int, move: Move | None) -> None:
        if question != self._question:
            return
        if move is None:
            self._services.console.log("worker_failed", table=self._dealer.referee.header.table)
            self._failed.add(seat)
            del self._moves[seat]
        else:
            self._moves[seat] = move
        self._wake()
