"""Changing a ruleset, and making sure that one from elsewhere is what it says it is."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec import structs

from carioca_engine.cards import JOKER
from carioca_engine.contracts import read_contract
from carioca_engine.melds import FULL_RUN, RUN_KINDS, Kind
from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import plays_as_preset, preset, preset_named
from carioca_engine.rules.ruleset import BY_HAND, MAX_RULES_NAME, VALUE_KEYS, Rules
from carioca_engine.rules.settings import key_of, read_settings, split_setting
from carioca_engine.spelling import quoted
from carioca_engine.wilds import wild_names

CHANGED = "*"  # ends the name of rules that differ from those known by that name
_LONGEST_NAME = MAX_RULES_NAME - len(CHANGED)
_UNNAMED = "casa"
_ABOUT_SWAPS = ("swap_to_hand", "swap_before_down", "swap_from_sets")
_ABOUT_JOKERS = (
    "jokers_per_meld",
    "jokers_in_13",
    "jokers_in_sets",
    "jokers_laid_off",
    "jokers_apart",
    "joker_swap",
    "joker_slides",
    "ban_discarding_joker",
)
_NOT_IN_A_NAME = re.compile(r"[^0-9A-Za-zÀ-ÖØ-öø-ž_.'-]+")


def with_settings(base: Rules, written: Mapping[str, object]) -> Rules:
    """The base rules with some settings changed. Refuses a change that would do nothing."""
    settings = read_settings(written)
    if "extends" in settings:
        base = preset(settings.pop("extends"))
    values = dict(zip(VALUE_KEYS, base.values, strict=True)) | settings.get("values", {})
    # Hands that someone picks are not drawn by lot.
    implied = {} if settings.get("hands", base.hands) == base.hands else {"draw_hands": 0}
    changes = implied | settings | {"values": tuple(values.values())}
    rules = structs.replace(base, **changes)
    idle = idle_settings(rules)
    for typed, value in written.items():
        key = key_of(typed, value)
        if key in idle and getattr(rules, key) != getattr(base, key):
            raise Refusal(idle[key], key=quoted(typed))
    rules = _without_idle(rules, idle)
    check_playable(rules)
    if "name" not in settings:
        return named(rules, rules.name if rules == base else rules.name + CHANGED)
    if _tidy(rules.name) != " ".join(rules.name.removesuffix(CHANGED).split()):
        raise Refusal("bad_rules_name", text=quoted(rules.name), longest=_LONGEST_NAME)
    return named(rules, rules.name)


def with_typed_setting(rules: Rules, key: str, text: str) -> Rules:
    """Change one setting as it is typed: `manos` and `TT TE EE`, or `comodín` and `50`."""
    return with_settings(rules, dict([split_setting(f"{key} {text}")]))


def with_hands(rules: Rules, codes: Sequence[str], sources: Sequence[int]) -> Rules:
    """The rules with other hands, and with the settings that change by hand kept in step.

    New hand n asks for `codes[n]`, and takes its settings from old hand `sources[n]`.
    """
    lists = {key: it for key in BY_HAND if isinstance(it := getattr(rules, key), tuple)}
    kept = {key: tuple(values[hand] for hand in sources) for key, values in lists.items()}
    # A list may be left idle, as penalties are once no hand has buying. That is nobody's mistake.
    idle = idle_settings(structs.replace(rules, **kept))
    base = structs.replace(rules, **{key: kept[key] for key in kept if key in idle})
    written = {key: list(values) for key, values in kept.items() if key not in idle}
    return with_settings(base, {"hands": list(codes), **written})


def idle_settings(rules: Rules) -> dict[str, str]:
    """The settings that others switch off, each with the refusal that says which."""
    idle: dict[str, str] = {}
    if not rules.has_buying:
        idle |= dict.fromkeys(("penalty_cards", "own_turn_buying", "buys_per_game"), "needs_buys")
    if rules.scoring != "points":
        idle |= dict.fromkeys(("values", "wild_cost"), "needs_points")
    if not rules.wild:
        idle |= dict.fromkeys(("wild_natural", "wild_cost"), "needs_wild")
    if not rules.joker_swap:
        idle |= dict.fromkeys(_ABOUT_SWAPS, "needs_joker_swap")
    if not (rules.jokers_per_deck or rules.wild):
        idle |= dict.fromkeys((*_ABOUT_JOKERS, *_ABOUT_SWAPS), "needs_jokers")
    return idle


def _without_idle(rules: Rules, idle: Iterable[str]) -> Rules:
    """Settings go back to their defaults along with the one that they depend on."""
    defaults = {field.name: field.default for field in structs.fields(Rules) if not field.required}
    defaults["own_turn_buying"] = False
    return structs.replace(rules, **{key: defaults[key] for key in idle if key in defaults})


def unused_settings(rules: Rules) -> list[str]:
    """The settings that none of these hands calls on, though another contract would."""
    contracts = [read_contract(code) for code in rules.hands]
    kinds = [[shape.kind for shape in contract.shapes] for contract in contracts]
    shapes = rules.shapes
    has_runs = any(shape.kind in RUN_KINDS for shape in shapes)
    has_sets = any(shape.kind is Kind.SET for shape in shapes)
    largest_deal = max(map(rules.deal_in, range(rules.hand_count)))
    jokers_in_runs = has_runs and any((rules.jokers_per_meld, rules.jokers_in_13))
    used = {
        "ace": has_runs,
        "joker_swap": jokers_in_runs or rules.swap_from_sets or rules.jokers_laid_off != "same",
        "jokers_per_meld": any(shape.size < FULL_RUN for shape in shapes),
        "jokers_in_13": any(shape.size == FULL_RUN for shape in shapes),
        "ban_twin_trios": any(each.count(Kind.SET) > 1 for each in kinds),
        "bonus": not rules.lay_off_at_once or any(it.size < largest_deal for it in contracts),
        "jokers_in_sets": has_sets,
        "jokers_apart": has_runs,
        "distinct_suits": has_sets,
        "run_gap": any(each.count(Kind.RUN) > 1 for each in kinds),
        "swap_from_sets": has_sets,
        "joker_slides": has_runs,
    }
    return [key for key, is_used in used.items() if not is_used]


def named(rules: Rules, text: str) -> Rules:
    """The rules under a name that is safe to show, and a preset's only if they are that preset."""
    name, changed = _tidy(text), text.endswith(CHANGED)
    if model := preset_named(name):
        name, changed = model, not plays_as_preset(rules, model)
    return structs.replace(rules, name=name + CHANGED if changed else name)


def _tidy(text: str) -> str:
    letters = _NOT_IN_A_NAME.sub(" ", unicodedata.normalize("NFC", text))
    return letters.strip()[:_LONGEST_NAME].strip() or _UNNAMED


def check_received(rules: Rules) -> None:
    """Refuse rules, from a peer or a log, that no rules file could have given."""
    try:
        msgspec.convert(msgspec.to_builtins(rules), Rules)
    except msgspec.ValidationError:
        raise Refusal("rules_out_of_bounds") from None
    for code in rules.hands:
        if read_contract(code).code != code:
            raise Refusal("rules_misspelt", text=code)
    if rules.starting_scores and not any(rules.starting_scores):
        raise Refusal("rules_misspelt", text="starting_scores")
    if rules.wild != wild_names(rules.wild_cards - {JOKER}):
        raise Refusal("rules_misspelt", text=" ".join(rules.wild))
    check_playable(rules)
    # Drawing by lot can turn changed rules into a preset's, and they may still say "changed".
    if rules.name.removesuffix(CHANGED) != named(rules, rules.name).name.removesuffix(CHANGED):
        raise Refusal("rules_misspelt", text=rules.name)
    if preset_named(rules.name) == rules.name and not plays_as_preset(rules, rules.name):
        raise Refusal("not_that_preset", text=rules.name)
