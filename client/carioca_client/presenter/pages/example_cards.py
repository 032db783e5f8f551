"""Cards that show what a contract asks for."""

from functools import lru_cache

from carioca_client.presenter.seam.pages import CardGroups
from carioca_engine.cards import RANKS, Card, card_of
from carioca_engine.contracts import read_contract
from carioca_engine.melds import Kind, Shape

SPADES, HEARTS, DIAMONDS, CLUBS = range(4)
_BLACK_AND_RED = (SPADES, HEARTS, CLUBS, DIAMONDS)
# No example has a two unless it must, since twos are wild in many houses.
_SET_RANKS = tuple(map(RANKS.index, ("7", "Q", "4", "9", "A", "K")))
_FLUSH_RANKS = tuple(map(RANKS.index, ("3", "6", "8", "J", "K")))
_RUN_STARTS = tuple(map(RANKS.index, ("3", "8", "5", "10")))
_RUN_SUITS = (HEARTS, CLUBS, DIAMONDS, SPADES)
_SUITS_IN_TURN = {
    Kind.COLOUR_RUN: (HEARTS, HEARTS, DIAMONDS, HEARTS, DIAMONDS, DIAMONDS),
    Kind.ALTERNATING_RUN: _BLACK_AND_RED,
    Kind.MIXED_RUN: (SPADES, CLUBS, HEARTS, SPADES, DIAMONDS, HEARTS, CLUBS),
}


@lru_cache(maxsize=256)
def example_melds(code: str) -> CardGroups:
    """One way to lay down that contract. For "TE" it is 7♠ 7♥ 7♣ and 3♥ 4♥ 5♥ 6♥."""
    shapes = read_contract(code).shapes
    sets = [shape for shape in shapes if shape.kind is Kind.SET]
    others = [shape for shape in shapes if shape.kind is not Kind.SET]
    return (
        *(_set(shape, number) for number, shape in enumerate(sets)),
        *(_sequence(shape, number) for number, shape in enumerate(others)),
    )


def _set(shape: Shape, number: int) -> tuple[Card, ...]:
    suits = (_BLACK_AND_RED[(number + place) % 4] for place in range(shape.size))
    return tuple(card_of(_SET_RANKS[number], suit) for suit in suits)


def _sequence(shape: Shape, number: int) -> tuple[Card, ...]:
    """A run of any kind, or a flush. A long run ends with the ace, which every house allows."""
    suits = _SUITS_IN_TURN.get(shape.kind, (_RUN_SUITS[number],))
    start = min(_RUN_STARTS[number], len(RANKS) + 1 - shape.size)
    in_a_row = tuple((start + place) % len(RANKS) for place in range(shape.size))
    ranks = _FLUSH_RANKS if shape.kind is Kind.FLUSH else in_a_row
    return tuple(card_of(rank, suits[place % len(suits)]) for place, rank in enumerate(ranks))
