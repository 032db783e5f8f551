"""The `random` level: any legal move."""

from carioca_engine.bots.bot import Bot
from carioca_engine.moves import Move
from carioca_engine.view import SeatView


class RandomBot(Bot):
    def choose(self, view: SeatView) -> Move:
        return self.rng.choice(view.legal_moves())
