"""Playing to the score: a leader guards against a bad hand, and a trailer needs a great one."""

from functools import lru_cache
from math import prod, sqrt
from typing import NamedTuple

from carioca_engine.bots.expert.forecasts import logistic

SAFE_LEAD = 0.99  # with this chance of the game even after a bad hand, it plays for the fun of it
_ALL_OUT = 1000.0
_SHED_TO = 0.4  # the part of a bad hand's points that is left after giving up in good time


class Stance(NamedTuple):
    daring: float  # how much more than usual going out matters, beside holding few points
    threats: tuple[float, ...]  # how much worse than usual it would be if each rival went out


@lru_cache(maxsize=64)
def stance(leads: tuple[float, ...], hands_after: int) -> Stance:
    """`leads` are over each rival, measured in the points of one bad hand."""
    spread = 0.3 * sqrt(0.25 + hands_after)
    rivals = range(len(leads))

    def chance(own: float, out: int | None) -> float:
        """Of winning the game, after a hand in which every rival but `out` does badly."""
        return prod(logistic((leads[rival] + (rival != out) - own) / spread) for rival in rivals)

    caught = sum(chance(1, out) for out in rivals) / len(leads)
    after_shedding = [chance(_SHED_TO, out) for out in rivals]
    shed = sum(after_shedding) / len(leads)
    if caught > SAFE_LEAD or shed <= caught:
        return Stance(_ALL_OUT, (0.0,) * len(leads))
    usual = (1 + 1 / len(leads)) / (1 - _SHED_TO)
    daring = (chance(0, None) - caught) / (shed - caught) / usual
    return Stance(
        min(daring, _ALL_OUT), tuple(max(0.0, 1 - each / shed) for each in after_shedding)
    )
