"""From a judgement of the cards to a move and its reason."""

from carioca_engine.bots.expert.advice import Advice, Reason
from carioca_engine.bots.expert.fitting import fitting_now
from carioca_engine.bots.expert.judgement import Judgement, Parting
from carioca_engine.bots.expert.weights import Weights
from carioca_engine.cards import JOKER, Card, without
from carioca_engine.lay_downs import ranked_lay_downs
from carioca_engine.lay_offs import all_lay_offs, best_lay_offs
from carioca_engine.legality import allowed_discards, may_lay_down
from carioca_engine.moves import BUY, DISCARDS, DRAW, PASS, TAKE, LayOff, Swap
from carioca_engine.public import BUYING, DRAWING, apply_lay_off
from carioca_engine.view import SeatView

POOR_CHANCE = 0.2
NOTICEABLE = 0.3  # a change of nearness that a player would see in the cards
WORTH_SAYING = 0.1  # a difference in the chance that the next player takes a card
FEW_TO_SPARE = 2  # cards beyond the contract, up to which buying in turn beats taking
ROUNDS_TO_BE_CHOOSY = 6  # when the hand must grow by buying


def decide(view: SeatView, weights: Weights) -> Advice:
    phase = view.public.phase
    if phase is BUYING:
        return _buy(view, weights) or Advice(
            PASS, Reason.NOT_WORTH_BUYING, view.public.discards[-1]
        )
    if phase is DRAWING:
        return _draw(view, weights)
    return _lay(view) or _discard(view, weights)


def _completes(view: SeatView, card: Card) -> bool:
    """Whether the card would let the seat lay down in this very turn."""
    public, cards = view.public, [*view.cards, card]
    if public.rules.ban_first_turn_lay_down and public.turns < public.players:
        return False
    return any(
        not solver.missing(cards, 1) and solver.missing(view.cards, 1) for solver in view.solvers
    )


def _fills_a_gap(view: SeatView, card: Card) -> bool:
    return any(
        solver.missing([*view.cards, card], missing) < missing
        for solver in view.solvers
        if (missing := solver.missing(view.cards))
    )


def _draw(view: SeatView, weights: Weights) -> Advice:
    legal, offered = view.legal_moves(), view.public.discards[-1]
    if len(legal) == 1:
        return Advice(legal[0], Reason.ONLY_MOVE)
    if view.is_down and offered in fitting_now(view.public):
        return Advice(TAKE, Reason.TAKE_FITS, offered)
    if not view.is_down and _completes(view, offered):
        return Advice(TAKE, Reason.TAKE_COMPLETES, offered)
    if BUY in legal and _cards_short(view) >= -FEW_TO_SPARE and (buy := _buy(view, weights)):
        return buy
    judgement = Judgement(view, weights)
    nearness, (*held, new) = judgement.partings([*view.cards, offered])
    worst = max(held, key=lambda parting: parting.gain)
    if worst.gain - new.gain <= judgement.gain_from_stock(new.nearness, worst.gain):
        return Advice(DRAW, Reason.DRAW_NO_FIT if view.is_down else Reason.DRAW_BETTER, offered)
    if judgement.for_points and worst.relief - new.relief > worst.use - new.use:
        return Advice(TAKE, Reason.TAKE_CHEAP, offered)
    if view.is_down or (nearness - new.nearness < NOTICEABLE and view.public.melds):
        return Advice(TAKE, Reason.TAKE_FITS_LATER, offered)
    return Advice(TAKE, Reason.TAKE_JOKER if offered == JOKER else Reason.TAKE_HELPS, offered)


def _cards_short(view: SeatView) -> int:
    """How many cards only buying can add, before the hand is as large as a contract."""
    return min(contract.size for contract in view.public.contracts) - len(view.cards) - 1


def _buy(view: SeatView, weights: Weights) -> Advice | None:
    public, offered = view.public, view.public.discards[-1]
    short = _cards_short(view)
    if short <= 0 and not _fills_a_gap(view, offered):
        return None
    judgement = Judgement(view, weights)
    nearness, partings = judgement.partings([*view.cards, offered])
    a_gap = nearness - min((it.nearness for it in partings if it.card != JOKER), default=nearness)
    gaps_filled = (nearness - partings[-1].nearness) / max(a_gap, NOTICEABLE)
    if short > 0:
        choosy = 1 - public.turns / public.players / ROUNDS_TO_BE_CHOOSY
        return Advice(BUY, Reason.BUY_FOR_SIZE) if gaps_filled >= 0.5 * choosy else None
    # Every card beyond the contract must be laid off, which is harder the sooner the hand ends.
    left_over = max(1, public.rules.penalty_cards - short)
    if gaps_filled > weights.buy * left_over * (0.7 + 2 / judgement.turns_left):
        return Advice(BUY, Reason.BUY_HELPS, offered)
    return None


def _lay(view: SeatView) -> Advice | None:
    public = view.public
    if may_lay_down(public, view.seat):
        if not (lay_downs := ranked_lay_downs(view)):
            return None
        goes_out = len(lay_downs[0].cards) >= len(view.cards) - 1
        return Advice(lay_downs[0], Reason.GO_OUT if goes_out else Reason.LAY_DOWN)
    if not (moves := view.lay_offs()):
        return None

    def followers(move: LayOff | Swap) -> int:
        melds = list(public.melds)
        apply_lay_off(melds, move)
        return len(best_lay_offs(public, melds, without(view.cards, [move.card])))

    plan = all_lay_offs(view)
    if swaps := [move for move in moves if isinstance(move, Swap)]:
        swap = max(swaps[:8], key=followers)
        if followers(swap) >= len(plan):
            return Advice(swap, Reason.SWAP)
    goes_out = len(plan) >= len(view.cards) - 1
    return Advice(plan[0], Reason.GO_OUT if goes_out else Reason.LAY_OFF)


def _discard(view: SeatView, weights: Weights) -> Advice:
    allowed = allowed_discards(view.public, view.cards)
    if len(allowed) == 1:
        reason = Reason.GO_OUT if len(view.cards) == 1 else Reason.ONLY_MOVE
        return Advice(DISCARDS[allowed.pop()], reason)
    judgement = Judgement(view, weights)
    nearness, partings = judgement.partings(sorted(view.cards))
    partings = [parting for parting in partings if parting.card in allowed]
    feeding, blocking = judgement.feeding(allowed), judgement.blocking(allowed)
    chosen = max(partings, key=lambda it: it.gain - feeding[it.card] - blocking[it.card])
    move = DISCARDS[chosen.card]
    kept = max(partings, key=lambda it: it.gain).card  # the discard, were it not for the rivals
    fed, blocked = feeding[kept] - feeding[chosen.card], blocking[kept] - blocking[chosen.card]
    if blocked > max(fed, NOTICEABLE):
        return Advice(move, Reason.DISCARD_BLOCKING, kept)
    if fed > WORTH_SAYING * weights.feed:
        return Advice(move, Reason.DISCARD_SAFE, kept)
    return Advice(move, *_own_reason(judgement, nearness, chosen, partings))


def _own_reason(
    judgement: Judgement, nearness: float, chosen: Parting, partings: list[Parting]
) -> tuple[Reason, Card | None]:
    value_of = judgement.view.public.rules.value_of
    if judgement.view.is_down:
        stuck = [it.card for it in partings if it.card not in judgement.fits]
        dearest = chosen.card in stuck and value_of(chosen.card) == max(map(value_of, stuck))
        if not judgement.for_points:
            return Reason.DISCARD_SPARE, None
        return Reason.DISCARD_DEAREST if dearest else Reason.DISCARD_UNLIKELY, None
    least_use = max(partings, key=lambda parting: parting.use)
    if not judgement.for_points or value_of(chosen.card) <= value_of(least_use.card):
        return Reason.DISCARD_SPARE, None
    if least_use.nearness - chosen.nearness < 2 * NOTICEABLE:
        return Reason.DISCARD_DEAR, least_use.card
    if judgement.chance(nearness) < POOR_CHANCE:
        return Reason.DISCARD_GIVING_UP, None
    return Reason.DISCARD_TOO_DEAR, None
