"""One search for a server that has moved serves all who share its destination."""

from dataclasses import replace
from types import SimpleNamespace

import trio

from carioca_client.net import discovery
from carioca_client.net.address import Address
from carioca_client.net.destination import Destination
from carioca_client.net.following import follow_the_server

OLD, NEW, ANOTHERS = (Address(f"192.0.2.{last}", 7474) for last in (1, 2, 3))


async def test_a_gateways_guests_learn_where_their_own_server_went(monkeypatch, autojump_clock):
    found = [
        SimpleNamespace(fingerprint="another", addresses=[ANOTHERS]),
        SimpleNamespace(fingerprint="ours", addresses=[NEW]),
    ]
    monkeypatch.setattr(discovery, "find_servers", lambda: found)
    gateways = Destination([OLD], "ours")
    guests = replace(gateways, searches=False)
    guests.prefer(OLD)  # as at each login
    with trio.CancelScope() as following:
        await follow_the_server(gateways, lambda: True, moved=following.cancel)
    assert guests.addresses == [NEW, OLD]
