"""Showing styled lines with prompt-toolkit: a control that draws them, and the app around it."""

from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindingsBase
from prompt_toolkit.layout import AnyContainer, Layout, UIContent, UIControl
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.styles import Style

from carioca_client.terminal.keyboard import make_keypad_numeric
from carioca_client.terminal.screen.lines import Line, target_at, text_of, text_width
from carioca_client.terminal.screen.look import STYLES, ascii_only, line_in_ascii
from carioca_client.words.wording import Words

_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class Canvas(UIControl):
    """`draw` gets the width and height. `on_click` gets a line's target, or `wheel` and ±1."""

    def __init__(
        self,
        words: Words,
        draw: Callable[[int, int], list[Line]],
        on_click: Callable[[str, int], None] | None = None,
    ) -> None:
        self._words = words
        self._draw, self._on_click = draw, on_click
        self._ascii = ascii_only()
        self._lines: list[Line] = []

    def create_content(self, width: int, height: int) -> UIContent:
        lines = self._draw(width, height)
        self._lines = lines = (
            [line_in_ascii(self._words, each) for each in lines] if self._ascii else lines
        )
        return UIContent(lambda row: [*lines[row]], len(lines), Point(0, 0), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        place, kind = mouse_event.position, mouse_event.event_type
        target = None
        if kind in _WHEEL:
            target = "wheel", _WHEEL[kind]
        elif kind is MouseEventType.MOUSE_UP and place.y < len(self._lines):
            line = self._lines[place.y]
            target = target_at(line, text_width(text_of(line)[: place.x]))
        if target and self._on_click:
            self._on_click(*target)


def full_screen_app(container: AnyContainer, keys: KeyBindingsBase) -> Application[None]:
    make_keypad_numeric()
    app: Application[None] = Application(
        Layout(container),
        Style.from_dict(STYLES),
        include_default_pygments_style=False,
        key_bindings=keys,
        full_screen=True,
        mouse_support=True,
    )
    app.ttimeoutlen = 0.05  # so that Escape acts at once
    return app
