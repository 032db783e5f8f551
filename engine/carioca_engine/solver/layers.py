"""A hand as one number, so that a few operations on it stand for loops over its cards.

Bit n is card n, so the 52 bits of a *layer* are four *rows* of 13 ranks, one for each suit. A twin
lies in the same place of the next layer up. With the lowest bit on the left, `AS 2S 2S 3H` is:

                ♠              ♥              ♦  ♣
    layer 0     1100000000000  0010000000000  …  …
    layer 1     0100000000000  0000000000000  …  …

Sets care only for ranks, so they use a second number, with a byte that counts each rank's cards.
Jokers are in neither number.
"""

from collections.abc import Sequence
from functools import lru_cache

from carioca_engine.cards import Card

ROW = (1 << 13) - 1
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39  # a row times this is that row in all four suits
LAYER = 52
FIRST_LAYER = (1 << LAYER) - 1
_LAYERS = 8
EVERY_LAYER = sum(1 << LAYER * layer for layer in range(_LAYERS))
_EVERY_ACE = EVERY_SUIT * EVERY_LAYER

# What each card adds to the two numbers. These are lists, whose `__getitem__` beats a tuple's.
_BITS = [*(1 << card for card in range(52)), 0]
RANK_UNITS = [*(1 << 8 * (card % 13) for card in range(52)), 0]


def in_one_layer(cards: Sequence[Card]) -> int:
    """The cards without their twins."""
    return sum(map(_BITS.__getitem__, set(cards)))


def in_layers(cards: Sequence[Card]) -> int:
    held = 0
    for card in cards:
        bit = _BITS[card]
        while held & bit:
            bit <<= LAYER
        held |= bit
    return held


def rank_counts(cards: Sequence[Card]) -> int:
    return sum(map(RANK_UNITS.__getitem__, cards))


def ranks_in(layer: int) -> int:
    """One row, with each rank that the layer has in any suit."""
    return (layer | layer >> 13 | layer >> 26 | layer >> 39) & ROW


def copies_by_suit(held: int) -> list[tuple[int, ...]]:
    """For each rank, how many cards of each suit are held."""
    return [_copies(held >> rank & _EVERY_ACE) for rank in range(13)]


@lru_cache(maxsize=4096)
def _copies(aces: int) -> tuple[int, ...]:
    return tuple((aces >> 13 * suit & EVERY_LAYER).bit_count() for suit in range(4))


def commonest_of_each_rank(held: int, window: int) -> int:
    """Of the window's cards, those with the most copies in their rank: the ones least missed."""
    found = 0
    for layer in reversed(range(_LAYERS)):
        found |= held >> LAYER * layer & window & ~(ranks_in(found) * EVERY_SUIT)
    return found
