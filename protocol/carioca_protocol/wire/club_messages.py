"""What a server says of standings, past games and evenings. All of it is only the server's word."""

from typing import Annotated, Literal

from msgspec import Meta

from carioca_protocol.wire.club_requests import EveningId, Round
from carioca_protocol.wire.parts import Named, Tagged
from carioca_protocol.wire.standings import Amount, Placing, StandingsTable, Total
from carioca_protocol.wire.terms import EACH_SEAT, GameId, HandCount, TableSize, Timestamp

# With these, all the evenings fit in one frame.
MAX_EVENINGS = 4
MAX_MEMBERS = 72

MemberIndex = Annotated[int, Meta(ge=0, lt=MAX_MEMBERS)]
Attendance = Literal["ready", "playing", "offline", "withdrawn"]
TableState = Literal["seating", "playing", "finished"]


class PastResult(Named, frozen=True):
    game_id: GameId
    played: Timestamp
    placings: Annotated[tuple[Placing, ...], Meta(max_length=16)] | None  # None if not counted
    confirmed: bool


class TallyLine(Named, frozen=True):
    wins: Amount
    total: Total


class MemberInfo(Named, frozen=True):
    attendance: Attendance


class DrawnTableInfo(Named, frozen=True):
    game_id: GameId
    members: Annotated[tuple[MemberIndex, ...], EACH_SEAT]
    state: TableState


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


ClubMessage = ClubStandings | Results | Tally | Evenings
