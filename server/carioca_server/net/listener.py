"""Listening, the addresses that guests can type, and telling the LAN about them."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from carioca_engine.refusal import Refusal
from carioca_protocol.system.interfaces import NOT_AN_ADDRESS_HERE, network_addresses
from carioca_protocol.wire.terms import SERVICE_TYPE

BACKLOG = 4096


def listen(host: str, port: int) -> socket.socket:
    try:
        if host:
            family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
            if address[0] != "::":  # by itself it leaves out IPv4, which guests are shown
                return socket.create_server(address, family=family, backlog=BACKLOG)
        both = socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if both else socket.AF_INET
        return socket.create_server(("", port), family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise Refusal("bad_host", host=host) from None
    except OSError as error:
        number = error.errno or 0
        if number == errno.EADDRINUSE:
            raise Refusal("port_in_use", port=port) from None
        if number == errno.EACCES:
            raise Refusal("port_forbidden", port=port) from None
        if host and number in NOT_AN_ADDRESS_HERE:
            raise Refusal("bad_host", host=host) from None
        raise Refusal("cannot_listen", port=port, reason=os.strerror(number)) from None


def reachable_at(listener: socket.socket) -> list[str]:
    """The addresses that it listens on and another computer could use, the likeliest first."""
    bound: str = listener.getsockname()[0]
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    return network_addresses()


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


@contextmanager
def advertised(addresses: list[str], port: int, fingerprint: str) -> Iterator[None]:
    """Answer mDNS queries on the interfaces with these addresses, and on no others."""
    from zeroconf import ServiceInfo, Zeroconf  # slow to import, and a private server needs none

    label = f"carioca-{fingerprint[:9].lower()}-{port}"
    service = ServiceInfo(
        SERVICE_TYPE,
        f"{label}.{SERVICE_TYPE}",
        port=port,
        parsed_addresses=addresses,
        server=f"{label}.local.",
        properties={"fingerprint": fingerprint, "name": socket.gethostname()[:40]},
    )
    with Zeroconf(interfaces=addresses) as zeroconf:
        zeroconf.register_service(service, cooperating_responders=True)
        yield
