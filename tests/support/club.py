"""A real server and real sessions on loopback TLS, in one process and on a virtual clock."""

import os
import time
from contextlib import asynccontextmanager, closing

import pytest
import trio
import trio.testing

from carioca_client.net.address import Address
from carioca_client.net.channel import Channel
from carioca_client.session import clock, notices
from carioca_protocol.keys import SigningKey
from carioca_protocol.log import records
from carioca_protocol.wire import requests
from carioca_protocol.wire.terms import TableOptions
from carioca_server.config import Config, changed
from carioca_server.console import Console, catalogue
from carioca_server.net.certificate import load_credentials
from carioca_server.net.listener import listen
from carioca_server.server import Server
from carioca_server.storage.store import Store
from tests.support.players import LOOPBACK, Player, records_of, short_rules
from tests.support.relay import Relay

NAMES = ("Norte", "Sur", "Este", "Oeste")
AN_INSTANT = 0.011  # the server may wait this long just to gather work


class KeptConsole(Console):
    def __init__(self):
        self.text = ""

    def show(self, line):
        self.text += f"{line}\n"


class Member(Player):
    relay = None

    @property
    def table(self):
        return self.session.table

    @property
    def records(self):
        return records_of(self.game.referee.log)

    @property
    def moves(self):
        return [record for record in self.records if isinstance(record, records.Played)]

    @property
    def refusals(self):
        return [notice.why.code for notice in self.heard(notices.Declined)]

    @property
    def table_news(self):
        return [notice.news.code for notice in self.heard(notices.TableNewsHeard)]

    @property
    def goodbyes(self):
        return [notice.why.code for notice in self.heard(notices.LinkChanged) if notice.why]


class Club(trio.abc.Clock):
    """It is the test's clock as well, which is how pytest-trio comes to run on virtual time."""

    def __init__(self, folder):
        self.folder, self.now, self.nursery = folder, 0.0, None
        self.console, self.members = KeptConsole(), []
        self.server = self.failure = None
        self.port, self.bugs_expected = 0, 0

    def start_clock(self):
        pass

    def current_time(self):
        return self.now

    def deadline_to_sleep_time(self, deadline):
        return 0 if deadline <= self.now else 3600

    async def _outlast_the_test(self):
        async with trio.open_nursery() as self.nursery:
            await trio.sleep_forever()

    async def start(self, **settings):
        if self.nursery is None:
            trio.lowlevel.spawn_system_task(self._outlast_the_test)
            await self.settle()
        config = changed(Config(bot_delay=0), settings, "a test")
        listener = listen(LOOPBACK, self.port)
        self.port = listener.getsockname()[1]
        store = Store(self.folder, self.console.log)
        self.server = Server(config, store, load_credentials(self.folder), self.console)
        self._stop, self._power = trio.Event(), trio.CancelScope()
        self.nursery.start_soon(self._serve, listener, store)
        await self.settle()

    async def _serve(self, listener, store):
        with listener, closing(store), self._power:
            self.failure = await self.server.run(listener, self._stop)
        self.server = None

    async def stop(self):
        self._stop.set()
        while self.server:
            await self.wait(0.1)

    async def crash(self):
        """The server ends where it is, and says nothing."""
        self._power.cancel()
        while self.server:
            await trio.testing.wait_all_tasks_blocked(0.001)
        await self.settle()

    async def settle(self):
        """Run until nothing more happens unless time passes."""
        while True:
            await trio.testing.wait_all_tasks_blocked()
            saved = []
            if self.server and not self._stop.is_set():
                self.server.services.outbox.when_saved(lambda saved=saved: saved.append(True))
                if not saved:
                    await trio.testing.wait_all_tasks_blocked(0.0002)
                    continue
            if (pause := self._until_next_deadline()) > AN_INSTANT:
                return
            self.now += pause

    def _until_next_deadline(self):
        return max(1e-6, trio.lowlevel.current_statistics().seconds_to_next_deadline)

    async def wait(self, seconds):
        end = trio.current_time() + seconds
        await self.settle()
        while (left := end - trio.current_time()) > 1e-6:
            self.now += min(left, self._until_next_deadline())
            await self.settle()

    async def arrive(self, who, entry=None, wifi=False, **destination):
        """Open a window, for a new name or a member. With `wifi` its link can be spoilt."""
        if self.server is None and not self.port:
            await self.start()
        member = Member(who, plays=False) if isinstance(who, str) else who
        self.members.append(member)
        member.relay = await self.nursery.start(Relay(self.port).run) if wifi else None
        member.open(entry)
        port = member.relay.port if wifi else self.port
        self.nursery.start_soon(lambda: member.connect(port, **destination))
        await self.settle()
        return member

    async def leave(self, *members):
        for member in members:
            member.session.close()
        await self.settle()

    async def ask(self, member, request):
        """The code of the refusal, if there is one."""
        before = len(member.refusals)
        member.session.send(request)
        await self.settle()
        return (member.refusals[before:] or [None])[0]

    async def seat(self, people=2, bots=(), rules=None, name="mesa", wifi=False, **options):
        """Start a game. Returns its people in the order that they play the first hand."""
        size, options = people + len(bots), TableOptions(**options)
        create = requests.Create(name, rules or short_rules(), options, size, bots, or_join=True)
        suffix = "" if name == "mesa" else f" {name}"
        members = [await self.arrive(each + suffix, create, wifi) for each in NAMES[:people]]
        starter = members[0].game.referee.hands[0].deal.starter
        return sorted(members, key=lambda member: (member.table.seat - starter) % size)

    async def move(self, member, move=None):
        member.move(move)
        await self.settle()

    async def take_turn(self, member):
        while member.game.my_decision:
            await self.move(member)

    async def play_out(self, *members):
        """Bots finish the game for these people. Returns its log, which each has checked."""
        logs = [len(member.session.finished_logs) for member in members]
        for member in members:
            member.plays = True
            member.move_if_due()
        for _ in range(600):
            await self.wait(1)
            if all(len(m.session.finished_logs) > n for m, n in zip(members, logs, strict=True)):
                break
        (log,) = {member.session.finished_logs[-1].read_bytes() for member in members}
        for member in members:
            member.plays = False
            if member.name in [seat.name for seat in records_of(log)[0].seats]:
                assert member.faults_in(log) == ["the server hit a bug"] * bool(
                    "server_error" in member.goodbyes
                )
        return log

    @asynccontextmanager
    async def channel(self, name=None, password=""):
        """A bare connection, which is logged in if it has a name."""
        channel = await Channel.open(Address(LOOPBACK, self.port))
        try:
            if name:
                await channel.log_in(name, SigningKey.generate(), password)
            yield channel
        finally:
            channel.close()

    @property
    def tables(self):
        return list(self.server.lobby.tables.values())


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Whatever a test does with it, no client may raise an alarm, nor the server hit a bug."""
    monkeypatch.setattr(time, "time", lambda: 1_800_000_000 + club.now)
    monkeypatch.setattr(clock, "now", lambda: club.now)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(catalogue, "language", "en")
    club = Club(tmp_path / "server")
    yield club
    assert [str(it.finding) for each in club.members for it in each.heard(notices.Alarm)] == []
    assert club.console.text.count("Internal error") == club.bugs_expected, club.console.text
