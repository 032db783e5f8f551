"""--public-url is given once, and can be taken back."""

import argparse
from contextlib import closing

from carioca_client.cli import web_flags
from carioca_client.net.address import Address
from carioca_client.net.destination import Destination
from carioca_client.web.far.invitation import first_details
from tests.support.languages import ENGLISH


def test_the_address_and_its_invitation_are_remembered_until_turned_off(monkeypatch):
    def details_in_place_of_a_gateway(settings, listeners, held):
        with closing(held):
            return first_details(settings).get("far")

    monkeypatch.setattr(web_flags, "OwnGateway", details_in_place_of_a_gateway)
    parser = argparse.ArgumentParser()
    parser.set_defaults(host="127.0.0.1")
    web_flags.add_web_flags(ENGLISH, parser)

    def started(*flags, serving=None):
        serving = serving or web_flags.serving_from(parser.parse_args(["--web-port", "0", *flags]))
        server = Destination([Address("127.0.0.1", 1)], "a-key")
        return web_flags.start_gateway(ENGLISH, serving, server, knows_password=False)

    assert started().invitation == ""
    invitation = started("--public-url", "Home.example.org").invitation
    assert invitation.startswith("https://home.example.org/#")
    assert started().invitation == invitation
    assert started("--public-url", "https://home.example.org/").invitation == invitation
    assert started(serving=web_flags.PRIVATELY) is None  # a game against bots
    assert started("--public-url", "off").invitation == started().invitation == ""
