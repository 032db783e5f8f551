"""Ratings: the Bradley-Terry strengths that best explain who has finished ahead of whom.

All the games are weighed at once, so their order does not matter and luck averages out.
"""

import math
from collections.abc import Mapping
from itertools import permutations, repeat
from operator import add, truediv
from typing import NamedTuple

AVERAGE = 1000
SCALE = 400 / math.log(10)  # as in chess: 100 points more is finishing ahead 64 times in 100
PRIOR_GAMES = 20  # everyone starts as if they had drawn so many games with an average player
_CLOSE_ENOUGH = 1e-4  # a fiftieth of a rating point
_STRIDE = 1.5  # a longer step than the plain iteration's halves the sweeps; 2 would overshoot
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


class Ratings:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # each person's place in the two lists
        self._meetings: list[dict[int, float]] = []  # with each rival
        self._ahead: list[float] = []  # in how many of those meetings

    def add(self, places: Mapping[str, int]) -> None:
        """A game's people and their places. One person alone says nothing of their skill."""
        if len(places) < 2:
            return
        # A table of n makes n - 1 meetings for each person, but one run of good cards decides them
        # all. So each tells only as much as this part of a game of two.
        weight = 3 / (len(places) + 1)
        seated = [(self._number(person), place) for person, place in places.items()]
        for (person, place), (rival, rivals_place) in permutations(seated, 2):
            met = self._meetings[person]
            met[rival] = met.get(rival, 0) + weight
            if place <= rivals_place:
                self._ahead[person] += weight if place < rivals_place else weight / 2

    def fitted(self) -> dict[str, Rating]:
        strengths, ratings = self._strengths(), {}
        for person, number in self._numbers.items():
            own, met = strengths[number], self._meetings[number]
            # Each meeting's evidence is the chance of being ahead times that of being behind.
            rivals = [strengths[rival] for rival in met]
            evidence = own * sum(
                [n * it / (own + it) ** 2 for n, it in zip(met.values(), rivals, strict=True)]
            )
            deviation = SCALE / math.sqrt(evidence + PRIOR_GAMES / 4)
            ratings[person] = Rating(round(AVERAGE + SCALE * math.log(own)), round(deviation, 2))
        return ratings

    def _number(self, person: str) -> int:
        if person not in self._numbers:
            self._numbers[person] = len(self._numbers)
            self._meetings.append({})
            self._ahead.append(0)
        return self._numbers[person]

    def _strengths(self) -> list[float]:
        """Zermelo's iteration: scale each strength until it predicts the times ahead."""
        strengths = [1.0] * len(self._ahead)
        for _ in range(_MOST_SWEEPS if strengths else 0):
            better = []
            for own, ahead, met in zip(strengths, self._ahead, self._meetings, strict=True):
                # The sum of meetings / (own + rival), with `map` since this loop is the slow part.
                pairs = map(add, repeat(own), map(strengths.__getitem__, met))
                expected = own * (sum(map(truediv, met.values(), pairs)) + PRIOR_GAMES / (own + 1))
                better.append(own * ((ahead + PRIOR_GAMES / 2) / expected) ** _STRIDE)
            middle = math.exp(sum(map(math.log, better)) / len(better))
            before, strengths = strengths, [strength / middle for strength in better]
            if max(abs(ratio - 1) for ratio in map(truediv, strengths, before)) < _CLOSE_ENOUGH:
                break
        return strengths
