"""Long computations, in a process apart, so that one guest's hint or replay delays nobody."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from carioca_protocol.system.workers import WorkerPool

Result = TypeVar("Result")


class Worker:
    """A pool of one process, which does one job at a time and is closed with the event loop."""

    def __init__(self) -> None:
        self._pool = WorkerPool(1)
        self._closer: asyncio.Task[None] | None = None

    async def run(self, job: Callable[[], Result]) -> Result:
        self._closer = self._closer or asyncio.create_task(self._close_when_cancelled())
        return await asyncio.wrap_future(self._pool.submit(job))

    async def _close_when_cancelled(self) -> None:
        with closing(self._pool):
            await asyncio.Event().wait()
