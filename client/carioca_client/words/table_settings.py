"""All that a table can set, its rules and its options, as one list of numbered questions."""

from carioca_client.words.narration import command_word
from carioca_client.words.rules_questions import (
    COMMON,
    ORDER,
    SettingChoice,
    SettingQuestion,
    questions_about,
    setting_questions,
)
from carioca_client.words.table_options import OPTIONS
from carioca_client.words.vocabulary import named, yes_or_no
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_engine.spelling import bare, quoted
from carioca_protocol.wire.terms import TableOptions

# A question keeps its number when another is left out, so a pasted line cannot miss.
_NUMBERS = {key: str(n) for n, key in enumerate(dict.fromkeys((*COMMON, *OPTIONS, *ORDER)), 1)}
LETTERS = "abcdefghij"  # for the answers. None is the start of a yes or a no


def number_of(question: SettingQuestion) -> str:
    return _NUMBERS[question.key]


def table_questions(words: Words, rules: Rules, options: TableOptions) -> list[SettingQuestion]:
    in_use = (option for option in OPTIONS if option != "buy_window" or rules.has_buying)
    questions = [*setting_questions(words, rules), *(_option(words, options, it) for it in in_use)]
    return sorted(questions, key=lambda question: int(number_of(question)))


def questions_named(
    words: Words, rules: Rules, options: TableOptions, text: str
) -> list[SettingQuestion]:
    """By a number, by an option's word, or by words of the question."""
    questions, option = table_questions(words, rules, options), named(text, OPTIONS)
    found = [each for each in questions if number_of(each) == text or each.key == option]
    return found or ([] if text.isdecimal() else questions_about(words, rules, text))


def names_option(text: str, option: str) -> bool:
    """Whether the text is that option's word, or the number of its question."""
    return text == _NUMBERS[option] or named(text, OPTIONS) == option


def no_such_question(text: str) -> Refusal:
    if text in _NUMBERS.values():
        return Refusal("idle_question", number=text)
    return Refusal("no_such_setting", text=quoted(text))


def typed_answer(words: Words, question: SettingQuestion, answer: str) -> str:
    """What to set for an answer to the question as it is put, which for a ban is the opposite."""
    by_letter = dict(zip(LETTERS, question.choices, strict=False))
    if lettered := by_letter.get(answer.lower().removesuffix(")")):
        return lettered.typed
    if said := yes_or_no(words, answer):
        answer = words.say(f"questions.{said}")
    found = [each for each in question.choices if bare(each.label) == bare(answer)]
    if not found and bare(answer).isalpha():
        found = [each for each in question.choices if bare(each.label).startswith(bare(answer))]
    return found[0].typed if len(found) == 1 else answer


def _option(words: Words, options: TableOptions, option: str) -> SettingQuestion:
    present, seconds = getattr(options, option), OPTIONS[option]
    choices = tuple(
        SettingChoice(_label(words, option, value), _typed(value), chosen=value == present)
        for value in seconds or (True, False)
    )
    return SettingQuestion(
        key=option,
        name=command_word(words, option),
        question=words.say(f"options.ask_{option}"),
        answer=_label(words, option, present),
        choices=choices,
        other=words.say("options.other_seconds") if seconds else "",
        common=True,
    )


def _typed(value: int) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _label(words: Words, option: str, value: int) -> str:
    if isinstance(value, bool):
        return words.say("questions.yes" if value else "questions.no")
    if not value:
        return words.say("options.no_clock" if option == "turn_clock" else "options.no_wait")
    minutes, seconds = divmod(value, 60)
    if seconds:
        return words.say("options.seconds", count=value)
    return words.say("options.minutes", count=minutes)
