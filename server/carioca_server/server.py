"""The running server: accepts connections within its limits, drops dead ones, and stops cleanly."""

import socket

import trio

from carioca_engine.refusal import Refusal
from carioca_protocol.wire import messages
from carioca_protocol.wire.frames import frame
from carioca_protocol.wire.terms import SILENCE_SECONDS
from carioca_server.club.club import Club
from carioca_server.config import Config
from carioca_server.console import Console
from carioca_server.limits import Origin
from carioca_server.net import poller
from carioca_server.net.certificate import Credentials
from carioca_server.net.conversation import Conversation, LoginCheck
from carioca_server.net.link import Link
from carioca_server.storage.outbox import Outbox
from carioca_server.storage.store import Store
from carioca_server.tables.guest import Guest
from carioca_server.tables.lobby import Lobby
from carioca_server.tables.services import Services
from carioca_server.tables.table import Life
from carioca_server.tables.thinkers import Thinkers
from carioca_server.tables.timers import Timers

SWEEP_SECONDS = 1
NAP_SECONDS = 120  # that a sleeping phone still counts as using the server
LINGER_SECONDS = 0.3  # closing at once could reset the link before the goodbye is read
ACCEPTED_AT_ONCE = 32  # after a restart everyone comes back together
TURNED_AWAY_AT_ONCE = 16  # past a limit, this many are told why; any more are just closed


class Server:
    def __init__(
        self, config: Config, store: Store, credentials: Credentials, console: Console
    ) -> None:
        thinkers = Thinkers(trio.lowlevel.current_trio_token().run_sync_soon)
        self.services = Services(
            key=credentials.key,
            limits=config.limits,
            bot_delay=config.bot_delay,
            console=console,
            store=store,
            outbox=Outbox(store),
            timers=Timers(),
            thinkers=thinkers,
        )
        self.lobby = Lobby(self.services)
        self.guests: dict[Guest, Link] = {}
        self._poller = poller.Poller() if poller.AVAILABLE else None
        self._tls = credentials.tls
        self._login_check = LoginCheck(credentials.certificate, config.password, self._admit)
        self._by_key: dict[bytes, Guest] = {}
        self.club = Club(self.services, self.lobby, self._by_key, store.folder)
        self._origins: dict[str, Origin] = {}
        self._turning_away = 0
        self._stopping = False

    def connected_names(self) -> list[str]:
        """The names of those who are using the server. A phone asleep for minutes is not."""
        lately = self.services.timers.now() - NAP_SECONDS
        guests = self._by_key.values()
        return [it.name for it in guests if it.asleep_since is None or it.asleep_since > lately]

    @property
    def awaits_dropped_players(self) -> bool:
        """Whether a game's last link has dropped so lately that it is still in memory."""
        tables = self.lobby.tables.values()
        return any(table.life is Life.PLAYING and not table.presence.guests for table in tables)

    async def run(self, listener: socket.socket, stop: trio.Event) -> Refusal | None:
        """Serve until `stop` is set, or until a write fails: then the result says so."""
        failure: list[Refusal] = []
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._save, failure, stop)
                async with trio.open_nursery() as serving:
                    serving.start_soon(self._accept, listener, nursery)
                    serving.start_soon(self.services.timers.run)
                    serving.start_soon(self._sweep)
                    if self._poller:
                        serving.start_soon(self._poller.run)
                    await stop.wait()
                    serving.cancel_scope.cancel()
                await self._say_goodbye(failure)
                nursery.cancel_scope.cancel()
        finally:
            if self._poller:
                self._poller.close()
            self.services.thinkers.close()
        return failure[0] if failure else None

    async def _save(self, failure: list[Refusal], stop: trio.Event) -> None:
        try:
            await self.services.outbox.run()
        except Refusal as refusal:
            failure.append(refusal)
            for link in self.guests.values():
                # Straight to the link, since what waits in the outbox must never go out.
                link.send(frame(messages.Goodbye(refusal.code, {})))
            stop.set()

    async def _say_goodbye(self, failure: list[Refusal]) -> None:
        self._stopping = True
        self.club.close()
        for table in self.lobby.tables.values():
            table.close()  # so that nothing is played as its people go
        for guest in self.guests:
            guest.dismiss("server_stopping")
        saved = trio.Event()
        self.services.outbox.when_saved(saved.set)
        while not (saved.is_set() or failure):
            await trio.sleep(0.01)
        if self.guests:
            await trio.sleep(LINGER_SECONDS)

    async def _accept(self, listener: socket.socket, nursery: trio.Nursery) -> None:
        listener.setblocking(False)
        while True:
            await trio.lowlevel.wait_readable(listener)
            try:
                for _ in range(ACCEPTED_AT_ONCE):
                    plain, peer = listener.accept()
                    self._receive(plain, peer[0].removeprefix("::ffff:"), nursery)
            except (BlockingIOError, ConnectionError):
                pass
            except OSError:  # out of files or memory, until some connection closes
                await trio.sleep(0.1)

    def _receive(self, plain: socket.socket, address: str, nursery: trio.Nursery) -> None:
        limits = self.services.limits
        if address not in self._origins:
            self._origins[address] = Origin(address, limits)
        origin = self._origins[address]
        welcome = (
            len(self.guests) < limits.connections
            and origin.connections < limits.connections_per_address
            and origin.new_connections.spend()
        )
        try:
            if welcome or self._turning_away < TURNED_AWAY_AT_ONCE:
                link = Link(plain, self._tls, nursery, self._poller, limits.queued_bytes)
                guest = Guest(self.services, link, origin)
                self.guests[guest] = link
                origin.connections += 1
                self._turning_away += not welcome
                nursery.start_soon(self._attend, guest, link, welcome)
        except OSError:
            pass  # the peer has gone already
        finally:
            plain.close()  # a link has taken the descriptor over, if there is one

    async def _attend(self, guest: Guest, link: Link, welcome: bool) -> None:
        try:
            with guest.scope:
                if await link.handshake():
                    await self._converse(guest, link, welcome)
            self._log_out(guest)
            if guest.farewell and guest.farewell.code != "silent":
                await self._linger()
        finally:
            link.close()
            del self.guests[guest]
            guest.origin.connections -= 1
            self._turning_away -= not welcome

    async def _converse(self, guest: Guest, link: Link, welcome: bool) -> None:
        try:
            if not welcome:
                raise Refusal("too_many_connections")
            await Conversation(
                self.services, self.lobby, self.club, self._login_check, guest, link
            ).run()
        except Refusal as refusal:
            guest.dismiss(refusal.code, **refusal.details)
        except Exception as error:
            self.services.console.log_bug(guest.origin.address, error)
            guest.dismiss("server_error")

    async def _linger(self) -> None:
        sent = trio.Event()
        self.services.outbox.when_saved(sent.set)
        await sent.wait()
        await trio.sleep(LINGER_SECONDS)

    def _admit(self, guest: Guest, returning: bool) -> None:
        if earlier := self._by_key.get(guest.key):
            if returning and earlier.window != guest.window:
                raise Refusal("taken_over")  # while this window was away, or asleep
            earlier.dismiss("taken_over")
            self._log_out(earlier)
        self._by_key[guest.key] = guest
        self.services.console.log("connected", name=guest.name, address=guest.origin.address)

    def _log_out(self, guest: Guest) -> None:
        """Take a guest from their table and the club. It runs twice for one who was taken over."""
        if table := self.lobby.table_of(guest):
            try:
                table.exit(guest, for_good=False)
            except Exception as error:
                table.fail(error)
        if self._by_key.get(guest.key) is guest:
            del self._by_key[guest.key]
            self.club.forget(guest)
            said = guest.farewell.code if guest.farewell else ""
            why = "slow" if self.guests[guest].too_slow else said
            if not self._stopping:
                event = f"dropped_{why}" if why in _EXPLAINED else "disconnected"
                self.services.console.log(event, name=guest.name)

    async def _sweep(self) -> None:
        handshake = self.services.limits.handshake_seconds
        while True:
            await trio.sleep(SWEEP_SECONDS)
            now = self.services.timers.now()
            for guest in self.guests:
                if now - guest.heard > (SILENCE_SECONDS if guest.key else handshake):
                    guest.dismiss("silent")
            self._origins = {at: each for at, each in self._origins.items() if not each.is_idle}
            self.lobby.sweep()
            self.club.tick()


_EXPLAINED = ("slow", "silent", "taken_over", "too_many_requests", "bad_message", "frame_too_large")
