"""What the host reads. It never holds a card or a secret, and never makes a table wait."""

import queue
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from carioca_protocol.system.catalogue import Catalogue

catalogue = Catalogue(Path(__file__).parent / "locales")
say = catalogue.say

LINES_QUEUED = 20_000
REST_SECONDS = 0.02  # writing 20,000 lines one by one would slow a large server's restart


class Console:
    """Lines are written by a thread: a terminal blocks while its text is being selected."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._lines: queue.Queue[str | None] = queue.Queue(LINES_QUEUED)
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def show(self, line: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def log(self, event: str, /, **details: object) -> None:
        self.show(f"{time.strftime('%H:%M:%S')}  {say(f'log.{event}', **details)}")

    def log_bug(self, where: str, error: BaseException) -> None:
        # The error's own message is left out, since it could name a card.
        stack = "".join(traceback.format_tb(error.__traceback__))
        self.log("bug", where=where, trace=f"{stack}{type(error).__name__}")

    def close(self) -> None:
        self.show(None)
        self._writer.join(timeout=1)

    def _write(self) -> None:
        while True:
            waiting = [self._lines.get(), *(self._lines.get() for _ in range(self._lines.qsize()))]
            with suppress(OSError, ValueError):  # nobody is reading any more
                self._stream.write("".join(f"{line}\n" for line in waiting if line is not None))
                self._stream.flush()
            if None in waiting:
                return
            time.sleep(REST_SECONDS)
