"""Whole evenings of people who sleep, wake, leave and vote at random, while restarts come and go.

An onlooker checks what the server and the screens do against what the people really did.
"""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest
import trio
import trio.testing

from carioca_client.presenter.seam import actions
from carioca_client.session import notices
from carioca_protocol.log import records
from carioca_protocol.log.audit import Verdict, audit_log
from carioca_protocol.log.records import Mover, Played
from carioca_protocol.log.referee import Due
from carioca_protocol.wire.club_requests import OpenEvening, SignUp
from carioca_protocol.wire.terms import TableOptions
from carioca_server.tables.table import Life, Table
from tests.support.chance import fix_chance
from tests.support.members import COMPASS
from tests.support.memory import in_memory
from tests.support.memory_gateway import gateway_in_memory
from tests.support.players import short_rules

GRACE = 60
GLANCE_SECONDS = 0.5  # between the onlooker's glances
LONGEST_EVENING_SECONDS = 6 * 3600
ROUNDS = 2


class Person:
    """Plays when looking, locks the phone often, and wakes sooner when the others call."""

    def __init__(self, evening, phone):
        self._evening, self.phone, self._rng = evening, phone, Random(evening.rng.random())
        self.called = trio.Event()

    async def live(self):
        rng, phone = self._rng, self.phone
        while True:
            await trio.sleep(rng.uniform(0.5, 4))
            await trio.sleep_until(max(trio.current_time(), self._evening.dinner_ends))
            if not phone.looking:
                await phone.unlock()
            elif not (self._evening.gateway.roster and phone.session.ready):
                continue
            elif not await self._do_what_is_asked():
                await self._pass_the_time()

    async def _do_what_is_asked(self):
        phone, rng = self.phone, self._rng
        steps = {offer.name: offer for offer in phone.scene.steps}
        if phone.scene.page:
            await phone.do(actions.ClosePage())
        if phone.scene.question:
            self._evening.counts["absences accepted"] += 1
            await phone.tap("yes")
        elif ballots := phone.offers("vote"):  # an open buy is asked before a ballot
            yes, no = ballots
            await phone.do((yes if rng.random() < 0.85 else no).action)
        elif phone.scene.decision:
            await phone.move()
        elif step := steps.get("go") or (rng.random() < 0.1 and steps.get("resume")):
            await self._agree_to(step.action)
        elif phone.scene.place == "lobby" and phone.offers("continue"):
            await phone.tap("continue")
        elif (draw := steps.get("next_round")) and draw.primary:
            await self._agree_to(draw.action)
        else:
            return False
        return True

    async def _pass_the_time(self):
        phone, roll, counts = self.phone, self._rng.random(), self._evening.counts
        in_play = phone.scene.place == "game" and phone.session.game.seat is not None
        self._evening.call_those_named_in(phone.scene.status.text)
        if in_play and roll < 0.006:
            counts["proposals"] += 1
            await self._agree_to(actions.ProposeMotion(self._rng.choice(("end_hand", "end_game"))))
            if self._rng.random() < 0.3 and phone.scene.place == "game":
                await self._leave()
        elif in_play and roll < 0.010:
            await self._leave()
        elif in_play and roll < 0.012:
            await phone.do(actions.PauseGame())
        elif roll < 0.03 and (longer := [it for it in phone.scene.steps if it.name == "wait"]):
            await phone.do(longer[0].action)
        elif roll < 0.4:
            await self._nap()

    async def _leave(self):
        self._evening.counts["departures"] += 1
        await self._agree_to(actions.LeaveTable())
        await self._nap()

    async def _nap(self):
        rng, self.called = self._rng, trio.Event()
        self._evening.counts["naps"] += 1
        self.phone.lock(in_silence=rng.random() < 0.3)
        if rng.random() < 0.06:  # out of the room
            await trio.sleep(rng.uniform(60, 500))
            return
        with trio.move_on_after(rng.uniform(5, 90)):
            await self.called.wait()

    async def _agree_to(self, action):
        await self.phone.do(action)
        if self.phone.scene.question:
            await self.phone.tap("yes")


class Onlooker:
    def __init__(self, evening, monkeypatch):
        self._evening = evening
        self._waited = Counter()  # for each person, since they last looked
        self.logs = {}
        self.left_for_good = set()  # the games that someone was not back at when they ended
        record = Table._record

        def watch_and_record(table, made, raw, shown):
            self._see(table, made)
            record(table, made, raw, shown)

        monkeypatch.setattr(Table, "_record", watch_and_record)

    def _seems_to_look(self, name):
        return self._evening.phones[name].seems_to_look_until >= trio.current_time()

    def _see(self, table, record):
        referee, faults, game = table.game.referee, self._evening.faults, table.setup.game_id
        people = [seat.name for seat in referee.seats if seat.key]
        if isinstance(record, Played):
            self._evening.counts[f"moves by {record.by.name.lower()}"] += 1
            name = referee.seats[record.seat].name
            if not any(map(self._seems_to_look, people)):
                faults.append(f"a move was made for {name} while nobody was looking")
            if record.by is Mover.AWAY and self._waited[name] < GRACE - 2 * GLANCE_SECONDS:
                faults.append(f"a stand-in moved for {name} after {self._waited[name]} s")
        elif isinstance(record, records.Closing):
            if any(self._has_stood_up(name, game) for name in people):
                self.left_for_good.add(game)
        elif isinstance(record, records.Seal):
            self.logs[game] = bytes(referee.log)

    def _has_stood_up(self, name, game):
        session = self._evening.phones[name].session
        return session.closed or (
            session.ready and not (session.table and session.table.game_id == game)
        )

    async def watch(self):
        memory = self._evening.memory
        while True:
            await trio.sleep(GLANCE_SECONDS)
            await memory.settle()
            for table in memory.tables if memory.server else ():
                if table.life is Life.PLAYING:
                    self._glance_at(table)

    def _glance_at(self, table):
        referee, phones = table.game.referee, self._evening.phones
        people = {seat.name: seat.key for seat in referee.seats if seat.key}
        present = [name for name in people if table.presence.is_looking(people[name])]
        for name in present:
            self._waited[name] = 0
        awaited = [] if referee.paused else self._awaited(table)
        if any(map(self._seems_to_look, people)):
            self._waited.update({name: GLANCE_SECONDS for name in awaited if name not in present})
        for name in present:
            phone = phones[name]
            if phone.looking and phone.session.ready and not phone.presenter.awaited:
                self._check_named(table, awaited, phone)

    def _awaited(self, table):
        """By the log and the ballots, and not by what the server says that it is waiting for."""
        referee, seats = table.game.referee, table.game.referee.seats
        votes = table.proceedings.voting.open
        if referee.due is Due.MOVE:
            awaited = [] if referee.public.buyers else [seats[referee.public.turn]]
        else:
            awaited = [seat for seat in seats if seat.key in table.presence.away]
        voters = [seat for seat in seats if any(seat.key not in it.signatures for it in votes)]
        return [*dict.fromkeys(seat.name for seat in (*voters, *awaited) if seat.key)]

    def _check_named(self, table, awaited, phone):
        stand_ins = [it.name for it in phone.session.table.seats if it.stand_in]
        names = [name for name in awaited if name not in (phone.name, *stand_ins)]
        status = phone.scene.status.text
        self._evening.counts["waits looked at"] += bool(names)
        if names and not any(name in status for name in names):
            self._evening.faults.append(f"the table waited for {names}, and said {status!r}")


class Evening:
    def __init__(self, memory, gateway, seed, monkeypatch):
        self.memory, self.gateway, self.rng = memory, gateway, Random(seed)
        self.faults, self.counts = [], Counter()
        self.phones, self._people = {}, []
        self.dinner_ends = 0
        self._onlooker = Onlooker(self, monkeypatch)

    async def run(self):
        await self._open()
        with trio.move_on_after(LONGEST_EVENING_SECONDS) as time_limit:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._onlooker.watch)
                nursery.start_soon(self._interrupt)
                for person in self._people:
                    nursery.start_soon(person.live)
                while not self._is_over():
                    await trio.sleep(5)
                nursery.cancel_scope.cancel()
        if time_limit.cancelled_caught:
            statuses = {name: phone.scene.status.text for name, phone in self.phones.items()}
            self.faults.append(f"the evening was stranded: {statuses}")
        self._judge()

    async def _open(self):
        rng = self.rng
        for name in COMPASS[: rng.randint(4, 7)]:
            self.phones[name] = await self.gateway.phone(name)
            self._people.append(Person(self, self.phones[name]))
        preset, more = rng.choice([("corta", {}), ("corta", {}), ("contract", {})])
        rules = short_rules(preset, ("TT", "TT"), deal=7, max_turns=14, **more)
        options = TableOptions(grace=GRACE, turn_clock=rng.choice((0, 0, 0, 90)))
        organiser, *members = self.phones.values()
        organiser.session.send(OpenEvening("Martes", rules, rng.randint(2, 4), ROUNDS, options))
        await self.memory.settle()
        for member in members:
            member.session.send(SignUp(organiser.session.club.evenings[0].id))
        await self.memory.settle()

    def call_those_named_in(self, status):
        for person in self._people:
            if person.phone.name in status:
                person.called.set()

    async def _interrupt(self):
        rng, memory, gateway = self.rng, self.memory, self.gateway
        while True:
            await trio.sleep(rng.uniform(60, 400))
            what = rng.choice(("server restarts", "gateway restarts", "host restarts", "dinners"))
            self.counts[what] += 1
            if what == "dinners":
                self.dinner_ends = trio.current_time() + rng.uniform(200, 900)
                for phone in self.phones.values():
                    phone.lock(in_silence=rng.random() < 0.3)
                await trio.sleep_until(self.dinner_ends)
                continue
            if what != "server restarts":
                await gateway.crash()
            if what != "gateway restarts":
                await memory.crash()
            await trio.sleep(rng.uniform(1, 40))
            if memory.server is None:
                memory.start()
                await memory.settle()
            if gateway.roster is None:
                await gateway.start()

    def _is_over(self):
        evenings = (it for phone in self.phones.values() for it in phone.session.club.evenings)
        if not (self.memory.server and any(evening.ended for evening in evenings)):
            return False
        return not any(table.life is Life.PLAYING for table in self.memory.tables)

    def _judge(self):
        doubts = notices.Alarm | notices.CannotVouch
        for phone in self.phones.values():
            self.faults += [f"{phone.name}: {it}" for it in phone.notices if isinstance(it, doubts)]
        for game, log in self._onlooker.logs.items():
            audit = audit_log(log)
            self.counts["games"] += 1
            if audit.verdict is not Verdict.VALID:
                self.faults.append(f"a log is {audit.verdict}: {audit.finding}")
            elif audit.confirmed:
                self.counts["games confirmed"] += 1
                self.counts["games confirmed by an acceptance"] += bool(audit.accepters)
            elif game in self._onlooker.left_for_good:
                self.counts["games that ended before someone came back"] += 1
            else:
                self.faults.append(f"all came back, yet it is unconfirmed: {audit.players}")


def simulate_evening(seed):
    """Returns the evening, with its `faults` and `counts`."""
    clock = trio.testing.MockClock(autojump_threshold=0)

    async def run(folder, monkeypatch):
        async with trio.open_nursery() as nursery:
            memory = in_memory(nursery, clock, monkeypatch)
            evening = Evening(
                memory, gateway_in_memory(memory, folder, monkeypatch), seed, monkeypatch
            )
            await evening.run()
            nursery.cancel_scope.cancel()
        return evening

    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("CARIOCA_HOME", folder)
        fix_chance(monkeypatch, seed)
        return trio.run(run, Path(folder, "web"), monkeypatch, clock=clock)
