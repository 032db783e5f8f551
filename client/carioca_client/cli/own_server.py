"""A server run as a child process, for `carioca play` and `carioca host`."""

import json
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from carioca_client.cli.printing import print_fitted
from carioca_client.files.console_file import CONSOLE_FILE, open_console
from carioca_client.net.address import read_address
from carioca_client.net.destination import Destination
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

STOP_SECONDS = 10
STOP_WHEN_UNUSED = b"\n"
WHO_IS_CONNECTED = b"?"


class OwnServer:
    """The child stops when its standard input closes, so it never outlives this process."""

    def __init__(self, words: Words, folder: Path, flags: Sequence[str]) -> None:
        self.warnings: list[str] = []  # of damage that it has met
        self.host = ""  # what it listens on, by a flag or its settings; empty for everywhere
        self._words = words
        self._folder = folder
        self._failure = Refusal("own_server_died", path=str(folder / CONSOLE_FILE))
        self._answers: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        command = [sys.executable, "-P", "-m", "carioca_server", "--child", f"--data={folder}"]
        with open_console(folder) as console:
            self._process = subprocess.Popen(
                [*command, f"--lang={words.language}", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=console,
            )
        self._reader = threading.Thread(target=self._read_reports, daemon=True)
        self._reader.start()

    def wait_until_ready(self) -> Destination:
        ready = self._answers.get()
        if not ready:
            raise self._failure
        addresses = [read_address(text) for text in ready["addresses"]]
        self.host = ready["host"]
        place = f"own {self._folder.name}"
        return Destination(addresses, ready["fingerprint"], ready["password"], place)

    def wait_for_failure(self) -> Refusal:
        self._reader.join()
        return self._failure

    def check_running(self) -> None:
        if not self._reader.is_alive():
            raise self._failure

    def connected_names(self) -> list[str]:
        return self._ask(WHO_IS_CONNECTED)

    @contextmanager
    def outliving_the_seat(self, only_if_it_fails: bool) -> Iterator[None]:
        """When the host's own session ends, go on serving whoever else is connected."""
        try:
            yield
        except Refusal as refusal:
            if not (names := self._ask(STOP_WHEN_UNUSED)):
                raise
            print_fitted(self._words.explain(refusal))
        else:
            if only_if_it_fails or not (names := self._ask(STOP_WHEN_UNUSED)):
                return
        print_fitted(self._words.say("hosting.still_serving", names=", ".join(names)))
        sys.stdout.flush()
        self._reader.join()
        if self._process.wait():
            raise self._failure

    def close(self) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has ended already
            self._process.stdin.close()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        for warning in self.warnings:  # whatever screen showed them is gone
            print_fitted(warning, sys.stderr)

    def _ask(self, request: bytes) -> list[str]:
        """Either request is answered with the names of those who are using it."""
        assert self._process.stdin
        with suppress(OSError, queue.Empty):
            self._process.stdin.write(request)
            self._process.stdin.flush()
            return list(self._answers.get(timeout=STOP_SECONDS).get("connected", []))
        return []

    def _read_reports(self) -> None:
        assert self._process.stdout
        for report in map(json.loads, self._process.stdout):
            if "warning" in report:
                self.warnings.append(report["warning"])
            elif "error" in report:
                self._failure = Refusal(
                    "own_server_said", text=report["error"], cause=report["cause"]
                )
            else:
                self._answers.put(report)
        self._answers.put({})
