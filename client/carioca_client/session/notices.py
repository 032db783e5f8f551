"""What a session tells its front end. The session's own fields hold the state that results."""

from pathlib import Path

from msgspec import Struct

from carioca_engine.refusal import Refusal
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Record
from carioca_protocol.wire.messages import GameSummary


class LinkChanged(Struct, frozen=True):
    why: Refusal | None = None  # what the server said as it closed the connection
    request_lost: bool = False  # something that the player had asked for was still unanswered


class FirstContact(Struct, frozen=True):
    fingerprint: str  # of a server that was not known before


class LobbyListed(Struct, frozen=True):
    pass


class GamesListed(Struct, frozen=True):
    games: tuple[GameSummary, ...]
    total: int


class ClubChanged(Struct, frozen=True):
    pass


class Answered(Struct, frozen=True):
    """The server has done all that was asked of it, so the session is no longer `busy`."""


class AlreadyFinished(Struct, frozen=True):
    """The server would play a game again whose sealed log is here. It has been put away."""

    table: str


class TableChanged(Struct, frozen=True):
    pass


class LeftTable(Struct, frozen=True):
    why: Refusal


class CaughtUp(Struct, frozen=True):
    """The game was joined, or rejoined, and has been followed up to now."""


class WokeUp(Struct, frozen=True):
    """The player is looking again."""


class TableNewsHeard(Struct, frozen=True):
    """Something has happened at the table that its log and its set-up do not show."""

    news: Refusal


class Recorded(Struct, frozen=True):
    """A live record. By a `Head`, the hand before it has been checked."""

    record: Record
    cards: bytes  # dealt to this seat, or drawn by it


class SecretUnused(Struct, frozen=True):
    """This deal holds none of this player's randomness: they were away or late."""


class CannotVouch(Struct, frozen=True):
    """The notes of the game up to this hand are missing or damaged. It goes on, unconfirmed."""

    hand: int


class KeyChanged(Struct, frozen=True):
    """On this server that name had another key before: a new computer, or someone else."""

    name: str


class Alarm(Struct, frozen=True):
    finding: Finding
    evidence: Path | None


class LogSaved(Struct, frozen=True):
    """A finished game's log is on this computer."""

    path: Path
    log: bytes
    fetched: bool = False  # of an earlier game, which ended while the player was away


class Declined(Struct, frozen=True):
    """The server refused a request, or a file could not be written."""

    why: Refusal


class ChatHeard(Struct, frozen=True):
    name: str
    text: str
    spectator: bool


_OfTheLink = LinkChanged | FirstContact | Answered | Declined | WokeUp
_OfTheLobby = LobbyListed | GamesListed | ClubChanged | AlreadyFinished | LogSaved
_OfTheTable = TableChanged | LeftTable | ChatHeard | KeyChanged | TableNewsHeard
_OfTheGame = CaughtUp | Recorded | SecretUnused | CannotVouch | Alarm
Notice = _OfTheLink | _OfTheLobby | _OfTheTable | _OfTheGame
