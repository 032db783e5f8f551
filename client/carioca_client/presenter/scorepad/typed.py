"""Names, hands and figures as people type them on a scorepad."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from carioca_client.words.typed_cards import scan_cards
from carioca_client.words.vocabulary import named, one_of
from carioca_client.words.wording import Words
from carioca_engine.cards import Card
from carioca_engine.contracts import read_contract
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_engine.spelling import bare, quoted
from carioca_protocol.wire.names import MAX_NAME, clean_player_name
from carioca_protocol.wire.scorepad import MOST_LEFTOVERS, MOST_POINTS

ERASE = "-"  # in place of a figure

_NUMBER = re.compile(r"[-−]?[0-9]{1,9}")
_WORD_COUNTS = range(1, MAX_NAME // 2 + 1)  # that a name can have


class Figure(NamedTuple):
    points: int = 0
    cards: tuple[Card, ...] = ()
    contract: str | None = None  # the one that they went out with, if they said

    @property
    def went_out(self) -> bool:
        return self.points <= 0 and not self.cards


def read_names(text: str) -> list[str]:
    """`Norte, Sur and Este`."""
    *first, last = re.split(r"[,;\n]", text)
    parts = [*first, *re.split(r"(?:^| )(?:y|e|and) ", last, maxsplit=1)]
    return [clean_player_name(part) for part in parts if part.strip()]


def read_hand(text: str) -> tuple[int, str]:
    """The hand's number that a correction begins with, and the rest."""
    number, _, rest = text.strip().partition(" ")
    if not re.fullmatch(r"[0-9]{1,3}", number) or not int(number):
        raise Refusal("pad_which_hand")
    return int(number), rest


def read_player(words: Words, text: str, names: Sequence[str]) -> tuple[str, str]:
    """The player that a line begins with, and the rest.

    The name is as many words as begin someone's, so `Tía Sur 5` is for Tía Sur Grande.
    A last word that is a number is a figure, so `Sur 2` is for Sur even if there is a Sur 2.
    """
    parts = text.replace(":", " ").replace(",", " ").split() or [""]
    openings = {bare(" ".join(name.split()[:count])) for name in names for count in _WORD_COUNTS}
    most = len(parts) - bool(_NUMBER.fullmatch(parts[-1]) or parts[-1] == ERASE)
    fitting = (n for n in _WORD_COUNTS if n <= most and bare(" ".join(parts[:n])) in openings)
    count = max(fitting, default=1)
    return one_of(words, " ".join(parts[:count]), names), " ".join(parts[count:])


def read_figure(words: Words, text: str, rules: Rules, hand: int) -> Figure:
    """A lone number is points. A card needs its suit only where the suit changes its cost."""
    first, _, rest = text.strip().partition(" ")
    if not first:
        raise Refusal("pad_which_figure")
    points = None
    if named(first, ["bonus"]) and rules.bonus_in(hand):
        points = rules.bonus_in(hand)
    elif _NUMBER.fullmatch(first):
        points = int(first.replace("−", "-"))
    if points is not None and not rest:
        if abs(points) > MOST_POINTS:
            raise Refusal("pad_figure_too_large")
        return Figure(points)
    if points is not None and points <= 0:
        return Figure(points, contract=_contract(rest))
    cards = []
    for typed in scan_cards(words, text.replace("+", " ")):
        same_cost = len(set(map(rules.value_of, typed.readings))) == 1
        cards.append(typed.readings[0] if same_cost else typed.chosen(words))
    if not cards:
        raise Refusal("pad_which_figure")
    return with_cards(cards)


def with_cards(cards: Sequence[Card]) -> Figure:
    if len(cards) > MOST_LEFTOVERS:
        raise Refusal("pad_figure_too_large")
    return Figure(cards=tuple(cards))


def _contract(text: str) -> str:
    with suppress(Refusal):
        return read_contract(text).code
    raise Refusal("pad_after_zero", text=quoted(text))
