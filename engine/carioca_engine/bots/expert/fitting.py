"""Which cards can be laid off now, and which are likely to be before the hand ends."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import exp

from carioca_engine.bots.expert.reading import Reading
from carioca_engine.bots.expert.weights import Weights
from carioca_engine.cards import JOKER, Card, rank_of
from carioca_engine.melds import RUN_KINDS, Kind, Meld, MeldRules, followers, openings
from carioca_engine.new_melds import new_melds_with, shortest_new_melds
from carioca_engine.public import PublicHand
from carioca_engine.swaps import jokers_freed, swaps_on_table
from carioca_engine.view import SeatView

_PLACES_AHEAD = 3
_JOKER_AS_COPIES = 0.3  # what the hope of a joker adds to the unseen copies of a card
_JOKER_FITS_LATER = 0.8  # while melds are still to come

# Signs that a rival will lay down a trio of a rank: they took one, passed one over, or neither.
_TOOK, _REFUSED, _NO_SIGN = 3.5, 0.15, 0.6
_RANK_MASKS = [sum(1 << card for card in followers(Kind.SET, rank, 0)) for rank in range(13)]


def fitting_now(public: PublicHand) -> set[Card]:
    """The cards that can be laid off, or swapped for a joker that can."""
    melds, rules = public.melds, public.meld_rules
    fits = {card for meld in melds for card, _ in openings(meld, rules)}
    if public.rules.joker_swap:
        a_joker_fits = JOKER in fits
        for card in freeing_a_joker(public) - fits:
            if a_joker_fits or swaps_on_table(melds, card, rules):
                fits.add(card)
    return fits


def wins_a_joker(view: SeatView, card: Card) -> bool:
    """Whether a seat that is not down could swap the card for a joker, to use in its contract."""
    public = view.public
    return public.rules.swap_before_down and not view.is_down and bool(public.swaps_to_hand(card))


def freeing_a_joker(public: PublicHand) -> set[Card]:
    return {card for meld in public.melds for card in _swappable(meld, public.meld_rules)}


@lru_cache(maxsize=1024)
def _swappable(meld: Meld, rules: MeldRules) -> list[Card]:
    stood_for = [card for place in meld.joker_places for card in meld.stands_for(place)]
    return [card for card in stood_for if jokers_freed(meld, card, rules)]


def fit_chances(
    view: SeatView, reading: Reading, weights: Weights, fits: Collection[Card]
) -> list[float]:
    """For each card, the chance that it can be laid off before the hand ends."""
    public, rules = view.public, view.public.meld_rules
    chances = [0.0] * (JOKER + 1)
    waiting = [rival for rival in reading.rivals if rival not in public.down]
    shapes = public.contracts[0].shapes
    if waiting and any(shape.kind is Kind.SET for shape in shapes):
        signs = _signs_of_trios(reading, waiting)
        chances[:JOKER] = [1 - exp(-weights.coming * sign) for sign in signs] * 4
    for meld in public.melds:
        if meld.shape.kind in RUN_KINDS:
            for low in (False, True):
                for card, chance in _beyond(view, reading, weights, meld, low).items():
                    chances[card] += (1 - chances[card]) * chance
    melds_to_come = waiting or not view.is_down
    if melds_to_come and any(rules.lay_off_limit(it, it.size + 1) for it in shapes):
        for card in rules.wild:
            chances[card] = _JOKER_FITS_LATER
    for card in fits:
        chances[card] = 1.0
    return chances


def with_new_melds(
    chances: Sequence[float], spare: Sequence[Card], view: SeatView, reading: Reading, growth: float
) -> list[float]:
    """`fit_chances`, raised for the spare cards that make a new meld or are one card from one.

    `growth` is the odds of being offered a given unseen card in time.
    """
    rules = view.public.meld_rules
    raised = list(chances)
    for coming in filter(rules.can_be_natural, range(JOKER)):
        melds = new_melds_with(coming, [*spare, coming], rules)
        chance = 1 - exp(-growth * reading.unseen[coming])
        for card in {card for meld in melds for card in meld.cards} - {coming}:
            raised[card] += (1 - raised[card]) * chance
    for meld in shortest_new_melds(spare, rules):
        for card in meld.cards:
            raised[card] = 1.0
    return raised


def _signs_of_trios(reading: Reading, rivals: list[int]) -> list[float]:
    shares = [reading.share_of_rank(rank) for rank in range(13)]
    signs = [0.0] * 13
    for rival in rivals:
        taken = {rank_of(card) for card in reading.collected(rival)}
        for rank, share in enumerate(shares):
            refused = reading.refused[rival] & _RANK_MASKS[rank]
            signs[rank] += _TOOK if rank in taken else share * (_REFUSED if refused else _NO_SIGN)
    return signs


def _beyond(
    view: SeatView, reading: Reading, weights: Weights, run: Meld, low: bool
) -> dict[Card, float]:
    """The cards just past one end of a run, with the chance that it grows to reach each."""
    rules = view.public.meld_rules
    chances: dict[Card, float] = {}
    chance = 1.0
    for _ in range(_PLACES_AHEAD):
        ahead = [card for card, end in openings(run, rules) if end == low]
        if not ahead:
            break
        naturals = run.stands_for(-1 if low else len(run.cards))
        chances |= dict.fromkeys(naturals, chance)
        if set(ahead).isdisjoint(view.cards):
            copies: float = sum(reading.unseen[card] for card in naturals if card in ahead)
            if JOKER in ahead:
                copies += _JOKER_AS_COPIES * (1 + len(rules.wild)) / 2
            chance *= 1 - exp(-weights.bridge * copies)
        run = run.grown(naturals[0], low)
    return chances
