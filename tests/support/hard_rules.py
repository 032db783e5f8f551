"""Rules and hands that are hard on the solver, drawn at random from all that a lobby allows."""

from contextlib import suppress

from carioca_engine.cards import NAMES, RANKS
from carioca_engine.contracts import NAMED
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import preset

_MELDS = ("P", "T", "T", "T", "Pk", "T5", "E3", "E3", "E", "E", "E", "E5", "E7", "E10")
_RARE_MELDS = ("5Co", "mEs", "Esu", "Epi", "Eim")
_LIMITS = (0, 1, 1, 2, "half", "half", "any")

# The hardest that are known, each with a number of cards held.
KNOWN = {
    "all_at_once": (
        {"hands": "TTEE", "deal": 13, "wild": "2", "buys": "any", "all_at_once": True}
        | {"distinct_suits": True, "run_gap": 1, "jokers_per_meld": "half", "decks": 3},
        32,
    ),
    "six_melds": ({"hands": "2T+4E3", "deal": 20, "wild": "2 7 Q", "run_gap": 3, "decks": 3}, 21),
}


def known_rules(name):
    settings, held = KNOWN[name]
    return with_settings(preset("chilena"), settings), held


def hard_settings(rng):
    melds = rng.choices(rng.sample(_MELDS, rng.randint(1, 3)), k=rng.randint(2, 6))
    if rng.random() < 0.15:
        melds[0] = rng.choice(_RARE_MELDS)
    wild = rng.choice([[], rng.sample(RANKS, rng.randint(1, 3)), rng.sample(NAMES[:52], 12)])
    settings = {
        "hands": [rng.choice(list(NAMED)) if rng.random() < 0.2 else "+".join(melds)],
        "deal": rng.choice([12, 13, 16, 20]),
        "decks": rng.randint(2, 6),
        "jokers_per_deck": rng.choice([1, 2, 2, 4]),
        "buys": "any",
        "ace": rng.choice(["wraps", "high-or-low", "high"]),
        "jokers_per_meld": rng.choice(_LIMITS),
        "jokers_in_sets": rng.choice(["same", *_LIMITS]),
        "jokers_apart": rng.choice([0, 1, 1, 2, 4]),
        "run_gap": rng.randrange(4),
        "wild": wild,
        "wild_natural": not wild or rng.random() < 0.7,
    }
    switches = ("all_at_once", "longer_melds", "distinct_suits", "ban_twin_trios", "new_melds")
    return settings | {key: rng.random() < 0.35 for key in switches}


def hard_rules(rng):
    """The first settings drawn that five players may play, and their rules."""
    while True:
        settings = hard_settings(rng)
        with suppress(Refusal):
            rules = with_settings(preset("chilena"), settings)
            check_playable(rules, 5)
            return settings, rules
