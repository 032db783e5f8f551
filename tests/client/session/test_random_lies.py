"""Seeded mixes of lies never yield a confirmed game that Sur did not play. Bad luck is no lie."""

import os
from contextlib import suppress
from random import Random

import pytest
import trio

from carioca_client.session import notices
from carioca_engine.refusal import Refusal
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.wire.requests import Create, Join
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.store import Stage as StoredStage
from tests.support.chance import fix_chance
from tests.support.lying_host import BEFORE_THE_START, IN_PLAY, SUR, Stage
from tests.support.players import Player, records_of, short_rules

RUNS = int(os.environ.get("CARIOCA_RUNS", 40))


@pytest.fixture
def rng(seed, monkeypatch):
    """One seed gives one run: the same secrets, retries and order of tasks."""
    fix_chance(monkeypatch, seed)
    return Random(seed)


def differences(stage, audit):
    """Every way in which the host's log is not the game that Sur lived through."""
    sur, log, header = stage.sur, bytes(audit.referee.log), audit.header
    listed = records_of(log)
    ends = [record for record in listed if isinstance(record, records.HandEnd)]
    room = [table for table in sur.tables if not table.started][-1]
    shown = iter(audit.referee.shown[SUR])
    found = {
        "moves": sur.faults_in(log),
        "a lie in the log": stage.cheated,
        "secrets": sur.secrets
        != {(header.game_id, n): it.secrets[SUR] for n, it in enumerate(ends)},
        "cards": not all(card in shown for _, it in sorted(sur.cards.items()) for card in it),
        "names": [seat.name for seat in room.seats] != list(audit.names),
        "rules": (room.rules, room.options.grace) != (header.rules, header.grace),
        "result": bool(sur.game and sur.game.finished) and sur.game.referee.sheet != audit.sheet,
    }
    return [what for what, differs in found.items() if differs]


@pytest.mark.parametrize("seed", range(RUNS * 2))
async def test_a_lying_server_gets_an_alarm_an_unconfirmed_log_or_nothing(
    memory, autojump_clock, monkeypatch, rng
):
    stage = await Stage(memory, monkeypatch, rng).open()
    if rng.random() < 0.15:
        await rng.choice(BEFORE_THE_START)(stage)
    stage.start()
    if rng.random() < 0.3:
        stage.cut()  # so that she meets the game in a catch-up
    for lie in rng.choices(IN_PLAY, k=rng.randint(1, 3)):
        await trio.sleep(rng.uniform(0.3, 5))
        if stage.table.game and stage.referee.in_play:
            await lie(stage)
    audit = await stage.finish()
    if audit.confirmed and not stage.sur.alarms:
        assert differences(stage, audit) == []


class Family:
    """Three people at a timed table with buying, on a dreadful network."""

    def __init__(self, memory, rng):
        self.memory, self.rng = memory, rng
        self.players = [Player(name) for name in ("Norte", "Sur", "Este")]
        memory.on_wire = self._spoil

    def _spoil(self, name, wire):
        wire.up.delay = wire.down.delay = self._delay

    def _delay(self):
        stalls = self.rng.random() < 0.01
        return self.rng.uniform(2, 20) if stalls else self.rng.uniform(0, 0.3)

    async def open_window(self, player, entry):
        await self.memory.connect(player.use(self.memory.session(player.name, entry)))

    async def mishap(self, game_id, clock):
        rng, memory, player = self.rng, self.memory, self.rng.choice(self.players)
        session = player.session
        match rng.randrange(8):
            case 0 | 1:
                memory.wires[player.name].cut()
            case 2:
                session.close()
                await trio.sleep(rng.uniform(0, 25))
                await self.open_window(player, Join(game_id=game_id))
            case 3:
                await memory.crash()
                memory.start()
            case 4:
                clock.jump(rng.uniform(3, 30))  # every laptop's lid at once
            case 5 if session.ready and session.game:
                session.pause()
                await trio.sleep(rng.uniform(0, 15))
            case 6 if session.ready and session.game:
                session.propose("end_hand")
            case 7:
                player.plays = not player.plays

    def carry_on(self):
        for player in self.players:
            session = player.session
            with suppress(Refusal):
                if session.must_vote:
                    session.vote(self.rng.random() < 0.7)
                if player.game and player.game.referee and player.game.referee.paused:
                    session.resume()
                player.move_if_due()

    async def sit_down(self, hands):
        rules = short_rules("shanghai-us", ("TT",) * hands, buys=2, deal=6, max_turns=12)
        options = TableOptions(turn_clock=10, buy_window=3, grace=self.rng.choice((0, 5, 15)))
        for player in self.players:
            while not (player.session and player.session.table):
                await self.open_window(player, Create("mesa", rules, options, 3, or_join=True))
                await trio.sleep(30 if player.name != "Este" else 2)
        return self.players[0].session.table.game_id

    async def play_through(self, game_id, mishap):
        """Returns the log."""
        for step in range(400):
            if self.memory.store.counts().get(StoredStage.FINISHED):
                break
            await trio.sleep(self.rng.uniform(0, 4))
            with suppress(Refusal):
                await mishap()
            for player in self.players:
                player.plays |= step > 200  # a lone player who will not move has no clock
                if self.memory.failures.pop(player.name, None):  # its very first try met a mishap
                    await self.open_window(player, Join(game_id=game_id))
            self.carry_on()
        await trio.sleep(60)
        return self.memory.store.load(game_id).log

    def change_seats(self, game_id):
        """Someone retires, comes back to watch, or asks for a seat."""
        session = self.rng.choice(self.players).session
        if session.table is None:
            session.send(Join(game_id=game_id))
        elif session.table.seat is None:
            session.propose("pass_seat", self.rng.randrange(3), session.name)
        elif self.rng.random() < 0.1:
            session.retire()


@pytest.mark.parametrize("seed", range(RUNS // 3))
async def test_an_honest_server_over_bad_links_raises_no_alarm(memory, autojump_clock, rng):
    family = Family(memory, rng)
    game_id = await family.sit_down(hands=2)
    log = await family.play_through(game_id, lambda: family.mishap(game_id, autojump_clock))
    assert [player.faults_in(log) for player in family.players] == [[]] * 3
    assert not any(player.heard(notices.CannotVouch) for player in family.players)


@pytest.mark.parametrize("seed", range(RUNS // 10))
async def test_nor_does_it_when_seats_change_hands(memory, autojump_clock, rng):
    async def mishap():
        if rng.random() < 0.3:
            await family.mishap(game_id, autojump_clock)
        family.change_seats(game_id)

    family = Family(memory, rng)
    game_id = await family.sit_down(hands=4)
    family.players.append(Player("Oeste"))
    await family.open_window(family.players[-1], Join(game_id=game_id))
    assert audit_log(await family.play_through(game_id, mishap)).verdict == "valid"
    assert not any(player.heard(notices.Alarm | notices.CannotVouch) for player in family.players)


@pytest.mark.parametrize("seed", [7, 19, 20, 36, 62])  # in these, a history is overtaken
async def test_nor_when_a_second_window_takes_over_from_one_still_open(memory, autojump_clock, rng):
    async def mishap():
        if rng.random() >= 0.25:
            return await family.mishap(game_id, autojump_clock)
        seat = rng.randrange(3)
        family.players[seat] = Player(family.players[seat].name)
        windows.append(family.players[seat])
        return await family.open_window(family.players[seat], Join(game_id=game_id))

    family = Family(memory, rng)
    game_id, windows = await family.sit_down(hands=2), list(family.players)
    await family.play_through(game_id, mishap)
    assert not any(window.heard(notices.Alarm) for window in windows)
