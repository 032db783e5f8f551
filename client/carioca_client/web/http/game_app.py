"""The page, and all that it asks for."""

from pathlib import Path

from msgspec import Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from carioca_client.web.guests.reception import Reception
from carioca_client.web.guests.roster import Roster
from carioca_client.web.guests.taps import Tap, Taps
from carioca_client.web.http.assets import Assets
from carioca_client.web.http.cookies import COOKIE_SECONDS, Cookies
from carioca_client.web.http.downloads import Downloads
from carioca_client.web.http.entrance import Entrance
from carioca_client.web.http.events import Streams
from carioca_client.web.http.exchange import Typed, address_of, read_body, refusal_response
from carioca_client.web.http.guard import PROBE_PATH
from carioca_client.web.http.language import LANGUAGE_COOKIE
from carioca_client.web.http.ways_in import in_clear, is_far
from carioca_client.web.qr import qr_svg
from carioca_client.web.settings import GatewaySettings
from carioca_client.web.site import LINK_PATH
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.catalogue import LANGUAGES

LONGEST_QR_TEXT = 300


class _Language(Struct):
    language: Typed


class GameApp:
    def __init__(self, settings: GatewaySettings, roster: Roster, door: Assets) -> None:
        """`door` has the small pages that come before the game's, such as a one-time link's."""
        self._site, self._roster, self._door = settings.site, roster, door
        self._reception = Reception(settings, roster)
        self.cookies = Cookies(settings, roster, self._reception)
        self._taps = Taps(self._reception.guesses, roster.present)
        self._assets = Assets(Path(__file__).parent.parent / "page")
        routes = [
            Route("/act", self._act, methods=["POST"]),
            Route("/language", self._change_language, methods=["POST"]),
            Route("/", self._page),
            Route("/qr.svg", self._qr),
            Route(LINK_PATH, self._link_page),
            Route(PROBE_PATH, Response(status_code=204)),
            *Entrance(roster, self._reception, self.cookies).routes,
            *Streams(roster, self.cookies, self._assets).routes,
            *Downloads(roster, self.cookies).routes,
            self._assets.route,
            door.route,
        ]
        self.app = Starlette(routes=routes, exception_handlers={Refusal: self._refuse})

    async def _refuse(self, request: Request, why: Exception) -> Response:
        assert isinstance(why, Refusal)
        return refusal_response(request, self.cookies.words(request), why)

    async def _page(self, request: Request) -> Response:
        words, record = self.cookies.words(request), self.cookies.admitted(request)
        holder, host = self.cookies.holder(request), self._roster.host
        is_new_host = holder is not None and holder.is_screen and host.awaits_a_name
        is_own = is_new_host or (record is not None and (record.is_the_hosts))
        labels = words.area("page")
        boot = {
            "language": words.language,
            "languages": {each: Words(each).say("door.language") for each in LANGUAGES},
            "labels": labels,
            "drawn": words.area("drawn"),
            "name": record and record.name,
            "password": self._reception.wants_password and not is_new_host,
            "far": is_far(request),
            "address": self._home_address(request),
            "notices": {
                "trust": words.say("web.trust_own" if is_own else "web.trust"),
                "unencrypted": words.say("web.unencrypted") if in_clear(request) else None,
            },
        }
        page = self._assets.render("index.html", language=words.language, labels=labels, boot=boot)
        return page.response(request)

    async def _link_page(self, request: Request) -> Response:
        words = self.cookies.words(request)
        page = self._door.render("link.html", words=words, exposed=in_clear(request))
        return page.response(request)

    def _home_address(self, request: Request) -> str | None:
        """What a guest can show to another on the home network. It is no business of a far one."""
        return None if is_far(request) else next(iter(self._site.for_guests()), None)

    async def _qr(self, request: Request) -> Response:
        if is_far(request):  # only the host's pages draw codes, and making one takes a while
            return Response(status_code=404)
        if address := request.query_params.get("of"):
            self.cookies.required(request)
            if len(address) > LONGEST_QR_TEXT:
                raise Refusal("web_too_large")
        if address := address or self._home_address(request):
            return Response(qr_svg(address), media_type="image/svg+xml")
        return Response(status_code=404)

    async def _change_language(self, request: Request) -> Response:
        language = (await read_body(request, _Language)).language
        if language not in LANGUAGES:
            raise Refusal("web_bad_request")
        if record := self.cookies.known(request):
            record.language = language
            self._roster.save_as_seen(record)
            if guest := self._roster.present.get(record.id):
                guest.change_language(language)
        response = Response(status_code=204)
        response.set_cookie(LANGUAGE_COOKIE, language, max_age=COOKIE_SECONDS, httponly=True)
        return response

    async def _act(self, request: Request) -> Response:
        record, tap = self.cookies.required(request), await read_body(request, Tap)
        address = address_of(request)
        guest = self._roster.guest(record, address)
        guest.heard()
        await self._taps.take(guest, tap, address)
        return Response(status_code=204)
