"""The words for each command, in both languages, and which command a line begins with."""

from collections.abc import Collection, Iterable
from functools import cache

from carioca_client.words.narration import command_word, listed
from carioca_client.words.typed_cards import MAX_TYPED
from carioca_client.words.wording import Words
from carioca_engine.levels import LEVEL_NAMES
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import bare, folded, nearest, quoted
from carioca_protocol.system.catalogue import LANGUAGES

MOVES = ("draw", "take", "buy", "pass", "lay_down", "lay_off", "swap", "discard")
_LETTERS_IN_A_SLIP = 2


@cache
def words_for(name: str, language: str | None = None) -> tuple[str, ...]:
    """Every word for a command or an argument, folded, in one language or in all."""
    languages = [language] if language else LANGUAGES
    entries = (Words(each).area("words")[name] for each in languages)
    return tuple(word for entry in entries for word in folded(entry).split())


def command_names(words: Words) -> Collection[str]:
    """Every command that can be typed anywhere, in the order in which help lists them."""
    return words.area("usage").keys()


def first_word(text: str) -> tuple[str, str]:
    """The first word and the rest, either of which may be empty."""
    first, rest, *_ = *text.split(maxsplit=1), "", ""
    return first, rest


def split_line(line: str) -> tuple[str, str]:
    """The first word, folded, and the rest as typed. The `me` of `me bajo` is dropped."""
    if len(line) > MAX_TYPED:
        raise Refusal("line_too_long", longest=MAX_TYPED)
    first, rest = first_word(line)
    if rest and named(first, ["lead_in"]):
        first, rest = first_word(rest)
    return folded(first).removeprefix("/"), rest.strip()


def named(word: str, names: Iterable[str]) -> str | None:
    """The one of `names` that this whole word stands for."""
    return next((name for name in names if folded(word) in words_for(name)), None)


def starting(words: Words, prefix: str, names: Collection[str]) -> list[str]:
    """The names that a prefix could begin. Taught words come first, the screen's above all."""
    for language in (words.language, *LANGUAGES):
        if taught := [name for name in names if words_for(name, language)[0].startswith(prefix)]:
            return taught
    return [name for name in names if any(word.startswith(prefix) for word in words_for(name))]


def meant(words: Words, word: str, names: Collection[str]) -> str:
    """The one name that a word is, or begins. Refuses with the choices, or with the nearest."""
    if whole := named(word, names):
        return whole
    found = starting(words, folded(word), names)
    if len(found) == 1:
        return found[0]
    if found:
        raise which_of(words, (command_word(words, each) for each in found))
    text, taught = quoted(word), [command_word(words, name) for name in names]
    are_commands = "help" in names  # and not the few words that may follow one
    if not are_commands:
        raise Refusal("unknown_choice", text=text, choices=listed(words, taught, "story.or"))
    close = nearest(word, taught)
    letters_not_shared = set(word) ^ set(folded(close))
    if len(letters_not_shared) <= _LETTERS_IN_A_SLIP:
        raise Refusal("unknown_word", text=text, nearest=close)
    raise Refusal("unknown_or_chat" if "say" in names else "unknown_words", text=text)


def yes_or_no(words: Words, line: str) -> str | None:
    """`yes` or `no`, if that is all that the line says or begins to say."""
    word, rest = split_line(line.strip("¡!. "))
    answers = starting(words, word, ("yes", "no")) if word and not rest else []
    return answers[0] if len(answers) == 1 else None


def level_named(text: str) -> str | None:
    """The level of bot that a word names, in either language."""
    return named(text.strip(), LEVEL_NAMES)


def which_of(words: Words, choices: Iterable[str]) -> Refusal:
    return Refusal("which_one", choices=listed(words, choices, "story.or"))


def is_spanish(word: str, name: str) -> bool:
    """Whether a command was typed in Spanish, whatever the screen's language."""
    return not any(each.startswith(word) for each in words_for(name, "en"))


def one_of(words: Words, text: str, names: Collection[str]) -> str:
    """The person's name that a text is, or begins."""
    found = [name for name in names if bare(name) == bare(text)]
    found = found or [name for name in names if bare(text) and bare(name).startswith(bare(text))]
    if not found:
        raise Refusal("nobody_named", text=quoted(text))
    if len(found) > 1:
        raise which_of(words, found)
    return found[0]
