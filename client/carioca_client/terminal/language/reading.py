"""Which command a line is. A few letters will do, and a card alone discards it."""

from collections.abc import Collection
from typing import NamedTuple

from carioca_client.presenter.play.options import TurnOptions
from carioca_client.terminal.language.moves import could_be_cards
from carioca_client.words.narration import command_word, move_command
from carioca_client.words.typed_cards import scan_cards
from carioca_client.words.vocabulary import (
    MOVES,
    is_spanish,
    meant,
    named,
    split_line,
    starting,
    which_of,
)
from carioca_client.words.wording import Words
from carioca_engine.cards import Card
from carioca_engine.moves import Discard


class CommandLine(NamedTuple):
    command: str
    text: str = ""
    spanish: bool = False


def read_line(
    words: Words,
    line: str,
    known: Collection[str],
    offered: Collection[str],
    options: TurnOptions | None,
) -> CommandLine:
    """Any of the `known` commands may be typed whole, but only those `offered` by a prefix."""
    word, rest = split_line(line)
    if command := named(word, known):
        return CommandLine(command, rest, is_spanish(word, command))
    begun = starting(words, word, offered)
    moves = starting(words, word, [name for name in offered if name in MOVES])
    if options and could_be_cards(words, line):
        cards = _discards_meant(words, line, options)
        rivals = moves or (begun if len(word) == 1 else [])
        if cards and rivals and not rest:
            if word == "a" and moves:  # the short way to add; an ace is discarded by its suit
                return CommandLine(meant(words, word, moves))
            discards = (move_command(words, Discard(card)) for card in cards)
            raise which_of(words, [*(command_word(words, each) for each in rivals), *discards])
        if not moves and (cards or not begun):
            return CommandLine("discard", line)
    is_one_letter = len(line.strip()) == 1
    if options and not moves and (is_one_letter or not begun):
        moves = starting(words, word, MOVES)[:1]  # it is not legal now, and its refusal says why
    command = meant(words, word, moves or offered)
    return CommandLine(command, rest, is_spanish(word, command))


def _discards_meant(words: Words, line: str, options: TurnOptions) -> list[Card]:
    """Of the cards that can be discarded now, those that the line's first card could be."""
    first, *_ = scan_cards(words, line)
    return [card for card in first.readings if card in options.discards]
