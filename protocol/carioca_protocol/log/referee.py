"""The order of a game: takes records one by one, checks each, and says what is due next.

The server feeds it new records. A restart, the audit, the replay and each client feed it stored
ones.
"""

from enum import Enum, auto
from hashlib import sha256
from typing import NamedTuple

from carioca_engine.hand import Hand
from carioca_engine.moves import Pass
from carioca_engine.public import PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import check_received
from carioca_engine.rules.playability import check_playable
from carioca_engine.sheet import Ending, ScoreSheet
from carioca_protocol.keys import is_signed, labelled
from carioca_protocol.log import records
from carioca_protocol.log.ballots import Matter, ends_for_a_chair, matter_of, signers
from carioca_protocol.log.fair_deal import hand_id
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.logged_hand import LoggedHand
from carioca_protocol.log.records import Header, Mover, Played, Record, Seat
from carioca_protocol.log.seating import Seating
from carioca_protocol.wire.names import is_clean


class Due(Enum):
    COMMITMENTS = auto()
    DEAL = auto()
    MOVE = auto()  # from `public.deciders()`
    HAND_END = auto()
    HEAD = auto()
    CLOSING = auto()
    SEAL = auto()
    NOTHING = auto()


_DUE = {
    records.Commitments: Due.COMMITMENTS,
    records.Deal: Due.DEAL,
    records.HandVoted: Due.MOVE,
    records.HandEnd: Due.HAND_END,
    records.Head: Due.HEAD,
    records.Closing: Due.CLOSING,
    records.Seal: Due.SEAL,
}
MOST_PAUSES = 50_000  # or they could swell a log until no client could follow it
_IN_PLAY = (Due.COMMITMENTS, Due.DEAL, Due.MOVE)


class Decided(NamedTuple):
    """A vote or a retirement, and how the game stood just before it."""

    record: records.Decision
    hand: int  # from 1
    heads: int  # that the server had signed
    seats: tuple[Seat, ...]
    electors: tuple[int, ...]


class Referee:
    """After a `Finding` it is of no further use, but what it held before still stands."""

    def __init__(self, header: Record, *, trusted: bool = False) -> None:
        """A server's own record is `trusted`: signatures are skipped, and old hands forgotten."""
        if not isinstance(header, Header):
            raise Finding("out_of_order")
        self.seating = Seating(header)
        _check_header(header)
        self.header = header
        self.version = header.version
        self.log = bytearray(header.magic + records.encode_record(header, self.version))
        self.game = sha256(self.log).digest()
        self.count = 1  # records so far
        self.decision = 0  # moves so far
        self.due = Due.COMMITMENTS
        self.seats = self.seating.seats
        self.sheet = ScoreSheet(header.rules, len(self.seats))
        self.hands: list[LoggedHand] = []
        self.public: PublicHand | None = None  # of the hand last dealt
        self.shown = [bytearray() for _ in self.seats]  # dealt and drawn, in the finished hands
        self.paused = False
        self.pauses = 0
        self.last_pauser = 0  # the seat that last paused or resumed
        self.cut_short = False
        self.head = b""  # the hand's id and the chain's hash that the server last signed
        self.signed_hands = 0  # how many of `hands` that head covers
        self.countersigners: set[int] = set()  # of that head
        self.heads = 0
        # By seat and key: the hands that a person vouched for, and the last head that they signed,
        # and signed with an `Accepted`.
        self.vouched: dict[tuple[int, bytes | None], set[int]] = {}
        self.last_signed: dict[tuple[int, bytes | None], int] = {}
        self.last_accepted: dict[tuple[int, bytes | None], int] = {}
        self.decided: list[Decided] = []
        self.vote_ids: set[bytes] = set()
        self._trusted = trusted
        self._chain = sha256()
        self._chained = 0

    @property
    def in_play(self) -> bool:
        return self.due in _IN_PLAY

    @property
    def ended_for_a_chair(self) -> bool:
        """Whether the hands that were left are played as another game, with one more seat."""
        return any(ends_for_a_chair(decided.record) for decided in self.decided)

    @property
    def next_hand_id(self) -> bytes:
        return hand_id(self.game, len(self.sheet.results))

    def people(self) -> list[int]:
        return self.seating.people

    def unsigned(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.people() if seat not in self.countersigners)

    def chain(self) -> bytes:
        """What a signature made now would cover: the count of hands scored, and every byte."""
        self._chain.update(self.log[self._chained :])
        self._chained = len(self.log)
        return self.next_hand_id + self._chain.digest()

    def accept(self, record: Record, raw: bytes) -> tuple[int, ...]:
        """Check and append a record. Returns who got each card that a move drew from the stock."""
        try:
            if isinstance(record, Played):
                drawers = self._play(record)
            else:
                drawers = ()
                self._accept_other(record)
        except Finding as finding:
            finding.hand = self.hand_in_question()
            raise
        self.log += raw
        self.count += 1
        return drawers

    def hand_in_question(self) -> int:
        """The number, from 1, of the hand that the next record belongs to."""
        return max(1, len(self.hands) + (self.due is Due.COMMITMENTS))

    def _play(self, record: Played) -> tuple[int, ...]:
        public, seat = self.public, record.seat
        if self.due is not Due.MOVE or self.paused or seat >= len(self.seats):
            raise Finding("out_of_order")
        assert public
        if public.buyers and isinstance(record.move, Pass) and (seat != public.turn or record.by):
            raise Finding("out_of_order")  # only the outcome of a buy is logged, not the answers
        if record.by:
            holder = self.seats[seat]
            if holder.bot or (record.by is Mover.CLOCK and not holder.clock):
                raise Finding("impossible_stand_in", seat=seat)
        drawers = self.hands[-1].play(record)
        self.decision += 1
        if public.ending:
            self.due = Due.HAND_END
        return drawers

    def _accept_other(self, record: Record) -> None:
        if type(record) in _DUE:
            in_order = self.due is _DUE[type(record)]
        elif isinstance(record, records.Countersigned):
            in_order = bool(self.head) and (self.in_play or self.due is Due.CLOSING)
        elif isinstance(record, records.SeatVoted) and self.version.guards_seats:
            in_order = self.due is Due.COMMITMENTS  # so that a hand is shown to nobody new
        else:
            in_order = self.in_play and not isinstance(record, Header)
        if not in_order:
            raise Finding("out_of_order")
        match record:
            case records.Commitments():
                self._begin_hand(record)
            case records.Deal():
                hand = self.hands[-1]
                hand.start(record)
                self.public, self.sheet, self.due = hand.public, hand.sheet, Due.MOVE
            case records.HandEnd():
                self._end_hand(record)
            case records.Head() | records.Seal():
                self._server_signed(record)
            case records.Countersigned():
                self._countersigned(record)
            case records.Closing():
                if record.unsigned != self.unsigned():
                    raise Finding("wrong_closing")
                self.due = Due.SEAL
            case records.Paused() | records.Resumed():
                self._check_people([record.seat])
                if self.paused == isinstance(record, records.Paused):
                    raise Finding("out_of_order")
                self.pauses += not self.paused
                if self.pauses > MOST_PAUSES:
                    raise Finding("too_many_pauses")
                self.paused, self.last_pauser = not self.paused, record.seat
            case (
                records.Retired() | records.SeatVoted() | records.HandVoted() | records.GameVoted()
            ):
                self._check_consent(record)
                self._carry_out(record)

    def open_cards(
        self, server_secret: bytes, secrets: tuple[bytes | None, ...], dealt: Hand | None = None
    ) -> None:
        """Follow the hand in play with every card known, as its dealer can."""
        self.public = self.hands[-1].open(server_secret, secrets, dealt).public

    def _begin_hand(self, record: records.Commitments) -> None:
        starter = None
        if self.hands and (deal := self.hands[-1].deal):
            starter = (deal.starter + 1) % len(self.seats)
        key = self.header.server_key
        self.hands.append(LoggedHand(self.game, key, self.sheet, self.seats, record, starter))
        self.seating.newcomers.clear()
        self.due = Due.DEAL

    def _end_hand(self, record: records.HandEnd) -> None:
        for so_far, shown in zip(self.shown, self.hands[-1].finish(record).shown, strict=True):
            so_far += shown
        hand = self.hands[-1]
        if hand.result:
            self.sheet = self.sheet.with_result(hand.result)
        if self._trusted:
            hand.cards = hand.public = None
        self.due = Due.HEAD

    def _server_signed(self, record: records.Head | records.Seal) -> None:
        head, sealing = self.chain(), isinstance(record, records.Seal)
        message = labelled("seal" if sealing else "head", head)
        if not (self._trusted or is_signed(self.header.server_key, record.signature, message)):
            raise Finding("bad_server_signature")
        self.signed_hands = len(self.hands)
        if sealing:
            self.due = Due.NOTHING
        else:
            self.head, self.countersigners = head, set()
            self.heads += 1
            self.due = Due.CLOSING if self.cut_short or self.sheet.finished else Due.COMMITMENTS

    def _countersigned(self, record: records.Countersigned) -> None:
        self._check_people([record.seat])
        accepts = isinstance(record, records.Accepted)
        if record.seat in self.countersigners or (accepts and not self.version.signs_decisions):
            raise Finding("out_of_order")
        if not (self._trusted or self.is_countersignature(record)):
            raise Finding("bad_countersignature", seat=record.seat)
        self.countersigners.add(record.seat)
        signer = record.seat, self.seats[record.seat].key
        hands = range(record.after + 1, self.signed_hands + 1)
        self.vouched.setdefault(signer, set()).update(hands)
        self.last_signed[signer] = self.heads
        if accepts:
            self.last_accepted[signer] = self.heads

    def is_countersignature(self, record: records.Countersigned) -> bool:
        key = self.seats[record.seat].key
        message = self.countersign_message(record.after, isinstance(record, records.Accepted))
        return key is not None and is_signed(key, record.signature, message)

    def countersign_message(self, after: int = 0, accepts: bool = False) -> bytes:
        left_out = after.to_bytes(2) if self.version.vouches_for_part else b""
        return labelled("accept" if accepts else "countersign", self.head, left_out)

    def ballot_message(self, matter: Matter) -> bytes:
        """What someone who agrees signs. It holds good until the hand in play is scored.

        A ballot to add a chair is signed for the time after that, since the hand is finished first.
        """
        hands_scored = len(self.hands) if matter.adds_a_chair else len(self.sheet.results)
        return matter.message(self.game, hands_scored)

    def _check_consent(self, record: records.Decision) -> None:
        self._check_people(
            [record.seat] if isinstance(record, records.Retired) else list(record.voters)
        )
        if not self.version.signs_decisions:
            return
        if record.consent is None:
            raise Finding("bad_ballot")
        if record.consent.vote in self.vote_ids:
            raise Finding("out_of_order")
        keys, signatures = signers(record, self.seats), record.consent.signatures
        message = matter_of(record).message(self.game, len(self.sheet.results))
        if len(keys) != len(signatures):
            raise Finding("bad_ballot")
        for key, signature in zip(keys, signatures, strict=True):
            if not (key and (self._trusted or is_signed(key, signature, message))):
                raise Finding("bad_ballot")
        self.vote_ids.add(record.consent.vote)

    def _carry_out(self, record: records.Decision) -> None:
        electors = tuple(self.seating.electors(matter_of(record).seat))
        decided = Decided(record, self.hand_in_question(), self.heads, tuple(self.seats), electors)
        match record:
            case records.Retired(seat, bot):
                self._reseat(seat, Seat(self.seats[seat].name, None, bot))
            case records.SeatVoted(voters, seat, newcomer, browser):
                if seat >= len(self.seats) or seat in voters:
                    raise Finding("bad_seats")
                self._reseat(seat, newcomer, browser)
            case records.HandVoted():
                assert self.public
                self.public.block(Ending.VOTE)
                self.due = Due.HAND_END
            case records.GameVoted():
                self.cut_short = True
                self.due = Due.HAND_END if self.due is Due.MOVE else Due.HEAD
        self.decided.append(decided)

    def _reseat(self, index: int, seat: Seat, browser: bool = False) -> None:
        self.seating.change(index, seat, browser)
        self.countersigners.discard(index)
        if self.due is not Due.COMMITMENTS:
            self.hands[-1].holders[index].append(seat)

    def _check_people(self, seats: list[int]) -> None:
        if not seats or seats != [seat for seat in self.people() if seat in seats]:
            raise Finding("not_a_player")


def _check_header(header: Header) -> None:
    try:
        check_received(header.rules)
        check_playable(header.rules, len(header.seats))
    except Refusal as why:
        raise Finding("bad_header").because(why) from why
    cannot_draw = header.rules.draw_hands and not header.version.draws_contracts
    if cannot_draw or not is_clean(header.table):
        raise Finding("bad_header")
