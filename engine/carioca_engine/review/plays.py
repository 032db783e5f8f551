"""Assessing what was done after drawing: a lay-down, a lay-off, a swap or the discard."""

from carioca_engine.bots.expert.advice import Advice
from carioca_engine.bots.expert.decisions import discard_advice
from carioca_engine.bots.expert.fitting import fitting_now
from carioca_engine.bots.expert.laying import next_lay
from carioca_engine.bots.expert.lookahead import laid_out
from carioca_engine.bots.expert.options import contract_breakers
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.cards import without
from carioca_engine.legality import allowed_discards, may_lay_down
from carioca_engine.moves import Discard, LayDown, LayOff, Move, NewMeld
from carioca_engine.review.assessment import Assessment, Fault, Situation
from carioca_engine.review.opinions import Opinions
from carioca_engine.review.race import Race
from carioca_engine.shedding import best_shedding, cards_shed
from carioca_engine.view import SeatView


def assess_lay(view: SeatView, move: Move, advice: Advice) -> Assessment:
    """Judge a move by where it leads, if the rest of the turn is played as well as can be."""
    sound = Assessment(Situation.of(view), move, advice.move)
    if move == advice.move:
        return sound
    best, reached = laid_out(view), laid_out(view.after(move))
    if not best.is_down or len(reached.cards) <= 1:
        return sound
    race = Race(view)
    least = race.loss_after_best_discard(best)
    if reached.is_down:
        cost = race.loss_after_best_discard(reached) - least
    else:  # a swap gave away a card that the contract needed
        cost = race.loss_before_down(reached, reached.cards, least) - least
    if len(best.cards) <= 1:
        return sound._replace(fault=Fault.MISSED_GOING_OUT, cost=cost)
    if not reached.is_down:
        return sound._replace(fault=Fault.MISSED_LAY_DOWN, cost=cost)
    if _stuck(reached) <= _stuck(best):
        return sound
    fault = Fault.POOR_LAY_DOWN if isinstance(move, LayDown | NewMeld) else Fault.POOR_LAY_OFF
    return sound._replace(fault=fault, cost=cost)


def _stuck(view: SeatView) -> tuple[int, int]:
    """The cards that will not be laid off even in the next turn, and their points."""
    public = view.public
    stuck = without(view.cards, cards_shed(best_shedding(public, public.melds, view.cards)))
    return len(stuck), public.rules.cost_of(stuck)


def assess_discard(view: SeatView, move: Discard, advice: Advice, opinions: Opinions) -> Assessment:
    sound = Assessment(Situation.of(view), move, advice.move)
    if len(view.cards) == 1:
        return sound
    if view.is_down and (free := _free_lay_offs(view)):
        better = advice.move if advice.move in free else free[0]
        return _stopped_short(view, sound._replace(better=better), Fault.MISSED_LAY_OFF)
    if _breaks_the_contract(view, move):
        return _stopped_short(view, sound, Fault.BROKE_CONTRACT)
    if move == advice.move:
        return sound
    if isinstance(advice.move, NewMeld):
        return _stopped_short(view, sound, Fault.MISSED_NEW_MELD)
    if not isinstance(advice.move, Discard):
        if laid_out(view).is_down:
            fault = Fault.HELD_BACK if view.is_down else Fault.MISSED_LAY_DOWN
            return _stopped_short(view, sound, fault)
        # A swap that does not finish the contract can wait, so only the discard is judged.
        advice = discard_advice(opinions.to_the_score)
    assert isinstance(advice.move, Discard)
    cost, fault = opinions.on_discarding(move.card, advice.move.card)
    return sound._replace(better=advice.move, fault=fault, cost=cost)


def _stopped_short(view: SeatView, sound: Assessment, fault: Fault) -> Assessment:
    """A discard that ended the turn with cards in hand that could have gone to the table."""
    assert isinstance(sound.played, Discard)
    race, best = Race(view), laid_out(view)
    kept = without(view.cards, [sound.played.card])
    if sound.played.card in best.cards:  # then the discard is not part of what went wrong
        least = race.loss_once_down(best, without(best.cards, [sound.played.card]))
    else:
        least = race.loss_after_best_discard(best)
    if view.is_down:
        loss = race.loss_once_down(view, kept)
    else:
        loss = race.loss_before_down(view, kept, least)
    if len(best.cards) <= 1 and (lay := next_lay(view)):
        return sound._replace(better=lay.move, fault=Fault.MISSED_GOING_OUT, cost=loss)
    return sound._replace(fault=fault, cost=loss - least)


def _free_lay_offs(view: SeatView) -> list[LayOff]:
    """The lay-offs that spend no joker, and open no run to a card that a rival was seen to take.

    Where new melds are allowed none is free, since a card kept may yet help to make one.
    """
    wild = view.public.meld_rules.wild
    lay_offs = [it for it in view.lay_offs() if isinstance(it, LayOff) and it.card not in wild]
    if not lay_offs or view.public.rules.new_melds:
        return []
    reading = Reading(view)
    stuck = {card for rival in reading.rivals for card in reading.held[rival]}
    stuck -= fitting_now(view.public)
    return [it for it in lay_offs if stuck.isdisjoint(fitting_now(view.after(it).public))]


def _breaks_the_contract(view: SeatView, move: Discard) -> bool:
    """Whether it threw a card that a finished contract needed, when it had no need to."""
    allowed = allowed_discards(view.public, view.cards)
    breakers = contract_breakers(view, allowed)
    return move.card in breakers and (breakers != allowed or may_lay_down(view.public, view.seat))
