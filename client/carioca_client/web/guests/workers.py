"""Long computations, in processes apart, so that one guest's hint or replay delays nobody."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from carioca_protocol.system.workers import WorkerPool

Result = TypeVar("Result")


class AsyncPool:
    """A `WorkerPool` for asyncio, whose processes end with the event loop."""

    def __init__(self, processes: int = 1) -> None:
        self._pool = WorkerPool(processes)
        self._closer: asyncio.Task[None] | None = None

    async def run(self, job: Callable[[], Result]) -> Result:
        self._closer = self._closer or asyncio.create_task(self._close_when_cancelled())
        return await asyncio.wrap_future(self._pool.submit(job))

    async def _close_when_cancelled(self) -> None:
        with closing(self._pool):
            await asyncio.Event().wait()
