"""A real server and a real gateway on loopback, in threads, so that a test can reach inside."""

import asyncio
import socket
import threading
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
import trio

from carioca_client.net.address import Address
from carioca_client.net.destination import Destination
from carioca_client.net.guest_run import run_as_guest
from carioca_client.web.ports import ANY_PORT, open_ports
from carioca_client.web.process import attend
from carioca_client.web.settings import GatewaySettings
from carioca_client.web.site import Site
from carioca_protocol.keys import fingerprint, public_key
from carioca_server.config import Config, changed
from carioca_server.net.certificate import load_credentials
from carioca_server.net.listener import listen
from carioca_server.server import Server
from carioca_server.storage.store import Store
from tests.support.club import KeptConsole
from tests.support.http_guests import PATIENCE, HttpGuest
from tests.support.players import LOOPBACK


@contextmanager
def in_a_thread(run, work):
    """Trio's `work`, until the block ends and it is cancelled."""
    begun, scope, tokens = threading.Event(), trio.CancelScope(), []

    async def until_cancelled():
        tokens.append(trio.lowlevel.current_trio_token())
        with scope:
            begun.set()
            await work()

    thread = threading.Thread(target=run, args=(until_cancelled,), daemon=True)
    thread.start()
    assert begun.wait(PATIENCE)
    try:
        yield
    finally:
        tokens[0].run_sync_soon(scope.cancel)
        thread.join(PATIENCE)


class Served:
    def __init__(self, folder):
        self.folder, self.console = folder, KeptConsole()
        self.port = self.server_port = 0
        self._server, self._gateway, self._guests = ExitStack(), ExitStack(), []

    def start(self, server=None, **gateway):
        self.start_server(**server or {})
        self.start_gateway(**gateway)
        return self

    def start_server(self, **settings):
        """Any server that was running ends where it is, and says nothing."""
        self.stop_server()
        self._config = changed(Config(bot_delay=0), settings, "a test")
        self._credentials = load_credentials(self.folder / "server")
        listener = self._server.enter_context(listen(LOOPBACK, self.server_port))
        self.server_port = listener.getsockname()[1]

        async def serve():
            with closing(Store(self.folder / "server", self.console.log)) as store:
                self.server = Server(self._config, store, self._credentials, self.console)
                await self.server.run(listener, trio.Event())

        self._server.enter_context(in_a_thread(trio.run, serve))

    def stop_server(self):
        self._server.close()

    def start_gateway(self, knows_password=True, encrypted=True, port=ANY_PORT, pipe=None, **more):
        self._gateway.close()
        folder = self.folder / "web" / "guests-of-a-test"
        listeners = open_ports(LOOPBACK, port, 1 + encrypted, folder / "port")
        self.port = listeners[0].getsockname()[1]
        server = Destination(
            [Address(LOOPBACK, self.server_port)],
            fingerprint(public_key(self._credentials.key)),
            self._config.password if knows_password else "",
        )
        site = Site(LOOPBACK, self.port, encrypted, certified=more.pop("certified", ()))
        self.settings = GatewaySettings(folder, "es", site, server, knows_password, **more)
        for listener in listeners:
            self._gateway.callback(_stop_listening, listener)
        self._gateway.enter_context(
            in_a_thread(
                lambda work: asyncio.run(run_as_guest(work)),
                lambda: attend(self.settings, listeners, pipe),
            )
        )

    def guest(self, name=None, **browser):
        self._guests.append(HttpGuest(self.port, **browser))
        return self._guests[-1].enter(name) if name else self._guests[-1]

    def table(self, *names, rules="corta", bots=0, **settings):
        """A game that has started. Returns its guests, the one whose turn it is first."""
        first, *others = guests = [self.guest(name) for name in names]
        first.act("CreateTable", name="mesa", rules=rules)
        first.wait_for(lambda scene: scene["place"] == "waiting_room")
        for setting, value in settings.items():
            first.act("ChangeSetting", setting=setting, value=str(value))
        for guest in others:
            guest.act("JoinTable", name="mesa")
            guest.wait_for(lambda scene: scene["place"] == "waiting_room")
        if bots:
            first.act("SeatBots", level="medium", count=bots)
        first.act("StartGame")
        tables = {it: it.wait_for(lambda scene: scene["hand"])["table"] for it in guests}
        return sorted(guests, key=lambda it: _turns_to_wait(tables[it]))

    def close(self):
        for guest in self._guests:
            guest.close()
        self._gateway.close()
        self._server.close()


def _turns_to_wait(table):
    return (table["me"] - table["turn"]) % len(table["seats"])


def _stop_listening(listener):
    with listener, suppress(OSError):
        listener.shutdown(socket.SHUT_RDWR)  # which wakes the thread that is accepting


@pytest.fixture
def served(tmp_path, caplog):
    with closing(Served(tmp_path)) as both:
        yield both
    faults = [record.getMessage() for record in caplog.get_records("call") if record.exc_info]
    assert faults == []
