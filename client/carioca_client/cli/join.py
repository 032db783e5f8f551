"""`carioca-client`: play on someone's server."""

import argparse
from contextlib import suppress

from msgspec import structs

from carioca_client.cli import questions
from carioca_client.cli.client_run import ClientRun
from carioca_client.cli.connecting import connecting
from carioca_client.cli.printing import print_fitted
from carioca_client.cli.seat_flags import add_flag, add_seat_flags, new_table
from carioca_client.files.preferences import Preferences
from carioca_client.net.address import Address, read_address
from carioca_client.net.destination import Destination
from carioca_client.session import notices
from carioca_client.session.session import Entry, Session
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import read_fingerprint
from carioca_protocol.wire import requests


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address", nargs="?", metavar="HOST[:PORT]", help=words.say("flags.address")
    )
    add_seat_flags(words, parser)
    for flag in (("code", "CODE"), ("watch",), ("fingerprint", "FP"), ("password", "WORD")):
        add_flag(words, parser, *flag)


def run(words: Words, arguments: argparse.Namespace) -> int:
    first_table = _first_table(words, arguments)
    expected = read_fingerprint(arguments.fingerprint) if arguments.fingerprint else None
    addresses = [read_address(arguments.address)] if arguments.address else search(words)
    destination = Destination(addresses, expected, arguments.password or "")
    player = ClientRun(words, arguments)
    while True:
        session = player.session(first_table)
        _remember_once_online(session, addresses[0])
        try:
            player.run(session, connecting(session, destination))
        except Refusal as refusal:
            if not (questions.can_ask() and ask_to_mend(words, refusal, destination)):
                raise
        else:
            return 0


def _first_table(words: Words, flags: argparse.Namespace) -> Entry | None:
    makes_one = flags.rules or flags.players or flags.bots is not None or flags.level
    if not flags.table and (makes_one or flags.watch):
        raise Refusal("needs_table_flag")
    if not (flags.table or flags.code):
        return None
    if flags.watch or not flags.table:
        return requests.Join(flags.table or "", flags.code or "", flags.watch)
    bots = flags.bots or 0
    # Nobody is there to type "start" for a bot, and whoever asks only for bots wants only them.
    size = flags.players or (max(2, bots + 1) if bots or flags.autoplay else None)
    table = new_table(words, flags, flags.table, size, bots)
    return structs.replace(table, or_join=True, code=flags.code or "")


def search(words: Words) -> list[Address]:
    from carioca_client.net.discovery import find_servers

    print(words.say("visit.searching"), flush=True)
    servers, last = find_servers(), Preferences.load().server
    if not servers and last:
        with suppress(Refusal):  # what was remembered may have been spoilt since
            address = read_address(last)
            print(words.say("visit.trying_last", address=address), flush=True)
            return [address]
    if not servers:
        raise Refusal("no_servers_found")
    for number, server in enumerate(servers, 1):
        print(f"  {number}. {server.name}", *server.addresses, server.fingerprint, sep="  ")
    choices = {str(number): server for number, server in enumerate(servers, 1)}
    choice = "1" if len(servers) == 1 else ""
    while choice not in choices:
        if not questions.can_ask():
            raise Refusal("several_servers")
        choice = questions.ask(words.say("visit.ask_server"))
    return choices[choice].addresses


def _remember_once_online(session: Session, address: Address) -> None:
    def remember(notice: notices.Notice) -> None:
        if isinstance(notice, notices.LinkChanged) and session.online:
            preferences = Preferences.load()
            preferences.server = str(address)
            preferences.save()

    session.listeners.append(remember)


def ask_to_mend(words: Words, refusal: Refusal, destination: Destination) -> bool:
    """Ask the player for what would get them in. False if nothing would, or they decline."""
    if refusal.code in ("needs_password", "wrong_password"):
        if refusal.code == "wrong_password":
            print(words.explain(refusal))
        destination.password = questions.ask_password(words)
        return bool(destination.password)
    if refusal.code == "key_changed":
        print_fitted(words.say("visit.key_changed", **refusal.details))
        if not questions.agrees(words, words.say("visit.ask_new_key"), usual=False):
            raise Refusal("key_declined")
        # The old server's password is not for whoever has its address now.
        destination.fingerprint, destination.password = str(refusal.details["offered"]), ""
        return True
    return False
