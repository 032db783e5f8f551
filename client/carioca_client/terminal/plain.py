"""The same game as lines of text, for screen readers and pipes."""

import sys
from collections.abc import Generator
from functools import partial

import trio

from carioca_client.presenter.pages.sheets import piles_sentence
from carioca_client.presenter.play.own_hand import hand_sentence
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.actions import Action, OpenRecord, SearchTables
from carioca_client.presenter.seam.pages import Page
from carioca_client.presenter.seam.scene import Cue, Question, Remark
from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_client.session.state import Drive
from carioca_client.terminal.invitation import Invite, print_code
from carioca_client.terminal.keypad import make_keypad_numeric
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.language.prompts import question_text, status_text
from carioca_client.terminal.records import command_to_type
from carioca_client.terminal.screen.blocks import PageLines
from carioca_client.terminal.screen.lines import text_of
from carioca_client.terminal.screen.look import ascii_only, in_ascii
from carioca_client.words.narration import listed
from carioca_client.words.typed_cards import MAX_TYPED
from carioca_engine.public import OVER
from carioca_protocol.standings.pad_sheet import PadSheet

UNWRAPPED = 1000  # a width at which the terminal or the reader does the wrapping
_ASKED_FOR_AGAIN = object()  # equal to no room, so that the next one is printed


class Printer:
    """Prints whatever is new in each scene, and the position when the player has a move to make."""

    def __init__(self, presenter: Presenter, invite: Invite | None = None) -> None:
        self.interpreter = Interpreter(presenter, invite)
        self._presenter = presenter
        self._ascii = ascii_only()
        self._prompted: object = None
        self._printed = 0  # the latest serial
        self._tips_printed = 0
        presenter.listeners.append(self.print_news)
        make_keypad_numeric()

    def line(self, text: str) -> None:
        try:
            print(in_ascii(self._presenter.words, text) if self._ascii else text, flush=True)
        except BrokenPipeError:  # whatever was reading has had enough
            self._presenter.close()

    def print_news(self) -> None:
        presenter, scene = self._presenter, self._presenter.scene()
        tips, self._tips_printed = presenter.tips[self._tips_printed :], len(presenter.tips)
        for tip in tips:
            self.line(tip)
        parts: list[Remark | Page | Question | Cue | None] = [*scene.news, scene.reply]
        parts += [scene.page, scene.question, scene.cue]
        new = [part for part in parts if part and part.serial > self._printed]
        self._printed = max([self._printed, *(part.serial for part in new)])
        for part in sorted(new, key=lambda part: part.serial):
            self._print(part)
        if scene.page and self.interpreter.phones:
            print_code(self.interpreter.phones.code_beside(scene))
        if scene.page:
            presenter.attempt(presenter.dialogue.close_as_printed)

    def _print(self, part: Remark | Page | Question | Cue) -> None:
        if isinstance(part, Remark):
            self.line(part.text)
        elif isinstance(part, Question):
            self.line(question_text(self._presenter.words, part))
        elif isinstance(part, Page):
            self.print_page(part)
        elif sys.stdout.isatty() and (self.interpreter.rings or part.name == "alarm"):
            print("\a", end="", flush=True)

    def print_page(self, page: Page, is_room: bool = False) -> None:
        if is_room:  # or an earlier page's game would be taken for the room's of that name
            self._presenter.dialogue.forget_printed()
        self.line(f"== {page.title} ==")
        for line in PageLines(self._presenter.words, page, UNWRAPPED, is_room).lines:
            self.line(text_of(line).rstrip())

    def prompt(self, again: bool = False) -> None:
        words, scene = self._presenter.words, self._presenter.scene()
        status = status_text(words, scene)
        if scene.question or (scene.table and not scene.decision and not scene.steps):
            if again and not scene.question:
                self.line(status)
            return
        moment: object = scene.moment if scene.decision else scene.status
        if scene.steps and scene.place == "game" and not scene.decision:
            moment = " ".join(step.label for step in scene.steps)
        if moment == self._prompted and not again:
            return
        self._prompted = moment
        position = self._presenter.place.position()
        if scene.decision and scene.hand and position.public:
            if scene.decision.phase == "draw" or again:
                self.line(piles_sentence(words, position.public, position.names))
            self.line(hand_sentence(words, scene.hand))
        self.line(status)
        if steps := [each.shown for each in self.interpreter.suggest("", with_choices=False)]:
            self.line(words.say("talk.you_can_type", lines=listed(words, steps, "story.or")))

    def enter(self, line: str) -> None:
        """An empty line says again where things stand."""
        asking = self._presenter.scene().question is not None
        self.interpreter.enter(line)
        if not line.strip() and not asking:
            self.prompt(again=True)
        elif (
            self._presenter.location.local_place and not self._presenter.closed
        ):  # no server will answer
            if room := self._presenter.scene().room:
                self.print_page(room, is_room=True)
            else:
                self.prompt()


def typed_lines() -> Generator[str, None, None]:
    """The lines of input. One past the limit is cut just past it, to be refused."""
    # Python aborts at exit if a thread is still reading `sys.stdin`, so this has its own file.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as typed:
        while line := typed.readline(MAX_TYPED + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = typed.readline(2**16)
            yield line.rstrip("\n")


def run(presenter: Presenter, session: Session, drive: Drive, invite: Invite | None) -> None:
    trio.run(_LineByLine(presenter, session, invite).run, drive)


class _LineByLine:
    def __init__(self, presenter: Presenter, session: Session, invite: Invite | None) -> None:
        self._presenter, self._session = presenter, session
        self._printer = Printer(presenter, invite)
        self._printer.interpreter.on_action = self._acted
        self._printer.print_news()
        self._noticed = trio.Event()
        self._room: object = None  # the one last printed, or `_ASKED_FOR_AGAIN`
        self._was_at_a_pad = False
        session.listeners.append(self._after_notice)

    async def run(self, drive: Drive) -> None:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._read)
                await drive()
                nursery.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None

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
        pad_in_sight, self._was_at_a_pad = pad or self._was_at_a_pad, pad is not None
        if not self._session.ready or not (table or listed_now or pad_in_sight):
            return
        # A scorepad is printed again when a hand is complete, or its rules or players change.
        sheet = pad and (pad.id, PadSheet(pad).sheet, PadSheet(pad).retired)
        where = scene.room and (scene.room.name, table and table.game_id, sheet)
        if scene.room and where != self._room:
            self._printer.print_page(scene.room, is_room=True)
        self._room = where
        if scene.room or scene.table:
            self._printer.prompt()

    async def _read(self) -> None:
        piped = not sys.stdin.isatty()
        read = partial(next, typed_lines(), None)
        while (line := await trio.to_thread.run_sync(read, abandon_on_cancel=True)) is not None:
            while piped and not self._is_settled():
                await self._next_notice()
            self._printer.enter(line)
        while piped and not self._is_settled():
            await self._next_notice()
        self._presenter.close()

    async def _next_notice(self) -> None:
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
