"""The coach: what `expert` would do in a seat, why, and the count behind it."""

from collections.abc import Iterator
from itertools import islice

from carioca_client.words.count_words import (
    keeping_words,
    offer_words,
    opening_words,
    standing_words,
)
from carioca_client.words.wording import Words, card_text
from carioca_engine.bots.expert import advise
from carioca_engine.bots.expert.advice import Reason
from carioca_engine.bots.expert.reading import Reading
from carioca_engine.cards import Card, without
from carioca_engine.counting import Count, Counting
from carioca_engine.legality import allowed_discards
from carioca_engine.moves import Discard, Move
from carioca_engine.view import SeatView

DISCARDS_COMPARED = 3  # each takes a search for every card of the deck
_FOR_THE_CONTRACT = (Reason.DISCARD_SPARE, Reason.DISCARD_DEAR, Reason.DISCARD_REPLACEABLE)


def hint(words: Words, view: SeatView) -> tuple[Move, str]:
    """The move for a seat that has one to make, and its reason in a sentence or a few."""
    move, reason, card = advise(view)
    why = words.say(f"coach.{reason}", card="" if card is None else card_text(card))
    if view.is_down or not view.can_try_every_card:
        return move, why
    counting = Counting.of(view, Reading(view).unseen)
    if isinstance(move, Discard) and reason in _FOR_THE_CONTRACT:
        return move, f"{why} {_discard_count(words, view, counting, move.card)}".strip()
    if card is not None and reason in (Reason.TAKE_HELPS, Reason.BUY_HELPS):
        return move, opening_words(words, counting, view.cards, card) or why
    if card is not None and reason is Reason.DRAW_BETTER:
        return move, f"{why} {offer_words(words, counting, view.cards, card)}".strip()
    return move, why


def _discard_count(words: Words, view: SeatView, counting: Counting, discard: Card) -> str:
    """Set against a card that is tempting to throw instead, if the count shows a difference."""
    count = counting.after_discarding(view.cards, discard)
    for other in islice(_costly_discards(view, counting, count), DISCARDS_COMPARED):
        thrown = counting.after_discarding(view.cards, other)
        if gain := keeping_words(words, other, count, thrown):
            return gain
    return standing_words(words, count)


def _costly_discards(view: SeatView, counting: Counting, best: Count) -> Iterator[Card]:
    """The cards that look spare but that some helping card depends on, the dearest first."""
    public = view.public
    cards = allowed_discards(public, view.cards) - public.meld_rules.wild
    for card in sorted(cards, key=lambda card: (-public.rules.value_of(card), card)):
        left = without(view.cards, [card])
        if (
            view.can_spare(card, best.missing)
            and counting.as_held(left, among=best.helping) != best
        ):
            yield card
