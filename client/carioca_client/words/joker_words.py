"""The rules about jokers, in plain words."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from carioca_client.words.by_hand import by_hand
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import RANKS
from carioca_engine.melds import FULL_RUN, RUN_KINDS, JokerLimit, Kind, Shape
from carioca_engine.rules.ruleset import Rules, in_hand
from carioca_engine.wilds import CARDS_NAMED


def wild_words(words: Words, names: tuple[str, ...]) -> str:
    """Such as "every 2, J♥"."""
    return ", ".join(
        words.say("rules.whole_rank", rank=name)
        if name in RANKS
        else card_text(min(CARDS_NAMED[name]))
        for name in names
    )


def limit_words(words: Words, limit: JokerLimit | str) -> str:
    if isinstance(limit, str):
        return words.say(f"rules.limit_{limit}")
    return words.say("rules.limit", count=limit) if limit else words.say("rules.limit_none")


def wild_sentences(words: Words, rules: Rules) -> Iterator[str]:
    if rules.wild:
        yield words.say("rules.wild", cards=wild_words(words, rules.wild))
        yield words.say("rules.wild_natural" if rules.wild_natural else "rules.wild_never_natural")


def limit_sentences(words: Words, rules: Rules) -> Iterator[str]:
    if not (rules.jokers_per_deck or rules.wild):
        return
    own_limit = rules.jokers_in_sets != "same"
    topics: dict[str, Callable[[Shape], bool]] = {
        "jokers_per_meld": lambda shape: shape.size < FULL_RUN,
        "jokers_in_sets": lambda shape: own_limit and shape.kind is Kind.SET,
        "jokers_in_13": lambda shape: shape.size == FULL_RUN,
        "jokers_laid_off": lambda _: rules.jokers_laid_off != "same",
    }
    limits: set[Any] = set()
    for key, concerns in topics.items():
        if hands := _hands_with(rules, concerns):
            setting = getattr(rules, key)
            limits |= {in_hand(setting, hand) for hand in hands}
            limit = by_hand(words, setting, hands, partial(limit_words, words))
            only_at_first = key == "jokers_per_meld" and rules.jokers_laid_off != "same"
            sentence = "jokers_laid_down" if only_at_first else key
            yield words.say(f"rules.{sentence}", limit=limit)
    if limits - {0, 1, "same"} and _hands_with(rules, lambda shape: shape.kind in RUN_KINDS):
        if rules.jokers_apart:
            yield words.say("rules.jokers_apart", count=rules.jokers_apart)
        else:
            yield words.say("rules.jokers_may_touch")
    if rules.joker_slides:
        yield words.say("rules.joker_slides")


def _hands_with(rules: Rules, concerns: Callable[[Shape], bool]) -> list[int]:
    return [hand for hand in range(rules.hand_count) if any(map(concerns, rules.shapes_in(hand)))]


def swap_sentences(words: Words, rules: Rules) -> Iterator[str]:
    if not rules.joker_swap or not (rules.jokers_per_deck or rules.wild):
        return
    yield words.say("rules.swap_before_down" if rules.swap_before_down else "rules.joker_swap")
    if rules.swap_from_sets:
        yield words.say("rules.swap_from_sets")
    yield words.say("rules.swap_to_hand" if rules.swaps_go_to_hand else "rules.swap_stays")
    if rules.swaps_go_to_hand or rules.wild:
        yield words.say("rules.swaps_end")
