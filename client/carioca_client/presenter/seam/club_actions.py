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
    evenings: bool = False  # the season's stars


class ShowPerson(BaseAction, frozen=True):
    name: Typed = ""  # as the standings show it. With none, the player's own record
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


class EnrolMember(_OfEvening, frozen=True):
    """Sign up someone who has no device."""

    name: Typed = ""


class ChooseRealTables(_OfEvening, frozen=True):
    count: Typed = ""


class StartRound(_OfEvening, frozen=True):
    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class FinishEvening(_OfEvening, frozen=True):
    pass


class GoToTable(BaseAction, frozen=True):
    """One of an evening's: to the player's seat there, or else to watch."""

    game: GameHex


class OpenScorepad(BaseAction, frozen=True):
    names: Typed = ""  # with commas between them


class VisitScorepad(BaseAction, frozen=True):
    pad: GameHex
    watch: bool = False


class JoinScorepadAs(BaseAction, frozen=True):
    name: Typed


class AddPlayer(BaseAction, frozen=True):
    name: Typed = ""


class RemovePlayer(BaseAction, frozen=True):
    name: Typed = ""


class FinishScorepad(BaseAction, frozen=True):
    pass


class WritePoints(BaseAction, frozen=True):
    """What a player was left with: the `cards` that were tapped, or else the `text` typed."""

    pad: GameHex
    hand: Number  # from 1, or 0 if the text begins with it
    name: Typed = ""  # or the text has it. With neither, nobody won the hand
    text: Typed = ""
    cards: SomeCards = ()
    correcting: bool = False  # the writer has seen that there is a figure already


PastAction = ShowStandings | ShowPerson | ShowResults | ShowPastGame
_Members = JoinEvening | LeaveEvening | EnrolMember | ChooseRealTables
_Evening = PlanEvening | _Members | StartRound | FinishEvening | GoToTable
_AtScorepad = JoinScorepadAs | AddPlayer | RemovePlayer | FinishScorepad | WritePoints
PadAction = OpenScorepad | VisitScorepad | _AtScorepad
ClubAction = PastAction | PrepareTable | _Evening | PadAction
