"""Counting a game on its signatures gives what replaying it gives."""

from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from carioca_protocol.keys import labelled
from carioca_protocol.log import records
from carioca_protocol.log.audit import Verdict
from carioca_protocol.log.fair_deal import hand_id
from carioca_protocol.standings.copies import check, check_quickly
from tests.support.log_writer import LogWriter
from tests.support.signed_games import (
    NAMES,
    SERVER_KEY,
    log_of,
    place_of,
    records_of,
    resigned,
    rules_with,
    short_game,
    signed_game,
)

LOG = short_game()
RELEASED = sorted((Path(__file__).parents[2] / "fixtures").rglob("*.carioca"))


def as_replayed(log):
    return replace(check_quickly(log), replayed=True)


@pytest.mark.parametrize(
    "rules",
    [
        rules_with(hands=["TT", "TE"]),
        rules_with(hands=["TT", "TT", "TT"], deal=7, scoring="wins"),
        rules_with("loca", hands=["TT", "TE"]),
        rules_with("may-i", hands=["TT", "TE"], deal=10),
    ],
)
def test_a_game_that_everyone_signed_needs_no_replay(rules):
    log = signed_game(rules, NAMES[:3])
    assert not check_quickly(log).replayed
    assert as_replayed(log) == check(log)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_released_logs_come_to_the_same(path):
    assert as_replayed(path.read_bytes()) == check(path.read_bytes())


def test_a_log_that_is_changed_cut_or_added_to_is_replayed():
    rng = Random(1)
    places = rng.sample(range(len(LOG)), 150)
    changed = [LOG[:at] + bytes([LOG[at] ^ 1 << rng.randrange(8)]) + LOG[at + 1 :] for at in places]
    for log in (*changed, *(LOG[:at] for at in places), LOG + b"\0", LOG + LOG[-68:]):
        assert check_quickly(log) == check(log)


def with_false_scores(listed, score):
    place = place_of(listed, records.HandEnd, -1)
    return [*listed[:place], replace(listed[place], scores=(score, 0)), *listed[place + 1 :]]


@pytest.mark.parametrize("signers", [(), NAMES[:1], NAMES[1:2], NAMES[2:4]])
def test_false_scores_are_caught_unless_every_player_signs_them(signers):
    log = resigned(with_false_scores(records_of(LOG), 999), signers=signers)
    assert check_quickly(log).verdict is Verdict.INVALID


def test_scores_that_no_hand_could_have_are_caught_whoever_signs_them():
    log = resigned(with_false_scores(records_of(LOG), 2**63), signers=NAMES[:2])
    assert check_quickly(log).verdict is Verdict.INVALID


def test_a_player_who_vouches_only_for_the_later_hands_is_not_taken_at_their_word():
    listed = records_of(LOG)
    place = place_of(listed, records.Countersigned, -1)
    listed[place] = replace(listed[place], after=1)
    assert check_quickly(resigned(listed, signers=NAMES[:2])).replayed
    assert not check_quickly(resigned(records_of(LOG), signers=NAMES[:2])).replayed


def sealed_again(listed):
    """What the server can do alone: any records at all, under a true seal."""
    log = log_of(listed[:-1])
    scored = sum(isinstance(record, records.HandEnd) for record in listed)
    head = hand_id(sha256(log_of(listed[:1])).digest(), scored) + sha256(log).digest()
    return log + records.encode_record(records.Seal(SERVER_KEY.sign(labelled("seal", head))))


@pytest.mark.parametrize("place", [-4, -3, -2, -1])
def test_a_move_slipped_in_after_the_players_signed_is_caught(place):
    listed = records_of(LOG)
    assert sealed_again(listed) == LOG
    listed.insert(place, listed[place_of(listed, records.Played)])
    assert check_quickly(sealed_again(listed)).verdict is Verdict.INVALID


@pytest.mark.parametrize(
    ("kind", "change"),
    [(records.Head, {"signature": bytes(64)}), (records.Countersigned, {"after": None})],
)
def test_so_is_a_change_to_what_their_signatures_do_not_cover(kind, change):
    listed = records_of(LOG)
    place = place_of(listed, kind, -1)
    listed[place] = replace(listed[place], **change)
    assert check_quickly(sealed_again(listed)).verdict is Verdict.INVALID


def test_a_game_of_bots_alone_is_unconfirmed():
    bots = [records.Seat(name, None, "medium") for name in NAMES[:2]]
    writer = LogWriter(2, bots).hand().hand()
    writer.seal()
    log = bytes(writer.referee.log)
    assert (check_quickly(log).replayed, check_quickly(log).result.confirmed) == (False, False)
    assert as_replayed(log) == check(log)
