"""The times in which a client has told the server that its player is asleep.

A stand-in may play for someone who is connected only in such a time, once it has lasted a grace.
"""

import math

SENDING_SECONDS = 1  # by which a request has surely left, ahead of any later ping


class Naps:
    def __init__(self) -> None:
        self._naps: list[tuple[float, float]] = []  # when each began and ended, oldest first

    def note(self, asleep: bool, now: float) -> None:
        napping = bool(self._naps) and self._naps[-1][1] == math.inf
        if asleep and not napping:
            self._naps.append((now, math.inf))
        elif napping and not asleep:
            self._naps[-1] = self._naps[-1][0], now

    def asleep_since(self, heard: float) -> float:
        """The start of the earliest nap that the server could take for unfinished, or infinity.

        The server has read all that was sent before the ping that left at `heard`.
        """
        return next((began for began, _ in self._unfinished_at(heard)), math.inf)

    def forget_before(self, heard: float) -> None:
        self._naps = self._unfinished_at(heard)

    def _unfinished_at(self, heard: float) -> list[tuple[float, float]]:
        return [(began, ended) for began, ended in self._naps if ended + SENDING_SECONDS >= heard]
