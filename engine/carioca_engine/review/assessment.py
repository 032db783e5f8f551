"""What the review says of one move, as codes that the client words."""

from enum import StrEnum, auto
from typing import NamedTuple

from carioca_engine.cards import Card
from carioca_engine.counting import Counting
from carioca_engine.melds import Meld
from carioca_engine.moves import Move
from carioca_engine.public import Phase
from carioca_engine.view import SeatView


class Fault(StrEnum):
    MISSED_GOING_OUT = auto()
    MISSED_LAY_OFF = auto()
    BROKE_CONTRACT = auto()

    MISSED_LAY_DOWN = auto()
    MISSED_NEW_MELD = auto()
    POOR_LAY_DOWN = auto()
    POOR_LAY_OFF = auto()
    HELD_BACK = auto()  # a joker, a swap, or a card that would have opened a run to a rival
    MISSED_CONTRACT = auto()  # the discard on offer would have completed it
    MISSED_FITTING_CARD = auto()
    MISSED_CARD_FOR_NEW_MELD = auto()
    MISSED_USEFUL_CARD = auto()
    MISSED_CHEAP_CARD = auto()
    MISSED_SWAP = auto()  # the discard on offer would have freed a joker
    POOR_TAKE = auto()
    POOR_BUY = auto()
    THREW_JOKER = auto()
    THREW_SWAP = auto()
    THREW_USEFUL_CARD = auto()
    THREW_FITTING_CARD = auto()
    KEPT_DEAR_CARD = auto()
    FED_RIVAL = auto()  # the next player was likely to want the card
    GAVE_LAY_OFF = auto()  # the next player was down, and the card fitted


# These are wrong whatever the hidden cards are. The others are matters of judgement.
CERTAIN = frozenset({Fault.MISSED_GOING_OUT, Fault.MISSED_LAY_OFF, Fault.BROKE_CONTRACT})


class Situation(NamedTuple):
    """The cards that the player had before them."""

    held: tuple[Card, ...]
    melds: tuple[Meld, ...]
    offered: Card | None  # the top discard, if the choice was how to draw

    @classmethod
    def of(cls, view: SeatView) -> "Situation":
        public = view.public
        offered = None if public.phase is Phase.PLAY else public.discards[-1]
        return cls(tuple(view.cards), tuple(public.melds), offered)


class Assessment(NamedTuple):
    situation: Situation
    played: Move
    better: Move  # `expert`'s move, which may be the one played
    fault: Fault | None = None  # None for a good move, or one too close to call
    cost: float = 0.0  # on average, in the score sheet's unit: points, or hands won
    partners: tuple[Card, ...] = ()  # the cards held that a useful card went with
    counting: Counting | None = None  # for a fault that the cards missing can explain

    @property
    def certain(self) -> bool:
        return self.fault in CERTAIN
