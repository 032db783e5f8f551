"""Where a player stands at this moment, in the engine's terms. Scenes are made from it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from carioca_client.words.result_words import seat_labels
from carioca_engine.moves import Move
from carioca_engine.public import PublicHand
from carioca_engine.rules.ruleset import Rules
from carioca_engine.sheet import ScoreSheet
from carioca_engine.view import SeatView
from carioca_protocol.standings.results import GameResult


class Holders(NamedTuple):
    """Who had each seat at some time, and which was the player's."""

    names: Sequence[str]
    me: int | None


class TotalsHeld(NamedTuple):
    """Whose each total is, which is the player's, and the result if the game is over."""

    names: Sequence[str]
    me: int | None
    result: GameResult | None


class Position(Struct, kw_only=True):
    title: str = ""
    game: str = ""  # its id
    names: Sequence[str] = ()
    spectators: Sequence[str] = ()
    code: str = ""  # of a private table
    me: int | None = None
    rules: Rules | None = None
    sheet: ScoreSheet | None = None  # once the game has started
    hands_before: int = 0  # played before a chair was added. The sheet's are numbered after them
    result: GameResult | None = None  # once it is over
    public: PublicHand | None = None  # from the first deal to the end of the game
    view: SeatView | None = None
    my_decision: bool = False
    sending: bool = False  # a move of this player's is on its way
    can_undo: bool = False  # their latest move has been shown to them, and not yet sent
    lesson: Move | None = None  # the move that the tutorial asks for
    hints: bool = True
    aids: bool = True  # the hand may be grouped, and what it lacks named
    look_back: bool = True  # through the discards
    alarm: str = ""
    absences: Mapping[int, str] = {}  # a word for each seat that is away
    past_holders: Callable[[int], Holders] | None = None  # where seats can change hands

    @property
    def moment(self) -> str:
        """A name for this position. It lasts until somebody moves, and is never used again."""
        public = self.public
        return f"{self.game[:12]}.{public.number}.{len(public.history)}" if public else ""

    def holders_in(self, hand: int) -> Holders:
        """Who had each seat when that hand, counted from 1, was scored."""
        return self.past_holders(hand) if self.past_holders else Holders(self.names, self.me)

    def holders_of_totals(self) -> TotalsHeld:
        """The names over the totals: those seated now or, at the end, those in the result."""
        result, me = self.result, self.me
        if result is None:
            return TotalsHeld(self.names, me, None)
        is_mine = me is not None and self.names[me] == result.shares[me].name
        return TotalsHeld(seat_labels(result), me if is_mine else None, result)
