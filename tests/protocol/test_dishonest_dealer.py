"""A server that holds the real key and cheats with the cards, secrets or scores is caught."""

import pytest
from msgspec.structs import replace

from carioca_client.session import notices
from carioca_client.session.state import Reconnect
from carioca_engine.cards import JOKER
from carioca_engine.moves import DRAW, TAKE, Discard
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.fair_deal import commitment
from carioca_protocol.log.records import Played, encode_record
from carioca_protocol.log.referee import Due
from carioca_protocol.wire import requests
from carioca_protocol.wire.terms import ANSWER_SECONDS
from tests.support.signed_games import log_of, place_of, records_of, resigned, short_game
from tests.support.tables import BOT, NORTE, SUR, come_back, either_way, finish_without, unconfirmed


def tamper(table, change):
    """Pass every event through `change(record, shown)` on its way to the players."""

    def announce(record, raw, shown):
        record, shown = change(record, dict(shown))
        table.on_record(record, encode_record(record), shown)

    table.dealer._announce = announce


@either_way
def test_a_wrong_card_is_caught_when_the_hand_is_opened(new_table, restarts):
    table = new_table()

    def swap_a_card(record, shown):
        if isinstance(record, records.Deal):
            shown[SUR] = bytes([(shown[SUR][0] + 1) % JOKER]) + shown[SUR][1:]
        return record, shown

    tamper(table, swap_a_card)
    table.play_until(Due.MOVE)
    if restarts:
        table.sur.restart()
        table.connect(table.sur, cards=bytes(shown_so_far(table, swap_a_card)))
    table.hold_vote([table.norte, table.sur], "end_hand")
    assert (table.norte.alarms, table.sur.alarms) == ([], ["wrong_cards"])
    assert unconfirmed(finish_without(table, table.sur)) == {"Sur": (1, 2)}


def shown_so_far(table, change):
    return change(table.referee.hands[0].deal, {SUR: table.dealer.shown_to(SUR)})[1][SUR]


def test_a_wrong_card_cannot_be_put_right_behind_a_restart(new_table):
    table = new_table()
    tamper(table, lambda record, shown: (record, shown and shown | {SUR: bytes([JOKER] * 12)}))
    table.play_until(Due.MOVE)
    come_back(table, table.sur)
    assert table.sur.alarms == ["history_rewritten"]


def test_nor_can_it_in_a_later_hand_behind_a_signature_of_the_one_before(new_table):
    table = new_table().play_until(Due.DEAL, hand=2)
    tamper(table, lambda record, shown: (record, shown and shown | {SUR: bytes([JOKER] * 12)}))
    table.step()
    come_back(table, table.sur)
    assert table.sur.alarms == ["history_rewritten"]


def test_a_card_that_no_move_drew_is_caught_at_once(new_table):
    table = new_table().play_to_turn_of(NORTE)
    table.announce(table.referee.count, encode_record(Played(NORTE, TAKE)), {SUR: b"\1"})
    assert table.sur.alarms == ["wrong_cards"]


ALTERED_ENDS = {
    "server_secret_changed": lambda end: replace(end, server_secret=bytes(32)),
    "secret_changed": lambda end: replace(
        end, secrets=(end.secrets[0], bytes(32), *end.secrets[2:])
    ),
    "wrong_score": lambda end: replace(end, scores=(end.scores[0] + 1, *end.scores[1:])),
}


@either_way
@pytest.mark.parametrize("code", ALTERED_ENDS)
def test_a_changed_secret_or_score_is_caught_by_everyone_and_kept(new_table, code, restarts):
    table = new_table().play_to_turn_of(SUR)
    come_back(table, table.sur, restarts)
    alter = ALTERED_ENDS[code]
    tamper(table, lambda it, shown: (alter(it) if isinstance(it, records.HandEnd) else it, shown))
    table.play_until(Due.COMMITMENTS, hand=2)
    assert table.norte.alarms == table.sur.alarms == [code]
    assert not table.referee.countersigners
    assert audit_log(table.sur.logs[0].read_bytes()).finding.code == code


@pytest.mark.parametrize("code", ALTERED_ENDS)
def test_the_audit_shows_that_the_server_signed_a_changed_secret_or_score(code):
    listed = records_of(short_game())
    place = place_of(listed, records.HandEnd, 1)
    listed[place] = ALTERED_ENDS[code](listed[place])
    audit = audit_log(resigned(listed))
    assert (audit.verdict, audit.finding.code, audit.finding.hand) == ("invalid", code, 2)
    assert audit.fault_is_signed


def test_a_move_out_of_turn_is_caught_at_once(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.claim(Played(BOT, DRAW))
    assert table.norte.alarms == table.sur.alarms == ["illegal_move"]


def test_a_card_played_from_up_a_sleeve_is_caught_with_its_move(new_table):
    table = new_table().play_to_turn_of(BOT)
    table.dealer.append(Played(BOT, TAKE))
    held = table.dealer.hand.views[BOT].cards
    held[0] = sleeve = next(card for card in range(JOKER) if card not in held)
    table.dealer.append(Played(BOT, Discard(sleeve)))
    number = len(table.referee.public.history)
    assert table.sur.alarms == []
    table.play_until(Due.COMMITMENTS, hand=2)
    for finding in (table.sur.session.game.alarm, audit_log(table.log).finding):
        assert (finding.code, finding.hand, finding.move) == ("illegal_move", 1, number)
        assert finding.cause.code == "card_not_held"


def test_a_deck_of_the_servers_choosing_is_caught(new_table):
    table = new_table().play_until(Due.DEAL)
    hand = table.referee.hands[0]
    honest = hand.dealt_from
    hand.dealt_from = lambda server, secrets: honest(b"stacked".ljust(32), secrets)
    table.play_until(Due.COMMITMENTS, hand=2)
    assert len(table.sur.alarms) == 1
    assert audit_log(table.log).finding.code in ("wrong_starter", "wrong_upcard")


@pytest.mark.parametrize("hand", [1, 2])
@pytest.mark.parametrize("due", [Due.COMMITMENTS, Due.DEAL])
@pytest.mark.parametrize("seconds", [0, ANSWER_SECONDS + 1, 600])
def test_an_ignored_secret_is_caught_however_long_the_server_waits(new_table, hand, due, seconds):
    table = new_table().play_until(due, hand)
    table.wait(seconds)
    given, table.given = {NORTE: table.given[NORTE]}, {}
    if due is Due.COMMITMENTS:
        table.dealer.commit(bytes(32), given)
    else:
        table.dealer.deal(given)
    assert (table.norte.alarms, table.sur.alarms) == ([], ["secret_ignored"])


def test_a_secret_sent_again_after_a_restart_cannot_be_ignored_either(new_table):
    table = new_table().play_until(Due.DEAL)
    come_back(table, table.sur)
    table.wait(ANSWER_SECONDS)
    table.dealer.deal({NORTE: table.given[NORTE]})
    assert table.sur.alarms == ["secret_ignored"]


def test_a_secret_dropped_behind_a_cut_link_is_told_before_play_and_by_the_audit(new_table):
    table = new_table().play_until(Due.DEAL)
    table.sur.connected = False
    del table.given[SUR]
    table.step()
    come_back(table, table.sur)
    assert notices.SecretUnused() in table.sur.notices
    assert [deal.dropped for deal in table.finish().deals] == [("Sur",), ()]


@either_way
def test_a_commitment_made_up_in_a_players_name_is_caught(new_table, restarts):
    table = new_table().play_until(Due.COMMITMENTS)
    table.sur.connected = not restarts
    key = table.referee.seats[SUR].key
    table.given[SUR] = commitment(table.referee.next_hand_id, SUR, key, bytes(32))
    table.step()
    come_back(table, table.sur, restarts)
    assert table.sur.alarms == ["forged_commitment"]
    assert not any(isinstance(request, requests.Reveal) for request in table.sur.sent())


def test_a_restart_gives_the_server_no_second_secret_to_choose_from(new_table):
    table = new_table().play_until(Due.COMMITMENTS)
    first = table.given[SUR]
    come_back(table, table.sur)
    assert table.sur.sent() == [requests.Commit(0, first)]


def test_a_server_that_has_seen_the_secrets_cannot_start_the_round_again(new_table):
    table = new_table()
    before = table.log
    table.play_until(Due.DEAL)
    table.sur.restart()
    with pytest.raises(Reconnect):  # which ends the link, to ask once more
        table.connect(table.sur, log=before)
    assert table.sur.sent() == []
    table.connect(table.sur, log=before)
    assert table.sur.alarms == ["history_rewritten"]
    assert table.sur.sent() == []


def test_someone_who_retired_and_watches_is_not_left_asking_again_for_ever(new_table):
    table = new_table().play_to_turn_of(SUR)
    table.sur.session.retire()
    table.listen()
    table.sur.restart()
    header = log_of(records_of(table.log)[:1])
    with pytest.raises(Reconnect):
        table.connect(table.sur, log=header)
    table.connect(table.sur, log=header)
    assert table.sur.alarms == ["history_rewritten"]
