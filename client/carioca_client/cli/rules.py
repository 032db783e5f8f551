"""`carioca rules`: list the rules, explain or validate some, or start a file of one's own."""

import argparse
import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from carioca_client.cli.printing import as_argument, terminal_width
from carioca_client.files.saved_rules import find_rules, known_rules
from carioca_client.words.rules_words import about_ruleset, rules_in_words
from carioca_client.words.starter_file import starter_file
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.examples import EXAMPLES, example
from carioca_engine.rules.house_rules import unused_settings
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.rules_file import nearest_preset, settings_of
from carioca_engine.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS, Rules
from carioca_engine.rules.vocabulary import spelled
from carioca_protocol.wire.names import printable


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="R", help=words.say("rulesets.help_rules"))
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=words.say("rulesets.help_json"))
    file, about = words.say("rulesets.file"), words.say("rulesets.help_new")
    output.add_argument("--new", nargs="?", const="", metavar=file, help=about)


def run(words: Words, arguments: argparse.Namespace) -> int:
    if arguments.new is not None:
        file = arguments.new or words.say("rulesets.usual_file")
        _write_starter(words, find_rules(words, arguments.rules or DEFAULT_PRESET), file)
    elif arguments.rules is None:
        _list(words, arguments.json)
    else:
        rules = find_rules(words, arguments.rules)
        if arguments.json:
            print(json.dumps({"name": rules.name} | settings_of(rules)))
        else:
            _explain(words, rules)
    return 0


def _write_starter(words: Words, rules: Rules, file: str) -> None:
    path = Path(file if Path(file).suffix else f"{file}.toml")
    try:
        with path.open("x", encoding="utf-8") as starter:
            starter.write(starter_file(words, rules))
    except FileExistsError:
        raise Refusal("starter_exists", file=str(path)) from None
    print(words.say("rulesets.written", file=as_argument(path)))


def _list(words: Words, as_json: bool) -> None:
    described = {name: about_ruleset(words, name) for name in known_rules()}
    if as_json:
        print(json.dumps([{"name": name, "about": about} for name, about in described.items()]))
        return
    width = max(map(len, described)) + 2
    for name, about in described.items():
        _print_wrapped(about, printable(name).ljust(width))
    print(f"\n{words.say('rulesets.next')}")


def _explain(words: Words, rules: Rules) -> None:
    base, changes = nearest_preset(rules)
    keys = ", ".join(spelled(key, words.language) for key in changes)
    about = "changed" if keys else "unchanged"
    if rules.name == base or (rules.name in EXAMPLES and rules == example(rules.name)):
        about = rules.name
    _print_wrapped(f"{rules.name}: {words.say(f'rulesets.{about}', base=base, keys=keys)}")
    print()
    for line in rules_in_words(words, rules):
        _print_wrapped(line, "- ")
    unused = (spelled(key, words.language) for key in unused_settings(rules) if key in changes)
    for note in (
        *(words.say("rulesets.unused", key=key) for key in unused),
        *_table_limits(words, rules),
    ):
        print()
        _print_wrapped(note)


def _table_limits(words: Words, rules: Rules) -> Iterator[str]:
    refusals = {}
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        try:
            check_playable(rules, players)
        except Refusal as refusal:
            refusals[str(players)] = words.explain(refusal)
    if refusals:
        why = next(iter(refusals.values()))
        yield words.say("rulesets.not_for", players=", ".join(refusals), why=why)


def _print_wrapped(text: str, label: str = "") -> None:
    width = terminal_width()
    margin = " " * len(label)
    print(textwrap.fill(label + text, width, subsequent_indent=margin, break_on_hyphens=False))
