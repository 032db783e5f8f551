"""The server as a process: its folder, its port, what it announces, and what makes it stop."""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import trio

from carioca_protocol.keys import fingerprint, public_key
from carioca_server import network
from carioca_server.certificate import Credentials, load_credentials
from carioca_server.config import Config
from carioca_server.console import Console, say
from carioca_server.server import Server
from carioca_server.store import claim_folder


def run(config: Config, folder: Path, child: bool) -> None:
    network.allow_many_sockets()
    with ExitStack() as held:
        listener = held.enter_context(network.listen(config.host, config.port))
        held.enter_context(closing(claim_folder(folder)))
        credentials = load_credentials(folder)
        console = held.enter_context(closing(Console(sys.stderr if child else sys.stdout)))
        trio.run(_serve, config, folder, credentials, console, listener, child)
        console.log("stopped")


async def _serve(
    config: Config,
    folder: Path,
    credentials: Credentials,
    console: Console,
    listener: socket.socket,
    child: bool,
) -> None:
    server = Server(config, folder, credentials, console)
    gc.freeze()
    hosts, port = network.reachable_at(listener), listener.getsockname()[1]
    addresses = [f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host in hosts]
    key = fingerprint(public_key(credentials.key))
    stop = trio.Event()
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:

        async def stop_on_signal() -> None:
            await anext(signals)
            stop.set()

        async def stop_with_parent() -> None:
            await trio.to_thread.run_sync(os.read, sys.stdin.fileno(), 1, abandon_on_cancel=True)
            stop.set()

        if child:
            ready = {"addresses": addresses, "fingerprint": key, "password": config.password}
            print(json.dumps(ready), flush=True)
        else:
            lines = "\n".join(f"    carioca-client {address}" for address in addresses)
            console.show(say("log.ready", lines=lines, fingerprint=key, folder=folder))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_on_signal)
            if child:
                nursery.start_soon(stop_with_parent)
            if config.advertise and not network.is_loopback(hosts[0]):
                nursery.start_soon(_advertise, hosts, port, key, console)
            failure = await server.run(listener, stop)
            nursery.cancel_scope.cancel()
    if failure:
        raise failure


async def _advertise(hosts: list[str], port: int, key: str, console: Console) -> None:
    held = ExitStack()
    try:
        await trio.to_thread.run_sync(held.enter_context, network.advertised(hosts, port, key))
        await trio.sleep_forever()
    except Exception as error:  # guests can still type the address
        console.log("not_advertised", reason=type(error).__name__)
    finally:
        held.close()
