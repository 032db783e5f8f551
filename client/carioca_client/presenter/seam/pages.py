"""Everything but the table is a page of these few blocks, so a new page needs no new drawing."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto

from msgspec import Struct

from carioca_client.presenter.seam.actions import Action
from carioca_client.presenter.seam.club_blocks import ClubBlock
from carioca_engine.cards import Card

CardGroups = tuple[tuple[Card, ...], ...]


class Tone(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    FAINT = auto()
    GOOD = auto()
    TURN = auto()  # it is up to the player
    TIP = auto()
    CHAT = auto()
    WARNING = auto()
    ALARM = auto()


class Blank(Struct, frozen=True):
    """Something to type or choose. The text goes into the action's field of this `name`."""

    name: str
    label: str
    value: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # each value with its label; none for free text
    longest: int = 200
    notes: tuple[str, ...] = ()  # a line about each of the choices, or none


class Offer(Struct, frozen=True):
    """Something that the player can do now. With `blanks`, it is a small form."""

    name: str  # of its kind, in any language: it picks an icon, or the word of a command
    label: str
    action: Action
    subject: str = ""  # what tells it from others of its kind, as it would be typed
    note: str = ""
    cards: CardGroups = ()  # what it would put on the table
    blanks: tuple[Blank, ...] = ()
    primary: bool = False  # the usual thing to do
    chosen: bool = False  # it is the present answer


class _Block(Struct, frozen=True, tag=True, tag_field="block"):
    pass


class Heading(_Block, frozen=True):
    text: str


class Paragraph(_Block, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    apart: bool = False  # it begins a new subject


class Bullets(_Block, frozen=True):
    texts: tuple[str, ...]


class CardRow(Struct, frozen=True):
    label: str
    groups: CardGroups
    detail: str = ""  # beside the label
    note: str = ""  # after the cards
    captions: tuple[str, ...] = ()  # one for each group, or none
    strong: bool = False
    number: int | None = None  # that goes before the label


class CardRows(_Block, frozen=True):
    rows: tuple[CardRow, ...]


class GridRow(Struct, frozen=True):
    label: str
    cells: tuple[str, ...]
    short_label: str = ""  # for a narrow screen
    number: int | None = None  # that goes before either label
    strong: bool = False
    starred: int | None = None  # the cell of whoever won this row


class Grid(_Block, frozen=True):
    """A table of figures."""

    header: GridRow
    rows: tuple[GridRow, ...]


class Item(Struct, frozen=True):
    title: str
    detail: str = ""
    offers: tuple[Offer, ...] = ()
    tone: Tone = Tone.STRONG
    number: int | None = None  # in a brief list: a seat, or a place in the standings
    seated: tuple[str, ...] | None = None  # if the item is a table, the people round it


class Items(_Block, frozen=True):
    """A list of things, each with what can be done about it."""

    items: tuple[Item, ...]
    brief: bool = False  # they are short enough to go side by side


class Buttons(_Block, frozen=True):
    offers: tuple[Offer, ...]


class SharedLink(_Block, frozen=True):
    """An address to hand on to someone, with ways to copy and share it."""

    address: str
    text: str = ""


class QrCode(_Block, frozen=True):
    """An address to scan."""

    address: str


class RoundTable(_Block, frozen=True):
    """A table with its people round it, in their order of play."""

    seats: tuple[Item, ...]  # a free seat is faint
    me: int | None = None
    title: str = ""  # what lies on the cloth
    note: str = ""


class Topic(_Block, frozen=True):
    """Blocks that belong together under a title."""

    title: str
    blocks: "tuple[Block, ...]"
    folded: bool = False  # where there is something to tap, only the title shows at first
    tone: Tone = Tone.PLAIN


_Text = Heading | Paragraph | Bullets | SharedLink | QrCode
Block = _Text | CardRows | Grid | Items | Buttons | RoundTable | Topic | ClubBlock


class Page(Struct, frozen=True):
    name: str  # of its kind, such as "scores"
    title: str
    blocks: tuple[Block, ...]
    serial: int = 0  # new each time that a page is opened, and kept while its contents change

    def offers(self) -> Iterator[Offer]:
        return _offers_in(self.blocks)


def _offers_in(blocks: Iterable[Block]) -> Iterator[Offer]:
    for block in blocks:
        match block:
            case Buttons():
                yield from block.offers
            case Items(items=items) | RoundTable(seats=items):
                yield from (offer for item in items for offer in item.offers)
            case Topic():
                yield from _offers_in(block.blocks)
