"""A guest's session, which goes on while their phone sleeps."""

import asyncio
import secrets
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
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.session.session import Session
from carioca_client.session.storage import Storage
from carioca_client.web.guests.tabs import BrowserTab, BrowserTabs
from carioca_client.web.guests.workers import AsyncPool
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

# How long a session outlives the last word from its page.
KEPT_IN_PLAY_SECONDS = 12 * 3600  # in a game or an evening, where it deals and signs for them
KEPT_AT_TABLE_SECONDS = 30 * 60
KEPT_ELSEWHERE_SECONDS = 2 * 60
TICKS_TO_FALL_ASLEEP = 2  # so that reloading the page is not a nap
RETRY_SECONDS = 0.5
TAPS_REMEMBERED = 64


class WebGuest:
    """One guest's session and presenter, and the tabs that show them.

    `stay` is a trio task. The rest is called from asyncio, which is on the same thread.
    """

    def __init__(
        self,
        session: Session,
        storage: Storage,
        shelf: RulesShelf,
        language: str,
        hints: AsyncPool,
        address: str,
    ) -> None:
        self.session, self.storage, self.address = session, storage, address
        self.tabs = BrowserTabs()
        self.stamp = secrets.token_hex(4)  # tells this session's scenes from an earlier one's
        self.taps_taken: deque[str] = deque(maxlen=TAPS_REMEMBERED)
        self.trouble: Refusal | None = None  # why the server would not have them, when last tried
        words = Words(language, Medium.TOUCH)
        self.presenter = Presenter(words, session, shelf, run_slowly=self._run_slowly)
        self.presenter.listeners.append(self._changed)
        session.listeners.append(lambda notice: self._wake_waiters())
        self._hints = hints
        self._hinting: asyncio.Task[None] | None = None
        self._next_job: tuple[Callable[[], Any], Callable[[Any], None]] | None = None
        self._thinking = asyncio.Lock()
        self._scene = b""
        self._change = asyncio.Event()
        self._ticks_unseen = 0
        session.set_asleep(True)  # until a page says that it is in sight

    @property
    def was_dismissed(self) -> bool:
        return isinstance(self.trouble, Dismissed)

    @property
    def is_cut_off(self) -> bool:
        return not self.session.online

    def open_tab(self, page: str = "", looking: bool = True) -> BrowserTab:
        self._scene = b""  # its countdown may be old
        tab = self.tabs.add(page)
        self.heard(page, looking)
        return tab

    async def think_ahead(self) -> None:
        """Have a worker make any search that the next scene needs and that could be slow."""
        presenter = self.presenter
        async with self._thinking:  # each of their tabs asks, and one answer serves them all
            while ahead := presenter.hand.thinking_ahead(presenter.words, presenter.options):
                job, adopt = ahead
                adopt(await self._hints.run(job))

    def scene(self) -> bytes:
        """The scene with its stamp, as JSON. It is made once for each change."""
        if not self._scene:
            self._scene = msgspec.json.encode(
                {"stamp": self.stamp, "scene": self.presenter.scene()}
            )
        return self._scene

    def change_language(self, language: str) -> None:
        self.presenter.words = Words(language, Medium.TOUCH)
        self.tabs.end(None)  # each learns, as it opens its stream again, that it must reload

    def heard(self, page: str | None = None, looking: bool = True) -> None:
        """A page of theirs is running, and says whether it is in sight."""
        self.tabs.heard(page, looking)
        if self.tabs.any_in_sight:
            self._ticks_unseen = 0
            self.session.set_asleep(False)

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait that long at most for a condition on the session. Returns whether it holds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (condition() or self.session.closed):
                    await self._change.wait()
        return bool(condition())

    def tick(self) -> None:
        """Called once a second: closes a long-silent session, and notices a sleeping phone."""
        if self.tabs.silent_for > self._seconds_kept():
            self.close(None)
            return
        if self.tabs.awake:
            self.presenter.tick()
        if not (self.tabs.any_in_sight or self.session.asleep):
            self.presenter.send_held_moves()
            self._ticks_unseen += 1
            self.session.set_asleep(self._ticks_unseen >= TICKS_TO_FALL_ASLEEP)

    def _seconds_kept(self) -> float:
        may_be_expected = self.session.busy or not self.session.ready  # the server has yet to say
        if may_be_expected or self.session.is_expected:
            return KEPT_IN_PLAY_SECONDS
        return KEPT_AT_TABLE_SECONDS if self.session.table else KEPT_ELSEWHERE_SECONDS

    def close(self, why: Refusal | None) -> None:
        self.tabs.end(why)
        self.session.close()
        self._wake_waiters()

    async def stay(self, server: Destination, written: Callable[[], Awaitable[None]]) -> None:
        """Returns once closed. Raises a Refusal if the server will not have them."""
        while not self.session.closed:
            try:
                await stay_connected(self.session, server, before_sending=written)
            except Refusal as why:
                self.trouble = why
                self._wake_waiters()
                if not is_passing(why):
                    raise
                await trio.sleep(RETRY_SECONDS)

    def _changed(self) -> None:
        self._scene = b""
        self.tabs.wake()

    def _wake_waiters(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def _run_slowly(self, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        """Of a guest's jobs only the latest waits, so that nobody can fill the pool's queue."""
        self._next_job = job, done
        if self._hinting is None or self._hinting.done():
            self._hinting = asyncio.create_task(self._run_jobs())

    async def _run_jobs(self) -> None:
        while self._next_job:
            (job, done), self._next_job = self._next_job, None
            done(await self._hints.run(job))
