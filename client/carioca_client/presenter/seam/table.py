"""The hand being played, as one player may see it."""

from typing import Literal

from msgspec import Struct

from carioca_client.presenter.seam.pages import Offer
from carioca_engine.cards import Card

MoveKind = Literal["deal", "draw", "take", "buy", "discard", "lay_down", "lay_off", "swap"]


class ShownSeat(Struct, frozen=True):
    name: str
    count: int  # of cards held
    score: int
    buys: int | None = None  # left, where they are counted
    contract: str = ""  # in words, once the seat is down
    away: bool = False
    note: str = ""  # a word beside the name, such as "away"
    cards: tuple[Card, ...] = ()  # face up, in a replay
    leads: bool = False  # the game, alone or with some but not all of the others
    bought: Card | None = None  # since the seat's last turn


class ShownMeld(Struct, frozen=True):
    seat: int
    cards: tuple[Card, ...]
    standing: tuple[int, ...]  # the places whose card stands for another
    short: str  # all that a lay-off needs, such as "4…9♦"


class OpenContract(Struct, frozen=True):
    code: str
    name: str
    sizes: tuple[int, ...]  # of its melds


class ShownTable(Struct, frozen=True):
    title: str  # "Hand 2/8 · 1 trio + 1 run"
    number: int  # of the hand, from 1
    hands: int
    goal: str  # the contract in words, or how many there are to choose from
    contracts: tuple[OpenContract, ...]
    seats: tuple[ShownSeat, ...]
    me: int | None
    turn: int | None  # None once the hand is over
    scoring: str  # "points" or "wins"
    score_label: str  # points, or hands won
    melds: tuple[ShownMeld, ...]
    stock: int
    pile: tuple[Card, ...]  # the last discards, the top one last
    wild: tuple[Card, ...]  # the cards that can stand for another


class HeldCard(Struct, frozen=True):
    card: Card
    new: bool = False
    fits: tuple[int, ...] = ()  # the melds that would take it, now or on a later turn


class ShownHand(Struct, frozen=True):
    groups: tuple[tuple[HeldCard | None, ...], ...]  # None is a gap in a meld that is not complete
    need: str = ""  # what it lacks, or what fits on the table
    ready: bool = False  # to lay down or off
    sorts: tuple[Offer, ...] = ()

    @property
    def held(self) -> list[HeldCard]:
        return [held for group in self.groups for held in group if held]

    @property
    def cards(self) -> list[Card]:
        return [held.card for held in self.held]


class MoveOffer(Offer, frozen=True):
    """A legal move. Its `name` is a kind of move, "pass", or "lay_off_all"."""

    card: Card | None = None  # that leaves the hand, or is had from the discards
    meld: int | None = None  # that the card goes on


class Decision(Struct, frozen=True):
    """What the table is waiting for this player to do."""

    phase: Literal["draw", "buy", "play"]
    moves: tuple[MoveOffer, ...]  # once the player has drawn, only for a touch screen
    may_lay_down: bool  # it is the moment for it, whatever the cards
    advice: MoveOffer | None = None  # a hint's move, or the tutorial's


class ShownMove(Struct, frozen=True):
    """Cards that have just changed places."""

    serial: int
    kind: MoveKind
    seat: int
    cards: tuple[Card, ...] = ()  # those that all could see
    drawn: int = 0  # how many came from the stock
    seen: tuple[Card, ...] = ()  # which, if they came to this player
    meld: int | None = None  # that the cards went on; for a lay-down, the first of them
    onto: int | None = None  # where a swap's freed card went
    text: str = ""
