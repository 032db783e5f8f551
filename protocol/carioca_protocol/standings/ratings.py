"""Ratings: the Bradley-Terry strengths that best explain who has finished ahead of whom.

All the games are weighed at once, so their order does not matter and luck averages out.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import permutations, repeat
from operator import add, truediv
from typing import NamedTuple

AVERAGE = 1000
SCALE = 400 / math.log(10)  # as in chess: 100 points more is finishing ahead 64 times in 100
PRIOR_GAMES = 20  # everyone starts as if they had drawn so many games with an average player
_CLOSE_ENOUGH = 1e-4  # a fiftieth of a rating point
_MOST_SWEEPS = 200


class Rating(NamedTuple):
    value: int
    deviation: float  # the standard error, in rating points

    @property
    def margin(self) -> int:
        """Their true rating is this near, 19 times in 20."""
        return round(2 * self.deviation)

    def chance_of_being_above(self, other: "Rating") -> float:
        spread = math.hypot(self.deviation, other.deviation)
        return (1 + math.erf((self.value - other.value) / spread / math.sqrt(2))) / 2


# A table of n people makes n - 1 meetings for each, but one good hand of cards decides them all.
# Together they tell as much as 3 / (n + 1) times that many games of two. The unit keeps the sums
# whole numbers, which come out the same in any order.
_UNIT = 2 * 2520


class Ratings:
    def __init__(self) -> None:
        self._meetings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._ahead: Counter[str] = Counter()

    def add(self, places: Mapping[str, int]) -> None:
        """A game's people and their places. One person alone says nothing of their skill."""
        weight = 3 * _UNIT // (len(places) + 1)
        for (person, place), (rival, rivals_place) in permutations(places.items(), 2):
            self._meetings[person][rival] += weight
            if place <= rivals_place:
                self._ahead[person] += weight if place < rivals_place else weight // 2

    def fitted(self) -> dict[str, Rating]:
        people = sorted(self._meetings)
        number = {person: at for at, person in enumerate(people)}
        rivals, meetings = [], []
        for person in people:
            met = sorted(self._meetings[person].items())
            rivals.append([number[rival] for rival, _ in met])
            meetings.append([weight / _UNIT for _, weight in met])
        strengths = _strengths([self._ahead[it] / _UNIT for it in people], rivals, meetings)
        ratings = {}
        for at, (person, own) in enumerate(zip(people, strengths, strict=True)):
            chances = (own / (own + strengths[rival]) for rival in rivals[at])
            evidence = sum(n * p * (1 - p) for n, p in zip(meetings[at], chances, strict=True))
            deviation = SCALE / math.sqrt(evidence + PRIOR_GAMES / 4)
            ratings[person] = Rating(round(AVERAGE + SCALE * math.log(own)), deviation)
        return ratings


def _strengths(
    ahead: list[float], rivals: list[list[int]], meetings: list[list[float]]
) -> list[float]:
    """Zermelo's iteration: scale each strength until it predicts the times that they were ahead."""
    strengths = [1.0] * len(ahead)
    for _ in range(_MOST_SWEEPS if ahead else 0):
        better = []
        for own, times_ahead, met, times_met in zip(
            strengths, ahead, rivals, meetings, strict=True
        ):
            pairs = map(add, repeat(own), map(strengths.__getitem__, met))
            expected = sum(map(truediv, times_met, pairs)) + PRIOR_GAMES / (own + 1)
            better.append((times_ahead + PRIOR_GAMES / 2) / expected)
        middle = math.exp(sum(map(math.log, better)) / len(better))
        before, strengths = strengths, [strength / middle for strength in better]
        if max(abs(ratio - 1) for ratio in map(truediv, strengths, before)) < _CLOSE_ENOUGH:
            break
    return strengths
