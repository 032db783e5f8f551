"""What one finished game adds to the standings."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from carioca_engine.sheet import ScoreSheet
from carioca_protocol.log.records import Header, Seat
from carioca_protocol.log.referee import Referee


class Share(Struct, frozen=True, array_like=True, gc=False):
    """One person's or bot's part in a game."""

    seat: int
    name: str
    key: bytes | None
    bot: str | None
    place: int | None  # from 1, or None for someone whose seat passed to another player
    retired: bool  # they left their seat to a bot, which puts them last
    hands: int  # those scored in points while the seat was theirs
    points: int

    @property
    def won(self) -> bool:
        return self.place == 1


class GameResult(Struct, frozen=True, array_like=True, gc=False):
    game_id: bytes
    started: int
    table: str
    totals: tuple[int, ...]  # by seat
    confirmed: bool
    shares: tuple[Share, ...]  # none if the game was ended before any hand was scored

    @property
    def order(self) -> tuple[int, bytes]:
        """Ratings depend on the order of the games, so it comes from the log alone."""
        return self.started, self.game_id


def result_of(referee: Referee, confirmed: bool) -> GameResult:
    """For a game that is sealed and valid."""
    scorers = [hand.last_holders for hand in referee.hands if hand.result]
    return result_from(referee.header, referee.sheet, scorers, confirmed)


def result_from(
    header: Header, sheet: ScoreSheet, scorers: Sequence[Sequence[Seat]], confirmed: bool
) -> GameResult:
    """`scorers` has, for each hand on the sheet, who held the seats as it was scored."""
    keys = sheet.standings()
    shares: list[Share] = []
    for seat, key in enumerate(keys):
        hands = zip(scorers, sheet.results, strict=True)
        scored = [(holders[seat], hand.scores[seat]) for holders, hand in hands]
        shares += _shares(header, seat, 1 + sum(other < key for other in keys), scored)
    return GameResult(
        game_id=header.game_id,
        started=header.started,
        table=header.table,
        totals=tuple(sheet.totals),
        confirmed=confirmed,
        shares=tuple(shares),
    )


def _shares(
    header: Header, seat: int, place: int, scored: list[tuple[Seat, int]]
) -> Iterator[Share]:
    """Each hand is its holder's as it was scored, and the place goes with the last of them."""
    if not scored:
        return
    last = scored[-1][0]
    holders = [header.seats[seat], *(holder for holder, _ in scored)]
    last_person = next((holder.key for holder in reversed(holders) if holder.key), None)
    in_points = header.rules.scoring == "points"
    for who, holder in {_who(holder): holder for holder in holders}.items():
        scores = [score for each, score in scored if in_points and _who(each) == who]
        retired = last.key is None and who == last_person
        own_place = place if who == _who(last) else None
        yield Share(
            seat=seat,
            name=holder.name,
            key=holder.key,
            bot=holder.bot,
            place=len(header.seats) if retired else own_place,
            retired=retired,
            hands=len(scores),
            points=sum(scores),
        )


def _who(holder: Seat) -> bytes | str | None:
    return holder.key or holder.bot
