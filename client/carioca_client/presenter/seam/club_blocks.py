"""The blocks that only a touch screen is given: the scorepad's keypad, and a result to share."""

from msgspec import Struct

from carioca_client.presenter.seam.club_actions import WritePoints
from carioca_engine.cards import Card


class KeypadKey(Struct, frozen=True):
    """It stands for every card of a rank that costs the same."""

    label: str
    spoken: str
    card: Card  # one of them
    points: int


class KeypadPlayer(Struct, frozen=True):
    name: str
    written: str  # their figure in this hand, if they have one
    prompt: str
    action: WritePoints  # the page adds the cards or the text


class Keypad(Struct, frozen=True, tag=True, tag_field="block"):
    """Cards to tap, which the page adds up and sends in one action."""

    name: str  # the page keeps what has been tapped for as long as this stays the same
    players: tuple[KeypadPlayer, ...]
    first: int  # the player to offer, until another is chosen
    keys: tuple[KeypadKey, ...]
    ways_out: tuple[tuple[str, str], ...]  # the label of each, and the text that it writes
    write_label: str  # with `{points}` and `{name}` for the page to fill in
    erase_label: str
    number_label: str


class Shareable(Struct, frozen=True, tag=True, tag_field="block"):
    """A few lines to send to a group chat."""

    label: str
    text: str


ClubBlock = Keypad | Shareable
