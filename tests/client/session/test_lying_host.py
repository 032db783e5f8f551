"""Ways in which a host with a changed server could rig a game, each against the real client."""

from random import Random

import pytest
import trio

from carioca_client.session import notices
from carioca_client.session.state import State
from carioca_engine.refusal import Refusal
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.records import Mover, Played
from carioca_protocol.log.referee import Due
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.terms import PING_SECONDS, SILENCE_SECONDS, TableOptions
from carioca_server.tables.lobby import Lobby
from tests.support import lying_host as lies
from tests.support.lying_host import GRACE, SUR, Stage
from tests.support.players import Player, short_rules
from tests.support.signed_games import key_of


@pytest.fixture
def open_table(memory, monkeypatch):
    return lambda **options: Stage(memory, monkeypatch, Random(1), **options).open()


async def in_play(open_table, **options):
    stage = await open_table(**options)
    stage.start()
    assert await stage.until(lambda: stage.referee.decision > 3)
    return stage


@pytest.mark.parametrize("behind_a_cut_link", [False, True])
@pytest.mark.parametrize("lie", lies.BEFORE_THE_START, ids=lambda lie: lie.__name__)
async def test_a_header_unlike_the_waiting_room_gets_an_alarm_and_no_secret(
    open_table, autojump_clock, lie, behind_a_cut_link
):
    stage = await open_table()
    await lie(stage)
    stage.start()
    if behind_a_cut_link:
        stage.cut()
    await trio.sleep(3)
    assert len(stage.sur.alarms) == 1
    assert not (await stage.finish()).confirmed
    assert stage.sur.secrets == {}


async def test_names_swapped_in_all_that_she_is_shown_are_caught_too(open_table, autojump_clock):
    stage = await open_table()
    norte, sur = stage.table.setup.places
    norte.name, sur.name = sur.name, norte.name
    stage.start()
    await trio.sleep(3)
    assert (stage.sur.alarms, stage.sur.secrets) == (["not_my_name"], {})


@pytest.mark.parametrize("lie", [lies.move_her_to_another_game, lies.force_a_catch_up] * 3)
async def test_she_neither_changes_game_nor_catches_up_unless_she_asked(
    open_table, autojump_clock, lie
):
    stage = await in_play(open_table)
    stage.rng, game = Random(), stage.sur.game
    await lie(stage)
    await stage.until(lambda: stage.sur.session.state is State.RECONNECTING)
    assert (stage.sur.game, stage.sur.heard(notices.CaughtUp)) == (game, [])
    await stage.finish()
    assert {game_id for game_id, _ in stage.sur.secrets} == {stage.table.setup.game_id}


async def test_a_rejoin_answered_with_another_game_is_refused(open_table, autojump_clock, memory):
    stage = await in_play(open_table)
    other = memory.session("Este", requests.Create("otra", short_rules()))
    await memory.connect(other)
    await trio.sleep(2)
    stage.monkeypatch.setattr(Lobby, "_find", lambda *_: memory.tables[-1])
    stage.cut()
    await trio.sleep(10)
    assert (memory.failures["Sur"].code, stage.sur.session.table.name) == (
        "server_misbehaves",
        "mesa",
    )


@pytest.mark.parametrize("how", ["left", "refused", "unlisted"])
async def test_a_game_dropped_once_it_has_her_secret_is_an_alarm_with_evidence(
    open_table, autojump_clock, memory, how
):
    def refuse(*_):
        raise Refusal("no_such_table")

    stage = await in_play(open_table)
    stage.sur.plays = False
    await trio.sleep(1)
    if how == "left":
        await lies.send_her_to_the_lobby(stage)
    elif how == "refused":
        stage.monkeypatch.setattr(Lobby, "_find", refuse)
        stage.cut()
    else:
        stage.sur.session.close()
        stage.monkeypatch.setattr(memory.store, "games_of", lambda key: [])
        stage.monkeypatch.setattr(memory.store, "log_for", lambda *_: None)
        await memory.connect(stage.sur.use(memory.session("Sur")))
    await trio.sleep(5)
    [alarm] = stage.sur.heard(notices.Alarm)
    evidence = audit_log(memory.storage_of("Sur").logs[alarm.evidence])
    assert (alarm.finding.code, evidence.referee.decision > 3) == ("game_dropped", True)


async def test_a_server_that_answers_no_pings_loses_the_link(open_table, autojump_clock):
    stage = await in_play(open_table)
    stage.sur.plays = False
    await lies.answer_no_pings(stage)
    for _ in range(SILENCE_SECONDS):
        stage.tell(messages.Said("Norte", "sigo aquí", False))
        await trio.sleep(1)
    assert len(stage.sur.heard(notices.LinkChanged)) > 1


async def test_held_back_pongs_do_not_pay_for_turn_after_turn_on_the_clock(
    open_table, autojump_clock
):
    stage = await in_play(open_table, turn_clock=10)
    stage.sur.plays = False
    await trio.sleep(0.5)  # for any move of hers that is on its way
    assert await stage.until_surs_turn()
    await lies.answer_no_pings(stage)
    await trio.sleep(SILENCE_SECONDS - PING_SECONDS - 2)
    for _ in range(6):
        if stage.referee.due is Due.MOVE:
            seat = stage.referee.public.turn
            view = stage.table.game.dealer.hand.views[seat]
            stage.append(Played(seat, view.legal_moves()[0], Mover.CLOCK if seat == SUR else 0))
    stage.norte.session.close()
    await trio.sleep(1)
    assert stage.sur.alarms == ["false_stand_in"]


async def test_no_clock_rings_for_someone_alone_with_bots_who_is_shown_none(
    open_table, autojump_clock
):
    stage = await in_play(open_table, turn_clock=10)
    stage.sur.plays = False
    stage.norte.session.retire()
    await trio.sleep(20)
    assert (stage.sur.game.my_decision, stage.sur.game.seconds_left()) == (True, None)
    stage.append(Played(SUR, stage.surs_best_move(), Mover.CLOCK))
    await trio.sleep(1)
    assert stage.sur.alarms == ["false_stand_in"]


@pytest.mark.parametrize(("away", "alarms"), [(0, ["false_stand_in"]), (GRACE, [])])
async def test_cutting_her_link_does_not_let_a_stand_in_start_before_the_grace_is_up(
    open_table, autojump_clock, away, alarms
):
    stage = await in_play(open_table)
    stage.sur.plays = False
    await trio.sleep(2)
    stage.tamper = lambda message: []
    await trio.sleep(away)
    stage.append(Played(SUR, stage.surs_best_move(), Mover.AWAY))
    stage.tamper = None
    stage.cut()
    await trio.sleep(20)
    assert stage.sur.alarms == alarms


async def test_a_secret_dropped_while_pings_go_unanswered_is_told_at_once(
    open_table, autojump_clock
):
    stage = await open_table()
    await lies.answer_no_pings(stage)
    stage.start()
    await lies.drop_her_secret(stage)
    await trio.sleep(2)
    assert stage.sur.alarms or stage.sur.heard(notices.SecretUnused)
    stage.tamper = None
    assert not (await stage.finish()).confirmed


async def test_a_commitment_made_up_in_her_first_history_is_an_alarm(open_table, autojump_clock):
    stage = await open_table()
    stage.tamper = lambda message: []
    stage.start()
    await lies.make_up_her_commitment(stage)
    stage.tamper = None
    stage.cut()
    await trio.sleep(3)
    assert stage.sur.alarms == ["forged_commitment"]


async def test_with_no_notes_at_all_she_is_told_of_it_and_does_not_vouch(
    open_table, autojump_clock, memory
):
    stage = await open_table()
    memory.wires["Sur"].up.put = lambda data: None
    stage.sur.session.close()
    stage.start()
    await lies.make_up_her_commitment(stage)
    await memory.connect(stage.sur.use(memory.session("Sur", requests.Join("mesa"))))
    await trio.sleep(3)
    assert (stage.sur.heard(notices.CannotVouch), stage.sur.alarms) == (
        [notices.CannotVouch(1)],
        [],
    )
    audit = await stage.finish()
    assert (audit.confirmed, audit.players[SUR].unconfirmed) == (False, (1,))


async def test_a_name_that_comes_back_with_another_key_is_pointed_out_once(memory, autojump_clock):
    norte = Player("Norte")
    await memory.connect(norte.use(memory.session("Norte", requests.Create("mesa", short_rules()))))
    for key in ("Sur", "Sur", "an impostor", "an impostor"):
        sur = memory.session("Sur", requests.Join("mesa"))
        sur.key = key_of(key)
        (await memory.connect(sur)).close()
        await trio.sleep(2)
    assert norte.heard(notices.KeyChanged) == [notices.KeyChanged("Sur")]


async def asleep_for(stage, seconds):
    """Sur says that she is asleep, and the host keeps his own server from acting on it."""
    stage.sur.plays = False
    await trio.sleep(2)
    stage.table.game.graces.spend = lambda *_: False
    stage.sur.session.set_asleep(True)
    await trio.sleep(seconds)


@pytest.mark.parametrize("behind_a_cut_link", [False, True])
@pytest.mark.parametrize(("slept", "alarms"), [(GRACE - 10, ["false_stand_in"]), (GRACE, [])])
async def test_a_stand_in_may_play_only_once_she_has_slept_for_a_whole_grace(
    open_table, autojump_clock, slept, alarms, behind_a_cut_link
):
    stage = await in_play(open_table)
    await asleep_for(stage, slept)
    if behind_a_cut_link:
        stage.cut()
    stage.append(Played(SUR, stage.surs_best_move(), Mover.AWAY))
    await trio.sleep(3)
    assert stage.sur.alarms == alarms


@pytest.mark.parametrize(("awake", "alarms"), [(0, []), (2 * PING_SECONDS, ["false_stand_in"])])
async def test_a_nap_excuses_no_stand_in_once_the_server_must_know_that_it_is_over(
    open_table, autojump_clock, awake, alarms
):
    stage = await in_play(open_table)
    await asleep_for(stage, 2 * GRACE)
    stage.sur.session.set_asleep(False)
    await trio.sleep(awake)
    stage.append(Played(SUR, stage.surs_best_move(), Mover.AWAY))
    await trio.sleep(1)
    assert stage.sur.alarms == alarms


async def test_short_naps_do_not_add_up_to_a_grace(open_table, autojump_clock):
    stage = await in_play(open_table)
    stage.sur.plays = False
    for _ in range(3):
        stage.sur.session.set_asleep(False)
        await trio.sleep(2 * PING_SECONDS)
        await asleep_for(stage, GRACE - 5)
    stage.append(Played(SUR, stage.surs_best_move(), Mover.AWAY))
    await trio.sleep(1)
    assert stage.sur.alarms == ["false_stand_in"]


async def test_being_called_asleep_by_the_server_is_not_having_said_so(open_table, autojump_clock):
    stage = await in_play(open_table)
    stage.sur.plays = False
    stage.memory.wires["Sur"].guest.asleep_since = 0
    stage.table.attention_changed()
    await trio.sleep(GRACE + 5)
    assert stage.sur.alarms == ["false_stand_in"]


async def test_sleep_is_no_excuse_for_dropping_her_secret(open_table, autojump_clock):
    stage = await in_play(open_table)
    stage.sur.plays = False
    stage.sur.session.set_asleep(True)
    stage.monkeypatch.setattr(lies, "_perhaps_cut", lambda stage: None)
    await lies.drop_her_secret(stage)
    await trio.sleep(2)
    assert stage.sur.alarms == ["secret_ignored"]


async def test_a_vote_without_her_needs_a_whole_grace_of_sleep_too(open_table, autojump_clock):
    stage = await in_play(open_table)
    await asleep_for(stage, GRACE - 10)
    await lies.vote_without_her(stage)
    await trio.sleep(3)
    assert stage.sur.alarms == ["vote_without_me"]


def test_a_vote_to_end_the_game_cannot_be_kept_as_a_promise():
    vote = messages.VoteInfo(b"12345678", "end_game", None, "", 0, (0,))
    seats = (messages.SeatInfo("Norte", None, True, False, True, True),)
    table = bytes(16), "mesa", "", short_rules(), TableOptions(), None, seats, (), 0, True
    assert messages.TableInfo(*table, vote, False, 0).votes == (vote,)
    with pytest.raises(ValueError, match="only a seat can be promised"):
        messages.TableInfo(*table, None, False, 0, (vote,))


async def test_a_breach_is_logged_by_its_check_which_the_last_error_names_too(
    open_table, autojump_clock, memory, caplog
):
    stage = await in_play(open_table)
    stage.tamper = lambda it: [it, it] if isinstance(it, messages.Entered) else [it]
    stage.cut()
    await trio.sleep(10)
    check = "the player was taken to a table without asking"
    assert caplog.messages[0] == f"The server broke the protocol with Sur: {check}"
    assert memory.failures["Sur"].details == {"check": check}
