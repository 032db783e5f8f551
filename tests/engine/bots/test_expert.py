"""Positions in which a good player's move is clear, and the reason that `expert` gives for it."""

from random import Random

import pytest
from msgspec import structs

from carioca_engine.bots import LEVELS
from carioca_engine.bots.expert import advise, attempts, layouts
from carioca_engine.bots.expert.advice import Reason
from carioca_engine.cards import new_deck, read_cards, suit_of
from carioca_engine.contracts import NAMED, read_contract
from carioca_engine.hand import Hand
from carioca_engine.moves import BUY, DRAW, PASS, TAKE, LayDown
from carioca_engine.rules.presets import preset
from carioca_engine.self_play import play_hand
from carioca_engine.sheet import Ending, ScoreSheet
from carioca_engine.solver import solver_for
from tests.support.positions import card, discard, drawn, in_the_last_hand, lay_off, position, swap

ANY = "2S 4S 6S 8S 10S QS 3D 5D 7D 9D JD KD"
MELD_RULES = preset("chilena").meld_rules_in(0)


def advice(hand, seat=0):
    return advise(hand.views[seat])


def prospects(cards, contract):
    supply = [0.02] * 53
    return layouts.prospects_of(
        tuple(cards), read_contract(contract).shapes, MELD_RULES, tuple(supply)
    )


def odds(text, contract):
    return prospects(read_cards(text), contract).odds


def test_a_run_open_at_both_ends_is_rated_above_one_with_a_gap_inside():
    assert odds("5H 6H 7H", "E") > 1.5 * odds("5H 6H 8H", "E")


def test_a_card_cannot_serve_two_melds():
    assert odds("5H 6H 7H 8H 7S 7D", "TE") < 0.3 < 1 <= odds("5H 6H 7H 8H 7S 7D 7C", "TE")


@pytest.mark.parametrize("code", NAMED)
def test_the_odds_are_whole_when_the_solver_can_lay_down_and_small_when_it_is_far(code):
    solver, rng = solver_for(read_contract(code), MELD_RULES), Random(code)
    for size in range(6, 60, 3):
        cards = rng.sample(new_deck(2, 2), size)
        missing, found = solver.missing(cards), prospects(cards, code)
        assert all(0 < left <= found.odds * 1.001 for left in found.without)
        assert found.odds >= 1 or missing > 0
        assert found.odds < 0.5 or missing < 3


def test_its_work_on_a_huge_hand_is_bounded_by_count(monkeypatch):
    parts = []
    make = attempts.Attempts.attempt
    monkeypatch.setattr(attempts.Attempts, "attempt", lambda *it: parts.append(1) or make(*it))
    prospects(Random(1).sample(new_deck(6, 4), 60), "TT+4E3")
    assert 0 < len(parts) <= 6 * layouts.LAYOUTS_KEPT * attempts.TARGETS_TRIED


def test_it_takes_the_card_that_lets_it_lay_down():
    hand = position("7S 7H 7D KS KH 2C 4D 5S 9H JC QD 3H", ANY, upcard="KC")
    assert advice(hand) == (TAKE, Reason.TAKE_COMPLETES, card("KC"))


def test_it_does_not_promise_a_lay_down_that_the_first_turn_forbids():
    held = "7S 7H 7D KS KH 2C 4D 5S 9H JC QD 3H"
    hand = position(held, ANY, upcard="KC", ban_first_turn_lay_down=True)
    assert advice(hand)[:2] == (TAKE, Reason.TAKE_HELPS)


def test_it_takes_a_joker_and_leaves_a_useless_ace():
    held = "7S 7H 8D KS KH 2C 4D 5S 9H JC QD 3H"
    assert advice(position(held, ANY, upcard="JK"))[:2] == (TAKE, Reason.TAKE_JOKER)
    assert advice(position(held, ANY, upcard="AC"))[:2] == (DRAW, Reason.DRAW_BETTER)


def test_it_stops_waiting_for_a_card_whose_copies_are_both_gone():
    def thrown(gone):
        hand = drawn("AS 2S 3S 4S 5H 6H 8H 5C 6C 8C", ANY, contract="EE", deal=9)
        hand.public.discards[:] = read_cards(gone)
        return advice(hand).move.card

    assert suit_of(thrown("7H 7H")) == suit_of(card("7H"))
    assert suit_of(thrown("7C 7C")) == suit_of(card("7C"))


def test_it_does_not_feed_a_next_player_who_is_down():
    held = "7S 7H 7D 4S 4H 2C 2D KS QD 3H 5C 5D 3C"
    for table, kept, thrown in (("KH KD KC", "KS", "QD"), ("QH QS QC", "QD", "KS")):
        hand = drawn(held, "6S", ANY, contract="TT", table=["", f"{table} / 9S 9H 9D"])
        assert advice(hand).move == discard(thrown), kept


def test_it_withholds_the_rank_that_the_next_player_took():
    hand = position("7S 7H 7D 4S 4H 2C 2D KS QD 3H 5C 5D", ANY, upcard="KH", stock="3C")
    hand.public.turn = 1
    hand.play(1, TAKE)
    hand.play(1, discard("2S"))
    hand.play(0, DRAW)
    assert advice(hand).move == discard("QD")


def test_once_down_it_takes_and_lays_off_what_fits_and_throws_its_dearest_card():
    hand = position("AS 3D 4C", ANY, table=["7S 7H 7D / 9S 9H 9D"], upcard="9C")
    for expected in (
        (TAKE, Reason.TAKE_FITS),
        (lay_off("9C", 1), Reason.LAY_OFF),
        (discard("AS"), Reason.DISCARD_DEAREST),
    ):
        assert advice(hand)[:2] == expected
        hand.play(0, expected[0])


def test_it_swaps_a_joker_to_shed_a_card():
    table = ["4H JK 6H 7H / 9S 9H 9D"]
    hand = drawn("5H KC QS", ANY, table=table, contract="TE", rules="shanghai-fi")
    move, reason, _ = advice(hand)
    assert (move.card, reason) == (card("5H"), Reason.SWAP)
    assert move in (swap("5H", 0, 0), swap("5H", 0, 0, low=True), swap("5H", 0, 1))


def test_it_buys_a_card_that_it_needs_and_no_other():
    def answer(upcard):
        held = "4H 5H 7H 9S 10S JS 2C 3C 4C KD 8D QH"
        hand = position(ANY, held, ANY, upcard=upcard, contract="EEE", rules="contract")
        hand.play(0, DRAW)
        return advice(hand, 1)[:2]

    assert answer("6H") == (BUY, Reason.BUY_HELPS)
    assert answer("5S") == (PASS, Reason.NOT_WORTH_BUYING)


def test_in_loca_it_lays_down_the_contract_that_leaves_least():
    held = "7S 7H 7D 9S 9H 9D 4C 5C 6C 7C KD 2H QS JH"
    hand = drawn(held, ANY + " AS", rules="loca", hands=preset("loca").hands)
    move = advice(hand).move
    assert isinstance(move, LayDown)
    assert move.contract == "TTE"


def late_in_an_escala_real(totals):
    held = "AH KH QH JH 10H 9H 8H 2C 3C 4C 2D 3D 4S"
    hand = in_the_last_hand(drawn(held, ANY, ANY, ANY, contract="Ere"), totals)
    hand.public.turns = 48
    return advice(hand)


def test_with_a_lead_to_guard_it_gives_up_a_poor_escala_real():
    assert late_in_an_escala_real((300, 345, 350, 360))[:2] == (
        discard("AH"),
        Reason.DISCARD_GIVING_UP,
    )


@pytest.mark.parametrize(
    "totals",
    [(400, 310, 320, 330), (300, 300, 300, 300), (305, 300, 303, 360), (100, 400, 420, 440)],
    ids=["trailing", "level", "third", "cannot be caught"],
)
def test_it_goes_for_the_escala_real_unless_it_has_a_place_to_guard(totals):
    assert suit_of(late_in_an_escala_real(totals).move.card) != suit_of(card("AH"))


def test_experts_at_level_scores_play_the_escala_real_as_quickly_as_mediums():
    def turns(level, seed):
        rules = structs.replace(preset("chilena"), hands=("Ere",))
        hand = Hand(ScoreSheet(rules, 4), 0, Random(seed).shuffle)
        play_hand(hand, [LEVELS[level](Random(seed))] * 4)
        assert hand.public.ending is Ending.OUT
        return hand.public.turns

    experts, mediums = (sum(turns(it, seed) for seed in range(10)) for it in ("expert", "medium"))
    assert experts < 1.25 * mediums


@pytest.mark.parametrize("contract", ["EEE", "TTTT", "Ere"])
def test_it_opens_even_a_poor_hand_by_keeping_its_joker(contract):
    held = "AS 6S 9S QS 3H 5H 8H 2D 7D 4C 10C KC JK"
    hand = drawn(held, ANY, ANY, ANY, contract=contract)
    assert advice(hand).move != discard("JK")


def test_it_says_so_when_it_breaks_up_a_meld_that_the_player_is_shown():
    hand = drawn("AS AS JK 2H 2C 3C 3D 4S 4C 5S 5H 6D 6C", ANY, ANY, ANY)
    assert card("AS") not in hand.views[0].layout().spare
    assert advice(hand)[:2] == (discard("AS"), Reason.DISCARD_REPLACEABLE)


def test_it_says_so_when_it_keeps_a_card_from_the_next_player():
    held = "7S 7H 7D 4S 4H 2C 2D 9D KD 3H 5C 5D 3C"
    hand = drawn(held, "6S", ANY, contract="TTTT", table=["", "KH KS KC"])
    assert advice(hand) == (discard("9D"), Reason.DISCARD_SAFE, card("KD"))
