"""The gateway's process. Uvicorn needs asyncio, so the sessions' trio is a guest on its loop."""

import asyncio
import faulthandler
import gc
import os
import socket
import ssl
from collections.abc import Sequence
from contextlib import closing

import trio

from carioca_client.net.following import follow_the_server
from carioca_client.net.guest_run import run_as_guest
from carioca_client.presenter.seam.far_actions import AllowUnencrypted
from carioca_client.web.certificate import given_tls, own_tls
from carioca_client.web.far.public_listener import PublicListener
from carioca_client.web.guests.roster import Roster
from carioca_client.web.host.desk import GatewayDesk
from carioca_client.web.host.messages import PipeEnd
from carioca_client.web.host.pipe import serve_pipe
from carioca_client.web.host.sessions import HostSessions
from carioca_client.web.http.connections import Connections
from carioca_client.web.http.first_page import FirstPage
from carioca_client.web.http.game_app import GameApp
from carioca_client.web.http.guard import Guard
from carioca_client.web.http.unencrypted import UnencryptedPasses
from carioca_client.web.settings import GatewaySettings
from carioca_protocol.system.open_files import allow_many_sockets

STUCK_SECONDS = 30
CERTIFICATE_FILE = "certificate.pem"


def serve(settings: GatewaySettings, listeners: Sequence[socket.socket], pipe: PipeEnd) -> None:
    """Run the gateway until the pipe ends. The plain listener comes first, then any for HTTPS."""

    async def attend_unless_stuck() -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_exit_if_stuck)
            await attend(settings, listeners, pipe)
            os._exit(0)  # all is on disk, and no page's connection is worth waiting for

    allow_many_sockets()
    gc.freeze()
    asyncio.run(run_as_guest(attend_unless_stuck))


async def _exit_if_stuck() -> None:
    """End the process if its loop stops putting off this timer. The parent then starts another."""
    while True:
        faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
        await trio.sleep(STUCK_SECONDS / 3)


async def attend(
    settings: GatewaySettings, listeners: Sequence[socket.socket], pipe: PipeEnd | None = None
) -> None:
    async with trio.open_nursery() as nursery:
        roster = Roster(settings, nursery)
        desk = GatewayDesk(settings, roster, nursery)
        HostSessions(settings, roster, desk)  # the roster and the desk keep it, as a listener
        await nursery.start(roster.run)
        nursery.start_soon(follow_the_server, settings.server, roster.misses_the_server)
        passes = UnencryptedPasses(settings.folder)
        desk.orders[AllowUnencrypted] = lambda order: passes.new_link(desk.shown_address)
        first_page = FirstPage(settings.site, settings.language, passes)
        game = GameApp(settings, roster, first_page.assets)
        if settings.site.takes_far_guests:
            nursery.start_soon(PublicListener(settings, roster, desk, game, first_page.links).run)
        guard = Guard(settings.site, game.app, first_page.app, passes)
        with closing(Connections(guard)) as connections:
            connections.serve(listeners[0], None)
            if settings.site.encrypted:
                connections.serve(listeners[1], _tls(settings))
            nursery.start_soon(desk.run)
            await (serve_pipe(pipe, desk, roster) if pipe else trio.sleep_forever())
        nursery.cancel_scope.cancel()


def _tls(settings: GatewaySettings) -> ssl.SSLContext:
    if settings.certificate:
        return given_tls(*settings.certificate)
    return own_tls(settings.folder.parent / CERTIFICATE_FILE, settings.site.hosts())
