"""The real server and real connections in one process, with no socket and no file.

An async test takes `memory` and `autojump_clock`. Time is virtual: `trio.sleep` costs nothing.
"""

import math
import time
from pathlib import Path

import msgspec
import pytest
import trio
import trio.testing

from carioca_client.files.saved_games import is_whole
from carioca_client.net import connection
from carioca_client.net.address import Address
from carioca_client.net.channel import Channel, LinkLost
from carioca_client.net.destination import Destination
from carioca_client.session import clock
from carioca_client.session.session import Session
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.seat_check.notebook import DECODER, Notebook
from carioca_protocol.wire import messages
from carioca_protocol.wire.frames import MAX_SERVER_FRAME, FrameReader, frame
from carioca_server.config import Config, changed
from carioca_server.console import Console
from carioca_server.limits import Origin
from carioca_server.net.certificate import Credentials
from carioca_server.server import Server
from carioca_server.storage.store import Store
from carioca_server.tables.guest import Guest
from tests.support.signed_games import SERVER_KEY, key_of


class MemoryStorage:
    def __init__(self):
        self.written = {}  # each game's notes
        self.logs = {}  # by path
        self.people = {}
        self.kept = {}  # each game's reminders

    def notes(self, which):
        def keep(note):
            self.written.setdefault(which, []).append(msgspec.msgpack.encode(note))

        notebook = Notebook(keep)
        for raw in self.written.get(which, ()):
            notebook.recall(DECODER.decode(raw))
        return notebook

    def discard_notes(self, which):
        self.written.pop(which, None)
        self.kept.pop(which, None)

    def reminders(self, which):
        return self.kept.get(which, b"")

    def keep_reminders(self, which, data):
        self.kept[which] = data

    def games_with_notes(self, server_key, player_key):
        return [it.game_id for it in reversed(self.written) if it[:2] == (server_key, player_key)]

    def save_log(self, header, log, instead_of=None):
        copies = {it: old for it, old in self.logs.items() if it.stem == header.game_id.hex()}
        alike = (it for it, old in copies.items() if log.startswith(old) or old.startswith(log))
        path = next(alike, Path(str(len(copies)), f"{header.game_id.hex()}.carioca"))
        self.logs[path] = max(log, copies.get(path, b""), key=len)
        self.discard_notes(instead_of)
        return path

    def copies_of(self, game_id):
        return [log for path, log in self.logs.items() if path.stem == game_id.hex()]

    def without_logs(self, game_ids):
        return [game_id for game_id in game_ids if not any(map(is_whole, self.copies_of(game_id)))]

    def people_met(self, *keys):
        return dict(self.people.get(keys, {}))

    def keep_people_met(self, server_key, player_key, people):
        self.people[server_key, player_key] = dict(people)


class QuietConsole(Console):
    def __init__(self):
        self.text = ""

    def show(self, line):
        self.text += f"{line}\n"

    def log_bug(self, where, error):
        raise error


class Pipe:
    """One direction of a connection. Bytes arrive in order, each lot after `delay()` seconds."""

    def __init__(self):
        self.delay = lambda: 0
        self.held_until = 0
        self._in, self._out = trio.open_memory_channel(math.inf)

    def put(self, data):
        self._in.send_nowait((trio.current_time() + self.delay(), data))

    async def get(self):
        due, data = await self._out.receive()
        while (until := max(due, self.held_until)) > trio.current_time():
            await trio.sleep_until(until)
        return data


class Wire:
    """A connection, as the server's `Link`. `tamper` turns a message into those really sent."""

    def __init__(self):
        self.up, self.down = Pipe(), Pipe()
        self.tamper = None
        self.ended = self.too_slow = False
        self.guest = None

    async def handshake(self):
        return True

    async def read(self, consume):
        while (data := await self.up.get()) and not consume(data):
            pass
        self.ended = not data

    def send(self, data):
        if self.tamper:
            said = FrameReader(messages.DECODER, MAX_SERVER_FRAME).feed(data)
            data = b"".join(frame(lie) for message in said for lie in self.tamper(message))
        if data:
            self.down.put(data)

    def close(self):
        self.down.put(b"")

    def cut(self):
        self.up.put(b"")
        self.down.put(b"")


class MemoryChannel(Channel):
    def __init__(self, wire, address):
        super().__init__(None, address)
        self._wire, self.server_key = wire, public_key(SERVER_KEY)

    async def send(self, *outgoing):
        self._wire.up.put(b"".join(map(frame, outgoing)))

    async def _some_bytes(self):
        return await self._wire.down.get()

    def close(self):
        self._wire.up.put(b"")


class MemoryServer:
    def __init__(self, nursery):
        self.nursery = nursery
        self.store, self.console = Store(None), QuietConsole()
        self.server = None
        self.wires = {}  # the latest, by the player's name
        self.on_wire = lambda name, wire: None
        self.failures = {}  # what ended a player's session
        self._storages = {}

    def start(self, **settings):
        config = changed(Config(bot_delay=0), settings, "a test")
        self.server = Server(config, self.store, Credentials(SERVER_KEY, b"", None), self.console)
        self._power = trio.CancelScope()
        self.nursery.start_soon(self._serve, self.server, self._power)

    async def _serve(self, server, power):
        with power:
            async with trio.open_nursery() as self._serving:
                self._serving.start_soon(server.services.outbox.run)
                self._serving.start_soon(server.services.timers.run)
                await server._sweep()

    async def crash(self):
        self.server = None
        self._power.cancel()
        await self.settle()

    @property
    def tables(self):
        return list(self.server.lobby.tables.values())

    def storage_of(self, name):
        return self._storages.setdefault(name, MemoryStorage())

    def session(self, name, first_table=None, **more):
        """A new window on that player's computer. Add listeners to it, and then `connect` it."""
        return Session(name, lambda: key_of(name), self.storage_of(name), first_table, **more)

    async def connect(self, session):
        if not hasattr(self, "_power"):
            self.start()
            await self.settle()
        self.nursery.start_soon(self._stay, session)
        await self.settle()
        return session

    async def settle(self):
        """Run until nothing more happens unless time passes."""
        await trio.testing.wait_all_tasks_blocked()

    async def _stay(self, session):
        server = fingerprint(public_key(SERVER_KEY))
        where = Destination([Address(session.name, 1)], server, pins=False, searches=False)
        try:
            await connection.stay_connected(session, where)
        except Refusal as refusal:
            self.failures[session.name] = refusal

    async def open(self, address):
        await trio.lowlevel.checkpoint()
        if (server := self.server) is None:
            raise LinkLost("unreachable", address=str(address))
        wire = self.wires[address.host] = Wire()
        wire.guest = Guest(server.services, wire, Origin(address.host, server.services.limits))
        server.guests[wire.guest] = wire
        self.on_wire(address.host, wire)
        self._serving.start_soon(server._attend, wire.guest, wire, True)
        return MemoryChannel(wire, address)


def in_memory(nursery, autojump_clock, monkeypatch):
    virtual = trio.lowlevel.current_clock() is autojump_clock
    assert virtual, "the test itself must take `autojump_clock`, or pytest-trio will not run on it"
    server = MemoryServer(nursery)
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000 + autojump_clock.current_time())
    monkeypatch.setattr(clock, "now", autojump_clock.current_time)
    monkeypatch.setattr(Channel, "open", server.open)
    return server


@pytest.fixture
async def memory(nursery, autojump_clock, monkeypatch):
    return in_memory(nursery, autojump_clock, monkeypatch)
