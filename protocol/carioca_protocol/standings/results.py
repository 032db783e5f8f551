"""A finished game's result. The end screen, past games, the replay and the standings all use it."""

from collections.abc import Collection, Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from carioca_engine.sheet import Ending, ScoreSheet
from carioca_protocol.log.records import Retired, Seat, SeatVoted
from carioca_protocol.log.referee import Referee


class Share(Struct, frozen=True, array_like=True, gc=False):
    """A seat's result, which belongs to the person or bot that was dealt its first hand."""

    seat: int
    name: str
    key: bytes | None
    bot: str | None
    place: int  # from 1
    retired: bool = False  # which puts them last
    hands: int = 0  # how many were scored in points before they retired
    points: int = 0  # in those hands
    # For each hand, the percentage of rivals who scored worse, or None if it was not theirs.
    rivals_beaten: tuple[int | None, ...] = ()
    successors: tuple[str, ...] = ()  # the people who took the seat later, and get no result

    @property
    def won(self) -> bool:
        return self.place == 1


class LaterRetirement(Struct, frozen=True, array_like=True, gc=False):
    """A seat was retired by another key than its owner's, which may be their second device."""

    seat: int
    key: bytes
    hands: int  # scored before it
    points: int  # the seat's, in those hands


class GameResult(Struct, frozen=True, array_like=True, gc=False):
    """The server stores these, so a new field goes last, with a default."""

    game_id: bytes
    server_key: bytes
    started: int
    table: str
    rules: str  # their name: pass it through `names.printable`
    contracts: tuple[str | None, ...]  # of each hand scored
    totals: tuple[int, ...]  # by seat
    shares: tuple[Share, ...]  # by seat
    confirmed: bool
    too_short: bool = False  # fewer than half of its hands were played out
    scores_carried: bool = False  # someone began with a score
    continued: bool = False  # it was ended only to go on in another log, with one more chair
    # Each time that a person who had not retired lost a seat: their key, and the newcomer's.
    handovers: tuple[tuple[bytes, bytes], ...] = ()
    real_cards: bool = False  # it was kept on a scorepad, and rests on the word of those who typed
    in_an_evening: bool = False  # known only of a real-card game
    later_retirements: tuple[LaterRetirement, ...] = ()  # see `ClubLists.settled`
    checksum: bytes = b""  # only on one that a server has stored: see `result_to_store`

    @property
    def order(self) -> tuple[int, bytes]:
        return self.started, self.game_id

    @property
    def retired(self) -> list[int]:
        return [share.seat for share in self.shares if share.retired]

    @property
    def is_decided(self) -> bool:
        """Whether its places mean anything. They may rest on hands played before a late chair."""
        return (bool(self.contracts) or self.scores_carried) and not self.continued

    @property
    def winners(self) -> list[Share]:
        return [share for share in self.shares if share.won and self.is_decided]

    def with_owner_retired(self, retirement: LaterRetirement) -> "GameResult":
        """That seat's owner is last, and those who finished behind them move up a place."""
        own, hands = self.shares[retirement.seat], retirement.hands
        shares = [
            replace(it, place=it.place - 1) if it.place > own.place and not it.retired else it
            for it in self.shares
        ]
        shares[own.seat] = replace(
            own,
            place=len(shares),
            retired=True,
            hands=min(own.hands, hands),
            points=retirement.points if own.hands else 0,
            rivals_beaten=own.rivals_beaten[:hands],
        )
        return replace(self, shares=tuple(shares))


class SeatOwner(NamedTuple):
    """Whose a seat's result is, and which of the hands scored were theirs."""

    holder: Seat
    hands: range
    retired: bool
    successors: tuple[str, ...] = ()


_decode_result = msgspec.msgpack.Decoder(GameResult).decode
_BLANK_CHECKSUM = b"-" * sha256().digest_size


def result_to_store(result: GameResult) -> bytes:
    """Encoded with a checksum, which is the hash of the same bytes with a blank in its place."""
    with_blank = msgspec.msgpack.encode(replace(result, checksum=_BLANK_CHECKSUM))
    return msgspec.msgpack.encode(replace(result, checksum=sha256(with_blank).digest()))


def stored_result(data: bytes | None) -> GameResult | None:
    """None for one that is damaged or altered, which can be worked out again from its log."""
    if not data:
        return None
    try:
        result = _decode_result(data)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError):
        return None
    if not result.checksum:  # as those that are made from an earlier version's database
        return result
    with_blank = data.replace(result.checksum, _BLANK_CHECKSUM)
    return result if sha256(with_blank).digest() == result.checksum else None


def places_of(sheet: ScoreSheet, retired: Collection[int] = ()) -> list[int]:
    """Each seat's place, from 1. Those who are level share one, and whoever retired is last."""
    keys = sheet.standings()
    stayed = [key for seat, key in enumerate(keys) if seat not in retired]
    return [
        sheet.players if seat in retired else 1 + sum(other < key for other in stayed)
        for seat, key in enumerate(keys)
    ]


def result_of(referee: Referee, confirmed: bool) -> GameResult:
    """For a game that is sealed and valid."""
    header, sheet = referee.header, referee.sheet
    owners = [_owner(referee, seat) for seat in range(sheet.players)]
    return replace(
        result_from_sheet(
            sheet, owners, header.game_id, header.server_key, header.started, header.table
        ),
        confirmed=confirmed,
        continued=referee.ended_for_a_chair,
        handovers=tuple(_handovers(referee)),
        later_retirements=tuple(_later_retirements(referee, owners)),
    )


def result_from_sheet(
    sheet: ScoreSheet,
    owners: Sequence[SeatOwner],
    game_id: bytes,
    server_key: bytes,
    started: int,
    table: str,
) -> GameResult:
    """All that a score sheet decides, whether a referee or a scorepad kept it."""
    played_out = sum(hand.ending is not Ending.VOTE for hand in sheet.results)
    return GameResult(
        game_id=game_id,
        server_key=server_key,
        started=started,
        table=table,
        rules=sheet.rules.name,
        contracts=tuple(hand.contract for hand in sheet.results),
        totals=tuple(sheet.totals),
        shares=_shares(sheet, owners),
        confirmed=False,
        too_short=2 * played_out < sheet.rules.hand_count,
        scores_carried=bool(sheet.rules.starting_scores),
    )


def _shares(sheet: ScoreSheet, owners: Sequence[SeatOwner]) -> tuple[Share, ...]:
    places = places_of(sheet, [seat for seat, owner in enumerate(owners) if owner.retired])
    shares = []
    for seat, owner in enumerate(owners):
        in_points = owner.hands if sheet.rules.scoring == "points" else ()
        beaten = (_rivals_beaten(sheet, owners, hand, seat) for hand in range(len(sheet.results)))
        shares.append(
            Share(
                seat=seat,
                name=owner.holder.name,
                key=owner.holder.key,
                bot=owner.holder.bot,
                place=places[seat],
                retired=owner.retired,
                hands=len(in_points),
                points=sum(sheet.results[hand].scores[seat] for hand in in_points),
                rivals_beaten=tuple(beaten),
                successors=owner.successors,
            )
        )
    return tuple(shares)


def _rivals_beaten(
    sheet: ScoreSheet, owners: Sequence[SeatOwner], hand: int, seat: int
) -> int | None:
    """The percentage of rivals who scored worse in a hand. One who is level counts as half."""
    sign, scores = 1 if sheet.rules.scoring == "points" else -1, sheet.results[hand].scores
    rivals = [sign * scores[at] for at, it in enumerate(owners) if at != seat and hand in it.hands]
    if hand not in owners[seat].hands or not rivals:
        return None
    own = sign * scores[seat]
    return round(sum(100 if own < it else 50 if own == it else 0 for it in rivals) / len(rivals))


def _owner(referee: Referee, seat: int) -> SeatOwner:
    """Whoever began in the seat, unless a vote gave it to another before the first deal."""
    owner = SeatOwner(referee.header.seats[seat], range(len(referee.sheet.results)), retired=False)
    first_dealt = referee.hands[0].seats[seat] if referee.hands else None
    for decided in referee.decided:
        match decided.record:
            case Retired(at) if at == seat and decided.seats[seat].key == owner.holder.key:
                if not owner.retired:
                    owner = owner._replace(hands=owner.hands[: decided.hand - 1], retired=True)
            case SeatVoted(_, at, newcomer) if at == seat and newcomer.key != owner.holder.key:
                if decided.hand == 1 and newcomer == first_dealt and not owner.retired:
                    owner = owner._replace(holder=newcomer, successors=())
                elif newcomer.name not in owner.successors:
                    owner = owner._replace(successors=(*owner.successors, newcomer.name))
    return owner


def _later_retirements(referee: Referee, owners: Sequence[SeatOwner]) -> Iterator[LaterRetirement]:
    for decided in referee.decided:
        if isinstance(record := decided.record, Retired):
            key, scored = decided.seats[record.seat].key, referee.sheet.results[: decided.hand - 1]
            if key and key != owners[record.seat].holder.key:
                points = sum(hand.scores[record.seat] for hand in scored)
                yield LaterRetirement(record.seat, key, len(scored), points)


def _handovers(referee: Referee) -> Iterator[tuple[bytes, bytes]]:
    """Someone who retires leaves a bot in the seat, so a seat taken after that is not one."""
    for decided in referee.decided:
        if isinstance(record := decided.record, SeatVoted):
            before, after = decided.seats[record.seat].key, record.newcomer.key
            if before and after:
                yield before, after
