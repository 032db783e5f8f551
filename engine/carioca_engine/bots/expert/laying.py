"""What to put on the table in a turn: the lay-down, lay-offs, new melds and swaps."""

from collections.abc import Sequence

from carioca_engine.bots.expert.advice import Advice, Reason
from carioca_engine.cards import Card, without
from carioca_engine.lay_downs import ranked_lay_downs
from carioca_engine.legality import may_lay_down
from carioca_engine.moves import NewMeld, Swap, SwapToHand
from carioca_engine.shedding import best_shedding, cards_shed, shedding_plan
from carioca_engine.swaps import change_melds
from carioca_engine.view import SeatView

SWAPS_COMPARED = 8


def next_lay(view: SeatView) -> Advice | None:
    """None when there is nothing left to do but discard."""
    if view.is_down:
        return _once_down(view)
    if may_lay_down(view.public, view.seat) and (lay_downs := ranked_lay_downs(view)):
        goes_out = len(lay_downs[0].cards) >= len(view.cards) - 1
        return Advice(lay_downs[0], Reason.GO_OUT if goes_out else Reason.LAY_DOWN)
    # Until a joker brings the contract nearer, the card that frees it is the cheaper to hold.
    if swaps := view.swaps_to_hand():
        swap = min(swaps[:SWAPS_COMPARED], key=lambda it: view.missing(_after(view.cards, it)))
        if view.missing(_after(view.cards, swap)) < view.missing(view.cards):
            return Advice(swap, Reason.SWAP_FOR_CONTRACT)
    return None


def _once_down(view: SeatView) -> Advice | None:
    public = view.public
    lay_offs = view.lay_offs()
    swaps: list[Swap | SwapToHand] = [move for move in lay_offs if isinstance(move, Swap)]
    swaps += view.swaps_to_hand()
    if not (lay_offs or swaps or view.new_melds()):
        return None

    def shed_with(swap: Swap | SwapToHand) -> int:
        melds = list(public.melds)
        change_melds(melds, swap, public.meld_rules)
        kept = _after(view.cards, swap)
        return len(view.cards) - len(kept) + len(cards_shed(best_shedding(public, melds, kept)))

    plan = shedding_plan(view)
    shed = len(cards_shed(plan))
    if swaps:
        swap = max(swaps[:SWAPS_COMPARED], key=shed_with)
        if shed_with(swap) > shed:
            return Advice(swap, Reason.SWAP)
    if not plan:
        return None
    if shed >= len(view.cards) - 1:
        return Advice(plan[0], Reason.GO_OUT)
    return Advice(plan[0], Reason.NEW_MELD if isinstance(plan[0], NewMeld) else Reason.LAY_OFF)


def _after(cards: Sequence[Card], swap: Swap | SwapToHand) -> list[Card]:
    kept = without(cards, [swap.card])
    return [*kept, swap.joker] if isinstance(swap, SwapToHand) else kept
