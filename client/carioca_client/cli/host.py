"""`carioca host`: serve the LAN and sit at a table, in one window."""

import argparse
from contextlib import ExitStack, closing
from dataclasses import replace

from msgspec import structs
from wakepy import keep

from carioca_client.cli import web_flags
from carioca_client.cli.client_run import ClientRun
from carioca_client.cli.connecting import connecting_to_own
from carioca_client.cli.gateway_screen import play_in_browser
from carioca_client.cli.invitations import Invitations
from carioca_client.cli.own_server import OwnServer
from carioca_client.cli.seat_flags import add_flag, add_seat_flags, new_table
from carioca_client.cli.web_flags import Serving
from carioca_client.files.server_games import own_server_folder
from carioca_client.net.address import Address
from carioca_client.net.destination import Destination
from carioca_client.terminal.invitation import print_code
from carioca_client.web.ports import ANY_PORT
from carioca_client.web.settings import Owner
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import typed_path

_EVERYWHERE = ("", "0.0.0.0", "::")
_SERVER_FLAGS = {
    "host": "H",
    "port": "P",
    "bot-delay": "SECONDS",
    "password": "WORD",
    "config": "FILE",
}


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add_seat_flags(words, parser)
    for flag, metavar in (*_SERVER_FLAGS.items(), ("data", "DIR"), ("no-advertise", None)):
        add_flag(words, parser, flag, metavar)
    for switch in ("browser", "no-web"):
        parser.add_argument(f"--{switch}", action="store_true", help=words.say(f"web.{switch}"))
    web_flags.add_web_flags(words, parser)


def run(words: Words, arguments: argparse.Namespace) -> int:
    if arguments.browser and (arguments.autoplay or arguments.no_web):
        other = "--no-web" if arguments.no_web else "--autoplay"
        raise Refusal("web_flags_clash", first="--browser", second=other)
    serving = None if arguments.no_web else web_flags.serving_from(arguments)
    player = ClientRun(words, arguments)
    name = arguments.table or player.name
    table = new_table(words, arguments, name, arguments.players, arguments.bots or 0)
    table = structs.replace(table, or_join=bool(arguments.table))
    saved_games_first = not (arguments.table or arguments.rules or arguments.players)
    folder = typed_path(arguments.data) if arguments.data else own_server_folder()
    with ExitStack() as held:
        server = held.enter_context(closing(OwnServer(words, folder, _server_flags(arguments))))
        awake = held.enter_context(keep.running(on_fail="pass"))
        ready = server.wait_until_ready()
        tips = [words.say("visit.guests_type", address=each) for each in ready.addresses]
        tips += [
            words.say("visit.own_fingerprint", fingerprint=ready.fingerprint),
            *server.warnings,
        ]
        if not awake.active:
            tips.append(words.say("hosting.cannot_keep_awake"))
        if server.host in _EVERYWHERE:  # the host's own seat must outlast a change of Wi-Fi
            ready.addresses.insert(0, Address("127.0.0.1", ready.addresses[0].port))
        if serving:
            port = ANY_PORT if serving.port is None and arguments.port == "0" else serving.port
            serving = replace(serving, host=server.host.lower(), port=port)
        if serving and arguments.browser:
            owner = Owner(player.name, table, saved_games_first, prepare=[player.follow])
            play_in_browser(words, serving, server, ready, owner, tips)
        player.tips += tips
        if serving:
            _serve_page(words, serving, ready, player, held)
        if arguments.autoplay:
            print_code(player.invite("").code if player.invite else ())
            print(*player.tips, sep="\n", flush=True)
        session = player.session(table)
        session.saved_games_first = saved_games_first
        with server.outliving_the_seat(only_if_it_fails=bool(arguments.autoplay)):
            player.run(session, connecting_to_own(session, server, ready))
    return 0


def _server_flags(arguments: argparse.Namespace) -> list[str]:
    given = {flag: getattr(arguments, flag.replace("-", "_")) for flag in _SERVER_FLAGS}
    flags = [f"--{flag}={value}" for flag, value in given.items() if value is not None]
    return [*flags, "--no-advertise"] if arguments.no_advertise else flags


def _serve_page(
    words: Words, serving: Serving, server: Destination, player: ClientRun, held: ExitStack
) -> None:
    try:
        gateway = web_flags.start_gateway(words, serving, server, knows_password=True)
    except Refusal as why:
        if serving.port:  # otherwise nothing was asked of the page, and the terminals can play
            raise
        player.tips.append(words.explain(why))
    else:
        held.callback(gateway.close)
        player.invite = invitations = Invitations(words, gateway)
        player.tips[:0] = invitations.tips()
