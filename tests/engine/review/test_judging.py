"""Mistakes planted in positions, and moves that the review must leave alone."""

import pytest

from carioca_engine.cards import write_cards
from carioca_engine.moves import BUY, DRAW, PASS, TAKE, SwapToHand
from carioca_engine.review.assessment import Fault
from carioca_engine.review.judging import judge, judge_choices
from carioca_engine.rules.presets import preset
from tests.support.positions import (
    card,
    discard,
    drawn,
    in_the_last_hand,
    lay_down,
    lay_off,
    position,
)

ANY = "2S 4S 6S 8S 10S QS 3D 5D 7D 9D JD KD"
TRIOS = ["7S 7H 7D / 9S 9H 9D"]
RUN_AND_TRIO = ["4H 5H 6H 7H / 9S 9H 9D"]
TWO_TRIOS_HELD = "7S 7H 7D KS KH KC 2C 4D 5S 9H JC QD AH"
TWO_PAIRS_HELD = "7S 7H 8D 4S 4H 2C 3D 5S 9H JC QD 6H"
RIVAL_DOWN = ["", "KH KD KC / 9S 9H 9D"]
A_JOKER_TO_FREE = {
    "table": ["", "4H JK 6H 7H / 9S 9H 9D"],
    "contract": "TE",
    "joker_swap": True,
    "swap_before_down": True,
}


def offered_out_of_turn(held, upcard):
    hand = position(ANY, held, ANY, upcard=upcard, contract="TT", rules="contract")
    hand.play(0, DRAW)
    return hand


def just_down(held, melds):
    hand = drawn(held, ANY)
    hand.play(0, lay_down(melds))
    return hand


def after_a_rival_took(taken):
    held = "7S 7H 7D 4S 4H 2C 2D KS QD 3H 5C 5D"
    hand = position(held, ANY, ANY, upcard=taken, stock="8C 3C", contract="TTT")
    hand.public.turn = 1
    hand.play(1, TAKE)
    for seat, move in ((1, discard("QS")), (2, DRAW), (2, discard("2S")), (0, DRAW)):
        hand.play(seat, move)
    return hand


def judged(hand, move):
    view = hand.views[hand.public.deciders()[0]]
    view.check(move)
    return judge(view, move)


PLANTED = {
    "kept the last card": (
        drawn("9C KS", ANY, table=TRIOS),
        discard("KS"),
        (Fault.MISSED_GOING_OUT, lay_off("9C", 1)),
    ),
    "left the card that went out": (
        position("KS", ANY, table=TRIOS, upcard="9C"),
        DRAW,
        (Fault.MISSED_GOING_OUT, TAKE),
    ),
    "left the card that followed its own": (
        position("8H KS", ANY, table=["4H 5H 6H 7H / JS JH JD"], upcard="9H", contract="TE"),
        DRAW,
        (Fault.MISSED_GOING_OUT, TAKE),
    ),
    "put the joker at the end that stranded a card": (
        drawn("JK 2H KS", ANY, table=RUN_AND_TRIO, contract="TE"),
        lay_off("JK", 0),
        (Fault.MISSED_GOING_OUT, lay_off("JK", 0, low=True)),
    ),
    "did not lay down all its cards": (
        drawn("7S 7H 7D KS KH KC 2C", "2S 4S 6S 8S 10S QS"),
        discard("2C"),
        (Fault.MISSED_GOING_OUT, None),
    ),
    "kept a card that fitted": (
        drawn("9C KS 3D 4C", ANY, table=TRIOS),
        discard("KS"),
        (Fault.MISSED_LAY_OFF, lay_off("9C", 1)),
    ),
    "threw a card that fitted": (
        drawn("9C KS 3D 4C", ANY, table=TRIOS),
        discard("9C"),
        (Fault.MISSED_LAY_OFF, lay_off("9C", 1)),
    ),
    "broke its contract": (drawn(TWO_TRIOS_HELD, ANY), discard("KS"), (Fault.BROKE_CONTRACT, None)),
    "broke it before it could lay down": (
        drawn(TWO_TRIOS_HELD, ANY, ban_first_turn_lay_down=True),
        discard("KS"),
        (Fault.BROKE_CONTRACT, discard("AH")),
    ),
    "sat on its contract": (
        drawn(TWO_TRIOS_HELD, "3S", table=RIVAL_DOWN, deal=12),
        discard("AH"),
        (Fault.MISSED_LAY_DOWN, None),
    ),
    "laid down its cheap trio": (
        drawn("2S 2H 2D AS AH AC QS QH QD 4D 5S 6H 8C", "3S", table=RIVAL_DOWN, deal=12),
        lay_down("2S 2H 2D / QS QH QD"),
        (Fault.POOR_LAY_DOWN, None),
    ),
    "stranded a card behind the joker": (
        drawn("JK 2H KS QD AC", ANY, table=RUN_AND_TRIO, contract="TE"),
        lay_off("JK", 0),
        (Fault.POOR_LAY_OFF, lay_off("JK", 0, low=True)),
    ),
    "sat on a joker": (
        drawn("JK KS 3D 4C", "3S", table=[*TRIOS, "QS QH QD / 5S 5H 5D"], deal=12),
        discard("KS"),
        (Fault.HELD_BACK, None),
    ),
    "left the card that made the contract": (
        position("7S 7H 7D KS KH 2C 4D 5S 9H JC QD 3H", ANY, ANY, ANY, upcard="KC"),
        DRAW,
        (Fault.MISSED_CONTRACT, TAKE),
    ),
    "left a card that fitted": (
        position("KS 3D", ANY, table=TRIOS, upcard="9C"),
        DRAW,
        (Fault.MISSED_FITTING_CARD, TAKE),
    ),
    "left a joker": (
        position(TWO_PAIRS_HELD, ANY, ANY, ANY, upcard="JK"),
        DRAW,
        (Fault.MISSED_USEFUL_CARD, TAKE),
    ),
    "took an ace for nothing": (
        position("2S", ANY, table=TRIOS, upcard="AC"),
        TAKE,
        (Fault.POOR_TAKE, DRAW),
    ),
    "bought a useless card": (
        offered_out_of_turn(TWO_PAIRS_HELD + " 7C 4C", "AC"),
        BUY,
        (Fault.POOR_BUY, PASS),
    ),
    "threw a joker": (
        drawn(TWO_PAIRS_HELD + " JK", ANY, ANY, ANY),
        discard("JK"),
        (Fault.THREW_JOKER, None),
    ),
    "threw a wild two": (
        drawn(TWO_PAIRS_HELD + " KD", ANY, ANY, ANY, wild=("2",)),
        discard("2C"),
        (Fault.THREW_JOKER, None),
    ),
    "did not swap for the joker that went out": (
        drawn("7S 7C 7D 9C 10C JC 5H KD", ANY, **A_JOKER_TO_FREE),
        discard("KD"),
        (Fault.MISSED_GOING_OUT, SwapToHand(0, card("5H"))),
    ),
    "left the card that freed a joker": (
        position("7S 7C 7D 9C 10C JC KD 3S AH", ANY, upcard="5H", **A_JOKER_TO_FREE),
        DRAW,
        (Fault.MISSED_SWAP, TAKE),
    ),
    "threw the card that freed a joker": (
        drawn("7S 7C 2D 9C 10C JC KD 3S AH 5H", ANY, **A_JOKER_TO_FREE),
        discard("5H"),
        (Fault.THREW_SWAP, None),
    ),
    "broke up a trio": (
        drawn(TWO_PAIRS_HELD + " 7C", ANY, ANY, ANY),
        discard("7C"),
        (Fault.THREW_USEFUL_CARD, None),
    ),
    "threw the card that it could lay off next": (
        just_down("7S 7H 7D KS KH KC 7C 2C 4D 5S", "7S 7H 7D / KS KH KC"),
        discard("7C"),
        (Fault.THREW_FITTING_CARD, None),
    ),
    "left a cheap card when it could not lay down": (
        position(
            "AS AH KD QC JS 10H 9D 8C 7S 6H 5D JK", "3S", table=RIVAL_DOWN, contract="TEE", deal=12
        ),
        DRAW,
        (Fault.MISSED_CHEAP_CARD, TAKE),
    ),
    "kept a further meld": (
        drawn("10H 10S 10D 3C 2D 4S", ANY, table=TRIOS, new_melds=True),
        discard("4S"),
        (Fault.MISSED_NEW_MELD, None),
    ),
    "left the card for a further meld": (
        position("10H 10S 3C 2D 4S", ANY, table=TRIOS, upcard="10D", new_melds=True),
        DRAW,
        (Fault.MISSED_CARD_FOR_NEW_MELD, TAKE),
    ),
    "kept an ace": (
        drawn("AS 2D 3C", "3S", table=[*TRIOS, "QS QH QD / 5S 5H 5D"], deal=12),
        discard("2D"),
        (Fault.KEPT_DEAR_CARD, discard("AS")),
    ),
    "handed the next player their last card": (
        drawn("7S 7H 7D 4S 4H 2C 2D KS QD 3H 5C 5D 6C", "6S", ANY, table=RIVAL_DOWN),
        discard("KS"),
        (Fault.GAVE_LAY_OFF, discard("QD")),
    ),
    "threw the rank that the next player had taken": (
        after_a_rival_took("KH"),
        discard("KS"),
        (Fault.FED_RIVAL, discard("QD")),
    ),
}


@pytest.mark.parametrize("case", PLANTED)
def test_a_planted_mistake_is_found(case):
    hand, move, (fault, better) = PLANTED[case]
    found = judged(hand, move)
    assert found.fault == fault
    assert found.cost > 0
    assert found.better == (better or found.better) != move
    assert judged(hand, found.better).fault is None


def test_every_kind_of_mistake_is_planted():
    assert {fault for _, _, (fault, _) in PLANTED.values()} == set(Fault)


def test_a_useful_card_is_shown_with_the_cards_that_it_went_with():
    trio = judged(drawn(TWO_PAIRS_HELD + " 7C", ANY, ANY, ANY), discard("7C"))
    assert write_cards(trio.partners) == "7S 7H"
    held = "QD KD AD 2D 7H 8H 4C JC 9S 3S 5S 6C 10H"
    run = judged(drawn(held, ANY, ANY, ANY, contract="EE"), discard("KD"))
    assert write_cards(run.partners) == "QD AD 2D"


def test_a_near_tie_is_not_a_mistake():
    hand = drawn(TWO_PAIRS_HELD + " 10C", ANY, ANY, ANY)
    for name in ("QD", "JC", "10C", "9H"):
        assert judged(hand, discard(name)).fault is None


def test_leaving_a_card_is_no_mistake_when_any_other_goes_out_too():
    assert judged(position("7C", ANY, table=TRIOS, upcard="9C"), DRAW).fault is None


def test_the_order_of_lay_offs_is_free():
    hand = drawn("9C 7C KS 3D", ANY, table=TRIOS)
    assert judged(hand, lay_off("9C", 1)).fault is None
    assert judged(hand, lay_off("7C", 0)).fault is None


def test_keeping_back_a_card_that_would_open_a_run_to_a_rival_is_not_a_certain_mistake():
    hand = position("8H KS 3D", ANY, table=["4H 5H 6H 7H / JS JH JD"], upcard="9H", contract="TE")
    hand.public.turn = 1
    for seat, move in ((1, TAKE), (1, discard("2S")), (0, TAKE)):
        hand.play(seat, move)
    assert not judged(hand, discard("KS")).certain


def test_racing_for_the_escala_real_is_not_a_mistake_even_where_expert_would_give_up():
    hand = drawn("AH KH QH JH 10H 9H 8H 2C 3C 4C 2D 3D 9S", ANY, ANY, ANY, contract="Ere")
    in_the_last_hand(hand, (300, 345, 350, 360)).public.turns = 48
    found = judged(hand, discard("9S"))
    assert (found.better, found.fault) == (discard("AH"), None)


def test_a_mistake_costs_more_with_dearer_cards_and_with_a_rival_about_to_go_out():
    def cost(kept, rival):
        table = ["AS AH AD / 3S 3H 3D", "QS QH QD / 5S 5H 5D"]
        return judged(drawn(f"{kept} KS 8D 4C", rival, table=table, deal=12), discard("KS")).cost

    assert cost("AC", "2S") > cost("AC", "2S 4S 6S 8S 10S") > cost("3C", "2S 4S 6S 8S 10S")


def test_costs_are_in_the_tables_own_points():
    def cost(scale):
        values = tuple(scale * value for value in preset("chilena").values)
        hand = drawn(TWO_PAIRS_HELD + " 7C", ANY, ANY, ANY, values=values)
        return judged(hand, discard("7C")).cost

    assert cost(5) == pytest.approx(5 * cost(1))


@pytest.mark.parametrize("move", [discard("KS"), discard("AH")])
def test_where_wins_are_counted_a_cost_is_a_part_of_one_hand(move):
    hand = drawn(TWO_TRIOS_HELD, "3S 4S 6D", table=RIVAL_DOWN, deal=12, scoring="wins")
    assert 0 <= judged(hand, move).cost < 1


def test_every_choice_is_judged_and_the_best_comes_first():
    view = drawn("9C KS 3D 4C", ANY, table=TRIOS).views[0]
    choices = judge_choices(view)
    assert {choice.played for choice in choices} == set(view.legal_moves())
    assert [choice.fault for choice in choices] == [None] + [Fault.MISSED_LAY_OFF] * 4
    assert choices == [judge(view, choice.played) for choice in choices]
