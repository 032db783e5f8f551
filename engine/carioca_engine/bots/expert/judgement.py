"""What each card is worth to a seat at this moment, in points."""

from collections.abc import Collection, Sequence
from math import exp, log
from typing import NamedTuple

from carioca_engine.bots.expert import forecasts
from carioca_engine.bots.expert.choice import prospects
from carioca_engine.bots.expert.fitting import fit_chances, fitting_now
from carioca_engine.bots.expert.forecasts import combined, logistic
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.bots.expert.standings import Stance, stance
from carioca_engine.bots.expert.supply import supply
from carioca_engine.bots.expert.weights import (
    Family,
    Weights,
    family_of,
    point_size,
    tuning,
    usual_values,
)
from carioca_engine.cards import JOKER, Card, suit_of
from carioca_engine.public import PLAYING
from carioca_engine.view import SeatView

LEAST_BOLD, BOLDEST = 0.4, 60.0
DEAR = 6

# Spans of a hand, in rounds for each unit of its contract's difficulty.
OPENING = 0.5  # it tries for any contract, since there is still time to shed points later
JOKERS_KEPT = 0.7
PATIENCE = 1.2, 2.3, 2.8  # then rivals are taken to be stuck: if none is trying, one is, or more


class Parting(NamedTuple):
    """What parting with a card does. More is better."""

    card: Card
    nearness: float  # the logarithm of the odds of the contract without it
    use: float  # minus what the card does for laying down and laying off
    relief: float  # for no longer holding its points

    @property
    def gain(self) -> float:
        return self.use + self.relief


class Judgement:
    def __init__(self, view: SeatView, weights: Weights) -> None:
        public, rules = view.public, view.public.rules
        self.view = view
        self.weights = weights
        self.reading = Reading(view)
        self.fits = fitting_now(public)
        self.for_points = rules.scoring == "points"
        self._values = usual_values(rules.values)
        self._family = family_of(public.contracts[0])
        self._fitted = tuning()["forecasts"][self._family]
        self._difficulty = forecasts.difficulty(public.contracts[0], public.meld_rules, public.deal)
        self._rounds = public.turns / public.players
        signs = forecasts.ending_signs(view, self.reading, self.fits)
        overdue = self._rounds_overdue()
        turns = exp(-combined(self._fitted["ending"], signs)) + 2 * overdue
        self.turns_left = min(60, max(0.7, turns))
        self._stance = self._stance_taken()
        # Where wins are counted, points only settle a blocked hand.
        self._care = 1 / self._boldness(overdue) if self.for_points else 0.01
        self._jokers_serve = public.meld_rules.joker_limit(public.contracts[0].shapes[0], 2) > 0
        if self._jokers_serve and self._within(JOKERS_KEPT):
            self._values = (*self._values[:JOKER], 0)
        self._shed = weights.shed * (self.turns_left / 5) ** -weights.calm
        self._hope = log(weights.hope) + weights.time * log(self.turns_left)
        self._stake = weights.stake
        held = len(view.cards) - (public.phase is PLAYING)
        if view.is_down or any(contract.size < held for contract in public.contracts):
            self._fit_chances = fit_chances(view, self.reading, weights, self.fits)
            self._leftover = weights.leftover
        else:  # to lay down is to go out
            self._fit_chances, self._leftover = [0.0] * (JOKER + 1), 0.0

    def chance(self, nearness: float) -> float:
        """Of laying down before the hand ends."""
        return 1.0 if self.view.is_down else logistic(self.weights.slope * nearness + self._hope)

    def partings(self, cards: Sequence[Card]) -> tuple[float, list[Parting]]:
        """How near the cards are to a contract, and what parting with each of them would do."""
        view, weights, fits = self.view, self.weights, self._fit_chances
        if view.is_down:
            return 0, [Parting(card, 0, *self._if_spare(card, 1, fits[card])) for card in cards]
        points = sum(self._values[card] for card in cards)
        self._stake = weights.stake * (max(points, 10) / 100) ** weights.dear
        offers = supply(view.public, self.reading, weights, self.turns_left)
        odds, without, followers = prospects(view, cards, offers)
        nearness = log(odds)
        chance, worth = self.chance(nearness), self._worth(nearness)
        partings = []
        for position, card in enumerate(cards):
            left = log(without[position])
            fit = 1.0 if self._leftover and followers >> position & 1 else fits[card]
            use, relief = self._if_spare(card, chance, fit)
            # A card that the contract needs will not be there to lay off.
            use = use * without[position] / odds + self._worth(left) - worth
            partings.append(Parting(card, left, use, relief))
        return nearness, partings

    def gain_from_stock(self, nearness: float, best: float) -> float:
        """What drawing is worth, if parting with the card missed least would gain `best`."""
        chance, fits = self.chance(nearness), self._fit_chances
        gains = 0.0
        for card, count in enumerate(self.reading.unseen):
            if count and (gain := best - sum(self._if_spare(card, chance, fits[card]))) > 0:
                gains += count * gain
        gains /= max(1, self.reading.unseen_count)
        if self.view.is_down:
            return gains
        # The further off a hand is, the more cards help it.
        step = self.weights.draw * (1 + min(6, max(0, -nearness)))
        return gains + self._worth(nearness + step) - self._worth(nearness)

    def feeding(self, cards: Collection[Card]) -> dict[Card, float]:
        """What it costs to leave each card where the next player can take it."""
        public, weights = self.view.public, self.weights
        rival = self.reading.rivals[0]
        if rival in public.down:
            cost = weights.feed_down / public.counts[rival] ** 0.5 * public.may_take(rival)
            return {card: cost * (card in self.fits) for card in cards}
        naturals = [card for card in cards if card != JOKER]
        signs = forecasts.wanting_signs(self.reading, rival, naturals)
        costs = {
            card: weights.feed * logistic(combined(self._fitted["wanting"], its))
            for card, its in zip(naturals, signs, strict=True)
        }
        return costs | {JOKER: 2 * weights.feed * self._jokers_serve}

    def blocking(self, cards: Collection[Card]) -> dict[Card, float]:
        """The worth of holding each card, for denying a whole suit to a rival for the game."""
        worths = dict.fromkeys(cards, 0.0)
        if self._family is not Family.ONE_SUIT:
            return worths
        reading = self.reading
        for rival, threat in zip(reading.rivals, self._stance.threats, strict=True):
            suits = reading.suits(rival)
            for card in cards:
                has_one = card in reading.held[rival] or reading.refused[rival] >> card & 1
                if card != JOKER and not has_one:
                    denied = suits[suit_of(card)] * (0.5 if reading.unseen[card] else 1)
                    worths[card] += self.weights.block * self._care * threat * denied
        return worths

    def _worth(self, nearness: float) -> float:
        if not self.for_points:
            return 6 * self.weights.progress * nearness
        return self._stake * self.chance(nearness) + self.weights.progress * nearness

    def _if_spare(self, card: Card, chance: float, fit: float) -> tuple[float, float]:
        """The use and relief of parting with a card that the contract does not need."""
        value = self._values[card] * self._care
        if self.view.is_down:
            return -self.weights.fit_down * fit, 0.6 * value * (1 - fit)
        risk = (1 - chance) * self._shed + chance * self._leftover * (1 - fit)
        return -self.weights.fit * fit * chance, value * risk

    def _rounds_overdue(self) -> float:
        """How long the hand has gone on since a rival should have laid down."""
        public, reading = self.view.public, self.reading
        if public.down:
            return 0
        patience = PATIENCE[-1]
        if self.for_points and self._family in (Family.ONE_SUIT, Family.LONG_RUN):
            # A rival who has given up takes no dear cards.
            taken = ([self._values[card] for card in reading.held[it]] for it in reading.rivals)
            racing = sum(max(values, default=0) >= DEAR for values in taken)
            patience = PATIENCE[min(racing, len(PATIENCE) - 1)]
        return max(0, self._rounds - patience * self._difficulty)

    def _within(self, span: float) -> bool:
        return not self.view.public.down and self._rounds < span * self._difficulty

    def _boldness(self, overdue: float) -> float:
        """How many times less than usual the points in hand matter."""
        boldness: float = self._stance.daring**self.weights.nerve
        if self._within(OPENING):
            boldness = max(boldness, 20 if self._family is Family.ONE_SUIT else 2)
        return min(BOLDEST, max(LEAST_BOLD, boldness) * exp(min(overdue, 20) / 4))

    def _stance_taken(self) -> Stance:
        public, rivals = self.view.public, self.reading.rivals
        if not self.for_points or not public.number:
            return Stance(1, (0,) * len(rivals))
        caught_whole = public.contracts[0].size >= public.deal
        bad_hand = public.deal * (7.9 if caught_whole else 5.3) / point_size(public.rules.values)
        totals = public.sheet.totals
        leads = tuple((totals[rival] - totals[self.view.seat]) / bad_hand for rival in rivals)
        return stance(leads, public.rules.hand_count - public.number - 1)
