"""Accepting browsers' connections, and dropping those that are too many or say nothing.

Uvicorn has no public way to serve a connection that was accepted elsewhere, or to time one out
before its request is whole. So this builds on its protocol class, and its version is bounded.
"""

import asyncio
import socket
import ssl
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

CONNECTIONS_PER_ADDRESS = 96  # a browser opens up to six; this computer's own are not counted
HANDSHAKE_SECONDS = 10
IDLE_SECONDS = 20
MOST_HEADER_BYTES = 32 * 1024


class Intake(NamedTuple):
    most: int = 1500  # connections at once
    pause: float = 0  # seconds between one new connection and the next


HOME_INTAKE = Intake()


class _Http(H11Protocol):
    """Uvicorn alone would wait for ever for a request that is begun and never finished."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def _await_request(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(IDLE_SECONDS, self._drop_if_idle)

    def _drop_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.abort()


class Connections:
    """Serves an app, and counts each connection from before its TLS handshake.

    asyncio's own servers cannot count one until that has ended.
    """

    def __init__(self, app: ASGIApp, intake: Intake = HOME_INTAKE) -> None:
        self._intake = intake
        self._config = uvicorn.Config(
            app,
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
            timeout_keep_alive=IDLE_SECONDS,
            h11_max_incomplete_event_size=MOST_HEADER_BYTES,
        )
        self._config.load()
        self._state = ServerState()
        self._loop = asyncio.get_running_loop()
        self._open: dict[socket.socket, str] = {}  # with the address that each came from
        self._starting: set[asyncio.Task[None]] = set()  # the loop would not keep them alive

    def serve(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        # In a thread, since on Windows a listener that outlives this process can join only one
        # event loop, ever.
        threading.Thread(target=self._accept, args=(listener, tls), daemon=True).start()

    def close(self) -> None:
        for connection in [*self._state.connections]:
            connection.transport.abort()

    def _accept(self, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        while not self._loop.is_closed() and listener.fileno() >= 0:
            try:
                connection, (address, *_) = listener.accept()
            except OSError:  # the peer has gone already, or there are no descriptors left
                time.sleep(0.05)
            else:
                self._loop.call_soon_threadsafe(self._admit, connection, address, tls)
                time.sleep(self._intake.pause)

    def _admit(self, connection: socket.socket, address: str, tls: ssl.SSLContext | None) -> None:
        self._open = {each: source for each, source in self._open.items() if each.fileno() >= 0}
        from_there = list(self._open.values()).count(address)
        crowded = from_there >= CONNECTIONS_PER_ADDRESS and address != connection.getsockname()[0]
        if crowded or len(self._open) >= self._intake.most:
            connection.close()
            return
        self._open[connection] = address
        task = self._loop.create_task(self._begin(connection, tls))
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _begin(self, connection: socket.socket, tls: ssl.SSLContext | None) -> None:
        with suppress(OSError):  # even a dead one must reach asyncio, which is what closes it
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with suppress(OSError):  # a browser ends the handshake to show its warning
            await self._loop.connect_accepted_socket(
                lambda: _Http(self._config, self._state, app_state={}, _loop=self._loop),
                connection,
                ssl=tls,
                ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
            )
