"""Contracts in the words of published rule sheets."""

import pytest

from carioca_client.files.saved_rules import find_rules
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words
from carioca_engine.contracts import NAMED, read_contract
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from carioca_engine.rules.rules_file import read_rules
from carioca_engine.rules.typed_contracts import typed_contract, typed_contracts
from tests.support.positions import refused

WRITTEN = {
    "TT": "2 sets of 3 | two books | Two Groups of Three | 2 tercias | dos piernas | 2 x tríos"
    " | two three-of-a-kinds | 2 sets of 3 or more cards | 2 tricas | 2 3-card sets",
    "TE": "one set & one run | a book and a sequence | una tercia y una corrida"
    " | 1 set of three of a kind, 1 run of four cards of the same suit"
    " | 3 of a kind + 4 in a row | un trío con una escalera de color",
    "EE": "2 straights | two 4-card runs | 2 escaleras de cuatro cartas del mismo palo"
    " | 2 sequences of 4 cards each | 2 runs of 4+",
    "2Pk": "2 sets of 4 | dos cuartetos | two four of a kind | 2 grupos de 4 cartas iguales",
    "T5": "1 set of 5 | five of a kind | un quinteto | una quina | cinco cartas iguales",
    "2T6": "2 sets of six | dos senas",
    "T+E7": "1 trío y 1 seguidilla de 7 o más cartas | a set and a seven-card straight",
    "6P": "six pairs | 6 sets of 2 | seis parejas | the six pairs",
    "Esu": "escalera sucia | dirty straight",
    "Ere": "escalera real | una escala real de 13 cartas | run of thirteen | la escala real",
}


@pytest.mark.parametrize("code", WRITTEN)
def test_a_contract_is_read_as_people_write_it(code):
    read = {text: typed_contract(text).code for text in WRITTEN[code].split(" | ")}
    assert read == dict.fromkeys(read, code)


@pytest.mark.parametrize(
    "text",
    [
        "2 sets of 3, 1 set & 1 run, 2 runs",
        "Round 1: two books. Round 2: one book and one run. Round 3: two runs.",
        "1ra mano: 2 tríos. Segunda mano: trío y escala. Última mano: 2 escalas",
        "First hand: two sets; 2nd hand: a set and a run; last hand: two runs",
        "1° dos tríos, 2° un trío y una escala, 3° dos escalas",
        "1. dos tercias\n2. una tercia y una corrida\n3. dos corridas",
    ],
)
def test_a_list_of_hands_may_be_numbered(text):
    assert [contract.code for contract in typed_contracts(text)] == ["TT", "TE", "EE"]


def test_a_file_needs_no_quotes_around_the_words():
    assert read_rules("hands = [2 sets of 4, one set & one run]", "casa").hands == ("2Pk", "TE")


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("code", [*NAMED, "T5", "2T6", "T5+E7", "T+T5"])
def test_a_contracts_own_words_are_read_back(code, language):
    assert typed_contract(contract_words(Words(language), code)).code == code


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("1 set of 7", "meld_size"),
        ("a run of 2", "meld_size"),
        ("a pair of runs", "unknown_contract"),
        ("2 sets or 2 runs", "unknown_contract"),
        ("un póker de 5", "unknown_contract"),
        ("8 of one colour", "unknown_contract"),
    ],
)
def test_words_that_ask_for_something_else_are_refused(text, refusal):
    with refused(refusal):
        typed_contract(text)


def test_a_released_code_that_looks_like_a_set_of_five_keeps_its_meaning():
    assert [shape.size for shape in read_contract("T5P").shapes] == [3, 2, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"hands": "T5", "distinct_suits": True}, "set_exceeds_suits"),
        ({"hands": "T6", "decks": 1}, "set_exceeds_decks"),
    ],
)
def test_long_sets_that_no_cards_could_make_are_refused(settings, refusal):
    with refused(refusal):
        with_settings(preset("chilena"), settings)


def test_one_deck_makes_a_set_of_five_with_a_joker():
    assert with_settings(preset("chilena"), {"hands": "2T5", "decks": 1}).hands == ("2T5",)


@pytest.mark.parametrize(
    ("text", "hands", "deal"),
    [("2 runs", ("EE",), 12), ("TT, escala real", ("TT", "Ere"), 12), ("3 quinas", ("3T5",), 14)],
)
def test_a_contract_alone_gives_rules_to_practise_it(text, hands, deal):
    rules = find_rules(Words("en"), text)
    assert (rules.hands, rules.deal, rules.name) == (hands, deal, "chilena*")
