"""The odds that each card will come a seat's way before the hand ends."""

from carioca_engine.bots.expert.reading import Reading
from carioca_engine.bots.expert.weights import Family, Weights, family_of
from carioca_engine.cards import JOKER, suit_of
from carioca_engine.public import PublicHand

_NEVER_SAY_NEVER = 0.05  # keeps a layout with a dead card comparable with another


def supply(
    public: PublicHand, reading: Reading, weights: Weights, turns_left: float
) -> list[float]:
    reach = weights.reach * (turns_left / 5) ** weights.foresight
    reach *= 2 / public.decks
    live = _live(public, reading, turns_left)
    odds = [reach * (copies + _NEVER_SAY_NEVER) for copies in live]
    if family_of(public.contracts[0]) is Family.ONE_SUIT:
        shares = _shares_of_suits(reading, weights)
        odds[:JOKER] = [odds[card] * shares[suit_of(card)] for card in range(JOKER)]
    rules = public.meld_rules
    for card in rules.wild - {JOKER}:
        odds[JOKER] += reach * live[card]
        if not rules.can_be_natural(card):
            odds[card] = reach * _NEVER_SAY_NEVER
    return odds


def _live(public: PublicHand, reading: Reading, turns_left: float) -> list[float]:
    """How many of each card are still about, with those that are hard to reach counted in part."""
    live = list(map(float, reading.unseen))
    if public.reshuffles:
        # The stock is known to be old discards, so other unseen cards are in rivals' hands.
        stocked = [0] * len(live)
        for card in public.reshuffled:
            stocked[card] += 1
        live = [0.25 * it + min(it, most) for it, most in zip(live, stocked, strict=True)]
    returning = 1 - public.stock / (0.8 * turns_left * public.players)
    if returning > 0 and public.reshuffles < public.rules.max_reshuffles:
        for card in public.discards:
            live[card] += returning
    return live


def _shares_of_suits(reading: Reading, weights: Weights) -> list[float]:
    """How freely each suit will come, given that rivals keep the suit that they collect."""
    shares = [1.3] * 4
    for rival in reading.rivals:
        grip = weights.previous if rival == reading.rivals[-1] else weights.others
        for suit, chance in enumerate(reading.suit_chances(rival)):
            shares[suit] /= 1 + grip * chance
    return shares
