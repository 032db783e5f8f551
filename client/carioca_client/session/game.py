"""The game at the player's table: what a presenter asks of it, and the player's own moves."""

import math
from collections.abc import Sequence
from functools import cached_property

from carioca_client.session import clock
from carioca_client.session.ballots import Ballots
from carioca_client.session.followed_game import FollowedGame
from carioca_engine.moves import Move
from carioca_engine.public import PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView
from carioca_protocol.log import records
from carioca_protocol.log.confirmation import is_confirmed
from carioca_protocol.log.referee import Due
from carioca_protocol.log.seating import name_in_results
from carioca_protocol.seat_check.absences import Missed
from carioca_protocol.standings.results import GameResult, result_of


class Game(FollowedGame):
    """The player's side of a game. The server's side, which keeps it up to date, is its base."""

    @property
    def public(self) -> PublicHand | None:
        """The hand last dealt. It stays, finished, until the next deal."""
        return self.referee.public if self.referee else None

    @property
    def view(self) -> SeatView | None:
        return self._following.witness.view if self._following else None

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

    @property
    def missed(self) -> list[Missed]:
        """The deals and votes made without the player that they are still to be asked about."""
        if self._following is None or self.alarm or not self._following.witness.referee.in_play:
            return []
        return self._following.witness.absences.unanswered

    def answer_for(self, missed: list[Missed], agree: bool) -> None:
        """A yes reaches the log with the player's next signature."""
        self._followed().witness.absences.answer(missed, agree)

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
        """The names of `holders_in` that hand, with "(bot)" after anyone who had retired."""
        assert self.referee
        header, holders = self.referee.header, self.holders_in(hand)
        return [name_in_results(header, seat, holder) for seat, holder in enumerate(holders)]

    def seconds_allowed(self) -> int | None:
        """The time allowed for this turn, or for the buy on offer. None if there is no limit."""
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
