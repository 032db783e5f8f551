"""All that a front end shows at one moment. Every text in it is worded for this player.

A `serial` comes from one rising count, so whatever has a higher one than any seen is new.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from carioca_client.presenter.seam.pages import Offer, Page, Tone
from carioca_client.presenter.seam.table import Decision, ShownHand, ShownMove, ShownTable

PlaceName = Literal[
    "connecting", "lobby", "waiting_room", "game", "game_over", "tutorial", "scorepad"
]
CueName = Literal["turn", "buy", "vote", "alarm"]


class Remark(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    serial: int = 0


class ChatLine(Struct, frozen=True):
    serial: int
    name: str
    text: str
    spectator: bool
    mine: bool


class Question(Struct, frozen=True):
    """The `primary` choice is the safe one. Doing anything else drops the question."""

    serial: int
    text: str
    choices: tuple[Offer, ...]


class Countdown(Struct, frozen=True):
    """A turn's clock, a buy's, or the wait for someone who is away. The status says which."""

    left: float  # seconds, when the scene was made
    total: float


class Cue(Struct, frozen=True):
    """A reason to ring or vibrate, once."""

    serial: int
    name: CueName


class Scene(Struct, frozen=True, kw_only=True):
    place: PlaceName
    title: str = ""  # the table's name
    status: Remark  # what is being waited for
    steps: tuple[Offer, ...] = ()  # what the status invites, other than moves
    countdown: Countdown | None = None
    alarm: str = ""
    awaited: bool = False  # the table cannot go on without this player

    table: ShownTable | None = None
    hand: ShownHand | None = None
    moment: str = ""  # what a move's action must carry
    decision: Decision | None = None
    undo: Offer | None = None  # while the player's latest move can be taken back
    moves: tuple[ShownMove, ...] = ()  # the latest, oldest first
    latest: str = ""  # what has just happened, in a line, for a screen with no room for the news

    room: Page | None = None  # in place of the table, when there is none
    page: Page | None = None  # over either, until it is closed
    question: Question | None = None
    reply: Remark | None = None  # to the last action
    news: tuple[Remark, ...] = ()  # the latest, oldest first, chat included
    chat: tuple[ChatLine, ...] = ()
    cue: Cue | None = None
    menu: tuple[Offer, ...] = ()  # all else that can be done here

    def offers(self) -> Iterator[Offer]:
        """Everything on offer but moves and answers, the nearest to hand first."""
        for page in (self.page, self.room):
            if page:
                yield from page.offers()
        if self.undo:
            yield self.undo
        yield from (*self.steps, *self.menu, *(self.hand.sorts if self.hand else ()))
