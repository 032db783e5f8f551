"""The log: a signature line, then these records in msgpack, end to end."""

from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from typing import Annotated, Any, ClassVar

import msgpack
import msgspec
from msgspec import Meta, Struct, structs

from carioca_engine.cards import Card
from carioca_engine.contracts import MAX_CODE_LENGTH
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MAX_HANDS, MAX_PLAYERS, Rules
from carioca_protocol.keys import Bytes32, Signature
from carioca_protocol.log.versions import LATEST, LOG_1, VERSIONS, LogVersion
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

FORMAT = LATEST.number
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
    browsers: SeatList = ()  # the seats whose keys a gateway holds

    version: ClassVar[LogVersion] = LATEST  # of the log that it begins

    @property
    def magic(self) -> bytes:
        return _PREFIX + bytes([self.version.number])


class HeaderOfLog1(Header, frozen=True, tag=0):
    version: ClassVar[LogVersion] = LOG_1


class Commitments(_Record, frozen=True, tag=1):
    server: Bytes32
    seats: Annotated[tuple[Bytes32 | None, ...], EACH_SEAT]


class Deal(_Record, frozen=True, tag=2):
    contributors: SeatList  # whose secrets went into the seed
    starter: SeatIndex
    upcard: Card
    lots: _Contracts = ()  # in the first deal of rules that draw their contracts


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
    after: HandCount = 0  # it vouches only for the hands after this many


class Accepted(Countersigned, frozen=True, tag=15):
    """A countersignature that also accepts each deal and vote that its signer was absent for."""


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
) | (Paused | Resumed | Decision | Accepted)

_SHORT_BYTES = 9
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Record).decode


def _fields_held(record: Record, version: LogVersion) -> tuple[object, ...] | None:
    """None if that version holds all of the record's fields."""
    tag = record.__struct_config__.tag
    count = version.short_records.get(tag) if isinstance(tag, int) else None
    return None if count is None else structs.astuple(record)[:count]


def in_version(version: LogVersion, record: Record) -> Record:
    """The record without what a log of that version cannot hold."""
    if not version.short_records or (fields := _fields_held(record, version)) is None:
        return record
    kind: Any = HeaderOfLog1 if isinstance(record, Header) else type(record)
    shorter: Record = kind(*fields)
    return shorter


def encode_record(record: Record, version: LogVersion = LATEST) -> bytes:
    if version.short_records and (fields := _fields_held(record, version)):
        return _encode([record.__struct_config__.tag, *fields])
    return _encode(record)


def decode_record(raw: bytes, version: LogVersion = LATEST) -> Record:
    """Refuses any spelling but that version's shortest, so that one game has one log."""
    decode = _decode_short if len(raw) <= _SHORT_BYTES else _decode_strictly
    return decode(raw, version.number)


def decode_header(raw: bytes) -> Header | None:
    """A header that comes by itself, as a game starts, with no first line to give its version."""
    for version in VERSIONS.values():
        with suppress(Refusal):
            if isinstance(header := decode_record(raw, version), Header):
                return header
    return None


def _decode_strictly(raw: bytes, version_number: int) -> Record:
    version = VERSIONS[version_number]
    try:
        record = in_version(version, _decode(raw))
    except msgspec.DecodeError:
        raise Refusal("unreadable_record") from None
    if encode_record(record, version) != raw:
        raise Refusal("unreadable_record")
    return record


# Most records are one of a few hundred draws and discards. This takes a tenth off a long audit.
_decode_short = lru_cache(maxsize=4096)(_decode_strictly)


def tag_of(kind: type[Record]) -> bytes:
    """The second byte of every record of this kind, by which it can be found without decoding."""
    return _encode(kind.__struct_config__.tag)


MOVE_TAG = tag_of(Played)[0]


def split_records(data: bytes, start: int = 0) -> Iterator[bytes]:
    """The bytes of each short msgpack array. Raises `cut_off` after the last whole one."""
    reader = msgpack.Unpacker(max_buffer_size=len(data) + 1)
    reader.feed(memoryview(data)[start:])
    position, size = start, len(data)
    while position < size:
        if not 0x90 < data[position] < 0xA0:
            raise Refusal("unreadable_record")
        try:
            reader.skip()  # unlike unpacking, this allocates nothing, whatever sizes are claimed
        except msgpack.OutOfData:
            raise Refusal("cut_off") from None
        except ValueError:
            raise Refusal("unreadable_record") from None
        end = start + reader.tell()
        yield data[position:end]
        position = end


def claimed_game_id(start: bytes) -> bytes:
    """From the first 64 bytes of what may be a log, with nothing checked."""
    at = len(MAGIC) + 4  # after the header's length and tag, and the id's length
    return start[at : at + GAME_ID_BYTES]


def records_in(log: bytes) -> Iterator[bytes]:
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
    return split_records(log, len(MAGIC))


def open_log(log: bytes) -> tuple[Header, Iterator[bytes]]:
    """A log's header, and the bytes of each record after it."""
    stored = records_in(log)
    if (first := next(stored, None)) is None:
        raise Refusal("cut_off")
    header = decode_record(first, VERSIONS[log[len(_PREFIX)]])
    if not isinstance(header, Header):
        raise Refusal("out_of_order")
    return header, stored
