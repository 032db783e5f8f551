"""Scenes as lines of text, for screen readers, pipes and the window of a host in a browser."""

import sys

from carioca_client.presenter.pages.sheets import piles_sentence
from carioca_client.presenter.play.own_hand import hand_sentence
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.pages import Page
from carioca_client.presenter.seam.scene import Cue, Question, Remark, Scene
from carioca_client.terminal.invitation import QrCodes, print_code
from carioca_client.terminal.keyboard import make_keypad_numeric
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.language.prompts import question_text, status_text
from carioca_client.terminal.screen.blocks import PageLines
from carioca_client.terminal.screen.lines import text_of
from carioca_client.terminal.screen.look import ascii_only, in_ascii
from carioca_client.words.narration import listed

UNWRAPPED = 1000  # a width at which the terminal or the reader does the wrapping


class Printer:
    """Prints whatever is new in each scene, and the position when the player has a move to make."""

    def __init__(self, presenter: Presenter, qr_codes: QrCodes | None = None) -> None:
        self.interpreter = Interpreter(presenter)
        self._presenter, self._qr_codes = presenter, qr_codes
        self._ascii = ascii_only()
        self._prompted: object = None  # what the latest prompt was about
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
        if scene.page and self._qr_codes:
            print_code(self._qr_codes.beside(scene))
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
        """Say what the player can do, unless that was said already and is not asked for `again`."""
        words, scene = self._presenter.words, self._presenter.scene()
        status = status_text(words, scene)
        if scene.question:
            return
        if scene.table and not (scene.decision or scene.steps):
            if again:
                self.line(status)
            return
        subject = _subject_of_prompt(scene)
        if subject == self._prompted and not again:
            return
        self._prompted = subject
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
        presenter = self._presenter
        before = presenter.scene()
        self.interpreter.enter(line)
        scene = presenter.scene()
        no_server_will_answer = "tutorial" in (before.place, scene.place)
        if not line.strip() and not before.question:
            self.prompt(again=True)
        elif no_server_will_answer and not presenter.closed:
            if scene.room:
                self.print_page(scene.room, is_room=True)
            if not (scene.room and scene.place == "tutorial"):  # its farewell says what to do next
                self.prompt()


def _subject_of_prompt(scene: Scene) -> object:
    if scene.decision:
        return scene.moment
    if scene.steps and scene.place == "game":  # its status changes with every ballot and absence
        return [step.label for step in scene.steps]
    return scene.status
