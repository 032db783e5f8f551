"""Where a person reads, and what each of those front ends can do."""

from enum import StrEnum, auto
from typing import NamedTuple


class Medium(StrEnum):
    """Where a person reads. An entry such as `NAME_touch` stands in for `NAME` there."""

    SCREEN = auto()  # a terminal's full screen
    PLAIN = auto()  # lines of text
    TOUCH = auto()  # a browser
    REPLAY = auto()  # a terminal's replay, where the cards shown are someone else's


class FrontEnd(NamedTuple):
    """What the presenter may count on. It asks for one of these, and never for the medium."""

    redraws: bool = False  # a scene replaces the last one, and is not printed below it
    takes_commands: bool = False  # the player types, so pages number their choices
    has_keys: bool = False  # single keys act, such as Tab and the function keys
    is_tapped: bool = False  # every choice needs a button, and a finger can slip
    is_narrow: bool = False  # it is held in one hand, so it shows little at a time
    draws_cards: bool = False  # as pictures, so a page may explain by example
    can_undo: bool = False  # a move can be shown as made before it is sent
    can_quit: bool = False
    can_download: bool = False
    holds_the_key: bool = False  # so the player's own computer checks the server's fingerprint


_TERMINAL = FrontEnd(takes_commands=True, can_quit=True, holds_the_key=True)

FRONT_ENDS = {
    Medium.SCREEN: _TERMINAL._replace(redraws=True, has_keys=True, can_undo=True),
    Medium.PLAIN: _TERMINAL,
    Medium.TOUCH: FrontEnd(
        redraws=True,
        is_tapped=True,
        is_narrow=True,
        draws_cards=True,
        can_undo=True,
        can_download=True,
    ),
    Medium.REPLAY: _TERMINAL._replace(redraws=True),
}
