"""What a table's creator may change in its set-up before the start."""

import secrets
from collections.abc import Container, Sequence
from itertools import count

from msgspec import structs

from carioca_engine.bots import LEVELS
from carioca_engine.levels import MEDIUM
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import check_received
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS, Rules
from carioca_engine.rules.starting_scores import with_starting_scores
from carioca_protocol.wire import requests
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.setup import SeatSetup, Setup

FILLER_LEVEL = MEDIUM
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"  # none that is mistaken for another when read out
CODE_LENGTH = 5


def set_rules(setup: Setup, rules: Rules) -> None:
    check_received(rules)
    check_playable(rules, setup.size)
    setup.rules = rules


def set_options(setup: Setup, options: TableOptions) -> None:
    code = setup.code or "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    setup.options, setup.code = options, code if options.private else ""
    setup.prepared_by = (setup.prepared_by or setup.creator) if options.kept else b""


def add_bot(setup: Setup, level: str, other_names: Sequence[str]) -> None:
    if level not in LEVELS:
        raise Refusal("unknown_level", text=level, levels=", ".join(LEVELS))
    if setup.is_full:
        raise Refusal("table_full")
    setup.places.append(SeatSetup(unused_bot_name([*other_names, *setup.names]), bot=level))


def set_as_insisted(
    setup: Setup, request: requests.Create, creator: bytes, watching: Sequence[str]
) -> None:
    """Give a waiting room the rules and size that its creator now asks for. Its people stay."""
    is_resized = "size" in request.insists_on
    rules = request.rules if "rules" in request.insists_on else setup.rules
    check_received(rules)
    check_playable(rules, request.size if is_resized else setup.size)
    if is_resized:
        people = [place for place in setup.places if place.key]
        keys = {creator, *(place.key for place in people)}  # the creator may have yet to sit
        free_seats = (request.size or MAX_PLAYERS) - len(keys)
        if free_seats < 0:
            raise Refusal("table_full")
        resized = structs.replace(setup, places=people, size=request.size)
        for level in request.bots[:free_seats]:
            add_bot(resized, level, watching)
        setup.places, setup.size = resized.places, resized.size
    setup.rules = rules


def unused_bot_name(names: Sequence[str]) -> str:
    taken = set(map(likeness, names))
    return next(f"Bot {n}" for n in count(1) if likeness(f"Bot {n}") not in taken)


def close_ranks(setup: Setup, present: Container[bytes], watching: Sequence[str]) -> None:
    """Drop the seats of those who are not there. Someone left alone gets a bot."""
    setup.places[:] = [place for place in setup.places if place.key in present]
    setup.size = max(MIN_PLAYERS, len(setup.places))
    _drop_spare_head_starts(setup, setup.size)
    if len(setup.places) < MIN_PLAYERS:
        add_bot(setup, FILLER_LEVEL, watching)


def _drop_spare_head_starts(setup: Setup, players: int) -> None:
    if len(setup.rules.starting_scores) > players:
        setup.rules = with_starting_scores(setup.rules, setup.rules.starting_scores[:players])


def place_named(setup: Setup, name: str) -> SeatSetup:
    for place in setup.places:
        if place.name == name:
            return place
    raise Refusal("no_such_seat")


def apply_control(setup: Setup, request: requests.Control, watching: Sequence[str]) -> None:
    match request:
        case requests.AddBot(level):
            add_bot(setup, level, watching)
        case requests.RemoveSeat(name):
            setup.places.remove(place_named(setup, name))
        case requests.MoveSeat(name, to):
            place = place_named(setup, name)
            if to >= len(setup.places):
                raise Refusal("no_such_seat")
            setup.places.remove(place)
            setup.places.insert(to, place)
        case requests.SetSeat(name, timed, hints):
            place = place_named(setup, name)
            place.timed, place.hints = timed, hints
        case requests.SetRules(rules):
            set_rules(setup, rules)
        case requests.SetOptions(options):
            set_options(setup, options)
        case requests.Start():
            players = setup.size or len(setup.places)
            if players < MIN_PLAYERS:
                raise Refusal("needs_company")
            _drop_spare_head_starts(setup, players)
            check_playable(setup.rules, players)
            while len(setup.places) < players:
                add_bot(setup, FILLER_LEVEL, watching)
            setup.size = players  # a full table starts
