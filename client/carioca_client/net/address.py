"""A server's address, as people type it."""

import ipaddress
import re
from typing import NamedTuple

from carioca_engine.refusal import Refusal
from carioca_engine.spelling import quoted
from carioca_protocol.wire.terms import DEFAULT_PORT

_DOTTED = frozenset("0123456789.")
_FORMS = (
    re.compile(r"\[(?P<host>[^\[\]]+)\](?::(?P<port>[0-9]{1,5}))?"),
    re.compile(r"(?P<host>[\w.-]+)(?::(?P<port>[0-9]{1,5}))?"),
    re.compile(r"(?P<host>[0-9a-f.]*:[0-9a-f.]*:[0-9a-f:.]*(%\w+)?)(?P<port>)"),
)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_this_computer(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def read_address(text: str) -> Address:
    """`host`, `host:port`, `[::1]:port` or a bare IPv6 address, also as pasted from a chat."""
    tidy = re.sub(r"^\w+://|\s|[/.,]+$", "", text[:300].strip().lower())
    for form in _FORMS:
        if found := form.fullmatch(tidy):
            port = int(found["port"] or DEFAULT_PORT)
            host = _dotted(found["host"]) if set(found["host"]) <= _DOTTED else found["host"]
            if host and 0 < port < 2**16:
                return Address(host, port)
    raise Refusal("bad_address", text=quoted(text))


def _dotted(host: str) -> str | None:
    """The resolver would take `192.168.15`, or `192.168.1.020`, for some other computer."""
    numbers = [int(part) for part in host.split(".") if part]
    has_four_parts = len(numbers) == 4 and host.count(".") == 3
    return ".".join(map(str, numbers)) if has_four_parts and max(numbers) < 256 else None
