"""The cookie by which a browser is known."""

from starlette.requests import Request
from starlette.responses import Response

from carioca_client.web.guests.reception import Caller, Reception
from carioca_client.web.guests.registry import GuestRecord
from carioca_client.web.guests.roster import Roster
from carioca_client.web.http.exchange import address_of
from carioca_client.web.http.language import language_of
from carioca_client.web.settings import GatewaySettings
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


class Cookies:
    def __init__(self, settings: GatewaySettings, roster: Roster, reception: Reception) -> None:
        self._settings, self._roster, self._reception = settings, roster, reception

    def holder(self, request: Request) -> GuestRecord | None:
        """The record whose token the browser has."""
        token = request.cookies.get(self._cookie(request))
        scheme, address = request.scope["scheme"], address_of(request)
        return self._reception.holder_of(token, scheme, address) if token else None

    def known(self, request: Request) -> GuestRecord | None:
        """The person whose session the browser shows."""
        holder = self.holder(request)
        return holder and self._roster.host.person_behind(holder)

    def caller(self, request: Request, may_change: bool = False) -> Caller:
        language = self.words(request).language
        return Caller(address_of(request), language, self.holder(request), may_change)

    def admitted(self, request: Request) -> GuestRecord | None:
        """That person, unless they have yet to give the server's present password."""
        record = self.known(request)
        return record if record and self._roster.may_enter(record) else None

    def required(self, request: Request) -> GuestRecord:
        if record := self.admitted(request):
            return record
        raise Refusal("web_unknown")

    def words(self, request: Request) -> Words:
        record = self.known(request)
        language = record.language if record else language_of(request, self._settings.language)
        return Words(language, Medium.TOUCH)

    async def welcome(self, request: Request, record: GuestRecord) -> Response:
        """The answer that makes the browser that person."""
        scheme = request.scope["scheme"]
        token = await self._reception.new_token(record, scheme, self.caller(request))
        response = Response(status_code=204)
        # `secure` keeps it from the plain port. With a strict `samesite`, a link would lose it.
        response.set_cookie(
            self._cookie(request),
            token,
            max_age=COOKIE_SECONDS,
            secure=scheme == "https",
            httponly=True,
            samesite="lax",
        )
        return response

    def _cookie(self, request: Request) -> str:
        """A browser sends a computer's cookies to all its ports, so each gateway has its own."""
        prefix = "__Host-" if request.scope["scheme"] == "https" else ""
        return f"{prefix}carioca-{self._settings.folder.name}"
