"""Settings that may differ from hand to hand, in words."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from carioca_client.words.wording import Words
from carioca_engine.rules.ruleset import in_hand


class _Span(NamedTuple):
    """Hands in a row that agree, counted from 1."""

    value: str
    first: int
    last: int


def by_hand(
    words: Words, setting: Any, hands: Iterable[int], describe: Callable[[Any], str] = str
) -> str:
    """Such as "12", or "10 (hands 1-3), 12 (hands 4-7)", or a list if no two neighbours agree."""
    spans = _spans((hand, describe(in_hand(setting, hand))) for hand in hands)
    if len({span.value for span in spans}) == 1:
        return spans[0].value
    has_a_span_for_every_hand = len(spans) == spans[-1].last
    if has_a_span_for_every_hand and len(spans) > 2:
        return words.say("rules.hand_by_hand", values=", ".join(span.value for span in spans))
    return ", ".join(f"{span.value} ({_hands(words, [span])})" for span in spans)


def hands_where(words: Words, switch: tuple[bool, ...]) -> str:
    """Such as "hand 7", or "hands 1-3, 6"."""
    return _hands(words, _spans((hand, "") for hand, is_on in enumerate(switch) if is_on))


def _spans(values: Iterable[tuple[int, str]]) -> list[_Span]:
    spans: list[_Span] = []
    for hand, value in values:
        if spans and (spans[-1].value, spans[-1].last) == (value, hand):
            spans[-1] = spans[-1]._replace(last=hand + 1)
        else:
            spans.append(_Span(value, hand + 1, hand + 1))
    return spans


def _hands(words: Words, spans: list[_Span]) -> str:
    count = sum(last - first + 1 for _, first, last in spans)
    numbers = (f"{first}-{last}" if last > first else str(first) for _, first, last in spans)
    return words.say("rules.hands", count=count, numbers=", ".join(numbers))
