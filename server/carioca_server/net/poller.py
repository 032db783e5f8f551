"""Reads many sockets from one task. Waking a task for each message would add a third to a move."""

import math
import selectors
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import trio

# Elsewhere a selector cannot be waited on, or that is untried, and each link waits by itself.
AVAILABLE = sys.platform == "linux"
# A commit costs as much as five moves, so under load it pays to let more of them arrive first.
BUSY_READS = 64
BUSY_SECONDS = 0.032  # so many reads in this time are a load
GATHER_SECONDS = 0.01


class Poller:
    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()
        self._descriptor: int = cast(Any, self._selector).fileno()  # only some selectors have one
        self._reads = deque([-math.inf], BUSY_READS)  # when the latest were

    def watch(self, descriptor: int, reader: Callable[[], None]) -> None:
        """Call `reader` whenever there is something to read. It must not raise."""
        self._selector.register(descriptor, selectors.EVENT_READ, reader)
        # Logging in takes several exchanges, and each would wait for a gathering.
        self._reads.clear()
        self._reads.append(-math.inf)

    def forget(self, descriptor: int) -> None:
        self._selector.unregister(descriptor)

    def close(self) -> None:
        self._selector.close()

    async def run(self) -> None:
        reads = self._reads
        while True:
            await trio.lowlevel.wait_readable(self._descriptor)
            now = trio.current_time()
            for key, _ in self._selector.select(0):
                reads.append(now)
                key.data()
            if now - reads[0] < BUSY_SECONDS:
                await trio.sleep_until(now + GATHER_SECONDS)
