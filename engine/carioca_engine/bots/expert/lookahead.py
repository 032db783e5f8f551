"""Playing out the rest of a seat's own turn in imagination. Nothing in it depends on chance."""

from carioca_engine.bots.expert.fitting import fitting_now
from carioca_engine.bots.expert.laying import next_lay
from carioca_engine.cards import Card
from carioca_engine.moves import TAKE
from carioca_engine.view import SeatView


def view_on_getting(view: SeatView, card: Card) -> SeatView:
    """A new view, as if the seat had begun its turn by getting this card."""
    public = view.public.copy()
    public.discards.append(card)
    return SeatView(public, view.seat, view.cards).after(TAKE)


def laid_out(view: SeatView) -> SeatView:
    """The view once `expert` has put on the table all that it would in this turn."""
    while view.cards and (lay := next_lay(view)):
        view = view.after(lay.move)
    return view


def goes_out(view: SeatView) -> bool:
    """Whether a seat that has drawn can be rid of all its cards in this turn."""
    return len(laid_out(view).cards) <= 1


def taking_completes(view: SeatView) -> bool:
    """Whether the top discard would let the seat lay down a contract that it now lacks."""
    public, cards = view.public, view.cards
    if view.is_down or (public.rules.ban_first_turn_lay_down and public.in_first_round):
        return False
    offered = public.discards[-1]
    if any(not it.missing([*cards, offered], 1) and it.missing(cards, 1) for it in view.solvers):
        return True
    if not (public.rules.swap_before_down and public.melds):
        return False
    return bool(view.missing(cards, 1)) and laid_out(view.after(TAKE)).is_down


def taking_goes_out(view: SeatView) -> bool:
    public = view.public
    if not public.may_take(view.seat):
        return False
    cards = [*view.cards, public.discards[-1]]
    if view.is_down:
        could = public.rules.new_melds or not fitting_now(public).isdisjoint(cards)
    else:
        could = bool(public.rules.swap_before_down and public.melds) or not view.missing(cards, 1)
    return could and goes_out(view.after(TAKE))
