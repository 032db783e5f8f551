"""The `expert` level, which can also say why it moves."""

from random import Random

from carioca_engine.bots.bot import Bot
from carioca_engine.bots.expert.advice import Advice, Reason
from carioca_engine.bots.medium import MediumBot
from carioca_engine.moves import Buy, Discard, Draw, LayDown, Move, Pass, Take
from carioca_engine.view import SeatView


class ExpertBot(Bot):
    def choose(self, view: SeatView) -> Move:
        return advise(view).move


def advise(view: SeatView) -> Advice:
    move = MediumBot(Random(0)).choose(view)
    if isinstance(move, Discard):
        return Advice(move, Reason.DISCARD_UNLIKELY if view.is_down else Reason.DISCARD_SPARE)
    if isinstance(move, Draw | Take | Buy | Pass):
        reason = {
            Draw: Reason.DRAW_NO_FIT if view.is_down else Reason.DRAW_BETTER,
            Take: Reason.TAKE_FITS if view.is_down else Reason.TAKE_HELPS,
            Buy: Reason.BUY_HELPS,
            Pass: Reason.NOT_WORTH_BUYING,
        }[type(move)]
        return Advice(move, reason, view.public.discards[-1])
    return Advice(move, Reason.LAY_DOWN if isinstance(move, LayDown) else Reason.LAY_OFF)
