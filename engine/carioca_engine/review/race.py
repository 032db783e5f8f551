"""What a seat stands to lose once its hand is a plain race: it is down, or a card from it.

A loss is an average over the cards still unseen, so it owes nothing to how they really fell. It
is counted against the rivals: points that they shed while the seat dawdles are as bad as points
that it is caught with. Where wins are scored, it is the chance of not winning the hand.
"""

from collections.abc import Sequence
from math import exp
from statistics import fmean

from carioca_engine.bots.expert.fitting import fitting_now
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.bots.expert.tempo import Tempo
from carioca_engine.bots.expert.weights import point_size
from carioca_engine.cards import JOKER, Card, without
from carioca_engine.legality import allowed_discards
from carioca_engine.shedding import best_shedding, cards_shed
from carioca_engine.view import SeatView

# scripts/check_review.py compares the costs that come of these with hands played out.
NEW_OPENINGS = 0.08  # added to the chance that a card fits, since melds will grow
CARDS_OFFERED = 1.6  # in a turn: the stock's, and a discard that rivals choose with care
STILL_HELD = 0.6  # the part of its stuck points that a seat holds when it is caught
RIVALS_SHED = 0.25  # the part of their points that rivals shed in a round
RIVALS_ESCAPE = 0.5  # the part that they shed in the end, if the seat never goes out
CARD_BEFORE_DOWN, CARD_ONCE_DOWN = 7.9, 6.0  # what a rival's card costs, in the usual scale


class Race:
    def __init__(self, view: SeatView) -> None:
        public = view.public
        self._rules = public.rules
        self._reading = reading = Reading(view)
        turns_left = Tempo(view, reading, fitting_now(public)).turns_left
        self._danger = 1 - exp(-1 / turns_left)  # that a rival goes out in any one round
        rivals_points = fmean(
            public.counts[rival] * (CARD_ONCE_DOWN if rival in public.down else CARD_BEFORE_DOWN)
            for rival in reading.rivals
        )
        # What going out is worth: the points that a rival would otherwise get rid of.
        self._prize = RIVALS_ESCAPE * rivals_points / point_size(public.rules.values)

    def loss_after_best_discard(self, view: SeatView) -> float:
        """The loss of a seat that is down, and has laid all that it will in this turn."""
        discards = allowed_discards(view.public, view.cards)
        losses = (self.loss_once_down(view, without(view.cards, [card])) for card in discards)
        return min(losses, default=0)

    def loss_once_down(self, view: SeatView, kept: Sequence[Card]) -> float:
        """The loss from ending the turn with these cards, at the table of this view."""
        if not kept:
            return 0
        public, cost_of = view.public, self._rules.cost_of
        ready = cards_shed(best_shedding(public, public.melds, kept))
        stuck = without(kept, ready)
        luck = min(1, CARDS_OFFERED * self.chance_of_a_fit(view) + NEW_OPENINGS)
        beaten = 1 - _chance_in_time(len(stuck), luck, self._danger)
        if self._rules.scoring == "wins":
            return beaten
        slipping = 1 - (1 - self._danger) * (1 - RIVALS_SHED)
        escaped = 1 - _chance_in_time(len(stuck), luck, slipping)
        caught_with = self._danger * cost_of(ready) + beaten * STILL_HELD * cost_of(stuck)
        return caught_with + escaped * self._prize

    def loss_before_down(self, view: SeatView, kept: Sequence[Card], once_down: float) -> float:
        """The loss from ending the turn with these cards, if laying down leaves `once_down`."""
        missing = view.missing(kept, 2)
        luck = min(1, CARDS_OFFERED * self.chance_of_completing(view, kept)) if missing else 1
        in_time = _chance_in_time(missing, luck, self._danger)
        if self._rules.scoring == "wins":
            return 1 - in_time * (1 - once_down)
        a_round_late = max(once_down, RIVALS_SHED * self._prize)
        caught = self._rules.cost_of(kept) + self._prize
        return in_time * a_round_late + (1 - in_time) * caught

    def chance_of_a_fit(self, view: SeatView) -> float:
        return self._reading.share_of(fitting_now(view.public))

    def chance_of_completing(self, view: SeatView, cards: Sequence[Card]) -> float:
        """The chance that an unseen card would let these lay down."""
        return self._reading.share_of(
            card
            for card in range(JOKER + 1)
            if self._reading.unseen[card] and not view.missing([*cards, card], 1)
        )


def _chance_in_time(needed: int, luck: float, danger: float) -> float:
    """The chance of getting the cards needed before the hand ends.

    `luck` is the chance of getting one in a turn, and `danger` that of the end before each turn.
    """
    if not needed:
        return 1 - danger
    return ((1 - danger) * luck / (1 - (1 - luck) * (1 - danger))) ** needed
