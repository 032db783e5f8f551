"""The order of a player's cards, kept with the game so that it outlasts a restart."""

from carioca_client.presenter.play.hand_order import ORDERS
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.session.session import Session


def keep_order(session: Session, hand: OwnHand) -> None:
    stay = session.where.stay
    if stay and stay.game and stay.game.public:
        stay.reminders.keep(hand=stay.game.public.number, order=hand.order, goal=hand.goal)


def restore_order(session: Session, hand: OwnHand) -> None:
    """An order by rank or suit holds for the game, and one made by hand until the next deal."""
    stay = session.where.stay
    if not (stay and stay.game and stay.game.public and (kept := stay.reminders.kept).order):
        return
    if isinstance(kept.order, tuple):
        hand.order = kept.order
    else:
        hand.order = next((order for order in ORDERS if order == kept.order), "groups")
    hand.goal = kept.goal
    if kept.hand != stay.game.public.number:
        hand.dealt()
