"""What a server sends. docs/protocol.md says when. Names are checked as they are decoded."""

from typing import Annotated

import msgspec
from msgspec import Meta

from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.keys import Bytes32
from carioca_protocol.wire.club_messages import ClubMessage
from carioca_protocol.wire.names import MAX_CHAT
from carioca_protocol.wire.parts import Named, Part, Tagged, check_names
from carioca_protocol.wire.terms import (
    CHAIR_MARK,
    EACH_SEAT,
    BotLevel,
    GameId,
    HandCount,
    Motion,
    SeatIndex,
    SeatList,
    Seconds,
    TableOptions,
    Timestamp,
    VoteId,
)

Count = Annotated[int, Meta(ge=0, le=10**6)]
Details = Annotated[dict[str, Annotated[str, Meta(max_length=400)] | int], Meta(max_length=12)]
Code = Annotated[str, Meta(pattern=r"\A[a-z0-9_]{1,40}\Z")]


class TableSummary(Part, frozen=True):
    name: str
    rules: str  # their name: pass it through `names.printable`
    players: Annotated[tuple[str, ...], EACH_SEAT]  # empty for a private table
    size: Count | None
    started: bool
    private: bool

    def __post_init__(self) -> None:
        check_names(self.name, *self.players)


class GameSummary(Part, frozen=True):
    """A game that this player has a part in."""

    game_id: GameId
    name: str
    updated: Timestamp  # when it was last played
    finished: bool
    fresh: bool  # being played now, or until a short while ago

    def __post_init__(self) -> None:
        check_names(self.name)


class SeatInfo(Named, frozen=True):
    bot: BotLevel | None
    present: bool  # they have a link, and are looking unless `asleep`
    stand_in: bool  # they were waited for so long that a bot plays for them
    timed: bool
    hints: bool
    key: Bytes32 | None = None
    browser: bool = False
    grace_left: Seconds | None = None  # until their stand-in starts, while the table waits
    asleep: bool = False

    @property
    def is_absent(self) -> bool:
        """Whether it is a person's, and they are not looking."""
        return not self.bot and (self.asleep or not self.present)


class Spectator(Named, frozen=True):
    key: Bytes32


class VoteInfo(Part, frozen=True):
    id: VoteId
    motion: Motion
    seat: SeatIndex | None
    newcomer: str
    proposer: SeatIndex | None  # None if the newcomer asked
    agreed: SeatList
    newcomer_agreed: bool = False

    def __post_init__(self) -> None:
        if self.newcomer:
            check_names(self.newcomer)
        passes_a_seat, adds_a_chair = self.motion == "pass_seat", self.motion == "add_chair"
        if (self.seat is not None) != passes_a_seat:
            raise ValueError("only a vote to pass a seat names one")
        if bool(self.newcomer) != (passes_a_seat or adds_a_chair):
            raise ValueError("only a vote to seat someone names a newcomer")
        if self.id.startswith(CHAIR_MARK) != adds_a_chair:
            raise ValueError("only a vote to add a chair has its mark")
        if self.proposer is None and not self.newcomer:
            raise ValueError("nobody proposed it")


class Challenge(Tagged, frozen=True):
    version: int
    nonce: Bytes32
    wants_password: bool


class Welcome(Tagged, frozen=True):
    games: tuple[GameSummary, ...]


class Pong(Tagged, frozen=True):
    pass


class _Reason(Tagged, frozen=True):
    code: Code
    details: Details

    @property
    def refusal(self) -> Refusal:
        return Refusal(self.code, **self.details)


class Refused(_Reason, frozen=True):
    """The request changed nothing."""

    request: int  # its number: a connection's requests after the login count from 1, but for pings


class Done(Tagged, frozen=True):
    """All that the request brought about has been sent."""

    request: int


class Goodbye(_Reason, frozen=True):
    """The server is closing this connection. Its form is the same in every version."""


class Left(_Reason, frozen=True):
    """The player is back in the lobby, and the code says why."""


class TableNews(_Reason, frozen=True):
    """News for the table that no other message carries."""


class Tables(Tagged, frozen=True):
    tables: tuple[TableSummary, ...]
    total: Count
    games: tuple[GameSummary, ...]


class Games(Tagged, frozen=True):
    games: tuple[GameSummary, ...]
    total: Count


class TableInfo(Tagged, frozen=True):
    """All about the table but its game. Sent on every change."""

    game_id: GameId
    name: str
    code: Annotated[str, Meta(pattern=r"\A[A-Z0-9]{0,12}\Z")]  # empty for an open table
    rules: Rules
    options: TableOptions
    size: Count | None
    seats: Annotated[tuple[SeatInfo, ...], EACH_SEAT]
    watching: tuple[Spectator, ...]
    creator: SeatIndex | None
    started: bool
    vote: VoteInfo | None  # the one that people are being asked about
    rematch: bool  # someone has set one up
    seat: SeatIndex | None  # the receiver's
    promised: Annotated[tuple[VoteInfo, ...], EACH_SEAT] = ()  # seats given at the next deal
    held: bool = False  # it was left for later, so no clock runs until everyone has looked again
    hands_before: HandCount = 0  # played before a chair was added, and so in an earlier log

    def __post_init__(self) -> None:
        check_names(self.name)
        named = [self.creator, self.seat]
        for vote in self.votes:
            named += [vote.seat, vote.proposer, *vote.agreed]
        if any(seat is not None and seat >= len(self.seats) for seat in named):
            raise ValueError("no such seat")
        if not all(vote.newcomer for vote in self.promised):
            raise ValueError("only a seat can be promised")

    @property
    def is_watched(self) -> bool:
        """Whether any player is looking. If none is, nothing moves and no clock runs."""
        return any(not (seat.bot or seat.is_absent) for seat in self.seats)

    @property
    def spectators(self) -> tuple[str, ...]:
        return tuple(spectator.name for spectator in self.watching)

    @property
    def votes(self) -> tuple[VoteInfo, ...]:
        return (self.vote, *self.promised) if self.vote else self.promised


class Entered(Tagged, frozen=True):
    """The answer to a request for a table. If its game has started, the history follows."""

    table: TableInfo


class History(Tagged, frozen=True):
    """A page of the log so far, and of the cards shown to the receiver's seat."""

    log: bytes
    cards: bytes
    more: bool
    turn_seconds: Seconds = 0  # how long the turn has taken so far
    wait_seconds: Seconds = 0  # and the decision in hand


class Event(Tagged, frozen=True):
    number: int  # the record's place in the log, from 0
    record: bytes
    cards: bytes = b""  # newly shown to the receiver's seat


class LogPage(Tagged, frozen=True):
    game_id: GameId
    log: bytes
    more: bool


class Said(Tagged, frozen=True):
    name: str
    text: Annotated[str, Meta(max_length=MAX_CHAT)]
    spectator: bool

    def __post_init__(self) -> None:
        check_names(self.name)


Reply = Refused | Done | Entered | Left | Tables | Games | LogPage
FromTable = TableInfo | History | Event | Said | TableNews
Message = Challenge | Welcome | Pong | Goodbye | Reply | FromTable | ClubMessage

DECODER = msgspec.msgpack.Decoder(Message)
