"""The flags of the commands that take a seat, and the table that they ask for."""

import argparse
from typing import Literal

from carioca_client.files.saved_rules import find_rules
from carioca_client.words.vocabulary import level_named
from carioca_client.words.wording import Words
from carioca_engine.levels import LEVEL_NAMES
from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS
from carioca_protocol.system.command_line import whole_number
from carioca_protocol.wire import requests
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name


def add_flag(
    words: Words, parser: argparse.ArgumentParser, flag: str, metavar: str | None = None
) -> None:
    """A flag that takes text, or with no `metavar` a switch."""
    if metavar:
        parser.add_argument(f"--{flag}", metavar=metavar, help=words.say(f"flags.{flag}"))
    else:
        parser.add_argument(f"--{flag}", action="store_true", help=words.say(f"flags.{flag}"))


def add_seat_flags(words: Words, parser: argparse.ArgumentParser, with_others: bool = True) -> None:
    add_flag(words, parser, "name", "NAME")
    if with_others:
        add_flag(words, parser, "table", "NAME")
        players = whole_number(words, MIN_PLAYERS, MAX_PLAYERS)
        parser.add_argument("--players", type=players, metavar="N", help=words.say("flags.players"))
    bots = whole_number(words, 0 if with_others else 1, MAX_PLAYERS - 1)
    parser.add_argument("--bots", type=bots, metavar="N", help=words.say("flags.bots"))
    for flag in (("rules", "R"), ("level", "LEVEL"), ("autoplay", "LEVEL"), ("save", "FILE")):
        add_flag(words, parser, *flag)
    add_flag(words, parser, "plain")


def new_table(
    words: Words, flags: argparse.Namespace, name: str, size: int | None, bots: int
) -> requests.Create:
    rules = find_rules(words, flags.rules or DEFAULT_PRESET)
    check_playable(rules, size)
    if size and bots >= size:
        raise Refusal("too_many_bots", players=size)
    level = level_named(flags.level or LEVEL_NAMES[0])
    if level is None:
        raise Refusal("unknown_level", text=flags.level, levels=words.say("visit.levels"))
    typed: set[Literal["rules", "size"]] = {"rules"} if flags.rules else set()
    if getattr(flags, "players", None) or flags.bots is not None:
        typed.add("size")
    name, levels = clean_name(name, MAX_TABLE_NAME), (level,) * bots
    return requests.Create(name, rules, size=size, bots=levels, insists_on=frozenset(typed))
