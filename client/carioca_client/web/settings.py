"""What a gateway's process is told by the command that starts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from carioca_client.net.destination import Destination
from carioca_client.session.session import Entry, Session
from carioca_client.web.site import Site


@dataclass(frozen=True)
class Owner:
    """This computer's own player, in a browser. They keep the key and logs of their terminal."""

    name: str  # if it is empty, their page asks for it
    first_table: Entry | None
    saved_games_first: bool = False
    prepare: Sequence[Callable[[Session], None]] = ()  # each is given their session
    tips: Sequence[str] = ()  # for their lobby and waiting room


@dataclass(frozen=True)
class HostedServer:
    """The server, when its data folder is on this computer."""

    folder: Path
    details: Sequence[str] = ()  # for the host's page, such as what a terminal types to join
    keeps_awake: bool = True  # whether this computer is being kept from sleeping


@dataclass(frozen=True)
class GatewaySettings:
    folder: Path  # of this server's guests
    language: str  # for a browser that asks for none that Carioca speaks
    site: Site
    server: Destination
    knows_password: bool  # whether `server.password` is the true one, even if empty
    certificate: tuple[Path, Path] | None = None  # with its key
    owner: Owner | None = None
    terminal_name: str = ""  # the host's, if they play at this computer's terminal
    hosted: HostedServer | None = None
