"""The players' rows: name, cards, score and melds, shortened as far as the window demands."""

from collections.abc import Collection
from functools import lru_cache

from carioca_client.presenter.seam.table import ShownMeld, ShownTable
from carioca_client.terminal.screen.lines import (
    Line,
    card_fragment,
    clipped,
    flowed,
    joined,
    padded,
    styled,
    width_of,
)
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import JOKER


class PlayerRows:
    def __init__(
        self, words: Words, table: ShownTable, fitting: Collection[int], width: int
    ) -> None:
        self._table, self._fitting = table, fitting
        headings = [words.say("table.player"), words.say("table.cards"), table.score_label]
        if table.seats[0].buys is not None:
            headings.append(words.say("table.buys"))
        rows = [
            [
                words.say("table.you", name=seat.name) if index == table.me else seat.name,
                *(str(each) for each in (seat.count, seat.score, seat.buys) if each is not None),
            ]
            for index, seat in enumerate(table.seats)
        ]
        name_width = max(len(row[0]) for row in (headings, *rows))
        cells = [
            row[0].ljust(name_width)
            + "".join(c.rjust(len(h) + 1) for c, h in zip(row[1:], headings[1:], strict=True))
            for row in (headings, *rows)
        ]
        self.heading: Line = [("class:faint", f"  {cells[0]}  {words.say('table.melds')}")]
        self._left = [
            [("class:turn", f"▶ {cell}  ")]
            if seat == table.turn
            else [("bold" if seat == table.me else "", f"  {cell}  ")]
            for seat, cell in enumerate(cells[1:])
        ]
        self._margin = len(cells[0]) + 4
        self._room = max(8, width - self._margin)
        self._full = [self._row(seat, short=False) for seat in range(len(table.seats))]
        self.height = sum(map(len, self._full))

    def lines(self, height: int) -> list[Line]:
        """The rows, shortened towards this height, the tallest first. Each keeps a line."""
        rows = list(self._full)
        tallest = sorted(range(len(rows)), key=lambda seat: -len(rows[seat]))
        for seat in tallest:
            if sum(map(len, rows)) > height and len(rows[seat]) > 1:
                rows[seat] = self._row(seat, short=True)
        for seat in tallest:
            if sum(map(len, rows)) > height and len(rows[seat]) > 1:
                rows[seat] = [clipped(joined(rows[seat]), self._room)]
        return [
            [*(padded([], self._margin) if index else left), *line]
            for left, row in zip(self._left, rows, strict=True)
            for index, line in enumerate(row)
        ]

    def _row(self, index: int, short: bool) -> list[Line]:
        seat = self._table.seats[index]
        parts = [
            _meld_line(number, meld, short, number in self._fitting)
            for number, meld in enumerate(self._table.melds)
            if meld.seat == index
        ]
        if seat.note:
            parts.insert(0, [("class:warning", f"({seat.note})")])
        tight = short and sum(width_of(part) + 2 for part in parts) > self._room + 2
        lines = flowed(parts, self._room, gap=1 if tight else 2)
        if seat.cards:
            cards = [[card_fragment(card, "class:face")] for card in seat.cards]
            lines = flowed(cards, self._room, gap=0 if short else 1) + lines
        return lines or [[]]


@lru_cache(maxsize=512)
def _meld_line(index: int, meld: ShownMeld, short: bool, fits: bool) -> Line:
    """A meld under its number. A `*` marks a card that stands for another, as JK always does."""
    if short:
        colour = "class:red" if {"♥", "♦"} & set(meld.short) else ""
        cards = [(colour, meld.short), ("class:joker", "*" * len(meld.standing))]
    else:
        each = (
            [("class:joker", f"{card_text(card)}*")]
            if place in meld.standing and card != JOKER
            else [card_fragment(card)]
            for place, card in enumerate(meld.cards)
        )
        cards = [("", " "), *joined(each)]
    number = ("class:good reverse" if fits else "class:faint", f"{index + 1}:")
    return styled([number, *cards], f"[meld:{index}]")
