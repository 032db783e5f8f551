"""Reaching a server at one of its addresses, and holding it to the key that is expected there."""

from collections.abc import Callable
from contextlib import suppress

from carioca_client.files import known_keys
from carioca_client.net.channel import Channel, LinkLost
from carioca_client.net.destination import Destination
from carioca_client.session import notices
from carioca_client.session.state import SessionOver
from carioca_protocol.keys import fingerprint

Notify = Callable[[notices.FirstContact], None]


async def open_trusted(destination: Destination, first: bool, notify: Notify) -> Channel:
    """After the `first` time, another key at an old address is just some other computer."""
    failures = []
    for address in destination.addresses:
        try:
            channel = await Channel.open(address)
        except LinkLost as lost:
            failures.append(lost)
            continue
        try:
            _check_key(destination, channel, notify)
        except SessionOver:
            channel.close()
            if first:
                raise
            failures.append(LinkLost("another_server", address=str(address)))
        else:
            destination.prefer(address)
            return channel
    raise failures[0]


def _check_key(destination: Destination, channel: Channel, notify: Notify) -> None:
    address, offered = str(channel.address), fingerprint(channel.server_key)
    place = destination.pin_as or address
    expected = destination.fingerprint or known_keys.pinned_at(place)
    if expected not in (None, offered):
        code = "wrong_fingerprint" if destination.fingerprint else "key_changed"
        raise SessionOver(code, address=address, expected=expected or "", offered=offered)
    if expected is None and offered not in known_keys.known_servers():
        notify(notices.FirstContact(offered))
    if destination.pins:
        with suppress(OSError):  # a full disk must not keep a player out of their game
            known_keys.pin(place, offered)
    destination.fingerprint = offered
