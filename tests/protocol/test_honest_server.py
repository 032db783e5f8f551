"""Whatever befalls an honest game raises no alarm, and the audit tells it as it was."""

import shutil
from random import Random

import pytest

from carioca_client.presenter.places.missed_moves import mark_as_seen
from carioca_client.records.auditing.fields import audit_fields
from carioca_client.records.auditing.files import AuditedFile
from carioca_client.records.auditing.report import full_report
from carioca_client.session import notices
from carioca_engine.moves import DRAW
from carioca_protocol.log import records
from carioca_protocol.log.records import Mover, Played
from carioca_protocol.log.referee import Due
from tests.support.languages import ENGLISH
from tests.support.signed_games import rules_with
from tests.support.tables import BOT, NORTE, SUR, Player, unconfirmed


def finish_quietly(table):
    audit = table.finish()
    assert [alarm for player in table.players.values() for alarm in player.alarms] == []
    assert audit.verdict == "valid"
    return audit


def report_of(audit):
    sections = full_report(ENGLISH, AuditedFile(None, audit), {}, 80)
    return "\n".join(item for section in sections for item in section.items)


def test_everyone_ends_with_the_servers_own_log_fully_confirmed(new_table):
    table = new_table()
    audit = finish_quietly(table)
    assert [player.logs[0].read_bytes() for player in (table.norte, table.sur)] == [table.log] * 2
    assert unconfirmed(audit) == {}
    assert [deal.contributors for deal in audit.deals] == [("Norte", "Sur")] * 2
    assert "Norte and Sur signed hands 1-2" in report_of(audit)


@pytest.mark.parametrize("seed", range(6))
def test_random_drops_restarts_and_pauses_raise_no_alarm(new_table, seed):
    rules = rules_with("may-i" if seed % 2 else "chilena", hands=["TT", "TT"], deal=10)
    table, rng = new_table(rules=rules, seed=seed), Random(seed)
    while table.referee.due is not Due.NOTHING:
        player = rng.choice([table.norte, table.sur])
        if rng.random() < (0.08 if table.referee.due is Due.MOVE else 0.6):
            if not player.connected:
                table.connect(player)
            elif rng.random() < 0.5:
                player.restart()
            elif rng.random() < 0.5 or not table.referee.in_play:
                player.connected = False
            else:
                player.session.pause()
                table.wait(300)
                player.session.resume()
        table.step()
    for player in table.players.values():
        if not player.connected:
            table.fetch(player)
        assert [path.read_bytes() for path in player.logs] == [table.log]
    finish_quietly(table)


def test_a_player_who_returns_learns_of_the_stand_in_and_confirms_the_hand(new_table):
    table = new_table().play_to_turn_of(SUR)
    first = len(table.referee.public.history) + 1
    table.sur.restart()
    table.play_to_turn_of(BOT)
    last = len(table.referee.public.history)
    table.connect(table.sur)
    assert mark_as_seen(table.sur.session) == last - first + 1
    table.sur.restart()
    table.connect(table.sur)
    assert mark_as_seen(table.sur.session) == 0
    audit = finish_quietly(table)
    assert unconfirmed(audit) == {}
    assert f"Hand 1, for Sur, who was away: moves {first}-{last}." in report_of(audit)


def test_a_player_who_never_returns_leaves_the_rest_unconfirmed(new_table):
    table = new_table().play_to_turn_of(SUR, hand=2)
    table.sur.restart()
    audit = finish_quietly(table)
    assert unconfirmed(audit) == {"Sur": (2,)}
    assert "Sur did not sign hand 2" in report_of(audit)
    table.fetch(table.sur)
    assert table.sur.notices[-1] == notices.LogSaved(table.sur.logs[0], table.log, fetched=True)


@pytest.mark.parametrize(("due", "told"), [(Due.COMMITMENTS, "absent"), (Due.DEAL, "dropped")])
def test_a_secret_held_up_by_a_stuck_link_is_only_late(new_table, due, told):
    table = new_table()
    if due is Due.DEAL:
        table.listen()
    table.sur.stalled = []
    table.play_until(Due.MOVE)
    table.sur.unstall()
    assert notices.SecretUnused() in table.sur.notices
    audit = finish_quietly(table)
    assert [getattr(deal, told) for deal in audit.deals] == [("Sur",), ()]
    assert "not proved fair" in report_of(audit)


@pytest.mark.parametrize("stuck", [False, True])
def test_a_turn_clock_that_ran_out_is_no_alarm_even_if_the_news_comes_all_at_once(new_table, stuck):
    table = new_table(clock=10).play_to_turn_of(NORTE)
    table.sur.stalled = [] if stuck else None
    table.play_to_turn_of(SUR)
    table.wait(10)
    while table.referee.public.turn == SUR:
        table.dealer.append(Played(SUR, table.bot_move(SUR), Mover.CLOCK))
    if stuck:
        table.sur.unstall()
    assert "for Sur, who ran out of time" in report_of(finish_quietly(table))


def test_a_move_sent_just_before_a_crash_is_still_the_players_own(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.sur.session.play(DRAW)
    table.sur.restart()
    table.dealer.append(Played(SUR, DRAW))
    table.connect(table.sur)
    assert unconfirmed(finish_quietly(table)) == {}


def test_a_player_who_lost_their_notes_neither_accuses_nor_vouches_for_that_hand(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.sur.session.pause()
    table.sur.session.resume()
    table.listen()
    shutil.rmtree(table.sur.home)
    table.sur.restart()
    table.connect(table.sur)
    table.sur.session.pause()
    table.sur.restart()
    table.dealer.append(records.Paused(SUR))
    table.connect(table.sur)
    table.sur.session.resume()
    assert notices.CannotVouch(hand=1) in table.sur.notices
    assert unconfirmed(finish_quietly(table)) == {"Sur": (1,)}


def test_pauses_are_told_with_who_and_when(new_table):
    table = new_table().play_to_turn_of(SUR)
    moves = len(table.referee.public.history)
    table.sur.session.pause()
    table.wait(3600)
    table.norte.session.resume()
    report = report_of(finish_quietly(table))
    assert f"Hand 1, after move {moves}: Sur paused the game." in report
    assert f"Hand 1, after move {moves}: Norte resumed the game." in report


def test_a_retirement_leaves_a_bot_and_the_last_hand_unconfirmed(new_table):
    table = new_table().play_to_turn_of(SUR, hand=2)
    table.sur.session.retire()
    audit = finish_quietly(table)
    assert unconfirmed(audit) == {"Sur": (2,)}
    assert "Sur retired and left a bot (medium) in the seat." in report_of(audit)


def test_a_hand_ended_by_vote_is_scored_as_blocked(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.hold_vote([table.norte, table.sur], "end_hand")
    audit = finish_quietly(table)
    assert [result.ending for result in audit.sheet.results] == ["vote", "out"]
    assert "By the vote of Norte and Sur, the hand was ended." in report_of(audit)


@pytest.mark.parametrize("hand", [1, 2])
@pytest.mark.parametrize("due", [Due.COMMITMENTS, Due.DEAL, Due.MOVE])
def test_a_game_ended_by_vote_is_sealed_with_the_scores_as_they_stood(new_table, due, hand):
    table = new_table().play_until(due, hand)
    table.hold_vote([table.norte, table.sur], "end_game")
    audit = finish_quietly(table)
    assert (audit.cut_short, len(audit.sheet.results), unconfirmed(audit)) == (True, hand - 1, {})
    assert "The table voted to end the game early" in report_of(audit)


@pytest.mark.parametrize(("due", "hand"), [(Due.DEAL, 1), (Due.MOVE, 1), (Due.COMMITMENTS, 2)])
def test_a_dead_laptops_seat_passes_to_a_newcomer_who_confirms_their_own_hands(
    new_table, due, hand
):
    table = new_table().play_until(due, hand)
    table.sur.restart()
    table.given.pop(SUR, None)
    este = table.players["Este"] = Player(table, "Este")
    table.connect(este)
    table.norte.receive(table.info(table.norte))
    table.hold_vote([table.norte], "pass_seat", SUR, este)
    audit = finish_quietly(table)
    assert unconfirmed(audit) == ({} if due is Due.COMMITMENTS else {"Sur": (1,)})
    assert [it.hands for it in audit.players if it.holder.name == "Este"] == [(2,)]
    assert (audit.confirmed, audit.names[SUR]) == (False, "Sur / Este")
    assert "By the vote of Norte, Este took the seat of Sur." in report_of(audit)
    change = {"kind": "seat_voted", "hand": 2, "voters": (0,), "seat": 1, "newcomer": "Este"}
    assert audit_fields(ENGLISH, AuditedFile(None, audit))["incidents"][0].items() >= change.items()
    table.fetch(table.sur)
    assert table.sur.alarms == []
