"""The options of a draw, a buy or a discard, weighed against each other."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from carioca_engine.bots.expert.denial import blocking_worths, feeding_costs
from carioca_engine.bots.expert.judgement import CardValue, HandValue, Judgement
from carioca_engine.bots.expert.weights import Weights
from carioca_engine.cards import Card, without
from carioca_engine.legality import allowed_discards
from carioca_engine.view import SeatView

NOTICEABLE = 0.3  # a change of nearness that a player would see in the cards


class DiscardOption(NamedTuple):
    value: CardValue
    feeding: float  # what it would cost if the next player took the card
    blocking: float  # what holding the card is worth, for denying it to a rival

    @property
    def loss_without_blocking(self) -> float:
        return self.value.worth + self.feeding

    @property
    def loss(self) -> float:
        return self.loss_without_blocking + self.blocking


class TakeOption(NamedTuple):
    advantage: float  # over drawing from the stock
    nearer_by: float  # the nearness that the card adds
    mostly_for_points: bool  # its merit is that a dearer card can go


class Options:
    """A seat's options at one moment. Each is weighed once, when it is first asked for."""

    def __init__(self, view: SeatView, weights: Weights, daring: float | None = None) -> None:
        self.view, self.weights, self._daring = view, weights, daring

    @cached_property
    def judgement(self) -> Judgement:
        return Judgement(self.view, self.weights, self._daring)

    @cached_property
    def hand(self) -> HandValue:
        return self.judgement.value(sorted(self.view.cards))

    @cached_property
    def discards(self) -> list[DiscardOption]:
        """An option for each card that may be discarded."""
        judgement, allowed = self.judgement, allowed_discards(self.view.public, self.view.cards)
        feeding, blocking = feeding_costs(judgement, allowed), blocking_worths(judgement, allowed)
        return [
            DiscardOption(value, feeding[value.card], blocking[value.card])
            for value in self.hand.cards
            if value.card in allowed
        ]

    @cached_property
    def take(self) -> TakeOption:
        view, judgement = self.view, self.judgement
        hand = judgement.value([*view.cards, view.public.discards[-1]])
        *held, offered = hand.cards
        poorest = min(held, key=lambda value: value.worth)
        from_stock = judgement.gain_from_stock(offered.nearness_without, hand.stake, poorest.worth)
        points_saved = poorest.burden - offered.burden
        return TakeOption(
            advantage=offered.worth - poorest.worth - from_stock,
            nearer_by=hand.nearness - offered.nearness_without,
            mostly_for_points=judgement.for_points and points_saved > offered.use - poorest.use,
        )


def contract_breakers(view: SeatView, cards: Iterable[Card]) -> set[Card]:
    """Those of the cards that a finished contract needs, where there is no other to choose."""
    if view.is_down or len(solvers := view.solvers) > 1 or solvers[0].missing(view.cards, 1):
        return set()
    return {card for card in cards if solvers[0].missing(without(view.cards, [card]), 1)}


def gaps_filled_by_buying(judgement: Judgement) -> float:
    """How much nearer the discard brings the contract, where 1 is as much as any card held does."""
    view = judgement.view
    hand = judgement.value([*view.cards, view.public.discards[-1]])
    wild = view.public.meld_rules.wild
    without_a_natural = [value.nearness_without for value in hand.cards if value.card not in wild]
    a_gap = hand.nearness - min(without_a_natural, default=hand.nearness)
    return (hand.nearness - hand.cards[-1].nearness_without) / max(a_gap, NOTICEABLE)
