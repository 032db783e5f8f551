"""What a bot is: something that looks at a seat's view and chooses a move."""

from abc import ABC, abstractmethod
from inspect import signature
from random import Random
from typing import Self

from carioca_engine.moves import Move
from carioca_engine.view import SeatView


class Bot(ABC):
    rng: Random  # all of a bot's chance comes from here, so that a seed gives one game

    def __init__(self, rng: Random | None = None) -> None:
        """`rng` is left out by a subclass whose constructor takes none. See `made_with`."""
        if rng is not None:
            self.rng = rng

    @classmethod
    def made_with(cls, rng: Random) -> Self:
        """A new bot that has `rng` from the start, whether or not its constructor takes it."""
        bot = cls.__new__(cls)
        bot.rng = rng
        arguments = [rng] if signature(cls).parameters else []
        cls.__init__(bot, *arguments)
        return bot

    @abstractmethod
    def choose(self, view: SeatView) -> Move:
        """A legal move. It is asked only when the seat has one, and must not change the view."""
