"""Following a game as the server tells it: each event is checked, saved and answered."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from carioca_client.session import clock, notices
from carioca_client.session.ballots import Ballots
from carioca_client.session.game_files import GameFiles, contradicts
from carioca_client.session.state import Breach
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import MAX_LOG_BYTES, decode_header, open_log
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.log.turn_clock import TurnClock
from carioca_protocol.seat_check.naps import Naps
from carioca_protocol.seat_check.table_shown import is_table_of
from carioca_protocol.seat_check.witness import Identity, Witness
from carioca_protocol.wire import messages, requests


class _Following(NamedTuple):
    """The parts of a game that exist only once its header has been accepted."""

    witness: Witness
    ballots: Ballots
    clock: TurnClock  # the one that the player is shown


class FollowedGame:
    """A game as one connection has followed it. Rejoining makes a new one."""

    def __init__(
        self,
        me: Identity,
        table: messages.TableInfo,
        files: GameFiles,
        naps: Naps,
        send: Callable[[requests.Request], None],
        notify: Callable[[notices.Notice], None],
    ) -> None:
        """`table` is what the player was last shown, which the log must bear out."""
        self.log_path: Path | None = None
        self.broken = False  # the server sent something that cannot be followed
        self.table = table
        self._me, self._files, self._naps = me, files, naps
        self._send, self._notify = send, notify
        self._notes = files.notes()
        self._signed_parts = files.signed_parts()  # saved earlier, and longer than the log so far
        self._following: _Following | None = None
        self._next_unsent = 0  # the number of the first decision that no move has been sent for
        self._alarm_told = False

    @property
    def referee(self) -> Referee | None:
        """The header, seats, score sheet, hands, `paused` and `due`. None before the header."""
        return self._following.witness.referee if self._following else None

    @property
    def seat(self) -> int | None:
        """None for a spectator."""
        return self._following.witness.seat if self._following else self.table.seat

    @property
    def alarm(self) -> Finding | None:
        return self._notes.alarm

    @property
    def finished(self) -> bool:
        return self.referee is not None and self.referee.due is Due.NOTHING

    # For the session

    def table_changed(self, table: messages.TableInfo) -> None:
        """Refuses news of the table that the log does not bear out."""
        before, following = self.table, self._following
        if self.broken:
            return
        if following is None or not is_table_of(table, following.witness.referee):
            raise Breach("the table shown is not the one in the log")
        if table.seat != self.seat or not table.started:
            raise Breach("the player's seat is not the one in the log, or the game is not started")
        following.ballots.table_changed(before, table)
        self.table = table
        following.clock.watch(table.is_watched, clock.now())
        if before.held and not table.held:
            following.clock.set(clock.now())

    def answered(self, request: requests.Request | None, done: bool) -> None:
        """The server did a request, or refused it. None is a move, a secret or a signature."""
        if request and self._following:
            self._following.ballots.answered(self.table, request, done)
        elif request is None and not done:
            self._next_unsent = 0  # so the player may move again

    def catch_up(self, history: messages.History, last_heard: float) -> None:
        unchecked_hand = self._begin(history.log, history.cards, last_heard)
        if self._following:
            self._following.clock.watch(self.table.is_watched, clock.now())
            self._following.clock.set(clock.now(), history.turn_seconds, history.wait_seconds)
        self._notify(notices.CaughtUp())
        if unchecked_hand and not self.finished:
            self._notify(notices.CannotVouch(unchecked_hand))
        self._check_secret_used()
        self._save_if_sealed()

    def see(self, event: messages.Event, made_after: float) -> None:
        if self.broken:
            return
        if event.number != (self.referee.count if self.referee else 0):
            raise Breach("an event was skipped or repeated")
        if self._following is None:
            self._start(event, made_after)
            return
        witness, now = self._following.witness, clock.now()
        size = len(witness.referee.log)
        if size > MAX_LOG_BYTES:
            raise Breach("the log has grown longer than any game")
        try:
            record = witness.see(event.record, event.cards, now, made_after)
        except Refusal as refusal:
            self._break_off(refusal)
            self._save_and_answer(bytes(witness.referee.log[:size]) + event.record)
            return
        if self._signed_parts:
            self._hold_to_signed_parts(bytes(witness.referee.log))
        self._following.clock.follow(record, now, now)
        if isinstance(record, records.Resumed | records.Deal):
            self._next_unsent = 0  # a pause or a vote drops whatever was on its way
        worth_saving = isinstance(record, records.Head) or self._has_new_alarm()
        self._save_and_answer(bytes(witness.referee.log) if worth_saving else None)
        self._notify(notices.Recorded(record, event.cards))
        if isinstance(record, records.Deal):
            self._check_secret_used()
        self._save_if_sealed()

    def _followed(self) -> _Following:
        if self._following is None or self.broken:
            raise Refusal("game_in_doubt" if self.broken else "not_started")
        return self._following

    def _start(self, event: messages.Event, made_after: float) -> None:
        header = decode_header(event.record)
        if header is None or event.cards:
            raise Breach("a game began with something other than its header")
        self._begin(header.magic + event.record, b"", made_after)
        if not self.broken:
            self._notify(notices.Recorded(header, b""))

    def _begin(self, log: bytes, cards: bytes, last_heard: float) -> int | None:
        """Start following from a log. Returns the last hand that the notes cannot answer for."""
        seen, unchecked_hand = bytes(self._notes.log), None
        try:
            header, _ = open_log(log)
            witness = Witness(
                self._me, header, self.table.seat, self._notes, clock.now(), self._naps
            )
            self._hold_to_signed_parts(log)
            unchecked_hand = self._check_history(witness, log, cards, last_heard)
        except Refusal as refusal:
            self._break_off(refusal)
        if self._has_new_alarm():
            self._files.save(seen)  # what the server said before, as evidence beside this log
        self._save_and_answer(log)
        return unchecked_hand

    def _check_history(
        self, witness: Witness, log: bytes, cards: bytes, last_heard: float
    ) -> int | None:
        try:
            unchecked_hand = witness.catch_up(log, cards, last_heard)
            witness.check_seat()
        except Refusal as refusal:
            witness.accuse(refusal)
            raise
        if not is_table_of(self.table, witness.referee):
            raise Finding("not_the_table_shown")
        witness.note_seen()
        ballots = Ballots(witness, public_key(self._me.key))
        ballots.came_back(self.table)
        self._following = _Following(witness, ballots, TurnClock(witness.referee, clock.now()))
        return unchecked_hand

    def _hold_to_signed_parts(self, log: bytes) -> None:
        """Raise the alarm if the log departs from a signed copy that this computer has saved."""
        if contradicts(log, self._signed_parts):
            self._notes.raise_alarm(Finding("history_rewritten"))
        self._signed_parts = [part for part in self._signed_parts if len(part) > len(log)]

    def _break_off(self, refusal: Refusal) -> None:
        self.broken = True
        if self._following:
            self._following.witness.accuse(refusal)
        self._notes.raise_alarm(refusal if isinstance(refusal, Finding) else Finding(refusal.code))

    def _has_new_alarm(self) -> bool:
        return self.alarm is not None and not self._alarm_told

    def _save_and_answer(self, log: bytes | None) -> None:
        """Save the log if there is one, tell of a new alarm, and send what the server waits for."""
        if log and (self.seat is not None or self.alarm):
            self.log_path = self._files.save(log) or self.log_path
        if self.alarm and not self._alarm_told:
            self._alarm_told = True
            self._notify(notices.Alarm(self.alarm, self.log_path))
        if self._following and not self.broken:
            for request in self._following.witness.answers(os.urandom):
                self._send(request)

    def _check_secret_used(self) -> None:
        referee, seat = self.referee, self.seat
        if referee is None or referee.due is not Due.MOVE or seat is None or self.alarm:
            return
        if not referee.hands[-1].gave_a_secret(seat, referee.seats[seat].key):
            self._notify(notices.SecretUnused())

    def _save_if_sealed(self) -> None:
        """Save a sealed game's log. A spectator keeps one only as evidence."""
        if not (self.referee and self.finished and (self.seat is not None or self.alarm)):
            return
        log = bytes(self.referee.log)
        self.log_path = self._files.save(log, for_good=not self.alarm)
        if self.log_path:
            self._notify(notices.LogSaved(self.log_path, log))
        else:
            self._notify(notices.Declined(Refusal("log_not_saved")))
