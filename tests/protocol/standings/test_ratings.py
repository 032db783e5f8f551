from random import Random

import pytest

from carioca_protocol.standings.ratings import Ratings


def steps_taken(ratings):
    return sum(iter(ratings.step, False))


def rated(games):
    ratings = Ratings()
    for game in games:
        ratings.add(*game)
    steps_taken(ratings)
    return ratings


@pytest.mark.parametrize("seed", range(5))
def test_games_that_arrive_in_the_middle_of_the_work_come_to_the_same(seed):
    rng, ratings = Random(seed), Ratings()
    tables = (rng.sample("abcdefghijkl", rng.randint(2, 4)) for _ in range(40))
    games = [
        ((started, b""), {person: place for place, person in enumerate(people)})
        for started, people in enumerate(tables)
    ]
    for game in rng.sample(games, len(games)):
        ratings.add(*game)
        for _ in range(rng.randrange(12)):
            ratings.step()
    steps_taken(ratings)
    assert ratings.histories == rated(games).histories


def test_a_late_game_leaves_other_peoples_games_alone():
    ratings = rated(((started, b""), {"Norte": 1, "Sur": 2}) for started in range(1, 50))
    ratings.add((0, b""), {"Este": 1, "Oeste": 2})
    assert steps_taken(ratings) == 1
