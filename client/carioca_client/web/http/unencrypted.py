"""Letting one phone that cannot pass the warning play on the plain port, and no other."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import Response

from carioca_client.web.guests.registry import LINK_MINUTES, token_hash
from carioca_protocol.system.home import write_privately

UNENCRYPTED_PATH = "/unencrypted"
PASSES_FILE = "unencrypted.json"
PASS_SECONDS = 24 * 3600
_COOKIE = "carioca-unencrypted"


class UnencryptedPasses:
    """The host's one-time link gives a browser a pass, which lasts a day and survives a restart."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / PASSES_FILE
        self._secret, self._secret_ends = "", 0.0
        self._ends: dict[str, float] = {}  # when each pass does, by its hash
        with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
            self._ends = msgspec.json.decode(self._path.read_bytes(), type=dict[str, float])

    def new_link(self, origin: str) -> str:
        """A one-time link to a pass, which replaces any that has not been used."""
        self._secret, self._secret_ends = secrets.token_hex(8), time.time() + LINK_MINUTES * 60
        return f"{origin}{UNENCRYPTED_PATH}#{self._secret}"

    def accept(self, secret: str) -> Response | None:
        now = time.time()
        is_right = secrets.compare_digest(secret.encode(), self._secret.encode())
        if not is_right or now > self._secret_ends:
            return None
        self._secret_ends, token = 0, secrets.token_urlsafe(16)
        self._ends = {held: ends for held, ends in self._ends.items() if ends > now}
        self._ends[token_hash(token, "pass")] = now + PASS_SECONDS
        write_privately(self._path, msgspec.json.encode(self._ends))
        response = Response(status_code=204)
        response.set_cookie(_COOKIE, token, PASS_SECONDS, httponly=True)
        return response

    def is_held_by(self, connection: HTTPConnection) -> bool:
        token = connection.cookies.get(_COOKIE, "")
        return self._ends.get(token_hash(token, "pass"), 0) > time.time()
