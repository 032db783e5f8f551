"""What each card is worth to a seat at this moment, in points.

*Nearness* is the logarithm of the odds of completing the contract: about 0 when it is complete,
and 1 to 3 less for each card that is missing.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from msgspec import Struct

from carioca_engine.bots.expert.aims import prospects
from carioca_engine.bots.expert.fitting import fit_chances, fitting_now, with_new_melds
from carioca_engine.bots.expert.forecasts import logistic
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.bots.expert.stance import stance_of
from carioca_engine.bots.expert.supply import supply
from carioca_engine.bots.expert.tempo import Tempo
from carioca_engine.bots.expert.weights import Weights, usual_values
from carioca_engine.cards import JOKER, Card
from carioca_engine.public import PLAYING
from carioca_engine.view import SeatView

CARE_WHERE_WINS_COUNT = 0.01  # there, points only settle a blocked hand
CAUGHT_ONCE_DOWN = 0.6  # the chance of paying for a card that is never laid off
SPARE = 0.7  # a card is spare if this much of the contract's odds is left without it
NEW_MELD_GROWTH = 0.5  # beside a run on the table, which rivals help to grow


class CardValue(Struct, frozen=True):
    card: Card
    nearness_without: float
    use: float  # what it does for laying down and laying off
    burden: float  # what its points are likely to cost

    @property
    def worth(self) -> float:
        return self.use - self.burden


class HandValue(NamedTuple):
    nearness: float
    cards: list[CardValue]
    stake: float  # the worth of laying these cards down in time


class Judgement:
    """One seat's scale of values at one moment, with which it weighs a hand of cards."""

    def __init__(self, view: SeatView, weights: Weights, daring: float | None = None) -> None:
        """`daring` replaces the one that the score calls for."""
        public = view.public
        self.view = view
        self.weights = weights
        self.reading = Reading(view)
        self.fits = fitting_now(public)
        self.for_points = public.rules.scoring == "points"
        self.stance = stance_of(public, view.seat, self.reading.rivals)
        tempo = Tempo(view, self.reading, self.fits)
        self.turns_left, self.is_overdue = tempo.turns_left, tempo.is_overdue
        self.care = CARE_WHERE_WINS_COUNT  # how much the points in hand matter, where 1 is usual
        if self.for_points:
            self.care = 1 / tempo.boldness(daring or self.stance.daring**weights.nerve)
        rules = public.meld_rules
        self.jokers_serve = any(rules.joker_limit(it, it.size) for it in public.contracts[0].shapes)
        self._values = list(usual_values(public.rules))
        if self.jokers_serve and tempo.keeps_jokers:
            for card in rules.wild:
                self._values[card] = 0
        # What a point thrown away is worth, and the log-odds of laying down at a nearness of 0.
        self._shed = weights.shed * (self.turns_left / 5) ** -weights.calm
        self._hope = log(weights.hope) + weights.time * log(self.turns_left)
        if _laying_down_goes_out(view):
            self._fit_chances, self._leftover = [0.0] * (JOKER + 1), 0.0
        else:
            self._fit_chances = fit_chances(view, self.reading, weights, self.fits)
            self._leftover = weights.leftover

    def chance_of_laying_down(self, nearness: float) -> float:
        return 1.0 if self.view.is_down else logistic(self.weights.slope * nearness + self._hope)

    def value(self, cards: Sequence[Card]) -> HandValue:
        """How near the cards are to a contract, and what each of them is worth."""
        view, weights = self.view, self.weights
        if view.is_down:
            fits = self._chances_with(cards)
            values = [CardValue(card, 0, *self._as_spare(card, 1, fits[card])) for card in cards]
            return HandValue(0, values, 0)
        points = sum(self._values[card] for card in cards)
        stake = weights.stake * (max(points, 10) / 100) ** weights.dear
        offers = supply(view.public, self.reading, weights, self.turns_left)
        odds, odds_without, followers = prospects(view, cards, offers)
        nearness = log(odds)
        chance, worth = self.chance_of_laying_down(nearness), self._worth(nearness, stake)
        spare = [it for it, left in zip(cards, odds_without, strict=True) if left > SPARE * odds]
        fits = self._chances_with(spare)
        values = []
        for position, card in enumerate(cards):
            nearness_without = log(odds_without[position])
            follows_own_meld = self._leftover and followers >> position & 1
            use, burden = self._as_spare(card, chance, 1.0 if follows_own_meld else fits[card])
            # A card that the contract needs will not be there to lay off.
            use = use * odds_without[position] / odds - self._worth(nearness_without, stake) + worth
            values.append(CardValue(card, nearness_without, use, burden))
        return HandValue(nearness, values, stake)

    def gain_from_stock(self, nearness: float, stake: float, least_worth: float) -> float:
        """What drawing is worth to a hand whose poorest card is worth `least_worth`."""
        chance = self.chance_of_laying_down(nearness)
        gains = 0.0
        for card, count in enumerate(self.reading.unseen):
            if count:
                use, burden = self._as_spare(card, chance, self._fit_chances[card])
                if (gain := use - burden - least_worth) > 0:
                    gains += count * gain
        gains /= max(1, self.reading.unseen_count)
        if self.view.is_down:
            return gains
        # The further off a hand is, the more cards help it.
        step = self.weights.draw * (1 + min(6, max(0, -nearness)))
        return gains + self._worth(nearness + step, stake) - self._worth(nearness, stake)

    def _chances_with(self, spare: Sequence[Card]) -> list[float]:
        """For each card, the chance of getting it on the table once down, given the spare cards."""
        if not (self.view.public.rules.new_melds and self._leftover):
            return self._fit_chances
        growth = NEW_MELD_GROWTH * self.weights.bridge
        return with_new_melds(self._fit_chances, spare, self.view, self.reading, growth)

    def _worth(self, nearness: float, stake: float) -> float:
        """What it is worth, in points, to be so near the contract."""
        if not self.for_points:
            return 6 * self.weights.progress * nearness
        return stake * self.chance_of_laying_down(nearness) + self.weights.progress * nearness

    def _as_spare(self, card: Card, chance_down: float, chance_fits: float) -> tuple[float, float]:
        """The use and the burden of a card that the contract does not need."""
        points = self._values[card] * self.care
        if self.view.is_down:
            use = self.weights.fit_down * chance_fits
            return use, CAUGHT_ONCE_DOWN * points * (1 - chance_fits)
        risk = (1 - chance_down) * self._shed + chance_down * self._leftover * (1 - chance_fits)
        return self.weights.fit * chance_fits * chance_down, points * risk


def _laying_down_goes_out(view: SeatView) -> bool:
    if view.public.all_at_once:
        return True
    between_turns = len(view.cards) - 1 if view.public.phase is PLAYING else len(view.cards)
    contracts = view.public.contracts
    return not view.is_down and all(contract.size >= between_turns for contract in contracts)
