"""What every request must pass."""

import sys
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from carioca_client.web.guests.rates import Rate
from carioca_client.web.http.exchange import address_of
from carioca_client.web.http.policy import with_usual_headers
from carioca_client.web.http.ways_in import is_this_computer
from carioca_client.web.site import Site

REQUESTS_PER_MINUTE = 1800  # from one address
# The first page asks for this across origins, to learn whether the warning has been passed.
PROBE_PATH = "/reachable"


class Guard:
    """Only `door` is served where others on the network could read it."""

    def __init__(self, site: Site, game: ASGIApp, door: ASGIApp) -> None:
        self._site, self._game, self._door = site, game, door
        self._requests = Rate(each=REQUESTS_PER_MINUTE, together=sys.maxsize)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app_for(HTTPConnection(scope))(scope, receive, with_usual_headers(send))

    def _app_for(self, connection: HTTPConnection) -> ASGIApp:
        local = is_this_computer(connection)
        if not (local or self._requests.spend(address_of(connection))):
            # A page tries again after a 503, so a crowd behind one address loses no move.
            return PlainTextResponse("Too Many Requests", 503, {"connection": "close"})
        if not self._site.answers_to(host_asked_for(connection)):
            return PlainTextResponse("Misdirected Request", 421)
        if not _comes_from_our_page(connection):
            return PlainTextResponse("Forbidden", 403)
        private = connection.scope["scheme"] == "https" or local
        return self._game if private or not self._site.encrypted else self._door


def host_asked_for(connection: HTTPConnection) -> str:
    try:
        return urlsplit(f"//{connection.headers.get('host', '')}").hostname or ""
    except ValueError:
        return ""


def _comes_from_our_page(connection: HTTPConnection) -> bool:
    """Another site may link here. It may not post, nor fetch with a guest's cookie."""
    headers, scope = connection.headers, connection.scope
    if scope["method"] not in ("GET", "HEAD"):
        return headers.get("origin") == f"{scope['scheme']}://{headers['host']}"
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    linked = headers.get("sec-fetch-mode") == "navigate"
    return linked or not from_elsewhere or scope["path"] == PROBE_PATH
