"""Worker processes for the bots that think long, since threads share the interpreter's lock."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import TYPE_CHECKING, TypeVar

from carioca_engine.bots import LEVELS
from carioca_engine.levels import EXPERT
from carioca_engine.moves import Move
from carioca_engine.view import SeatView
from carioca_protocol.system.workers import WorkerPool, usable_cores

if TYPE_CHECKING:
    from concurrent.futures import Future

SLOW_LEVELS = frozenset({EXPERT})
MOST_WORKERS = 4

Result = TypeVar("Result")


class Thinkers:
    """The workers start when first needed."""

    def __init__(self, call_soon: Callable[..., None]) -> None:
        self._call_soon = call_soon  # from any thread, into the server's
        self._usual = WorkerPool(min(MOST_WORKERS, max(1, usable_cores() - 1)))
        # Apart, and more than there are cores, so that no table queues behind a long search.
        self._for_hard_hands = WorkerPool(MOST_WORKERS)
        self._with_memory = WorkerPool(1)

    def ask(self, level: str, view: SeatView, answer: Callable[[Move | None], None]) -> None:
        """Call `answer` in trio's thread, with None if the worker failed."""
        job = partial(_think, level, pickle.dumps(view))  # before the view can change
        self._run_in(self._for_hard_hands if view.may_think_long else self._usual, job, answer)

    def run(self, job: Callable[[], Result], answer: Callable[[Result | None], None]) -> None:
        """The same for any long job that can be pickled."""
        self._run_in(self._usual, job, answer)

    def run_in_order(
        self, job: Callable[[], Result], answer: Callable[[Result | None], None]
    ) -> None:
        """The same, in one worker of its own, so that a job can build on the one before."""
        self._run_in(self._with_memory, job, answer)

    def _run_in(
        self, pool: WorkerPool, job: Callable[[], Result], answer: Callable[[Result | None], None]
    ) -> None:
        future = pool.submit(job)

        def deliver(done: "Future[Result]") -> None:
            failed = done.cancelled() or done.exception()
            with suppress(RuntimeError):  # the server has stopped meanwhile
                self._call_soon(answer, None if failed else done.result())

        future.add_done_callback(deliver)

    def close(self) -> None:
        self._usual.close()
        self._for_hard_hands.close()
        self._with_memory.close()


def _think(level: str, view: bytes) -> Move:
    return LEVELS[level](Random()).choose(pickle.loads(view))
