"""What a player can know of the server's clock, and so whether it had reason not to wait.

Every doubt goes in the server's favour: a record was made no later than it came, and no sooner
than the last ping that was answered ahead of it was sent.
"""

import math

from carioca_protocol.log import records
from carioca_protocol.log.records import Mover, Played, Record
from carioca_protocol.log.referee import Referee
from carioca_protocol.log.turn_clock import TurnClock
from carioca_protocol.seat_check.naps import SENDING_SECONDS, Naps
from carioca_protocol.seat_check.own_acts import Excuses
from carioca_protocol.wire.terms import ANSWER_SECONDS

UNKNOWN = -math.inf
_ASK_FOR_A_SECRET = (records.Head, records.Commitments, records.SeatVoted)


class ServerTime:
    """A copy of the table's clocks, run as fast as the server's could honestly have run."""

    def __init__(self, referee: Referee, naps: Naps, now: float) -> None:
        self._referee, self._naps = referee, naps
        self._clock = TurnClock(referee, UNKNOWN)
        self._earliest = UNKNOWN  # the next record was made no sooner than this
        self._pinged_at = UNKNOWN
        self._now = now
        self._answered_at = now  # when a commitment or a secret was last sent
        self._connected = False
        self._absent_for = math.inf  # at most, asleep or away. Negative if the player was looking

    def began_after(self, time: float) -> None:
        """The game began later than this, so no clock has run for longer."""
        self._clock.set(time)

    def were_away(self, since: float) -> None:
        """The records that follow were made while the player was away, and later than this."""
        self._earliest = max(self._earliest, since)
        self._absent_for = self._now - min(since, self._naps.asleep_since(since))

    def are_connected(self, now: float, made_after: float) -> None:
        """The next record came live at `now`, after the answer to the ping of `made_after`."""
        self._now, self._connected = now, True
        self._absent_for = now - self._naps.asleep_since(made_after)
        self._earliest = max(self._earliest, made_after)
        self._pinged_at = made_after

    def excuses(self) -> Excuses:
        referee, clock, now = self._referee, self._clock, self._now
        away = self._absent_for >= referee.header.grace
        # The server answered a ping that left after the secret did, so it has the secret too.
        secret_arrived = self._connected and self._pinged_at > self._answered_at + SENDING_SECONDS
        out_of_reach = away and not self._connected  # a sleeping player's deals are still answered
        allowed = clock.limit(referee.public.turn) if referee.public else 0
        wait_ran_out = clock.wait.elapsed(now) >= ANSWER_SECONDS
        return Excuses(
            away=away,
            out_of_time=0 < allowed <= clock.turn.elapsed(now),
            late=out_of_reach or (wait_ran_out and not secret_arrived),
        )

    def follow(self, record: Record) -> None:
        """Take a record that the referee has accepted."""
        if type(record) is Played and record.by is Mover.CLOCK:
            # Time that was spent on one turn cannot be spent again on the next.
            rang = self._clock.turn.reaches(self._referee.seats[record.seat].clock)
            self._earliest = max(self._earliest, min(rang, self._now))
        self._clock.follow(record, self._earliest, self._now)
        if isinstance(record, _ASK_FOR_A_SECRET):
            self._answered_at = self._now
