"""From the weighed options to a move and its reason."""

from carioca_engine.bots.expert.advice import Advice, Reason
from carioca_engine.bots.expert.buying import buy_advice, cards_short, reason_to_pass
from carioca_engine.bots.expert.fitting import fitting_now, wins_a_joker
from carioca_engine.bots.expert.judgement import CardValue, Judgement
from carioca_engine.bots.expert.laying import next_lay
from carioca_engine.bots.expert.lookahead import taking_completes, taking_goes_out
from carioca_engine.bots.expert.options import NOTICEABLE, Options, contract_breakers
from carioca_engine.bots.expert.weights import Weights
from carioca_engine.cards import JOKER, Card
from carioca_engine.legality import allowed_discards
from carioca_engine.moves import BUY, DISCARDS, DRAW, PASS, TAKE
from carioca_engine.public import Phase
from carioca_engine.shedding import makes_a_new_meld
from carioca_engine.view import SeatView

POOR_CHANCE = 0.2
WORTH_SAYING = 0.1  # a difference in the chance that the next player takes a card
FEW_TO_SPARE = 2  # cards beyond the contract, up to which buying in turn beats taking


def decide(view: SeatView, weights: Weights) -> Advice:
    return best_of(Options(view, weights))


def best_of(options: Options) -> Advice:
    view, weights, public = options.view, options.weights, options.view.public
    if public.phase is Phase.BUY:
        return buy_advice(view, weights) or Advice(PASS, reason_to_pass(view), public.discards[-1])
    if public.phase is Phase.DRAW:
        return _draw(options)
    return next_lay(view) or discard_advice(options)


def _draw(options: Options) -> Advice:
    view, weights = options.view, options.weights
    legal, offered = view.legal_moves(), view.public.discards[-1]
    if len(legal) == 1:
        return Advice(legal[0], Reason.ONLY_MOVE)
    if view.is_down and offered in fitting_now(view.public):
        return Advice(TAKE, Reason.TAKE_FITS, offered)
    if taking_completes(view):
        return Advice(TAKE, Reason.TAKE_COMPLETES, offered)
    if taking_goes_out(view):
        return Advice(TAKE, Reason.TAKE_GOES_OUT, offered)
    if makes_a_new_meld(view, offered):
        return Advice(TAKE, Reason.TAKE_FOR_NEW_MELD, offered)
    if BUY in legal and cards_short(view) >= -FEW_TO_SPARE and (buy := buy_advice(view, weights)):
        return buy
    take = options.take
    if take.advantage <= 0:
        return Advice(DRAW, Reason.DRAW_NO_FIT if view.is_down else Reason.DRAW_BETTER, offered)
    if take.mostly_for_points:
        return Advice(TAKE, Reason.TAKE_CHEAP, offered)
    if view.is_down or (take.nearer_by < NOTICEABLE and view.public.melds):
        return Advice(TAKE, Reason.TAKE_FITS_LATER, offered)
    if offered in view.public.meld_rules.wild:
        return Advice(TAKE, Reason.TAKE_JOKER if offered == JOKER else Reason.TAKE_WILD, offered)
    if wins_a_joker(view, offered):
        return Advice(TAKE, Reason.TAKE_TO_SWAP, offered)
    return Advice(TAKE, Reason.TAKE_HELPS, offered)


def discard_advice(options: Options) -> Advice:
    view = options.view
    allowed = allowed_discards(view.public, view.cards)
    if len(allowed) == 1:
        reason = Reason.GO_OUT if len(view.cards) == 1 else Reason.ONLY_MOVE
        return Advice(DISCARDS[allowed.pop()], reason)
    judgement, discards = options.judgement, options.discards
    if view.public.in_first_round:  # only then may it hold a finished contract
        breakers = contract_breakers(view, allowed)
        discards = [option for option in discards if option.value.card not in breakers] or discards
    chosen = min(discards, key=lambda option: option.loss)
    move = DISCARDS[chosen.value.card]
    withheld = min(discards, key=lambda option: option.value.worth)  # were it not for the rivals
    fed, blocked = withheld.feeding - chosen.feeding, withheld.blocking - chosen.blocking
    if blocked > max(fed, NOTICEABLE) and judgement.is_overdue:
        return Advice(move, Reason.DISCARD_UNBLOCKING)
    if blocked > max(fed, NOTICEABLE):
        return Advice(move, Reason.DISCARD_BLOCKING, withheld.value.card)
    if fed > WORTH_SAYING * options.weights.feed:
        return Advice(move, Reason.DISCARD_SAFE, withheld.value.card)
    if not judgement.for_points:
        return Advice(move, Reason.DISCARD_SPARE)
    values = [option.value for option in discards]
    if view.is_down:
        return Advice(move, _reason_once_down(judgement, chosen.value, values))
    return Advice(
        move, *_reason_before_down(judgement, options.hand.nearness, chosen.value, values)
    )


def _reason_once_down(judgement: Judgement, chosen: CardValue, values: list[CardValue]) -> Reason:
    value_of = judgement.view.public.rules.value_of
    stuck = [value.card for value in values if value.card not in judgement.fits]
    dearest = chosen.card in stuck and value_of(chosen.card) == max(map(value_of, stuck))
    return Reason.DISCARD_DEAREST if dearest else Reason.DISCARD_UNLIKELY


def _reason_before_down(
    judgement: Judgement, nearness: float, chosen: CardValue, values: list[CardValue]
) -> tuple[Reason, Card | None]:
    value_of = judgement.view.public.rules.value_of
    least_useful = min(values, key=lambda value: value.use)
    if value_of(chosen.card) <= value_of(least_useful.card):
        return Reason.DISCARD_SPARE, None
    if least_useful.nearness_without - chosen.nearness_without < 2 * NOTICEABLE:
        return Reason.DISCARD_DEAR, least_useful.card
    if judgement.chance_of_laying_down(nearness) < POOR_CHANCE:
        return Reason.DISCARD_GIVING_UP, None
    return Reason.DISCARD_TOO_DEAR, None
