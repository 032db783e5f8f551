"""Telling what meld some cards are when no contract says, as at a table with real cards."""

from collections.abc import Sequence

from carioca_engine.cards import Card, write_cards
from carioca_engine.contracts import NAMED, PAIR, read_contract
from carioca_engine.melds import Kind, Meld, MeldRules, Shape, fault_of
from carioca_engine.readings import orders, readings
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules

_SHORTEST_RUN = Shape(Kind.RUN, 3)
_RARE = tuple(NAMED[code][0] for code in ("Ere", "5Co", "Eim", "Epi", "Esu", "mEs"))
_BROKEN_IN_ORDER = ("jokers_side_by_side", "jokers_too_close", "ace_does_not_wrap", "ace_only_high")


def recognised_meld(cards: Sequence[Card], rules: Rules, hand: int = 0) -> Meld:
    """The most particular meld that the cards make. Their order places a run's jokers."""
    meld_rules = rules.meld_rules_in(hand)
    played = {shape for code in rules.hands for shape in read_contract(code).shapes}
    usual = (PAIR, _SHORTEST_RUN) if meld_rules.are_of_one_rank(cards) else (_SHORTEST_RUN,)
    faults: list[Refusal] = []
    for shape in (*usual, *_RARE):
        # A run that breaks a rule is not passed off as a flush that these rules never ask for.
        is_worth_trying = shape in usual or shape in played or not _break_a_rule(faults)
        if len(cards) >= shape.size and is_worth_trying:
            try:
                return _in_order(shape, tuple(cards), meld_rules)
            except Refusal as fault:
                faults.append(fault)
    if _break_a_rule(faults):
        raise faults[0]
    raise Refusal("not_a_meld", cards=write_cards(cards))


def _break_a_rule(faults: Sequence[Refusal]) -> bool:
    """Whether the cards failed as their likeliest meld by a rule, not by being something else."""
    return bool(faults) and faults[0].code != "not_a_run"


def _in_order(shape: Shape, cards: tuple[Card, ...], rules: MeldRules) -> Meld:
    """Natural cards may come in any order, but a joker stands for what its place says."""
    length = len(cards)
    limit = max(rules.joker_limit(shape, length), rules.lay_off_limit(shape, length))

    def judged(order: tuple[Card, ...]) -> Meld | Refusal:
        melds = readings(shape, order, rules)
        faults = [fault_of(meld, rules, limit) for meld in melds]
        legal = [meld for meld, fault in zip(melds, faults, strict=True) if not fault]
        return legal[0] if legal else next(filter(None, faults))

    as_given = [judged(order) for order in (cards, cards[::-1])]
    for result in as_given:
        if isinstance(result, Meld):
            return result
    for result in as_given:
        # Cards that are in order, and break a rule there, are not some other meld.
        if isinstance(result, Refusal) and result.code in _BROKEN_IN_ORDER:
            raise result
    results = [judged(order) for order in orders(shape, cards, rules)]
    legal = [result for result in results if isinstance(result, Meld)]
    if len(legal) > 1 and legal[0].joker_places:
        raise Refusal("joker_place_unclear", cards=write_cards(cards))
    if not legal:
        raise next(result for result in reversed(results) if isinstance(result, Refusal))
    return legal[0]
