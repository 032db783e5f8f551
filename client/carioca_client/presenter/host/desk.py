"""The host's desk, as a presenter sees it: plain data to show, and somewhere to send orders.

The desk itself is in the gateway. The host's page uses it directly, and their terminal by a pipe.
"""

from typing import Any, Literal, Protocol

from msgspec import Struct

from carioca_client.presenter.seam.host_actions import HostAction
from carioca_protocol.wire.standings import WhyNotCounted


class ListedPerson(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    plays_on: Literal["browser", "this_computer", "terminal"]
    is_host: bool = False
    is_here: bool = False  # their session is running, even if their phone is asleep
    is_looking: bool = False
    is_playing: bool = False  # they have a seat in a game in play, or a place in an evening
    table: str = ""
    seen: float = 0
    has_games: bool = False  # unfinished ones
    finished_games: int = 0  # as last read
    has_link: bool = False  # that has not been used
    key_is_lost: bool = False


class ListedClaim(Struct, frozen=True):
    """A browser that asks to be the person of that name."""

    code: str
    name: str
    is_far: bool


class ListedGame(Struct, frozen=True):
    id: str
    table: str
    started: int
    players: tuple[str, ...]
    real_cards: bool
    why_not_counted: WhyNotCounted | None


class BackupPlace(Struct, frozen=True):
    id: str
    path: str
    drive: str = ""  # its name, if it can be unplugged


class ListedBackup(Struct, frozen=True):
    id: str
    path: str
    made: float


class BackupState(Struct, frozen=True):
    places: tuple[BackupPlace, ...] = ()
    found: tuple[ListedBackup, ...] = ()  # the latest first
    is_working: bool = False
    report: tuple[str, ...] = ()  # on the last one made
    has_failed: bool = False


class DeskView(Struct, frozen=True, kw_only=True):
    addresses: tuple[str, ...] = ()  # for phones. The first is the one to show
    own_address: str = ""
    port: int = 0
    system: str = ""  # as `sys.platform` names it
    link_minutes: int = 0  # how long a one-time link lasts
    is_exposed: bool = False  # cards cross the network in clear
    nobody_came: bool = False  # it has been a while, and no phone has reached the page
    broken: str = ""  # if the gateway keeps failing, the file that says why
    about_server: tuple[str, ...] = ()
    may_sleep: bool = False  # this computer could not be kept awake
    people: tuple[ListedPerson, ...] = ()  # those seen last come first
    has_a_page_open: bool = False
    names_logged_in: tuple[str, ...] = ()  # at the server, by this gateway
    claims: tuple[ListedClaim, ...] = ()
    has_server_folder: bool = False  # so there are games to mark and back up
    games: tuple[ListedGame, ...] | None = None  # the latest first, once they have been read
    backups: BackupState = BackupState()
    host_in_browser: bool = False
    host_on_phone: bool = False
    details: dict[str, Any] = {}  # what other parts of the gateway add, by name


class HostDesk(Protocol):
    @property
    def view(self) -> DeskView: ...

    def do(self, order: HostAction) -> str:
        """Returns what the order made, such as a link. By then `view` shows its effect."""
