"""Judging a move from what its player could see. The same view always gets the same answer."""

from collections.abc import Sequence

from carioca_engine.bots.expert.advice import Advice
from carioca_engine.bots.expert.decisions import best_of
from carioca_engine.bots.expert.fitting import wins_a_joker
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.cards import Card, card_of, suit_of, without
from carioca_engine.counting import Counting
from carioca_engine.melds import Kind, followers
from carioca_engine.moves import Discard, Move
from carioca_engine.public import Phase
from carioca_engine.review.assessment import Assessment, Fault
from carioca_engine.review.draws import assess_draw
from carioca_engine.review.opinions import Opinions
from carioca_engine.review.plays import assess_discard, assess_lay
from carioca_engine.review.units import NEAR_TIE
from carioca_engine.view import SeatView

_COUNTED = (Fault.THREW_USEFUL_CARD, Fault.MISSED_USEFUL_CARD, Fault.POOR_TAKE)


def judge(view: SeatView, move: Move) -> Assessment:
    """Any move that is legal for the seat."""
    opinions = Opinions(view)
    return _assessed(view, move, best_of(opinions.to_the_score), opinions)


def judge_choices(view: SeatView) -> list[Assessment]:
    """Each of the seat's legal moves, best first, with `expert`'s own lay-down among them."""
    opinions = Opinions(view)
    advice = best_of(opinions.to_the_score)
    moves = dict.fromkeys([advice.move, *view.legal_moves()])
    assessments = [_assessed(view, move, advice, opinions) for move in moves]
    return sorted(assessments, key=lambda it: (it.fault is not None, it.cost))


def _assessed(view: SeatView, move: Move, advice: Advice, opinions: Opinions) -> Assessment:
    if view.public.phase is not Phase.PLAY:
        assessment = assess_draw(view, move, advice, opinions)
    elif isinstance(move, Discard):
        assessment = assess_discard(view, move, advice, opinions)
    else:
        assessment = assess_lay(view, move, advice)
    if assessment.certain:
        return assessment._replace(cost=max(assessment.cost, 0.0))
    if assessment.cost < NEAR_TIE.under(view.public.rules):
        return assessment._replace(fault=None, cost=0.0)
    assessment = _with_its_use(view, assessment)
    if assessment.fault in _COUNTED and view.can_try_every_card and not view.is_down:
        return assessment._replace(counting=Counting.of(view, Reading(view).unseen))
    return assessment


def _with_its_use(view: SeatView, assessment: Assessment) -> Assessment:
    """Say what a useful card was for: the joker that it freed, or the cards that it went with."""
    move, fault = assessment.played, assessment.fault
    if fault is Fault.THREW_USEFUL_CARD and isinstance(move, Discard):
        card, others, as_a_swap = move.card, without(view.cards, [move.card]), Fault.THREW_SWAP
    elif fault in (Fault.MISSED_USEFUL_CARD, Fault.MISSED_CONTRACT):
        card, others, as_a_swap = view.public.discards[-1], view.cards, Fault.MISSED_SWAP
    else:
        return assessment
    if wins_a_joker(view, card) and view.missing([*others, card]) == view.missing(others):
        return assessment._replace(fault=as_a_swap)
    if fault is Fault.MISSED_CONTRACT or card in view.public.meld_rules.wild:
        return assessment
    return assessment._replace(partners=_partners(view, others, card))


def _partners(view: SeatView, others: Sequence[Card], card: Card) -> tuple[Card, ...]:
    """The most of the other cards that it could share a trio or an escala with."""
    if len(view.public.contracts) > 1:
        return ()  # there is no telling which contract it was for
    groups: list[list[Card]] = [[]]
    for kind, size in view.public.contracts[0].shapes:
        if kind is Kind.SET:
            groups.append([other for other in sorted(others) if other in followers(kind, card, 0)])
        elif kind is Kind.RUN:
            for start in view.public.meld_rules.run_starts(size):
                run = [card_of(start + step, suit_of(card)) for step in range(size)]
                if card in run:
                    groups.append([other for other in run if other != card and other in others])
    largest = max(groups, key=len)
    return tuple(largest)
