from msgspec import structs

from carioca_client.words.narration import (
    listed,
    points_sum,
    result_lines,
    sheet_lines,
    step_sentence,
)
from carioca_client.words.result_words import winners_sentence
from carioca_engine.cards import read_cards
from carioca_engine.moves import TAKE
from carioca_engine.rules.presets import preset
from carioca_engine.sheet import Ending, HandResult, ScoreSheet
from tests.support import results
from tests.support.languages import ENGLISH, SPANISH
from tests.support.positions import card, lay_off
from tests.support.screens import NAMES


def result(ending, winner, *leftovers, scores=(0, 30)):
    return HandResult(ending, winner, "TT", tuple(map(read_cards, leftovers)), scores, 0)


def test_a_move_is_told_in_the_second_person_to_its_player():
    assert step_sentence(SPANISH, (0, TAKE, card("KC")), NAMES, me=0) == "Tomaste K♣ del descarte"
    assert (
        step_sentence(SPANISH, (1, lay_off("9H"), None), NAMES, me=0) == "Sur agregó 9♥ al juego 1"
    )


def test_a_summary_adds_up_everyones_leftover_cards():
    assert result_lines(
        ENGLISH, result(Ending.OUT, 0, "", "KS AH 5D"), preset("chilena"), NAMES[:2]
    ) == [
        "Norte went out and won the hand.",
        "Norte: no cards",
        "Sur: A♥ 5♦ K♠ (A 20 + 5 + K 10 = 35)",
    ]


def test_a_blocked_hand_says_why_and_credits_nobody_with_going_out():
    headlines = {
        result_lines(ENGLISH, result(ending, None, "2S", "3S"), preset("chilena"), NAMES[:2])[0]
        for ending in set(Ending) - {Ending.OUT}
    }
    assert len(headlines) == len(Ending) - 1
    assert all(
        line.startswith("The hand is blocked") and line.count(".") == 1 for line in headlines
    )


def test_the_sheet_keeps_every_name_whole_within_the_width():
    names = [f"Jugadora larga {number}" for number in range(8)]
    sheet = ScoreSheet(preset("shanghai-us"), 8, (result(Ending.OUT, 0, scores=range(8)),))
    lines = sheet_lines(ENGLISH, sheet, names, 78)
    assert max(map(len, lines)) <= 78
    assert all(name in "".join(lines) for name in names)
    totals = [word for line in lines if line.startswith("Total") for word in line.split()[1:]]
    assert totals == list("01234567")


def test_one_number_card_needs_no_sum():
    assert points_sum(ENGLISH, read_cards("6D"), preset("chilena")) == "6"


def test_a_game_ended_before_any_hand_has_no_winners():
    unscored = structs.replace(results.result(1, Norte=1, Sur=1), contracts=())
    assert winners_sentence(ENGLISH, unscored) == "No hand was finished."


def test_spanish_says_e_before_an_i_and_u_before_an_o():
    assert listed(SPANISH, ["Norte", "Isla"]) == "Norte e Isla"
    assert listed(SPANISH, ["Norte", "Hielo"]) == "Norte y Hielo"
    assert listed(SPANISH, ["Norte", "Oeste"], "story.or") == "Norte u Oeste"
    assert listed(ENGLISH, ["Norte", "Isla"]) == "Norte and Isla"
