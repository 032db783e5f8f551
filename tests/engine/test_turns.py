from random import Random

import pytest

from carioca_engine.cards import JOKER, write_cards
from carioca_engine.hand import Hand
from carioca_engine.legality import (
    check_may_lay_down,
    check_may_lay_off,
    check_may_swap,
    check_playing,
)
from carioca_engine.moves import BUY, DRAW, PASS, TAKE
from carioca_engine.public import BUYING, DRAWING, OVER
from carioca_engine.rules.presets import preset
from carioca_engine.sheet import Ending, ScoreSheet
from tests.support.positions import (
    discard,
    drawn,
    holding,
    lay_down,
    lay_off,
    on_table,
    pass_turn,
    position,
    refused,
    swap,
)

OTHER = "2D 9C KD"
TWO_TRIOS = "7S 7H 7D / 9S 9H 9D"
READY = "7S 7H 7D 9S 9H 9D 7C KS"


@pytest.mark.parametrize(("players", "decks"), [(2, 2), (4, 2), (5, 3), (6, 3), (7, 4), (8, 4)])
def test_the_decks_grow_with_the_table(players, decks):
    hand = Hand(ScoreSheet(preset("chilena"), players), 0, Random(1).shuffle)
    assert [len(view.cards) for view in hand.views] == [12] * players
    assert len(hand.stock) == hand.public.stock == decks * 54 - 12 * players - 1


def test_a_joker_may_be_the_first_upcard():
    def joker_up(deck):
        deck.insert(len(deck) - 25, deck.pop())

    assert Hand(ScoreSheet(preset("chilena"), 2), 0, joker_up).public.discards == [JOKER]


def test_a_turn_is_a_draw_and_a_discard_and_play_runs_on():
    hand = position("3S 4S", OTHER, stock="QH")
    hand.play(0, DRAW)
    hand.play(0, discard("3S"))
    hand.play(1, TAKE)
    assert (holding(hand, 0), holding(hand, 1)) == ("4S QH", OTHER + " 3S")
    assert write_cards(hand.public.discards) == "2C"


def test_one_draws_first_and_only_once():
    hand = position("3S 4S", OTHER)
    with refused("draw_first"):
        hand.play(0, discard("3S"))
    with refused("not_your_turn", seat=0):
        hand.play(1, DRAW)
    hand.play(0, DRAW)
    with refused("already_drew"):
        hand.play(0, TAKE)


@pytest.mark.parametrize("late", [discard("KS"), lay_off("7C")])
def test_a_second_discard_or_a_lay_off_after_the_discard_is_refused(late):
    hand = drawn("3S 7C KS", OTHER, table=[TWO_TRIOS])
    hand.play(0, discard("3S"))
    with refused("not_your_turn"):
        hand.play(0, late)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (discard("AH"), "card_not_held"),
        (lay_down("7S 7S 7D / 9S 9H 9D"), "card_not_held"),
        (lay_down("7S 7H 7D"), "not_the_contract"),
        (lay_down("7S 7H 7D 7C / 9S 9H 9D"), "wrong_meld_size"),
        (lay_down("7S 7H / 9S 9H 9D"), "wrong_meld_size"),
        (lay_down("7S 7H KS / 9S 9H 9D"), "not_a_set"),
        (lay_down(TWO_TRIOS, "TE"), "contract_not_open"),
        (lay_off("7C"), "lay_down_first"),
        (BUY, "nothing_for_sale"),
        (PASS, "nothing_for_sale"),
    ],
)
def test_a_move_that_no_menu_offers_is_refused_and_changes_nothing(move, why):
    hand = drawn(READY, OTHER, table=["", "7S 7H 7D / 3S 3H 3D"])
    with refused(why):
        hand.play(0, move)
    assert (holding(hand, 0), hand.public.history) == (READY, [])


def test_only_the_discard_follows_a_lay_down_and_lay_offs_come_later():
    hand = drawn(READY + " 3S 3H 3D 4S 4H 4D", OTHER)
    hand.play(0, lay_down(TWO_TRIOS))
    with refused("lay_off_next_turn"):
        hand.play(0, lay_off("7C"))
    hand.play(0, discard("KS"))
    pass_turn(hand)
    hand.play(0, DRAW)
    with refused("already_down"):
        hand.play(0, lay_down("3S 3H 3D / 4S 4H 4D"))
    hand.play(0, lay_off("7C"))
    assert on_table(hand) == "7S 7H 7D 7C / 9S 9H 9D"


def test_a_twin_can_be_laid_off_on_anyones_trio():
    hand = drawn("4S KS", OTHER, table=[TWO_TRIOS, "4S 4H 4D"])
    hand.play(0, lay_off("4S", 2))
    assert on_table(hand).endswith("4S 4H 4D 4S")


def test_a_run_that_has_grown_takes_the_next_card():
    hand = drawn("3H 4H KS", OTHER, table=["5H 6H 7H 8H"])
    with refused("does_not_fit"):
        hand.play(0, lay_off("3H", low=True))
    hand.play(0, lay_off("4H", low=True))
    hand.play(0, lay_off("3H", low=True))
    assert on_table(hand) == "3H 4H 5H 6H 7H 8H"


def test_a_card_that_fits_two_melds_is_offered_for_both():
    hand = drawn("9H KS", OTHER, table=["9S 9D 9C / 5H 6H 7H 8H"])
    assert hand.views[0].lay_offs() == [lay_off("9H", 0), lay_off("9H", 1)]


def test_the_joker_limit_counts_lay_offs_too():
    hand = drawn("JK KS", OTHER, table=["9S 9D JK"])
    with refused("too_many_jokers", limit=1):
        hand.play(0, lay_off("JK"))
    with refused("no_such_meld"):
        hand.play(0, lay_off("JK", 1))


def test_lay_off_at_once_and_longer_melds_each_let_the_seventh_card_go():
    hand = drawn(READY, OTHER, lay_off_at_once=True)
    hand.play(0, lay_down(TWO_TRIOS))
    hand.play(0, lay_off("7C"))
    longer = drawn(READY, OTHER, longer_melds=True)
    longer.play(0, lay_down("7S 7H 7D 7C / 9S 9H 9D"))
    assert holding(hand, 0) == holding(longer, 0) == "KS"


def test_the_last_card_may_be_laid_off_unless_players_go_out_by_discarding():
    hand = drawn("7C", OTHER, table=[TWO_TRIOS])
    hand.play(0, lay_off("7C"))
    assert hand.public.ending is Ending.OUT
    with refused("hand_over"):
        hand.play(1, DRAW)
    strict = drawn("7C", OTHER, table=[TWO_TRIOS], rules="clasica")
    assert strict.views[0].legal_moves() == [discard("7C")]
    with refused("keep_a_discard"):
        strict.play(0, lay_off("7C"))


def test_a_lay_down_of_the_whole_hand_needs_no_discard():
    hand = drawn("7S 7H 7D 9S 9H 9D", OTHER, out_by_discarding=True)
    hand.play(0, lay_down(TWO_TRIOS))
    assert hand.result().winner == 0


def test_a_swapped_joker_is_laid_off_in_the_same_move():
    hand = drawn("7H KS", OTHER, table=["5H 6H JK 8H / 9S 9D 9C"], joker_swap=True)
    assert set(hand.views[0].lay_offs()) == {
        swap("7H", 0, 0),
        swap("7H", 0, 0, low=True),
        swap("7H", 0, 1),
    }
    hand.play(0, swap("7H", 0, 1))
    assert (on_table(hand), holding(hand, 0)) == ("5H 6H 7H 8H / 9S 9D 9C JK", "KS")


@pytest.mark.parametrize(
    ("move", "allowed", "why"),
    [
        (swap("7H", 0, 0), False, "no_joker_swap"),
        (swap("7S", 0, 0), True, "frees_no_joker"),
        (swap("9H", 1, 1), True, "frees_no_joker"),
        (swap("7H", 0, 1), True, "does_not_fit"),
        (swap("7H", 0, 5), True, "no_such_meld"),
    ],
)
def test_a_swap_needs_the_setting_a_run_its_card_and_a_place_for_the_joker(move, allowed, why):
    hand = drawn("7H 7S 9H", OTHER, table=["5H 6H JK 8H / 9S 9D JK"], joker_swap=allowed)
    with refused(why):
        hand.play(0, move)


def test_twin_trios_are_allowed_unless_banned():
    twins = "7S 7H 7D / 7S 7H JK"
    hand = drawn("7S 7H 7D 7S 7H JK KS", OTHER)
    hand.play(0, lay_down(twins))
    assert on_table(hand) == twins
    banned = drawn("7S 7H 7D 7S 7H JK KS", OTHER, ban_twin_trios=True)
    assert banned.views[0].layout().missing
    with refused("no_twin_trios"):
        banned.play(0, lay_down(twins))


def test_the_first_turn_ban_lasts_one_round():
    hand = position(READY, READY, ban_first_turn_lay_down=True)
    for seat in (0, 1):
        hand.play(seat, DRAW)
        with refused("no_first_turn_lay_down"):
            hand.play(seat, lay_down(TWO_TRIOS))
        hand.play(seat, discard("KS"))
    hand.play(0, DRAW)
    hand.play(0, lay_down(TWO_TRIOS))
    assert on_table(hand) == TWO_TRIOS


def test_taking_the_discard_once_down_can_be_banned():
    hand = position("KS", OTHER, table=[TWO_TRIOS], ban_taking_once_down=True)
    with refused("no_taking_once_down"):
        hand.play(0, TAKE)
    pass_turn(hand)
    assert hand.views[1].legal_moves() == [DRAW, TAKE]


def test_discarding_a_joker_or_the_card_just_taken_can_be_banned():
    hand = position("JK KS", OTHER, ban_discarding_joker=True, ban_discarding_taken=True)
    hand.play(0, TAKE)
    with refused("no_discarding_joker"):
        hand.play(0, discard("JK"))
    with refused("no_discarding_taken", card="2C"):
        hand.play(0, discard("2C"))
    assert hand.views[0].legal_moves() == [discard("KS")]


def test_the_discard_bans_lift_when_they_forbid_every_card():
    hand = position("JK", OTHER, ban_discarding_joker=True, ban_discarding_taken=True)
    hand.play(0, TAKE)
    assert set(hand.views[0].legal_moves()) == {discard("JK"), discard("2C")}
    hand.play(0, discard("JK"))


@pytest.mark.parametrize(
    "check", [check_playing, check_may_lay_down, check_may_lay_off, check_may_swap]
)
def test_a_seat_that_is_not_playing_is_told_why_before_it_names_a_move(check):
    hand = position(READY, OTHER, table=["", TWO_TRIOS])
    with refused("not_your_turn", seat=0):
        check(hand.public, 1)
    for phase, code in (DRAWING, "draw_first"), (BUYING, "buy_window_open"), (OVER, "hand_over"):
        hand.public.phase = phase
        with refused(code):
            check(hand.public, 0)


def test_a_playing_seat_is_told_what_it_may_not_do_yet_before_it_names_a_move():
    hand = drawn(READY, OTHER)
    check_may_lay_down(hand.public, 0)
    for check in check_may_lay_off, check_may_swap:
        with refused("lay_down_first"):
            check(hand.public, 0)
    hand.play(0, lay_down(TWO_TRIOS))
    with refused("already_down"):
        check_may_lay_down(hand.public, 0)
    for check in check_may_lay_off, check_may_swap:
        with refused("lay_off_next_turn"):
            check(hand.public, 0)
    check_may_swap(drawn(READY, OTHER, swap_before_down=True).public, 0)
