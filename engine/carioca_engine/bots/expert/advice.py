"""A move with the reason for it, as a code that the client words."""

from enum import StrEnum, auto
from typing import NamedTuple

from carioca_engine.cards import Card
from carioca_engine.moves import Move


class Reason(StrEnum):
    ONLY_MOVE = auto()
    TAKE_JOKER = auto()
    TAKE_WILD = auto()
    TAKE_TO_SWAP = auto()
    TAKE_COMPLETES = auto()
    TAKE_GOES_OUT = auto()
    TAKE_HELPS = auto()
    TAKE_FITS = auto()
    TAKE_FOR_NEW_MELD = auto()
    TAKE_FITS_LATER = auto()
    TAKE_CHEAP = auto()
    DRAW_BETTER = auto()
    DRAW_NO_FIT = auto()
    BUY_FOR_SIZE = auto()
    BUY_HELPS = auto()
    NOT_WORTH_BUYING = auto()
    PASS_ALL_AT_ONCE = auto()
    PASS_SAVING_BUYS = auto()
    LAY_DOWN = auto()
    LAY_OFF = auto()
    NEW_MELD = auto()
    SWAP = auto()
    SWAP_FOR_CONTRACT = auto()
    GO_OUT = auto()
    DISCARD_SPARE = auto()
    DISCARD_DEAR = auto()
    DISCARD_REPLACEABLE = auto()
    DISCARD_TOO_DEAR = auto()
    DISCARD_GIVING_UP = auto()
    DISCARD_SAFE = auto()
    DISCARD_BLOCKING = auto()
    DISCARD_UNBLOCKING = auto()
    DISCARD_DEAREST = auto()
    DISCARD_UNLIKELY = auto()


class Advice(NamedTuple):
    move: Move
    reason: Reason
    card: Card | None = None  # the card that the reason speaks of, if it speaks of one
