"""What every request to the public listener must pass. Without the invitation it shows nothing."""

import ipaddress

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from carioca_client.web.far.invitation import FarInvitation
from carioca_client.web.far.round_trip import RoundTrip
from carioca_client.web.guests.rates import FAR_PREFIX, Rate
from carioca_client.web.http import guard
from carioca_client.web.http.cookies import COOKIE_SECONDS, Cookies
from carioca_client.web.http.exchange import address_of
from carioca_client.web.http.policy import with_usual_headers
from carioca_client.web.http.secret_links import SecretLinks
from carioca_client.web.site import LINK_PATH

INVITATION_PATH = "/invitation"
NOTIFIER = "notifier.js"
INVITATION_COOKIE = "__Host-carioca-invitation"
ALL_REQUESTS_PER_MINUTE = 24_000  # of which far guests have their share
_ONE_SUBSCRIBER = 64  # the bits of an IPv6 address that a home cannot choose


class Gate:
    """Lets through a browser that has the present invitation, or gave its name under any."""

    def __init__(
        self,
        invitation: FarInvitation,
        round_trip: RoundTrip,
        game: ASGIApp,
        cookies: Cookies,
        links: SecretLinks,
    ) -> None:
        self._invitation, self._game, self._cookies = invitation, game, cookies
        self._requests = Rate(guard.REQUESTS_PER_MINUTE, ALL_REQUESTS_PER_MINUTE)
        routes = [
            *links.routes(("/", LINK_PATH), INVITATION_PATH, "invitation", self._accept),
            Route(round_trip.path, Response(round_trip.answer)),
            links.assets.route,
            links.assets.route_to(NOTIFIER),
        ]
        self._for_strangers = Router(routes, redirect_slashes=False, default=Response(None, 401))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = {**scope, "scheme": "https", "client": (far_address(HTTPConnection(scope)), 0)}
        app = self._app_for(Request(scope))
        # New connections are taken in at a set pace. A stranger must make one for each request,
        # so no flood of theirs can keep the gateway busy.
        await app(scope, receive, with_usual_headers(send, then_close=app is not self._game))

    def _app_for(self, request: Request) -> ASGIApp:
        # The Host header is not looked at: proxies rewrite it, and it could open nothing here.
        origin = self._invitation.address
        if not (origin and guard.comes_from(origin, request)):
            return guard.FORBIDDEN
        invited = self._invitation.is_opened_by(request.cookies.get(INVITATION_COOKIE, ""))
        is_welcome = invited or self._cookies.known(request) is not None
        if not is_welcome or request.scope["path"] in (INVITATION_PATH, f"/{NOTIFIER}"):
            return self._for_strangers
        return self._game if self._requests.spend(address_of(request)) else guard.TOO_MANY

    def _accept(self, secret: str) -> Response | None:
        if not self._invitation.is_opened_by(secret):
            return None
        response = Response(status_code=204)
        response.set_cookie(INVITATION_COOKIE, secret, COOKIE_SECONDS, secure=True, httponly=True)
        return response


def far_address(connection: HTTPConnection) -> str:
    """The last address in the proxy's header. Those before it are the caller's own word."""
    last = ",".join(connection.headers.getlist("x-forwarded-for")).rpartition(",")[2]
    try:
        address = ipaddress.ip_address(last.strip())
    except ValueError:
        return FAR_PREFIX
    if isinstance(address, ipaddress.IPv4Address):
        return f"{FAR_PREFIX}{address}"
    home = ipaddress.IPv6Network((int(address), _ONE_SUBSCRIBER), strict=False)
    return f"{FAR_PREFIX}{address.ipv4_mapped or home}"
