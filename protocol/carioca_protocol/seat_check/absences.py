"""The deals and votes that a game went through without a player, and whether they accept them."""

from typing import NamedTuple

from carioca_protocol.log import records
from carioca_protocol.log.ballots import matter_of
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.seat_check.notebook import Asked, Notebook


class Missed(NamedTuple):
    record: records.Deal | records.Vote
    hand: int  # from 1
    place: int  # in the log, counted in records
    heads: int  # how many the server had signed before it


class Absences:
    """Accepting takes the player's own yes, since a server can cause an absence by cutting a link.

    A server cannot put a phone to sleep, so a majority's vote during a nap needs no yes.
    `see` must get every record once, in order, each before the referee takes it.
    """

    def __init__(self, player_key: bytes, referee: Referee, notes: Notebook) -> None:
        self._key, self._referee, self._notes = player_key, referee, notes
        self._missed: list[Missed] = []

    @property
    def unanswered(self) -> list[Missed]:
        """What the player is still to be asked about. After one no, nothing is."""
        if self._notes.requests["object"]:
            return []
        return [each for each in self._not_accepted_in_log() if not self._has_agreed(each)]

    @property
    def accepts_the_head(self) -> bool:
        """Whether the latest head covers something missed, and the player agrees to all of it."""
        covered = [each for each in self._not_accepted_in_log() if each.heads < self._referee.heads]
        return bool(covered) and all(map(self._has_agreed, covered))

    def answer(self, missed: list[Missed], agree: bool) -> None:
        for each in missed:
            self._notes.write(Asked("accept" if agree else "object", each.place))

    def see(self, record: records.Record, is_live: bool) -> None:
        """A live vote without the player raises an alarm, unless they slept for a whole grace."""
        referee = self._referee
        if not (isinstance(record, records.Deal | records.Vote) and self._was_left_out(record)):
            return
        missed = Missed(record, referee.hand_in_question(), referee.count, referee.heads)
        self._missed.append(missed)
        if isinstance(record, records.Deal) or not is_live:
            return
        if referee.seating.is_a_majority(record.voters, matter_of(record).seat):
            self.answer([missed], agree=True)

    def _was_left_out(self, record: records.Deal | records.Vote) -> bool:
        referee = self._referee
        seat = referee.seating.seat_of(self._key)
        if seat is None or not referee.version.signs_decisions:
            return False
        if isinstance(record, records.Deal):
            is_due = referee.due is Due.DEAL
            return is_due and not referee.hands[-1].promised_a_secret(seat, self._key)
        had_a_say = seat in referee.seating.electors(matter_of(record).seat)
        return had_a_say and seat not in record.voters

    def _not_accepted_in_log(self) -> list[Missed]:
        if (seat := self._referee.seating.seat_of(self._key)) is None:
            return []
        accepted_head = self._referee.last_accepted.get((seat, self._key), 0)
        return [each for each in self._missed if each.heads >= accepted_head]

    def _has_agreed(self, missed: Missed) -> bool:
        return missed.place in self._notes.requests["accept"]
