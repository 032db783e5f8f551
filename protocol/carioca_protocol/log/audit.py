"""The audit: all that a log proves by itself, and no more."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from carioca_engine.refusal import Refusal
from carioca_engine.sheet import ScoreSheet
from carioca_protocol.keys import SIGNATURE_BYTES
from carioca_protocol.log import records
from carioca_protocol.log.confirmation import (
    Player,
    UnsignedDecision,
    is_confirmed,
    left_out_of_the_deal,
    players_of,
    unsigned_decisions,
)
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.histories import SignedHistory, history_of
from carioca_protocol.log.logged_hand import LoggedHand
from carioca_protocol.log.records import Header, Mover, Played, Seat, decode_record
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.log.split_log import SplitLog, split_log

MOST_INCIDENTS = 200  # past this, pauses are only counted
_NAMES_A_COLUMN = 4

_Pause = records.Paused | records.Resumed
TableRecord = _Pause | records.Decision
_HAND_END = records.tag_of(records.HandEnd)
_BLANK_SEAL = records.encode_record(records.Seal(bytes(SIGNATURE_BYTES)))


class Verdict(StrEnum):
    VALID = "valid"
    UNFINISHED = "unfinished"
    INVALID = "invalid"


class Incident(NamedTuple):
    """A pause, a retirement or a vote."""

    hand: int  # from 1
    moves: int  # made in that hand before it
    record: TableRecord
    seats: tuple[Seat, ...]  # just before it
    signed: bool  # by the server, later


class StandIn(NamedTuple):
    name: str
    why: Mover
    moves: tuple[int, ...]  # from 1, within the hand


class Dealt(NamedTuple):
    """Whose randomness went into a hand that the server signed, by name."""

    hand: int  # from 1
    contributors: tuple[str, ...]
    dropped: tuple[str, ...]  # they promised a secret, and the deal went ahead without it
    absent: tuple[str, ...]  # they promised none
    unaccepted: tuple[str, ...]  # any of those two kinds who did not accept the deal afterwards
    stand_ins: tuple[StandIn, ...]


@dataclass
class Audit:
    """`sheet`, `players` and `deals` speak only of hands that passed and that the server signed."""

    verdict: Verdict
    finding: Finding | None = None  # set if the verdict is not `valid`
    fault_is_signed: bool = False  # the server signed the bad record: it is not damage to the file
    history: SignedHistory | None = None
    header: Header | None = None
    sheet: ScoreSheet | None = None
    seats: tuple[Seat, ...] = ()  # as they were last
    names: tuple[str, ...] = ()  # for the score sheet: everyone whose scores are in each column
    browsers: frozenset[bytes] = frozenset()  # the keys that a gateway held
    cut_short: bool = False
    players_confirm: bool = False  # all that affects the result: see `confirmed`
    unsigned_decisions: list[UnsignedDecision] = field(default_factory=list)
    accepters: list[str] = field(default_factory=list)  # of a deal or a vote that they had missed
    players: list[Player] = field(default_factory=list)
    deals: list[Dealt] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
    unlisted_pauses: int = 0  # and resumptions
    referee: Referee | None = None  # the game up to the first fault, signed or not

    @property
    def confirmed(self) -> bool:
        """Valid, with nothing that affects the result resting on the server's word alone."""
        return self.verdict is Verdict.VALID and self.players_confirm

    def condemn(self, finding: Finding) -> None:
        """Fail the log for something outside it, unless it has failed already."""
        if self.verdict is not Verdict.INVALID:
            self.verdict, self.finding = Verdict.INVALID, finding


def audit_log(log: bytes) -> Audit:
    audit = Audit(Verdict.VALID)
    try:
        split = split_log(log)
        audit.history = history_of(log, split)
        _follow(split, audit)
    except Refusal as refusal:
        _fail(audit, refusal, log)
    if referee := audit.referee:
        signed = referee.hands[: referee.signed_hands]
        results = tuple(hand.result for hand in signed if hand.result)
        audit.header, audit.seats = referee.header, tuple(referee.seats)
        audit.sheet = ScoreSheet(referee.sheet.rules, len(referee.seats), results)
        audit.cut_short = referee.cut_short
        audit.names = _column_names(referee.header, signed)
        audit.browsers = frozenset(referee.seating.browsers)
        audit.players = players_of(referee)
        audit.players_confirm = is_confirmed(referee)
        audit.unsigned_decisions = unsigned_decisions(referee)
        audit.accepters = [
            player.holder.name
            for player in audit.players
            if (player.seat, player.holder.key) in referee.last_accepted
        ]
        audit.deals = [_dealt(referee, hand, audit.incidents) for hand in signed if hand.deal]
    return audit


def seats_at(hand: LoggedHand, moves: int, incidents: list[Incident]) -> Sequence[Seat]:
    """Who held each seat when this many of a hand's moves had been made."""
    number = hand.number + 1
    later = bisect_right(incidents, (number, moves), key=lambda it: (it.hand, it.moves))
    if later < len(incidents) and incidents[later].hand == number:
        return incidents[later].seats
    return hand.last_holders


def _follow(split: SplitLog, audit: Audit) -> None:
    referee = audit.referee = Referee(split.header)
    ends = (raw for raw in split.items if raw[1:2] == _HAND_END)
    for raw in split.items:
        record = decode_record(raw, referee.version)
        if type(record) is Played:
            referee.accept(record, raw)
            continue
        moves = len(referee.public.history) if referee.public and referee.due is Due.MOVE else 0
        hand, holders = referee.hand_in_question(), tuple(referee.seats)
        referee.accept(record, raw)
        if isinstance(record, _Pause) and len(audit.incidents) >= MOST_INCIDENTS:
            audit.unlisted_pauses += 1
        elif isinstance(record, TableRecord):
            signed = audit.history is not None and len(referee.log) <= audit.history.size
            audit.incidents.append(Incident(hand, moves, record, holders, signed))
        elif isinstance(record, records.Deal):
            # Reading the secrets ahead spares playing the hand twice. Bad ones fail in their place.
            with suppress(Refusal):
                if isinstance(end := decode_record(next(ends, b"")), records.HandEnd):
                    referee.open_cards(end.server_secret, end.secrets)
    if split.stop or referee.due is not Due.NOTHING:
        raise split.stop or Refusal("cut_off")


def _fail(audit: Audit, refusal: Refusal, log: bytes) -> None:
    referee = audit.referee
    finding = refusal if isinstance(refusal, Finding) else Finding(refusal.code, **refusal.details)
    passed = len(referee.log) if referee else len(records.MAGIC)
    if referee and referee.due is Due.NOTHING:
        finding = Finding("after_the_seal")
    elif referee:
        finding.hand = referee.hand_in_question()
    # A damaged length can swallow the rest of a whole file, which then still ends with its seal.
    if finding.code == "cut_off" and _ends_with_a_seal(log[passed:]):
        hand, finding = finding.hand, Finding("unreadable_record")
        finding.hand = hand
    audit.verdict = Verdict.UNFINISHED if finding.code == "cut_off" else Verdict.INVALID
    audit.finding = finding.with_traceback(None)
    audit.fault_is_signed = audit.history is not None and passed < audit.history.size


def _ends_with_a_seal(data: bytes) -> bool:
    return data[-len(_BLANK_SEAL) : -SIGNATURE_BYTES] == _BLANK_SEAL[:-SIGNATURE_BYTES]


def _column_names(header: Header, signed: list[LoggedHand]) -> tuple[str, ...]:
    """A score belongs to whoever held the seat when it was made, not to whoever holds it last."""
    scored = [hand for hand in signed if hand.result]
    names = []
    for seat, first in enumerate(header.seats):
        holders = [holder.name for hand in scored for holder in hand.holders[seat]] or [first.name]
        names.append(" / ".join([*dict.fromkeys(holders)][:_NAMES_A_COLUMN]))
    return tuple(names)


def _dealt(referee: Referee, hand: LoggedHand, incidents: list[Incident]) -> Dealt:
    assert hand.deal
    assert hand.public
    used: list[str] = []
    dropped: list[str] = []
    absent: list[str] = []
    for seat, holders in enumerate(hand.holders):
        for holder in dict.fromkeys(holder for holder in holders if holder.key):
            promised = hand.promised_a_secret(seat, holder.key)
            if hand.gave_a_secret(seat, holder.key):
                used.append(holder.name)
            else:
                (dropped if promised else absent).append(holder.name)
    stand_ins: dict[tuple[str, Mover], list[int]] = {}
    for index, why in hand.stand_in_moves.items():
        seat, _, _ = hand.public.history[index]
        holder = seats_at(hand, index, incidents)[seat]
        stand_ins.setdefault((holder.name, why), []).append(index + 1)
    moves = tuple(StandIn(name, why, tuple(made)) for (name, why), made in stand_ins.items())
    unaccepted = left_out_of_the_deal(referee, hand)
    return Dealt(hand.number + 1, tuple(used), tuple(dropped), tuple(absent), unaccepted, moves)
