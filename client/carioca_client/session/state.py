"""Where a session stands."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto

from carioca_engine.refusal import Refusal

Drive = Callable[[], Awaitable[None]]  # keeps a session connected, and returns when it is over


class State(Enum):
    CONNECTING = auto()
    ARRIVING = auto()  # logged in, and not yet in the lobby or at a table
    IN_LOBBY = auto()
    AT_TABLE = auto()
    RECONNECTING = auto()  # `table` and `game` are as the last connection left them
    CLOSED = auto()


class SessionOver(Refusal):
    """Trying again would not help: the server's key is wrong, or the table said no."""


class Breach(Refusal):
    """The server broke the protocol, which ends the link. `check` says how, for a bug report."""

    def __init__(self, check: str) -> None:
        super().__init__("server_misbehaves", check=check)


class Reconnect(Exception):
    """Nobody is at fault, but the session needs a fresh login to learn where things stand."""
