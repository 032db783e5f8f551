"""The whole screen as lines: the table or a page above the prompt, and suggestions below it."""

from collections.abc import Sequence
from typing import NamedTuple

from carioca_client.presenter.seam.pages import Page, Tone
from carioca_client.presenter.seam.scene import Remark, Scene
from carioca_client.presenter.seam.table import ShownTable
from carioca_client.terminal.invitation import CODE_STYLE, QrCodes
from carioca_client.terminal.language.command import Suggestion
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.language.prompts import question_text, status_text
from carioca_client.terminal.screen.blocks import PageLines
from carioca_client.terminal.screen.lines import (
    Line,
    clipped,
    coloured,
    filled,
    flowed,
    indented,
    padded,
    paragraphs,
    rule,
    styled,
    width_of,
)
from carioca_client.terminal.screen.look import TONES
from carioca_client.terminal.screen.picker import Picker
from carioca_client.terminal.screen.table import TablePicture, draw_table, news_lines, title_bar

FUNCTION_KEYS = ("help", "scores", "hint", "rules", "sort", "summary", "discards")
NARROWEST = 40  # columns
SHORTEST_BODY = 9  # rows above the prompt
ROOMY_BODY = 24
NARROWEST_PAGE = 20  # beside a QR code
SHORT_SUGGESTION = 24


def menu_height(rows: int) -> int:
    """The rows below the prompt, the line of keys included."""
    return 4 if rows < 30 else 6


class _WrappedPage(NamedTuple):
    page: Page
    width: int
    drawn: PageLines


class Frame:
    def __init__(
        self, interpreter: Interpreter, picker: Picker, qr_codes: QrCodes | None = None
    ) -> None:
        self._interpreter, self._presenter = interpreter, interpreter.presenter
        self._picker, self._qr_codes = picker, qr_codes
        self.scroll = 0
        self.page_height = 1
        self.targets: list[Suggestion] = []  # of the page last drawn
        self._scrolled: tuple[str, int] | None = None  # the page that `scroll` is in
        self._wrapped: _WrappedPage | None = None

    def above(self, width: int, height: int) -> list[Line]:
        words, scene = self._presenter.words, self._presenter.scene()
        if width < NARROWEST or height < SHORTEST_BODY:
            return filled(paragraphs([words.say("keys.too_small")], max(width, 2)), height)
        status = indented(
            paragraphs([status_text(words, scene)], width - 2, TONES[scene.status.tone])
        )
        if scene.alarm:
            status.insert(0, [("class:alarm", f" {scene.alarm} ".ljust(width)[:width])])
        height -= len(status)
        code = self._qr_codes.beside(scene) if self._qr_codes else ()
        left = width - len(code[0]) - 1 if code else 0
        if len(code) > height or left < (NARROWEST if scene.page is None else NARROWEST_PAGE):
            return filled(self._body(scene, width, height), height) + status
        body = filled(self._body(scene, left, height), height)
        beside = filled([[("", " "), (CODE_STYLE, row)] for row in code], height)
        return [padded(line, left) + row for line, row in zip(body, beside, strict=True)] + status

    def _body(self, scene: Scene, width: int, height: int) -> list[Line]:
        words = self._presenter.words
        if page := scene.page:
            # What is said while a page covers the news is shown below it. So is a change of
            # settings, whose own line may have scrolled away.
            since = (it for it in scene.news if it.serial > page.serial)
            said = [it for it in since if it.tone is Tone.CHAT or page.name == "settings"]
            news = news_lines(_styled(said), width - 2, min(3, height // 4))
            body = self._page(page, scene, width, height - len(news)) + indented(news)
        elif scene.table:
            body = draw_table(words, self._picture(scene, scene.table), width, height)
        else:
            is_roomy = height >= ROOMY_BODY
            sheet_needs_room = scene.place == "game_over" and not is_roomy
            latest = scene.news[-1:] if sheet_needs_room else scene.news
            news = news_lines(_styled(latest), width - 2, 6 if is_roomy else 3)
            room = scene.room or Page("", "", ())
            body = self._page(room, scene, width, height - len(news)) + indented(news)
        return body

    def _picture(self, scene: Scene, table: ShownTable) -> TablePicture:
        picker, held = self._picker, self._picker.held
        return TablePicture(
            table,
            scene.title,
            scene.hand,
            news=_styled(scene.news),
            picked_card=picker.place,
            picked_pile=picker.pile,
            fitting=held.fits if held else (),
        )

    def _page(self, page: Page, scene: Scene, width: int, height: int) -> list[Line]:
        words, is_room = self._presenter.words, page is not scene.page
        wrapped = self._wrapped
        if wrapped is None or (wrapped.page, wrapped.width) != (page, width):
            wrapped = _WrappedPage(page, width, PageLines(words, page, width - 2, is_room))
        self._wrapped, lines, self.targets = wrapped, wrapped.drawn.lines, wrapped.drawn.targets
        if (page.name, page.serial) != self._scrolled:
            self._scrolled, self.scroll = (page.name, page.serial), 0
        self.page_height = room = max(1, height - 2)
        self.scroll = max(0, min(self.scroll, len(lines) - room))
        foot = [] if is_room else [words.say("keys.close")]
        if len(lines) > self.scroll + room:
            foot.insert(0, words.say("keys.page_down" if is_room else "keys.more"))
        shown = indented(filled(lines[self.scroll :], room))
        end = styled(rule(width, " · ".join(foot)), "[close:0]")
        framed = [title_bar(scene.title, page.title, width), *shown, end]
        return [clipped(line, width) for line in framed]

    def below(self, width: int, height: int) -> list[Line]:
        scene, across = self._presenter.scene(), max(2, width - 2)
        lines: list[Line] = []
        if scene.question:
            text = question_text(self._presenter.words, scene.question)
            lines = paragraphs([text], across, TONES[Tone.WARNING])
        elif scene.reply:
            lines = paragraphs([scene.reply.text], across, TONES[scene.reply.tone])
        if len(lines) < height - 1:
            lines += self._menu(width - 2, height - 1 - len(lines))
        elif scene.question or self._interpreter.choices:  # they matter more than the keys
            lines = lines[: height - 1] + self._menu(width - 2, 1)
        if len(lines) < height:
            lines = [*filled(lines, height - 1), self._keys(width - 1)]
        return [clipped(line, width) for line in indented(lines[:height])]

    def _menu(self, width: int, height: int) -> list[Line]:
        suggestions, index = self._picker.suggestions, self._picker.index
        items = [_item(each, place, place == index) for place, each in enumerate(suggestions)]
        brief = all(len(each.line) <= SHORT_SUGGESTION for each in suggestions)
        if len(items) > height and brief and not all(each.note for each in suggestions):
            rows = flowed(items, width, gap=1)
            if index is not None and suggestions[index].note and height > 1:
                note = coloured(f"  {suggestions[index].note}", "class:faint")
                return [*_around_picked(rows, height - 1), note]
            return _around_picked(rows, height)
        column = min(max(map(width_of, items), default=0), SHORT_SUGGESTION + 8)
        rows = [
            [*item, ("", " " * (1 + max(0, column - width_of(item)))), *coloured(each.note)]
            for item, each in zip(items, suggestions, strict=True)
        ]
        return _around_picked(rows, height)

    def _keys(self, width: int) -> Line:
        words, scene = self._presenter.words, self._presenter.scene()
        offered = {offer.name for offer in scene.offers()}
        parts: list[Line] = [[("bold", "Tab"), ("class:faint", f" {words.say('keys.tab')}")]]
        if scene.undo:
            parts.insert(0, [("bold", words.say("talk.may_undo"))])
        for number, command in enumerate(FUNCTION_KEYS):
            if command in offered:
                label = words.say(f"keys.{command}")
                key = [("bold", f"F{number + 1}"), ("class:faint", f" {label}")]
                parts.append(styled(key, f"[key:{number}]"))
        return flowed(parts, max(width, 2))[0]


def _styled(news: Sequence[Remark]) -> list[Line]:
    return [coloured(remark.text, TONES[remark.tone]) for remark in news]


def _item(suggestion: Suggestion, place: int, picked: bool) -> Line:
    style = f"[suggestion:{place}] bold {'class:picked' if picked else ''}"
    return coloured(f"{'▶' if picked else ' '} {suggestion.shown} ", style)


def _around_picked(rows: list[Line], height: int) -> list[Line]:
    """As many rows as fit, the picked one among them, with a mark if more follow."""
    at = next((n for n, row in enumerate(rows) if any("picked" in s for s, _ in row)), 0)
    start = max(0, at - height + 1)
    shown = rows[start : start + height]
    if start + height < len(rows):
        shown[-1] = [*shown[-1], ("class:faint", " ↓")]
    return shown
