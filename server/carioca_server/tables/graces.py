"""How long a game has waited for each player who is not looking, and for whom a stand-in plays."""

import math
from collections.abc import Set

from carioca_protocol.log.turn_clock import Stopwatch
from carioca_protocol.wire.terms import LONGER_SECONDS, MOST_SECONDS

# Clients raise an alarm if a wait is cut short, and their clocks are not ours.
LEEWAY_SECONDS = 0.25


class _Grace:
    """The time that one absence is allowed, and how much of it the table has spent waiting."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.waited = Stopwatch(0)
        self.waited.stop(0)

    @property
    def end(self) -> float:
        """When it runs out: never, while the table is not waiting."""
        return self.waited.reaches(self.seconds + LEEWAY_SECONDS if self.seconds else 0)


class Graces:
    """An absence has one grace, which is spent only while the table is waiting for that player."""

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds
        self.absent: dict[bytes, _Grace] = {}  # the players who are asleep or away, by key
        self.stand_ins: set[bytes] = set()  # those of them whose grace has run out
        self._running: Set[bytes] = frozenset()

    def follow(self, absent: Set[bytes]) -> None:
        """Begin a grace for whoever has just stopped looking, and end that of whoever is back."""
        for key in self.absent.keys() - absent:
            self.renew(key)
        for key in absent - self.absent.keys():
            self.absent[key] = _Grace(self._seconds)

    def renew(self, key: bytes) -> None:
        """Forget a player's absence so far. If they are still absent, `follow` begins another."""
        self.absent.pop(key, None)
        self.stand_ins.discard(key)
        self._running -= {key}

    def spend(self, awaited: Set[bytes], now: float) -> bool:
        """Run the graces of these players, and stop the rest. True if any screen must be told."""
        running = (awaited & self.absent.keys()) - self.stand_ins
        for key in self._running - running:
            self.absent[key].waited.stop(now)
        for key in running:
            self.absent[key].waited.start(now)
        run_out = {key for key in running if self.absent[key].end <= now}
        changed = bool(run_out) or running != self._running
        for key in run_out:
            self.absent[key].waited.stop(now)
        self.stand_ins |= run_out
        self._running = running - run_out
        return changed

    def extend(self, key: bytes, now: float) -> None:
        """Wait longer for an absent player, even one whose stand-in has begun."""
        grace = self.absent[key]
        waited = grace.waited.elapsed(now)
        grace.seconds = min(max(grace.seconds, waited) + LONGER_SECONDS, waited + MOST_SECONDS - 1)
        self.stand_ins.discard(key)

    def next_end(self) -> float:
        return min((self.absent[key].end for key in self._running), default=math.inf)

    def seconds_left(self, key: bytes | None, now: float) -> int | None:
        """What remains of a player's grace, or None if it is not running."""
        if key is None or key not in self._running:
            return None
        grace = self.absent[key]
        return max(0, math.ceil(grace.seconds - grace.waited.elapsed(now)))
