"""A guest's signed logs, and their replays."""

import re
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from carioca_client.files.saved_games import is_whole
from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.guests.rates import Rate
from carioca_client.web.guests.registry import GuestRecord
from carioca_client.web.guests.roster import Roster
from carioca_client.web.guests.workers import AsyncPool
from carioca_client.web.http.assets import Content
from carioca_client.web.http.cookies import Cookies
from carioca_client.web.http.exchange import address_of
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.log.records import LOG_SUFFIX

FETCH_SECONDS = 10


class Downloads:
    def __init__(self, roster: Roster, cookies: Cookies) -> None:
        self._roster, self._cookies = roster, cookies
        self._replays, self._pool = Rate(each=10, together=120), AsyncPool()
        self.routes = [Route("/log", self._log), Route("/replay", self._replay)]

    async def _log(self, request: Request) -> Response:
        log = await self._log_asked_for(request)
        name = f"carioca-{request.query_params['game'][:8]}{LOG_SUFFIX}"
        headers = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(log, headers=headers, media_type="application/octet-stream")

    async def _replay(self, request: Request) -> Response:
        log = await self._log_asked_for(request)
        if not self._replays.spend(address_of(request)):
            raise Refusal("web_busy")
        record = self._cookies.required(request)
        page, policy = await self._pool.run(
            partial(_replay_page, log, record.language, record.name)
        )
        policy += "; frame-ancestors 'none'"
        return page.response(request, {"content-security-policy": policy})

    async def _log_asked_for(self, request: Request) -> bytes:
        """Only of a game that they played, or are watching, and by its id alone: never a path."""
        record = self._cookies.required(request)
        if not re.fullmatch("[0-9a-f]{32}", asked := request.query_params.get("game", "")):
            raise Refusal("web_no_log")
        guest, game_id = self._roster.guest(record, address_of(request)), bytes.fromhex(asked)
        await guest.until(lambda: guest.session.ready, FETCH_SECONDS)
        game, table = guest.session.game, guest.session.table
        is_at_it = table is not None and table.game_id == game_id
        if not is_at_it or (game and game.alarm):
            return await self._saved_log(record, guest, game_id)
        if game and game.finished and game.referee:
            return bytes(game.referee.log)
        raise Refusal("web_no_log")

    async def _saved_log(self, record: GuestRecord, guest: WebGuest, game_id: bytes) -> bytes:
        """From the guest's folder. If it is not there, the server is asked, from the lobby only."""
        session = guest.session
        if session.ready and not session.table and guest.storage.without_logs([game_id]):
            session.fetch_log(game_id)
            await guest.until(lambda: not session.busy, FETCH_SECONDS)
        await self._roster.disk(record).written()
        copies = guest.storage.copies_of(game_id)
        if whole := [copy for copy in copies if is_whole(copy)]:
            return max(whole, key=len)
        raise Refusal("web_log_partial" if copies else "web_no_log")


def _replay_page(log: bytes, language: str, viewer: str) -> tuple[Content, str]:
    from carioca_client.records.replay.as_page import page_of_log  # only the worker needs it

    page = page_of_log(log, Words(language), viewer)
    return Content.of("text/html", page.html.encode()), page.policy
