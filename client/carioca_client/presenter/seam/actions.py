"""What a player can ask for. An action may come from any browser, so every field is bounded.

In JSON it is an object whose `do` is the class's name: `{"do": "SendChat", "text": "hola"}`.
"""

from typing import Annotated, Literal

from msgspec import Meta

from carioca_client.presenter.seam.action_fields import (
    MOST_CARDS,
    BaseAction,
    GameHex,
    Number,
    SomeCards,
    Typed,
)
from carioca_client.presenter.seam.club_actions import ClubAction
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_engine.cards import Card
from carioca_engine.moves import Move
from carioca_protocol.wire.terms import Motion

Order = Literal["groups", "rank", "suit"]


# Moves. An illegal one changes nothing, and the scene's reply says why.


class _AtMoment(BaseAction, frozen=True):
    moment: Typed  # the scene's. Once the table has moved on, the action does nothing


class MakeMoves(_AtMoment, frozen=True):
    """One move, or several lay-offs in order."""

    moves: Annotated[tuple[Move, ...], Meta(min_length=1, max_length=MOST_CARDS)]


class TryPile(_AtMoment, frozen=True):
    """Draw from the stock, or have the top discard: taken on one's turn, bought out of it."""

    pile: Literal["stock", "discards"]


class TryDiscard(_AtMoment, frozen=True):
    card: Card


class TryMeld(_AtMoment, frozen=True):
    """Put a card on a meld. If that could be several lay-offs or swaps, a question follows."""

    card: Card
    meld: Number


class TryLayDown(_AtMoment, frozen=True):
    """Lay down exactly these cards, given in any order."""

    cards: SomeCards


class TryLayOffAll(_AtMoment, frozen=True):
    """Lay off all that fits, once the player has seen what that is."""


class UndoMove(_AtMoment, frozen=True):
    """Take back the latest move that has been shown to the player and not yet sent."""


# Looking and talking


class ArrangeHand(BaseAction, frozen=True):
    cards: SomeCards  # any that are left out go last


class SortHand(BaseAction, frozen=True):
    order: Order | None = None  # None for the next one
    goal: Typed = ""  # the code of the contract to group for, where there is a choice


class AskHint(BaseAction, frozen=True):
    pass


class OpenPage(BaseAction, frozen=True):
    name: Typed
    subject: Typed = ""  # such as which hand's summary


class ClosePage(BaseAction, frozen=True):
    pass


class AnswerQuestion(BaseAction, frozen=True):
    serial: Number  # the question's
    choice: Number


class DismissReply(BaseAction, frozen=True):
    """Drop the reply and any question, which then goes unanswered."""


class SendChat(BaseAction, frozen=True):
    text: Typed


class OpenRecord(BaseAction, frozen=True):
    """A finished game. Each front end shows it in its own way: for a browser it is a link."""

    game: GameHex
    form: Literal["replay", "review", "log"]


class QuitProgram(BaseAction, frozen=True):
    pass


# In the lobby


class JoinTable(BaseAction, frozen=True):
    name: Typed = ""  # a table's whole name, or a private table's code
    code: Typed = ""
    watch: bool = False


class CreateTable(BaseAction, frozen=True):
    name: Typed = ""
    rules: Typed = ""
    private: bool = False


class SearchTables(BaseAction, frozen=True):
    text: Typed = ""


class ContinueGame(BaseAction, frozen=True):
    game: GameHex


class PutGameAway(BaseAction, frozen=True):
    game: GameHex


class ListUnfinished(BaseAction, frozen=True):
    put_away: bool = False
    skip: Annotated[int, Meta(ge=0, le=10**6)] = 0


class StartTutorial(BaseAction, frozen=True):
    pass


# Before the start. A seat is named by its player, since places change.


class StartGame(BaseAction, frozen=True):
    pass


class SeatBots(BaseAction, frozen=True):
    level: Typed
    count: Annotated[int, Meta(ge=1, le=7)] = 1


class ChooseRules(BaseAction, frozen=True):
    name: Typed


class ChangeSetting(BaseAction, frozen=True):
    """One of the rules or of the table's options, as a person would type it."""

    setting: Typed
    value: Typed = ""


class ChooseHand(BaseAction, frozen=True):
    code: Typed  # of its contract
    played: bool


class SaveRules(BaseAction, frozen=True):
    name: Typed = ""


class Unseat(BaseAction, frozen=True):
    name: Typed


class Reseat(BaseAction, frozen=True):
    name: Typed
    to: Number  # from 0


class TimeSeat(BaseAction, frozen=True):
    name: Typed
    timed: bool | None = None  # None switches it


class AllowHints(BaseAction, frozen=True):
    name: Typed
    allowed: bool | None = None  # None switches it


# At a game


class PauseGame(BaseAction, frozen=True):
    pass


class ResumeGame(BaseAction, frozen=True):
    """After a pause, or without those who have not come back to a game left for later."""


class RetireFromGame(BaseAction, frozen=True):
    pass


class ProposeMotion(BaseAction, frozen=True):
    motion: Motion
    seat: Typed = ""  # whose seat is to be passed on, and to whom
    newcomer: Typed = ""


class CastVote(BaseAction, frozen=True):
    vote: Typed
    agree: bool


class WaitForPlayer(BaseAction, frozen=True):
    """Wait longer before a stand-in plays for them or, with no name, for anyone in their grace."""

    name: Typed


class PlayAgain(BaseAction, frozen=True):
    pass


class LeaveTable(BaseAction, frozen=True):
    pass


MoveAction = MakeMoves | TryPile | TryDiscard | TryMeld | TryLayDown | TryLayOffAll | UndoMove
_Looking = ArrangeHand | SortHand | AskHint | OpenPage | ClosePage | OpenRecord
_Talking = AnswerQuestion | DismissReply | SendChat | QuitProgram
_Saved = ContinueGame | PutGameAway | ListUnfinished
_InLobby = JoinTable | CreateTable | SearchTables | StartTutorial | _Saved
_Seating = StartGame | SeatBots | Unseat | Reseat | TimeSeat | AllowHints
_Ruling = ChooseRules | ChangeSetting | ChooseHand | SaveRules
_AtGame = PauseGame | ResumeGame | RetireFromGame | ProposeMotion | CastVote | PlayAgain

Action = (
    ClubAction
    | HostAction
    | MoveAction
    | _Looking
    | _Talking
    | _InLobby
    | _Seating
    | _Ruling
    | _AtGame
    | WaitForPlayer
    | LeaveTable
)
