"""Playing to the score: a leader guards against a bad hand, and a trailer needs a great one."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod, sqrt
from typing import NamedTuple

from carioca_engine.bots.expert.forecasts import logistic
from carioca_engine.bots.expert.weights import Family, family_of, point_size
from carioca_engine.public import PublicHand

SAFE_LEAD = 0.99  # with this chance of the game even after a bad hand, it plays for the fun of it
ALL_OUT = 1000.0
_SHED_TO = 0.4  # the part of a bad hand's points that is left after giving up in good time

# What a bad hand costs for each card dealt. It is more where nobody can lay down and play on.
_CAUGHT_WHOLE, _CAUGHT = 7.9, 5.3


class Stance(NamedTuple):
    daring: float  # how much more than usual going out matters, beside holding few points
    threats: tuple[float, ...]  # how much worse than usual it would be if each rival went out


def stance_of(public: PublicHand, seat: int, rivals: Sequence[int]) -> Stance:
    no_threats = (0.0,) * len(rivals)
    if public.rules.scoring != "points":
        return Stance(1, no_threats)
    contract, totals = public.contracts[0], public.sheet.totals
    leads = [totals[rival] - totals[seat] for rival in rivals]
    if family_of(contract) is Family.ONE_SUIT and not _may_give_up(leads):
        return Stance(ALL_OUT, no_threats)
    if not public.number:
        return Stance(1, no_threats)
    for_each_card = _CAUGHT_WHOLE if contract.size >= public.deal else _CAUGHT
    bad_hand = public.deal * for_each_card / point_size(public.rules.values)
    hands_after = public.rules.hand_count - public.number - 1
    return _stance(tuple(lead / bad_hand for lead in leads), hands_after)


def _may_give_up(leads: Sequence[int]) -> bool:
    """Whether the seat is first or second, with at least two rivals behind it.

    Those who give up an escala real hoard the low cards that the rest need, and the hand drags.
    By this rule at most two of a table of experts give up, and at least two race.
    """
    behind = sum(lead > 0 for lead in leads)
    return behind >= max(2, len(leads) - 1)


@lru_cache(maxsize=64)
def _stance(leads: tuple[float, ...], hands_after: int) -> Stance:
    """Compare the chances of the game after going out, shedding points, and being caught.

    `leads` are over each rival, measured in the points of one bad hand.
    """
    spread = 0.3 * sqrt(0.25 + hands_after)
    rivals = range(len(leads))

    def chance_of_game(own_score: float, who_goes_out: int | None) -> float:
        """After a hand in which every rival does badly, but for one who goes out."""
        scores = [0 if rival == who_goes_out else 1 for rival in rivals]
        return prod(logistic((leads[it] + scores[it] - own_score) / spread) for it in rivals)

    if_caught = sum(chance_of_game(1, rival) for rival in rivals) / len(leads)
    after_shedding = [chance_of_game(_SHED_TO, rival) for rival in rivals]
    if_shed = sum(after_shedding) / len(leads)
    if if_caught > SAFE_LEAD or if_shed <= if_caught:
        return Stance(ALL_OUT, (0.0,) * len(leads))
    usual = (1 + 1 / len(leads)) / (1 - _SHED_TO)
    daring = (chance_of_game(0, None) - if_caught) / (if_shed - if_caught) / usual
    threats = tuple(max(0.0, 1 - chance / if_shed) for chance in after_shedding)
    return Stance(min(daring, ALL_OUT), threats)
