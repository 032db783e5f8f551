"""Keeping a session connected: pumping its messages, pinging, and coming back after a drop."""

import logging
import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import trio

from carioca_client.net.channel import Channel, Dismissed, LinkLost, LoginDetails
from carioca_client.net.destination import Destination
from carioca_client.net.following import follow_the_server
from carioca_client.net.pings import Pings
from carioca_client.net.side_tasks import run_beside
from carioca_client.net.trust import open_trusted
from carioca_client.session.login import LoggedIn
from carioca_client.session.session import Session
from carioca_client.session.state import Breach, Reconnect, SessionOver, State
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey
from carioca_protocol.wire import messages, requests

# The pauses between tries. The last of each list is repeated.
RETRY_SECONDS = (0.5, 1)  # while the server is out of reach
DROPPED_SECONDS = (0.1, 0.5, 1, 2, 4, 8, 15)  # while it takes the player in and drops them again
DROPS_WORTH_TELLING = 4
STEADY_SECONDS = 8  # a link that lasts this long wipes the slate clean
FAULTS_ALLOWED = 3  # connections in a row that the server ends by breaking the protocol
SEARCH_AFTER_SECONDS = 2  # with no answer, the server is looked for at another address
LAST_WORDS_SECONDS = 1  # for what is queued to leave, once the session is closed
_WORTH_RETRYING = frozenset(
    {"server_stopping", "storage_failed", "server_error", "silent"}
    | {"too_many_connections", "too_many_requests", "too_many_guesses"}
)


async def stay_connected(
    session: Session,
    destination: Destination,
    before_sending: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Returns once the session is closed. Raises a Refusal if it cannot go on.

    `before_sending` waits for the session's storage, if that writes in the background.
    """
    await _Connection(session, destination, before_sending).run()


def is_passing(why: Refusal) -> bool:
    """Whether trying again may help."""
    return isinstance(why, LinkLost) or (isinstance(why, Dismissed) and why.code in _WORTH_RETRYING)


def _key_of(session: Session) -> SigningKey:
    """A damaged key file is no fault of the server's, and trying again would not mend it."""
    try:
        return session.key
    except Refusal as why:
        raise SessionOver(why.code, **why.details) from None


def _pause_after(tries: int, pauses: Sequence[float]) -> float:
    return pauses[min(tries, len(pauses)) - 1]


class _Connection:
    def __init__(
        self,
        session: Session,
        destination: Destination,
        before_sending: Callable[[], Awaitable[None]] | None,
    ) -> None:
        self._session, self._destination = session, destination
        self._before_sending = before_sending
        self._whole = trio.CancelScope()
        self._attempt = trio.CancelScope()  # one try at connecting, and the link that it makes
        self._has_work = trio.Event()
        self._pings: Pings | None = None  # while logged in
        self._failures = 0  # tries in a row that did not reach the server
        self._drops = 0  # links in a row that it ended, or that were lost, before they were steady
        self._faults = 0  # of those, the ones in which it broke the protocol
        self._last_failure = ""  # its code

    async def run(self) -> None:
        self._session.wake = self._wake
        follow = partial(follow_the_server, self._destination, self._is_missed, self._moved)
        with self._whole:
            await run_beside(self._keep_connecting, follow)

    async def _keep_connecting(self) -> None:
        while not self._session.closed:
            await self._connect_once()

    async def _connect_once(self) -> None:
        session, why = self._session, None
        first = session.state is State.CONNECTING
        with trio.CancelScope() as self._attempt:
            try:
                await self._converse()
            except Refusal as refusal:
                why = refusal
            except Reconnect:
                pass
        pings, self._pings = self._pings, None
        if session.closed:
            return
        if pings and pings.answered_for >= STEADY_SECONDS:
            self._drops = self._faults = 0
        if why:
            self._give_up_unless_passing(why, never_logged_in=first and not pings)
        pause = self._pause(logged_in=pings is not None, why=why)
        with trio.CancelScope() as self._attempt:
            await trio.sleep(pause * random.uniform(0.7, 1.3))  # or all would come back at once

    def _wake(self) -> None:
        self._has_work.set()
        if self._session.closed:
            last_words = LAST_WORDS_SECONDS if self._pings else 0
            self._whole.deadline = min(self._whole.deadline, trio.current_time() + last_words)

    def _give_up_unless_passing(self, why: Refusal, never_logged_in: bool) -> None:
        if isinstance(why, LinkLost | Dismissed):
            if never_logged_in or not is_passing(why):
                raise why
        elif isinstance(why, SessionOver):
            raise why
        else:
            breach = (
                why if isinstance(why, Breach) else Breach(f"a message was refused: {why.code}")
            )
            logging.getLogger(__name__).warning(
                "The server broke the protocol with %s: %s",
                self._session.name,
                breach.details["check"],
            )
            self._faults += 1
            if never_logged_in or self._faults >= FAULTS_ALLOWED:
                raise breach

    def _pause(self, logged_in: bool, why: Refusal | None) -> float:
        """Tell the session, and return how long to wait before the next try."""
        goodbye = why if isinstance(why, Dismissed) else None
        if not (logged_in or goodbye):
            self._failures += 1
            self._tell_of_another_server(why)
            return _pause_after(self._failures, RETRY_SECONDS)
        self._failures, self._last_failure = 0, ""
        self._drops += 1
        if goodbye is None and self._drops >= DROPS_WORTH_TELLING:
            self._session.link_lost(Refusal("keeps_dropping"))
        else:
            self._session.link_lost(goodbye)
        return _pause_after(self._drops, DROPPED_SECONDS)

    def _tell_of_another_server(self, why: Refusal | None) -> None:
        """Once, not at every try. If the host has a new key, waiting will not help."""
        code = why.code if why else ""
        if code == "another_server" and code != self._last_failure:
            self._session.link_lost(why)
        self._last_failure = code

    def _is_overdue(self) -> bool:
        return self._pings is not None and self._pings.overdue(SEARCH_AFTER_SECONDS)

    def _is_missed(self) -> bool:
        return self._is_overdue() or self._session.state is State.RECONNECTING

    def _moved(self) -> None:
        """The host's computer has another address, so go there without waiting for a silence."""
        if self._pings is None or self._is_overdue():
            self._attempt.cancel()

    async def _converse(self) -> None:
        session = self._session
        first = session.state is State.CONNECTING
        channel = await open_trusted(self._destination, first, session.notify)
        try:
            pings = Pings()
            details = LoginDetails(session.window, returning=not first, browser=session.browser)
            password = self._destination.password
            welcome = await channel.log_in(session.name, _key_of(session), password, details)
            self._pings = pings
            login = session.logged_in(channel.server_key, welcome)
            await run_beside(
                partial(self._receive, channel, pings, login),
                partial(self._send, channel, pings, login),
            )
        finally:
            channel.close()

    async def _send(self, channel: Channel, pings: Pings, login: LoggedIn) -> None:
        session = self._session
        while True:
            self._has_work = trio.Event()
            outgoing = login.requests.take_unsent()
            if pings.send_if_due():
                outgoing.append(requests.Ping())
            if outgoing:
                if self._before_sending:
                    await self._before_sending()
                await channel.send(*outgoing)
            if session.closed and not login.requests.unsent:
                self._whole.cancel()
            with trio.move_on_at(pings.next_due):
                await self._has_work.wait()

    async def _receive(self, channel: Channel, pings: Pings, login: LoggedIn) -> None:
        while True:
            message = await channel.receive(pings.deadline)
            if isinstance(message, messages.Pong):
                pings.answered()
                login.ping_answered(pings.last_answered)
                continue
            awaited_a_log = login.awaits_a_log
            login.receive(message, pings.last_answered)
            if awaited_a_log and isinstance(message, messages.History | messages.LogPage):
                pings.held_up_by(message)
