"""What a table is, apart from its game: its name, rules, options and who has each seat."""

from collections.abc import Container

from msgspec import Struct

from carioca_engine.rules.ruleset import MAX_PLAYERS, Rules
from carioca_protocol.log.records import Header, Seat
from carioca_protocol.wire.terms import TableOptions


class SeatSetup(Struct):
    """A seat, and whose it is."""

    name: str
    key: bytes | None = None
    bot: str | None = None
    timed: bool = True
    hints: bool = True
    browser: bool = False  # a gateway holds the key


class Setup(Struct):
    """Stored beside the log, by field name, so a later version can add fields with defaults."""

    game_id: bytes
    name: str
    rules: Rules
    options: TableOptions
    size: int | None
    creator: bytes
    places: list[SeatSetup]
    code: str = ""
    waits_for_host: bool = False  # it neither starts nor frees a seat until it is told to
    series: bytes = b""  # the id of its evening, or of the first game in its chain of rematches
    prepared_by: bytes = b""  # of a table that is kept: its creator, whenever they sit at it
    successor: bytes = b""  # of a finished game: the id of its rematch
    held_for: set[bytes] = set()  # it was left for later, and these players have not looked since
    has_open_vote: bool = False  # votes are not stored, so a restart must say that it dropped one
    added_chair: SeatSetup | None = None  # of a game that was ended to go on with this seat too
    whole_rules: Rules | None = None  # of such a game's later part: those that it began with

    @property
    def names(self) -> list[str]:
        return [place.name for place in self.places]

    def name_of(self, seat: int | None) -> str:
        """Empty for a spectator, who has no seat."""
        return "" if seat is None else self.places[seat].name

    @property
    def is_full(self) -> bool:
        return len(self.places) >= (self.size or MAX_PLAYERS)

    def choose_creator(self, away: Container[bytes]) -> None:
        """It changes only when they leave. An evening's table has none."""
        if self.seat_of(self.prepared_by) is not None:
            self.creator = self.prepared_by
        elif self.seat_of(self.creator) is None and not self.waits_for_host:
            people = [place.key for place in self.places if place.key]
            self.creator = min(people, key=away.__contains__, default=b"")

    def logged_seat(self, place: SeatSetup) -> Seat:
        clock = self.options.turn_clock if place.key and place.timed else 0
        return Seat(place.name, place.key, place.bot, clock)

    def header(self, server_key: bytes, started: int) -> Header:
        return Header(
            game_id=self.game_id,
            table=self.name,
            started=started,
            server_key=server_key,
            rules=self.rules,
            seats=tuple(map(self.logged_seat, self.places)),
            grace=self.options.grace,
            browsers=tuple(seat for seat, place in enumerate(self.places) if place.browser),
        )

    def seat_of(self, key: bytes) -> int | None:
        return next((seat for seat, place in enumerate(self.places) if place.key == key), None)
