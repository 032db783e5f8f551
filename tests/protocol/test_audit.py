"""No change to a finished log passes the audit, and the audit says where the log fails."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from carioca_engine.moves import DRAW
from carioca_engine.rules.presets import PRESETS, preset
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.histories import signed_history
from carioca_protocol.log.records import MAGIC, MAX_LOG_BYTES, Played, Seat, records_in
from carioca_protocol.log.versions import LOG_1
from tests.support import hostile_logs
from tests.support.signed_games import (
    NAMES,
    key_of,
    log_of,
    place_of,
    records_of,
    resigned,
    rules_with,
    short_game,
    signed_game,
)

LOG = short_game()
RAWS = list(records_in(LOG))


def joined(raws):
    return MAGIC + b"".join(raws)


def test_a_whole_log_is_valid_and_confirmed_by_its_players():
    audit = audit_log(LOG)
    assert (audit.verdict, audit.finding, len(audit.sheet.results)) == ("valid", None, 2)
    assert [(it.hands, it.unconfirmed) for it in audit.players] == [((1, 2), ())] * 2


@pytest.mark.parametrize("name", PRESETS)
def test_a_game_under_each_preset_is_valid(name):
    rules = preset(name).with_hands_drawn(Random(1))
    first = {"hands": list(rules.hands[:1]), "deal": rules.deal_in(0), "buys": 3 * rules.has_buying}
    assert audit_log(signed_game(rules_with(name, **first), NAMES[:3])).verdict == "valid"


def test_changing_any_one_byte_fails_and_never_incriminates_the_server():
    rng, true_history = Random(1), signed_history(LOG)
    for place, byte in enumerate(LOG):
        other = byte ^ (1 if place % 2 else rng.randrange(1, 256))
        audit = audit_log(LOG[:place] + bytes([other]) + LOG[place + 1 :])
        assert audit.verdict != "valid", place
        assert not audit.fault_is_signed, place
        assert not (audit.history and audit.history.contradicts(true_history)), place


def test_a_log_cut_anywhere_is_unfinished_with_the_hands_that_the_server_signed():
    listed = records_of(LOG)
    heads = [len(log_of(listed[: place_of(listed, records.Head, n) + 1])) for n in (0, 1)]
    for size in range(1, len(LOG)):
        audit = audit_log(LOG[:size])
        assert audit.verdict == "unfinished", size
        proved = len(audit.sheet.results) if audit.sheet else 0
        assert proved == len(audit.deals) == sum(size >= head for head in heads), size


@pytest.mark.parametrize("more", [b"\n", b"\0", b"\x92", b"\xc1", RAWS[-1], RAWS[-1][:9], LOG])
def test_anything_after_the_seal_is_invalid(more):
    audit = audit_log(LOG + more)
    assert (audit.verdict, audit.finding.code) == ("invalid", "after_the_seal")


def test_dropping_repeating_or_swapping_any_record_fails():
    for place, raw in enumerate(RAWS):
        before, after = RAWS[:place], RAWS[place + 1 :]
        changed = [before + after, [*before, raw, raw, *after]]
        changed += [[*before, after[0], raw, *after[1:]]] if after else []
        assert "valid" not in [audit_log(joined(raws)).verdict for raws in changed], place


def test_splicing_two_games_of_one_table_fails_at_every_joint():
    other = list(records_in(short_game(seed=4)))
    for place in range(1, min(len(RAWS), len(other))):
        for spliced in (RAWS[:place] + other[place:], RAWS[:-place] + other[-place:]):
            assert audit_log(joined(spliced)).verdict != "valid", place


def test_a_countersignature_cannot_be_moved_to_another_hand_or_player():
    listed = records_of(LOG)
    places = [place_of(listed, records.Countersigned, n) for n in range(4)]
    for source in (places[1], places[2]):
        moved = list(listed)
        moved[places[0]] = replace(listed[source], seat=0)
        assert audit_log(log_of(moved)).finding.code == "bad_countersignature"


def test_a_head_does_not_pass_for_a_seal():
    listed = records_of(LOG)
    listed[-1] = records.Seal(listed[place_of(listed, records.Head, 1)].signature)
    assert audit_log(log_of(listed)).finding.code == "bad_server_signature"


def test_a_length_that_swallows_the_rest_is_damage_and_not_a_cut():
    at = len(joined(RAWS[:20])) + 1
    audit = audit_log(LOG[:at] + b"\xdd" + LOG[at + 1 :])
    assert (audit.verdict, audit.finding.code) == ("invalid", "unreadable_record")


def test_an_illegal_move_is_named_by_its_hand_and_number():
    listed = records_of(LOG)
    deal = place_of(listed, records.Deal, 1)
    listed.insert(deal + 2, Played(listed[deal].starter, DRAW))
    for log, signed in ((log_of(listed), False), (resigned(listed), True)):
        audit = audit_log(log)
        assert (audit.finding.hand, audit.finding.move, audit.fault_is_signed) == (2, 2, signed)
        assert audit.finding.cause.code == "already_drew"


@pytest.mark.parametrize(
    ("log", "code"),
    [
        (b"", "empty_file"),
        (b"Norte 20, Sur 35\n", "not_a_log"),
        (MAGIC[:-1] + b"\3" + LOG[len(MAGIC) :], "newer_format"),
        (MAGIC + bytes(MAX_LOG_BYTES), "log_too_large"),
        (MAGIC + RAWS[1], "out_of_order"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_told_apart(log, code):
    audit = audit_log(log)
    assert (audit.verdict, audit.finding.code, audit.header) == ("invalid", code, None)


HEADER = records_of(LOG)[0]
NORTE, SUR = HEADER.seats


@pytest.mark.parametrize(
    "change",
    [
        {"table": "\x1b[2J"},
        {"rules": replace(HEADER.rules, name="chilena")},
        {"seats": (NORTE,)},
        {"seats": (NORTE, replace(SUR, name="N0RTE"))},
        {"seats": (NORTE, replace(SUR, name="<script>"))},
        {"seats": (NORTE, replace(SUR, key=NORTE.key))},
        {"seats": (NORTE, replace(SUR, bot="easy"))},
        {"seats": (NORTE, Seat("Sur", None, None))},
        {"seats": (NORTE, replace(SUR, clock=1))},
    ],
)
def test_a_header_that_could_mislead_is_refused(change):
    assert audit_log(log_of([replace(HEADER, **change)])).finding.code in (
        "bad_header",
        "bad_seats",
    )


def test_only_histories_under_one_key_that_part_ways_contradict_each_other():
    listed, whole = records_of(LOG), signed_history(LOG)
    assert len(whole.heads) == 3
    assert not whole.contradicts(signed_history(LOG[:-200]))
    assert not whole.contradicts(signed_history(short_game(seed=4)))
    assert not whole.contradicts(signed_history(resigned(listed, key_of("impostor"))))
    assert whole.contradicts(signed_history(resigned(listed)))
    del listed[5]
    assert whole.contradicts(signed_history(resigned(listed))), "signed, though it makes no sense"


@given(
    st.lists(st.tuples(st.integers(1, len(RAWS) - 1), st.integers(1, len(RAWS) - 1)), max_size=3)
)
def test_records_shuffled_by_the_holder_of_the_key_never_crash_the_audit(moves):
    listed = records_of(LOG)
    extras = [records.Paused(0), records.HandVoted((0,)), records.GameVoted((1,)), listed[0]]
    for source, target in moves:
        listed.insert(target, extras[source % 4] if source % 3 else listed[source])
    audit = audit_log(resigned(listed))
    assert (audit.verdict == "valid") == (audit.finding is None)


def test_floods_of_pauses_are_counted_and_the_log_is_still_valid():
    alone = audit_log(hostile_logs.only_pauses(size=65_000))
    assert (alone.verdict, alone.unlisted_pauses + len(alone.incidents)) == ("valid", 20_000)
    among_moves = audit_log(hostile_logs.everything(hands=1, turns=100, pauses=2))
    assert among_moves.verdict == "valid"
    assert among_moves.referee.count == len(records_of(bytes(among_moves.referee.log)))


@pytest.mark.parametrize(
    ("last", "code"), [(records.Paused(5), "not_a_player"), (records.Resumed(0), "out_of_order")]
)
def test_a_flood_of_pauses_hides_no_false_one(last, code):
    flood = [records.Paused(0), records.Resumed(1)] * 300
    listed = records_of(LOG)
    log = resigned([*listed[:5], *flood, last, records.Resumed(0), *listed[5:]])
    assert audit_log(log).finding.code == code


def test_seats_may_change_hands_only_so_many_times():
    old = [records.in_version(LOG_1, HEADER), *[records.SeatVoted((0,), 1, SUR)] * 101]
    assert audit_log(log_of(old[:-1])).verdict == "unfinished"
    assert audit_log(log_of(old)).finding.code == "too_many_seat_changes"


def test_more_pauses_than_a_server_allows_fail_the_log():
    audit = audit_log(hostile_logs.only_pauses(size=400_000))
    assert (audit.verdict, audit.finding.code) == ("invalid", "too_many_pauses")
