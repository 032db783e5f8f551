"""Plain mode: a session played a line at a time."""

import sys
from functools import partial

import trio

from carioca_client.net.side_tasks import run_beside
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.actions import Action, OpenRecord, SearchTables
from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_client.session.state import Drive
from carioca_client.terminal.invitation import QrCodes
from carioca_client.terminal.keyboard import typed_lines
from carioca_client.terminal.printer import Printer
from carioca_client.terminal.replay_command import command_to_type
from carioca_engine.public import OVER
from carioca_protocol.standings.pad_sheet import PadSheet

_ASKED_FOR_AGAIN = object()  # equal to no room, so that the next one is printed


def run(presenter: Presenter, session: Session, drive: Drive, qr_codes: QrCodes | None) -> None:
    trio.run(run_beside, drive, _LineByLine(presenter, session, qr_codes).read)


class _LineByLine:
    def __init__(self, presenter: Presenter, session: Session, qr_codes: QrCodes | None) -> None:
        self._presenter, self._session = presenter, session
        self._printer = Printer(presenter, qr_codes)
        self._printer.interpreter.on_action = self._acted
        self._printer.print_news()
        self._noticed = trio.Event()
        self._room: object = None  # the one last printed, or `_ASKED_FOR_AGAIN`
        self._was_at_a_pad = False
        session.listeners.append(self._after_notice)

    def _acted(self, action: Action) -> None:
        if isinstance(action, SearchTables):
            self._room = _ASKED_FOR_AGAIN
        elif isinstance(action, OpenRecord):
            words = self._presenter.words
            command = command_to_type(words, action)
            self._printer.line(words.say("talk.in_another_window", command=command))

    def _after_notice(self, notice: notices.Notice) -> None:
        self._noticed.set()
        scene, table = self._presenter.scene(), self._session.table
        pad = self._session.club.shown_pad.pad
        listed_now = isinstance(notice, notices.LobbyListed)
        may_have_a_new_room = table or pad or listed_now or self._was_at_a_pad
        self._was_at_a_pad = pad is not None
        if not (self._session.ready and may_have_a_new_room):
            return
        # A scorepad is printed again when a hand is complete, or its rules or players change.
        written = PadSheet(pad) if pad else None
        sheet = written and (written.pad.id, written.sheet, written.retired)
        where = scene.room and (scene.room.name, table and table.game_id, sheet)
        if scene.room and where != self._room:
            self._printer.print_page(scene.room, is_room=True)
        self._room = where
        if scene.room or scene.table:
            self._printer.prompt()

    async def read(self) -> None:
        read = partial(next, typed_lines(), None)
        while (line := await trio.to_thread.run_sync(read, abandon_on_cancel=True)) is not None:
            await self._settle_if_piped()
            self._printer.enter(line)
        await self._settle_if_piped()
        self._presenter.close()

    async def _settle_if_piped(self) -> None:
        while not (sys.stdin.isatty() or self._is_settled()):
            self._noticed = trio.Event()
            await self._noticed.wait()

    def _is_settled(self) -> bool:
        """Whether nothing more will happen until a person acts. Piped lines wait for that."""
        session = self._session
        table, game = session.table, session.game
        if session.busy:
            return False
        if not session.ready or table is None:
            return session.closed or (session.ready and self._room is not None)
        if game is None:
            return len(table.seats) != table.size
        if game.finished or game.broken or game.my_decision or game.seat is None:
            return True
        if table.held or (game.referee and game.referee.paused):
            return True
        if game.public is None or game.public.phase is OVER or game.in_flight:
            return False
        return not game.public.buyers and not table.seats[game.public.turn].bot
