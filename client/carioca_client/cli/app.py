"""`carioca app`: hosting from an icon, for someone who never sees a terminal."""

import argparse
import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from carioca_client.cli import host
from carioca_client.cli.alert import show_alert
from carioca_client.cli.errors import in_words
from carioca_client.cli.in_browser import attend_in_terminal, attend_unseen, open_in_browser
from carioca_client.cli.main import main as run_command
from carioca_client.cli.own_gateway import OwnGateway
from carioca_client.cli.own_page import ask_to_stop, running_page
from carioca_client.cli.own_server import OwnServer
from carioca_client.cli.streams import write_streams_to
from carioca_client.files.console_file import CONSOLE_FILE
from carioca_client.web.host.messages import Stopping
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.folder_lock import claim_folder, is_claimed
from carioca_protocol.system.home import home

STARTING_SECONDS = 30  # how long a second click waits for the first one's page
_PORT_TROUBLES = ("port_in_use", "port_forbidden")
QUITTING_SECONDS = 15
LOCK_FOLDER = "app"  # inside the server's folder


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    host.add_arguments(words, parser)
    parser.add_argument("--quit", action="store_true", help=words.say("flags.quit"))


def main() -> int:
    """The GUI script, `carioca-app`."""
    return run_command(["app", *sys.argv[1:]])


def run(words: Words, arguments: argparse.Namespace) -> int:
    if arguments.quit:
        _quit_the_running_one(host.server_folder(arguments))
        return 0
    if sys.stdout.isatty():  # someone typed it, and can read an error here
        _open_or_host(words, arguments)
        return 0
    folder = home() / "app"
    try:
        write_streams_to(folder)
        _open_or_host(words, arguments)
    except Exception as error:
        traceback.print_exc()
        known = isinstance(error, Refusal | OSError)
        problem = in_words(words, error) if known else words.say("hosting.unexpected")
        details = words.say("hosting.details_in", path=folder / CONSOLE_FILE)
        show_alert(words, words.say("hosting.cannot_run"), [problem, details])
        return 1
    return 0


def _quit_the_running_one(server_folder: Path) -> None:
    """Ask the app to stop until it has, since one that is still starting clears the request."""
    deadline = time.monotonic() + QUITTING_SECONDS
    while is_claimed(server_folder / LOCK_FOLDER):
        if time.monotonic() > deadline:
            raise Refusal("app_not_answering")
        ask_to_stop(server_folder)
        time.sleep(0.1)


def _open_or_host(words: Words, flags: argparse.Namespace) -> None:
    """Two clicks make one host: the first holds a lock from its start, and the second waits."""
    folder = host.server_folder(flags)
    deadline = time.monotonic() + STARTING_SECONDS
    while not (page := running_page(folder)):
        if _host_if_first(words, flags, folder / LOCK_FOLDER):
            return
        if time.monotonic() > deadline:
            raise Refusal("app_not_answering")
        time.sleep(0.1)
    if sys.stdout.isatty() and _has_settings(words, flags):
        print(words.say("hosting.already_open"))
    if not page.is_opening() and not open_in_browser(link := page.new_link()):
        _say_what_to_open(words, link)


def _has_settings(words: Words, flags: argparse.Namespace) -> bool:
    """Whether any flag was given that only a start can apply."""
    host.add_arguments(words, parser := argparse.ArgumentParser())
    defaults = vars(parser.parse_args([]))
    return any(vars(flags)[flag] != value for flag, value in defaults.items() if flag != "data")


def _host_if_first(words: Words, flags: argparse.Namespace, lock_folder: Path) -> bool:
    if is_claimed(lock_folder):
        return False
    try:
        lock = claim_folder(lock_folder)
    except Refusal:
        return False

    def attend(server: OwnServer, gateway: OwnGateway, tips: Sequence[str]) -> Stopping:
        if sys.stdout.isatty():
            return attend_in_terminal(words, server, gateway, tips)
        return attend_unseen(server, gateway, lambda link: _say_what_to_open(words, link))

    with closing(lock):
        try:
            host.host_in_browser(words, flags, attend, page_asks_name=True)
        except Refusal as why:
            if why.details.get("cause") not in _PORT_TROUBLES or flags.port:
                raise
            # Only terminals need the server's usual port, and there is nowhere to type another.
            flags.port = "0"
            host.host_in_browser(words, flags, attend, page_asks_name=True)
    return True


def _say_what_to_open(words: Words, link: str) -> None:
    text = words.say("hosting.open_yourself", address=link)
    if sys.stdout.isatty():
        print(text)
    else:
        show_alert(words, "Carioca", [text])


if __name__ == "__main__":
    sys.exit(main())
