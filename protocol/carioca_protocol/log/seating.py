"""Who holds each seat of a game, and who may."""

from collections.abc import Sequence

from carioca_engine.refusal import Refusal
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Header, Seat
from carioca_protocol.wire.names import clean_player_name, likeness
from carioca_protocol.wire.terms import SHORTEST_CLOCK

MOST_SEAT_CHANGES = 100  # in one game. Each takes up to eight signatures to check


class Seating:
    def __init__(self, header: Header) -> None:
        _check_seats(header.seats)
        self.seats = list(header.seats)
        self.people = _people(self.seats)
        marked = list(header.browsers)
        if marked != [seat for seat in self.people if seat in marked]:
            raise Finding("bad_seats")
        self.browsers = {key for seat in marked if (key := self.seats[seat].key)}
        self.newcomers: set[int] = set()  # seated since the last hand began
        self.once_held = {seat.key: index for index, seat in enumerate(self.seats) if seat.key}
        self.changes = 0
        self._keys_may_move = not header.version.guards_seats

    def seat_of(self, key: bytes) -> int | None:
        seat = self.once_held.get(key)
        return seat if seat is not None and self.seats[seat].key == key else None

    def electors(self, passing: int | None) -> list[int]:
        """Whom a vote concerns. On `passing` a seat, those just seated have no say in another's."""
        left_out = set() if passing is None else self.newcomers - {passing}
        return [seat for seat in self.people if seat not in left_out]

    def is_a_majority(self, voters: Sequence[int], passing: int | None) -> bool:
        """A vote on `passing` someone's seat counts the others."""
        counted = set(self.electors(passing)) - {passing}
        return 2 * len(counted.intersection(voters)) > len(counted)

    def change(self, index: int, seat: Seat, browser: bool) -> None:
        if self.changes == MOST_SEAT_CHANGES:
            raise Finding("too_many_seat_changes")
        _check_seats([*self.seats[:index], seat, *self.seats[index + 1 :]])
        if seat.key:
            if self.once_held.get(seat.key, index) != index and not self._keys_may_move:
                raise Finding("bad_seats")
            self.once_held[seat.key] = index
            self.newcomers.add(index)
            if browser:
                self.browsers.add(seat.key)
        self.changes += 1
        self.seats[index] = seat
        self.people = _people(self.seats)


def name_in_results(header: Header, seat: int, holder: Seat) -> str:
    """The bot of someone who retired keeps their name, and must not pass for them in a result."""
    first = header.seats[seat]
    is_left_behind = holder.bot and (holder.name, holder.bot) != (first.name, first.bot)
    return f"{holder.name} (bot)" if is_left_behind else holder.name


def _people(seats: Sequence[Seat]) -> list[int]:
    return [index for index, seat in enumerate(seats) if seat.key]


def _check_seats(seats: Sequence[Seat]) -> None:
    try:
        names = {likeness(seat.name) for seat in seats if clean_player_name(seat.name) == seat.name}
    except Refusal as why:
        raise Finding("bad_seats").because(why) from why
    keys = [seat.key for seat in seats if seat.key]
    either = all((seat.key is None) != (seat.bot is None) for seat in seats)
    rushed = any(0 < seat.clock < SHORTEST_CLOCK for seat in seats)
    if len(names) < len(seats) or len(set(keys)) < len(keys) or not either or rushed:
        raise Finding("bad_seats")
