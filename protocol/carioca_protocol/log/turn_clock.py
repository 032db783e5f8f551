"""How long a table has waited for a turn, and for the decision in hand.

The server rings by it, a player's screen counts down by it, and their checks hold the server to it.
"""

import math

from carioca_engine.moves import Discard
from carioca_protocol.log import records
from carioca_protocol.log.records import Played, Record
from carioca_protocol.log.referee import Referee

_BEGIN_A_WAIT = (records.Commitments, records.Deal, records.Head, records.SeatVoted)


class Stopwatch:
    __slots__ = ("_before", "_since")

    def __init__(self, now: float) -> None:
        self._before = 0.0  # the time that it had run when it last stopped
        self._since: float | None = now

    def restart(self, now: float) -> None:
        self._before, self._since = 0.0, now

    def start(self, now: float) -> None:
        if self._since is None:
            self._since = now

    def stop(self, now: float) -> None:
        self._before, self._since = self.elapsed(now), None

    def elapsed(self, now: float) -> float:
        return self._before + (0.0 if self._since is None else now - self._since)

    def reaches(self, seconds: float) -> float:
        """The time at which it shows so many seconds: never, while it is stopped."""
        return math.inf if self._since is None else self._since + seconds - self._before


class TurnClock:
    """Both watches stand still in a pause and while no player is looking.

    The turn's also stands still while the buyers are asked.
    """

    def __init__(self, referee: Referee, now: float) -> None:
        self._referee = referee
        self._watched = True
        self.turn = Stopwatch(now)
        self.wait = Stopwatch(now)  # for one move, a buy, or a round of secrets or signatures
        self._stop_what_waits(now)

    @property
    def hurries(self) -> bool:
        """Someone who is alone against bots keeps nobody waiting."""
        return len(self._referee.people()) > 1

    def limit(self, seat: int) -> int:
        """The seconds that a seat has for its turn, or 0 for as long as it likes."""
        seconds = self._referee.seats[seat].clock
        return seconds if seconds and self.hurries else 0

    def follow(self, record: Record, earliest: float, latest: float) -> None:
        """Take a record that the referee has accepted, and that was made between these times."""
        if type(record) is Played:
            self.wait.restart(earliest)
            if type(record.move) is Discard:
                self.turn.restart(earliest)
            else:
                self.turn.start(earliest)
        elif isinstance(record, _BEGIN_A_WAIT):
            self.wait.restart(earliest)
            self.turn.restart(earliest)
        elif isinstance(record, records.Resumed):
            self.wait.start(earliest)
            self.turn.start(earliest)
        self._stop_what_waits(latest)

    def watch(self, watched: bool, now: float) -> None:
        """Say whether any player is looking."""
        self._watched = watched
        if watched:
            self.wait.start(now)
            self.turn.start(now)
        self._stop_what_waits(now)

    def set(self, now: float, turn_seconds: float = 0, wait_seconds: float = 0) -> None:
        self.turn.restart(now - turn_seconds)
        self.wait.restart(now - wait_seconds)
        self._stop_what_waits(now)

    def _stop_what_waits(self, now: float) -> None:
        referee = self._referee
        if not self._watched or (referee.paused and referee.in_play):
            self.wait.stop(now)
            self.turn.stop(now)
        elif referee.public and referee.public.buyers:
            self.turn.stop(now)
