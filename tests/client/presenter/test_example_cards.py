import pytest

from carioca_client.presenter.pages.example_cards import example_melds
from carioca_engine.contracts import NAMED, read_contract
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from carioca_engine.solver import solver_for

STRICT = {"ace": "high", "distinct_suits": True, "run_gap": 2, "ban_twin_trios": True}


@pytest.mark.parametrize("code", [*NAMED, "T+E7", "T+E10", "E12", "3E5", "4E", "6T", "5Co+T"])
def test_an_example_is_a_lay_down_even_in_a_strict_house(code):
    contract, melds = read_contract(code), example_melds(code)
    solver = solver_for(contract, with_settings(preset("chilena"), STRICT).meld_rules_in(0))
    assert sorted(map(len, melds)) == sorted(shape.size for shape in contract.shapes)
    assert solver.missing([card for meld in melds for card in meld]) == 0
