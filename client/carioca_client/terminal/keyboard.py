"""The keyboard, where prompt-toolkit does not look after it."""

import sys
from collections.abc import Generator

from carioca_client.words.typed_cards import MAX_TYPED

_NUMERIC_KEYPAD = "\x1b>"


def make_keypad_numeric() -> None:
    """An earlier program may have left the keypad sending escape codes in place of digits."""
    if sys.platform != "win32" and sys.stdin.isatty() and sys.stdout.isatty():
        print(_NUMERIC_KEYPAD, end="", flush=True)


def typed_lines() -> Generator[str, None, None]:
    """The lines of input. A line that is too long is cut just past the limit, to be refused."""
    # Python aborts at exit if a thread is still reading `sys.stdin`, so this has its own file.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as typed:
        while line := typed.readline(MAX_TYPED + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = typed.readline(2**16)
            yield line.rstrip("\n")
