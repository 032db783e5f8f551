"""The coach's count in words: how short of the contract a hand is, and which cards would help.

The sentences name nobody, so that hints and reviews can share them.
"""

from collections.abc import Collection, Sequence

from carioca_client.words.narration import listed
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import RANKS, SUITS, Card, card_of
from carioca_engine.counting import Count, Counting

MOST_NAMED = 8  # cards or whole ranks in one list


def keeping_words(words: Words, card: Card, kept: Count, thrown: Count) -> str:
    """What keeping a card gains over throwing it, or nothing if the count shows no gain."""
    return _gain(words, "coach.keeping", card_text(card), kept, thrown)


def _gain(words: Words, verb_key: str, card: str, kept: Count, thrown: Count) -> str:
    doing = words.say(verb_key, card=card)
    if kept.missing != thrown.missing:
        if not 0 < kept.missing < thrown.missing:
            return ""
        nearer = words.say(
            "coach.keeping_nearer", doing=doing, count=kept.missing, other=thrown.missing
        )
        return f"{nearer} {_which_help(words, kept)}".strip()
    gained = set(kept.helping) - set(thrown.helping)
    if not gained:
        return ""
    if len(kept.helping) > len(thrown.helping):
        key = "coach.keeping_completes" if kept.missing == 1 else "coach.keeping_helps"
        count, other = len(kept.helping), len(thrown.helping)
    elif kept.copies > thrown.copies:
        key, count, other = "coach.keeping_copies", kept.copies, thrown.copies
    else:
        return ""
    sentence = words.say(key, doing=doing, count=count, other=other)
    return f"{sentence} {_difference(words, card, kept.helping, thrown.helping)}"


def offer_words(words: Words, counting: Counting, held: Sequence[Card], offered: Card) -> str:
    """What the top discard does for a hand, beside what a card from the stock might."""
    now, with_it = counting.as_held(held), counting.missing([*held, offered])
    name = card_text(offered)
    if not now.missing:
        return ""
    if not with_it:
        gain = words.say("coach.offer_completes", card=name)
    elif with_it < now.missing:
        gain = words.say("coach.offer_nearer", card=name, count=with_it, other=now.missing)
    else:
        gain = words.say("coach.offer_no_nearer", card=name, count=now.missing)
    return f"{gain} {_from_the_stock(words, counting, now)}"


def opening_words(words: Words, counting: Counting, held: Sequence[Card], offered: Card) -> str:
    """For a discard that is worth having: it brings the hand nearer, or lets more cards help."""
    if counting.missing([*held, offered]) < counting.missing(held):
        return offer_words(words, counting, held, offered)
    taken, left = counting.after_taking(held, offered), counting.as_held(held)
    return _gain(words, "coach.taking", card_text(offered), taken, left)


def standing_words(words: Words, count: Count) -> str:
    """How short of the contract a hand is left, and what would help it."""
    if not count.missing:
        return ""
    short = words.say("coach.left_short", count=count.missing)
    return f"{short} {_which_help(words, count)}".strip()


def _which_help(words: Words, count: Count) -> str:
    if not count.helping:
        return ""
    key = "coach.these_complete" if count.missing == 1 else "coach.these_help"
    return words.say(key, count=len(count.helping), cards=_named(words, count.helping))


def _from_the_stock(words: Words, counting: Counting, count: Count) -> str:
    if not count.helping:
        return words.say("coach.stock_has_none")
    cards, unseen = _named(words, count.helping), sum(counting.unseen)
    return words.say("coach.stock_has", count=count.copies, unseen=unseen, cards=cards)


def _difference(words: Words, card: str, kept: Collection[Card], thrown: Collection[Card]) -> str:
    """Both lists of cards if they are short, and otherwise only the cards that differ."""
    if not thrown:
        return words.say("coach.with_it", card=card, cards=_named(words, kept))
    if len(_names(words, kept)) + len(_names(words, thrown)) <= MOST_NAMED:
        return words.say(
            "coach.with_and_without",
            card=card,
            cards=_named(words, kept),
            others=_named(words, thrown),
        )
    gained, lost = set(kept) - set(thrown), set(thrown) - set(kept)
    if not lost:
        return words.say("coach.it_adds", cards=_named(words, gained))
    return words.say("coach.it_trades", cards=_named(words, gained), others=_named(words, lost))


def _named(words: Words, cards: Collection[Card]) -> str:
    names = _names(words, cards)
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [words.say("coach.others")]
    return listed(words, names)


def _names(words: Words, cards: Collection[Card]) -> list[str]:
    """From the ace up, with a rank named once if all its suits are there."""
    names: list[str] = []
    for rank, name in enumerate(RANKS):
        held = [card for suit in range(len(SUITS)) if (card := card_of(rank, suit)) in cards]
        is_whole = len(held) == len(SUITS)
        names += [words.say("rules.whole_rank", rank=name)] if is_whole else map(card_text, held)
    return names
