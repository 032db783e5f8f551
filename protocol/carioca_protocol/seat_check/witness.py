"""A player's own check of a game: all that only they can know, held against what the log says."""

from collections.abc import Callable
from typing import NamedTuple

from carioca_engine.moves import Move, Pass
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView
from carioca_protocol.keys import SigningKey, public_key
from carioca_protocol.log import records
from carioca_protocol.log.ballots import Matter
from carioca_protocol.log.fair_deal import SECRET_BYTES
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Header, Record, decode_record
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.log.versions import LATEST
from carioca_protocol.seat_check.absences import Absences
from carioca_protocol.seat_check.follower import Follower
from carioca_protocol.seat_check.naps import Naps
from carioca_protocol.seat_check.notebook import (
    Joined,
    Notebook,
    Rewound,
    Secret,
    Seen,
    Sent,
    Unchecked,
    Vouched,
)
from carioca_protocol.seat_check.own_acts import OwnActs
from carioca_protocol.seat_check.server_time import UNKNOWN, ServerTime
from carioca_protocol.wire import requests
from carioca_protocol.wire.names import likeness

# After a restart, an older copy of the notes would make an honest server look guilty of these.
_OR_OLD_NOTES = ("forged_move", "forged_commitment", "forged_request")
# No secret is given for a game that is not the one joined, or that has been told two ways.
_NOT_MY_GAME = ("not_my_name", "not_the_table_shown", "history_rewritten")


class Identity(NamedTuple):
    """Who a player is, and at which server."""

    name: str
    key: SigningKey
    server_key: bytes


class Witness:
    """Follows a game for one player, checks each record, and notes all that the player sends.

    A record that cannot be followed raises a `Finding`. After a lesser fault the game goes on.
    Either way the notes hold an alarm, through restarts too, and nothing more is signed.
    """

    def __init__(
        self,
        me: Identity,
        header: Header,
        seat: int | None,
        notes: Notebook,
        now: float,
        naps: Naps | None = None,
    ) -> None:
        self.notes = notes
        self._me, self._public_key = me, public_key(me.key)
        self._follower = Follower(header, seat)
        self.referee: Referee = self._follower.referee
        self._acts = OwnActs(self._public_key, notes)
        self.absences = Absences(self._public_key, self.referee, notes)
        self._time = ServerTime(self.referee, naps or Naps(), now)
        self._head_is_mine = False  # whether the player had a seat when the last head was signed
        self._answered: set[object] = set()

    @property
    def seat(self) -> int | None:
        return self.referee.seating.seat_of(self._public_key)

    @property
    def view(self) -> SeatView | None:
        return self._follower.view

    def catch_up(self, log: bytes, cards: bytes, last_heard: float = UNKNOWN) -> int | None:
        """Follow the log after its header. The server had this player's ping of `last_heard`.

        Returns the last hand that the notes cannot answer for, if there is one.
        """
        notes, referee, follower = self.notes, self.referee, self._follower
        opening, faults = self._faults_in_opening(log, cards), list[Finding]()
        noted_bytes = len(notes.log)
        if not noted_bytes:
            self._time.began_after(last_heard)
        follower.cards += cards
        for raw in records.open_log(log)[1]:
            is_new = len(referee.log) >= noted_bytes  # the rest was checked when it was noted
            if is_new:
                self._time.were_away(last_heard)
            record = decode_record(raw, self.referee.version)
            fault = self._fault_in(record)
            if fault and is_new:
                faults.append(fault)
            self.absences.see(record, is_live=False)
            self._follow(record, raw)
            if isinstance(record, records.Countersigned) and record.seat == self.seat:
                # Whatever this key has signed was checked, if not by these notes then by others.
                faults = [each for each in faults if (each.hand or 0) > referee.signed_hands]
                if record.after > notes.unchecked_hands:
                    notes.write(Unchecked(record.after))
        return self._judge(opening + faults, last_heard)

    def check_seat(self) -> None:
        """After catching up: the cards that came must be those of the player's own seat."""
        if self._follower.seat != self.seat:
            raise Finding("not_my_seat")

    def see(self, raw: bytes, cards: bytes, now: float, made_after: float) -> Record:
        """Follow a record that came live. The server surely made it later than `made_after`."""
        follower = self._follower
        record = decode_record(raw, self.referee.version)
        self._time.are_connected(now, made_after)
        if fault := self._fault_in(record):
            self.notes.raise_alarm(fault)
        self.absences.see(record, is_live=True)
        follower.cards += cards
        self._follow(record, raw)
        if follower.has_unused_cards:
            raise Finding("wrong_cards")
        if follower.seat is None and (seat := self.seat) is not None:
            follower.sit_down(seat)
        self.note_seen()
        return record

    def note_seen(self) -> None:
        """Add to the notes whatever is new in the log and in the player's cards."""
        notes, follower, seat = self.notes, self._follower, self._follower.seat
        if seat is None:
            return
        log_offset, cards_offset = len(notes.log), len(notes.cards[seat])
        if log := bytes(self.referee.log[log_offset:]):
            cards = bytes(follower.cards[cards_offset:])
            notes.write(Seen(log_offset, log, seat, cards_offset, cards))
        if notes.joined is None:
            notes.write(Joined(self._me.name, before_the_start=False))

    def accuse(self, refusal: Refusal) -> None:
        finding = refusal if isinstance(refusal, Finding) else Finding(refusal.code)
        if finding.code == "wrong_cards":
            finding.hand = finding.hand or len(self.referee.hands)
        finding.hand = finding.hand or self.referee.hand_in_question()
        self.notes.raise_alarm(finding)

    # What the player sends is noted first.

    def move(self, move: Move, ahead: int = 0) -> requests.Play:
        """`ahead` counts earlier moves that are not in the log yet."""
        request = requests.Play(self.referee.decision + ahead, move)
        if not isinstance(move, Pass):
            self.notes.write(Sent(request.decision, move))
        return request

    def pause(self, paused: bool) -> requests.Pause | requests.Resume:
        self._acts.ask(self.referee, "pause" if paused else "resume")
        return requests.Pause() if paused else requests.Resume()

    def ballot(self, matter: Matter) -> bytes:
        self._acts.ask(self.referee, matter)
        return self._me.key.sign(self.referee.ballot_message(matter))

    def withdraw(self, vote: bytes) -> None:
        """A vote has closed. Unless it passed, it now never may with this player's ballot."""
        self._acts.withdraw(self.referee, vote)

    def answers(self, random_bytes: Callable[[int], bytes]) -> list[requests.Request]:
        """The countersignature, commitment or secret that the server is waiting for, once each."""
        referee, notes, seat = self.referee, self.notes, self.seat
        is_not_my_game = notes.alarm and (notes.rewound or notes.alarm.code in _NOT_MY_GAME)
        if seat is None or is_not_my_game:
            return []
        found: list[requests.Request] = []
        if self._may_countersign(seat) and self._is_first_time_asked(referee.head):
            after, accepts = notes.unchecked_hands, self.absences.accepts_the_head
            signature = self._me.key.sign(referee.countersign_message(after, accepts))
            found.append(requests.Countersign(signature, after, accepts))
        hand = len(referee.sheet.results)
        if referee.due is Due.COMMITMENTS and self._is_first_time_asked((referee.due, hand)):
            if not notes.secrets[hand]:
                notes.write(Secret(hand, random_bytes(SECRET_BYTES)))
            found.append(requests.Commit(hand, self._acts.commitments(referee, seat)[0]))
        elif referee.due is Due.DEAL and self._is_first_time_asked((referee.due, hand)):
            promised = self._acts.promised_secrets(referee, seat)
            found += [requests.Reveal(hand, secret) for secret in promised]
        # A power cut must not let the server take back what it got an answer for.
        if found and not isinstance(found[-1], requests.Commit):
            notes.write(Vouched())
        return found

    def _may_countersign(self, seat: int) -> bool:
        referee, notes = self.referee, self.notes
        wanted = (referee.in_play or referee.due is Due.CLOSING) and self._head_is_mine
        can_say_how_much = referee.version.vouches_for_part or not notes.unchecked_hands
        can_vouch = not notes.alarm and can_say_how_much
        return wanted and can_vouch and seat not in referee.countersigners

    def _is_first_time_asked(self, question: object) -> bool:
        new = question not in self._answered
        self._answered.add(question)
        return new

    def _faults_in_opening(self, log: bytes, cards: bytes) -> list[Finding]:
        notes, header, seat = self.notes, self.referee.header, self._follower.seat
        if header.server_key != self._me.server_key:
            raise Finding("another_game")
        faults = []
        has_other_cards = seat is not None and not cards.startswith(notes.cards[seat])
        if has_other_cards or not log.startswith(notes.log):
            faults.append(Finding("history_rewritten"))
            notes.write(Rewound())
        mine = [each.name for each in header.seats if each.key == self._public_key]
        name = notes.joined.name if notes.joined else self._me.name
        if mine and not notes.log and likeness(mine[0]) != likeness(name):
            faults.append(Finding("not_my_name", name=mine[0]))
        if notes.joined and notes.joined.before_the_start and header.version != LATEST:
            faults.append(Finding("not_the_table_shown"))
        return faults

    def _judge(self, faults: list[Finding], last_heard: float) -> int | None:
        """Accuse, if the notes are whole. If not, return the last hand that is in doubt."""
        if faults and self.notes.joined:
            if last_heard == UNKNOWN and faults[0].code in _OR_OLD_NOTES:
                faults[0].details["or_old_notes"] = 1
            self.accuse(faults[0])
        elif faults:
            hand = max(fault.hand or len(self.referee.hands) or 1 for fault in faults)
            self.notes.write(Unchecked(hand))
            return hand
        return None

    def _fault_in(self, record: Record) -> Finding | None:
        fault = self._acts.fault_in(self.referee, record, self._time.excuses())
        if fault:
            fault.hand = self.referee.hand_in_question()
        return fault

    def _follow(self, record: Record, raw: bytes) -> None:
        self._follower.follow(record, raw)
        self._time.follow(record)
        if isinstance(record, records.Head):
            self._head_is_mine = self.seat is not None
