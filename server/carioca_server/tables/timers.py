"""The server's time, and one task that wakes every table: far cheaper than a task for each."""

import heapq
import math
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import trio

TICK_SECONDS = 1
FROZEN_SECONDS = 2  # the time is read at every tick, so a longer gap means that nothing ran


class _Timer(NamedTuple):
    when: float
    callback: Callable[[], None]


class Timers:
    def __init__(self) -> None:
        self._heap: list[tuple[float, int, object]] = []
        self._timers: dict[object, _Timer] = {}  # by owner; the heap also has those replaced
        self._order = count()
        self._sleep = trio.CancelScope()
        self._read = trio.lowlevel.current_clock().current_time
        self._last_read = self._read()
        self._frozen = 0.0

    def now(self) -> float:
        """The server's time, which stands still while it is frozen, as under a laptop's lid.

        Answers that came meanwhile are still unread, so that time must count against nobody.
        """
        time = self._read()
        if time - self._last_read > FROZEN_SECONDS:
            self._frozen += time - self._last_read
        self._last_read = time
        return time - self._frozen

    def wake(self, owner: object, when: float, callback: Callable[[], None]) -> None:
        """Call back no later than `when`. An owner has one timer, so an earlier one stands."""
        standing = self._timers.get(owner)
        if standing is None or when < standing.when:
            self._timers[owner] = _Timer(when, callback)
            heapq.heappush(self._heap, (when, next(self._order), owner))
            self._sleep.deadline = min(self._sleep.deadline, self._trio_time(when))

    def cancel(self, owner: object) -> None:
        self._timers.pop(owner, None)

    async def run(self) -> None:
        while True:
            soonest = min(self._heap[0][0] if self._heap else math.inf, self.now() + TICK_SECONDS)
            self._sleep = trio.CancelScope(deadline=self._trio_time(soonest))
            with self._sleep:
                await trio.sleep_forever()
            self._ring()

    def _trio_time(self, when: float) -> float:
        return when + self._frozen + 1e-6  # so that rounding never wakes it too soon

    def _ring(self) -> None:
        now = self.now()
        while self._heap and self._heap[0][0] <= now:
            when, _, owner = heapq.heappop(self._heap)
            if (timer := self._timers.get(owner)) and timer.when == when:
                del self._timers[owner]
                timer.callback()
