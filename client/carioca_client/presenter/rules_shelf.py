"""The rules that a player can choose among. A presenter reaches files only through its shelf."""

from pathlib import Path
from typing import Protocol

from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.examples import EXAMPLES, example, example_named
from carioca_engine.rules.practice import practice_rules
from carioca_engine.rules.presets import DEFAULT_PRESET, PRESETS, preset, preset_named
from carioca_engine.rules.ruleset import Rules


class RulesShelf(Protocol):
    can_save: bool

    @property
    def usual(self) -> str:
        """The name of the rules that a new table starts with."""

    def names(self) -> list[str]: ...

    def find(self, words: Words, text: str) -> Rules: ...

    def save(self, words: Words, rules: Rules, name: str) -> Path: ...


class BuiltInRules:
    """For a guest of this computer, who may neither read nor write its files."""

    can_save = False
    usual = DEFAULT_PRESET

    def names(self) -> list[str]:
        return [*PRESETS, *EXAMPLES]

    def find(self, words: Words, text: str) -> Rules:
        if name := example_named(text):
            return example(name)
        practice = None if preset_named(text) else practice_rules(text)
        return practice or preset(text)

    def save(self, words: Words, rules: Rules, name: str) -> Path:
        raise Refusal("not_on_offer")
