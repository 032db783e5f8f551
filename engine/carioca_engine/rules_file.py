"""Rules as TOML: the presets, and files that extend them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from carioca_engine.cards import RANKS
from carioca_engine.refusal import Refusal
from carioca_engine.rules import Rules

DEFAULT_PRESET = "chilena"
PRESETS = (
    *("chilena", "corta", "ocho", "larga", "clasica", "loca", "mix"),
    *("contract", "shanghai-fi", "shanghai-us", "may-i", "continental"),
)
VALUE_KEYS = (*RANKS, "JK")


@cache
def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise Refusal("unknown_preset", text=name)
    path = Path(__file__).parent / "presets" / f"{name}.toml"
    settings: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8")) | {"name": name}
    if "extends" in settings:
        return with_settings(preset(settings.pop("extends")), settings)
    settings["values"] = [settings["values"][key] for key in VALUE_KEYS]
    return msgspec.convert(settings, Rules)


def with_settings(base: Rules, settings: dict[str, Any]) -> Rules:
    """The base rules with some settings changed."""
    values = dict(zip(VALUE_KEYS, base.values, strict=True)) | settings.get("values", {})
    merged = msgspec.structs.asdict(base)
    if "hands" in settings:
        merged["draw_hands"] = 0
    rules = msgspec.convert(merged | settings | {"values": list(values.values())}, Rules)
    rules.check()
    return rules


def load_rules(name: str) -> Rules:
    """Rules by a preset's name."""
    return preset(name)
