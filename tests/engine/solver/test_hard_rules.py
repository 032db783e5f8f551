"""The solver under the hardest rules. Its work is counted, since a clock would vary."""

from random import Random
from unittest.mock import patch

import pytest

from carioca_engine.cards import read_cards
from carioca_engine.contracts import read_contract
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.solver import Solver, search
from tests.support.hard_rules import KNOWN, hard_rules, known_rules
from tests.support.positions import position
from tests.support.solver_cases import assert_layout_holds


def solver_under(rules, held):
    contract = read_contract(rules.hands[0])
    total = rules.cards_laid_at_once(contract, held) if rules.all_at_once else 0
    return Solver(contract, rules.meld_rules_in(0), total)


def test_a_hand_of_32_cards_that_all_go_down_at_once_takes_a_short_search():
    rules, held = known_rules("all_at_once")
    rng, solver = Random(0), solver_under(rules, held)
    with patch.object(search, "fillings", wraps=search.fillings) as windows_tried:
        for _ in range(10):
            solver.layout(rng.sample(rules.deck_for(5, 0), held))
    assert 0 < windows_tried.call_count < 10_000


def test_six_sets_can_share_a_hand_of_any_size():
    settings = {"hands": "6P", "all_at_once": True, "decks": 6, "jokers_per_deck": 0}
    rules = with_settings(preset("chilena"), settings)
    cards = read_cards("2S 2H 2D 3S 3H 4S 4H 4D 4C 5S 6S 6D 7C 7D 8C") * 6
    # The six fullest ranks have 84 cards between them, so 6 of the 90 have to be replaced.
    assert solver_under(rules, len(cards)).missing(cards) == 6


@pytest.mark.parametrize("seed", range(12))
def test_a_large_hands_layout_is_legal_under_any_rules(seed):
    rng = Random(seed)
    _, rules = hard_rules(rng)
    cards, solver = rng.sample(rules.deck_for(5, 0), 26), solver_under(rules, 26)
    if solver.is_possible:
        assert_layout_holds(solver, cards, rules.meld_rules_in(0), solver.missing(cards))


def test_only_rules_that_can_be_slow_say_so():
    assert all(known_rules(name)[0].may_think_long for name in KNOWN)
    assert [name for name in PRESETS if preset(name).may_think_long] == []


def test_an_ordinary_hand_is_quick_even_with_wild_cards():
    twelve = "AS 2H 3D 4C 5S 6H 7D 8C 9S 10H JD QC"
    assert not position(twelve, twelve, rules="wikipedia").views[0].may_think_long
    assert position(f"{twelve} KS KH KD", twelve, rules="wikipedia").views[0].may_think_long
