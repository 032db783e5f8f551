"""Random rulesets, out of everything that the bounds allow."""

from contextlib import suppress

from carioca_engine.cards import NAMES
from carioca_engine.contracts import NAMED
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.rules.ruleset import VALUE_KEYS
from carioca_engine.rules.settings import KEYS, domain_of

CONTRACTS = [*NAMED, "T", "P", "E3", "T+E7", "E5+E5+E5", "5Co+T", "mEs+E", "TT+4E3"]


def any_value(rng, key, hands):
    if key == "hands":
        return rng.choices(CONTRACTS, k=hands)
    if key == "values":
        return {rng.choice(VALUE_KEYS): rng.randint(0, 500)}
    if key == "wild":
        return rng.choice([[], ["2"], ["2H", "2D"], ["A", "7S"], rng.sample(NAMES[:52], 5)])
    numbers, words, listed = domain_of(key)
    choices = [*words, *numbers[:1], *numbers[-1:], *rng.sample(numbers, min(3, len(numbers)))]
    return rng.choices(choices, k=hands) if listed and rng.random() < 0.3 else rng.choice(choices)


def any_rules(rng, hands=2):
    """A preset, with each of many random changes that it accepts."""
    first = {"hands": rng.choices(["TT", "TE"], k=hands), "deal": 13, "buys": rng.choice([0, 2])}
    rules = with_settings(preset(rng.choice(PRESETS)), first)
    # Those that others depend on come first, so that the others are often accepted.
    for key in [*rng.sample(["wild", "joker_swap"], rng.randint(0, 2)), *rng.sample(KEYS, 28)]:
        with suppress(Refusal):
            rules = with_settings(rules, {key: any_value(rng, key, hands)})
    return rules


def seats_for(rules):
    """The numbers of players that can play these rules."""
    tables = []
    for players in range(2, 9):
        with suppress(Refusal):
            check_playable(rules, players)
            tables.append(players)
    return tables
