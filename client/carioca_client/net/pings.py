"""What "connected" means: no ping has gone unanswered for the silence limit."""

from collections import deque
from typing import NamedTuple

import trio

from carioca_client.session import clock
from carioca_protocol.wire import messages
from carioca_protocol.wire.frames import PAGE_BYTES
from carioca_protocol.wire.terms import PING_SECONDS, SILENCE_SECONDS


class _Sent(NamedTuple):
    loop_time: float  # for deadlines
    clock_time: float  # for the player's checks, which must count the time that a laptop slept


class Pings:
    """The login counts as the first ping, and as answered."""

    def __init__(self) -> None:
        self._began = self._last_answered = _Sent(trio.current_time(), clock.now())
        self._unanswered: deque[_Sent] = deque()
        self._last_page = self._began.loop_time
        self.next_due = self._began.loop_time + PING_SECONDS

    @property
    def last_answered(self) -> float:
        """When the latest answered ping left. Whatever the server sends now, it sent after that."""
        return self._last_answered.clock_time

    @property
    def answered_for(self) -> float:
        return self._last_answered.loop_time - self._began.loop_time

    @property
    def deadline(self) -> float:
        """When the link is over, unless an answer comes first."""
        return max(self._last_answered.loop_time, self._last_page) + SILENCE_SECONDS

    def overdue(self, seconds: float) -> bool:
        waiting = self._unanswered
        return bool(waiting) and trio.current_time() - waiting[0].loop_time > seconds

    def send_if_due(self) -> bool:
        now = trio.current_time()
        if now < self.next_due:
            return False
        self.next_due = now + PING_SECONDS
        self._unanswered.append(_Sent(now, clock.now()))
        return True

    def answered(self) -> None:
        if self._unanswered:
            self._last_answered = self._unanswered.popleft()

    def held_up_by(self, page: messages.History | messages.LogPage) -> None:
        """Answers wait behind a long log, so each whole page of one counts as a sign of life."""
        if len(page.log) == PAGE_BYTES or not page.more:
            self._last_page = trio.current_time()
