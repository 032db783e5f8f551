"""A command that is not a move: how it runs, and what can follow it."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from carioca_client.presenter.seam.actions import Action
from carioca_client.presenter.seam.pages import Offer
from carioca_client.words.narration import command_word
from carioca_client.words.wording import Words
from carioca_engine.spelling import folded


class Suggestion(Struct, frozen=True):
    line: str  # if it ends in a space, more must follow
    note: str = ""
    action: Action | None = None  # what the line means, if known

    @property
    def shown(self) -> str:
        return f"{self.line}…" if self.line.endswith(" ") else self.line


class Command(NamedTuple):
    read: Callable[[str], Action | None]  # None if it is the terminal's own business, and is done
    # From what follows the command so far, to what could be meant. None if nothing may follow.
    arguments: Callable[[str], Iterable[Suggestion]] | None = None
    needs_arguments: bool = False


def free_text(typed: str) -> list[Suggestion]:
    return []


def choices(typed: str, notes: Mapping[str, str]) -> list[Suggestion]:
    """Those of some fixed arguments that begin as typed."""
    start = folded(typed.lstrip())
    return [Suggestion(*each) for each in notes.items() if folded(each[0]).startswith(start)]


def word_choices(words: Words, typed: str, names: Iterable[str]) -> list[Suggestion]:
    return choices(typed, {command_word(words, name): "" for name in names})


def command_suggestion(words: Words, command: str, more: bool = False) -> Suggestion:
    word = command_word(words, command)
    return Suggestion(f"{word} " if more else word, words.say(f"about.{command}"))


def offer_suggestion(words: Words, offer: Offer) -> Suggestion:
    """The line that takes an offer. One with a blank that must be filled is left unfinished."""
    line = f"{command_word(words, offer.name)} {offer.subject}".rstrip()
    note = offer.note or ("" if offer.subject else words.say(f"about.{offer.name}"))
    if offer.blanks and (offer.subject or not offer.blanks[0].value):
        return Suggestion(f"{line} ", note)
    return Suggestion(line, note, None if offer.blanks else offer.action)


def usage(words: Words, command: str) -> str:
    return f"{command_word(words, command)} {words.say(f'usage.{command}')}".rstrip()
