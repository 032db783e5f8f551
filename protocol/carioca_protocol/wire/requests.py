"""What a client sends. docs/protocol.md says when, and what comes back."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from carioca_engine.moves import Move
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.keys import Bytes32, Signature
from carioca_protocol.wire.club_requests import ClubRequest
from carioca_protocol.wire.parts import Tagged
from carioca_protocol.wire.terms import (
    EACH_SEAT,
    BotLevel,
    GameId,
    HandCount,
    Motion,
    SeatIndex,
    TableOptions,
    TableSize,
    VoteId,
)


class Hello(Tagged, frozen=True):
    """The first frame. Its form is the same in every version."""

    oldest: int
    newest: int


class Login(Tagged, frozen=True):
    name: str
    key: Bytes32
    signature: Signature
    password: str = ""
    window: Annotated[bytes, Meta(max_length=16)] = b""  # tells one run of a client from another
    returning: bool = False  # after a drop, so it must not take over from another window
    browser: bool = False  # a gateway holds this player's key


class Ping(Tagged, frozen=True):
    pass


class Asleep(Tagged, frozen=True):
    """Whether the player has stopped looking, though their link stays up. A login begins awake."""

    asleep: bool


# In the lobby


class ListTables(Tagged, frozen=True):
    search: str = ""


class ListGames(Tagged, frozen=True):
    """A page of this player's own games, of those whose table's name has `search` in it."""

    shelf: Literal["in_play", "put_away", "finished"]
    search: str = ""
    skip: Annotated[int, Meta(ge=0, le=10**6)] = 0


class Create(Tagged, frozen=True):
    """With a `size` the table starts when full. With `or_join`, one of that name will do."""

    name: str
    rules: Rules
    options: TableOptions = TableOptions()
    size: TableSize | None = None
    bots: Annotated[tuple[BotLevel, ...], EACH_SEAT] = ()
    or_join: bool = False
    code: str = ""  # in case the table to join is private
    insists_on: frozenset[Literal["rules", "size"]] = frozenset()  # which a person typed


class Join(Tagged, frozen=True):
    """By name, by a private table's code alone, or by id. A game under way is watched."""

    name: str = ""
    code: str = ""
    watch: bool = False
    game_id: GameId | None = None


class Fetch(Tagged, frozen=True):
    """Ask for the log, as far as it goes, of a game that this key played in."""

    game_id: GameId


class PutAway(Tagged, frozen=True):
    """Take an unfinished game off this player's list. Joining it by its id brings it back."""

    game_id: GameId


# At a table


class Leave(Tagged, frozen=True):
    """Back to the lobby. A seat in a game under way stays the player's."""


class Chat(Tagged, frozen=True):
    text: str


class Rematch(Tagged, frozen=True):
    pass


# The creator's controls, before the start


class AddBot(Tagged, frozen=True):
    level: BotLevel


class RemoveSeat(Tagged, frozen=True):
    name: str


class MoveSeat(Tagged, frozen=True):
    name: str
    to: SeatIndex


class SetSeat(Tagged, frozen=True):
    name: str
    timed: bool  # whether the turn clock applies
    hints: bool


class SetRules(Tagged, frozen=True):
    rules: Rules


class SetOptions(Tagged, frozen=True):
    options: TableOptions


class Start(Tagged, frozen=True):
    """A table with a size fills its empty seats with bots."""


# In a game


class Play(Tagged, frozen=True):
    decision: int  # how many moves the log held when this one was chosen
    move: Move


class Commit(Tagged, frozen=True):
    hand: int
    commitment: Bytes32


class Reveal(Tagged, frozen=True):
    hand: int
    secret: Bytes32


class Countersign(Tagged, frozen=True):
    signature: Signature
    after: HandCount = 0  # it vouches only for the hands after this many
    accepts: bool = False  # also each deal and vote that the player was absent for


class Pause(Tagged, frozen=True):
    pass


class Resume(Tagged, frozen=True):
    pass


class GoOn(Tagged, frozen=True):
    """Stop holding a game that was left for later for those who have not come back."""


class WaitLonger(Tagged, frozen=True):
    """Lengthen the grace of the absent player of that seat."""

    seat: SeatIndex


class Retire(Tagged, frozen=True):
    vote: VoteId
    signature: Signature


class Propose(Tagged, frozen=True):
    """Open a vote and agree to it. `pass_seat` names a seat, and it and `add_chair` a spectator."""

    vote: VoteId
    signature: Signature
    motion: Motion
    seat: SeatIndex | None = None
    newcomer: str = ""


class Ballot(Tagged, frozen=True):
    vote: VoteId
    signature: Signature | None  # None is a no


Entry = Create | Join | Rematch
LobbyRequest = Entry | ListTables | ListGames | Fetch | PutAway | Leave
Control = AddBot | RemoveSeat | MoveSeat | SetSeat | SetRules | SetOptions | Start
Answer = Play | Commit | Reveal | Countersign  # the log shows what came of these, not a `Done`
GameRequest = Answer | Pause | Resume | GoOn | WaitLonger | Retire | Propose | Ballot
_OfTheLink = Hello | Login | Ping | Asleep
Request = _OfTheLink | Chat | LobbyRequest | Control | GameRequest | ClubRequest

DECODER = msgspec.msgpack.Decoder(Request)
