"""Published rule sheets that come with the game. Unlike presets, they may be corrected."""

from functools import cache
from pathlib import Path

from carioca_engine.rules.rules_file import read_rules
from carioca_engine.rules.ruleset import Rules
from carioca_engine.spelling import bare

EXAMPLES = (
    "wikipedia",
    "argentina",
    "contract-pagat",
    "may-i-family",
    "telefunken",
    "continental-es",
)


def example_named(text: str) -> str | None:
    """The example that the text spells, in any case and with any accents."""
    return next((name for name in EXAMPLES if bare(name) == bare(text)), None)


@cache
def example(name: str) -> Rules:
    in_a_wheel = Path(__file__).with_name("example_files")
    folder = in_a_wheel if in_a_wheel.is_dir() else Path(__file__).parents[3] / "examples" / "rules"
    return read_rules((folder / f"{name}.toml").read_text(encoding="utf-8"), name)
