"""`confirmed`: whether anything that affects the result rests on the server's word alone."""

from pathlib import Path
from random import Random

import pytest

from carioca_client.records.auditing.files import AuditedFile
from carioca_client.records.auditing.report import outcome, verdict_sentences
from carioca_engine.bots import LEVELS
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.bot_game import play_logged_game
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import GameVoted, HandVoted, Retired, Seat, SeatVoted
from carioca_protocol.log.versions import LOG_1, LOG_2
from tests.support.languages import ENGLISH
from tests.support.log_writer import LogWriter
from tests.support.signed_games import (
    key_of,
    person,
    rules_with,
    with_consent,
)

either_format = pytest.mark.parametrize("version", [1, 2])
RELEASED = Path(__file__).parents[1] / "fixtures/0.1.0/finished.carioca"


def first_lines(audit):
    return " ".join(verdict_sentences(ENGLISH, AuditedFile(None, audit)))


def test_the_first_releases_log_is_confirmed():
    assert audit_log(RELEASED.read_bytes()).confirmed
    assert not audit_log(RELEASED.read_bytes()[:-1]).confirmed


@either_format
def test_a_game_that_everyone_shuffled_and_signed_is_confirmed(version):
    audit = LogWriter(version).hand().hand().seal()
    assert (audit.confirmed, audit.header.version.number) == (True, version)
    assert first_lines(audit).endswith("Everyone who played has confirmed it.")


@either_format
def test_a_hand_that_someone_did_not_sign_is_not(version):
    audit = LogWriter(version).hand().commit().deal().play().countersign(without=[1]).seal()
    assert not audit.confirmed
    assert "Sur signed hand 1, and not hand 2." in first_lines(audit)


@either_format
def test_a_hand_shuffled_without_someone_is_not_though_they_signed_it(version):
    audit = LogWriter(version).commit(without=[0]).deal().play().countersign().hand().seal()
    assert not audit.confirmed
    assert "Norte had no share in shuffling hand 1." in first_lines(audit)


@either_format
def test_a_vote_that_everyone_signed_is_confirmed(version):
    host = LogWriter(version).commit().deal().decide(HandVoted((0, 1))).countersign()
    assert host.decide(GameVoted((0, 1))).countersign().seal().confirmed


@either_format
def test_a_vote_passed_without_someone_is_not_though_they_signed_later(version):
    audit = LogWriter(version).commit().deal().decide(HandVoted((0,))).countersign().hand().seal()
    assert not audit.confirmed
    assert "Hand 1 was ended by a vote without the signature of Sur." in first_lines(audit)


def without_surs_secret(host):
    return host.commit(without=[1]).deal().play()


def without_surs_ballot(host):
    return host.commit().deal().decide(HandVoted((0,)))


either_absence = pytest.mark.parametrize("missed", [without_surs_secret, without_surs_ballot])


@either_absence
def test_someone_who_was_absent_confirms_the_game_by_accepting_what_they_missed(missed):
    host = missed(LogWriter(2)).countersign(without=[1]).commit().deal().play()
    audit = host.countersign(accepting=[1]).seal()
    assert audit.confirmed
    assert "Sur missed a deal or a vote, and signed for it afterwards." in first_lines(audit)


@either_absence
def test_an_acceptance_covers_nothing_that_comes_after_its_head(missed):
    host = LogWriter(2).commit().deal().play().countersign(accepting=[1])
    assert not missed(host).countersign().seal().confirmed


@either_absence
def test_nobody_accepts_for_another(missed):
    assert not missed(LogWriter(2)).countersign(accepting=[0]).hand().seal().confirmed


def test_a_host_cannot_drop_its_own_secret_for_another_deck_and_then_accept_that():
    host = LogWriter(2).commit()
    del host.secrets[0]
    audit = host.deal().play().countersign(accepting=[0]).hand().seal()
    assert not audit.confirmed
    assert "Norte had no share in shuffling hand 1." in first_lines(audit)


def test_a_deck_that_the_server_alone_chose_is_not_confirmed_though_all_accept_it():
    host = LogWriter(2).commit(without=[0, 1]).deal().play().countersign(accepting=[0, 1])
    assert not host.hand().seal().confirmed


def test_a_countersignature_does_not_pass_for_an_acceptance():
    host = without_surs_ballot(LogWriter(2))
    signature = key_of("Sur").sign(host.referee.countersign_message())
    host.dealer.append(records.Accepted(1, signature))
    assert audit_log(bytes(host.referee.log)).finding.code == "bad_countersignature"


def test_log_1_has_no_acceptances():
    with pytest.raises(Finding, match="out_of_order"):
        without_surs_ballot(LogWriter(1)).countersign(accepting=[1])


@pytest.mark.parametrize(("version", "confirmed"), [(1, False), (2, True)])
@pytest.mark.parametrize("record", [GameVoted((0, 1)), Retired(1, "easy")])
def test_only_log_2_proves_a_decision_that_nobody_countersigned(version, confirmed, record):
    host = LogWriter(version).hand().decide(record)
    assert (host.hand() if host.referee.in_play else host).seal().confirmed is confirmed


def test_a_game_among_bots_is_not_confirmed():
    rng, seats = Random(1), [Seat(f"Bot {n}", None, "easy") for n in (1, 2)]
    bots = [LEVELS["medium"](rng)] * 2
    game = play_logged_game(rules_with(hands=["TT"]), seats, bots, rng, "mesa", 0)
    assert not audit_log(bytes(game.log)).confirmed


def swap_seats(host):
    host.decide(SeatVoted((0,), 1, person("Este")))
    host.decide(SeatVoted((1,), 0, person("Sur")))
    return host.decide(SeatVoted((0,), 1, person("Norte")))


def test_seats_swapped_after_the_last_signature_do_not_change_who_won_in_log_1():
    honest = LogWriter(1).hand().decide(GameVoted((0, 1))).seal()
    forged = swap_seats(LogWriter(1).hand()).decide(GameVoted((0, 1))).seal()
    told = [outcome(ENGLISH, AuditedFile(None, audit)) for audit in (honest, forged)]
    ending, *changes, winner = told[1]
    assert (told[0], forged.confirmed) == ([ending, winner], False)
    assert changes[0] == "Sur took over from Norte. The result is still Norte's."
    assert "a seat changed hands without the signature of Norte and Sur" in first_lines(forged)


def test_in_log_2_a_key_never_holds_a_second_seat():
    with pytest.raises(Finding, match="bad_seats"):
        swap_seats(LogWriter(2).hand())


def lend_her_seat_for_the_commitments(version):
    impostor = Seat("Sur", public_key(key_of("host")), None)
    host = LogWriter(version, [person("Norte"), impostor]).commit()
    return host.decide(SeatVoted((0,), 1, person("Sur")))


def test_in_log_1_a_secret_counts_only_for_the_key_that_gave_it():
    audit = lend_her_seat_for_the_commitments(1).deal().play().countersign().hand().seal()
    assert (audit.confirmed, audit.deals[0].absent) == (False, ("Sur",))


def test_in_log_2_no_seat_changes_hands_once_a_deal_has_begun():
    with pytest.raises(Finding, match="out_of_order"):
        lend_her_seat_for_the_commitments(2)


def test_a_vote_cannot_be_used_twice():
    host = LogWriter(2, [person("Norte"), Seat("Bot 1", None, "easy")])
    seated = with_consent(host.referee, SeatVoted((0,), 1, person("Sur")))
    host.dealer.append(seated)
    host.decide(Retired(1, "easy"))
    with pytest.raises(Finding, match="out_of_order"):
        host.dealer.append(seated)


def test_a_record_of_one_format_does_not_pass_in_the_other():
    log = bytes(LogWriter(2).hand().referee.log)
    for version, code in ((LOG_1, "unreadable_record"), (LOG_2, "bad_ballot")):
        unsigned = records.encode_record(GameVoted((0, 1)), version)
        assert audit_log(log + unsigned).finding.code == code
    assert audit_log(log[:13] + b"\1" + log[14:]).finding.code == "unreadable_record"
