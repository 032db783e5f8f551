"""The requests by which a browser becomes a person, or stops being one."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from carioca_client.web.guests.reception import Reception
from carioca_client.web.guests.roster import Roster
from carioca_client.web.http.cookies import Cookies
from carioca_client.web.http.exchange import Typed, read_body
from carioca_client.web.site import LINK_PATH
from carioca_engine.refusal import Refusal


class _NameForm(Struct):
    name: Typed
    password: Typed = ""
    change: bool = False  # the browser is someone already, and its user agrees to change that


class _Secret(Struct):
    token: Typed
    change: bool = False


class Entrance:
    def __init__(self, roster: Roster, reception: Reception, cookies: Cookies) -> None:
        self._roster, self._reception, self._cookies = roster, reception, cookies
        posted = {
            "/enter": self._enter,
            "/claim": self._claim,
            "/claim/outcome": self._outcome,
            "/claim/withdraw": self._withdraw,
            "/leave": self._leave,
            LINK_PATH: self._follow_link,
        }
        self.routes = [Route(path, handler, methods=["POST"]) for path, handler in posted.items()]

    async def _enter(self, request: Request) -> Response:
        form = await read_body(request, _NameForm)
        caller = self._cookies.caller(request, form.change)
        record = await self._reception.enter(form.name, form.password, caller)
        return await self._cookies.welcome(request, record)

    async def _claim(self, request: Request) -> Response:
        form = await read_body(request, _NameForm)
        caller = self._cookies.caller(request, form.change)
        claim = self._reception.claim(form.name, form.password, caller)
        asked = {"code": "asked", "message": claim.code, "name": claim.name, "token": claim.secret}
        return JSONResponse(asked, 403)  # until the host says otherwise

    async def _outcome(self, request: Request) -> Response:
        secret = await read_body(request, _Secret)
        if record := self._reception.outcome(secret.token, self._cookies.caller(request)):
            return await self._cookies.welcome(request, record)
        raise Refusal("web_claim_waiting")

    async def _withdraw(self, request: Request) -> Response:
        claims = self._roster.claims
        claims.close(claims.with_secret((await read_body(request, _Secret)).token))
        return Response(status_code=204)

    async def _follow_link(self, request: Request) -> Response:
        link = await read_body(request, _Secret)
        caller = self._cookies.caller(request, link.change)
        try:
            record = self._reception.follow_link(link.token, caller)
        except Refusal as why:
            if why.code == "web_link_used" and caller.holder and caller.holder.is_screen:
                return Response(status_code=204)  # the host has reopened their first address
            raise
        if record is caller.holder:  # a new token could leave another of its tabs with none
            return Response(status_code=204)
        return await self._cookies.welcome(request, record)

    async def _leave(self, request: Request) -> Response:
        self._cookies.required(request)
        if holder := self._cookies.holder(request):
            self._reception.leave(holder)
        return Response(status_code=204)
