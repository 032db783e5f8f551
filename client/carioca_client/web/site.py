"""Where the page is served, and so the addresses that lead to it."""

import ipaddress
import socket
from dataclasses import dataclass
from fnmatch import fnmatchcase

from carioca_protocol.system.interfaces import network_addresses

LINK_PATH = "/link"  # a one-time token follows it after a #, which browsers do not send


@dataclass(frozen=True)
class Site:
    bound: str  # the IP address that is listened on, which may be that of every interface
    port: int  # the plain one
    encrypted: bool
    typed_host: str = ""  # as given with --host
    certified: tuple[str, ...] = ()  # the names and addresses in a certificate that browsers trust
    takes_far_guests: bool = True  # should the host have given a public address

    @property
    def secure_port(self) -> int:
        return self.port + 1

    @property
    def public_port(self) -> int:
        """On loopback, for the tunnel or proxy that brings far guests."""
        return self.port + 2

    @property
    def is_exposed(self) -> bool:
        """Whether cards may cross the network in clear."""
        return not (self.encrypted or ipaddress.ip_address(self.bound).is_loopback)

    @property
    def _is_everywhere(self) -> bool:
        return ipaddress.ip_address(self.bound).is_unspecified

    def hosts(self) -> list[str]:
        """The addresses that reach it now, the likeliest first."""
        return network_addresses() if self._is_everywhere else [self.bound]

    def for_guests(self) -> list[str]:
        """What to open on a phone. Empty if only this computer can reach the page."""
        if trusted := self.trusted_origin():
            return [trusted]
        outside = [host for host in self.hosts() if not ipaddress.ip_address(host).is_loopback]
        return [origin("http", host, self.port) for host in outside]

    def for_this_computer(self) -> str:
        return origin("http", "127.0.0.1" if self._is_everywhere else self.bound, self.port)

    def trusted_origin(self) -> str | None:
        """The address that opens with no warning, if the host has a certificate for one."""
        if not self.certified:
            return None
        candidates = (self.typed_host, *self.certified)
        usable = [name for name in candidates if "*" not in name and self._certifies(name)]
        return origin("https", usable[0], self.secure_port) if usable else None

    def answers_to(self, host: str) -> bool:
        """Whether a Host header is ours. A stranger could point a name here, to read our pages."""
        computer = socket.gethostname().lower().removesuffix(".local")
        own_names = ("localhost", computer, f"{computer}.local", self.typed_host)
        return bool(host) and (is_address(host) or host in own_names or self._certifies(host))

    def _certifies(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.certified)


def origin(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
