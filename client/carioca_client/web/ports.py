"""Taking the page's ports: the plain one, and for HTTPS the next."""

import errno
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import write_privately
from carioca_protocol.system.interfaces import NOT_AN_ADDRESS_HERE

USUAL_PORT = 7475
ANY_PORT = 0
NEARBY_PORTS = 40
TRIES = 20
BACKLOG = 512
# Pages left open come back to the port that they know. By the next day, the usual one is better.
REMEMBERED_SECONDS = 12 * 3600


def open_ports(host: str, wanted: int | None, count: int, memory: Path) -> list[socket.socket]:
    """Listeners on `count` ports in a row. Only a port asked for by number must be free."""
    for port in _candidates(wanted, memory):
        try:
            listeners = _listen(host, port, count)
        except OverflowError:  # past the last port
            continue
        except (socket.gaierror, UnicodeError):
            raise Refusal("web_bad_host", host=host) from None
        except OSError as error:
            if host and error.errno in NOT_AN_ADDRESS_HERE:
                raise Refusal("web_bad_host", host=host) from None
            # Windows reserves whole ranges of ports, and says so with EACCES.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Refusal("web_cannot_listen", reason=os.strerror(error.errno or 0)) from None
        else:
            write_privately(memory, str(listeners[0].getsockname()[1]).encode())
            return listeners
    raise Refusal("web_port_in_use", count=count, port=port, next=port + 1)


def _candidates(wanted: int | None, memory: Path) -> Iterator[int]:
    """The ports to try. `wanted` is None for the usual one, and ANY_PORT for any that is free."""
    if wanted:
        yield wanted
        return
    with suppress(OSError, ValueError):
        if time.time() - memory.stat().st_mtime < REMEMBERED_SECONDS:
            yield int(memory.read_bytes())
    if wanted is None:
        # In steps of four, so that no page takes the port for far guests of a gateway before it.
        yield from range(USUAL_PORT, USUAL_PORT + NEARBY_PORTS, 4)
    yield from [ANY_PORT] * TRIES


def _listen(host: str, port: int, count: int) -> list[socket.socket]:
    family, *_, address = socket.getaddrinfo(host or "0.0.0.0", 0, type=socket.SOCK_STREAM)[0]
    both = address[0] == "::" and socket.has_dualstack_ipv6()  # guests are shown IPv4 addresses
    listeners = []
    with ExitStack() as opened:
        for _each in range(count):
            place = (address[0], port, *address[2:])
            listener = socket.create_server(
                place, family=family, backlog=BACKLOG, dualstack_ipv6=both
            )
            listeners.append(opened.enter_context(listener))
            port = listener.getsockname()[1] + 1
        opened.pop_all()
    return listeners
