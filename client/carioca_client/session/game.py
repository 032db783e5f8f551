"""The game at the player's table: followed, checked, answered and saved as its events come."""

import math
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from carioca_client.session import clock, notices
from carioca_client.session.ballots import Ballots
from carioca_client.session.game_files import GameFiles, contradicts
from carioca_client.session.state import Breach
from carioca_engine.moves import Move
from carioca_engine.public import PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.confirmation import is_confirmed
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import MAX_LOG_BYTES, decode_header, open_log
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.log.seating import name_in_results
from carioca_protocol.log.turn_clock import TurnClock
from carioca_protocol.seat_check.naps import Naps
from carioca_protocol.seat_check.table_shown import is_table_of
from carioca_protocol.seat_check.witness import Identity, Witness
from carioca_protocol.standings.results import GameResult, result_of
from carioca_protocol.wire import messages, requests


class _Following(NamedTuple):
    """All that there is of a game once its header has been accepted."""

    witness: Witness
    ballots: Ballots
    clock: TurnClock  # the one that the player is shown


class Game:
    """One stay at a game, on one connection. Rejoining makes a new one."""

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
        self._signed_parts = files.signed_parts()  # those that the log has still to bear out
        self._following: _Following | None = None
        self._next_unsent = 0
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
    def public(self) -> PublicHand | None:
        """The hand last dealt. It stays, finished, until the next deal."""
        return self.referee.public if self.referee else None

    @property
    def view(self) -> SeatView | None:
        return self._following.witness.view if self._following else None

    @property
    def alarm(self) -> Finding | None:
        return self._notes.alarm

    @property
    def finished(self) -> bool:
        return self.referee is not None and self.referee.due is Due.NOTHING

    @cached_property
    def result(self) -> GameResult:
        """Who came where, once the game is finished."""
        assert self.referee
        return result_of(self.referee, is_confirmed(self.referee))

    @property
    def ended_for_a_chair(self) -> bool:
        return self.referee is not None and self.referee.ended_for_a_chair

    @property
    def can_be_paused(self) -> bool:
        referee = self.referee
        in_play = referee is not None and referee.in_play and not referee.paused
        return in_play and self.seat is not None and not self.broken

    @property
    def is_about_to_end(self) -> bool:
        """Whether the player has agreed to end the game, and has still to sign its last hand."""
        referee, vote, seat = self.referee, self.table.vote, self.seat
        if referee is None or seat is None or self.alarm or self._following is None:
            return False
        if referee.due is Due.CLOSING:
            return seat not in referee.countersigners
        has_agreed = vote is not None and vote.motion == "end_game" and not self.must_vote
        return has_agreed and not self.finished

    @property
    def in_flight(self) -> bool:
        """Whether a move or an answer was sent, and its outcome has not come yet."""
        return self.referee is not None and self.referee.decision < self._next_unsent

    @property
    def my_decision(self) -> bool:
        """Whether the table is waiting for this player, on their turn or in a buy."""
        referee = self.referee
        if referee is None or referee.due is not Due.MOVE or referee.paused or self.broken:
            return False
        assert referee.public
        return self.seat in referee.public.deciders() and not self.in_flight

    @property
    def must_vote(self) -> bool:
        return self._following is not None and self._following.ballots.awaited(self.table)

    @property
    def ballots(self) -> Ballots:
        return self._followed().ballots

    def is_mine(self, step: int) -> bool:
        """Whether the player made that move of the hand themselves, and no stand-in did."""
        assert self.referee
        hand = next(hand for hand in reversed(self.referee.hands) if hand.public)
        assert hand.public
        seat = hand.public.history[step][0]
        held = seat == self.seat and hand.seats[seat] == self.referee.seats[seat]
        return held and step % len(hand.public.history) not in hand.stand_in_moves

    def by_stand_in(self, step: int) -> bool:
        """Whether a stand-in made that move of the hand, for whichever seat."""
        assert self.referee
        hand = next(hand for hand in reversed(self.referee.hands) if hand.public)
        return step in hand.stand_in_moves

    def holders_in(self, hand: int) -> list[records.Seat]:
        """Who had each seat as that hand, from 1, was scored."""
        assert self.referee
        return self.referee.hands[hand - 1].last_holders

    def names_in(self, hand: int) -> list[str]:
        """The names of those players, as a result shows them."""
        assert self.referee
        header, holders = self.referee.header, self.holders_in(hand)
        return [name_in_results(header, seat, holder) for seat, holder in enumerate(holders)]

    def seconds_allowed(self) -> int | None:
        """For the turn, or for the buy on offer. None while there is no limit."""
        if self._following is None or self.table.held or not self.table.is_watched:
            return None
        turn_clock, referee = self._following.clock, self._following.witness.referee
        if referee.due is not Due.MOVE or referee.paused or not turn_clock.hurries:
            return None
        assert referee.public
        if referee.public.buyers:
            return self.table.options.buy_window
        return turn_clock.limit(referee.public.turn) or None

    def seconds_left(self) -> int | None:
        if (allowed := self.seconds_allowed()) is None:
            return None
        assert self._following
        assert self.public
        turn_clock = self._following.clock
        watch = turn_clock.wait if self.public.buyers else turn_clock.turn
        return max(0, math.ceil(allowed - watch.elapsed(clock.now())))

    def play(self, moves: Sequence[Move]) -> None:
        """Send moves that follow one another. Refuses if the first is not legal now."""
        referee, view = self.referee, self.view
        if self.seat is None:
            raise Refusal("only_watching")
        if referee is None or view is None or referee.due is not Due.MOVE or self.broken:
            raise Refusal("no_hand_in_play")
        if referee.paused:
            raise Refusal("table_paused")
        if self.in_flight:
            raise Refusal("move_in_flight")
        view.check(moves[0])
        for ahead, move in enumerate(moves):
            self._send(self._followed().witness.move(move, ahead))
        self._next_unsent = referee.decision + len(moves)

    def pause(self, paused: bool) -> None:
        if self.seat is None:
            raise Refusal("only_watching")
        self._send(self._followed().witness.pause(paused))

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
        """`request` is None for a move, a secret or a signature."""
        if request and self._following:
            self._following.ballots.answered(self.table, request, done)
        elif not (request or done):
            self._next_unsent = 0

    def catch_up(self, history: messages.History, last_heard: float) -> None:
        unchecked_hand = self._begin(history.log, history.cards, last_heard)
        if self._following:
            self._following.clock.watch(self.table.is_watched, clock.now())
            self._following.clock.set(clock.now(), history.turn_seconds, history.wait_seconds)
        self._notify(notices.CaughtUp())
        if unchecked_hand and not self.finished:
            self._notify(notices.CannotVouch(unchecked_hand))
        self._check_secret_used()
        self._finish()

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
            self._respond(bytes(witness.referee.log[:size]) + event.record)
            return
        if self._signed_parts:
            self._hold_to_signed_parts(bytes(witness.referee.log))
        self._following.clock.follow(record, now, now)
        if isinstance(record, records.Resumed | records.Deal):
            self._next_unsent = 0  # a pause or a vote drops whatever was on its way
        worth_saving = isinstance(record, records.Head) or self._has_new_alarm()
        self._respond(bytes(witness.referee.log) if worth_saving else None)
        self._notify(notices.Recorded(record, event.cards))
        if isinstance(record, records.Deal):
            self._check_secret_used()
        self._finish()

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
        """Returns the last hand that the notes cannot answer for, if there is one."""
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
            self._files.save(seen)
        self._respond(log)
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

    def _respond(self, log: bytes | None) -> None:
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

    def _finish(self) -> None:
        if not (self.referee and self.finished and (self.seat is not None or self.alarm)):
            return
        log = bytes(self.referee.log)
        self.log_path = self._files.save(log, for_good=not self.alarm)
        if self.log_path:
            self._notify(notices.LogSaved(self.log_path, log))
        else:
            self._notify(notices.Declined(Refusal("log_not_saved")))
