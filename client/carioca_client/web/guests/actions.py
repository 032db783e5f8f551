"""Doing what a page asks, once, however many times the request arrives."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from carioca_client.presenter.seam.actions import Action, JoinTable, MoveAction, PauseGame
from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.guests.openings import Openings
from carioca_client.web.guests.rates import Rate
from carioca_engine.refusal import Refusal

ANSWER_SECONDS = 3  # the page asks again after four
Short = Annotated[str, Meta(min_length=1, max_length=40)]


class Tap(Struct, frozen=True):
    id: Short  # the same each time that it is sent
    stamp: Short  # of the scene on which it was chosen
    action: Action


class Actions:
    def __init__(self, guesses_at_server: Rate, present: Mapping[str, WebGuest]) -> None:
        self._guesses, self._present = guesses_at_server, present
        self._guesses_here = Rate(each=10, together=600)  # of any code, known or not
        self._openings = Openings()

    async def take(self, guest: WebGuest, tap: Tap, address: str) -> None:
        if isinstance(tap.action, MoveAction):
            await _move(guest, tap.action)
        elif isinstance(tap.action, PauseGame) and tap.stamp != guest.stamp:
            # It was tapped while the gateway was down, and pausing twice does no harm.
            if not await guest.until(lambda: guest.session.ready, ANSWER_SECONDS):
                raise Refusal("web_unreachable")
            guest.presenter.act(tap.action)
        elif tap.stamp != guest.stamp:  # the session that may have done it is gone
            raise Refusal("web_stale")
        elif tap.id not in guest.taps_taken:
            guest.taps_taken.append(tap.id)
            await self._other(guest, tap.action, address)

    async def _other(self, guest: WebGuest, action: Action, address: str) -> None:
        session = guest.session
        self._openings.count(action, address)
        guessing = isinstance(action, JoinTable) and (
            action.code or all(table.name != action.name for table in session.tables)
        )
        if guessing and not self._guesses_here.spend(address):
            raise Refusal("web_guesses")
        may_be_wrong = guessing and not self._is_a_known_code(action)
        if may_be_wrong and not self._guesses.spend(address):
            raise Refusal("web_guesses")
        before = session.table
        guest.presenter.act(action)
        if guessing:
            await guest.until(lambda: not session.busy, ANSWER_SECONDS)
            if before is None and session.table:
                self._guesses_here.refund(address)
                if may_be_wrong:
                    self._guesses.refund(address)

    def _is_a_known_code(self, action: Action) -> bool:
        """The code of a table where a guest sits is right, however many wrong ones others typed."""
        assert isinstance(action, JoinTable)
        typed = "".join((action.code or action.name).upper().replace("-", "").split())
        tables = (guest.session.table for guest in self._present.values())
        return any(
            table.code == typed and (not action.code or table.name == action.name)
            for table in tables
            if table and table.code
        )


async def _move(guest: WebGuest, action: MoveAction) -> None:
    """A move names its moment, so a repeat does nothing. The page repeats it until the server has
    answered, which carries it across a restart of either."""
    session = guest.session

    def settled() -> bool:
        # An answer to a buy is not waited for: it is asked for again after a restart.
        return session.ready and not guest.presenter.busy

    if not await guest.until(settled, ANSWER_SECONDS / 2):
        raise Refusal("web_unreachable")
    before = session.game
    guest.presenter.act(action)
    answered = await guest.until(lambda: settled() or not session.ready, ANSWER_SECONDS / 2)
    if not (answered and settled() and session.game is before):
        raise Refusal("web_unreachable")
