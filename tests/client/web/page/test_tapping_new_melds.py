"""Putting down further melds on the page."""

from tests.support.positions import drawn, holding, on_table
from tests.support.staged_page import do, held


def test_a_new_meld_is_one_tap_or_is_chosen_card_by_card(staged):
    cards, mine = "5H 5S 5D 7C 8C 9C JK 2D 3H", ["KS KH KD / QS QH QD"]
    table = staged.sit_at(drawn(cards, "2S 3S 4D", table=mine, new_melds=True))
    staged.tap(do("new_meld"))
    assert on_table(table.cards).endswith("5S 5H 5D")
    staged.tap(do("choose_cards"), *map(held, ["JK", "7C", "8C", "9C"]), do("lay_down_chosen"))
    assert on_table(table.cards).endswith("JK 7C 8C 9C")
    assert holding(table.cards, 0) == "2D 3H"
