"""The rules as plain questions, for a family to answer in the lobby."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from carioca_client.words.by_hand import by_hand
from carioca_client.words.joker_words import limit_words, wild_words
from carioca_client.words.rules_words import contract_words, value_words
from carioca_client.words.wording import Words
from carioca_engine.rules.house_rules import idle_settings
from carioca_engine.rules.presets import preset
from carioca_engine.rules.ruleset import BY_HAND, VALUE_KEYS, Rules
from carioca_engine.rules.settings import KEYS, domain_of
from carioca_engine.rules.vocabulary import spelled, spellings
from carioca_engine.spelling import bare

COMMON = (
    *("hands", "values.JK", "wild", "jokers_per_meld", "joker_swap", "ace"),
    *("lay_off_at_once", "ban_discarding_joker", "buys", "deal"),
)
_OTHERS = (
    *("scoring", "values.A", "values", "wild_cost", "bonus"),
    *("wild_natural", "jokers_per_deck", "jokers_in_13", "jokers_in_sets", "jokers_laid_off"),
    *("jokers_apart", "joker_slides", "swap_to_hand", "swap_before_down", "swap_from_sets"),
    *("penalty_cards", "buys_per_game", "own_turn_buying"),
)
ORDER = tuple(dict.fromkeys((*COMMON, *_OTHERS, *KEYS)))
_TWO_TO_KING = slice(1, 13)  # of the cards' values, which begin with the ace and end with the joker
_SCALES = {
    "face": (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10),
    "to_7": (5,) * 6 + (10,) * 6,
    "to_9": (5,) * 8 + (10,) * 4,
}
_LISTS_OF_HANDS = ("corta", "ocho", "chilena", "clasica", "larga")
# What is offered, where a setting could be much more. Any other is offered all that it can be.
_OFFERED: dict[str, tuple[Any, ...]] = {
    "values": tuple(_SCALES.values()),
    "values.JK": (20, 25, 30, 50),
    "values.A": (11, 15, 20, 25),
    "wild": ((), ("2H", "2D"), ("2",)),
    "wild_cost": ("rank", 20, 25, 30, 50),
    "bonus": (0, -10, -20, -25, -50),
    "starting_scores": ((),),
    "deal": (10, 11, 12, 13),
    "buys": (0, 1, 2, 3, "any"),
    "buys_per_game": (3, 5, 10, "any"),
    "draw_hands": (0, 3, 5, 7),
    "jokers_per_meld": (0, 1, 2, "half", "any"),
    "jokers_in_13": (0, 1, 2, "half", "any"),
    "jokers_in_sets": ("same", 0, 1, "half", "any"),
    "jokers_laid_off": ("same", 1, 2, "half", "any"),
    "max_reshuffles": (1, 3, 10, 50),
    "max_turns": (200, 500, 1000, 5000),
}
_LIMITS = ("jokers_per_meld", "jokers_in_13", "jokers_in_sets", "jokers_laid_off")


class SettingChoice(NamedTuple):
    label: str
    typed: str  # what `with_typed_setting` takes for it
    chosen: bool


class SettingQuestion(NamedTuple):
    key: str  # as `with_typed_setting` takes it
    name: str  # the same, in the user's language
    question: str
    answer: str
    choices: tuple[SettingChoice, ...]
    other: str  # how to type an answer that is not offered; empty if there is none
    common: bool


def setting_questions(words: Words, rules: Rules) -> list[SettingQuestion]:
    """A question for each setting, the common ones first. Those that do not apply are left out."""
    idle = idle_settings(rules)
    return [_question(words, rules, key) for key in ORDER if key.partition(".")[0] not in idle]


def questions_about(words: Words, rules: Rules, text: str) -> list[SettingQuestion]:
    """The question that the text names, or else all that have each of its words."""
    questions = setting_questions(words, rules)
    named = [it for it in questions if bare(text) in map(bare, (it.name, *spellings([it.key])))]
    wanted = [bare(word) for word in text.split()]
    return named or [
        each
        for each in questions
        if all(word in bare(f"{each.key} {each.name} {each.question}") for word in wanted)
    ]


def _question(words: Words, rules: Rules, key: str) -> SettingQuestion:
    setting, _, card = key.partition(".")
    present = getattr(rules, setting)
    if setting == "values":
        present = present[VALUE_KEYS.index(card)] if card else present[_TWO_TO_KING]
    elif key == "swap_to_hand":
        present = rules.swaps_go_to_hand
    label = partial(_label, words, key)
    if key in BY_HAND:
        answer = by_hand(words, present, range(rules.hand_count), label)
    else:
        answer = label(present)
    return SettingQuestion(
        key=key,
        name=spelled(setting, words.language) + key.removeprefix(setting),
        question=words.say(f"questions.{key.replace('.', '_')}"),
        answer=answer,
        choices=tuple(
            SettingChoice(label(value), _typed(key, value), chosen=value == present)
            for value in _offered(key)
        ),
        other=" ".join(_other_answers(words, key)),
        common=key in COMMON,
    )


def _offered(key: str) -> tuple[Any, ...]:
    if key == "hands":
        return tuple(preset(name).hands for name in _LISTS_OF_HANDS)
    if key in _OFFERED:
        return _OFFERED[key]
    numbers, names, _ = domain_of(key)
    if "yes" in names:
        return (False, True) if key.startswith("ban_") else (True, False)
    return (*names, *numbers)


def _label(words: Words, key: str, value: Any) -> str:
    if isinstance(value, bool):
        # A ban is asked the other way round, as "may you…?".
        return words.say("questions.yes" if value != key.startswith("ban_") else "questions.no")
    if key == "hands":
        hands = ", ".join(contract_words(words, code) for code in value)
        return words.say("options.hands", count=len(value), hands=hands)
    if key == "values":
        return ", ".join(value_words(words, value))
    if key == "wild":
        return wild_words(words, value) or words.say("questions.no")
    if key == "starting_scores":
        return ", ".join(map(str, value)) or words.say("questions.no")
    if key in _LIMITS:
        return limit_words(words, value)
    own = f"{key}_is_{value}"
    return words.say(f"questions.{own}") if own in words.area("questions") else str(value)


def _typed(key: str, value: Any) -> str:
    if key == "values":
        return " ".join(
            f"{card} {cost}" for card, cost in zip(VALUE_KEYS[_TWO_TO_KING], value, strict=True)
        )
    if isinstance(value, tuple):
        return " ".join(value) or "no"
    return str(value).lower()


def _other_answers(words: Words, key: str) -> Iterator[str]:
    if key in ("hands", "values", "wild", "starting_scores"):
        yield words.say(f"questions.{key}_typed")
    elif key in _OFFERED:
        numbers = domain_of(key.partition(".")[0]).numbers
        yield words.say("questions.number_typed", least=numbers[0], most=numbers[-1])
    if key in BY_HAND:
        yield words.say("questions.list_typed")
