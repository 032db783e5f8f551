import math
from random import Random

import pytest

from carioca_protocol.standings.ratings import SCALE, Ratings


def rated(games):
    ratings = Ratings()
    for people in games:
        ratings.add({person: place for place, person in enumerate(people)})
    return ratings.fitted()


def games_among(strengths, count, rng):
    """Tables of four, finishing in the order that Bradley and Terry's model gives."""
    tables = (rng.sample(sorted(strengths), 4) for _ in range(count))
    return [sorted(it, key=lambda who: rng.expovariate(strengths[who])) for it in tables]


def test_finishing_ahead_two_times_in_three_is_worth_what_it_is_in_chess():
    ratings = rated([("Norte", "Sur"), ("Norte", "Sur"), ("Sur", "Norte")] * 3000)
    assert ratings["Norte"].value - ratings["Sur"].value == round(SCALE * math.log(2))


def test_beating_the_strong_is_worth_more_than_beating_the_weak():
    ratings = rated([("Alto", "Bajo")] * 30 + [("Norte", "Alto"), ("Sur", "Bajo")] * 5)
    assert ratings["Norte"].value > ratings["Sur"].value


def test_equal_players_end_close_together_and_mostly_within_their_margins():
    rng, inside = Random(1), []
    for _ in range(5):
        ratings = rated(games_among(dict.fromkeys("abcdefghijklmn", 1), 3150, rng)).values()
        assert max(it.value for it in ratings) - min(it.value for it in ratings) < 45
        inside += [abs(it.value - 1000) <= it.margin for it in ratings]
    assert sum(inside) / len(inside) > 0.88


def test_a_stronger_player_is_found_where_they_are():
    strengths = dict.fromkeys("abcdefg", 1) | {"Norte": 2}
    ratings = rated(games_among(strengths, 2000, Random(2)))
    gap = ratings["Norte"].value - ratings["a"].value
    assert gap == pytest.approx(SCALE * math.log(2), abs=25)
    assert ratings["Norte"].chance_of_being_above(ratings["a"]) > 0.99
