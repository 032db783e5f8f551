"""A player's own check of a game: all that only they can know, held against what the log says."""

import math
from collections.abc import Callable

from carioca_engine.moves import Discard, Move, Pass
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView
from carioca_protocol import records, requests
from carioca_protocol.fair_deal import SECRET_BYTES, commitment
from carioca_protocol.finding import Finding
from carioca_protocol.follower import Follower
from carioca_protocol.keys import SigningKey, public_key
from carioca_protocol.notebook import Asked, Doubt, Notebook, Secret, Seen, Sent
from carioca_protocol.records import MAGIC, Mover, Played, Record, decode_record, records_in
from carioca_protocol.referee import Due, Referee
from carioca_protocol.terms import ANSWER_SECONDS

UNSEEN = -math.inf  # when a wait began, if the player was not there to see it


def request_in(kind: str, hand: int, seat: int | None = None, newcomer: str = "") -> str:
    """How a notebook names a request: `pause`, `resume`, `retire`, or a motion agreed to."""
    return f"{kind} {hand if kind == 'end_hand' else ''} {seat} {newcomer}"


class Witness:
    """It raises a `Finding` when the record cannot be followed. After any other it goes on.

    Either way `alarm` is set, and stays set through restarts, and nothing more is signed.
    """

    def __init__(
        self, key: SigningKey, server_key: bytes, game_id: bytes, seat: int | None, notes: Notebook
    ) -> None:
        self.seat = seat
        self.notes = notes
        self.alarm: Finding | None = None
        if (doubt := notes.doubt) and doubt.code:
            self.alarm = Finding(doubt.code, **doubt.details)
            self.alarm.hand, self.alarm.move = doubt.hand, doubt.move
        self.missed_moves = 0  # made by a stand-in since the notes end
        self._key, self._public_key = key, public_key(key)
        self._expected = (server_key, game_id)
        self._follower: Follower | None = None
        self._wait_began = UNSEEN
        self._head_is_mine = False
        self._answered: set[object] = set()

    @property
    def referee(self) -> Referee | None:
        return self._follower.referee if self._follower else None

    @property
    def view(self) -> SeatView | None:
        return self._follower.view if self._follower else None

    def catch_up(self, log: bytes, cards: bytes) -> None:
        """Follow the game up to now. It must extend whatever the notes hold."""
        notes = self.notes
        known, known_cards = len(notes.log), b"" if self.seat is None else notes.cards[self.seat]
        try:
            if not log.startswith(notes.log) or not cards.startswith(known_cards):
                raise Finding("history_rewritten")
            position = len(MAGIC)
            for raw in records_in(log) if log else ():
                record = decode_record(raw)
                fault = self._fault_in(record, None) if position >= known else None
                if fault and known:
                    self._raise_alarm(fault)
                elif fault and not notes.doubt:
                    # With no notes from that time it can neither accuse the server nor vouch.
                    notes.write(Doubt("", {}, None, None))
                self._follow(record, raw, cards if self._follower is None else b"")
                position += len(raw)
            self._check_seat()
        except Refusal as refusal:
            raise self._raise_alarm(refusal) from None
        self._note(known, log[known:], len(known_cards), cards[len(known_cards) :])

    def see(self, raw: bytes, cards: bytes, now: float, made_after: float) -> Record:
        """Follow a record that came live. The server surely made it later than `made_after`."""
        follower = self._follower
        offsets = (len(follower.referee.log), len(follower.cards)) if follower else (0, 0)
        try:
            record = decode_record(raw)
            if fault := self._fault_in(record, now - self._wait_began):
                self._raise_alarm(fault)
            self._follow(record, raw, cards)
            if follower is None:
                self._check_seat()
            elif follower.has_unused_cards:
                raise Finding("wrong_cards")
        except Refusal as refusal:
            raise self._raise_alarm(refusal) from None
        self._note(offsets[0], raw if follower else MAGIC + raw, offsets[1], cards)
        new_turn = isinstance(record, Played) and isinstance(record.move, Discard)
        if new_turn or isinstance(record, _STARTS_A_WAIT):
            self._wait_began = made_after
        return record

    def move(self, move: Move, ahead: int = 0) -> requests.Play:
        """Note a move before it is sent. `ahead` counts earlier ones not yet in the log."""
        assert self.referee
        request = requests.Play(self.referee.decision + ahead, move)
        if not isinstance(move, Pass):
            self.notes.write(Sent(request.decision, move))
        return request

    def ask(self, kind: str, seat: int | None = None, newcomer: str = "") -> None:
        """Note a request before it is sent."""
        assert self.referee
        self.notes.write(Asked(request_in(kind, len(self.referee.hands), seat, newcomer)))

    def answers(self, random_bytes: Callable[[int], bytes]) -> list[requests.Request]:
        """The countersignature, commitment or secret that the server is waiting for, once each."""
        referee, seat = self.referee, self.seat
        if referee is None or seat is None or not self._is_mine(referee):
            return []
        found: list[requests.Request] = []
        open_to_sign = referee.in_play or referee.due is Due.CLOSING
        vouches = self._head_is_mine and not self.notes.doubt
        unsigned = open_to_sign and seat not in referee.countersigners
        if vouches and unsigned and self._is_new(referee.head):
            found.append(requests.Countersign(self._key.sign(referee.countersign_message())))
        hand = len(referee.sheet.results)
        if referee.due is Due.COMMITMENTS and self._is_new((referee.due, hand)):
            if not self.notes.secrets[hand]:
                self.notes.write(Secret(hand, random_bytes(SECRET_BYTES)))
            found.append(requests.Commit(hand, self._commitments(referee, seat)[0]))
        elif referee.due is Due.DEAL and self._is_new((referee.due, hand)):
            promised = referee.hands[-1]
            kept = (each for each in self.notes.secrets[hand] if promised.keeps_promise(seat, each))
            found += [requests.Reveal(hand, secret) for secret in kept]
        return found

    def _is_new(self, question: object) -> bool:
        new = question not in self._answered
        self._answered.add(question)
        return new

    def _is_mine(self, referee: Referee) -> bool:
        return self.seat is not None and referee.seats[self.seat].key == self._public_key

    def _commitments(self, referee: Referee, seat: int) -> list[bytes]:
        secrets = self.notes.secrets[len(referee.sheet.results)]
        return [commitment(referee.next_hand_id, seat, self._public_key, each) for each in secrets]

    def _follow(self, record: Record, raw: bytes, cards: bytes) -> None:
        if self._follower is None:
            self._follower = Follower(record, self.seat)
            self._follower.cards += cards
            header = self._follower.referee.header
            if (header.server_key, header.game_id) != self._expected:
                raise Finding("another_game")
            return
        self._follower.cards += cards
        self._follower.follow(record, raw)
        if isinstance(record, records.Head):
            self._head_is_mine = self._is_mine(self._follower.referee)

    def _check_seat(self) -> None:
        if self.referee and self.seat is not None and not self._is_mine(self.referee):
            raise Finding("not_my_seat")

    def _note(self, log_offset: int, log: bytes, cards_offset: int, cards: bytes) -> None:
        if self.seat is not None and log:
            self.notes.write(Seen(log_offset, log, self.seat, cards_offset, cards))

    def _raise_alarm(self, refusal: Refusal) -> Finding:
        finding = refusal if isinstance(refusal, Finding) else Finding(refusal.code)
        if finding.hand is None and self.referee:
            finding.hand = self.referee.hand_in_question()
            if finding.code == "wrong_cards":
                finding.hand = len(self.referee.hands)
        if self.alarm is None:
            self.alarm = finding
            self.notes.write(Doubt(finding.code, finding.details, finding.hand, finding.move))
        return finding

    def _fault_in(self, record: Record, waited: float | None) -> Finding | None:
        """What is false in a record about this player. `waited` is None if they were away.

        Otherwise it is at least as long as the server can have waited for them.
        """
        referee, seat = self.referee, self.seat
        if referee is None or seat is None or not self._is_mine(referee):
            return None
        hasty = waited is not None and waited < ANSWER_SECONDS
        match record:
            case Played() if record.seat == seat and not isinstance(record.move, Pass):
                return self._fault_in_move(referee, record, waited)
            case records.Commitments(seats=made) if seat < len(made):
                if made[seat] is None:
                    return Finding("secret_ignored") if hasty else None
                if made[seat] not in self._commitments(referee, seat):
                    return Finding("forged_commitment")
            case records.Deal() if hasty and seat not in record.contributors:
                hand = referee.hands[-1] if referee.due is Due.DEAL else None
                secrets = self.notes.secrets[len(referee.sheet.results)]
                if hand and any(hand.keeps_promise(seat, secret) for secret in secrets):
                    return Finding("secret_ignored")
            case records.Paused() | records.Resumed() | records.Retired() if record.seat == seat:
                return self._unless_asked(referee, _REQUESTS[type(record)])
            case records.SeatVoted() | records.HandVoted() | records.GameVoted():
                if seat not in record.voters:
                    return None if waited is None else Finding("vote_without_me")
                if isinstance(record, records.SeatVoted):
                    name = record.newcomer.name
                    return self._unless_asked(referee, "pass_seat", record.seat, name)
                return self._unless_asked(referee, _REQUESTS[type(record)])
        return None

    def _fault_in_move(
        self, referee: Referee, record: Played, waited: float | None
    ) -> Finding | None:
        if record.by is Mover.SEAT:
            if (referee.decision, record.move) in self.notes.moves:
                return None
            fault = Finding("forged_move")
        elif waited is None:
            self.missed_moves += 1
            return None
        elif record.by is Mover.CLOCK and waited >= referee.seats[record.seat].clock:
            return None
        else:
            fault = Finding("false_stand_in")
        fault.move = len(referee.public.history) + 1 if referee.public else None
        return fault

    def _unless_asked(
        self, referee: Referee, kind: str, seat: int | None = None, newcomer: str = ""
    ) -> Finding | None:
        asked = request_in(kind, len(referee.hands), seat, newcomer) in self.notes.requests
        return None if asked else Finding("forged_request")


_STARTS_A_WAIT = (records.Header, records.Head, records.Commitments, records.Deal, records.Resumed)
_REQUESTS: dict[type[Record], str] = {
    records.Paused: "pause",
    records.Resumed: "resume",
    records.Retired: "retire",
    records.HandVoted: "end_hand",
    records.GameVoted: "end_game",
}
