"""Starting scores, and a bonus that changes from hand to hand."""

from random import Random

import msgspec
import pytest

from carioca_client.files.saved_rules import load_rules, save_rules
from carioca_client.words.rules_words import rules_in_words
from carioca_client.words.wording import Words
from carioca_engine.bots.medium import MediumBot
from carioca_engine.late_chair import rules_for_one_more
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import check_received, with_settings, with_typed_setting
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import preset
from carioca_engine.rules.starting_scores import reseated, with_starting_scores
from carioca_engine.self_play import play_game
from carioca_engine.sheet import ScoreSheet

CHILENA = preset("chilena")
HEAD_START = with_typed_setting(CHILENA, "puntos iniciales", "10, -50, 0")
SEATED = ["Norte", "Sur", "Este"]


def test_each_total_starts_from_its_seats_score_and_a_further_seat_from_0():
    sheet = ScoreSheet(HEAD_START, 4)
    assert (sheet.totals, sheet.winners()) == ([10, -50, 0, 0], [1])


@pytest.mark.parametrize(
    ("after", "scores"),
    [
        (["Sur", "Este", "Norte"], (-50, 0, 10)),
        (["Este", "Sur"], (0, -50)),
        (["Oeste", "Norte", "Sur", "Este"], (0, 10, -50, 0)),
        (["Este", "Oeste"], ()),
    ],
)
def test_a_score_follows_its_player(after, scores):
    rules = reseated(HEAD_START, SEATED, after)
    assert rules.starting_scores == scores
    check_received(rules)


def test_scores_for_empty_seats_wait_for_whoever_comes():
    assert reseated(HEAD_START, ["Norte"], ["Norte", "Sur"]).starting_scores == (10, -50, 0)


def test_a_comma_that_may_mark_thousands_is_not_guessed_at():
    with pytest.raises(Refusal, match="comma_in_a_score"):
        with_typed_setting(CHILENA, "starting_scores", "0, 1,200")
    assert with_typed_setting(CHILENA, "starting_scores", "0,100").starting_scores == (0, 100)


def test_more_scores_than_players_are_refused():
    with pytest.raises(Refusal, match="too_many_starting_scores"):
        check_playable(HEAD_START, 2)
    check_playable(with_typed_setting(CHILENA, "starting_scores", "1 2 3 4 5 6 7 8"), 8)


@pytest.mark.parametrize("typed", ["0 0 0", "no"])
def test_rules_without_scores_are_written_as_before(typed):
    rules = with_typed_setting(HEAD_START, "starting_scores", typed)
    assert rules == CHILENA == with_starting_scores(HEAD_START, [0, 0])
    assert b"starting_scores" not in msgspec.msgpack.encode(rules)


def test_saved_rules_leave_the_scores_out():
    path = save_rules(Words("es"), with_settings(HEAD_START, {"deal": 13}), "casa")
    assert (load_rules(path).deal, load_rules(path).starting_scores) == (13, ())


def test_the_words_say_whose_each_score_is():
    lines = rules_in_words(Words("en"), HEAD_START, names=SEATED[:2])
    assert "Not everyone starts from 0 points (Norte: 10; Sur: -50; seat 3: 0)." in lines


def test_each_hand_gives_its_own_bonus():
    bonuses = [-10, -20, -30]
    rules = with_settings(CHILENA, {"hands": "TTTT TTTT TTTT", "bonus": bonuses})
    sheet = play_game(rules, [MediumBot(Random(1)), MediumBot(Random(2))], Random(1))
    assert [result.scores[result.winner] for result in sheet.results] == bonuses


def after_hands(rules, count):
    bots = [MediumBot(Random(seat)) for seat in range(3)]
    sheet = play_game(rules, bots, Random(1))
    return ScoreSheet(sheet.rules, 3, sheet.results[:count])


def test_a_newcomer_starts_level_with_the_worst_and_plays_what_remains():
    sheet = after_hands(preset("continental"), 5)
    rules = rules_for_one_more(sheet)
    assert (rules.name, rules.hands, rules.deal) == ("continental*", ("TEE", "EEE"), (12, 13))
    assert rules.starting_scores == (*sheet.totals, max(sheet.totals))
    check_received(rules)


def test_in_free_order_a_newcomer_finds_only_the_open_contracts():
    sheet = after_hands(with_settings(preset("loca"), {"hands": "TT TE EE TTT"}), 2)
    rules = rules_for_one_more(sheet)
    assert rules.hands == tuple(contract.code for contract in sheet.open_contracts())
    assert rules.starting_scores == (*sheet.totals, 0)


def test_a_ninth_player_is_refused():
    with pytest.raises(Refusal, match="player_count"):
        rules_for_one_more(ScoreSheet(CHILENA, 8))


def test_a_chair_can_be_added_when_no_hand_with_buying_is_left():
    settings = {"hands": "TT TE EE", "buys": [3, 3, 0], "penalty_cards": [1, 2, 2]}
    rules = rules_for_one_more(after_hands(with_settings(CHILENA, settings), 2))
    assert (rules.hands, rules.has_buying) == (("EE",), False)


def test_the_largest_starting_score_still_leaves_rules_that_a_client_can_read():
    sheet = after_hands(
        with_settings(CHILENA, {"hands": "TT TE", "starting_scores": [99_999] * 3}), 1
    )
    rules = rules_for_one_more(sheet)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(rules), type=type(rules)) == rules


def test_a_score_for_an_empty_seat_does_not_go_to_someone_who_leaves_and_returns():
    for_the_third = with_starting_scores(CHILENA, [0, 0, -50])
    alone = reseated(for_the_third, ["Norte", "Sur"], ["Norte"])
    assert reseated(alone, ["Norte"], ["Norte", "Sur"]).starting_scores == (0, 0, -50)
