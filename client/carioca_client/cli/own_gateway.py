"""A gateway run as a child process, which is started again whenever it fails."""

import multiprocessing
import os
import queue
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from multiprocessing.process import BaseProcess

from msgspec import structs

from carioca_client.files.console_file import CONSOLE_FILE, open_console
from carioca_client.presenter.host.desk import DeskView
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.web.far.invitation import first_details
from carioca_client.web.host.messages import OrderAnswer, PipeEnd, Stopping
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal

STEADY_SECONDS = 10
RESTART_PAUSES = (0, 0, 1, 5)  # after failures in quick succession, and the last from then on
ANSWER_SECONDS = 5
GOODBYE_SECONDS = 2


class OwnGateway:
    """This process keeps the ports, so a page that calls during a restart waits and is served.

    It is also the `HostDesk` of the host's terminal: views and orders cross a pipe.
    """

    def __init__(
        self, settings: GatewaySettings, listeners: list[socket.socket], held: ExitStack
    ) -> None:
        self.settings = settings
        site = settings.site
        self.view = DeskView(  # until the gateway has started, and sends its own
            addresses=tuple(site.for_guests()),
            own_address=site.for_this_computer(),
            is_exposed=site.is_exposed,
            details=first_details(settings),
        )
        self.stopping: Stopping | None = None  # once the host's page has asked for that
        self.has_started = threading.Event()
        self._listeners, self._held = listeners, held
        self._process: BaseProcess | None = None
        self._pipe: PipeEnd | None = None
        self._answers: queue.SimpleQueue[OrderAnswer] = queue.SimpleQueue()
        self._numbers = count()
        self._failures = 0
        self._closed = threading.Event()
        self._starting = threading.Lock()
        threading.Thread(target=self._keep_running, daemon=True).start()

    def do(self, order: HostAction) -> str:
        number = next(self._numbers)
        with suppress(queue.Empty):
            if self.has_started.wait(ANSWER_SECONDS) and self._send((number, order)):
                while (answer := self._answers.get(timeout=ANSWER_SECONDS)).number != number:
                    pass  # it came too late for an earlier order
                if isinstance(answer.outcome, Exception):
                    raise answer.outcome
                return answer.outcome
        raise Refusal("web_unreachable")

    def close(self) -> None:
        with self._starting:
            self._closed.set()
        if self._process:
            if self.has_started.is_set() and self._send(None):  # it tells the guests, and ends
                self._process.join(GOODBYE_SECONDS)
            self._process.kill()  # all that a guest could lose is on disk before it is sent
            self._process.join()
        self._held.close()

    def _send(self, message: object) -> bool:
        with suppress(OSError):
            assert self._pipe
            self._pipe.send(message)
            return True
        return False

    def _keep_running(self) -> None:
        settings = self.settings
        while process := self._start(settings):
            process.join(STEADY_SECONDS)
            if process.is_alive():
                self._failures = 0
                process.join()
            self.has_started.clear()
            self._failures += 1
            if self._failures >= len(RESTART_PAUSES):
                self.view = structs.replace(self.view, broken=str(settings.folder / CONSOLE_FILE))
            if settings.owner:  # they go back to wherever they were, perhaps by another name
                owner = replace(settings.owner, name=self._hosts_name(), first_table=None)
                settings = replace(settings, owner=owner)
            self._closed.wait(RESTART_PAUSES[min(self._failures, len(RESTART_PAUSES)) - 1])

    def _hosts_name(self) -> str:
        assert self.settings.owner
        return next((it.name for it in self.view.people if it.is_host), self.settings.owner.name)

    def _start(self, settings: GatewaySettings) -> BaseProcess | None:
        with self._starting:
            if self._closed.is_set():
                return None
            spawn = multiprocessing.get_context("spawn")
            ours, theirs = spawn.Pipe()
            with theirs:
                process = spawn.Process(target=_run, args=(settings, self._listeners, theirs))
                process.start()
            self._process, self._pipe = process, ours
        threading.Thread(target=self._listen, args=(ours,), daemon=True).start()
        return process

    def _listen(self, pipe: PipeEnd) -> None:
        with suppress(EOFError, OSError):
            while message := pipe.recv():
                if isinstance(message, DeskView):
                    self.view = message
                    self.has_started.set()
                elif isinstance(message, Stopping):
                    self.stopping = message
                else:
                    self._answers.put(message)


def _run(settings: GatewaySettings, listeners: list[socket.socket], pipe: PipeEnd) -> None:
    """The child ends with its pipe and not by a signal, so it has time to tell the guests."""
    for name in ("SIGINT", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    with open_console(settings.folder) as console:
        for descriptor in (1, 2):  # or a fault would be written across the host's table
            os.dup2(console.fileno(), descriptor)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8", closefd=False)  # noqa: SIM115

    from carioca_client.web.process import serve  # slow to import, and only the child needs it

    serve(settings, listeners, pipe)
