"""Two forecasts from what the whole table can see: when a hand will end, and what a rival wants.

Each is a regression. It lists some *signs* as numbers, such as how many rounds have been played,
and adds them up with the coefficients in tuned.json, which come in the same order.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import exp, log
from operator import mul
from random import Random

from carioca_engine.bots.expert.layouts import prospects_of
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.bots.expert.weights import Family, family_of, tuning
from carioca_engine.cards import JOKER, Card, card_of, new_deck, rank_of, suit_of
from carioca_engine.contracts import Contract
from carioca_engine.melds import Kind, MeldRules, followers
from carioca_engine.public import PublicHand
from carioca_engine.view import SeatView

_DEALS_SAMPLED = 12
_SIGNS_WITH_NONE_DOWN, _SIGNS_WITH_SOME_DOWN = 8, 7


def _near(card: Card, distance: int) -> int:
    return sum(1 << card_of(rank_of(card) + step, suit_of(card)) for step in (-distance, distance))


# For each card, masks of the cards next to it, of those two away, and of those of its rank.
_NEIGHBOURS = [
    (_near(card, 1), _near(card, 2), sum(1 << other for other in followers(Kind.SET, card, 0)))
    for card in range(52)
]


def combined(coefficients: Sequence[float], signs: Sequence[float]) -> float:
    total: float = sum(map(mul, coefficients, signs))
    return total


def logistic(logit: float) -> float:
    return 1 / (1 + exp(min(-logit, 500)))


@lru_cache(maxsize=256)
def difficulty(contract: Contract, rules: MeldRules, deal: int) -> float:
    """How far from the contract a hand is dealt, as a rule. About 1 for the easiest."""
    deck, rng = new_deck(2, 2), Random(0)
    deck = [JOKER if card in rules.wild else card for card in deck]
    supply = (0.3 if family_of(contract) is Family.ONE_SUIT else 0.1,) * (JOKER + 1)
    hands = (tuple(rng.sample(deck, deal)) for _ in range(_DEALS_SAMPLED))
    odds = [prospects_of(cards, contract.shapes, rules, supply).odds for cards in hands]
    return max(1.0, 2 - sum(map(log, odds)) / len(odds))


def turns_until_beaten(view: SeatView, reading: Reading, fits: Collection[Card]) -> float:
    """How many more turns the seat can expect before a rival goes out."""
    coefficients = _fitted(view.public)["ending"]
    return exp(-combined(coefficients, ending_signs(view, reading, fits)))


def chances_of_taking(
    public: PublicHand, reading: Reading, seat: int, cards: Collection[Card]
) -> list[float]:
    """For each natural card, the chance that a seat which is not down would take it."""
    coefficients = _fitted(public)["wanting"]
    return [logistic(combined(coefficients, it)) for it in wanting_signs(reading, seat, cards)]


def _fitted(public: PublicHand) -> dict[str, list[float]]:
    return tuning()["forecasts"][family_of(public.contracts[0])]


def ending_signs(view: SeatView, reading: Reading, fits: Collection[Card]) -> list[float]:
    """Two regressions in one row: for when no rival is down, and for when one is."""
    down = [seat for seat in reading.rivals if seat in view.public.down]
    if down:
        return [0.0] * _SIGNS_WITH_NONE_DOWN + _signs_with_some_down(view, reading, fits, down)
    return _signs_with_none_down(view.public, reading) + [0.0] * _SIGNS_WITH_SOME_DOWN


def _signs_with_none_down(public: PublicHand, reading: Reading) -> list[float]:
    contract = public.contracts[0]
    hardness = difficulty(contract, public.meld_rules, public.deal)
    spare = max(0, public.deal - contract.size)
    most_takes = max(reading.takes[seat] for seat in reading.rivals)
    return [
        1,
        log(hardness),
        log(len(reading.rivals)),
        log(1 + spare),
        spare == 0,
        public.buying,
        min(public.turns / public.players / hardness, 2.5),
        min(most_takes / hardness, 1.5),
    ]


def _signs_with_some_down(
    view: SeatView, reading: Reading, fits: Collection[Card], down: list[int]
) -> list[float]:
    counts = view.public.counts
    leader = min(down, key=lambda seat: counts[seat])
    return [
        1,
        log(counts[leader]),
        log(reading.share_of(fits) + 0.03),
        log(len(down)),
        log(len(reading.rivals)),
        leader in reading.yet_to_lay_off,
        view.is_down,
    ]


def wanting_signs(reading: Reading, seat: int, cards: Collection[Card]) -> list[list[float]]:
    held = sum({1 << card for card in reading.collected(seat)})
    refused, suits = reading.refused[seat], reading.suit_chances(seat)
    experience = log(1 + refused.bit_count())
    signs = []
    for card in cards:
        next_to, two_off, of_rank = _NEIGHBOURS[card]
        signs.append(
            [
                1,
                experience,
                held >> card & 1,
                refused >> card & 1,
                suits[suit_of(card)],
                held & of_rank > 0,
                held & next_to > 0,
                held & two_off > 0,
                refused & of_rank > 0,
                (refused & next_to).bit_count(),
                (refused & two_off).bit_count(),
                reading.share_of_rank(rank_of(card)),
            ]
        )
    return signs
