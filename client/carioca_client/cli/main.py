"""`carioca` and `carioca-client`: pick the command, and turn errors into one line."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise

from carioca_client.cli.errors import in_words
from carioca_client.cli.printing import print_fitted
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import folded, nearest, quoted
from carioca_protocol.system import command_line
from carioca_protocol.system.catalogue import LANGUAGES
from carioca_protocol.wire.names import printable

COMMANDS = (
    "play",
    "host",
    "app",
    "shortcut",
    "join",
    "web",
    "tutorial",
    "rules",
    "check",
    "simulate",
    "audit",
    "replay",
    "review",
    "games",
    "standings",
)
_THAT_DRAW = ("play", "host", "app", "join", "web", "tutorial", "replay")
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if None in (sys.stdin, sys.stdout, sys.stderr):  # it was started from an icon
        from carioca_client.cli.streams import fill_missing_streams

        fill_missing_streams()
    return _choose_and_run(arguments)


@command_line.quiet_if_unread
def _choose_and_run(arguments: Sequence[str] | None) -> int:
    rest = list(sys.argv[1:] if arguments is None else arguments)
    words = Words(command_line.begin(rest))
    names = {folded(_named(command, each)): command for each in LANGUAGES for command in COMMANDS}
    typed = _without_language(rest)
    if not typed or _asks_for_help(typed[0]) or typed in (["-h"], ["--help"]):
        print_fitted(_overview(words))
        return 0
    if "--version" in typed:
        command_line.new_parser(words, "carioca", "").parse_args(["--version"])
    found = typed[:1]
    if typed[0].startswith("-"):  # flags may come first, if only one word could be the command
        found = [word for word in typed if folded(word) in names]
    if len(found) != 1:
        problem = words.say("flags.command_first")
    elif command := names.get(folded(found[0])):
        rest.remove(found[0])
        return _run(words, command, f"carioca {folded(found[0])}", rest)
    else:
        text = printable(quoted(found[0]))
        problem = words.say("flags.no_command", text=text, nearest=nearest(found[0], names))
    print_fitted(problem, sys.stderr)
    return 2


@command_line.quiet_if_unread
def client_main(arguments: Sequence[str] | None = None) -> int:
    rest = sys.argv[1:] if arguments is None else arguments
    words = Words(command_line.begin(rest))
    return _run(words, "join", "carioca-client", rest)


def _without_language(arguments: list[str]) -> list[str]:
    return [
        word
        for before, word in pairwise(["", *arguments])
        if "--lang" not in (before, word.partition("=")[0])
    ]


def _asks_for_help(word: str) -> bool:
    return folded(word) in (_named("help", language) for language in LANGUAGES)


def _named(command: str, language: str) -> str:
    return str(Words(language).area("flags")[f"name_{command}"])


def _overview(words: Words) -> str:
    lines = [words.say("flags.overview"), ""]
    for command in COMMANDS:
        names = " | ".join(dict.fromkeys([command, _named(command, words.language)]))
        lines.append(f"  carioca {names:<20} {words.say(f'flags.about_{command}')}")
    return "\n".join([*lines, "", words.say("flags.more_help")])


def _run(words: Words, command: str, program: str, arguments: Sequence[str]) -> int:
    try:
        module = import_module(f"carioca_client.cli.{command}")
        parser = command_line.new_parser(words, program, words.say(f"flags.about_{command}"))
        module.add_arguments(words, parser)
        if command in _THAT_DRAW:
            parser.add_argument("--ascii", action="store_true", help=words.say("flags.ascii"))
        flags = parser.parse_args(arguments)
        if command in _THAT_DRAW and flags.ascii:
            os.environ["CARIOCA_ASCII"] = "1"  # so a replay opened from a game has it too
        status: int = module.run(words, flags)
        sys.stdout.flush()
    except* KeyboardInterrupt:
        status = INTERRUPTED
    except* (Refusal, OSError) as group:
        if command_line.is_unread(group):
            raise
        print_fitted(in_words(words, group), sys.stderr)
        status = 1
    return status
