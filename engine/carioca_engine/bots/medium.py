"""The `medium` level. It is the yardstick for the others, so its strategy must not change."""

from collections.abc import Sequence

from carioca_engine.bots.bot import Bot
from carioca_engine.cards import JOKER, Card, without
from carioca_engine.lay_offs import all_lay_offs
from carioca_engine.legality import allowed_discards, may_lay_down
from carioca_engine.melds import openings
from carioca_engine.moves import BUY, DISCARDS, DRAW, PASS, TAKE, Move
from carioca_engine.public import Phase
from carioca_engine.view import SeatView


class MediumBot(Bot):
    def choose(self, view: SeatView) -> Move:
        phase = view.public.phase
        if phase is Phase.BUY:
            return BUY if _too_few_cards(view) or _wants_discard(view) else PASS
        if phase is Phase.DRAW:
            legal = view.legal_moves()
            if BUY in legal and _too_few_cards(view):
                return BUY
            return TAKE if DRAW not in legal or (TAKE in legal and _wants_discard(view)) else DRAW
        if view.is_down:
            if lay_offs := all_lay_offs(view) or view.lay_offs():
                return lay_offs[0]
        elif may_lay_down(view.public, view.seat):
            for solver in view.solvers:
                if lay_down := solver.lay_down(view.cards):
                    return lay_down
        return DISCARDS[self._dearest_free_card(view)]

    def _dearest_free_card(self, view: SeatView) -> Card:
        cards = sorted(allowed_discards(view.public, view.cards))
        self.rng.shuffle(cards)
        cards.sort(key=lambda card: (card == JOKER, -view.public.rules.value_of(card)))
        if view.is_down:
            return cards[0]
        missing = _missing(view, view.cards)
        for card in cards:
            if _missing(view, without(view.cards, [card]), missing + 1) == missing:
                return card
        return cards[0]


def _missing(view: SeatView, cards: Sequence[Card], cap: int = 99) -> int:
    for solver in view.solvers:
        cap = solver.missing(cards, cap)
    return cap


def _wants_discard(view: SeatView) -> bool:
    public = view.public
    card = public.discards[-1]
    if view.is_down:
        fits = (fit for meld in public.melds for fit, _ in openings(meld, public.meld_rules))
        return card in fits or (public.rules.joker_swap and bool(public.swaps(card)))
    missing = _missing(view, view.cards)
    return _missing(view, [*view.cards, card], missing) < missing


def _too_few_cards(view: SeatView) -> bool:
    """Whether only buying can bring the hand to the size of a contract."""
    return len(view.cards) + 1 < min(contract.size for contract in view.public.contracts)
