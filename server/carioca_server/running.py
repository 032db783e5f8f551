"""The server as a process: its folder, its port, what it announces, and what makes it stop."""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import trio

from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.system.folder_lock import claim_folder
from carioca_protocol.system.open_files import allow_many_sockets
from carioca_server.config import Config
from carioca_server.console import Console, say
from carioca_server.net import listener as network
from carioca_server.net.certificate import KEY_FILE, load_credentials
from carioca_server.server import Server
from carioca_server.storage.store import Store

ADDRESS_CHECK_SECONDS = 3
USE_CHECK_SECONDS = 0.5
HANG_UP_SECONDS = 0.05  # to notice that the host's own link has just closed


def run(config: Config, folder: Path, child: bool) -> None:
    allow_many_sockets()
    with ExitStack() as held:
        listener = held.enter_context(network.listen(config.host, config.port))
        held.enter_context(closing(claim_folder(folder)))
        console = held.enter_context(closing(Console(sys.stderr if child else sys.stdout)))
        store = held.enter_context(closing(Store(folder, partial(_warn, console, child))))
        if not (folder / KEY_FILE).exists() and not store.is_empty():
            raise Refusal("missing_key", path=str(folder / KEY_FILE), folder=str(folder))
        trio.run(_serve, config, folder, store, console, listener, child)
        console.log("stopped")


def _warn(console: Console, child: bool, event: str, /, **details: object) -> None:
    console.log(event, **details)
    if child:  # its console is a file, which nobody is reading
        _tell_parent(warning=say(f"log.{event}", **details))


async def _serve(
    config: Config,
    folder: Path,
    store: Store,
    console: Console,
    listener: socket.socket,
    child: bool,
) -> None:
    credentials = load_credentials(folder)
    server = Server(config, store, credentials, console)
    gc.freeze()
    hosts, port = network.reachable_at(listener), listener.getsockname()[1]
    key = fingerprint(public_key(credentials.key))
    stop = trio.Event()
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:

        async def stop_on_signal() -> None:
            await anext(signals)
            stop.set()

        if child:
            _tell_parent(
                addresses=_typed(hosts, port),
                host=config.host,
                password=config.password,
                fingerprint=key,
            )
        else:
            lines = _guests_lines(hosts, port)
            console.show(say("log.ready", lines=lines, fingerprint=key, folder=folder))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_on_signal)
            if child:
                nursery.start_soon(_stop_with_parent, server, stop)
            nursery.start_soon(_stay_findable, listener, hosts, key, config.advertise, console)
            failure = await server.run(listener, stop)
            nursery.cancel_scope.cancel()
    if failure:
        raise failure


def _typed(hosts: list[str], port: int) -> list[str]:
    return [f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host in hosts]


def _guests_lines(hosts: list[str], port: int) -> str:
    return "\n".join(f"    carioca-client {address}" for address in _typed(hosts, port))


async def _stop_with_parent(server: Server, stop: trio.Event) -> None:
    """Obey the parent process, which speaks through standard input.

    Closing it stops the server at once. A question mark asks who is connected. Any other byte
    stops the server once nobody is left.
    """
    # On Windows, a worker that inherited a pipe with a read in progress would hang as it starts.
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    async with trio.open_nursery() as nursery:
        while asked := await trio.to_thread.run_sync(os.read, pipe, 1, abandon_on_cancel=True):
            if asked == b"?":
                _tell_parent(connected=server.connected_names())
            else:
                nursery.start_soon(_stop_when_unused, server, stop)
        stop.set()


async def _stop_when_unused(server: Server, stop: trio.Event) -> None:
    await trio.sleep(HANG_UP_SECONDS)
    _tell_parent(connected=server.connected_names())
    if server.connected_names():
        while server.connected_names() or server.awaits_dropped_players:
            await trio.sleep(USE_CHECK_SECONDS)
    stop.set()


def _tell_parent(**report: object) -> None:
    print(json.dumps(report), flush=True)


async def _stay_findable(
    listener: socket.socket, hosts: list[str], key: str, advertise: bool, console: Console
) -> None:
    """Announce the server, and again whenever this computer gets another address."""
    port = listener.getsockname()[1]
    while True:
        with ExitStack() as held:
            if advertise and not network.is_loopback(hosts[0]):
                announcement = network.advertised(hosts, port, key)
                try:
                    await trio.to_thread.run_sync(held.enter_context, announcement)
                except Exception as error:  # guests can still type the address
                    console.log("not_advertised", reason=type(error).__name__)
            announced = hosts
            while hosts == announced:
                await trio.sleep(ADDRESS_CHECK_SECONDS)
                hosts = await trio.to_thread.run_sync(network.reachable_at, listener)
            await trio.to_thread.run_sync(held.close)
        console.log("new_address", lines=_guests_lines(hosts, port))
