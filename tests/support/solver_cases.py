"""Random hands and rules on which to compare the solver with the exhaustive search."""

from collections import Counter
from unittest.mock import patch

from msgspec import structs

from carioca_engine.cards import JOKER, card_of, write_cards
from carioca_engine.contract_melds import contract_melds
from carioca_engine.contracts import can_stretch, read_contract
from carioca_engine.melds import Kind
from carioca_engine.rules.presets import preset
from carioca_engine.solver import Solver, solver_for
from tests.support import exhaustive

SMALL_CONTRACTS = (
    *("TT", "TE", "EE", "TTT", "E", "E3", "E7", "T", "PP", "TPk", "PTE", "3sE", "2E3", "E3+E5"),
    *("5Co", "5Co+P", "mEs", "mEs+T", "mEs+PP", "Ere", "Esu", "Epi", "Eim"),
    *("T5", "T6", "2T5", "T+T6", "P+T", "PPP", "P+P+Pk", "T5+E"),
)
_LIMITS = (0, 1, 1, 2, 3, "half", "half")


def any_meld_rules(rng):
    """Out of the settings of the first release."""
    limit = rng.choice(_LIMITS)
    return structs.replace(
        preset("chilena").meld_rules_in(0),
        ace=rng.choice(["wraps", "high-or-low"]),
        jokers_per_meld=limit,
        jokers_in_sets=limit,
        jokers_in_full_run=rng.choice(_LIMITS),
        twin_sets=rng.random() < 0.6,
    )


def crowded_hand(rng, contract):
    """Cards from few ranks and suits, so that melds fight over them."""
    longest = max(shape.size for shape in contract.shapes)
    start, span = rng.randrange(13), rng.choice([longest, longest + 2, longest * 2, 13])
    suits = rng.sample(range(4), rng.choice([1, 1, 2, 2, 4]))
    pool = [card_of(start + step, suit) for step in range(span) for suit in suits] * 2
    naturals = rng.sample(pool, min(len(pool), rng.randint(5, 10)))
    return naturals + [JOKER] * rng.choice([0, 1, 1, 2, 3, 4, 6])


def new_case(rng):
    """A contract, cards, any rules at all, and the total if it all goes down at once."""
    contract = read_contract(rng.choice(SMALL_CONTRACTS))
    cards = crowded_hand(rng, contract)[: rng.choice([9, 11])]
    ranks = [card % 13 for card in rng.sample(cards, 2)]
    pool = [card_of(rank, suit) for rank in ranks for suit in range(4)]
    limits = (*_LIMITS, "any", "any")
    stretch = can_stretch(contract) and rng.random() < 0.4
    rules = structs.replace(
        any_meld_rules(rng),
        ace=rng.choice(["wraps", "high-or-low", "high"]),
        wild=frozenset([JOKER, *pool[: rng.choice([0, 2, 3, 4, 4, 6, 8])]]),
        wild_natural=rng.random() < 0.6,
        jokers_per_meld=rng.choice(limits),
        jokers_in_sets=rng.choice(limits),
        jokers_in_full_run=rng.choice(limits),
        jokers_apart=rng.choice([0, 0, 1, 1, 2, 3, 4]),
        distinct_suits=rng.random() < 0.4
        and "T5" not in contract.code
        and "T6" not in contract.code,
        run_gap=rng.choice([0, 1, 2, 3]),
        longer_melds=stretch,
    )
    total = (
        max(contract.size, len(cards) - rng.randrange(2)) if stretch and rng.random() < 0.6 else 0
    )
    return contract, cards, rules, total


def assert_agrees(contract, cards, rules, total=0):
    _assert_solver_agrees(solver_for(contract, rules, total), cards, rules)
    if total:  # in the way of large hands too, which the exhaustive search could not follow
        with patch("carioca_engine.solver.forms.LARGEST_WITHOUT_BUYING", 0):
            _assert_solver_agrees(Solver(contract, rules, total), cards, rules)


def _assert_solver_agrees(solver, cards, rules):
    contract, total = solver.contract, solver.total
    case = f"{contract.code} from {write_cards(cards)} in {total} under {rules}"
    if not solver.is_possible:
        assert exhaustive.missing(contract, [], rules, total, total or contract.size) is None, case
        return
    missing = solver.missing(cards)
    assert exhaustive.missing(contract, cards, rules, total, most=missing) == missing, case
    for cap in (1, missing, missing + 1):
        assert solver.missing(cards, cap) == min(cap, missing), case
    assert solver.missing(cards, missing + 1, floor=missing) == missing, case
    assert_layout_holds(solver, cards, rules, missing)
    assert not total or sum(map(len, solver.layout(cards).melds)) == total


def assert_layout_holds(solver, cards, rules, missing):
    layout, shapes = solver.layout(cards), solver.contract.shapes
    places = [card for meld in layout.melds for card in meld]
    assert Counter([*places, *layout.spare]) == Counter([*cards, *[None] * missing])
    ranks = []
    for shape, meld in zip(shapes, layout.melds, strict=True):
        assert len(meld) == shape.size or (rules.longer_melds and len(meld) > shape.size)
        assert exhaustive.is_start_of_meld(shape, meld, rules)
        if shape.kind is Kind.SET:
            ranks += {card % 13 for card in meld if card is not None and card not in rules.wild}
    assert rules.twin_sets or len(set(ranks)) == len(ranks)
    assert (solver.lay_down(cards) is None) == bool(missing)
    if not missing:
        contract_melds(solver.contract, solver.lay_down(cards).melds, rules)
