"""The one pool of worker processes, which do not outlive a parent that was killed."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from carioca_engine.refusal import Refusal

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 61  # all that Windows can wait on
_MOST_BATCHES = 200
_LOW_PRIORITY = 10


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def workers_are_forked() -> bool:
    """Whether `shared_out` starts its workers at once. Otherwise each imports everything again."""
    from multiprocessing import get_all_start_methods

    return get_all_start_methods()[0] == "fork"  # the default is listed first


class WorkerPool:
    """Its processes start when first needed. Jobs and their results must pickle.

    `multiprocessing` and `concurrent.futures` are slow to import, so that waits until then too.
    """

    def __init__(self, workers: int, in_background: bool = True) -> None:
        """In the background, workers give way to their parent and leave Ctrl-C to it."""
        self._workers, self._in_background = min(workers, _MOST_WORKERS), in_background
        self._executor: Executor | None = None

    def submit(self, job: Callable[[], Result]) -> "Future[Result]":
        """If a worker has died since the last job, the pool starts afresh."""
        from concurrent.futures import BrokenExecutor

        try:
            return self._started().submit(job)
        except BrokenExecutor:
            self.close()
            return self._started().submit(job)

    def map(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """Hands out every job at once."""
        return self._started().map(work, jobs, chunksize=1 + len(jobs) // _MOST_BATCHES)

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def _started(self) -> "Executor":
        if self._executor is None:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            # A background pool's parent has threads and sockets, which a fork would copy.
            context = get_context("spawn") if self._in_background else None
            self._executor = ProcessPoolExecutor(
                self._workers, context, _prepare, (self._in_background,)
            )
        return self._executor


def shared_out(work: Callable[[Job], Result], jobs: Sequence[Job], cores: int) -> Iterator[Result]:
    """The results of a long list of jobs, in order.

    Workers start at once, so the caller can do something else before it reads the results. With
    one core no process is started, and each job is done as its result is read.
    """
    if min(len(jobs), cores) <= 1:
        return map(work, jobs)
    pool = WorkerPool(min(len(jobs), cores), in_background=False)
    return _closing_after(pool, pool.map(work, jobs))


def _closing_after(pool: WorkerPool, results: Iterator[Result]) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor

    try:
        with closing(pool):
            yield from results
    except BrokenExecutor:
        raise Refusal("worker_died") from None


def _prepare(in_background: bool) -> None:
    # With the default action, Ctrl-C ends a worker without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN if in_background else signal.SIG_DFL)
    if in_background and sys.platform != "win32":
        os.nice(_LOW_PRIORITY)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Otherwise a worker whose parent was killed would wait for its next job for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
