"""Which way a request came: from this computer, over the home network, or from far away."""

from starlette.requests import HTTPConnection

from carioca_client.web.guests.rates import is_far_address
from carioca_client.web.http.exchange import address_of


def is_far(connection: HTTPConnection) -> bool:
    """Whether it came through the host's tunnel or proxy, to the public listener."""
    return is_far_address(address_of(connection))


def is_this_computer(connection: HTTPConnection) -> bool:
    """Whether the browser is at the very address that it asked, so that nothing crosses a wire."""
    return bool(address_of(connection) == connection.scope["server"][0])


def in_clear(connection: HTTPConnection) -> bool:
    """Whether others on the network could read the answer."""
    return connection.scope["scheme"] == "http" and not is_this_computer(connection)
