"""Catalogue keys that the code puts together as it runs, which no search for a literal finds."""

import ast
import re
from itertools import product
from typing import get_args

import pytest

from carioca_client.cli.main import COMMANDS
from carioca_client.presenter.places.tutorial import EXERCISES
from carioca_client.presenter.play.hand_order import ORDERS
from carioca_client.presenter.play.options import SIMPLE_MOVES
from carioca_client.terminal.screen.frame import FUNCTION_KEYS
from carioca_client.words.front_ends import Medium
from carioca_client.words.narration import MOVE_NAMES
from carioca_client.words.review_words import DEAL_GRADES
from carioca_client.words.table_options import OPTIONS
from carioca_client.words.vocabulary import MOVES
from carioca_engine.bots.expert.advice import Reason
from carioca_engine.levels import LEVEL_NAMES
from carioca_engine.review.assessment import Fault
from carioca_engine.rules.presets import PRESETS
from carioca_engine.sheet import Ending
from carioca_protocol.wire.terms import Motion
from tests.test_translations import CLIENT, SERVER, entries, placeholders

KNOWN = entries(CLIENT, "es")
TYPED = [key.removeprefix("usage.") for key in KNOWN if key.startswith("usage.")]
SCORINGS, PERSONS, MOTIONS = ("points", "wins"), ("you", "they"), get_args(Motion)
REGRETS = ("joker", "fits", "breaks")
DEEDS = [name for name in MOVE_NAMES.values() if name != "pass"]

# Each form of key, with the values of each of its gaps.
FAMILIES = [
    ("about.{}", [*TYPED, *MOTIONS]),
    ("about.{}_now", SIMPLE_MOVES),
    ("about.regret_{}", REGRETS),
    ("coach.{}", Reason),
    ("flags.{}_{}", ("about", "name"), COMMANDS),
    ("keys.{}", FUNCTION_KEYS),
    ("mistyped.bad_{}", [name for name, seconds in OPTIONS.items() if seconds]),
    ("offers.{}", [*MOVES, *MOTIONS, "lay_off_low", "lay_off_high"]),
    ("offers.sort_{}", ORDERS),
    ("options.ask_{}", OPTIONS),
    ("pages.{}_{}", ("goal", "total"), SCORINGS),
    ("replay.{}_{}", ("chart", "score", "so_far"), SCORINGS),
    ("review.{}{}", ("", "why_"), Fault),
    ("review.{}_meld", ("on", "before", "after")),
    ("review.deals_{}", DEAL_GRADES),
    ("review.to_{}", MOVE_NAMES.values()),
    ("review.why_{}_with", (Fault.THREW_USEFUL_CARD, Fault.MISSED_USEFUL_CARD)),
    ("rules.blocked_{}", SCORINGS),
    ("rulesets.{}", PRESETS),
    ("status.{}", ("lay_down", "lay_off", "swap", "discard")),
    ("status.motion_{}", MOTIONS),
    ("story.{}_{}", PERSONS, [*DEEDS, "draw_seen", "buy_seen", "went_out", "get_it"]),
    ("story.{}_{}", ("and", "or"), ("sound", "before_it")),
    ("story.blocked_{}", [ending for ending in Ending if ending is not Ending.OUT]),
    ("story.total_{}", SCORINGS),
    ("table.{}", SCORINGS),
    ("talk.confirm_{}", [*REGRETS, "not_laying_down", "not_going_out", "end_hand", "end_game"]),
    ("talk.sorted_by_{}", ORDERS),
    ("tutorial.{}", [exercise.name for exercise in EXERCISES]),
    ("words.{}", [*TYPED, *MOTIONS, *ORDERS, *OPTIONS, *LEVEL_NAMES]),
]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family[0])
def test_every_key_of_a_family_is_in_the_catalogue(family):
    form, *gaps = family
    assert {form.format(*values) for values in product(*gaps)} - KNOWN.keys() == set()


def calls_in(package):
    for path in package.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                yield getattr(node.func, "id", getattr(node.func, "attr", None)), node


def patterns(key):
    """What a key could be, as regular expressions: each side of a conditional, each gap free."""
    if isinstance(key, ast.IfExp):
        return [*patterns(key.body), *patterns(key.orelse)]
    if isinstance(key, ast.JoinedStr):
        parts = (re.escape(it.value) if isinstance(it, ast.Constant) else ".*" for it in key.values)
        return ["".join(parts)]
    return [re.escape(key.value)] if isinstance(key, ast.Constant) else []


@pytest.mark.parametrize("package", [CLIENT, SERVER], ids=["client", "server"])
def test_every_key_that_is_put_together_or_chosen_can_be_found(package):
    known = list(entries(package, "es"))
    said = {
        it for name, call in calls_in(package) if name == "say" for it in patterns(call.args[0])
    }
    assert [it for it in said if not any(map(re.compile(it).fullmatch, known))] == []


def test_every_offer_has_a_label():
    named = [
        call.args[1].value
        for name, call in calls_in(CLIENT / "presenter")
        if name in ("offer", "page_offer") and isinstance(call.args[1], ast.Constant)
    ]
    assert len(named) > 20
    assert [name for name in named if f"offers.{name}" not in KNOWN] == []


@pytest.mark.parametrize("medium", [Medium.PLAIN, Medium.TOUCH])
def test_a_mediums_own_sentence_needs_no_more_than_the_usual_one(medium):
    own = {key.removesuffix(f"_{medium}"): key for key in KNOWN if key.endswith(f"_{medium}")}
    extra = {
        key: placeholders(KNOWN[key]) - placeholders(KNOWN[usual])
        for usual, key in own.items()
        if usual in KNOWN
    }
    assert {key: names for key, names in extra.items() if names} == {}
