"""Putting down further melds from a terminal."""

import pytest

from carioca_client.presenter.play.options import TurnOptions
from carioca_client.terminal.language.completion import suggest
from tests.support.languages import ENGLISH
from tests.support.positions import drawn, holding, on_table
from tests.support.screens import typist_at

TABLE = "KS KH KD / QS QH QD"


def down_with(cards="5H 5S 5D 7C 8C 9C JK KC 2D", **settings):
    return drawn(cards, "2S 3S 4D", table=[TABLE], **{"new_melds": True} | settings)


@pytest.mark.parametrize(
    ("line", "melds"),
    [
        ("lay 5h 5s 5d", "5H 5S 5D"),
        ("bajar 5 5 5", "5H 5S 5D"),
        ("add 5h 5s 5d", "5H 5S 5D"),
        ("lay jk 7c 8c 9c", "JK 7C 8C 9C"),
        ("lay 5h 5s 5d / 7c 8c 9c jk", "5H 5S 5D / 7C 8C 9C JK"),
        ("lay", "5S 5H 5D"),
    ],
)
def test_a_new_meld_is_typed_as_a_lay_down_is(line, melds):
    hand = down_with()
    typist_at(hand, ENGLISH).enter(line)
    assert on_table(hand) == f"{TABLE} / {melds}"


def test_adding_all_puts_down_the_new_melds_too():
    hand = down_with()
    typist_at(hand, ENGLISH).enter("add all")
    assert holding(hand, 0) == "2D"


@pytest.mark.parametrize("line", ["lay 5h 5s", "lay 5h 7c 8c", "lay 5h 5s 5d / 7c 8c 9c"])
def test_nothing_goes_down_unless_all_that_is_typed_is_right(line):
    hand = down_with()
    typist_at(hand, ENGLISH).enter(line)
    assert on_table(hand) == TABLE


def test_completion_offers_the_new_melds():
    offered = suggest(ENGLISH, "lay 5", TurnOptions(down_with().views[0]), {})
    assert "lay 5♠ 5♥ 5♦" in [suggestion.line for suggestion in offered]
