"""The words of the rules in both languages. In the code, each goes by its English name."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from carioca_engine.spelling import bare, close_match, folded


@cache
def _names(language: str) -> dict[str, list[str]]:
    path = Path(__file__).with_name("spanish.toml" if language == "es" else "english.toml")
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return {word: names for table in tables.values() for word, names in table.items()}


def spelled(word: str, language: str) -> str:
    """A key, or a word that is a value, as it is shown in a language."""
    return _names("es").get(word, [word])[0] if language == "es" else word


def spellings(words: Iterable[str]) -> dict[str, str]:
    """Every way to write any of the words, with the word that it means."""
    return {
        spelling: word
        for word in words
        for spelling in (word, *_names("es").get(word, ()), *_names("en").get(word, ()))
    }


def meaning(text: str, words: Iterable[str]) -> str | None:
    return _by_bare_spelling(tuple(words)).get(bare(text))


@cache
def _by_bare_spelling(words: tuple[str, ...]) -> dict[str, str]:
    return {bare(spelling): word for spelling, word in spellings(words).items()}


def suggestion(text: str, words: Iterable[str]) -> str:
    """The word that the text begins or nearly spells in either language, or nothing."""
    known, first_word = spellings(words), f"{folded(text)}_"
    begun = (it for it in known if folded(it).startswith(first_word))
    return known.get(next(begun, "") or close_match(text, known), "")
