"""What a client may ask about scorepads. A player is named, since seats are renumbered."""

from typing import Annotated, Literal

from msgspec import Meta

from carioca_engine.rules.ruleset import Rules
from carioca_protocol.wire.names import MAX_NAME
from carioca_protocol.wire.parts import Tagged
from carioca_protocol.wire.scorepad import HandIndex, Leftovers, Points
from carioca_protocol.wire.terms import EACH_SEAT, GameId

PlayerName = Annotated[str, Meta(max_length=MAX_NAME)]
# The codes with which a figure is refused until its writer says that it is right.
Doubt = Literal[
    "pad_already_written",
    "pad_just_written",
    "pad_two_went_out",
    "pad_nobody_went_out",
    "pad_too_many_cards",
    "pad_too_many_alike",
    "pad_impossible_sum",
]


class OpenPad(Tagged, frozen=True):
    name: str
    players: Annotated[tuple[PlayerName, ...], EACH_SEAT]
    rules: Rules


class AskWhichPad(Tagged, frozen=True):
    """After a new login: which scorepad the sender is looking at, even if that is none."""


class LeavePad(Tagged, frozen=True):
    """Stop looking at it. The sender is still one of its players."""


class _OfPad(Tagged, frozen=True):
    pad: GameId


class VisitPad(_OfPad, frozen=True):
    """Look at it and, unless only to `watch`, join as the player with the sender's key or name."""

    watch: bool = False


class JoinPadAs(_OfPad, frozen=True):
    player: PlayerName


class WriteFigure(_OfPad, frozen=True):
    """With `cards`, the server adds them up in place of `points`."""

    hand: HandIndex
    player: PlayerName  # or none, for a hand that nobody won
    points: Points = 0
    cards: Leftovers = ()
    contract: HandIndex | None = None
    despite: frozenset[Doubt] = frozenset()


class EraseFigure(_OfPad, frozen=True):
    """Only from the latest hand that has any, so that the sheet is left with no gap."""

    hand: HandIndex
    player: PlayerName


class SetPadRules(_OfPad, frozen=True):
    rules: Rules


class AddToPad(_OfPad, frozen=True):
    player: PlayerName


class RemoveFromPad(_OfPad, frozen=True):
    player: PlayerName


class FinishPad(_OfPad, frozen=True):
    pass


class RepeatPad(_OfPad, frozen=True):
    """Another game for the same players, to which everyone who is looking at this one goes."""


PadChange = WriteFigure | EraseFigure | SetPadRules | AddToPad | RemoveFromPad | FinishPad
PadDeed = OpenPad | LeavePad | VisitPad | JoinPadAs | RepeatPad | PadChange
PadRequest = AskWhichPad | PadDeed
