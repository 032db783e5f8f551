"""What a house has changed in the rules that it started from."""

from collections.abc import Sequence
from functools import lru_cache

from carioca_client.words.rules_questions import SettingQuestion, setting_questions
from carioca_client.words.wording import Words
from carioca_engine.rules.examples import example, example_named
from carioca_engine.rules.house_rules import CHANGED
from carioca_engine.rules.presets import preset, preset_named
from carioca_engine.rules.rules_file import nearest_preset
from carioca_engine.rules.ruleset import Rules


@lru_cache(maxsize=64)
def base_rules(rules: Rules) -> Rules:
    """The variant that the rules are named after or, for a family's own, the nearest one."""
    name = rules.name.removesuffix(CHANGED)
    if preset_named(name):
        return preset(name)
    if known := example_named(name):
        return example(known)
    return preset(nearest_preset(rules)[0])


@lru_cache(maxsize=64)
def house_changes(words: Words, rules: Rules) -> Sequence[SettingQuestion]:
    base = base_rules(rules)
    is_the_variant = rules.name == base.name  # though its hands may have been drawn by lot
    return [] if is_the_variant else changed_answers(words, base, rules)


def changed_answers(words: Words, before: Rules, after: Rules) -> list[SettingQuestion]:
    """The questions that `after` answers in another way, with its answers."""
    answers = {question.key: question.answer for question in setting_questions(words, before)}
    # A question that was pointless before is only news if its own setting has changed too.
    return [
        question
        for question in setting_questions(words, after)
        if answers.get(question.key, question.answer) != question.answer
        or (question.key not in answers and _setting(before, question) != _setting(after, question))
    ]


def _setting(rules: Rules, question: SettingQuestion) -> object:
    return getattr(rules, question.key.partition(".")[0])
