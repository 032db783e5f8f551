"""Where everything goes in a line chart. `chart.html` draws it."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple
from unicodedata import east_asian_width

WIDTH, HEIGHT = 360, 250
COLOURS = 8  # in base.css
_LEFT, _TOP, _BOTTOM = 34, 10, 24
_LEADER = 24  # across, from the end of the lines to their names
_NAME_HEIGHT = 15
_WIDEST_NAME = 125
_MOST_GRID_LINES = 6
_GRID_STEPS: list[int] = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]


class Point(NamedTuple):
    x: float
    y: float


class Series(NamedTuple):
    name: str
    points: Sequence[Point]  # at least one, from left to right


class Tick(NamedTuple):
    text: str
    at: float


class ChartLine(NamedTuple):
    name: str
    colour: int
    points: list[Point]
    label: Point  # where its name begins
    squeezed_to: int | None  # the width that a very wide name is made to fit


class Chart(NamedTuple):
    lines: list[ChartLine]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    left: int
    right: int
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(series: Sequence[Series], x_labels: Mapping[int, str]) -> Chart:
    """Each line leads to its name, so colour is not all that tells them apart.

    There is room for 16 names. Labels on the x axis are thinned out until they fit.
    """
    xs = [point.x for each in series for point in each.points]
    first, span = min(xs), max(xs) - min(xs) or 1
    grid = _grid([point.y for each in series for point in each.points])
    right = WIDTH - _LEADER - min(_WIDEST_NAME, max(_text_width(each.name) for each in series))

    def across(x: float) -> float:
        return round(_LEFT + (right - _LEFT) * (x - first) / span, 1)

    def down(y: float) -> float:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (grid[-1] - y) / (grid[-1] - grid[0]), 1)

    heights = _spread_out([down(each.points[-1].y) for each in series])
    lines = [
        ChartLine(
            name=each.name,
            colour=index % COLOURS,
            points=[Point(across(x), down(y)) for x, y in each.points],
            label=Point(right + _LEADER, heights[index]),
            squeezed_to=_WIDEST_NAME if _text_width(each.name) > _WIDEST_NAME else None,
        )
        for index, each in enumerate(series)
    ]
    x_ticks = _thinned([Tick(text, across(x)) for x, text in sorted(x_labels.items())])
    return Chart(lines, x_ticks, [Tick(str(y), down(y)) for y in grid], _LEFT, right)


def _grid(values: Sequence[float]) -> range:
    """Round numbers, from the least of the values or below to the greatest or above."""
    least = min(values)
    most = max(least + 1, *values)
    step = next(step for step in _GRID_STEPS if (most - least) / step <= _MOST_GRID_LINES)
    return range(floor(least / step) * step, ceil(most / step) * step + 1, step)


def _text_width(text: str) -> int:
    """A generous guess, since only the browser knows its font."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> int:
    if letter in "MWmw" or east_asian_width(letter) in "WF":
        return 12
    if letter in " fiíjlt./":
        return 4
    return 9 if letter.isupper() else 8


def _thinned(ticks: list[Tick]) -> list[Tick]:
    kept = ticks[-1:]
    for tick in reversed(ticks[:-1]):
        if kept[-1].at - tick.at >= (_text_width(tick.text) + _text_width(kept[-1].text)) / 2 + 6:
            kept.append(tick)
    return kept[::-1]


def _spread_out(heights: list[float]) -> list[float]:
    """In the same order as these, and as near to them as can be with none on top of another."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, above = list(heights), float(-_NAME_HEIGHT)
    for rank, index in enumerate(order):
        lowest = HEIGHT - _NAME_HEIGHT * (len(order) - rank)
        above = placed[index] = round(min(max(heights[index], above + _NAME_HEIGHT), lowest), 1)
    return placed
