"""`carioca web`: serve the page for a server that runs elsewhere, or by itself."""

import argparse
from contextlib import closing, suppress

import trio

from carioca_client.cli import join, questions
from carioca_client.cli.gateway_screen import GatewayScreen
from carioca_client.cli.host import keep_awake
from carioca_client.cli.in_browser import POLL_SECONDS
from carioca_client.cli.seat_flags import add_flag
from carioca_client.cli.web_flags import add_web_flags, serving_from, start_gateway
from carioca_client.files.server_games import own_server_folder
from carioca_client.net.address import read_address
from carioca_client.net.destination import Destination
from carioca_client.net.trust import open_trusted
from carioca_client.web.settings import HostedServer
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.system.key_files import stored_key


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    help_text = words.say("flags.address")
    parser.add_argument("address", nargs="?", metavar="HOST[:PORT]", help=help_text)
    add_flag(words, parser, "host", "H")
    add_web_flags(words, parser)


def run(words: Words, arguments: argparse.Namespace) -> int:
    serving = serving_from(arguments)
    addresses = [read_address(arguments.address)] if arguments.address else join.search(words)
    server = Destination(addresses)
    _accept_key(words, server)
    gateway = start_gateway(
        words, serving, server, knows_password=False, hosted=_hosted_here(server)
    )
    with closing(gateway), keep_awake():
        tip = words.say("web.serving", address=addresses[0], fingerprint=server.fingerprint)
        screen = GatewayScreen(words, gateway, [tip])
        while not screen.has_quit:
            screen.attend(POLL_SECONDS)
    return 0


def _hosted_here(server: Destination) -> HostedServer | None:
    """If the server is this user's own, its people, games and backups can be managed too."""
    key_file = own_server_folder() / "server-key.pem"
    with suppress(Refusal, OSError):
        if (
            key_file.exists()
            and fingerprint(public_key(stored_key(key_file))) == server.fingerprint
        ):
            return HostedServer(own_server_folder())
    return None


def _accept_key(words: Words, server: Destination) -> None:
    """Check and pin the server's key on behalf of all the guests."""

    async def meet() -> None:
        (await open_trusted(server, first=True, notify=lambda first_contact: None)).close()

    while True:
        try:
            return trio.run(meet)
        except Refusal as refusal:
            if not (questions.can_ask() and join.ask_to_mend(words, refusal, server)):
                raise
