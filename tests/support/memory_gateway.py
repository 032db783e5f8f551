"""The real gateway's roster and guests, on the server and the virtual clock of `memory`.

A `Phone` makes the calls that the page's requests lead to, so only HTTP is left out.
"""

import math
import os
from random import Random

import pytest
import trio

from carioca_client.net.address import Address
from carioca_client.net.destination import Destination
from carioca_client.presenter.seam.actions import MakeMoves
from carioca_client.web.guests.guest import TICKS_TO_FALL_ASLEEP
from carioca_client.web.guests.registry import new_record
from carioca_client.web.guests.roster import Roster
from carioca_client.web.guests.tabs import SILENT_SECONDS
from carioca_client.web.settings import GatewaySettings
from carioca_client.web.site import Site
from carioca_engine.bots import LEVELS
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.wire.requests import Create
from carioca_protocol.wire.terms import TableOptions
from tests.support.players import short_rules
from tests.support.scenes import SceneUser
from tests.support.signed_games import SERVER_KEY

HERE_SECONDS = 4
NOTICED_SECONDS = TICKS_TO_FALL_ASLEEP + 0.1  # from a page being hidden to the server's knowing


class Phone(SceneUser):
    def __init__(self, gateway, record):
        self.name, self._id = record.name, record.id
        self._gateway, self._memory = gateway, gateway.memory
        self.notices = []
        self.looking = False
        self.seems_to_look_until = -math.inf
        self.guest = self._tab = None
        self._bot = LEVELS["medium"](Random(self.name))

    @property
    def session(self):
        return self.guest.session

    @property
    def presenter(self):
        return self.guest.presenter

    @property
    def scene(self):
        return self.presenter.scene()

    async def unlock(self):
        self.looking, self.seems_to_look_until = True, math.inf
        self.speak()
        await self._memory.settle()

    def lock(self, in_silence=False):
        """Some phones freeze the page before it can say that it is hidden."""
        if self.looking:
            self.looking = False
            unnoticed = NOTICED_SECONDS + SILENT_SECONDS * in_silence
            self.seems_to_look_until = trio.current_time() + unnoticed
            if not in_silence:
                self.guest.heard(self.name, looking=False)

    def speak(self):
        """Say that the page is in sight, opening its stream again if that has ended."""
        if roster := self._gateway.roster:
            guest = roster.guest(roster.records[self._id], self.name)
            if self._tab is None or self._tab.ended:
                self._tab = guest.open_tab(self.name)
            guest.heard(self.name)

    def started(self, guest):
        self.guest, self._tab = guest, None
        guest.session.listeners.append(self.notices.append)

    async def move(self):
        await self.do(MakeMoves(self.scene.moment, (self._bot.choose(self.session.game.view),)))
        if self.scene.question:
            await self.tap("yes")
        self.presenter.send_held_moves()
        await self._memory.settle()

    async def take_turn(self):
        while self.scene.decision:
            await self.move()


class MemoryGateway:
    def __init__(self, memory, folder):
        self.memory, self.roster, self.phones = memory, None, {}
        key = fingerprint(public_key(SERVER_KEY))
        server = Destination([Address("gateway", 1)], key)
        self._settings = GatewaySettings(folder, "en", Site("127.0.0.1", 1, True), server, True)
        self._power = trio.CancelScope()

    async def start(self):
        self._power = trio.CancelScope()
        await self.memory.nursery.start(self._run, self._power)
        await self.memory.settle()

    async def crash(self):
        self.roster = None
        self._power.cancel()
        await self.memory.settle()

    async def restart(self):
        await self.crash()
        await self.start()

    async def _run(self, power, task_status):
        with power:
            async with trio.open_nursery() as nursery:
                roster = Roster(self._settings, nursery)
                roster.on_start.append(lambda record, guest: self.phones[record.id].started(guest))
                await nursery.start(roster.run)
                self.roster = roster
                task_status.started()
                while True:
                    for phone in self.phones.values():
                        if phone.looking:
                            phone.speak()
                    await trio.sleep(HERE_SECONDS)

    async def phone(self, name):
        """A new guest, who is looking at the lobby."""
        if self.memory.server is None:
            self.memory.start()
        if self.roster is None:
            await self.start()
        record = new_record(name, "en")
        self.roster.records[record.id] = record
        self.roster.registry.make_key(record.id)
        self.roster.save_as_seen(record)
        phone = self.phones[record.id] = Phone(self, record)
        await phone.unlock()
        return phone

    async def table(self, people=2, bots=0, rules=None, **options):
        """A game that has started. Returns its phones in the order that they play."""
        rules, size = rules or short_rules(hands=("TT", "TT"), deal=7), people + bots
        create = Create("mesa", rules, TableOptions(**options), size, ("medium",) * bots, True)
        phones = [await self.phone(name) for name in ("Norte", "Sur", "Este", "Oeste")[:people]]
        for phone in phones:
            phone.session.send(create)
            await self.memory.settle()
        turn = phones[0].scene.table.turn
        return sorted(phones, key=lambda phone: (phone.scene.table.me - turn) % size)


def gateway_in_memory(memory, folder, monkeypatch):
    async def at_once(job, *arguments, **_):  # a thread would let the virtual clock run ahead
        return job(*arguments)

    monkeypatch.setattr(trio.to_thread, "run_sync", at_once)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    return MemoryGateway(memory, folder)


@pytest.fixture
async def gateway(memory, tmp_path, monkeypatch):
    return gateway_in_memory(memory, tmp_path / "web", monkeypatch)
