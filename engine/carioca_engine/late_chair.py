"""Carrying a game on with one more player, as a new game of the hands that remain."""

from msgspec import structs

from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_hands
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import MAX_STARTING_SCORE, Rules
from carioca_engine.rules.starting_scores import with_starting_scores
from carioca_engine.sheet import ScoreSheet


def rules_for_one_more(sheet: ScoreSheet) -> Rules:
    """The newcomer sits last, and starts level with whoever is doing worst.

    Refuses if no hand remains, or if one more player cannot play those that do.
    """
    if sheet.finished:
        raise Refusal("no_hands_left")
    # No client could read rules with a starting score past the limit.
    totals = [max(-MAX_STARTING_SCORE, min(it, MAX_STARTING_SCORE)) for it in sheet.totals]
    worst = max(totals) if sheet.rules.scoring == "points" else min(totals)
    rules = with_starting_scores(_what_remains(sheet), [*totals, worst])
    check_playable(rules, sheet.players + 1)
    return rules


def _what_remains(sheet: ScoreSheet) -> Rules:
    rules = sheet.rules
    if not sheet.results:
        return rules
    hands = range(len(sheet.results), rules.hand_count)
    # In free order, a hand that nobody won leaves one contract too many. The last listed goes.
    codes = [contract.code for contract in sheet.contracts_left()[: len(hands)]]
    rules = with_hands(rules, codes, hands)
    if rules.buys_per_game == "any":
        return rules
    # Rules have one budget of buys for all, so everyone gets the most that anyone has left.
    budget = max(*map(sheet.buys_left, range(sheet.players)), rules.buys_needed_from(0))
    return structs.replace(rules, buys_per_game=budget)
