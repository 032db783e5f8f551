"""The client's words: the catalogue, cards as people see them, and refusals as sentences."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from carioca_client.words.front_ends import FRONT_ENDS, Medium
from carioca_engine.cards import JOKER, RANKS, Card, rank_of, read_cards, suit_of
from carioca_engine.refusal import Detail, Refusal
from carioca_engine.rules.vocabulary import spelled
from carioca_protocol.system.catalogue import Catalogue
from carioca_protocol.wire.names import printable

_LOCALES = Path(__file__).parent / "locales"
SUIT_SYMBOLS = "♠♥♦♣"
# The areas whose entries are refusal codes.
REFUSAL_AREAS = (
    "illegal",
    "mistyped",
    "refused",
    "bad_rules",
    "finding",
    "coach",
    "club_refused",
    "web_refused",
    "logged",
)


@cache
def card_text(card: Card) -> str:
    return "JK" if card == JOKER else RANKS[rank_of(card)] + SUIT_SYMBOLS[suit_of(card)]


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def melds_text(melds: Iterable[Iterable[Card]]) -> str:
    return " · ".join(map(cards_text, melds))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names and cards in the rest as they are."""
    return text[:1].upper() + text[1:]


class Words(Catalogue):
    """All that the client can say, in one language. Code that writes for a person gets theirs."""

    def __init__(self, language: str, medium: Medium = Medium.SCREEN) -> None:
        super().__init__(_LOCALES, language)
        self.medium, self.front_end = medium, FRONT_ENDS[medium]

    def say(self, key: str, /, **details: object) -> str:
        if self.medium is not Medium.SCREEN:
            area, _, name = key.partition(".")
            if f"{name}_{self.medium}" in self.area(area):
                key = f"{key}_{self.medium}"
        return super().say(key, **details)

    def number(self, value: float, decimals: int) -> str:
        return f"{value:.{decimals}f}".replace(".", self.say("standings.decimal_mark"))

    def explain(self, refusal: Refusal, names: Sequence[str] = ()) -> str:
        """A refusal as a sentence. It may be a peer's, so neither code nor details are trusted."""
        for area in REFUSAL_AREAS:
            if refusal.code in self.area(area):
                try:
                    details = {k: self._worded(k, it, names) for k, it in refusal.details.items()}
                    sentence = self.say(f"{area}.{refusal.code}", **details)
                    if meant := details.get("suggestion"):
                        return f"{sentence} {self.say('bad_rules.did_you_mean', word=meant)}"
                    return sentence
                except (KeyError, Refusal):
                    break
        return self.say("refused.unknown", code=printable(refusal.code))

    def _worded(self, key: str, detail: Detail, names: Sequence[str]) -> Detail:
        if key in ("card", "cards"):
            return cards_text(read_cards(str(detail)))
        if key in ("setting", "choices", "suggestion"):  # words of the rules, named in English
            detail = ", ".join(spelled(word, self.language) for word in str(detail).split(", "))
        if isinstance(detail, str):
            return printable(detail)
        if key == "seat":
            return names[detail] if 0 <= detail < len(names) else detail + 1
        return detail
