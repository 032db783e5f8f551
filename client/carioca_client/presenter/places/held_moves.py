"""Undo: moves that are shown to their player at once, and sent to the table a little later.

Only a move that tells the player nothing new is held, so never one that draws from the stock.
The table and the log know nothing of a move until it is sent.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from carioca_client.presenter.places.place import Place, PlaceWithExtras
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import Action, UndoMove
from carioca_client.session import clock
from carioca_engine.moves import LayDown, Move, NewMeld, OnMeld, Take
from carioca_engine.public import OVER, PublicHand
from carioca_engine.view import SeatView

HOLD_SECONDS = 5
CLOCK_MARGIN_SECONDS = 4  # nothing is held this near the end of a turn's time


class _Deed(NamedTuple):
    """What one tap or command did. It is taken back as a whole."""

    moves: Sequence[Move]
    view: SeatView  # as the moves leave it


class HeldMoves:
    """The part of the player's turn that they have seen and the table has not yet confirmed."""

    def __init__(self, commentary: Commentary) -> None:
        self._commentary = commentary
        self._deeds: list[_Deed] = []
        self._sent = 0  # how many of the deeds are on their way, or have arrived
        self._due = 0.0  # when the others are to be sent
        self._game = ""
        self._sealed = False  # by a move that cannot be held, which was sent after the deeds

    @property
    def is_empty(self) -> bool:
        return not self._deeds

    @property
    def can_undo(self) -> bool:
        return len(self._deeds) > self._sent

    def shown(self, real: Position) -> Position:
        """The position as the player sees it."""
        self._follow(real)
        if not self._deeds:
            return real
        view = self._deeds[-1].view
        may_go_on = real.sending and not self._sealed
        return structs.replace(
            real,
            public=view.public,
            view=view,
            my_decision=real.my_decision or may_go_on,
            sending=real.sending and self._sealed,
            can_undo=self.can_undo,
        )

    def play(self, place: Place, moves: Sequence[Move]) -> None:
        """Hold the moves if they can be held, and otherwise send them after those that are."""
        position = self.shown(place.position())
        views = _views_after(position, moves)
        if not views or _time_is_short(place):
            self._send(place, moves)
            return
        self._game, self._due = position.game, clock.now() + HOLD_SECONDS
        self._deeds.append(_Deed(moves, views[-1]))
        for view in views:
            self._commentary.show_ahead(structs.replace(position, public=view.public))

    def undo(self) -> None:
        self._commentary.take_back(len(self._deeds.pop().moves))
        self._due = clock.now() + HOLD_SECONDS

    def are_due(self, place: Place) -> bool:
        self._follow(place.position())
        return self.can_undo and (clock.now() >= self._due or _time_is_short(place))

    def send(self, place: Place) -> None:
        """Send the held moves. While the table cannot take them, as in a pause, they stay held."""
        real = place.position()
        self._follow(real)
        if self.can_undo and real.my_decision:
            self._send(place, ())

    def forget(self) -> None:
        if self._deeds:
            self._commentary.take_back()
        self._deeds, self._sent, self._sealed = [], 0, False

    def _send(self, place: Place, more: Sequence[Move]) -> None:
        unsent = [move for deed in self._deeds[self._sent :] for move in deed.moves]
        real = place.position().public
        if real and unsent:  # a lost link may have carried only the first part of a deed
            missing = len(self._deeds[-1].view.public.history) - len(real.history)
            unsent = unsent[-missing:]
        place.play([*unsent, *more])
        self._sent, self._sealed = len(self._deeds), bool(self._deeds and more)

    def _follow(self, real: Position) -> None:
        """Forget the deeds once the table has gone past them, or gone another way."""
        if not self._deeds:
            return
        public, ahead = real.public, self._deeds[-1].view.public
        if not (public and real.view and real.game == self._game and _leads_to(public, ahead)):
            self.forget()
        elif not real.sending:  # whatever has not arrived was lost, and is held again
            lengths = (len(deed.view.public.history) for deed in self._deeds)
            self._sent = sum(length <= len(public.history) for length in lengths)
            self._sealed = False


def _leads_to(real: PublicHand, ahead: PublicHand) -> bool:
    in_play = real.number == ahead.number and real.phase is not OVER
    return in_play and real.history == ahead.history[: len(real.history)]


def _views_after(position: Position, moves: Sequence[Move]) -> list[SeatView]:
    """The player's view after each move. It is empty if the moves cannot be held."""
    view, views = position.view, []
    for move in moves:
        if view is None or not position.my_decision:
            return []
        if not isinstance(move, Take | LayDown | NewMeld | OnMeld):
            return []
        views.append(view := view.after(move))
        if view.public.phase is OVER:  # nobody takes back going out
            return []
    return views


def _time_is_short(place: Place) -> bool:
    countdown = place.countdown()
    return countdown is not None and countdown.left <= CLOCK_MARGIN_SECONDS


class WithHeldMoves(PlaceWithExtras):
    """A game, as it looks once the player's held moves are made."""

    def __init__(self, place: Place, held: HeldMoves) -> None:
        super().__init__(place)
        self._held = held

    def position(self) -> Position:
        return self._held.shown(self._place.position())

    def play(self, moves: Sequence[Move]) -> None:
        self._held.play(self._place, moves)

    def act(self, action: Action) -> None:
        if isinstance(action, UndoMove):
            self._held.undo()
        else:
            self._place.act(action)
