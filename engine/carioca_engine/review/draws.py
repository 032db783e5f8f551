"""Assessing how a turn began: the stock, the discard, or a buy."""

from carioca_engine.bots.expert.advice import Advice, Reason
from carioca_engine.bots.expert.buying import cards_short, fills_a_gap
from carioca_engine.bots.expert.lookahead import (
    goes_out,
    laid_out,
    taking_goes_out,
    view_on_getting,
)
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.moves import DRAW, TAKE, Buy, Draw, Move, Take
from carioca_engine.review.assessment import Assessment, Fault, Situation
from carioca_engine.review.opinions import Opinions
from carioca_engine.review.race import Race
from carioca_engine.review.units import Amount
from carioca_engine.view import SeatView

NEEDLESS_CARD = Amount(points=3.0, wins=0.02)

_FAULT_OF_NOT_TAKING = {
    Reason.TAKE_COMPLETES: Fault.MISSED_CONTRACT,
    Reason.TAKE_FITS: Fault.MISSED_FITTING_CARD,
    Reason.TAKE_FOR_NEW_MELD: Fault.MISSED_CARD_FOR_NEW_MELD,
}


def assess_draw(view: SeatView, move: Move, advice: Advice, opinions: Opinions) -> Assessment:
    sound = Assessment(Situation.of(view), move, advice.move)
    if isinstance(move, Draw) and taking_goes_out(view):
        if _any_draw_goes_out(view):
            return sound
        return sound._replace(better=TAKE, fault=Fault.MISSED_GOING_OUT, cost=_left_behind(view))
    if move == advice.move:
        return sound
    if isinstance(move, Buy):
        return _assess_buy(view, sound)
    if isinstance(move, Draw) and advice.reason in _FAULT_OF_NOT_TAKING:
        return sound._replace(fault=_FAULT_OF_NOT_TAKING[advice.reason], cost=_left_behind(view))
    if {move, advice.move} == {DRAW, TAKE}:
        cost, fault = opinions.on_taking(took=isinstance(move, Take))
        return sound._replace(fault=fault, cost=cost)
    return sound  # letting a buy go is never plainly wrong


def _any_draw_goes_out(view: SeatView) -> bool:
    unseen = Reading(view).unseen
    return all(goes_out(view_on_getting(view, card)) for card, count in enumerate(unseen) if count)


def _left_behind(view: SeatView) -> float:
    """The cost of passing over a discard that could have gone straight to the table."""
    race = Race(view)
    on_taking = race.loss_after_best_discard(laid_out(view.after(TAKE)))
    if view.is_down:
        stock_as_good = race.chance_of_a_fit(view)
        otherwise = race.loss_once_down(view, view.cards)
    else:
        stock_as_good = race.chance_of_completing(view, view.cards)
        otherwise = race.loss_before_down(view, view.cards, on_taking)
    return (1 - stock_as_good) * (otherwise - on_taking)


def _assess_buy(view: SeatView, sound: Assessment) -> Assessment:
    """Only a buy that fills no gap, by a hand that is large enough already, is a mistake."""
    public, rules = view.public, view.public.rules
    offered = public.discards[-1]
    if cards_short(view) > 0 or offered in public.meld_rules.wild or fills_a_gap(view, offered):
        return sound
    each = NEEDLESS_CARD.under(rules)
    return sound._replace(fault=Fault.POOR_BUY, cost=each * (1 + public.penalty_cards))
