"""The score sheet as rows of cells, and any such rows as columns of text."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words
from carioca_engine.sheet import ScoreSheet


class SheetLine(NamedTuple):
    label: str
    cells: tuple[str, ...]
    short_label: str = ""
    number: int | None = None  # that goes before either label
    starred: int | None = None  # the seat that won the hand


class _Labelled(Protocol):
    @property
    def label(self) -> str: ...
    @property
    def cells(self) -> tuple[str, ...]: ...
    @property
    def short_label(self) -> str: ...
    @property
    def number(self) -> int | None: ...


def sheet_rows(
    words: Words, sheet: ScoreSheet, names: Sequence[str], hands_before: int = 0
) -> list[SheetLine]:
    """The names, any starting scores, a row for each hand, and the totals."""
    rules = sheet.rules
    codes: Sequence[str | None] = [result.contract for result in sheet.results]
    if rules.order == "fixed":
        codes = rules.hands
    nothing = "-" if rules.scoring == "wins" else "0"
    rows = [SheetLine(words.say("story.hand"), tuple(names))]
    if rules.starting_scores:
        starts = tuple(str(rules.starting_score(seat)) for seat in range(len(names)))
        rows.append(SheetLine(words.say("story.start"), starts))
    for number, code in enumerate(codes, 1):
        cells, winner = ("",) * len(names), None
        if number <= len(sheet.results):
            result = sheet.results[number - 1]
            cells, winner = tuple(str(score or nothing) for score in result.scores), result.winner
        contract = contract_words(words, code) if code else "-"
        rows.append(SheetLine(contract, cells, code or "-", hands_before + number, winner))
    total = words.say(f"story.total_{rules.scoring}")
    return [*rows, SheetLine(total, tuple(map(str, sheet.totals)))]


def in_columns(rows: Sequence[_Labelled], width: int) -> list[list[str]]:
    """Blocks of a line for each row. Columns that do not fit across go in the next block."""
    columns = [
        [cell.rjust(max(map(len, cells)) + 2) for cell in cells]
        for cells in zip(*(row.cells for row in rows), strict=True)
    ]
    labels = [_numbered(row, row.label) for row in rows]
    if max(map(len, labels)) + sum(len(column[0]) for column in columns) > width:
        labels = [_numbered(row, row.short_label or row.label) for row in rows]
    labels = [label.ljust(max(map(len, labels))) for label in labels]
    blocks = [labels]
    for column in columns:
        if blocks[-1] is not labels and len(blocks[-1][0]) + len(column[0]) > width:
            blocks.append(labels)
        blocks[-1] = [line + cell for line, cell in zip(blocks[-1], column, strict=True)]
    return [[line.rstrip() for line in block] for block in blocks]


def _numbered(row: _Labelled, label: str) -> str:
    return label if row.number is None else f"{row.number:>2} {label}"
