"""What a bot is: something that looks at a seat's view and chooses a move."""

from abc import ABC, abstractmethod
from random import Random

from carioca_engine.moves import Move
from carioca_engine.view import SeatView


class Bot(ABC):
    def __init__(self, rng: Random) -> None:
        self.rng = rng  # all of a bot's chance comes from here, so that a seed gives one game

    @abstractmethod
    def choose(self, view: SeatView) -> Move:
        """A legal move. It is asked only when the seat has one, and must not change the view."""
