"""The way to the host's page, for the run that serves it and for any second start."""

from contextlib import suppress
from pathlib import Path

import msgspec

from carioca_client.web.guests.registry import SCREEN_ID, Registry
from carioca_client.web.site import LINK_PATH
from carioca_protocol.system.folder_lock import is_claimed
from carioca_protocol.system.home import write_privately

PAGE_FILE = "page.json"  # in the server's folder, while its host plays in a browser
OPENING_SECONDS = 10
STOP_FILE = "stop"  # beside it, when another command asks that run to quit


class OwnPage(msgspec.Struct):
    gateway_folder: str
    address: str

    def new_link(self) -> str:
        """Only someone who can write in this computer's folder can make one."""
        token = Registry(Path(self.gateway_folder)).new_link(SCREEN_ID)
        return f"{self.address}{LINK_PATH}#{token}"

    def is_opening(self) -> bool:
        """Whether a browser was sent there a moment ago, and has yet to arrive."""
        return Registry(Path(self.gateway_folder)).has_link(SCREEN_ID, OPENING_SECONDS)


def announce_page(server_folder: Path, page: OwnPage) -> None:
    write_privately(server_folder / PAGE_FILE, msgspec.json.encode(page))


def withdraw_page(server_folder: Path) -> None:
    """Clear what a killed run left. Only the run that holds the server's folder may call it."""
    for name in (PAGE_FILE, STOP_FILE):
        (server_folder / name).unlink(missing_ok=True)


def ask_to_stop(server_folder: Path) -> None:
    (server_folder / STOP_FILE).touch()


def is_asked_to_stop(server_folder: Path) -> bool:
    return (server_folder / STOP_FILE).exists()


def running_page(server_folder: Path) -> OwnPage | None:
    with suppress(OSError, msgspec.DecodeError):
        page = msgspec.json.decode((server_folder / PAGE_FILE).read_bytes(), type=OwnPage)
        if is_claimed(server_folder) and is_claimed(Path(page.gateway_folder)):
            return page
    return None
