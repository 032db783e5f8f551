"""Everything a seat can do. A move leaves nothing to be guessed, and names no seat."""

from typing import Annotated

from msgspec import Meta, Struct

from carioca_engine.cards import JOKER, Card
from carioca_engine.contracts import MAX_CODE_LENGTH, MAX_MELDS

MeldIndex = Annotated[int, Meta(ge=0)]
_LONGEST_SET = 120  # with six decks, every card of a rank and every card that can be wild


class _Move(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    pass


class Draw(_Move, frozen=True, tag=0):
    """Draw from the stock. Where others may buy the discard, the card comes after they answer."""


class Take(_Move, frozen=True, tag=1):
    """Take the top discard."""


class Discard(_Move, frozen=True, tag=2):
    card: Card


class LayDown(_Move, frozen=True, tag=3):
    """The melds come in the contract's order, and each run from low to high."""

    contract: Annotated[str, Meta(max_length=MAX_CODE_LENGTH)]
    melds: Annotated[tuple[tuple[Card, ...], ...], Meta(max_length=MAX_MELDS)]

    @property
    def cards(self) -> list[Card]:
        return [card for meld in self.melds for card in meld]


class LayOff(_Move, frozen=True, tag=4):
    """`low` is the end at which a run grows: where the card goes, or a joker that it pushes."""

    meld: MeldIndex
    card: Card
    low: bool = False


class Swap(_Move, frozen=True, tag=5):
    """Put the card in place of a joker in `meld`, and lay that joker off on `onto`."""

    meld: MeldIndex
    card: Card
    onto: MeldIndex
    low: bool = False


class Buy(_Move, frozen=True, tag=6):
    """Take the discard with penalty cards. The player on turn then draws from the stock."""


class Pass(_Move, frozen=True, tag=7):
    """As a buyer's answer: no. Played for the seat on turn: nobody bought."""


class SwapToHand(_Move, frozen=True, tag=8):
    """Put the card in place of `joker`, a card that stands for it in `meld`, and keep that."""

    meld: MeldIndex
    card: Card
    joker: Card = JOKER


class NewMeld(_Move, frozen=True, tag=9):
    """Once down, put a further meld on the table: a set, or a run from low to high."""

    cards: Annotated[tuple[Card, ...], Meta(max_length=_LONGEST_SET)]
    run: bool = False


OnMeld = LayOff | Swap | SwapToHand  # the moves that put one card on a meld
Move = Draw | Take | Discard | LayDown | LayOff | Swap | SwapToHand | NewMeld | Buy | Pass

DRAW, TAKE, BUY, PASS = Draw(), Take(), Buy(), Pass()
DISCARDS = tuple(Discard(card) for card in range(JOKER + 1))
