"""The window of a computer that serves the page, and whose terminal is not at a table."""

import errno
import queue
import signal
import sys
import threading
import time
from collections.abc import Sequence
from functools import cache

from carioca_client.cli.own_gateway import OwnGateway
from carioca_client.cli.printing import print_fitted
from carioca_client.presenter.host.arrivals import PHONES_PAGE
from carioca_client.presenter.host.hosting import Hosting
from carioca_client.presenter.presenter import Presenter
from carioca_client.terminal.invitation import QrCodes
from carioca_client.terminal.keyboard import typed_lines
from carioca_client.terminal.printer import Printer
from carioca_client.terminal.screen.look import ascii_only
from carioca_client.words.front_ends import Medium
from carioca_client.words.narration import command_word
from carioca_client.words.typed_cards import MAX_TYPED
from carioca_client.words.vocabulary import command_names, named, split_line
from carioca_client.words.wording import Words
from carioca_engine.spelling import folded, quoted
from carioca_protocol.wire.names import printable


class GatewayScreen:
    """The host's commands. Enter alone shows the invitation, and a person's name their link."""

    def __init__(self, words: Words, gateway: OwnGateway, tips: Sequence[str] = ()) -> None:
        self._words, self._gateway = Words(words.language, Medium.PLAIN), gateway
        self._presenter = Presenter(self._words, None)
        self._hosting = Hosting(self._presenter, gateway)
        self._printer = Printer(self._presenter, QrCodes(gateway, can_draw=not ascii_only()))
        for tip in tips:
            print_fitted(tip)
        self._enter("")

    @property
    def has_quit(self) -> bool:
        return self._presenter.closed

    def attend(self, seconds: float) -> None:
        """Answer a line, if one is typed within that time, and print any news."""
        try:
            line = _keyboard().get(timeout=seconds)
        except queue.Empty:
            self._hosting.refresh()
        else:
            self._hosting.refresh()
            self._enter(line)

    def _enter(self, line: str) -> None:
        words, interpreter = self._words, self._printer.interpreter
        phones = command_word(words, PHONES_PAGE)
        names = [folded(person.name) for person in self._gateway.view.people]
        is_a_command = (
            named(split_line(line)[0], command_names(words)) and folded(line) not in names
        )
        if self._presenter.scene().question or is_a_command:
            interpreter.enter(line)
        elif not line:
            interpreter.enter(phones)
            print_fitted(words.say("web.keep_open"))
        elif folded(line.partition(" #")[0]) in names:
            interpreter.enter(f"{phones} {line}")
        else:
            print_fitted(words.say("web.no_such_guest", name=printable(quoted(line))))
        sys.stdout.flush()


@cache
def _keyboard() -> queue.SimpleQueue[str]:
    """The lines typed. There is one reader, however many times the gateway is started."""
    lines: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_read_lines, args=(lines,), daemon=True).start()
    return lines


def _read_lines(lines: queue.SimpleQueue[str]) -> None:
    if sys.platform != "win32":  # or reading would freeze a background job, with every guest's page
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
    while True:
        try:
            for line in typed_lines():
                lines.put(line[:MAX_TYPED].strip())
        except OSError as error:
            if error.errno == errno.EIO:  # in the background, perhaps not for good
                time.sleep(1)
                continue
        return  # the input has ended or, as under `nohup`, cannot be read
