"""The public address and the secret that opens it, both kept from one evening to the next."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from carioca_client.presenter.seam.far_actions import FAR_DETAILS, FarView
from carioca_client.web.far.address import public_origin
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import write_privately

INVITATION_FILE = "invitation.json"
_SECRET_BYTES = 16


class _Stored(msgspec.Struct, frozen=True):
    address: str = ""
    secret: str = ""


class FarInvitation:
    def __init__(self, folder: Path) -> None:
        self._path, self._stored = folder / INVITATION_FILE, _Stored()
        # A file that is missing or damaged invites nobody.
        with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError, Refusal):
            stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
            if len(stored.secret) >= _SECRET_BYTES:
                self._stored = _Stored(public_origin(stored.address), stored.secret)

    @property
    def address(self) -> str:
        """An HTTPS origin, or nothing while the host has no far guests."""
        return self._stored.address

    @property
    def link(self) -> str:
        """The secret follows a #, which keeps it out of proxies' logs and of link previews."""
        return f"{self.address}/#{self._stored.secret}" if self.address else ""

    def is_opened_by(self, secret: str) -> bool:
        given, true = secret.encode(errors="replace"), self._stored.secret.encode()
        return bool(true) and secrets.compare_digest(given, true)

    def move_to(self, address: str) -> None:
        if address != self.address:
            self._issue(address)

    def replace(self) -> None:
        self._issue(self.address)

    def _issue(self, address: str) -> None:
        # In hexadecimal, since chat programs leave a last "-" or "_" out of a link.
        stored = _Stored(address, secrets.token_hex(_SECRET_BYTES) if address else "")
        write_privately(self._path, msgspec.json.encode(stored))
        self._stored = stored


def first_details(settings: GatewaySettings) -> dict[str, FarView]:
    """What the host's screen can print of far guests before the gateway has started."""
    if not settings.site.takes_far_guests:
        return {}
    invitation = FarInvitation(settings.folder)
    return {FAR_DETAILS: FarView(settings.site.public_port, invitation.address, invitation.link)}
