"""Rules as TOML files that extend a preset."""

import json
import re
import tomllib
import unicodedata

from msgspec import structs

from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import (
    idle_settings,
    named,
    with_settings,
)
from carioca_engine.rules.presets import DEFAULT_PRESET, PRESETS, preset, preset_named
from carioca_engine.rules.ruleset import VALUE_KEYS, Rules
from carioca_engine.rules.settings import KEYS
from carioca_engine.rules.vocabulary import meaning, spelled
from carioca_engine.spelling import quoted

_PLAIN_MARKS = str.maketrans("“”‘’−–", "\"\"''--")
_STRING_COMMENT_OR_WORD = re.compile(
    r""""(?:[^"\\\n]|\\.)*"?|'[^'\n]*'|#.*|(\d+\.\d+|[\w♠♥♦♣&+-]+(?: +[\w♠♥♦♣&+-]+)*)"""
)


def read_rules(text: str, name: str) -> Rules:
    """The rules that a file's text gives. They take this name unless they state their own."""
    written = _parse(text)
    if not written:
        raise Refusal("rules_file_empty")
    rules = with_settings(preset(DEFAULT_PRESET), written)
    return rules if any(meaning(key, ["name"]) for key in written) else named(rules, name)


def _parse(text: str) -> dict[str, object]:
    """TOML wants quotes around `sí` or `comodín`, and people leave them out: put them in."""
    lines = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).splitlines()
    toml = _STRING_COMMENT_OR_WORD.sub(_in_quotes, "\n".join(lines))
    try:
        return tomllib.loads(toml)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(lines)
        code = "line_repeats" if re.match("Cannot|Duplicate", str(error)) else "line_unreadable"
        raise Refusal(code, line=line, text=quoted(lines[line - 1].strip())) from None


def _in_quotes(token: re.Match[str]) -> str:
    return f'"{token[1]}"' if token[1] else token[0]


def rules_as_toml(rules: Rules, language: str = "en") -> str:
    """A file that gives these rules: the nearest preset, and what differs from it."""
    base, changes = nearest_preset(rules)
    settings = {"extends": base, "name": rules.name} | changes
    return "".join(setting_as_toml(*setting, language) + "\n" for setting in settings.items())


def nearest_preset(rules: Rules) -> tuple[str, dict[str, object]]:
    """The preset that the fewest settings turn into these rules, and those settings."""
    idle = idle_settings(rules)

    def distance(name: str) -> tuple[int, bool, int]:
        changes = _changes(preset(name), rules)
        return len(changes.keys() & idle), name != preset_named(rules.name), len(changes)

    name = min(PRESETS, key=distance)
    return name, {key: it for key, it in _changes(preset(name), rules).items() if key not in idle}


def _changes(base: Rules, rules: Rules) -> dict[str, object]:
    if rules.hands != base.hands:
        base = structs.replace(base, draw_hands=0)
    if not rules.has_buying:
        base = structs.replace(base, own_turn_buying=False)
    changes = {key: it for key in KEYS if (it := getattr(rules, key)) != getattr(base, key)}
    if "values" in changes:
        pairs = zip(VALUE_KEYS, rules.values, base.values, strict=True)
        changes["values"] = {card: value for card, value, usual in pairs if value != usual}
    return changes


def settings_of(rules: Rules) -> dict[str, object]:
    """Every setting, as a file would give it."""
    values = dict(zip(VALUE_KEYS, rules.values, strict=True))
    return {key: getattr(rules, key) for key in KEYS} | {"values": values}


def setting_as_toml(key: str, value: object, language: str) -> str:
    written = (
        json.dumps(value, ensure_ascii=False)
        if key in ("name", "wild")
        else _written(value, language)
    )
    return f"{spelled(key, language)} = {written}"


def _written(value: object, language: str) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_written(item, language) for item in value)}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{card} = {cost}' for card, cost in value.items())} }}"
    if isinstance(value, bool) and language != "en":
        value = "yes" if value else "no"
    word = spelled(value, language) if isinstance(value, str) else value
    return json.dumps(word, ensure_ascii=False)
