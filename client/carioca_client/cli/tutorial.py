"""`carioca tutorial`: a guided hand."""

import argparse

from carioca_client.cli.questions import can_ask
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.actions import StartTutorial
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help=words.say("tutorial.plain_flag"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    if arguments.plain or not can_ask():
        _in_lines(Presenter(Words(words.language, Medium.PLAIN), None))
    else:
        _on_the_screen(Presenter(words, None))
    return 0


def _on_the_screen(presenter: Presenter) -> None:
    import asyncio

    from carioca_client.terminal.screen.app import show
    from carioca_client.terminal.screen.controls import Screen

    closed = asyncio.Event()
    presenter.listeners.append(lambda: closed.set() if presenter.closed else None)
    presenter.act(StartTutorial())
    asyncio.run(show(Screen(presenter), closed.wait))


def _in_lines(presenter: Presenter) -> None:
    from carioca_client.terminal.keyboard import typed_lines
    from carioca_client.terminal.printer import Printer

    printer = Printer(presenter)
    presenter.act(StartTutorial())
    printer.prompt()
    for line in typed_lines():
        printer.enter(line)
        if presenter.closed or presenter.scene().room:
            return
