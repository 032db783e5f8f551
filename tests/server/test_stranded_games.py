"""No game is out of reach or beyond ending, and none is played that nobody meant to play."""

import shutil
import time
from collections import Counter

import pytest
import trio
from msgspec import structs

from carioca_client.files.saved_games import saved_logs
from carioca_client.records.auditing.files import audit_files
from carioca_client.session import notices
from carioca_protocol.log.confirmation import is_confirmed
from carioca_protocol.log.records import Mover
from carioca_protocol.log.referee import Due
from carioca_protocol.wire import messages
from carioca_protocol.wire.requests import Create, GoOn, Hello, Join, Leave, ListGames
from carioca_protocol.wire.terms import TableOptions
from tests.support.players import Player, short_rules, table_name

A_MONTH = 30 * 24 * 3600


async def backed_up(club):
    """Returns what puts the server's folder back as it is now."""
    await club.stop()
    copy = shutil.copytree(club.folder, club.folder.with_name("backup"))
    await club.start()
    await club.wait(5)

    async def restore():
        await club.stop()
        shutil.rmtree(club.folder)
        shutil.copytree(copy, club.folder)
        await club.start()
        await club.wait(5)

    return restore


async def leave_for_a_month(club, *members):
    await club.leave(*members)
    await club.wait(22)
    club.now += A_MONTH


async def test_a_game_rewound_by_a_backup_is_told_as_that_and_can_be_ended(club):
    first, second = await club.seat()
    restore = await backed_up(club)
    await club.take_turn(first)
    await restore()
    assert [each.game.alarm.code for each in (first, second)] == ["history_rewritten"] * 2
    first.session.propose("end_game")
    await club.settle()
    second.session.vote(True)
    await club.wait(11)
    assert (first.game.finished, second.game.finished) == (True, True)
    club.members.clear()


async def test_a_game_with_an_alarm_is_not_forced_on_its_player_again(club):
    (norte,) = await club.seat(1, ("medium",))
    restore = await backed_up(club)
    await club.move(norte)
    await restore()
    await club.leave(norte)
    await club.arrive(norte)
    assert (norte.table, len(norte.session.saved_games)) == (None, 1)
    club.members.clear()


async def test_a_finished_game_is_not_played_again_after_an_older_backup(club):
    (norte,) = await club.seat(1, ("medium",))
    restore = await backed_up(club)
    log = await club.play_out(norte)
    await club.leave(norte)
    await restore()
    await club.arrive(norte, Create("mesa", short_rules(), or_join=True))
    assert norte.heard(notices.AlreadyFinished) == [notices.AlreadyFinished("mesa")]
    assert (norte.table.started, norte.session.saved_games) == (False, [])
    [file] = audit_files(saved_logs())
    assert (file.path.read_bytes(), file.audit.verdict) == (log, "valid")


@pytest.mark.parametrize(
    ("change", "resumes"),
    [
        ({"insists_on": frozenset()}, True),
        ({"insists_on": frozenset({"rules"})}, True),
        ({"insists_on": frozenset({"size"})}, False),
        ({"insists_on": frozenset({"rules"}), "rules": short_rules("clasica")}, False),
    ],
)
async def test_an_old_game_gives_up_its_name_to_flags_that_ask_for_another(club, change, resumes):
    first, second = await club.seat()
    await leave_for_a_month(club, first, second)
    create = Create("mesa", short_rules(), size=3, or_join=True)
    await club.arrive(first, structs.replace(create, **change))
    assert first.table.started is resumes
    await club.arrive(second, Join("mesa"))
    assert second.table.game_id == first.table.game_id  # the table in use comes before her own


async def test_a_waiting_room_left_from_last_time_takes_the_flags_that_its_creator_typed(club):
    norte = await club.arrive("Norte", Create("mesa", short_rules(), bots=("easy", "easy")))
    sur = await club.arrive("Sur", Join("mesa"))
    again = Create("mesa", short_rules("clasica"), size=5, bots=("expert",), or_join=True)

    async def after_asking(player, *typed):
        await club.ask(player, structs.replace(again, insists_on=frozenset(typed)))
        table = sur.table
        return table.rules == again.rules, table.size, [it.bot or it.name for it in table.seats]

    as_it_was = False, None, ["Norte", "easy", "easy", "Sur"]
    assert await after_asking(norte) == await after_asking(sur, "rules", "size") == as_it_was
    assert await after_asking(norte, "rules") == (True, *as_it_was[1:])
    assert await after_asking(norte, "size") == (True, 5, ["Norte", "Sur", "expert"])


async def test_bots_typed_for_a_prepared_table_leave_its_creator_a_seat(club):
    norte = await club.arrive("Norte", Create("mesa", short_rules(), TableOptions(kept=True)))
    await club.ask(norte, Leave())
    await club.arrive("Sur", Join("mesa"))
    again = Create("mesa", short_rules(), size=3, bots=("easy", "easy"))
    assert await club.ask(norte, structs.replace(again, insists_on=frozenset({"size"}))) is None
    assert [it.bot or it.name for it in norte.table.seats] == ["Sur", "easy", "Norte"]


async def test_a_game_that_is_put_away_keeps_its_log_frees_its_name_and_can_come_back(club):
    (norte,) = await club.seat(1, ("medium",))
    await club.move(norte)
    game_id, log = norte.table.game_id, bytes(norte.game.referee.log)
    norte.session.put_away(game_id)
    await club.settle()
    assert (norte.table, norte.session.saved_games) == (None, [])
    assert await club.ask(norte, Join("mesa")) == "no_such_table"
    assert saved_logs()[0].read_bytes() == log
    await club.leave(norte)
    await club.arrive(norte)
    await club.ask(norte, ListGames("put_away"))
    assert [game.game_id for game in norte.heard(notices.GamesListed)[-1].games] == [game_id]
    await club.ask(norte, Join(game_id=game_id))
    await club.play_out(norte)


async def test_the_oldest_of_many_unfinished_games_can_be_reached(club):
    await club.start(limits={"requests_per_minute": 10_000})
    norte = await club.arrive("Norte")
    for number in range(32):
        await club.ask(norte, Create(table_name(number), short_rules(), size=2, bots=("easy",)))
        await club.ask(norte, Leave())
    await club.ask(norte, ListGames("in_play", skip=30))
    listed = norte.heard(notices.GamesListed)[-1]
    assert (listed.total, listed.games[-1].name) == (32, table_name(0))
    await club.ask(norte, Join(table_name(0)))
    assert norte.table.started


async def test_whoever_comes_back_alone_another_day_must_say_so_before_stand_ins_play(club):
    first, second = await club.seat(grace=5, turn_clock=10)
    await leave_for_a_month(club, first, second)
    for _ in range(2):  # looking in, and going again, does not make it a game in play
        await club.arrive(second, Join("mesa"))
        await club.wait(30)
        assert (second.table.held, second.moves, second.game.seconds_left()) == (True, [], None)
        await club.leave(second)
        await club.wait(22)
    await club.arrive(second, Join("mesa"))
    second.session.send(GoOn())
    await club.wait(6)
    assert (second.table.held, second.moves[0].by) == (False, Mover.AWAY)


async def test_a_game_that_slept_under_the_hosts_lid_is_held_too(
    memory, autojump_clock, monkeypatch
):
    create = Create("mesa", short_rules(), TableOptions(turn_clock=10), size=2, or_join=True)
    norte, sur = [await memory.connect(memory.session(it, create)) for it in ("Norte", "Sur")]
    await trio.sleep(1)
    memory.wires["Sur"].up.put = lambda data: None
    sur.close()
    awake = time.time  # the loop's clock stops under a lid, and the wall's does not
    monkeypatch.setattr(time, "time", lambda: awake() + A_MONTH)
    await trio.sleep(120)
    assert (norte.table.held, norte.game.referee.decision) == (True, 0)


async def test_a_held_game_goes_on_by_itself_with_a_full_clock_once_all_are_back(club):
    first, second = await club.seat(turn_clock=10)
    await leave_for_a_month(club, first, second)
    await club.arrive(second, Join("mesa"))
    await club.wait(30)
    await club.arrive(first, Join("mesa"))
    assert (second.table.held, first.game.seconds_left(), second.game.seconds_left()) == (
        False,
        10,
        10,
    )


async def test_a_window_that_wakes_does_not_evict_the_one_in_use(club):
    asleep, other = await club.seat(wifi=True)
    asleep.relay.fall_silent()
    in_use = await club.arrive(asleep.name)
    asleep.relay.mend()
    asleep.relay.cut()
    await club.wait(5)
    assert (asleep.failure.code, in_use.failure, in_use.session.ready) == ("taken_over", None, True)
    await club.play_out(in_use, other)


async def test_a_client_of_the_first_release_is_told_to_update(club):
    await club.start()
    async with club.channel() as channel:
        await channel.send(Hello(1, 1))
        with pytest.raises(Exception, match="client_too_old"):
            await channel.receive()


async def test_a_client_that_keeps_being_dropped_slows_down_and_says_why(memory, autojump_clock):
    tries = Counter()

    def drop_at_once(name, wire):
        tries[name] += 1
        wire.tamper = lambda it: (wire.cut() or []) if isinstance(it, messages.Tables) else [it]

    memory.on_wire, norte = drop_at_once, Player("Norte")
    await memory.connect(norte.use(memory.session("Norte")))
    await trio.sleep(60)
    assert 6 < tries["Norte"] < 14
    assert norte.heard(notices.LinkChanged)[-1].why.code == "keeps_dropping"


@pytest.mark.parametrize("due", [Due.COMMITMENTS, Due.DEAL, Due.MOVE, Due.CLOSING])
async def test_a_frozen_server_reads_what_has_come_before_it_rings(memory, autojump_clock, due):
    def slow(name, wire):
        wire.up.delay = lambda: 0.3 if name == "Norte" else 0.6

    memory.on_wire, players = slow, [Player("Norte"), Player("Sur")]
    create = Create("mesa", short_rules(deal=6), TableOptions(turn_clock=10), 2, or_join=True)
    for player in players:
        await memory.connect(player.use(memory.session(player.name, create)))
    while not (
        memory.tables and memory.tables[0].game and memory.tables[0].game.referee.due is due
    ):
        await trio.sleep(0.05)
    referee = memory.tables[0].game.referee
    for wire in memory.wires.values():  # their answers wait, unread, until it has woken
        wire.up.held_until = trio.current_time() + 11.1
    autojump_clock.jump(11)
    await trio.sleep(200)
    assert is_confirmed(referee)
    assert not any(hand.stand_in_moves for hand in referee.hands)
