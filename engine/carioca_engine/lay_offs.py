"""Choosing lay-offs: in what order, and at which end, the most cards leave a hand."""

from collections.abc import Iterator, Sequence
from itertools import islice

from carioca_engine.cards import JOKER, NAMES, Card, without, write_cards
from carioca_engine.legality import meld_at
from carioca_engine.melds import RUN_KINDS, Meld, openings
from carioca_engine.moves import LayOff
from carioca_engine.public import PublicHand, apply_lay_off
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView

PLANS_COMPARED = 40  # only jokers, and cards that two runs want, give more than one


def best_lay_offs(public: PublicHand, melds: Sequence[Meld], cards: Sequence[Card]) -> list[LayOff]:
    """The lay-offs on these melds, in order, that shed the most cards and then the most points."""

    def shed(plan: list[LayOff]) -> tuple[int, int]:
        return len(plan), public.rules.cost_of(move.card for move in plan)

    return max(islice(_plans(public, melds, cards), PLANS_COMPARED), key=shed)


def all_lay_offs(view: SeatView) -> list[LayOff]:
    """Everything that the seat can lay off in this turn, in order. Swaps are left out."""
    public = view.public
    if not public.may_lay_off(view.seat):
        return []
    plan = best_lay_offs(public, public.melds, view.cards)
    return plan[: len(view.cards) - public.rules.out_by_discarding]


def lay_offs_onto(view: SeatView, index: int, cards: Sequence[Card]) -> list[LayOff]:
    """Order the named cards onto one meld, with jokers where most of the hand can follow.

    Refuses, so that none need be sent, unless all of them can be laid off now.
    """
    public = view.public
    rest = without(view.cards, cards)
    meld = meld_at(public, index)

    def followers(plan: list[LayOff]) -> int:
        melds = list(public.melds)
        for move in plan:
            apply_lay_off(melds, move)
        return len(best_lay_offs(public, melds, rest))

    plans = [
        [LayOff(index, move.card, move.low) for move in plan]
        for plan in islice(_plans(public, [meld], cards), PLANS_COMPARED)
    ]
    best = max(plans, key=lambda plan: (len(plan), followers(plan)))
    view.check(best[0] if best else LayOff(index, cards[0]))
    if stuck := without(cards, (move.card for move in best)):
        raise Refusal("does_not_fit", card=NAMES[stuck[0]], cards=write_cards(meld.cards))
    if not rest and public.rules.out_by_discarding:
        raise Refusal("keep_a_discard")
    return best


def _plans(
    public: PublicHand, melds: Sequence[Meld], cards: Sequence[Card]
) -> Iterator[list[LayOff]]:
    # Runs go before sets, and natural cards before jokers, since they may let others follow.
    on_runs: list[LayOff] = []
    jokers: list[LayOff] = []
    on_sets: list[LayOff] = []
    for index, meld in enumerate(melds):
        is_run = meld.shape.kind in RUN_KINDS
        for card, low in openings(meld, public.meld_rules):
            if card in cards:
                group = on_sets if not is_run else jokers if card == JOKER else on_runs
                group.append(LayOff(index, card, low))
    choices = [move for move in on_runs if move.card == on_runs[0].card] or jokers or on_sets[:1]
    if not choices:
        yield []
    for move in choices:
        grown = list(melds)
        apply_lay_off(grown, move)
        for rest in _plans(public, grown, without(cards, [move.card])):
            yield [move, *rest]
