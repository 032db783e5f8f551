"""`carioca host`: serve the LAN and sit at a table, in one window."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs
from wakepy import Mode, keep

from carioca_client.cli import web_flags
from carioca_client.cli.client_run import ClientRun
from carioca_client.cli.connecting import connecting_to_own
from carioca_client.cli.in_browser import attend_in_terminal
from carioca_client.cli.own_gateway import OwnGateway
from carioca_client.cli.own_page import withdraw_page
from carioca_client.cli.own_server import OwnServer
from carioca_client.cli.seat_flags import add_flag, add_seat_flags, new_table
from carioca_client.cli.web_flags import Serving
from carioca_client.files.backups import restore
from carioca_client.files.rules_shelf import HostsRules, keep_last_rules, last_rules
from carioca_client.files.server_games import own_server_folder
from carioca_client.net.address import Address
from carioca_client.presenter.host.arrivals import arrival_tips
from carioca_client.terminal.invitation import print_code
from carioca_client.web.host.messages import Stopping
from carioca_client.web.ports import ANY_PORT
from carioca_client.web.settings import HostedServer, Owner
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_protocol.system.home import typed_path
from carioca_protocol.wire import requests

_EVERYWHERE = ("", "0.0.0.0", "::")
_SERVER_FLAGS = {
    "host": "H",
    "port": "P",
    "bot-delay": "SECONDS",
    "password": "WORD",
    "config": "FILE",
}

# It is given what is running and the lines for a terminal, and returns when the host stops.
Attend = Callable[[OwnServer, OwnGateway, Sequence[str]], Stopping]


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add_seat_flags(words, parser)
    for flag, metavar in (*_SERVER_FLAGS.items(), ("data", "DIR"), ("no-advertise", None)):
        add_flag(words, parser, flag, metavar)
    for switch in ("browser", "no-web"):
        parser.add_argument(f"--{switch}", action="store_true", help=words.say(f"web.{switch}"))
    web_flags.add_web_flags(words, parser)


def run(words: Words, arguments: argparse.Namespace) -> int:
    if arguments.no_web and arguments.public_url:
        raise Refusal("web_flags_clash", first="--public-url", second="--no-web")
    if arguments.browser:
        host_in_browser(words, arguments, partial(attend_in_terminal, words))
    else:
        _host_in_terminal(words, arguments)
    return 0


def server_folder(flags: argparse.Namespace) -> Path:
    return typed_path(flags.data) if flags.data else own_server_folder()


def host_in_browser(
    words: Words, flags: argparse.Namespace, attend: Attend, page_asks_name: bool = False
) -> None:
    """If the host restores a backup, everything is stopped for it and then started again."""
    if flags.autoplay or flags.no_web:
        other = "--no-web" if flags.no_web else "--autoplay"
        raise Refusal("web_flags_clash", first="--browser", second=other)
    serving = web_flags.serving_from(flags)
    report: Sequence[str] = ()
    while True:
        player = ClientRun(words, flags, page_asks_name)
        table, tips = _first_table(words, flags, player.name)
        with ExitStack() as held:
            hosted = _RunningServer(words, flags, held)
            prepare = player.follow, partial(keep_last_rules, language=words.language)
            tips += [*report, *hosted.warnings]
            owner = Owner(player.name, table, _saved_games_first(flags), prepare, tips)
            gateway = hosted.start_gateway(serving, owner=owner)
            stopping = attend(hosted.server, gateway, [*hosted.terminal_tips, *tips])
        if stopping.backup is None:
            return
        report = restore(server_folder(flags), stopping.backup, words.language).lines


def _host_in_terminal(words: Words, flags: argparse.Namespace) -> None:
    serving = None if flags.no_web else web_flags.serving_from(flags)
    player = ClientRun(words, flags)
    player.rules = HostsRules(reads_any_file=True)
    table, tips = _first_table(words, flags, player.name)
    with ExitStack() as held:
        hosted = _RunningServer(words, flags, held)
        player.tips += [*hosted.terminal_tips, *hosted.warnings, *tips]
        if serving:
            _serve_page(words, serving, hosted, player, held)
        if flags.autoplay:
            print_code(qr_codes.for_anyone() if (qr_codes := player.qr_codes()) else ())
            print(*player.tips, sep="\n", flush=True)
        session = player.session(table)
        session.saved_games_first = _saved_games_first(flags)
        if not flags.autoplay:
            keep_last_rules(session, words.language)
        with hosted.server.outliving_the_seat(only_if_it_fails=bool(flags.autoplay)):
            player.run(session, connecting_to_own(session, hosted.server, hosted.ready))


def _first_table(
    words: Words, flags: argparse.Namespace, hosts_name: str
) -> tuple[requests.Create, list[str]]:
    """The table, and the tips about it. While the host has no name, neither has their table."""
    name = flags.table or hosts_name
    table = new_table(words, flags, name or "Carioca", flags.players, flags.bots or 0)
    table = structs.replace(table, name=table.name if name else "", or_join=bool(flags.table))
    last = None if flags.rules or flags.autoplay else last_rules()
    if last is None or last.name == DEFAULT_PRESET:
        return table, []
    try:
        check_playable(last, flags.players)
    except Refusal:  # they are not for so many players
        return table, []
    return structs.replace(table, rules=last), [words.say("hosting.last_rules")]


def _saved_games_first(flags: argparse.Namespace) -> bool:
    return not (flags.table or flags.rules or flags.players)


class _RunningServer:
    """The host's server, on a computer that is kept awake, for as long as `held` is open."""

    def __init__(self, words: Words, flags: argparse.Namespace, held: ExitStack) -> None:
        self._words, self._flags, self._folder = words, flags, server_folder(flags)
        server = OwnServer(words, self._folder, _server_flags(flags))
        self.server = held.enter_context(closing(server))
        awake = held.enter_context(keep_awake())
        self.ready = ready = server.wait_until_ready()
        withdraw_page(self._folder)
        self._details = [words.say("visit.guests_type", address=each) for each in ready.addresses]
        self._details.append(words.say("visit.own_fingerprint", fingerprint=ready.fingerprint))
        self.warnings = [*server.warnings]
        self._keeps_awake = bool(awake.active)
        sleep = [] if awake.active else [words.say("hosting.cannot_keep_awake")]
        self.terminal_tips = [*self._details, *sleep]  # the page has places of its own for these
        if server.host in _EVERYWHERE:  # the host's own seat must outlast a change of Wi-Fi
            ready.addresses.insert(0, Address("127.0.0.1", ready.addresses[0].port))

    def start_gateway(
        self, serving: Serving, owner: Owner | None = None, terminal_name: str = ""
    ) -> OwnGateway:
        port = ANY_PORT if serving.port is None and self._flags.port == "0" else serving.port
        return web_flags.start_gateway(
            self._words,
            replace(serving, host=self.server.host.lower(), port=port),
            self.ready,
            knows_password=True,
            owner=owner,
            terminal_name=terminal_name,
            hosted=HostedServer(self._folder, self._details, self._keeps_awake),
        )


def keep_awake() -> Mode:
    """On Windows the screen stays on too: once it is dark, a modern laptop sleeps regardless."""
    return (keep.presenting if sys.platform == "win32" else keep.running)(on_fail="pass")


def _server_flags(arguments: argparse.Namespace) -> list[str]:
    given = {flag: getattr(arguments, flag.replace("-", "_")) for flag in _SERVER_FLAGS}
    flags = [f"--{flag}={value}" for flag, value in given.items() if value is not None]
    return [*flags, "--no-advertise"] if arguments.no_advertise else flags


def _serve_page(
    words: Words, serving: Serving, hosted: _RunningServer, player: ClientRun, held: ExitStack
) -> None:
    try:
        gateway = hosted.start_gateway(serving, terminal_name=player.name)
    except Refusal as why:
        if serving.port:  # otherwise nothing was asked of the page, and the terminals can play
            raise
        player.tips.append(words.explain(why))
    else:
        held.callback(gateway.close)
        player.desk = gateway
        player.tips[:0] = arrival_tips(words, gateway.view)
