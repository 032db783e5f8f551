"""What a server says of standings, past games and evenings. All of it is only the server's word."""

from typing import Annotated, Literal

from msgspec import Meta

from carioca_protocol.wire.club_requests import EveningId, Round
from carioca_protocol.wire.parts import Named, Tagged, check_names
from carioca_protocol.wire.scorepad import Scorepad
from carioca_protocol.wire.standings import (
    Amount,
    PersonRecord,
    Placing,
    StandingsLine,
    StandingsTable,
    Total,
    WhyNotCounted,
)
from carioca_protocol.wire.terms import (
    EACH_SEAT,
    GameId,
    HandCount,
    SeatIndex,
    TableSize,
    Timestamp,
)

# With these, all the evenings fit in one frame.
MAX_EVENINGS = 4
MAX_MEMBERS = 72
PADS_LISTED = 20

MemberIndex = Annotated[int, Meta(ge=0, lt=MAX_MEMBERS)]
Attendance = Literal["ready", "playing", "offline", "withdrawn"]
TableState = Literal["seating", "playing", "finished"]


class PastResult(Named, frozen=True):
    """A game, or an evening, whose placings are its leaders with their stars."""

    game_id: GameId
    played: Timestamp
    placings: Annotated[tuple[Placing, ...], EACH_SEAT] | None  # None until it has been audited
    confirmed: bool  # of an evening: all its games have ended
    kind: Literal["game", "real_cards", "evening"] = "game"
    why_not_counted: WhyNotCounted | None = None
    has_log: bool = False  # for this key to fetch


class TallyLine(Named, frozen=True):
    wins: Amount
    total: Total


class MemberInfo(Named, frozen=True):
    attendance: Attendance
    has_device: bool = True


class DrawnTableInfo(Named, frozen=True):
    game_id: GameId
    members: Annotated[tuple[MemberIndex, ...], EACH_SEAT]
    state: TableState
    real_cards: bool = False  # then `game_id` is that of its scorepad


class EveningInfo(Named, frozen=True):
    id: EveningId
    organiser: Named
    rules: Annotated[str, Meta(max_length=100)]  # their name: pass it through `names.printable`
    hands: HandCount
    size: TableSize
    rounds: Round
    drawn: Amount  # how many rounds have been
    ended: bool
    members: Annotated[tuple[MemberInfo, ...], Meta(max_length=MAX_MEMBERS)]
    tables: Annotated[tuple[DrawnTableInfo, ...], Meta(max_length=MAX_MEMBERS)]  # the last round's
    standings: StandingsTable
    me: MemberIndex | None  # the receiver
    in_charge: bool  # the receiver may draw a round: the organiser, or in their absence a member
    organising: bool  # the receiver is the organiser
    unfinished: Amount = 0  # tables of any round, whose games may yet change the standings
    real_tables: Amount = 0  # as the organiser has set it

    def __post_init__(self) -> None:
        super().__post_init__()
        named = [self.me, *(member for table in self.tables for member in table.members)]
        if any(index is not None and index >= len(self.members) for index in named):
            raise ValueError("no such member")

    @property
    def signed_up(self) -> bool:
        return self.me is not None and self.members[self.me].attendance != "withdrawn"

    @property
    def my_table(self) -> DrawnTableInfo | None:
        return next((table for table in self.tables if self.me in table.members), None)


class ClubStandings(Tagged, frozen=True):
    """With games `uncounted`, another follows once they have been."""

    year: Amount | None
    table: StandingsTable
    uncounted: Amount
    evenings: Amount | None = None  # how many, if the table is of their stars


class PersonShown(Tagged, frozen=True):
    year: Amount | None
    line: StandingsLine | None  # None, like the record, if the standings have no such person
    record: PersonRecord | None


class EveningResult(Tagged, frozen=True):
    evening: PastResult
    table: StandingsTable


class Counted(Tagged, frozen=True):
    """Whether the game that has ended at this table counts in the standings."""

    game_id: GameId
    why_not: WhyNotCounted | None


class Results(Tagged, frozen=True):
    games: tuple[PastResult, ...]
    skip: Amount
    total: Amount


class Tally(Tagged, frozen=True):
    """Of the finished games in the chain of rematches that this table belongs to."""

    game_id: GameId
    games: Amount
    lines: tuple[TallyLine, ...]


class Evenings(Tagged, frozen=True):
    evenings: Annotated[tuple[EveningInfo, ...], Meta(max_length=MAX_EVENINGS)]


class PadSummary(Named, frozen=True):
    id: GameId
    players: Annotated[tuple[str, ...], EACH_SEAT]
    started: Timestamp
    mine: bool  # the receiver opened it, or is one of its players

    def __post_init__(self) -> None:
        check_names(self.name, *self.players)


class PadsListed(Tagged, frozen=True):
    pads: Annotated[tuple[PadSummary, ...], Meta(max_length=PADS_LISTED)]


class PadShown(Tagged, frozen=True):
    """The scorepad that the receiver is looking at, if any. Sent on every change."""

    pad: Scorepad | None
    me: SeatIndex | None = None
    may_write: bool = False
    why_not_counted: WhyNotCounted | None = None  # once it is finished

    def __post_init__(self) -> None:
        if self.me is not None and (self.pad is None or self.me >= len(self.pad.players)):
            raise ValueError("no such seat")


_OfThePast = ClubStandings | PersonShown | EveningResult | Results | Counted | Tally
ClubMessage = _OfThePast | Evenings | PadsListed | PadShown
