"""What every request from this computer or the home network must pass."""

import sys
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from carioca_client.web.guests.rates import Rate
from carioca_client.web.http.exchange import address_of
from carioca_client.web.http.policy import with_usual_headers
from carioca_client.web.http.unencrypted import UNENCRYPTED_PATH, UnencryptedPasses
from carioca_client.web.http.ways_in import is_this_computer
from carioca_client.web.site import Site

REQUESTS_PER_MINUTE = 1800  # from one address
# The first page asks for this across origins, to learn whether the warning has been passed.
PROBE_PATH = "/reachable"
_PROXY_HEADERS = frozenset({"forwarded", "x-forwarded-for", "x-real-ip"})

# A page tries again after a 503, so a crowd behind one address loses no move.
TOO_MANY = PlainTextResponse("Too Many Requests", 503, {"connection": "close"})
MISDIRECTED = PlainTextResponse("Misdirected Request", 421)
FORBIDDEN = PlainTextResponse("Forbidden", 403)


class Guard:
    """Where others on the network could read the answer, it serves only the first page.

    The host can waive that for everyone, or with a pass for one phone.
    """

    def __init__(
        self, site: Site, game: ASGIApp, first_page: ASGIApp, passes: UnencryptedPasses
    ) -> None:
        self._site, self._game, self._first_page, self._passes = site, game, first_page, passes
        self._requests = Rate(each=REQUESTS_PER_MINUTE, together=sys.maxsize)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app_for(HTTPConnection(scope))(scope, receive, with_usual_headers(send))

    def _app_for(self, connection: HTTPConnection) -> ASGIApp:
        local, scheme = is_this_computer(connection), connection.scope["scheme"]
        if not (local or self._requests.spend(address_of(connection))):
            return TOO_MANY
        # A proxy pointed at this port by mistake must not pass for this computer's own browser.
        is_proxied = local and not _PROXY_HEADERS.isdisjoint(connection.headers)
        if is_proxied or not self._site.answers_to(host_asked_for(connection)):
            return MISDIRECTED
        if not comes_from(f"{scheme}://{connection.headers['host']}", connection):
            return FORBIDDEN
        if scheme == "https" or not self._site.encrypted:
            return self._game
        may_play = local or self._passes.is_held_by(connection)
        asks_for_a_pass = connection.scope["path"] == UNENCRYPTED_PATH
        return self._game if may_play and not asks_for_a_pass else self._first_page


def host_asked_for(connection: HTTPConnection) -> str:
    try:
        return urlsplit(f"//{connection.headers.get('host', '')}").hostname or ""
    except ValueError:
        return ""


def comes_from(origin: str, connection: HTTPConnection) -> bool:
    """A page of another origin may link here. It may not post, nor fetch with a guest's cookie."""
    headers, scope = connection.headers, connection.scope
    if scope["method"] not in ("GET", "HEAD"):
        return headers.get("origin") == origin
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    linked = headers.get("sec-fetch-mode") == "navigate"
    return linked or not from_elsewhere or scope["path"] == PROBE_PATH
