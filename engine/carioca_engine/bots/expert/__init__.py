"""The `expert` level, which can also say why it moves. docs/bots.md tells how it thinks."""

from carioca_engine.bots.bot import Bot
from carioca_engine.bots.expert.advice import Advice
from carioca_engine.moves import Move
from carioca_engine.view import SeatView


class ExpertBot(Bot):
    def choose(self, view: SeatView) -> Move:
        return advise(view).move


def advise(view: SeatView) -> Advice:
    """The same view always gets the same advice."""
    # Imported here so that commands which only list the levels start quickly.
    from carioca_engine.bots.expert.decisions import decide
    from carioca_engine.bots.expert.weights import layers_of, weights_for

    return decide(view, weights_for(layers_of(view.public)))
