"""The `medium` level. It is the yardstick for the others, so its strategy must not change."""

from collections.abc import Sequence

from carioca_engine.bots.bot import Bot
from carioca_engine.cards import Card, without
from carioca_engine.legality import allowed_discards, may_lay_down
from carioca_engine.melds import openings
from carioca_engine.moves import BUY, DISCARDS, DRAW, PASS, TAKE, Move, SwapToHand
from carioca_engine.public import Phase
from carioca_engine.shedding import makes_a_new_meld, shedding_plan
from carioca_engine.swaps import change_melds
from carioca_engine.view import SeatView


class MediumBot(Bot):
    def choose(self, view: SeatView) -> Move:
        phase = view.public.phase
        if phase is Phase.BUY:
            wants = _too_few_cards(view) or (_can_afford(view) and _wants_discard(view))
            return BUY if wants else PASS
        if phase is Phase.DRAW:
            legal = view.legal_moves()
            if BUY in legal and _too_few_cards(view):
                return BUY
            return TAKE if DRAW not in legal or (TAKE in legal and _wants_discard(view)) else DRAW
        if view.is_down:
            if plan := shedding_plan(view) or view.lay_offs():
                return plan[0]
        elif may_lay_down(view.public, view.seat):
            for solver in view.solvers:
                if lay_down := solver.lay_down(view.cards):
                    return lay_down
        for swap in view.swaps_to_hand():
            if _is_worth_it(view, view.cards, swap):
                return swap
        return DISCARDS[self._dearest_free_card(view)]

    def _dearest_free_card(self, view: SeatView) -> Card:
        cards = sorted(allowed_discards(view.public, view.cards))
        self.rng.shuffle(cards)
        wild = view.public.meld_rules.wild
        cards.sort(key=lambda card: (card in wild, -view.public.rules.value_of(card)))
        if view.is_down:
            return cards[0]
        missing = view.missing(view.cards)
        for card in cards:
            if view.can_spare(card, missing):
                return card
        return cards[0]


def _wants_discard(view: SeatView) -> bool:
    public = view.public
    card = public.discards[-1]
    if public.rules.joker_swap and _frees_a_useful_joker(view, card):
        return True
    if view.is_down:
        fits = (fit for meld in public.melds for fit, _ in openings(meld, public.meld_rules))
        return card in fits or bool(public.swaps(card)) or makes_a_new_meld(view, card)
    missing = view.missing(view.cards)
    return view.missing([*view.cards, card], missing) < missing


def _frees_a_useful_joker(view: SeatView, card: Card) -> bool:
    public = view.public
    if public.phase is not Phase.DRAW or not public.may_swap(view.seat):
        return False
    return any(_is_worth_it(view, [*view.cards, card], it) for it in public.swaps_to_hand(card))


def _is_worth_it(view: SeatView, cards: Sequence[Card], swap: SwapToHand) -> bool:
    """Whether the joker would bring the contract nearer or, once down, could be laid off."""
    rules = view.public.meld_rules
    if view.is_down:
        melds = list(view.public.melds)
        change_melds(melds, swap, rules)
        return any(card == swap.joker for meld in melds for card, _ in openings(meld, rules))
    missing = view.missing(cards)
    return view.missing([*without(cards, [swap.card]), swap.joker], missing) < missing


def _can_afford(view: SeatView) -> bool:
    """Whether to buy by choice: not for a hand that must all go down, nor out of later needs."""
    public = view.public
    if public.rules.buys_per_game == "any":
        return not public.all_at_once
    left = public.sheet.buys_left(view.seat) - public.buys_made[view.seat]
    return not public.all_at_once and left > public.rules.buys_needed_from(public.number + 1)


def _too_few_cards(view: SeatView) -> bool:
    """Whether only buying can bring the hand to the size of a contract."""
    return len(view.cards) + 1 < min(contract.size for contract in view.public.contracts)
