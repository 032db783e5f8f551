"""Whether a ruleset can be played: its settings agree, and the cards can make its contracts."""

from collections.abc import Iterable

from carioca_engine.cards import JOKER, SUITS
from carioca_engine.contracts import (
    Contract,
    can_stretch,
    read_contract,
)
from carioca_engine.melds import MeldRules
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import BY_HAND, MAX_PLAYERS, MIN_PLAYERS, Rules, in_hand
from carioca_engine.solver import solver_for
from carioca_engine.wilds import MAX_WILD

MAX_CASES = 60  # contracts, times the different settings under which each may be played


def check_playable(rules: Rules, players: int | None = None) -> None:
    """Refuse rules that this many players cannot play, or with None, that no table can."""
    _check_settings_agree(rules)
    _check_suits_suffice(rules, map(read_contract, rules.hands))
    needs_the_solver = rules.wild or rules.all_at_once or rules.run_gap or not rules.jokers_apart
    if needs_the_solver:
        _check_every_contract(rules)
    if players is None:
        _check_some_table_can_play(rules)
    else:
        _check_table(rules, players)


def check_contract(rules: Rules, contract: Contract, hand: int) -> None:
    """Refuse a contract that no cards at all could make, such as a run through a wild rank."""
    _check_suits_suffice(rules, [contract])
    meld_rules = rules.meld_rules_in(hand)
    if rules.stretches_melds_in(hand) and not can_stretch(contract):
        raise Refusal("too_large_to_stretch", contract=contract.code)
    if rules.wild and not rules.wild_natural and not solver_for(contract, meld_rules).is_possible:
        raise Refusal("wild_breaks_contract", contract=contract.code)


def _check_settings_agree(rules: Rules) -> None:
    if rules.draw_hands > len(rules.hands):
        raise Refusal("too_few_to_draw", key="draw_hands", listed=len(rules.hands))
    for key in BY_HAND:
        setting = getattr(rules, key)
        if isinstance(setting, tuple) and len(setting) != rules.hand_count:
            listed, hands = len(setting), rules.hand_count
            raise Refusal("one_for_each_hand", setting=key, listed=listed, hands=hands)
    if rules.has_bonus and rules.scoring != "points":
        raise Refusal("bonus_needs_points", key="bonus")
    if rules.own_turn_buying and not rules.has_buying:
        raise Refusal("needs_buys", key="own_turn_buying")
    if (rules.swaps_go_to_hand or rules.swap_from_sets) and not rules.joker_swap:
        raise Refusal("needs_joker_swap", key="swap_to_hand")
    if len(rules.wild_cards - {JOKER}) > MAX_WILD:
        raise Refusal("too_many_wild", most=MAX_WILD)


def _check_suits_suffice(rules: Rules, contracts: Iterable[Contract]) -> None:
    for contract in contracts if rules.distinct_suits else ():
        if contract.largest_set > len(SUITS):
            raise Refusal("set_exceeds_suits", size=contract.largest_set)


def _check_every_contract(rules: Rules) -> None:
    """Hands that share a contract, its meld rules and the cards laid at once are one case."""
    cases: dict[tuple[Contract, MeldRules, int], int] = {}  # each with one of its hands
    for hand in range(rules.hand_count):
        meld_rules, at_once = rules.meld_rules_in(hand), in_hand(rules.all_at_once, hand)
        for contract in map(read_contract, rules.codes_in(hand)):
            total = rules.cards_laid_at_once(contract, rules.deal_in(hand) + 1) if at_once else 0
            cases[contract, meld_rules, total] = hand
    if len(cases) > MAX_CASES:
        raise Refusal("too_many_cases")
    for (contract, meld_rules, total), hand in cases.items():
        check_contract(rules, contract, hand)
        if total and not solver_for(contract, meld_rules, total).is_possible:
            raise Refusal("hand_exceeds_contract", contract=contract.code, size=total)


def _check_some_table_can_play(rules: Rules) -> None:
    """If none can, the refusal is the smallest table's."""
    # Two players need the fewest cards, three can buy, and five or seven add a deck.
    sizes = sorted({max(size, len(rules.starting_scores)) for size in (2, 3, 5, 7)})
    refusals = []
    for players in sizes:
        try:
            _check_table(rules, players)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]


def _check_table(rules: Rules, players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise Refusal("player_count", least=MIN_PLAYERS, most=MAX_PLAYERS)
    if (listed := len(rules.starting_scores)) > players:
        raise Refusal("too_many_starting_scores", listed=listed, players=players)
    for hand in range(rules.hand_count):
        deck, deal = len(rules.deck_for(players, hand)), rules.deal_in(hand)
        stock = deck - players * deal - 1
        if stock < 1:
            raise Refusal("deck_too_small", key="deal", players=players, deal=deal, deck=deck)
        # With two players, the one who is not on turn made the discard and may not buy it.
        buys = rules.buys_in(hand) if players > 2 or rules.own_turn_buying else 0
        most = deal + min(stock, 1 + buys * (1 + in_hand(rules.penalty_cards, hand)))
        for code in rules.codes_in(hand):
            _check_decks_hold_its_sets(rules, read_contract(code), players, hand)
            size = read_contract(code).size
            if size > most:
                raise Refusal(
                    "contract_exceeds_hand",
                    key="hands",
                    contract=code,
                    size=size,
                    most=most,
                    players=players,
                )
    budget = rules.buys_per_game
    if budget != "any" and (needed := rules.buys_needed_from(0)) > budget:
        raise Refusal("too_few_buys", needed=needed)


def _check_decks_hold_its_sets(rules: Rules, contract: Contract, players: int, hand: int) -> None:
    """A single deck has four cards of a rank, so a longer set depends on jokers."""
    if rules.decks_for(players, hand) == 1 and contract.largest_set > len(SUITS):
        deck = rules.deck_for(players, hand)
        if solver_for(contract, rules.meld_rules_in(hand)).missing(deck, 1):
            raise Refusal("set_exceeds_decks", size=contract.largest_set)
