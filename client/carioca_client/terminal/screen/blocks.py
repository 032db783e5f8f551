"""A page's blocks as styled lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from carioca_client.presenter.seam.pages import (
    Block,
    Bullets,
    Buttons,
    CardRow,
    CardRows,
    Grid,
    Heading,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    QrCode,
    RoundTable,
    SharedLink,
    Tone,
    Topic,
)
from carioca_client.terminal.language.command import Suggestion, offer_suggestion, usage
from carioca_client.terminal.screen.lines import (
    Line,
    coloured,
    flowed,
    indented,
    paragraphs,
    styled,
    wrapped,
)
from carioca_client.terminal.screen.look import TONES
from carioca_client.words.sheet_columns import in_columns
from carioca_client.words.vocabulary import command_names
from carioca_client.words.wording import Words, cards_text

_WIDEST_COLUMN = 34


class PageLines:
    """A room's offers are the suggestions below it. Any other page must say how to take its own."""

    def __init__(self, words: Words, page: Page, width: int, is_room: bool = False) -> None:
        self.targets: list[Suggestion] = []  # what a click on `[offer:N]` takes
        self._words, self._width, self._is_room = words, width, is_room
        self.lines = [] if is_room else self._how_to_choose(page)
        before: Block | None = None
        for block in _unfolded(page.blocks):
            if lines := list(self._block(block)):
                if before and _apart(before, block):
                    self.lines.append([])
                self.lines += lines
                before = block

    def _how_to_choose(self, page: Page) -> list[Line]:
        """A tip on how to take the page's offers, unless the page begins with a tip of its own."""
        words, known = self._words, command_names(self._words)
        items = (item for block in page.blocks if isinstance(block, Items) for item in block.items)
        names = dict.fromkeys(it.name for item in items for it in item.offers if it.name in known)
        if not names or (isinstance(first := page.blocks[0], Paragraph) and first.tone is Tone.TIP):
            return []
        usages = " · ".join(usage(words, name) for name in names)
        how = words.say("keys.to_choose", usages=usages)
        return [*paragraphs([how], self._width, TONES[Tone.TIP]), []]

    def _block(self, block: Block) -> Iterator[Line]:
        width = self._width
        match block:
            case Heading():
                yield from paragraphs([block.text], width, "bold")
            case Paragraph():
                # Chat that wraps must never begin a line as news does.
                indent = 4 if block.tone is Tone.CHAT else 0
                yield from paragraphs([block.text], width, TONES[block.tone], indent)
            case Bullets():
                yield from paragraphs((f"• {text}" for text in block.texts), width, indent=2)
            case SharedLink():
                yield from paragraphs(filter(None, [block.text]), width)
                yield [("bold", block.address)]
            case QrCode():
                yield [("bold", block.address)]
            case CardRows():
                yield from _card_rows(block.rows, width)
            case Grid():
                yield from _grid(block, width)
            case Items(brief=True):
                yield from flowed(map(_brief_item, block.items), width, gap=3)
            case Items():
                yield from self._items(block.items)
            case Buttons() if not self._is_room:
                yield from flowed(self._buttons(block.offers), width, gap=3)

    def _items(self, items: Sequence[Item]) -> Iterator[Line]:
        column = max((len(item.title) for item in items), default=0) + 2
        margin = "  " if self._is_room else ""
        for item in items:
            title = item.title.ljust(column) if column <= _WIDEST_COLUMN else f"{item.title} "
            row = [(TONES[item.tone], margin + title), *coloured(item.detail)]
            if taken := self._suggestion_for(item.offers):
                row = self._clickable(row, taken)
            indent = len(margin) + (column if column <= _WIDEST_COLUMN else 4)
            yield from wrapped(row, self._width, indent)

    def _buttons(self, offers: Sequence[Offer]) -> Iterator[Line]:
        for offer in offers:
            if taken := self._suggestion_for([offer]):
                yield self._clickable([("bold", f"[{taken.shown}] "), ("", offer.label)], taken)

    def _suggestion_for(self, offers: Sequence[Offer]) -> Suggestion | None:
        """The line for the usual one of these offers, or else as much of a line as they share."""
        known = [offer for offer in offers if offer.name in command_names(self._words)]
        usual = [offer for offer in known if offer.primary] or known
        alike = [offer_suggestion(self._words, it) for it in usual if it.name == usual[0].name]
        if len(alike) <= 1:
            return alike[0] if alike else None
        columns = zip(*(each.line.split() for each in alike), strict=False)
        shared = takewhile(lambda column: len(set(column)) == 1, columns)
        return Suggestion("".join(f"{word} " for word, *_ in shared))

    def _clickable(self, line: Line, taken: Suggestion) -> Line:
        self.targets.append(taken)
        return styled(line, f"[offer:{len(self.targets) - 1}]")


def _unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    """A terminal shows a topic as a heading with its blocks, and a table's seats as a list."""
    for block in blocks:
        match block:
            case Topic():
                yield Heading(block.title)
                yield from _unfolded(block.blocks)
            case RoundTable():
                yield Items(block.seats, brief=True)
            case _:
                yield block


def _apart(before: Block, block: Block) -> bool:
    if isinstance(block, Paragraph):
        return block.apart
    if isinstance(before, Heading):
        return False
    return not (isinstance(block, Items) and block.brief)


def _brief_item(item: Item) -> Line:
    title = item.title if item.number is None else f"{item.number}. {item.title}"
    return [(TONES[item.tone], title), ("", f" ({item.detail})" if item.detail else "")]


def _grid(grid: Grid, width: int) -> Iterator[Line]:
    rows = (grid.header, *grid.rows)
    for number, block in enumerate(in_columns(rows, width)):
        if number:
            yield []
        yield from (
            [("bold" if row.strong else "", text)] for row, text in zip(rows, block, strict=True)
        )


def _card_rows(rows: Sequence[CardRow], width: int) -> Iterator[Line]:
    """In columns where the rows have details, and with each note beside its cards if it fits."""
    labels = [f"{row.label} " if row.label else "" for row in rows]
    if any(row.detail for row in rows):
        longest = max(map(len, labels))
        start = longest + max(len(row.detail) for row in rows) + 3
        labels = [(row.label.ljust(longest) + row.detail).ljust(start) for row in rows]
    texts = list(map(_cards_of, rows))
    column = max(map(len, texts), default=0) + 3
    notes = [
        len(label) + len(row.note) for label, row in zip(labels, rows, strict=True) if row.groups
    ]
    aligned = column + max(notes, default=0) <= width
    for row, label, cards in zip(rows, labels, texts, strict=True):
        line = [("bold" if row.strong else "", label), *coloured(cards)]
        gap = (column - len(cards) if aligned else 3) if cards else 0
        if len(label) + len(cards) + gap + len(row.note) <= width:
            yield [*line, ("", " " * gap + row.note)]
        else:
            yield from wrapped(line, width, len(label))
            if row.note:
                yield from indented(wrapped([("", row.note)], width - 4), 4)


def _cards_of(row: CardRow) -> str:
    captions = [f"{caption} " for caption in row.captions] or [""] * len(row.groups)
    pairs = zip(captions, row.groups, strict=True)
    return "  ".join(caption + cards_text(group) for caption, group in pairs)
