"""A game under way: whom it is waiting for, for how long, and what happens when time is up."""

import math
import os
from collections.abc import Callable
from enum import Enum, auto
from typing import Literal

from carioca_engine.moves import BUY, PASS, Move
from carioca_engine.refusal import Refusal
from carioca_protocol.log import records
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.fair_deal import SECRET_BYTES
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Mover, Played, Record
from carioca_protocol.log.referee import MOST_PAUSES, Due
from carioca_protocol.log.turn_clock import Stopwatch, TurnClock
from carioca_protocol.wire import requests
from carioca_protocol.wire.terms import ANSWER_SECONDS
from carioca_server.storage.setup import Setup
from carioca_server.tables.bot_seats import STAND_IN_LEVEL, BotSeats
from carioca_server.tables.graces import LEEWAY_SECONDS, Graces
from carioca_server.tables.presence import Presence
from carioca_server.tables.services import Services

LATE_TAP_SECONDS = 1  # a buy stays open past its countdown, for an answer that is on its way
NEVER = math.inf
_DEALING = (Due.COMMITMENTS, Due.DEAL)


class Progress(Enum):
    ACTED = auto()


# What came of one step: a record was made, or else the time to try again if nobody acts first.
Stepped = Literal[Progress.ACTED] | float


class RunningGame:
    """A game's moves and deals. The table must pass each record that is made back to `follow`."""

    def __init__(
        self,
        services: Services,
        dealer: Dealer,
        presence: Presence,
        setup: Setup,
        wake: Callable[[], None],
    ) -> None:
        self.dealer = dealer
        self.referee = dealer.referee
        self.now = services.timers.now
        self.clock = TurnClock(self.referee, self.now())
        self.graces = Graces(setup.options.grace)
        self.is_watched = False  # whether any player is looking. If none is, all stands still
        self.clock.watch(False, self.now())
        self._presence, self._setup = presence, setup
        self._bot_delay, self._buy_window = services.bot_delay, setup.options.buy_window
        self._bots = BotSeats(services, dealer, wake)
        self._contributions: dict[int, bytes] = {}  # this round's commitments, or its secrets
        self._answers: dict[int, Move] = {}  # to the buy on offer

    # What players send

    def play(self, seat: int, request: requests.Play) -> None:
        referee, public = self.referee, self.referee.public
        if request.decision != referee.decision or referee.due is not Due.MOVE:
            raise Refusal("too_late" if request.decision <= referee.decision else "move_skipped")
        if referee.paused:
            raise Refusal("table_paused")
        assert public
        if public.buyers:
            self.dealer.hand.views[seat].check(request.move)
            if seat in self._answers or seat not in public.buyers:
                raise Refusal("too_late")
            self._answers[seat] = request.move
            return
        try:
            self.dealer.append(Played(seat, request.move))
        except Finding as finding:
            raise finding.cause or finding from None

    def contribute(self, seat: int, request: requests.Commit | requests.Reveal) -> None:
        referee = self.referee
        due = Due.COMMITMENTS if isinstance(request, requests.Commit) else Due.DEAL
        current = referee.due is due and request.hand == len(referee.sheet.results)
        if not current or seat in self._contributions:
            raise Refusal("too_late")
        if isinstance(request, requests.Commit):
            self._contributions[seat] = request.commitment
        elif referee.hands[-1].keeps_promise(seat, request.secret):
            self._contributions[seat] = request.secret
        else:
            raise Refusal("wrong_secret")

    def countersign(self, seat: int, request: requests.Countersign) -> None:
        referee = self.referee
        kind = records.Accepted if request.accepts else records.Countersigned
        record = kind(seat, request.signature, request.after)
        wanted = referee.head and referee.due is not Due.NOTHING
        if not wanted or seat in referee.countersigners or not referee.is_countersignature(record):
            raise Refusal("too_late")
        self.dealer.append(record)

    def pause(self, seat: int, paused: bool) -> None:
        if not self.referee.in_play:
            raise Refusal("game_over")
        if paused == self.referee.paused:
            raise Refusal("table_paused" if paused else "not_paused")
        if paused and self.referee.pauses >= MOST_PAUSES:
            raise Refusal("too_many_pauses")
        self.dealer.append(records.Paused(seat) if paused else records.Resumed(seat))

    # What the table tells it

    def follow(self, record: Record) -> None:
        now = self.now()
        self.clock.follow(record, now, now)
        if type(record) is Played or isinstance(record, records.Paused):
            self._answers.clear()  # after a pause, a buy is offered afresh
        elif isinstance(record, records.Commitments | records.Deal | records.Head):
            self._contributions, self._answers = {}, {}
        elif isinstance(record, records.Retired | records.SeatVoted):
            self.forget_answers(record.seat)

    def forget_answers(self, seat: int) -> None:
        """Drop a seat's secret and its answer to a buy. Whoever now has it sends their own."""
        self._contributions.pop(seat, None)
        self._answers.pop(seat, None)

    def welcome_back(self, seat: int, key: bytes, first_link: bool) -> None:
        """A player has a link again. If nobody had one, the others get time to come back too."""
        self.forget_answers(seat)
        for absent in list(self.graces.absent) if first_link else [key]:
            self.graces.renew(absent)
        if first_link or self.referee.due in _DEALING:
            self.clock.set(self.now())

    def follow_attention(self) -> None:
        """Note who is looking, after anyone has come, gone, slept, woken or changed seats."""
        people = self.people_keys()
        absent = {key for key in people if not self._presence.is_looking(key)}
        self.graces.follow(absent)
        self.is_watched = absent != people
        self.clock.watch(self.is_watched, self.now())

    def people_keys(self) -> set[bytes]:
        return {seat.key for seat in self.referee.seats if seat.key}

    @property
    def graces_may_run(self) -> bool:
        return self.is_watched and not (self.referee.paused or self._setup.held_for)

    def awaited(self) -> set[bytes]:
        """The people without whom the game cannot go on. A buy passes by itself."""
        referee, public = self.referee, self.referee.public
        if referee.due is Due.MOVE and public and not public.buyers:
            key = referee.seats[public.turn].key
            return {key} if key else set()
        if referee.due in _DEALING:  # a sleeper's gateway still answers, so only the away count
            return self._unanswered() & self._presence.away.keys()
        return set()

    def step(self) -> Stepped:
        referee = self.referee
        if referee.paused and referee.in_play:
            return NEVER
        if referee.due is Due.MOVE:
            return self._await_move() if self.is_watched else NEVER
        return NEVER if referee.due is Due.NOTHING else self._await_contributions()

    def _deadline(self, watch: Stopwatch, seconds: float) -> float:
        """When a person's time is up."""
        return NEVER if self._setup.held_for else watch.reaches(seconds + LEEWAY_SECONDS)

    def _unanswered(self) -> set[bytes]:
        """The people whose commitment, secret or last signature is still worth waiting for."""
        referee = self.referee
        seats = referee.people()
        if referee.due is Due.DEAL:
            hand = referee.hands[-1]
            promised = hand.commitments.seats
            seats = [it for it in seats if promised[it] and hand.seats[it] == referee.seats[it]]
        answered = referee.countersigners if referee.due is Due.CLOSING else self._contributions
        keys = {referee.seats[seat].key or b"" for seat in seats if seat not in answered}
        given_up_on = self.graces.stand_ins & self._presence.away.keys()
        return keys - given_up_on

    def _await_contributions(self) -> Stepped:
        """Wait for everyone's commitment, secret or last signature, and then record them.

        A deal waits out the grace of someone away, since it is fair only with their secret.
        """
        referee = self.referee
        if self._unanswered():
            deadline = NEVER if self.awaited() else self._deadline(self.clock.wait, ANSWER_SECONDS)
            if self.now() < deadline:
                return deadline
        if referee.due is Due.CLOSING:
            self.dealer.close()
        elif referee.due is Due.COMMITMENTS:
            self.dealer.commit(os.urandom(SECRET_BYTES), self._contributions)
        else:
            self.dealer.deal(self._contributions)
        return Progress.ACTED

    def _await_move(self) -> Stepped:
        public = self.referee.public
        assert public
        if public.buyers:
            return self._await_buy(public.turn, public.buyers)
        seat = public.turn
        level, by = self._driver(seat)
        if level is None and not self.clock.limit(seat):
            return NEVER
        ready = self.clock.wait.reaches(self._bot_delay)
        if level is None:
            level, by = STAND_IN_LEVEL, Mover.CLOCK
            ready = max(ready, self._deadline(self.clock.turn, self.clock.limit(seat)))
        if self.now() < ready:
            return ready
        if (move := self._bots.move(seat, level)) is None:
            return NEVER
        self.dealer.append(Played(seat, move, by))
        return Progress.ACTED

    def _await_buy(self, turn: int, buyers: tuple[int, ...]) -> Stepped:
        """Sell the discard to the first buyer in order who says yes, waiting for each in turn."""
        for seat in buyers:
            answer, by = self._answers.get(seat), Mover.SEAT
            if answer is None:
                level, by = self._driver(seat)
                ready = self.clock.wait.reaches(self._bot_delay) if level else self._window_closes()
                if self.now() < ready:
                    return ready
                if (answer := self._bots.move(seat, level) if level else PASS) is None:
                    return NEVER
            if answer == BUY:
                self.dealer.append(Played(seat, BUY, by))
                return Progress.ACTED
        self.dealer.append(Played(turn, PASS))
        return Progress.ACTED

    def _window_closes(self) -> float:
        hurried = self.clock.hurries and not self._setup.held_for
        return self.clock.wait.reaches(self._buy_window + LATE_TAP_SECONDS) if hurried else NEVER

    def _driver(self, seat: int) -> tuple[str | None, Mover]:
        """The level of the bot that plays the seat now, if one does."""
        holder = self.referee.seats[seat]
        if holder.key in self.graces.stand_ins:
            return STAND_IN_LEVEL, Mover.AWAY
        return holder.bot, Mover.SEAT
