"""The full screen: its layout, and what each key and click does."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, HSplit, Window
from prompt_toolkit.layout.processors import (
    BeforeInput,
    Processor,
    Transformation,
    TransformationInput,
)

from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.scene import Cue, Question
from carioca_client.terminal.invitation import QrCodes
from carioca_client.terminal.language.command import Suggestion
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.screen.canvas import Canvas, full_screen_app
from carioca_client.terminal.screen.cards import STOCK
from carioca_client.terminal.screen.frame import FUNCTION_KEYS, Frame, menu_height
from carioca_client.terminal.screen.look import ascii_only, in_ascii
from carioca_client.terminal.screen.picker import Picker
from carioca_client.words.typed_cards import MAX_TYPED
from carioca_client.words.wording import Words
from carioca_protocol.wire.names import printable


class _InAscii(Processor):
    def __init__(self, words: Words) -> None:
        self._words = words

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation(
            [(f[0], in_ascii(self._words, f[1])) for f in transformation_input.fragments]
        )


class Screen:
    def __init__(self, presenter: Presenter, qr_codes: QrCodes | None = None) -> None:
        self.presenter = presenter
        self.interpreter = Interpreter(presenter)
        self.picker = Picker(self.interpreter)
        self.frame = Frame(self.interpreter, self.picker, qr_codes)
        self._buffer = Buffer(multiline=False, on_text_changed=self._typed)
        self._completing = False  # the line is being set to a suggestion, not typed
        self._last_line = ""
        self._rung: Cue | None = None
        self._quit_question: Question | None = None  # the one that Ctrl-C brought up
        processors: list[Processor] = [BeforeInput(" > ", "bold")]
        if ascii_only():
            processors.append(_InAscii(presenter.words))
        words = presenter.words
        layout = [
            Window(Canvas(words, self.frame.above, self._click)),
            Window(BufferControl(self._buffer, input_processors=processors), height=1),
            Window(Canvas(words, self.frame.below, self._click), height=self._menu_height),
        ]
        self.app = full_screen_app(HSplit(layout), self._keys())
        presenter.listeners.append(self._changed)

    def _changed(self) -> None:
        self.picker.scene_changed()
        self.app.invalidate()
        cue = self.presenter.dialogue.cue  # without making a scene that may never be drawn
        if cue and cue is not self._rung and (self.interpreter.rings or cue.name == "alarm"):
            self.app.output.bell()
        self._rung = cue

    def _menu_height(self) -> int:
        return menu_height(self.app.output.get_size().rows)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        line_is_empty = Condition(lambda: not self._buffer.text)

        def bind(key: str, action: Callable[[], object], when: Condition | bool = True) -> None:
            def handle(event: KeyPressEvent) -> None:
                action()

            keys.add(key, filter=when, eager=True)(handle)

        for way, (side, upright, page, tab) in (
            (-1, ("left", "up", "pageup", "s-tab")),
            (1, ("right", "down", "pagedown", "tab")),
        ):
            bind(side, partial(self.picker.step_sideways, way), line_is_empty)
            bind(f"s-{side}", partial(self._shift_card, way), line_is_empty)
            bind(upright, partial(self._up_or_down, way))
            bind(page, partial(self._turn_page, way))
            bind(tab, partial(self._complete, way))
        for number in range(len(FUNCTION_KEYS)):
            bind(f"f{number + 1}", partial(self._click, "key", number))
        bind("enter", self._enter)
        bind("escape", self._escape)
        bind("c-p", lambda: self._set_line(self._last_line))
        bind("c-c", self._interrupt)
        bind("c-d", self._interrupt, line_is_empty)
        bind(Keys.SIGINT, self.presenter.close)

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            self._buffer.insert_text(printable(event.data[: MAX_TYPED + 1]))

        return keys

    def _typed(self, buffer: Buffer) -> None:
        if not self._completing:
            self.picker.typed(buffer.text)
            scene = self.presenter.scene()
            if buffer.text and scene.reply and not scene.question:
                self.presenter.act(actions.DismissReply())

    def _set_line(self, line: str) -> None:
        self._buffer.document = Document(line)

    def _complete(self, way: int) -> None:
        """Tab goes through the suggestions. With only one, it goes on to what can follow."""
        picker = self.picker
        takes_the_pointed_one = picker.index is not None and not self._buffer.text
        picker.step(0 if takes_the_pointed_one else way)
        if selected := picker.selected:
            self._completing = len(picker.suggestions) > 1
            self._set_line(selected.line)
            self._completing = False

    def _up_or_down(self, way: int) -> None:
        scene = self.presenter.scene()
        if scene.page and not self._buffer.text and not scene.question:
            self.frame.scroll += way
        elif self._buffer.text != self.picker.line:
            self._complete(way)
        else:
            self.picker.step(way)

    def _turn_page(self, way: int) -> None:
        self.frame.scroll += way * max(1, self.frame.page_height - 1)

    def _shift_card(self, way: int) -> None:
        place, hand = self.picker.place, self.presenter.scene().hand
        if place is not None and hand and 0 <= place + way < len(hand.cards):
            cards = hand.cards
            cards.insert(place + way, cards.pop(place))
            self.presenter.act(actions.ArrangeHand(tuple(cards)))
            self.picker.pick(place + way)

    def _enter(self) -> None:
        if selected := self.picker.selected:
            self._take(selected)
        elif self._buffer.text.strip():
            self._last_line = self._buffer.text
            self._take(Suggestion(self._buffer.text.rstrip()))
        elif self.presenter.scene().page:
            self._escape()
        else:
            self.picker.step(1)

    def _take(self, suggestion: Suggestion) -> None:
        unfinished = suggestion.line.endswith(" ")
        self._set_line(suggestion.line if unfinished else "")
        self.picker.typed(self._buffer.text)
        if suggestion.action:
            self.interpreter.act(suggestion.action)
        elif not unfinished:
            self.interpreter.enter(suggestion.line)

    def _escape(self) -> None:
        closes_page = not self._buffer.text and not self.presenter.scene().question
        self._set_line("")
        self.picker.typed("")
        self.presenter.act(actions.ClosePage() if closes_page else actions.DismissReply())

    def _interrupt(self) -> None:
        """Ctrl-C asks whether to quit, and a second one is the answer."""
        question = self.presenter.scene().question
        if question and question is self._quit_question:
            self.presenter.close()
        else:
            self._take(Suggestion("", action=actions.QuitProgram()))
            self._quit_question = self.presenter.scene().question

    def _click(self, kind: str, number: int) -> None:
        picker = self.picker
        if kind == "wheel":
            self.frame.scroll += 3 * number
        elif kind == "key":
            self._function_key(FUNCTION_KEYS[number])
        elif kind == "suggestion" and number < len(picker.suggestions):
            self._take(picker.suggestions[number])
        elif kind == "offer" and number < len(self.frame.targets):
            self._take(self.frame.targets[number])
        elif kind == "close":
            self._escape()
        elif kind == "card" and number != picker.place:
            self._escape()
            picker.pick(number)
        elif kind == "card" and picker.playing:
            self._enter()
        elif kind in ("meld", "pile") and (action := self._move_onto(kind, number)):
            picker.typed(self._buffer.text)
            self.presenter.act(action)

    def _function_key(self, command: str) -> None:
        page = self.presenter.scene().page
        self.picker.typed(self._buffer.text)
        if page and page.name == command:  # the key that opened a page closes it
            self.presenter.act(actions.ClosePage())
        else:
            self.interpreter.run(command)

    def _move_onto(self, kind: str, number: int) -> actions.MoveAction | None:
        moment, held = self.presenter.scene().moment, self.picker.held
        if kind == "meld":
            return actions.TryMeld(moment, held.card, number) if held else None
        if number != STOCK and held and self.picker.playing:
            return actions.TryDiscard(moment, held.card)
        return actions.TryPile(moment, "stock" if number == STOCK else "discards")
