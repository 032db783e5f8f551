"""What a player can ask of the club: standings, past games, evenings and scorepads."""

from typing import Annotated

from msgspec import Meta

from carioca_client.presenter.seam.action_fields import (
    BaseAction,
    GameHex,
    Number,
    SomeCards,
    Typed,
)
from carioca_protocol.wire.club_requests import MAX_ROUNDS


class ShowStandings(BaseAction, frozen=True):
    this_year: bool = False


class ShowResults(BaseAction, frozen=True):
    skip: Number = 0


class ShowPastGame(BaseAction, frozen=True):
    game: GameHex


class PrepareTable(BaseAction, frozen=True):
    name: Typed = ""
    rules: Typed = ""


class PlanEvening(BaseAction, frozen=True):
    name: Typed = ""
    size: Typed = ""
    rounds: Typed = ""
    rules: Typed = ""


class _OfEvening(BaseAction, frozen=True):
    evening: GameHex


class JoinEvening(_OfEvening, frozen=True):
    pass


class LeaveEvening(_OfEvening, frozen=True):
    name: Typed | None = None  # of someone else, whom the organiser takes off


class StartRound(_OfEvening, frozen=True):
    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class FinishEvening(_OfEvening, frozen=True):
    pass


class GoToTable(BaseAction, frozen=True):
    """One of an evening's: to the player's seat there, or else to watch."""

    game: GameHex


class WritePoints(BaseAction, frozen=True):
    """What a player was left with: the `cards` that were tapped, or else the `text` typed."""

    pad: GameHex
    hand: Number  # from 1
    name: Typed = ""  # none for a hand that nobody won, where only wins are counted
    text: Typed = ""
    cards: SomeCards = ()
    correcting: bool = False  # the writer has seen that there is a figure already


_Evening = PlanEvening | JoinEvening | LeaveEvening | StartRound | FinishEvening | GoToTable
ClubAction = ShowStandings | ShowResults | ShowPastGame | PrepareTable | _Evening | WritePoints
