"""A scorepad: the score of a game played with real cards, as it is stored, sent and exported."""

from typing import Annotated

from msgspec import Meta, Struct

from carioca_engine.cards import Card
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import check_received
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import MAX_HANDS, MAX_PLAYERS, MIN_PLAYERS, Rules
from carioca_protocol.keys import Bytes32
from carioca_protocol.wire.parts import check_names
from carioca_protocol.wire.terms import GameId, HandCount, SeatIndex, Timestamp

# With these, a whole scorepad fits in one frame. The longest game takes 240 entries.
MOST_ENTRIES = 400
MOST_LEFTOVERS = 40
MOST_POINTS = 20_000

Points = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
Leftovers = Annotated[tuple[Card, ...], Meta(max_length=MOST_LEFTOVERS)]
HandIndex = Annotated[int, Meta(ge=0, lt=MAX_HANDS)]


class _ByName(Struct, frozen=True, omit_defaults=True):
    """Written by field name, so that a later version can add fields with defaults."""


class PadPlayer(_ByName, frozen=True):
    name: str
    key: Bytes32  # whose result it is
    device: Bytes32 | None = None  # the key of whoever has joined as this player, and may write
    joined: HandCount = 0  # after so many hands
    left: HandCount | None = None  # after so many

    def plays_in(self, hand: int) -> bool:
        return self.joined <= hand and (self.left is None or hand < self.left)


class PadEntry(_ByName, frozen=True):
    """A figure as someone wrote it. Where only wins are counted, it names the hand's winner."""

    hand: HandIndex
    seat: SeatIndex | None  # None for a hand that nobody won
    points: Points
    by: str
    cards: Leftovers = ()  # if they were given. A suit means something only if it changes the cost
    contract: HandIndex | None = None  # the winner's, in the rules' list, where players choose
    erased: bool = False  # it is no figure, and only takes back the one before

    @property
    def went_out(self) -> bool:
        return self.seat is not None and self.points <= 0 and not (self.cards or self.erased)


class Scorepad(_ByName, frozen=True, kw_only=True):
    id: GameId
    server_key: Bytes32
    name: str
    started: Timestamp
    opener: Bytes32
    rules: Rules
    players: Annotated[tuple[PadPlayer, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    # A later one for the same hand and seat corrects or erases the earlier, which stays listed.
    entries: Annotated[tuple[PadEntry, ...], Meta(max_length=MOST_ENTRIES)] = ()
    finished: bool = False
    evening: GameId | None = None

    def __post_init__(self) -> None:
        check_names(self.name, *(it.name for it in self.players), *(it.by for it in self.entries))
        try:
            check_received(self.rules)
            check_playable(self.rules)
        except Refusal:
            raise ValueError("rules that cannot be played") from None
        hands, seats = self.rules.hand_count, len(self.players)
        fits = (max(it.hand, it.contract or 0) < hands for it in self.entries)
        is_seated = ((it.seat or 0) < seats for it in self.entries)
        if self.rules.draw_hands or not (all(fits) and all(is_seated)):
            raise ValueError("no such hand or seat")

    def seat_of(self, device: bytes) -> int | None:
        return next((at for at, it in enumerate(self.players) if it.device == device), None)

    def may_write(self, device: bytes) -> bool:
        return device == self.opener or self.seat_of(device) is not None
