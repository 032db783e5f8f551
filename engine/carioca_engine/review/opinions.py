"""Matters of judgement: how much `expert` prefers its own draw or discard to the one played."""

from collections.abc import Callable
from functools import partial
from math import tanh
from typing import NamedTuple

from carioca_engine.bots.expert.options import DiscardOption, Options
from carioca_engine.bots.expert.stance import ALL_OUT
from carioca_engine.bots.expert.weights import LONG_FAMILIES, family_of, weights_in
from carioca_engine.cards import Card
from carioca_engine.review.assessment import Fault
from carioca_engine.review.units import NEAR_TIE, Amount
from carioca_engine.view import SeatView

# What a point of `expert`'s preference comes to when hands are played out. Its weights were tuned
# to rank moves, not to price them. scripts/check_review.py measures the match.
PREFERENCE = Amount(points=0.35, wins=0.004)
DEAREST = Amount(points=60, wins=0.3)  # a preference has no bound, but what a hand can lose has

_A_HELP = 0.1  # a card that brings the contract nearer by less is only kept to be laid off


class Opinion(NamedTuple):
    cost: float
    fault: Fault


class Opinions:
    """Two players' opinions of one position, so that a style of play is not taken for a mistake.

    One plays to the score, as `expert` does. The other ignores it: it counts points, or in a long
    run races. The kinder opinion stands, and neither blames a player for not blocking a rival.
    """

    def __init__(self, view: SeatView) -> None:
        public, weights = view.public, weights_in(view.public)
        daring = ALL_OUT if family_of(public.contracts[0]) in LONG_FAMILIES else 1
        self.to_the_score = Options(view, weights)
        self._ignoring_the_score = Options(view, weights, daring)
        self._view = view

    def on_taking(self, took: bool) -> Opinion:
        """Of taking the discard instead of drawing from the stock, or the reverse."""
        return self._kindest(partial(_on_taking, took))

    def on_discarding(self, played: Card, better: Card) -> Opinion:
        return self._kindest(partial(_on_discarding, played, better))

    def _kindest(self, opinion: Callable[[Options], Opinion]) -> Opinion:
        rules, first = self._view.public.rules, opinion(self.to_the_score)
        if rules.scoring == "wins" or first.cost < NEAR_TIE.under(rules):
            return first
        return min(first, opinion(self._ignoring_the_score))


def _on_taking(took: bool, options: Options) -> Opinion:
    view, take = options.view, options.take
    cost = _priced(view, take.advantage)
    if took:
        return Opinion(-cost, Fault.POOR_TAKE)
    if take.mostly_for_points:
        return Opinion(cost, Fault.MISSED_CHEAP_CARD)
    if view.is_down or take.nearer_by < _A_HELP:
        return Opinion(cost, Fault.MISSED_FITTING_CARD)
    return Opinion(cost, Fault.MISSED_USEFUL_CARD)


def _on_discarding(played: Card, better: Card, options: Options) -> Opinion:
    def option_for(card: Card) -> DiscardOption:
        """Of two twins, the one that is missed less is the one thrown."""
        twins = (option for option in options.discards if option.value.card == card)
        return min(twins, key=lambda option: option.loss_without_blocking)

    thrown, preferred = option_for(played), option_for(better)
    cost = _priced(options.view, thrown.loss_without_blocking - preferred.loss_without_blocking)
    return Opinion(cost, _main_fault(options.view, thrown, preferred))


def _priced(view: SeatView, preference: float) -> float:
    rules = view.public.rules
    most = DEAREST.under(rules)
    return most * tanh(preference * PREFERENCE.under(rules) / most)


def _main_fault(view: SeatView, played: DiscardOption, better: DiscardOption) -> Fault:
    use = played.value.use - better.value.use
    points = better.value.burden - played.value.burden
    feeding = played.feeding - better.feeding
    if points > max(use, feeding):
        return Fault.KEPT_DEAR_CARD
    if played.value.card in view.public.meld_rules.wild:
        return Fault.THREW_JOKER
    if feeding > use:
        next_is_down = (view.seat + 1) % view.public.players in view.public.down
        return Fault.GAVE_LAY_OFF if next_is_down else Fault.FED_RIVAL
    set_back = better.value.nearness_without - played.value.nearness_without
    return Fault.THREW_USEFUL_CARD if set_back >= _A_HELP else Fault.THREW_FITTING_CARD
