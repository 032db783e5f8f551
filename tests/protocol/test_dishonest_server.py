"""A server that holds the real key and lies about what the players did is caught."""

import shutil

import pytest

from carioca_client.records.auditing.files import audit_files
from carioca_engine.moves import DRAW, TAKE
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Consent, Mover, Played
from carioca_protocol.log.referee import Due
from tests.support.signed_games import (
    key_of,
    person,
    place_of,
    records_of,
    resigned,
    rules_with,
    signed_game,
)
from tests.support.tables import (
    BOT,
    NORTE,
    SUR,
    Player,
    Table,
    come_back,
    either_way,
    unconfirmed,
)


@either_way
def test_a_forged_move_is_caught_and_its_victim_signs_no_more(new_table, restarts):
    table = new_table().play_to_turn_of(SUR, hand=2)
    table.sur.connected = not restarts
    table.dealer.append(Played(SUR, DRAW))
    number = len(table.referee.public.history)
    come_back(table, table.sur, restarts)
    alarm = table.sur.session.game.alarm
    assert (alarm.code, alarm.hand, alarm.move) == ("forged_move", 2, number)
    come_back(table, table.sur)
    assert unconfirmed(table.finish()) == {"Sur": (2,)}
    assert table.norte.alarms == []


def test_another_move_than_the_one_sent_is_a_forgery(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.sur.session.play(TAKE)
    table.dealer.append(Played(SUR, DRAW))
    assert table.sur.alarms == ["forged_move"]


def test_the_audit_recalls_an_alarm_on_the_computer_that_raised_it(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.dealer.append(Played(SUR, DRAW))
    table.finish()
    for player, alarms in ((table.sur, [("Sur", "forged_move")]), (table.norte, [])):
        [file] = audit_files(player.session.finished_logs)
        assert [(name, alarm.code) for name, alarm in file.alarms] == alarms


def test_a_move_forged_in_a_game_that_ended_without_its_victim_is_caught(new_table):
    table = new_table().play_to_turn_of(SUR, hand=2)
    table.sur.connected = False
    table.dealer.append(Played(SUR, DRAW))
    table.finish()
    table.fetch(table.sur)
    assert table.sur.alarms == ["forged_move"]


def test_a_log_under_another_key_is_not_taken_for_the_one_fetched(new_table):
    table = new_table()
    table.players["Sur"] = stranger = Player(table, "Este")
    impostor = key_of("impostor")
    rules = rules_with(hands=["TT"])
    log = signed_game(rules, key=impostor)
    assert records_of(log)[0].game_id == table.referee.header.game_id
    table.fetch(stranger, log)
    assert stranger.alarms == ["another_game"]


@either_way
def test_a_stand_in_for_a_player_who_is_there_is_caught(new_table, restarts):
    table = new_table().play_to_turn_of(SUR)
    come_back(table, table.sur, restarts)
    table.wait(600)
    table.dealer.append(Played(SUR, DRAW, Mover.AWAY))
    assert table.sur.alarms == ["false_stand_in"]


def test_a_turn_clock_that_rings_early_is_caught(new_table):
    table = new_table(clock=30).play_to_turn_of(SUR)
    table.wait(20)
    table.dealer.append(Played(SUR, DRAW, Mover.CLOCK))
    assert table.sur.alarms == ["false_stand_in"]


@pytest.mark.parametrize(("seat", "by"), [(SUR, Mover.CLOCK), (BOT, Mover.AWAY)])
def test_a_stand_in_for_a_bot_or_on_a_clock_that_does_not_exist_is_caught(new_table, seat, by):
    table = new_table().play_to_turn_of(seat)
    table.claim(Played(seat, DRAW, by))
    assert table.norte.alarms == ["impossible_stand_in"]


@either_way
def test_a_pause_that_a_player_never_asked_for_is_caught(new_table, restarts):
    table = new_table().play_to_turn_of(SUR)
    table.sur.connected = not restarts
    table.dealer.append(records.Paused(SUR))
    come_back(table, table.sur, restarts)
    assert table.sur.alarms == ["forged_request"]


UNSIGNED = Consent(b"any vote", (bytes(64),))


@either_way
@pytest.mark.parametrize(
    "record",
    [
        records.Retired(SUR, "easy", UNSIGNED),
        records.GameVoted((SUR,), UNSIGNED),
        records.GameVoted((NORTE, SUR), Consent(b"any vote", (bytes(64),) * 2)),
        records.SeatVoted(
            (SUR,), BOT, person("Este"), False, Consent(b"any vote", (bytes(64),) * 2)
        ),
    ],
    ids=lambda record: type(record).__name__,
)
def test_a_vote_or_a_retirement_that_a_player_never_signed_is_caught(new_table, record, restarts):
    table = new_table().play_until(Due.COMMITMENTS, hand=2)
    table.sur.connected = not restarts
    table.dealer.append(record)
    come_back(table, table.sur, restarts)
    assert table.sur.alarms == ["bad_ballot"]
    assert audit_log(table.log).finding.code == "bad_ballot"


def test_a_vote_passed_over_the_head_of_a_player_who_is_there_is_caught(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.hold_vote([table.norte], "end_hand")
    assert (table.norte.alarms, table.sur.alarms) == ([], ["vote_without_me"])


@either_way
def test_one_request_to_pause_does_not_license_a_second(new_table, restarts):
    table = new_table().play_to_turn_of(SUR)
    table.sur.session.pause()
    table.listen()
    table.norte.session.resume()
    table.listen()
    come_back(table, table.sur, restarts)
    assert table.sur.alarms == []
    table.dealer.append(records.Paused(SUR))
    assert table.sur.alarms == ["forged_request"]


@either_way
def test_agreeing_to_a_vote_that_failed_cannot_be_used_later(new_table, restarts):
    table = new_table().play_to_turn_of(SUR)
    kept = table.hold_vote([table.norte, table.sur], "end_game", passes=False)
    come_back(table, table.sur, restarts)
    table.dealer.append(kept)
    assert table.sur.alarms == ["forged_request"]


def test_ballots_kept_until_a_later_hand_fail_the_audit(new_table):
    table = new_table().play_to_turn_of(SUR)
    kept = table.hold_vote([table.norte, table.sur], "end_game", passes=False)
    table.play_to_turn_of(SUR, hand=2).dealer.append(kept)
    assert audit_log(table.log).finding.code == "bad_ballot"


def test_a_countersignature_that_the_server_made_itself_is_caught(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.sur.connected = False
    table.play_until(Due.COMMITMENTS, hand=2)
    table.dealer.append(records.Countersigned(SUR, bytes(64), 0))
    assert table.norte.alarms == ["bad_countersignature"]
    assert audit_log(table.log).finding.code == "bad_countersignature"


def test_a_client_seated_under_anothers_key_refuses_the_game(new_table):
    table = new_table()
    table.sur.restart()
    table.seat_of = lambda player: NORTE
    table.connect(table.sur)
    assert table.sur.alarms == ["not_my_seat"]


def test_a_rewritten_history_is_refused_and_both_versions_are_kept(new_table):
    table = new_table().play_to_turn_of(SUR, hand=2)
    table.sur.restart()
    table.connect(table.sur, log=resigned(records_of(table.log)))
    assert table.sur.alarms == ["history_rewritten"]
    assert table.sur.sent() == []
    assert {path.read_bytes() for path in table.sur.logs} >= {table.log}
    assert len(table.sur.logs) == 2


def test_two_histories_told_to_two_players_condemn_each_other(new_table, tmp_path):
    one = new_table()
    one.sur.connected = False
    one.finish()
    other = Table(tmp_path / "other").start()
    other.norte.connected = False
    other.finish()
    [norte], [sur] = one.norte.logs, other.sur.logs
    assert one.referee.header == other.referee.header
    assert [audit_log(path.read_bytes()).verdict for path in (norte, sur)] == ["valid"] * 2
    for file in audit_files([norte, sur]):
        assert (file.audit.verdict, file.audit.finding.code) == ("invalid", "two_histories")


@pytest.mark.parametrize("stays_to_the_end", [True, False])
def test_a_resigned_log_fails_beside_a_players_own_copy(new_table, tmp_path, stays_to_the_end):
    table = new_table().play_to_turn_of(SUR, hand=2)
    table.sur.connected = stays_to_the_end
    table.finish()
    forged = tmp_path / "forged.carioca"
    listed = records_of(table.log)
    first = place_of(listed, Played)
    listed[first:first] = [records.Paused(SUR), records.Resumed(SUR)]
    forged.write_bytes(resigned(listed))
    assert audit_log(forged.read_bytes()).verdict == "valid"
    assert table.sur.session  # now on Sur's computer
    [file] = audit_files([forged])
    assert file.audit.finding.details == {"path": str(table.sur.logs[0])}


def test_an_honest_referee_will_not_write_what_the_audit_would_refuse(new_table):
    table = new_table().play_to_turn_of(SUR)
    with pytest.raises(Finding, match="not_a_player"):
        table.dealer.append(records.HandVoted((BOT,), UNSIGNED))


def test_the_audit_recalls_a_browser_guests_alarm_on_the_gateways_computer(
    new_table, tmp_path, monkeypatch
):
    table = new_table().play_to_turn_of(SUR)
    table.dealer.append(Played(SUR, DRAW))
    table.finish()
    logs, server = table.sur.session.finished_logs, next(table.sur.home.glob("games/*")).name
    shutil.copytree(table.sur.home, tmp_path / "host/web" / server / "guests/a-guest")
    monkeypatch.setenv("CARIOCA_HOME", str(tmp_path / "host"))
    [file] = audit_files(logs)
    assert [(name, alarm.code) for name, alarm in file.alarms] == [("Sur", "forged_move")]
