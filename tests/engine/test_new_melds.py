"""Putting down further melds, where the rules have `new_melds`."""

from random import Random

import pytest

from carioca_engine.bots import LEVELS
from carioca_engine.bots.expert import advise
from carioca_engine.bots.expert.advice import Reason
from carioca_engine.cards import read_cards
from carioca_engine.moves import TAKE, NewMeld
from carioca_engine.shedding import shedding_plan, typed_new_melds
from carioca_engine.sheet import Ending
from tests.support.new_meld_cases import assert_new_melds_agree, new_meld_case
from tests.support.positions import (
    discard,
    drawn,
    groups,
    lay_down,
    lay_off,
    on_table,
    position,
    refused,
)

TABLE = ["KS KH KD / QS QH QD"]
OTHER = "AS AH 3D 8C"


def new(text, run=False):
    return NewMeld(tuple(read_cards(text)), run)


def down_with(cards, start=drawn, **settings):
    return start(cards, OTHER, table=TABLE, **{"new_melds": True} | settings)


def test_a_new_meld_goes_on_the_table_and_takes_lay_offs():
    hand = down_with("5H 6H 7H 8H 9H 2S 2D")
    hand.play(0, new("5H 6H 7H 8H", run=True))
    hand.play(0, lay_off("9H", meld=2))
    assert on_table(hand).endswith("5H 6H 7H 8H 9H")
    assert (hand.public.counts[0], hand.views[0].cards) == (2, read_cards("2S 2D"))


@pytest.mark.parametrize(
    ("move", "settings", "refusal"),
    [
        (new("5H 5S 5D"), {"new_melds": False}, "no_new_melds"),
        (new("5H 5S"), {}, "new_meld_too_short"),
        (new("5H 6H 7H", run=True), {}, "new_meld_too_short"),
        (new("5H JK JK"), {}, "too_many_jokers"),
        (new("5H 5S 6H"), {}, "not_a_set"),
        (new("5H 5S 5C"), {}, "card_not_held"),
        (new("5H 5H 5S"), {"distinct_suits": True}, "suits_repeat"),
    ],
)
def test_a_new_meld_obeys_the_rules_for_melds(move, settings, refusal):
    with refused(refusal):
        down_with("5H 5H 5S 5D 6H 7H JK JK", **settings).play(0, move)


@pytest.mark.parametrize("at_once", [False, True])
def test_only_a_player_who_may_lay_off_puts_one_down(at_once):
    hand = drawn("KS KH KD QS QH QD 5H 5S 5D 9C", OTHER, new_melds=True, lay_off_at_once=at_once)
    with refused("lay_down_first"):
        hand.play(0, new("5H 5S 5D"))
    hand.play(0, lay_down(TABLE[0]))
    assert (new("5S 5H 5D") in hand.views[0].legal_moves()) == at_once


def test_a_new_meld_of_the_last_cards_goes_out_unless_a_discard_is_due():
    hand = down_with("5H 5S 5D")
    hand.play(0, new("5H 5S 5D"))
    assert hand.public.ending is Ending.OUT
    with refused("keep_a_discard"):
        down_with("5H 5S 5D", out_by_discarding=True).play(0, new("5H 5S 5D"))


@pytest.mark.parametrize(("held", "ending"), [("5S 9H", None), ("5S", Ending.NOTHING_FITS)])
def test_a_hand_is_not_blocked_while_someone_holds_enough_cards_for_a_new_meld(held, ending):
    table = ["KS KH KD", "QS QH QD QC"]
    settings = {"new_melds": True, "decks": 1, "jokers_per_deck": 0}
    hand = drawn("KC 7D 8S", held, table=table, **settings)
    hand.play(0, lay_off("KC"))
    hand.play(0, discard("7D"))
    assert hand.public.ending is ending


def test_the_plan_keeps_for_a_run_a_card_that_also_fits_on_the_table():
    view = down_with("9S 10S JS QS 8S KC 2D 3C").views[0]
    assert shedding_plan(view) == [new("8S 9S 10S JS QS", run=True), lay_off("KC")]


def test_cards_for_several_melds_may_be_given_in_any_order():
    view = down_with("5H 9C 7C 5S 8C 5D JK 2D").views[0]
    moves = typed_new_melds(view, groups("5H 9C 7C 5S 8C 5D JK"))
    assert sorted(len(move.cards) for move in moves) == [3, 4]


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_bot_takes_the_card_that_makes_a_meld_and_puts_it_down(level):
    hand, bot = down_with("5H 5S 9C 2D", position, upcard="5D"), LEVELS[level](Random(0))
    assert bot.choose(hand.views[0]) == TAKE
    hand.play(0, TAKE)
    assert bot.choose(hand.views[0]) == new("5S 5H 5D")


def test_the_expert_keeps_a_pair_that_could_become_a_meld():
    assert advise(down_with("9H 9S 8C 2D 4S").views[0]).move == discard("8C")


def test_the_hint_knows_new_melds():
    before = down_with("10H 10S 9C 2D 4S", position, upcard="10D").views[0]
    assert advise(before).reason is Reason.TAKE_FOR_NEW_MELD
    assert advise(before.after(TAKE)).reason is Reason.NEW_MELD


def test_new_melds_agree_with_an_exhaustive_search():
    rng = Random(0)
    for _ in range(40):
        assert_new_melds_agree(new_meld_case(rng))
