"""The numbers behind `expert`'s judgement. scripts/tune_expert.py writes tuned.json."""

import json
from enum import StrEnum, auto
from functools import cache, lru_cache
from math import exp
from pathlib import Path
from typing import NamedTuple, TypedDict

from carioca_engine.cards import JOKER
from carioca_engine.contracts import Contract
from carioca_engine.melds import FULL_RUN, Kind
from carioca_engine.public import PublicHand
from carioca_engine.rules.ruleset import Rules

TUNED = Path(__file__).with_name("tuned.json")


class Family(StrEnum):
    """Contracts that play alike. One that was never tuned for borrows from its family."""

    SETS = auto()
    MIXED = auto()
    RUNS = auto()
    LONG_RUN = auto()  # thirteen cards, of several suits
    ONE_SUIT = auto()  # the escala real


LONG_FAMILIES = (Family.LONG_RUN, Family.ONE_SUIT)


class Weights(NamedTuple):
    """Starting values, which tuning multiplies. Worth is in points of the usual scale."""

    stake: float = 120.0  # the worth of laying down in time, with 100 points in hand
    dear: float = 0.5  # how fast that grows with the points in hand
    hope: float = 0.3  # the odds of doing so, when the contract is near and one turn is left
    slope: float = 1.0  # how fast those odds grow with nearness
    time: float = 1.0  # and with the turns left
    progress: float = 2.0  # the worth of nearness, however good or bad those odds
    shed: float = 1.0  # the worth of each point thrown away, with five turns left
    calm: float = 0.5  # how fast that falls with more turns left
    leftover: float = 0.2  # the worth of each point thrown away, if the seat does lay down
    nerve: float = 1.0  # how strongly the standings change the worth of points
    draw: float = 0.17  # how much nearer a card from the stock brings the contract
    reach: float = 0.05  # the odds of being offered one particular unseen card in five turns
    foresight: float = 0.2  # how fast those odds grow with the turns left
    previous: float = 1.0  # how much scarcer a suit is if the previous player collects it
    others: float = 0.4  # or any other player
    fit: float = 4.0  # the worth of a spare card that can be laid off, before laying down
    fit_down: float = 12.0  # and after
    bridge: float = 0.2  # the odds that a run on the table grows by a given unseen card
    coming: float = 0.08  # the odds that a rival's trio to come is of a given rank
    feed: float = 6.0  # the cost of a discard that the next player takes, before they lay down
    feed_down: float = 12.0  # and after, if they hold one card
    block: float = 50.0  # the worth of holding a card of the suit that could lose the seat the game
    buy: float = 0.09  # the part of a gap that a buy must fill, for each card beyond the contract


class Tuning(TypedDict):
    forecasts: dict[str, dict[str, list[float]]]  # by family and forecast, its coefficients
    layers: dict[str, dict[str, float]]  # by layer and weight, the logarithm of a factor


@cache
def tuning() -> Tuning:
    loaded: Tuning = json.loads(TUNED.read_bytes())
    return loaded


@lru_cache(maxsize=256)
def family_of(contract: Contract) -> Family:
    runs = [shape.size for shape in contract.shapes if shape.kind is Kind.RUN]
    if max(runs, default=0) >= 10:
        return Family.ONE_SUIT
    if contract.shapes[0].size == FULL_RUN:
        return Family.LONG_RUN
    if not runs:
        return Family.SETS
    return Family.RUNS if len(runs) == len(contract.shapes) else Family.MIXED


def layers_of(public: PublicHand) -> tuple[str, ...]:
    """The layers of tuning that bear on a hand, from the broadest to the most particular."""
    scoring, contract = public.rules.scoring, public.contracts[0]
    table = f"{scoring} {'two' if public.players == 2 else 'several'}"
    layers = [scoring, f"{table} {family_of(contract)}", f"{table} {contract.code}"]
    if public.buying:
        layers.append(f"{table} buying")
        dealt_exactly = public.deal == contract.size and not public.rules.lay_off_at_once
        if dealt_exactly and public.rules.bonus_in(public.number):
            layers.append("exact deal with a bonus")
    if public.rules.wild:
        layers.append("wild cards")
    if public.all_at_once:
        layers.append("all at once")
    return tuple(layers)


def weights_in(public: PublicHand) -> Weights:
    return weights_for(layers_of(public))


@lru_cache(maxsize=256)
def weights_for(layers: tuple[str, ...]) -> Weights:
    tuned = [tuning()["layers"].get(layer, {}) for layer in layers]
    factors = (exp(sum(layer.get(name, 0) for layer in tuned)) for name in Weights._fields)
    return Weights(*(base * factor for base, factor in zip(Weights(), factors, strict=True)))


@lru_cache(maxsize=64)
def point_size(values: tuple[int, ...]) -> float:
    """What one of the table's points comes to in the usual scale, whose mean rank is 8."""
    return 8 * 13 / max(13, sum(values[:13]))


@lru_cache(maxsize=64)
def usual_values(rules: Rules) -> tuple[float, ...]:
    """Each card's value in the usual scale."""
    return tuple(rules.value_of(card) * point_size(rules.values) for card in range(JOKER + 1))
