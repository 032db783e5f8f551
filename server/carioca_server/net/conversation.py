"""One connection from its handshake to its end: logging in, then passing each request on."""

import os
import secrets
from collections.abc import Callable
from typing import NamedTuple, get_args

import trio

from carioca_engine.refusal import Refusal
from carioca_protocol.keys import is_signed, login_message
from carioca_protocol.log.finding import Finding
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.club_requests import (
    ClubQuestion,
    ClubRequest,
    DrawRound,
    Enrol,
    OpenEvening,
)
from carioca_protocol.wire.frames import MAX_CLIENT_FRAME, FrameReader, frame
from carioca_protocol.wire.names import clean_player_name
from carioca_protocol.wire.pad_requests import OpenPad
from carioca_protocol.wire.terms import agree_version
from carioca_server.club.club import Club
from carioca_server.limits import Allowance
from carioca_server.net.link import Link
from carioca_server.tables.guest import Guest
from carioca_server.tables.lobby import Lobby
from carioca_server.tables.services import Services

PONG = frame(messages.Pong())
HEAVY = 10  # what a request counts for if it may read a whole game or every table
SERVED_AT_ONCE = 2  # more are a burst; a countersignature and a commitment often come together
_ANSWERS = frozenset(get_args(requests.Answer))
_HEAVY = frozenset(
    {*get_args(requests.Entry), requests.Fetch, requests.ListTables, requests.ListGames}
    | {*get_args(ClubQuestion), OpenEvening, DrawRound, Enrol, OpenPad}
)


class LoginCheck(NamedTuple):
    """What a login is checked against, and who is told of one that succeeds."""

    certificate: bytes
    password: str
    admit: Callable[[Guest, bool], None]  # told whether they are returning after a drop


class Conversation:
    def __init__(
        self,
        services: Services,
        lobby: Lobby,
        club: Club,
        check: LoginCheck,
        guest: Guest,
        link: Link,
    ) -> None:
        self._services, self._lobby, self._club = services, lobby, club
        self._login_check, self._guest, self._link = check, guest, link
        self._reader = FrameReader[requests.Request](requests.DECODER, MAX_CLIENT_FRAME)
        self._burst: list[requests.Request] = []
        self._nonce = b""
        self._requests = Allowance(services.limits.requests_per_minute)
        self._served = 0  # requests since the login, but for pings
        self._last_excused = -1  # the last decision for which a late move was free

    async def run(self) -> None:
        """Returns when the link ends. Raises a Refusal if the guest is to be dismissed."""
        while not self._link.ended:
            await self._link.read(self._consume)
            burst, self._burst = self._burst, []
            for request in burst:
                await trio.lowlevel.checkpoint()  # a burst must not hold up other tables
                self._handle(request)

    def _consume(self, data: bytes) -> bool:
        """Serve what has come. Returns True for a burst, which `run` serves between other tasks."""
        received = self._reader.feed(data)
        if len(received) > SERVED_AT_ONCE:
            self._burst = received
            return True
        for request in received:
            self._handle(request)
        if not received:
            self._charge(1)  # or a frame could be dripped in a byte at a time, for free
        return False

    def _handle(self, request: requests.Request) -> None:
        guest = self._guest
        if guest.farewell:
            return
        if guest.key:
            guest.heard = self._services.timers.now()
            self._serve(request)
        else:
            self._log_in(request)

    def _log_in(self, request: requests.Request) -> None:
        guest, check = self._guest, self._login_check
        if isinstance(request, requests.Hello) and not self._nonce:
            version = agree_version(request.oldest, request.newest)
            self._nonce = os.urandom(32)
            guest.tell(messages.Challenge(version, self._nonce, bool(check.password)))
            return
        if not (isinstance(request, requests.Login) and self._nonce):
            raise Refusal("bad_message")
        proved = login_message(check.certificate, self._nonce)
        if not is_signed(request.key, request.signature, proved):
            raise Refusal("bad_login")
        if check.password:
            if not guest.origin.guesses.has():
                raise Refusal("too_many_guesses")
            typed, wanted = request.password.strip(), check.password.strip()  # phones add spaces
            if not secrets.compare_digest(typed.encode(), wanted.encode()):
                guest.origin.guesses.spend()
                raise Refusal("wrong_password")
        guest.name, guest.key = clean_player_name(request.name), request.key
        guest.window, guest.browser = request.window, request.browser
        guest.heard = self._services.timers.now()
        check.admit(guest, request.returning)
        guest.tell(messages.Welcome(self._lobby.listings.games_of(guest)))

    def _serve(self, request: requests.Request) -> None:
        guest, kind = self._guest, type(request)
        is_answer = kind in _ANSWERS
        if not is_answer:
            self._charge(HEAVY if kind in _HEAVY else 1)
            if kind is requests.Ping:
                guest.send(PONG)
                return
            if kind in (requests.Hello, requests.Login):
                raise Refusal("bad_message")
        self._served += 1
        try:
            self._dispatch(request)
        except Exception as error:
            if isinstance(error, Finding) or not isinstance(error, Refusal):
                self._contain(error)
                return
            if is_answer and not self._is_honestly_late(request):
                self._charge(1)
            guest.tell(messages.Refused(error.code, error.details, self._served))
        else:
            if not is_answer:
                guest.tell(messages.Done(self._served))

    def _contain(self, error: Exception) -> None:
        """A bug stops only the guest's table, or only the guest if they are at none."""
        if table := self._lobby.table_of(self._guest):
            table.fail(error)
        else:
            self._services.console.log_bug(self._guest.name, error)
            self._guest.dismiss("server_error")

    def _is_honestly_late(self, request: requests.Request) -> bool:
        """A buy can be settled while a move is on its way, so one late move a decision is free."""
        table = self._lobby.table_of(self._guest)
        if not (isinstance(request, requests.Play) and table and table.game):
            return False
        fresh = self._last_excused < request.decision < table.game.referee.decision
        if fresh:
            self._last_excused = request.decision
        return fresh

    def _charge(self, amount: int) -> None:
        if not self._requests.spend(amount):
            raise Refusal("too_many_requests")

    def _dispatch(self, request: requests.Request) -> None:
        guest, table = self._guest, self._lobby.table_of(self._guest)
        if isinstance(request, requests.GameRequest):
            if table is None:
                raise Refusal("not_started")
            table.play(guest, request)
        elif isinstance(request, requests.LobbyRequest):
            self._lobby.handle(guest, request)
            self._club.follow(guest, request)
        elif isinstance(request, ClubRequest):
            self._club.handle(guest, request)
        elif isinstance(request, requests.Asleep):
            guest.asleep_since = self._services.timers.now() if request.asleep else None
            if table:
                table.attention_changed()
        elif table is None:
            raise Refusal("not_at_a_table")
        elif isinstance(request, requests.Chat):
            table.chat(guest, request.text)
        elif isinstance(request, requests.Control):
            table.control(guest, request)
