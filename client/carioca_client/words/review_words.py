"""The review in words. They name nobody and never say "you", so that anyone may read them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from carioca_client.words.count_words import keeping_words, offer_words, opening_words
from carioca_client.words.narration import MOVE_NAMES
from carioca_client.words.wording import Words, card_text, cards_text, melds_text
from carioca_engine.cards import JOKER, Card, rank_of
from carioca_engine.contracts import Contract
from carioca_engine.melds import RUN_KINDS, Kind, Meld
from carioca_engine.moves import Discard, LayDown, LayOff, Move, NewMeld, OnMeld, Swap, SwapToHand
from carioca_engine.review.assessment import Assessment, Fault, Situation
from carioca_engine.review.deals import DealLuck
from carioca_engine.rules.ruleset import Rules

_ABOUT_THE_MELDS = {
    Fault.MISSED_GOING_OUT,
    Fault.POOR_LAY_DOWN,
    Fault.POOR_LAY_OFF,
    Fault.MISSED_FITTING_CARD,
    Fault.THREW_FITTING_CARD,
    Fault.GAVE_LAY_OFF,
    Fault.MISSED_SWAP,
    Fault.THREW_SWAP,
}
DEAL_GRADES = ("very_poor", "poor", "ordinary", "good", "very_good")
_DEAL_GRADE_STARTS = (0.1, 0.3, 0.7, 0.9)  # of the second grade and on, as shares of all games


class AssessmentWords(NamedTuple):
    """Each is a sentence but the label. For a good move, `better` and `cost` are empty."""

    label: str
    played: str
    better: str
    why: str
    cost: str


def assessment_words(words: Words, assessment: Assessment, rules: Rules) -> AssessmentWords:
    situation, fault = assessment.situation, assessment.fault
    played = words.say("review.played", move=move_words(words, assessment.played, situation))
    better = move_words(words, assessment.better, situation)
    if fault is None:
        same = assessment.played == assessment.better
        why = words.say("review.why_best" if same else "review.why_close", move=better)
        return AssessmentWords(words.say("review.good"), played, "", why, "")
    better_card = _card_of(assessment.better, situation)
    why = _counted_reason(words, assessment) or words.say(
        f"review.why_{fault}_with" if assessment.partners else f"review.why_{fault}",
        partners=cards_text(assessment.partners),
        card=_named(_card_of(assessment.played, situation)),
        better=_named(better_card),
        points=0 if better_card is None else rules.value_of(better_card),
    )
    return AssessmentWords(
        label=words.say(f"review.{fault}"),
        played=played,
        better=words.say("review.better", move=better),
        why=why,
        cost=words.say("review.cost", cost=cost_words(words, assessment.cost, rules)),
    )


@lru_cache(maxsize=64)  # a page gives each reason twice, and counting takes a hundred searches
def _counted_reason(words: Words, assessment: Assessment) -> str:
    """The fault shown by counting the cards that help. Empty where a count does not show it."""
    counting, played, better = assessment.counting, assessment.played, assessment.better
    held, _, offered = assessment.situation
    if counting is None:
        return ""
    if isinstance(played, Discard) and isinstance(better, Discard):
        kept = counting.after_discarding(held, better.card)
        return keeping_words(words, played.card, kept, counting.after_discarding(held, played.card))
    assert offered is not None
    if assessment.fault is Fault.MISSED_USEFUL_CARD:
        return opening_words(words, counting, held, offered)
    is_nearer = counting.missing([*held, offered]) < counting.missing(held)
    return "" if is_nearer else offer_words(words, counting, held, offered)


def situation_lines(
    words: Words, assessment: Assessment, contracts: Sequence[Contract]
) -> list[str]:
    """For a reader with no picture of the table: the hand, and the melds where they matter."""
    situation = assessment.situation
    held = sorted(situation.held)
    if all(shape.kind is Kind.SET for contract in contracts for shape in contract.shapes):
        held.sort(key=lambda card: (card == JOKER, rank_of(card)))
    lines = [words.say("review.held", cards=cards_text(held))]
    if situation.melds and assessment.fault in _ABOUT_THE_MELDS:
        melds = melds_text(meld.cards for meld in situation.melds)
        lines.append(words.say("review.on_the_table", melds=melds))
    return lines


def cost_words(words: Words, cost: float, rules: Rules) -> str:
    """What one move cost."""
    if rules.scoring == "wins":
        return words.say("review.chance_of_the_hand", percent=max(1, round(100 * cost)))
    count = round(cost)
    return words.say("review.points", count=count) if count else words.say("review.no_points")


def total_cost_words(words: Words, cost: float, rules: Rules) -> str:
    if rules.scoring == "wins":
        return words.say("review.hands", hands=words.number(max(0.1, cost), decimals=1))
    return cost_words(words, cost, rules)


def deals_sentence(words: Words, deals: DealLuck | None) -> str:
    if deals is None:
        return words.say("review.no_deals")
    grade = DEAL_GRADES[bisect_right(_DEAL_GRADE_STARTS, deals.better_than)]
    return words.say(
        "review.deals",
        grade=words.say(f"review.deals_{grade}"),
        missing=words.number(deals.missing, decimals=1),
        usual=words.number(deals.usually_missing, decimals=1),
    )


def move_words(words: Words, move: Move, situation: Situation) -> str:
    details = {"card": _named(_card_of(move, situation))}
    if isinstance(move, LayDown):
        details["melds"] = melds_text(move.melds)
    elif isinstance(move, NewMeld):
        details["melds"] = cards_text(move.cards)
    elif isinstance(move, LayOff):
        details["place"] = _place_words(words, situation.melds[move.meld], move.low)
    elif isinstance(move, Swap):
        details["meld"] = cards_text(situation.melds[move.meld].cards)
        details["place"] = _place_words(words, situation.melds[move.onto], move.low)
    elif isinstance(move, SwapToHand):
        details["meld"] = cards_text(situation.melds[move.meld].cards)
        details["joker"] = card_text(move.joker)
    return words.say(f"review.to_{MOVE_NAMES[type(move)]}", **details)


def _place_words(words: Words, meld: Meld, low: bool) -> str:
    place = "on"
    if meld.shape.kind in RUN_KINDS:
        place = "before" if low else "after"
    return words.say(f"review.{place}_meld", meld=cards_text(meld.cards))


def _card_of(move: Move, situation: Situation) -> Card | None:
    """The one card that a move is about."""
    return move.card if isinstance(move, Discard | OnMeld) else situation.offered


def _named(card: Card | None) -> str:
    return "" if card is None else card_text(card)
