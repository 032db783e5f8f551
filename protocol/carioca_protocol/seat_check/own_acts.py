"""What a player can say of each record about themselves: that it is so, or that it is not."""

from collections import Counter
from typing import NamedTuple

from carioca_engine.moves import Pass
from carioca_protocol.log import records
from carioca_protocol.log.ballots import Matter, matter_of
from carioca_protocol.log.fair_deal import commitment
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Mover, Played, Record
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.seat_check.notebook import Asked, Notebook, Withdrawn


class Excuses(NamedTuple):
    """What an honest server could have had for going on without the player."""

    away: bool  # or asleep, for as long as the grace lasts
    out_of_time: bool  # on the turn clock
    late: bool  # with a commitment or a secret


class OwnActs:
    """Holds what a log says that the player did against their notes of what they sent.

    `fault_in` must get every record once, in order, each before the referee takes it.
    """

    def __init__(self, player_key: bytes, notes: Notebook) -> None:
        self._key = player_key
        self._notes = notes
        self._granted: Counter[str] = Counter()  # how often the log has shown each request

    def commitments(self, referee: Referee, seat: int) -> list[bytes]:
        secrets = self._notes.secrets[len(referee.sheet.results)]
        return [commitment(referee.next_hand_id, seat, self._key, each) for each in secrets]

    def promised_secrets(self, referee: Referee, seat: int) -> list[bytes]:
        secrets = self._notes.secrets[len(referee.sheet.results)]
        return [each for each in secrets if referee.hands[-1].keeps_promise(seat, each)]

    def ask(self, referee: Referee, request: Matter | str) -> None:
        """Note a ballot, a `pause` or a `resume`, before it is sent."""
        if isinstance(request, str):
            self._notes.write(Asked(request, referee.count))
        else:
            self._notes.write(Asked(_request_name(request), referee.count, request.vote))

    def withdraw(self, referee: Referee, vote: bytes) -> None:
        """Take back any ballot in that vote, unless the log has used it already."""
        if (request := self._notes.ballots.get(vote)) is None:
            return
        unused = len(self._notes.requests[request]) > self._granted[request]
        if vote not in referee.vote_ids and (unused or referee.version.signs_decisions):
            self._notes.write(Withdrawn(request, vote))

    def fault_in(self, referee: Referee, record: Record, excuses: Excuses) -> Finding | None:
        seat = referee.seating.seat_of(self._key)
        if isinstance(record, records.Decision):
            return self._fault_in_decision(referee, seat, record, excuses)
        if seat is None:
            return None
        match record:
            case Played() if record.seat == seat and not isinstance(record.move, Pass):
                return self._fault_in_move(referee, record, excuses)
            case records.Commitments(seats=made) if seat < len(made):
                if made[seat] is None:
                    return None if excuses.late else Finding("secret_ignored")
                if made[seat] not in self.commitments(referee, seat):
                    return Finding("forged_commitment")
            case records.Deal() if not excuses.late and seat not in record.contributors:
                if referee.due is Due.DEAL and self.promised_secrets(referee, seat):
                    return Finding("secret_ignored")
            case records.Paused() if record.seat == seat:
                return self._unless_asked(referee, "pause")
            case records.Resumed() if record.seat == seat:
                return self._unless_asked(referee, "resume")
        return None

    def _fault_in_move(self, referee: Referee, record: Played, excuses: Excuses) -> Finding | None:
        if record.by is Mover.SEAT:
            if (referee.decision, record.move) in self._notes.moves:
                return None
            fault = Finding("forged_move")
        else:
            is_excused = excuses.away if record.by is Mover.AWAY else excuses.out_of_time
            if is_excused:
                return None
            fault = Finding("false_stand_in")
        fault.move = len(referee.public.history) + 1 if referee.public else None
        return fault

    def _fault_in_decision(
        self, referee: Referee, seat: int | None, record: records.Decision, excuses: Excuses
    ) -> Finding | None:
        matter = matter_of(record)
        if isinstance(record, records.Retired):
            said_to_agree, had_a_say = record.seat == seat, False
        else:
            said_to_agree = seat in record.voters
            had_a_say = seat in referee.seating.electors(matter.seat)
        if record.consent and (said_to_agree or matter.newcomer_key == self._key):
            # The referee checks the signature, so it is enough that it was not taken back.
            withdrawn = (matter.vote, _request_name(matter)) in self._notes.withdrawn
            return Finding("forged_request") if withdrawn else None
        if said_to_agree and self._notes.unchecked_hands:
            return None  # its ballot may be in the notes that were lost, and no more is signed
        if said_to_agree:
            return self._unless_asked(referee, _request_name(matter))
        return Finding("vote_without_me") if had_a_say and not excuses.away else None

    def _unless_asked(self, referee: Referee, request: str) -> Finding | None:
        """Asking once lets the server record it once, and only afterwards."""
        asked = sum(count <= referee.count for count in self._notes.requests[request])
        if asked <= self._granted[request]:
            return Finding("forged_request")
        self._granted[request] += 1
        return None


def _request_name(matter: Matter) -> str:
    if matter.seat is None:
        return matter.motion
    return f"{matter.motion} {matter.seat} {matter.newcomer}"


def newcomer_in(request: str) -> str:
    """Whom a noted ballot would have seated, if anyone."""
    motion, *matter = request.split(" ", 2)
    return matter[-1] if motion == "pass_seat" else ""
