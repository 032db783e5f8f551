"""The log: a signature line, then these records in msgpack, end to end."""

import math
import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Annotated

import msgpack
import msgspec
from msgspec import Meta, Struct, structs

from carioca_engine.cards import Card
from carioca_engine.contracts import MAX_CODE_LENGTH
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MAX_HANDS, MAX_PLAYERS, Rules
from carioca_protocol.keys import Bytes32, Signature
from carioca_protocol.wire.terms import (
    EACH_SEAT,
    GAME_ID_BYTES,
    BotLevel,
    GameId,
    HandCount,
    SeatIndex,
    SeatList,
    Seconds,
    Timestamp,
    VoteId,
)

FORMAT = 2
LOG_SUFFIX = ".carioca"
MAX_LOG_BYTES = 16 * 2**20  # the moves of the longest game that any rules allow take a fifth
_PREFIX = b"\x92\xabcarioca-log"  # the msgpack of ["carioca-log", FORMAT], up to the number
MAGIC = _PREFIX + bytes([FORMAT])

_Contract = Annotated[str, Meta(max_length=MAX_CODE_LENGTH)]
_Contracts = Annotated[tuple[_Contract, ...], Meta(max_length=MAX_HANDS)]


class Seat(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A person has a key, and a bot has a level."""

    name: str
    key: Bytes32 | None
    bot: BotLevel | None
    clock: Seconds = 0  # for each turn, or 0 for no limit


class Consent(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The signatures of everyone that a vote or a retirement names, in order, a newcomer last."""

    vote: VoteId
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=MAX_PLAYERS + 1)]


class Mover(IntEnum):
    """Who chose a move: the seat's own player, or a stand-in, and why."""

    SEAT = 0
    AWAY = 1
    CLOCK = 2


class _Record(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Header(_Record, frozen=True, tag=0):
    game_id: GameId
    table: str
    started: Timestamp
    server_key: Bytes32
    rules: Rules
    seats: Annotated[tuple[Seat, ...], EACH_SEAT]
    grace: Seconds = 0  # that someone must be away before the game goes on without them
    browsers: SeatList | None = None  # the seats whose keys a gateway holds

    @property
    def format(self) -> int:
        return 1 if self.browsers is None else FORMAT

    @property
    def magic(self) -> bytes:
        return _PREFIX + bytes([self.format])


class Commitments(_Record, frozen=True, tag=1):
    server: Bytes32
    seats: Annotated[tuple[Bytes32 | None, ...], EACH_SEAT]


class Deal(_Record, frozen=True, tag=2):
    contributors: SeatList  # whose secrets went into the seed
    starter: SeatIndex
    upcard: Card
    lots: _Contracts | None = None  # in the first deal of rules that draw their contracts


class Played(_Record, frozen=True, tag=3):
    seat: SeatIndex
    move: Move
    by: Mover = Mover.SEAT


class HandEnd(_Record, frozen=True, tag=4):
    """A hand cut short by `GameVoted` has no scores."""

    server_secret: Bytes32
    secrets: Annotated[tuple[Bytes32 | None, ...], EACH_SEAT]
    scores: Annotated[tuple[int, ...], EACH_SEAT]
    winner: SeatIndex | None


class Head(_Record, frozen=True, tag=5):
    """The server's signature of everything before."""

    signature: Signature


class Countersigned(_Record, frozen=True, tag=6):
    """A player's signature of what the latest `Head` signed."""

    seat: SeatIndex
    signature: Signature
    after: HandCount | None = None  # it vouches only for the hands after this many


class Closing(_Record, frozen=True, tag=7):
    unsigned: SeatList  # the people who did not countersign the last head


class Seal(_Record, frozen=True, tag=8):
    signature: Signature


class Paused(_Record, frozen=True, tag=9):
    seat: SeatIndex


class Resumed(_Record, frozen=True, tag=10):
    seat: SeatIndex


class Retired(_Record, frozen=True, tag=11):
    seat: SeatIndex
    bot: BotLevel
    consent: Consent | None = None


class SeatVoted(_Record, frozen=True, tag=12):
    """The seat passes to a newcomer."""

    voters: SeatList
    seat: SeatIndex
    newcomer: Seat
    browser: bool = False
    consent: Consent | None = None


class HandVoted(_Record, frozen=True, tag=13):
    """The hand ends as blocked."""

    voters: SeatList
    consent: Consent | None = None


class GameVoted(_Record, frozen=True, tag=14):
    """The game ends with the scores as they stand."""

    voters: SeatList
    consent: Consent | None = None


Vote = SeatVoted | HandVoted | GameVoted
Decision = Retired | Vote
Record = (
    Header | Commitments | Deal | Played | HandEnd | Head | Countersigned | Closing | Seal
) | (Paused | Resumed | Decision)

# The records that log 2 made longer, and how many fields they had. In log 1 their last is None.
_FIELDS_IN_LOG_1: dict[type[Record], int] = {
    Header: 6,
    Deal: 3,
    Countersigned: 2,
    Retired: 2,
    SeatVoted: 3,
    HandVoted: 1,
    GameVoted: 1,
}
_SHORT_BYTES = 9
_PAUSED = b"\x92\x09"  # how that record begins
_PAUSES = re.compile(rb"(?:\x92\x09[\0-\7]\x92\x0a[\0-\7])++")  # each Paused, then Resumed
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Record).decode


def format_of(record: Record) -> int | None:
    """The one format that a record belongs in, or None if it is the same in both."""
    if type(record) not in _FIELDS_IN_LOG_1:
        return None
    return 1 if structs.astuple(record)[-1] is None else FORMAT


def in_format(version: int, record: Record) -> Record:
    """The record as a log of that version holds it: a game that began as log 1 ends as one."""
    if version == FORMAT or type(record) not in _FIELDS_IN_LOG_1:
        return record
    return type(record)(*structs.astuple(record)[: _FIELDS_IN_LOG_1[type(record)]])


def encode_record(record: Record) -> bytes:
    if type(record) in _FIELDS_IN_LOG_1 and format_of(record) == 1:
        fields = structs.astuple(record)[: _FIELDS_IN_LOG_1[type(record)]]
        return _encode([record.__struct_config__.tag, *fields])
    return _encode(record)


def decode_record(raw: bytes) -> Record:
    """Refuses any spelling but the shortest, so that one game has one log."""
    return _decode_short(raw) if len(raw) <= _SHORT_BYTES else _decode_strictly(raw)


def _decode_strictly(raw: bytes) -> Record:
    try:
        record: Record = _decode(raw)
    except msgspec.DecodeError:
        raise Refusal("unreadable_record") from None
    if encode_record(record) != raw:
        raise Refusal("unreadable_record")
    return record


# Most records are one of a few hundred draws and discards. This takes a tenth off a long audit.
_decode_short = lru_cache(maxsize=4096)(_decode_strictly)


def tag_of(kind: type[Record]) -> bytes:
    """The second byte of every record of this kind, by which it can be found without decoding."""
    return _encode(kind.__struct_config__.tag)


MOVE_TAG = tag_of(Played)[0]


def split_records(data: bytes, start: int = 0, pauses_apart: float = math.inf) -> Iterator[bytes]:
    """The bytes of each short msgpack array. Raises `cut_off` after the last whole one.

    A log can hold millions of pauses. After so many, each unbroken run of them comes as one item.
    """
    reader = msgpack.Unpacker(max_buffer_size=len(data) + 1)
    reader.feed(memoryview(data)[start:])
    position, size = start, len(data)
    while position < size:
        if not 0x90 < data[position] < 0xA0:
            raise Refusal("unreadable_record")
        if data[position] == 0x92 and data.startswith(_PAUSED, position):
            pauses_apart -= 1
            if pauses_apart < 0 and (run := _PAUSES.match(data, position)):
                yield reader.read_bytes(run.end() - position)
                position = run.end()
                continue
        try:
            reader.skip()  # unlike unpacking, this allocates nothing, whatever sizes are claimed
        except msgpack.OutOfData:
            raise Refusal("cut_off") from None
        except ValueError:
            raise Refusal("unreadable_record") from None
        end = start + reader.tell()
        yield data[position:end]
        position = end


def pausers_in(item: bytes) -> bytes:
    """If the item is a run of pauses, the seat of each of its records. Otherwise nothing."""
    is_run = item.startswith(_PAUSED) and len(item) > 3 and item[2] < MAX_PLAYERS
    return item[2::3] if is_run else b""


def claimed_game_id(start: bytes) -> bytes:
    """From the first 64 bytes of what may be a log, with nothing checked."""
    at = len(MAGIC) + 4  # after the header's length and tag, and the id's length
    return start[at : at + GAME_ID_BYTES]


def records_in(log: bytes, pauses_apart: float = math.inf) -> Iterator[bytes]:
    """The bytes of each record in a log."""
    if len(log) > MAX_LOG_BYTES:
        raise Refusal("log_too_large", megabytes=MAX_LOG_BYTES >> 20)
    if len(log) < len(MAGIC) and MAGIC.startswith(log):
        raise Refusal("cut_off" if log else "empty_file")
    version = log[len(_PREFIX)] if log.startswith(_PREFIX) else 0
    if FORMAT < version < 128:
        raise Refusal("newer_format", format=version)
    if not 1 <= version <= FORMAT:
        raise Refusal("not_a_log")
    return split_records(log, len(MAGIC), pauses_apart)


def open_log(log: bytes, pauses_apart: float = math.inf) -> tuple[Header, Iterator[bytes]]:
    """A log's header, and the bytes of each record after it."""
    stored = records_in(log, pauses_apart)
    if (first := next(stored, None)) is None:
        raise Refusal("cut_off")
    header = decode_record(first)
    if not isinstance(header, Header):
        raise Refusal("out_of_order")
    if not log.startswith(header.magic):
        raise Refusal("unreadable_record")
    return header, stored
