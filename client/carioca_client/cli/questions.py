"""The few things asked on the command line before the screen opens."""

import getpass
import signal
import sys
from collections.abc import Callable

from carioca_client.terminal.keyboard import make_keypad_numeric
from carioca_client.words.typed_cards import MAX_TYPED
from carioca_client.words.vocabulary import yes_or_no
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import clean_player_name


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(prompt: str) -> str:
    return _answer(input, prompt).strip()


def agrees(words: Words, prompt: str, usual: bool) -> bool:
    while line := ask(prompt):
        if answer := yes_or_no(words, line[:MAX_TYPED]):
            return answer == "yes"
    return usual


def ask_name(words: Words) -> str:
    while can_ask():
        try:
            return clean_player_name(ask(words.say("visit.ask_name")))
        except Refusal as refusal:
            print(words.explain(refusal))
    return words.say("visit.default_name")


def ask_password(words: Words) -> str:
    return _answer(getpass.getpass, words.say("visit.ask_password"))


def _answer(read: Callable[[str], str], prompt: str) -> str:
    make_keypad_numeric()
    # Ending by an exception lets `getpass` turn the terminal's echo back on.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return read(prompt + " ")
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        signal.signal(signal.SIGTERM, before)
