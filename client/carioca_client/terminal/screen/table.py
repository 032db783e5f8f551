"""The table as styled lines, from plain data. The game, the tutorial and the replay all draw it."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from carioca_client.presenter.seam.table import ShownHand, ShownTable
from carioca_client.terminal.screen.cards import Size, hand_lines, pile_lines
from carioca_client.terminal.screen.lines import (
    Line,
    clipped,
    filled,
    flowed,
    indented,
    padded,
    paragraphs,
    rule,
    spread,
    styled,
    width_of,
    wrapped,
)
from carioca_client.terminal.screen.players import PlayerRows
from carioca_client.words.wording import Words

SIDE_PANEL_FROM = 130  # columns
SIDE_PANEL = 42
LEAST_NEWS = 2
# The sizes of the hand and of the piles, roomiest first, and the rows each must leave for news.
_SIZES = (
    (Size.LARGE, Size.LARGE, 6),
    (Size.LARGE, Size.BOXED, 3),
    (Size.BOXED, Size.BOXED, 1),
    (Size.BOXED, Size.FLAT, 0),
    (Size.FLAT, Size.FLAT, 0),
)


class TablePicture(Struct):
    table: ShownTable
    title: str = ""
    hand: ShownHand | None = None  # drawn as cards below the piles
    news: Sequence[Line] = ()  # oldest first; as many of the last as fit
    picked_card: int | None = None  # a place in the hand
    picked_pile: int | None = None
    fitting: Collection[int] = ()  # the melds to light up


def draw_table(words: Words, picture: TablePicture, width: int, height: int) -> list[Line]:
    """Exactly `height` lines, none wider than `width`."""
    bar = title_bar(picture.title, picture.table.title, width)
    height -= 1
    if width >= SIDE_PANEL_FROM:
        across = width - SIDE_PANEL
        table = filled(_table(words, picture, across - 2, height, fill=True), height)
        news = filled(news_lines(picture.news, SIDE_PANEL - 3, height), height)
        body = [
            [("", " "), *padded(left, across - 1), ("class:faint", "│ "), *right]
            for left, right in zip(table, news, strict=True)
        ]
    else:
        body = indented(_table(words, picture, width - 2, height - 1 - LEAST_NEWS))
        room = height - len(body) - 1
        if room > 0:
            body += [rule(width), *indented(news_lines(picture.news, width - 2, room))]
    return [clipped(line, width) for line in filled([bar, *body], height + 1)]


def title_bar(left: str, right: str, width: int) -> Line:
    title = " · ".join(filter(None, (" Carioca", left)))
    return styled(spread([("", title)], [("", f"{right} ")], width), "class:bar")


def news_lines(news: Sequence[Line], width: int, height: int) -> list[Line]:
    if height <= 0:
        return []
    return [line for item in news[-height:] for line in wrapped(item, width, 4)][-height:]


def _table(
    words: Words, picture: TablePicture, width: int, height: int, fill: bool = False
) -> list[Line]:
    """With `fill`, spare rows go above the piles, which keeps the hand beside the prompt."""
    table = picture.table
    players = PlayerRows(words, table, picture.fitting, width)
    notes: list[Line] = []
    if picture.hand and picture.hand.need:
        notes = paragraphs([picture.hand.need], width, "class:good" if picture.hand.ready else "")
    chosen = table.me is not None and table.seats[table.me].contract
    if len(table.contracts) > 1 and not chosen:
        room = height - 1 - players.height - Size.BOXED - Size.FLAT - len(notes)
        notes += _open_contracts(words, table, width, max(1, room))
    hands: dict[Size, list[Line]] = {}
    for hand_size, pile_size, wanted in _SIZES:
        spare = height - 1 - players.height - pile_size - len(notes)
        if spare - wanted < hand_size and hand_size is not Size.FLAT:
            continue
        if hand_size not in hands:
            hands[hand_size] = _hand(words, picture, hand_size, width)
        hand = hands[hand_size]
        spare -= len(hand)
        if spare >= wanted and (hand_size is not Size.LARGE or len(hand) <= Size.LARGE):
            break
    gap: list[Line] = [[]] if spare >= 5 or (spare >= 2 and pile_size is Size.FLAT) else []
    rows = players.lines(players.height + min(spare, 0))
    piles = pile_lines(words, table, pile_size, picture.picked_pile)
    lower = [*gap, *piles, *(gap if hand else ()), *hand, *notes]
    if fill and hand:
        rows = filled(rows, max(len(rows), height - 2 - len(lower)))
    return [players.heading, *rows, *lower]


def _open_contracts(words: Words, table: ShownTable, width: int, height: int) -> list[Line]:
    """By their names, or by their codes where there is no room for those."""
    names = [f"{contract.name}," for contract in table.contracts[:-1]]
    parts = (words.say("table.open"), *names, table.contracts[-1].name)
    lines = flowed(([("class:faint", part)] for part in parts), width, gap=1)
    if len(lines) <= height:
        return lines
    codes = " ".join(contract.code for contract in table.contracts)
    return [clipped([("class:faint", words.say("table.open_in_short", codes=codes))], width)]


def _hand(words: Words, picture: TablePicture, size: Size, width: int) -> list[Line]:
    if not picture.hand or not picture.hand.groups:
        return []
    lines = hand_lines(picture.hand, picture.table.wild, size, width, picture.picked_card)
    label = f"  {words.say('table.your_cards')} "
    if (
        size is Size.FLAT
        and picture.table.me is not None
        and width_of(lines[0]) + len(label) <= width
    ):
        lines[0].insert(0, ("bold", label))  # flat, they could be taken for one more meld
    return lines
