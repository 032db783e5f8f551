"""Dropped links, closed windows, stand-ins, and coming back."""

import gc
import weakref

import pytest

from carioca_client.files.saved_games import saved_logs
from carioca_client.presenter.places.missed_moves import mark_as_seen
from carioca_client.session import notices
from carioca_client.session.state import State
from carioca_engine.moves import DRAW
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.records import Mover
from carioca_protocol.log.referee import Due
from carioca_protocol.wire.requests import Create, Join, Play
from tests.support.players import buying_rules, short_rules


def state_of(member, seen_by):
    seat = seen_by.table.seats[seen_by.session.names.index(member.name)]
    return "stand-in" if seat.stand_in else "present" if seat.present else "away"


async def test_both_ends_notice_a_dead_link_within_15_seconds(club):
    first, second = await club.seat(wifi=True)
    await club.wait(60)
    assert len(first.heard(notices.LinkChanged)) == 1  # a quiet table is not a dead link
    await club.move(first, DRAW)
    first.relay.fall_silent()
    await club.wait(15)
    assert first.session.state is State.RECONNECTING
    assert state_of(first, second) == "away"
    first.relay.mend()
    await club.wait(15)
    assert (state_of(first, second), first.game.my_decision) == ("present", True)
    await club.play_out(first, second)


async def test_a_restarted_client_finds_its_seat_and_the_view_that_it_had(club):
    first, second = await club.seat(rules=buying_rules())
    for _ in range(4):
        await club.take_turn(first)
        await club.take_turn(second)
    live = first.game
    await club.leave(first)
    await club.arrive(first)
    assert first.game is not live
    assert (first.game.seat, first.game.view.cards) == (live.seat, live.view.cards)
    assert vars(first.game.public) == vars(live.public)


async def test_the_table_waits_then_a_stand_in_plays_until_the_player_returns(club):
    first, second = await club.seat(grace=30)
    await club.leave(first)
    await club.wait(29)
    assert (state_of(first, second), second.moves) == ("away", [])
    await club.wait(2)
    assert state_of(first, second) == "stand-in"
    assert {move.by for move in second.moves} == {Mover.AWAY}
    await club.arrive(first)
    assert mark_as_seen(first.session) == len(second.moves)
    await club.take_turn(second)
    await club.wait(60)
    assert (state_of(first, second), first.game.my_decision) == ("present", True)
    assert audit_log(await club.play_out(first, second)).deals[0].stand_ins[0].name == first.name


async def test_a_pause_holds_back_the_stand_in(club):
    first, second = await club.seat(grace=10)
    await club.leave(first)
    second.session.pause()
    await club.wait(40)
    second.session.resume()
    await club.wait(9)
    assert second.moves == []
    await club.wait(2)
    assert second.game.my_decision


async def test_with_nobody_there_a_game_stands_still_and_leaves_memory(club):
    first, second = await club.seat(bots=("medium",), grace=5, turn_clock=10)
    log = bytes(first.game.referee.log)
    await club.arrive("Este", Join("mesa"))
    await club.leave(first, second)
    await club.wait(30)
    assert club.members[-1].game.referee.log == log  # a spectator does not keep it going
    await club.leave(club.members[-1])
    await club.wait(22)
    assert club.tables == []
    club.now += 3 * 24 * 3600
    await club.arrive(second)
    (saved,) = second.session.saved_games
    assert second.table is None  # an old game is offered, not forced
    await club.ask(second, Join(game_id=saved.game_id))
    await club.wait(40)
    assert second.game.referee.log == log  # nothing is played for the other, who may yet come
    await club.arrive(first)
    await club.play_out(first, second)


async def test_a_finished_game_leaves_memory(club):
    pair = await club.seat()
    await club.play_out(*pair)
    record = weakref.ref(club.tables[0].game.referee)
    await club.leave(*pair)
    await club.wait(2)
    gc.collect()
    assert (club.tables, record()) == ([], None)


async def test_a_second_window_takes_over_and_the_first_does_not_fight_back(club):
    first, second = await club.seat()
    again = await club.arrive(first.name)
    await club.wait(30)
    assert first.failure.code == "taken_over"
    assert len(again.heard(notices.LinkChanged)) == 1
    assert again.game.view.cards == first.game.view.cards
    await club.play_out(again, second)


@pytest.mark.parametrize(("lost", "made"), [("loses_requests", 0), ("loses_replies", 1)])
async def test_a_move_sent_as_the_link_dies_is_made_once_at_most(club, lost, made):
    first, second = await club.seat(wifi=True)
    setattr(first.relay, lost, True)
    await club.move(first, DRAW)
    first.relay.cut()
    first.relay.mend()
    await club.wait(1)
    assert (len(first.moves), first.game.my_decision) == (made, True)
    for _ in range(2):
        await club.ask(first, Play(0, DRAW))
    assert len(second.moves) == 1
    await club.play_out(first, second)


@pytest.mark.parametrize("record", [records.Header, records.Commitments, records.Deal])
async def test_a_player_who_drops_just_as_a_hand_begins_is_dealt_in_fairly(club, record):
    create = Create("mesa", short_rules(), size=2, or_join=True)
    norte = await club.arrive("Norte", create, wifi=True)

    def drop(notice):
        if isinstance(notice, notices.Recorded) and isinstance(notice.record, record):
            norte.relay.cut()

    norte.session.listeners.append(drop)
    sur = await club.arrive("Sur", create)
    await club.wait(1)
    assert (norte.game.seat, norte.game.referee.hands[0].deal.contributors) == (0, (0, 1))
    assert norte.heard(notices.CaughtUp)
    await club.play_out(norte, sur)


async def test_a_hand_is_dealt_without_an_absent_players_secret_and_they_are_told(club):
    create = Create("mesa", short_rules(), size=2, or_join=True)
    norte = await club.arrive("Norte", create, wifi=True)
    norte.relay.fall_silent()
    sur = await club.arrive("Sur", create)
    await club.wait(9.5)
    assert sur.game.referee.due is Due.COMMITMENTS
    await club.wait(1)
    assert sur.game.referee.hands[0].deal.contributors == (1,)
    norte.relay.mend()
    await club.wait(5)
    assert norte.heard(notices.SecretUnused)
    assert audit_log(await club.play_out(norte, sur)).deals[0].absent == ("Norte",)


async def test_a_link_that_stalls_one_way_raises_no_alarm(club):
    first, second = await club.seat(rules=short_rules(hands=("TT", "TT")), wifi=True, grace=0)
    first.relay.loses_requests = True
    await club.move(first, DRAW)
    await club.wait(16)
    first.relay.mend()
    first.relay.cut()
    await club.wait(5)
    await club.play_out(first, second)


async def test_the_log_of_a_game_that_ended_meanwhile_is_fetched_once(club):
    first, second = await club.seat(grace=0)
    await club.leave(first)
    log = await club.play_out(second)
    assert audit_log(log).players[first.table.seat].unconfirmed == (1,)
    saved_logs()[0].unlink()
    for _ in range(2):
        await club.leave(await club.arrive(first))
    (saved,) = first.heard(notices.LogSaved)
    assert (saved.fetched, saved.path.read_bytes()) == (True, log)


async def test_whoever_reconnects_after_the_end_gets_the_log_at_the_table(club):
    first, second = await club.seat(grace=0, wifi=True)
    first.relay.fall_silent()
    log = await club.play_out(second)
    await club.leave(second)
    await club.wait(2)
    first.relay.mend()
    await club.wait(20)
    assert [path.read_bytes() for path in first.session.finished_logs] == [log]


async def test_a_request_for_a_table_outlives_a_drop(club):
    norte = await club.arrive("Norte", wifi=True)
    norte.relay.loses_replies = True
    await club.ask(norte, Create("mesa", short_rules()))
    norte.relay.cut()
    norte.relay.mend()
    await club.wait(1)
    assert (norte.session.ready, norte.session.names, len(club.tables)) == (True, ["Norte"], 1)
