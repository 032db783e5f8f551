"""The stream of scenes, and a page's word on whether anyone is looking at it.

The stream is plain HTTP, since Safari refuses WebSockets to a self-signed server. It is opened by
POST, since some tunnels hold back the answer to a GET until it ends.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.guests.roster import Roster
from carioca_client.web.guests.tabs import BrowserTab
from carioca_client.web.http.assets import Assets
from carioca_client.web.http.cookies import Cookies
from carioca_client.web.http.exchange import address_of, read_body
from carioca_client.web.http.scene_events import SceneEvents, event
from carioca_engine.refusal import Refusal

BEAT_SECONDS = 1  # the longest that a stream is silent, so that a page can tell when it is dead
ARRIVAL_SECONDS = 1.5  # spares a page that has only lost its link a flash of "connecting"
STALLED_SECONDS = 30
_MEDIA_TYPE = "text/event-stream"
_HEADERS = [
    (b"content-type", _MEDIA_TYPE.encode()),
    (b"x-accel-buffering", b"no"),  # or nginx would hold events back to fill its buffer
]


class _Presence(Struct, kw_only=True):
    page: Annotated[str, Meta(max_length=40)] = ""  # chosen at random each time that a page loads
    looking: bool = True  # false while its tab is hidden or its phone is locked


class _Opening(_Presence, kw_only=True):
    files: str  # the page's code and language: if either is out of date, it must load again
    language: str


class Streams:
    def __init__(self, roster: Roster, cookies: Cookies, assets: Assets) -> None:
        self._roster, self._cookies, self._assets = roster, cookies, assets
        self.routes = [
            Route("/events", self._open, methods=["POST"]),
            Route("/events", self._reload),  # as a page left open from release 0.2.0 asks
            Route("/here", self._here, methods=["POST"]),
        ]

    async def _open(self, request: Request) -> Response:
        opening = await read_body(request, _Opening)
        record, words = self._cookies.admitted(request), self._cookies.words(request)
        loaded = opening.files, opening.language
        if record is None or loaded != (self._assets.prefix, record.language):
            return await self._reload(request)
        try:
            guest = self._roster.guest(record, address_of(request))
        except Refusal as why:
            return Response(_closed_event(words.explain(why)), media_type=_MEDIA_TYPE)
        return _SceneStream(guest, opening, words.explain)

    async def _reload(self, request: Request) -> Response:
        return Response(event("reload"), media_type=_MEDIA_TYPE)

    async def _here(self, request: Request) -> Response:
        presence = await read_body(request, _Presence)
        if guest := self._roster.present.get(self._cookies.required(request).id):
            guest.heard(presence.page, presence.looking)
        return Response(status_code=204)


class _SceneStream(Response):
    """A page that reads slowly is sent only the newest scene."""

    def __init__(
        self, guest: WebGuest, presence: _Presence, explain: Callable[[Refusal], str]
    ) -> None:
        self._guest, self._presence, self._explain = guest, presence, explain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        guest, writer = self._guest, _EventWriter(send)
        tab = guest.open_tab(self._presence.page, self._presence.looking)
        tasks = [asyncio.create_task(_end_on_disconnect(receive, tab))]
        try:
            await send({"type": "http.response.start", "status": 200, "headers": [*_HEADERS]})
            await writer.write(event("beat"))
            tasks.append(asyncio.create_task(writer.keep_beating(tab)))
            await guest.until(lambda: guest.session.ready, ARRIVAL_SECONDS)
            await self._send_scenes(writer, tab)
            tasks.pop().cancel()  # no beat may follow the last event
            last = _closed_event(self._explain(tab.why)) if tab.why else b""
            await writer.write(last, more=False)
        except TimeoutError:
            return  # leaving the response unfinished closes the connection
        finally:
            for task in tasks:
                task.cancel()
            guest.tabs.remove(tab)

    async def _send_scenes(self, writer: "_EventWriter", tab: BrowserTab) -> None:
        events = SceneEvents()
        while not tab.ended:
            tab.news.clear()
            await self._guest.think_ahead()
            if news := events.telling(self._guest.scene()):
                await writer.write(news)
            await tab.news.wait()


class _EventWriter:
    """Raises TimeoutError if the page has stopped reading."""

    def __init__(self, send: Send) -> None:
        self._send, self._now = send, asyncio.get_running_loop().time
        self._next_beat = self._now()

    async def write(self, data: bytes, more: bool = True) -> None:
        self._next_beat = self._now() + BEAT_SECONDS
        async with asyncio.timeout(STALLED_SECONDS):
            await self._send({"type": "http.response.body", "body": data, "more_body": more})

    async def keep_beating(self, tab: BrowserTab) -> None:
        """It runs beside the scenes, since one of them may be slow to make."""
        with suppress(TimeoutError):
            while True:
                await asyncio.sleep(self._next_beat - self._now())
                if self._now() >= self._next_beat:
                    await self.write(event("beat"))
        tab.end(None)


def _closed_event(message: str) -> bytes:
    return event("closed", msgspec.json.encode({"message": message}))


async def _end_on_disconnect(receive: Receive, tab: BrowserTab) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    tab.end(None)
