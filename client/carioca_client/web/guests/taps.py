"""Doing what a page asks, once, however many times the request arrives."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from carioca_client.presenter.seam.actions import Action, JoinTable, MoveAction, PauseGame
from carioca_client.web.guests.guesses import Guesses
from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.guests.openings import Openings
from carioca_engine.refusal import Refusal

ANSWER_SECONDS = 3  # the page asks again after four
Short = Annotated[str, Meta(min_length=1, max_length=40)]


class Tap(Struct, frozen=True):
    id: Short  # the same each time that it is sent
    stamp: Short  # of the scene on which it was chosen
    action: Action


class Taps:
    def __init__(self, guesses: Guesses, present: Mapping[str, WebGuest]) -> None:
        self._guesses, self._present = guesses, present
        self._openings = Openings()

    async def take(self, guest: WebGuest, tap: Tap, address: str) -> None:
        action = tap.action
        if isinstance(action, MoveAction):
            await _move(guest, action)
        elif tap.stamp != guest.stamp:
            await _from_an_earlier_session(guest, action)
        elif tap.id not in guest.taps_taken:
            guest.taps_taken.append(tap.id)
            self._openings.count(action, address)
            if isinstance(action, JoinTable) and _may_be_a_code(action, guest):
                await self._guess_a_code(guest, action, address)
            else:
                guest.presenter.act(action)

    async def _guess_a_code(self, guest: WebGuest, action: JoinTable, address: str) -> None:
        session, for_the_server = guest.session, not self._is_a_known_code(action)
        self._guesses.count(address, for_the_server)
        had_no_table = session.table is None
        guest.presenter.act(action)
        await guest.until(lambda: not session.busy, ANSWER_SECONDS)
        if had_no_table and session.table:
            self._guesses.refund(address, for_the_server)

    def _is_a_known_code(self, action: JoinTable) -> bool:
        """The code of a table where a guest sits is right, however many wrong ones others typed."""
        typed = "".join((action.code or action.name).upper().replace("-", "").split())
        tables = (guest.session.table for guest in self._present.values())
        return any(
            table.code == typed and (not action.code or table.name == action.name)
            for table in tables
            if table and table.code
        )


def _may_be_a_code(action: JoinTable, guest: WebGuest) -> bool:
    """The server takes a name that is no table's for a private table's code."""
    return bool(action.code) or all(table.name != action.name for table in guest.session.tables)


async def _from_an_earlier_session(guest: WebGuest, action: Action) -> None:
    """That session may have done it already, so only a pause is repeated: twice does no harm."""
    if not isinstance(action, PauseGame):
        raise Refusal("web_stale")
    if not await guest.until(lambda: guest.session.ready, ANSWER_SECONDS):
        raise Refusal("web_unreachable")
    guest.presenter.act(action)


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
