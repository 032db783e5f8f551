from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carioca_client.presenter.play.options import TurnOptions
from carioca_client.terminal.language.moves import read_moves
from carioca_client.terminal.language.reading import read_line
from carioca_client.words.front_ends import Medium
from carioca_client.words.narration import move_command
from carioca_client.words.vocabulary import MOVES
from carioca_client.words.wording import Words
from carioca_engine.bots import LEVELS
from carioca_engine.hand import Hand
from carioca_engine.moves import BUY, DRAW, PASS, TAKE, LayOff
from carioca_engine.rules.presets import preset
from carioca_engine.self_play import next_move
from carioca_engine.sheet import ScoreSheet
from tests.support.languages import ENGLISH, SPANISH
from tests.support.positions import discard, drawn, lay_down, lay_off, on_table, position, swap
from tests.support.screens import typist_at

OTHER = "2S 3S 4D"


def typing(hand, *lines, words=ENGLISH):
    typist = typist_at(hand, words)
    for line in lines:
        typist.enter(line)
    return typist


@pytest.mark.parametrize(
    ("line", "move"),
    [
        *(
            (line, DRAW)
            for line in ("robar", "draw", "r", "d", " ROBAR del mazo ", "tomar del mazo")
        ),
        *((line, TAKE) for line in ("tomar", "take", "t", "tomar 2t", "robar del descarte")),
    ],
)
def test_a_draw_is_typed_in_either_language_or_by_a_letter(line, move):
    assert typing(position("7H 8H 9H", OTHER), line).played == [move]


@pytest.mark.parametrize(
    "line", ["botar 7h", "discard 7 of hearts", "7h", "7", "bo 7♥", "botar 7c"]
)
def test_a_card_alone_discards_it(line):
    assert typing(drawn("7H 8H 9H", OTHER), line).played == [discard("7H")]


def test_a_spanish_command_on_an_english_screen_still_asks_about_c():
    typist = typing(drawn("7H 7C 9H", OTHER), "botar 7c")
    assert typist.played == []
    assert typist.lines("") == ["discard 7♥", "discard 7♣"]


@pytest.mark.parametrize("line", ["q", "a"])
def test_a_letter_that_is_both_a_card_and_a_command_is_asked_about(line):
    typist = typing(drawn("QH AS 9H", OTHER), line, words=SPANISH)
    assert typist.played == []
    assert typist.scene.reply.text.startswith("¿Cuál:")


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("discard 7h", "First draw from the stock"),
        ("take 9s", "Only the top discard can be had, 2♣"),
        ("buy", "There is no buying at this table"),
        ("drwa", 'Did you mean "draw"?'),
        ("rematch", '"rematch" cannot be used now'),
        ("start", "already started"),
        ("scores please", 'leave out "please"'),
    ],
)
def test_a_mistake_gets_a_sentence_and_changes_nothing(line, sentence):
    typist = typing(position("7H 8H 9H", OTHER), line)
    assert sentence in typist.scene.reply.text
    assert typist.played == []


@pytest.mark.parametrize("line", ["d", "draw", "7h", "lay"])
def test_a_move_out_of_turn_is_told_whose_turn_it_is(line):
    typist = typing(drawn("7H 8H 9H", OTHER), "9h", line)
    assert typist.scene.reply.text == "It is not your turn yet: Sur is playing."


@pytest.mark.parametrize(
    "line",
    ["bajar", "l", "lay 7s 7d 7h / qd 9d jk 10d", "bajar qd,9d,jk,10d,7,7,7", "bajar te"],
)
def test_a_lay_down_is_found_or_put_in_order(line):
    hand = drawn("7S 7D 7H QD 9D JK 10D 2C", OTHER, contract="TE")
    typing(hand, line)
    assert on_table(hand).endswith("/ 9D 10D JK QD")


def test_laying_down_too_soon_says_how_many_cards_are_missing():
    typist = typing(drawn("5H 6H 7H 8H 7S 7D", OTHER, contract="TE"), "lay")
    assert typist.scene.reply.text == "You cannot lay down yet: you need 1 more card."


def test_a_contract_is_named_where_players_choose_theirs():
    hand = drawn("7S 7D 7H 8S 8D 8H 9S 9D 9H 2C", OTHER, rules="loca", hands=("TT", "TTT"))
    assert typing(hand, "bajar tt").played[0].contract == "TT"


def down(held, **rest):
    return drawn(held, OTHER, table=["9S 9D 9C / 5H 6H 7H 8H"], contract="TE", **rest)


@pytest.mark.parametrize(
    "line", ["add 9h 2", "agregar 9h al juego 2", "add 2 9h", "a 9 de corazones a 2"]
)
def test_a_lay_off_names_its_meld_in_any_usual_way(line):
    assert typing(down("9H 2C"), line).played == [lay_off("9H", 1)]


def test_a_card_that_fits_two_melds_is_asked_about():
    typist = typing(down("9H 2C"), "add 9h")
    assert typist.played == []
    assert typist.lines("") == ["add 9♥ 1", "add 9♥ 2"]


def test_several_cards_go_on_in_the_order_that_fits():
    hand = down("3H 4H 2C")
    typing(hand, "add 3h 4h")
    assert on_table(hand).endswith("3H 4H 5H 6H 7H 8H")


def test_the_player_can_name_a_jokers_end():
    assert typing(down("JK 2C"), "agregar jk 2 inicio").played == [lay_off("JK", 1, low=True)]


@pytest.mark.parametrize(("end", "low"), [("inicio", True), ("final", False)])
def test_a_jokers_end_holds_when_other_cards_go_with_it(end, low):
    played = typing(down("JK 9H 2C KS"), f"agregar jk 9h 2 {end}").played
    assert set(played) == {lay_off("9H", 1), lay_off("JK", 1, low=low)}
    assert typing(down("JK 9H 2C KS"), f"agregar jk 9h {end}").played == []


def test_add_alone_offers_everything_that_fits_and_enter_accepts():
    typist = typing(down("4H 9C 2C"), "add")
    assert (typist.played, typist.scene.question.text) == ([], "Add 4♥ to 2, 9♣ to 1?")
    typist.enter("")
    assert typist.played == [lay_off("4H", 1, low=True), lay_off("9C", 0)]


@pytest.mark.parametrize("card", ["JK", "9H"])
def test_discarding_a_joker_or_a_card_that_fits_is_confirmed_first(card):
    for refusing in ("", "no", "scores"):
        assert typing(down("JK 9H 2C"), card, refusing, "yes").played == []
    assert typing(down("JK 9H 2C"), card, "sí").played == [discard(card)]


def test_the_last_card_is_discarded_without_a_question():
    assert typing(down("9H"), "9h").played == [discard("9H")]


def test_a_swap_asks_where_the_joker_goes():
    hand = drawn("6H 2C", OTHER, table=["9S 9D 9C / 5H JK 7H 8H"], rules="shanghai-us")
    typist = typing(hand, "swap 6h")
    assert typist.lines("") == ["swap 6♥ 2 1", "swap 6♥ 2 2", "swap 6♥ 2 2 low"]
    typist.enter("cambiar 6h 2 2")
    assert typist.played == [swap("6H", 1, 1)]


def test_a_turn_is_told_in_one_sentence_and_a_buy_before_the_draw_it_held_up():
    typist = typing(position("7H 8H 9H", OTHER, OTHER, rules="may-i", stock="AS KS QS"), "draw")
    typist.table.play_as(1, BUY)
    typist.enter("7h")
    typist.table.play_as(1, DRAW)
    typist.table.play_as(1, PASS)
    told = [news.text for news in typist.scene.news]
    assert told == ["Sur bought 2♣", "You drew K♠ and discarded 7♥", "Sur drew from the stock"]


@pytest.mark.parametrize(
    ("rules", "language"), [("loca", "es"), ("shanghai-us", "en"), ("mix", "es")]
)
def test_every_suggestion_and_every_written_move_is_read_back_as_legal(rules, language):
    words = Words(language)
    rng = Random(3)
    hand = Hand(ScoreSheet(preset(rules).with_hands_drawn(rng), 4), 0, rng.shuffle)
    bots = [LEVELS["medium"](rng)] * 4
    while not hand.public.ending and len(hand.public.history) < 120:
        seat, move = next_move(hand, bots)
        options = TurnOptions(hand.views[seat])
        if seat in hand.public.deciders():
            request = read_line(
                words, move_command(words, move, hand.public), MOVES, options.commands, options
            )
            (read,) = read_moves(words, request.command, request.text, options)
            assert read == move or (isinstance(move, LayOff) and read.card == move.card)
        if seat == 0:
            typist = typist_at(hand, words=words)
            for command in options.commands:
                for line in typist.lines(words.area("words")[command].split()[0]):
                    request = read_line(words, line, MOVES, options.commands, options)
                    options.view.check(read_moves(words, request.command, request.text, options)[0])
        hand.play(seat, move)


WORDS = (
    "bajar lay add agregar swap botar robar tomar a b 1 2 10 99 -1 ² / , jk 9h 6h 7 c as de al TE"
)
PIECES = st.sampled_from([*WORDS.split(), "low", "todo", "move", "summary", "sort"]) | st.text(
    max_size=3
)


@settings(max_examples=250)
@given(st.lists(PIECES, max_size=6), st.sampled_from([" ", ""]), st.booleans())
def test_any_line_is_a_legal_move_or_changes_nothing(pieces, between, is_down):
    table = ["9S 9D 9C / 5H JK 7H 8H"] * is_down
    held = "6H 9H JK 7S 7D 7C 7H 8H AS"
    hand = drawn(held, OTHER, table=table, rules="shanghai-us", contract="TE")
    typist = typist_at(hand)
    line = between.join(pieces)
    typist.suggest(line)
    typist.enter(
        line
    )  # an illegal move would be refused by the engine, and be missing from `played`
    assert [move for _, move, _ in hand.public.history] == typist.played
    assert not typist.scene.reply or typist.scene.reply.text.isprintable()
    assert not (typist.scene.reply and typist.played)


def test_a_typed_run_keeps_the_jokers_end():
    hand = drawn("7S 7D 7H JK 9D 10D JD 2C", OTHER, contract="TE")
    assert typing(hand, "lay 7s 7d 7h / jk 9d 10d jd").played == [
        lay_down("7S 7D 7H / JK 9D 10D JD", "TE")
    ]


def test_a_hint_is_withdrawn_once_the_table_moves_on():
    hand = position("7H 8H 9H", OTHER, OTHER, rules="may-i")
    hand.public.turn = 2
    hand.play(2, DRAW)
    typist = typing(hand, "hint")
    assert typist.lines("") in (["buy"], ["pass"])
    typist.table.play_as(2, PASS)
    assert (typist.lines(""), typist.scene.reply) == ([], None)


@pytest.mark.parametrize(
    ("line", "move"), [("robo", DRAW), ("yo saco", DRAW), ("tomo", TAKE), ("I take", TAKE)]
)
def test_a_draw_is_typed_as_it_is_said_at_a_table(line, move):
    assert typing(position("7H 8H 9H", OTHER), line).played == [move]


def test_a_whole_turn_is_typed_in_the_first_person():
    hand = drawn("7S 7D 7H 8S 8D 8H KS 2C", OTHER, contract="TT")
    typist = typing(hand, "me bajo", "boto el rey de pica")
    assert (len(hand.public.melds), typist.played[1:]) == (2, [discard("KS")])


@pytest.mark.parametrize(
    ("line", "move"), [("sí", BUY), ("s", BUY), ("¡Si!", BUY), ("yes", BUY), ("no", PASS)]
)
def test_the_question_of_a_buy_takes_yes_or_no(line, move):
    hand = position("7H 8H 9H", OTHER, OTHER, rules="may-i")
    hand.public.turn = 2
    hand.play(2, DRAW)
    assert typist_at(hand).lines(line)[0] == move_command(ENGLISH, move)
    assert typing(hand, line).played == [move]


def test_yes_buys_nothing_on_ones_own_turn():
    typist = typing(position("7H 8H 9H", OTHER, OTHER, rules="shanghai-us"), "yes")
    assert (typist.played, typist.scene.reply.text) == ([], "There is no question to answer now.")


def test_a_wrong_word_after_a_command_gets_the_right_ones():
    typist = typing(position("7H 8H 9H", OTHER), "sort colour")
    assert typist.scene.reply.text.endswith("It can be melds, rank or suit.")


@pytest.mark.parametrize(("plain", "asked"), [(False, "Choose with ↓"), (True, "swap 6♥ 2 2 low")])
def test_a_swap_is_pointed_out_and_its_choices_are_listed_once(plain, asked):
    hand = drawn("6H 2C", OTHER, table=["9S 9D 9C / 5H JK 7H 8H"], rules="shanghai-us")
    typist = typist_at(hand, Words("en", Medium.PLAIN if plain else Medium.SCREEN))
    assert typist.scene.hand.need.endswith("for a joker you have: 6♥")
    typist.enter("swap")
    assert asked in typist.scene.reply.text


def test_the_move_that_a_hint_advised_is_not_taken_for_a_slip():
    def holding_a_joker_too_many():
        melds = ["7H 7S JK / 9H 9S JK", "4H 4S JK / 5H 5S JK"]
        return drawn("JK 8C 2C", "QD", table=melds, contract="TT")

    assert typing(holding_a_joker_too_many(), "discard JK").played == []
    assert typing(holding_a_joker_too_many(), "hint", "discard JK").played == [discard("JK")]
