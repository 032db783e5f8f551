"""What both ends must agree on besides the messages: versions, waits, fields and options."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MAX_HANDS, MAX_PLAYERS, MIN_PLAYERS

VERSION = 3
DEFAULT_PORT = 7474
KEY_EXCHANGE = "X25519"  # a system may prefer P-384, whose handshake costs ten times as much
SERVICE_TYPE = "_carioca._tcp.local."

PING_SECONDS = 4  # a client pings this often
SILENCE_SECONDS = 13  # and a link ends when a ping, or its answer, has not come for this long
ANSWER_SECONDS = 10  # the wait for commitments, for secrets, and for the last countersignatures
LONGER_SECONDS = 120  # that a player adds to a grace by asking to wait longer
SHORTEST_CLOCK = 10
MOST_SECONDS = 3600

GAME_ID_BYTES = 16
VOTE_ID_BYTES = 8  # random, from whoever proposes
CHAIR_MARK = b"more"  # begins the id of a vote to add a chair, and so is signed with each ballot

EACH_SEAT = Meta(max_length=MAX_PLAYERS)
GameId = Annotated[bytes, Meta(min_length=GAME_ID_BYTES, max_length=GAME_ID_BYTES)]
VoteId = Annotated[bytes, Meta(min_length=VOTE_ID_BYTES, max_length=VOTE_ID_BYTES)]
SeatIndex = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
SeatList = Annotated[tuple[SeatIndex, ...], EACH_SEAT]
TableSize = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
HandCount = Annotated[int, Meta(ge=0, le=MAX_HANDS)]
Seconds = Annotated[int, Meta(ge=0, le=MOST_SECONDS)]
Timestamp = Annotated[int, Meta(ge=0, le=2**33)]  # seconds since 1970, UTC
BotLevel = Annotated[str, Meta(pattern=r"\A[a-z]{1,12}\Z")]
Motion = Literal["end_hand", "end_game", "pass_seat", "add_chair"]


class TableOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a table runs, as opposed to the rules of its game. Times are in seconds."""

    private: bool = False
    turn_clock: Seconds = 0  # 0 is no clock
    buy_window: Annotated[int, Meta(ge=2, le=60)] = 12
    grace: Seconds = 60  # that the table waits for an absent player before their stand-in plays
    hints: bool = True
    aids: bool = True  # the screen groups the hand, and names the cards that it lacks
    look_back: bool = True  # players may look through the discards
    kept: bool = False  # prepared in advance: until it starts, it stays though everyone leaves

    def __post_init__(self) -> None:
        if 0 < self.turn_clock < SHORTEST_CLOCK:
            raise ValueError("turn_clock is too short")


def agree_version(oldest: int, newest: int) -> int:
    """The version for a client that speaks this range. The refusal says which side to update."""
    if newest < VERSION:
        raise Refusal("client_too_old")
    if oldest > VERSION:
        raise Refusal("server_too_old")
    return VERSION
