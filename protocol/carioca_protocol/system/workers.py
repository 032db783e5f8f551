"""Worker processes that do not outlive a parent that was killed."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor


def background_pool(workers: int) -> ProcessPoolExecutor:
    """Its workers give way to the parent, and leave Ctrl-C to it."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _into_background)


def _into_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    end_with_parent()


def end_with_parent() -> None:
    """Call this as a worker starts. Otherwise it would wait for its next job for ever."""
    threading.Thread(target=_wait_for_parent, daemon=True).start()


def _wait_for_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
