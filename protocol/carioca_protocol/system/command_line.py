"""What every command does before it reads its arguments: choose a language, and speak it."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from carioca_protocol.system.catalogue import LANGUAGES, Catalogue, system_language

Arguments = ParamSpec("Arguments")

# Importing and serving make many objects and little garbage. Python's usual 700 costs a tenth more.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def quiet_if_unread(main: Callable[Arguments, int]) -> Callable[Arguments, int]:
    """End without a traceback if whatever reads the output has gone, as `head` does."""

    @wraps(main)
    def quiet(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> int:
        try:
            try:
                return main(*arguments, **keywords)
            finally:
                sys.stdout.flush()
        except (OSError, ExceptionGroup) as error:
            if not is_unread(error):
                raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for Python's last flush
        return 1

    return quiet


def is_unread(error: BaseException) -> bool:
    """Whether the error means only that the output's reader has gone."""
    if isinstance(error, BaseExceptionGroup):
        return all(map(is_unread, error.exceptions))
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def begin(arguments: Sequence[str]) -> str:
    """Set up the collector, the standard streams and argparse. Returns the language to speak."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # sweeping up at the exit takes a tenth of a short command
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    early = argparse.ArgumentParser(add_help=False, exit_on_error=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    chosen = early.parse_known_args(arguments)[0].lang
    language: str = chosen if chosen in LANGUAGES else system_language()
    if language != "en":
        # argparse looks its own phrases up through gettext's `_`, and ships no translations.
        phrases = Catalogue(Path(__file__).parent / "locales", language).area("argparse")
        vars(argparse)["_"] = lambda phrase: phrases.get(phrase, phrase)
    return language


def new_parser(catalogue: Catalogue, program: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(program, description=description, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=catalogue.say("flags.lang"))
    parser.add_argument("--version", action=_Version, nargs=0, help=catalogue.say("flags.version"))
    return parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"carioca {version('carioca')}")
        parser.exit()


def whole_number(catalogue: Catalogue, least: int, most: int) -> Callable[[str], int]:
    """An argument's `type`."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(catalogue.say("flags.between", least=least, most=most))
        return int(text)

    return read
