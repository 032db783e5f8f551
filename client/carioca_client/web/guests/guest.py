"""A guest's session, which goes on while their phone sleeps."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
import trio

from carioca_client.net.channel import Dismissed
from carioca_client.net.connection import is_passing, stay_connected
from carioca_client.net.destination import Destination
from carioca_client.presenter.presenter import Presenter
from carioca_client.session.session import Session
from carioca_client.session.storage import Storage
from carioca_client.web.guests.tabs import BrowserTab, BrowserTabs
from carioca_client.web.guests.workers import Worker
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

AWAY_AFTER_SECONDS = 8  # of the table waiting for them with no page awake
FORGOTTEN_AT_TABLE_SECONDS = 30 * 60
FORGOTTEN_ELSEWHERE_SECONDS = 2 * 60
RETRY_SECONDS = 0.5
TAPS_REMEMBERED = 64


class WebGuest:
    """`stay` is a trio task. The rest is called from asyncio, which is on the same thread."""

    def __init__(
        self, session: Session, storage: Storage, language: str, hints: Worker, address: str
    ) -> None:
        self.session, self.storage, self.address = session, storage, address
        self.tabs = BrowserTabs()
        self.stamp = secrets.token_hex(4)  # tells this session's scenes from an earlier one's
        self.taps_taken: deque[str] = deque(maxlen=TAPS_REMEMBERED)
        self.trouble: Refusal | None = None  # why the server would not have them, when last tried
        words = Words(language, Medium.TOUCH)
        self.presenter = Presenter(words, session, run_slowly=self._run_slowly)
        self.presenter.listeners.append(self._changed)
        session.listeners.append(lambda notice: self._wake_waiters())
        self._hints = hints
        self._hinting: asyncio.Task[None] | None = None
        self._next_job: tuple[Callable[[], Any], Callable[[Any], None]] | None = None
        self._scene = b""
        self._change = asyncio.Event()
        self._link = trio.CancelScope()
        self._back: trio.Event | None = None  # while they are away
        self._missed_since: float | None = None

    @property
    def was_dismissed(self) -> bool:
        return isinstance(self.trouble, Dismissed)

    @property
    def is_cut_off(self) -> bool:
        return not self.session.online and self._back is None

    def open_tab(self) -> BrowserTab:
        self._scene = b""  # its countdown may be old
        self.heard()
        return self.tabs.add()

    def scene(self) -> bytes:
        """As JSON. It is the same object until something changes."""
        if not self._scene:
            self._scene = msgspec.json.encode(
                {"stamp": self.stamp, "scene": self.presenter.scene()}
            )
        return self._scene

    def speak(self, language: str) -> None:
        self.presenter.words = Words(language, Medium.TOUCH)
        self.tabs.end(None)  # each learns, as it opens its stream again, that it must reload

    def heard(self) -> None:
        """A page of theirs is awake."""
        self.tabs.heard()
        self._missed_since = None
        if self._back is not None:
            self._back.set()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (condition() or self.session.closed):
                    await self._change.wait()
        return bool(condition())

    def tick(self) -> None:
        """Once a second."""
        game = self.session.game
        expected = self.session.table and not (game and game.finished)
        patience = FORGOTTEN_AT_TABLE_SECONDS if expected else FORGOTTEN_ELSEWHERE_SECONDS
        if self.tabs.silent_for > patience:
            self.close(None)
        elif self.tabs.awake or not self._holds_up_the_table():
            self._missed_since = None
        elif self._missed_since is None:
            self._missed_since = time.monotonic()
        elif time.monotonic() - self._missed_since >= AWAY_AFTER_SECONDS:
            self._back = trio.Event()
            self._link.cancel()
        if self.tabs.awake:
            self.presenter.tick()

    def close(self, why: Refusal | None) -> None:
        self.tabs.end(why)
        self.session.close()
        self._wake_waiters()
        if self._back is not None:
            self._back.set()

    async def stay(self, server: Destination, written: Callable[[], Awaitable[None]]) -> None:
        """Returns once closed. Raises a Refusal if the server will not have them."""
        while not self.session.closed:
            with trio.CancelScope() as self._link:
                await self._connect(server, written)
            if self._back is not None:
                self.session.link_lost(None)
                await self._back.wait()
                self._back = None

    async def _connect(self, server: Destination, written: Callable[[], Awaitable[None]]) -> None:
        try:
            await stay_connected(self.session, server, before_sending=written)
        except Refusal as why:
            self.trouble = why
            self._wake_waiters()
            if not is_passing(why):
                raise
            await trio.sleep(RETRY_SECONDS)

    def _holds_up_the_table(self) -> bool:
        game = self.session.game
        if not (game and self.session.ready and game.my_decision):
            return False
        # A buy with a countdown passes by itself, and is no reason to lose one's seat.
        return not (game.public and game.public.buyers and game.seconds_left() is not None)

    def _changed(self) -> None:
        self._scene = b""
        self.tabs.wake()

    def _wake_waiters(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def _run_slowly(self, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        """Only the latest waits, so that nobody can fill the worker's queue."""
        self._next_job = job, done
        if self._hinting is None or self._hinting.done():
            self._hinting = asyncio.create_task(self._run_jobs())

    async def _run_jobs(self) -> None:
        while self._next_job:
            (job, done), self._next_job = self._next_job, None
            done(await self._hints.run(job))
