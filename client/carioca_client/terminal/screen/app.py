"""Running the full screen. prompt-toolkit needs asyncio, so trio runs as a guest on its loop."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit.application import run_in_terminal

from carioca_client.net.guest_run import run_as_guest
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.actions import Action, OpenRecord
from carioca_client.session.session import Session
from carioca_client.session.state import Drive
from carioca_client.terminal.invitation import QrCodes
from carioca_client.terminal.replay_command import replay_arguments
from carioca_client.terminal.screen.controls import Screen
from carioca_client.words.wording import Words


def run(presenter: Presenter, session: Session, drive: Drive, qr_codes: QrCodes | None) -> None:
    """Show the session until `drive` returns. What it raises is raised on a restored terminal."""
    screen = Screen(presenter, qr_codes)

    def open_record(action: Action) -> None:
        if isinstance(action, OpenRecord):
            _run_in_place(presenter.words, replay_arguments(session, action))

    screen.interpreter.on_action = open_record
    asyncio.run(show(screen, lambda: run_as_guest(drive)))


def _run_in_place(words: Words, arguments: list[str]) -> None:
    """Lend the terminal to another command. The session goes on meanwhile."""
    import subprocess  # only now, for a quick start

    command = [sys.executable, "-P", "-m", "carioca_client", *arguments, f"--lang={words.language}"]

    def lend() -> None:
        print(words.say("replay.opening"), flush=True)  # the screen is bare until it starts
        subprocess.run(command, check=False)

    run_in_terminal(lend, in_executor=True)


async def show(screen: Screen, work: Callable[[], Awaitable[object]]) -> None:
    with _closing_on_signals(screen):
        await _show(screen, work)


async def _show(screen: Screen, work: Callable[[], Awaitable[object]]) -> None:
    """Paint the screen, then keep it up for as long as the work goes on."""
    painted = asyncio.Event()
    screen.app.after_render += lambda app: painted.set()

    async def work_once_painted() -> None:
        await painted.wait()
        try:
            await work()
        finally:
            if screen.app.is_running and not screen.app.is_done:
                screen.app.exit()

    async def tick() -> None:
        while True:
            await asyncio.sleep(1)
            screen.presenter.tick()
            if screen.presenter.scene().countdown:
                screen.app.invalidate()

    working, ticking = asyncio.create_task(work_once_painted()), asyncio.create_task(tick())
    try:
        with suppress(EOFError):  # the terminal was closed
            await screen.app.run_async(set_exception_handler=False)
    finally:
        ticking.cancel()
        if not working.done():
            screen.presenter.close()
        painted.set()
        await working


@contextmanager
def _closing_on_signals(screen: Screen) -> Iterator[None]:
    """A signal closes the screen in good order, and then ends the program."""
    loop, caught = asyncio.get_running_loop(), []

    def close(number: int, frame: object) -> None:
        caught.append(number)
        loop.call_soon_threadsafe(screen.presenter.close)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {number: signal.signal(number, close) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if caught:
        raise SystemExit(0)
