"""Worker processes for the bots that think long, since threads share the interpreter's lock."""

import os
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from random import Random
from typing import TypeVar

from carioca_engine.bots import LEVELS
from carioca_engine.levels import EXPERT
from carioca_engine.moves import Move
from carioca_engine.view import SeatView

SLOW_LEVELS = frozenset({EXPERT})
MOST_WORKERS = 4

Result = TypeVar("Result")


class Thinkers:
    """The workers start when first needed."""

    def __init__(self, call_soon: Callable[..., None]) -> None:
        self._call_soon = call_soon  # from any thread, into the server's
        self._pool: Executor | None = None

    def ask(self, level: str, view: SeatView, answer: Callable[[Move | None], None]) -> None:
        """Call `answer` in trio's thread, with None if the worker failed."""
        self.run(partial(_think, level, pickle.dumps(view)), answer)  # before the view can change

    def run(self, job: Callable[[], Result], answer: Callable[[Result | None], None]) -> None:
        """The same for any long job that can be pickled."""
        try:
            future = self._workers().submit(job)
        except BrokenExecutor:
            self.close()
            future = self._workers().submit(job)

        def deliver(done: Future[Result]) -> None:
            failed = done.cancelled() or done.exception()
            with suppress(RuntimeError):  # the server has stopped meanwhile
                self._call_soon(answer, None if failed else done.result())

        future.add_done_callback(deliver)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _workers(self) -> Executor:
        if self._pool is None:
            from carioca_protocol.system.workers import background_pool  # slow to import

            self._pool = background_pool(min(MOST_WORKERS, max(1, (os.cpu_count() or 2) - 1)))
        return self._pool


def _think(level: str, view: bytes) -> Move:
    return LEVELS[level](Random()).choose(pickle.loads(view))
