"""How far apart the rating puts identical bots, against its gap between `expert` and `medium`."""

from random import Random

from carioca_engine.bots import LEVELS
from carioca_engine.rules.presets import preset
from carioca_engine.self_play import play_game
from carioca_protocol.standings.ratings import Ratings
from carioca_protocol.standings.results import places_of
from carioca_protocol.system.workers import shared_out, usable_cores

EQUALS = [f"medium {number}" for number in range(14)]
GAMES_EACH = 900
EXPERTS_GAMES = 300


def places_in_game(job):
    seed, with_expert = job
    rng = Random(f"{seed} {with_expert}")
    names = rng.sample(["expert", *rng.sample(EQUALS, 3)] if with_expert else EQUALS, 4)
    bots = [LEVELS[name.split()[0]](rng) for name in names]
    return dict(zip(names, places_of(play_game(preset("chilena"), bots, rng)), strict=True))


def add_games(ratings, count, with_expert):
    jobs = [(seed, with_expert) for seed in range(count)]
    for places in shared_out(places_in_game, jobs, usable_cores()):
        ratings.add(places)
    return {name: rating.value for name, rating in ratings.fitted().items()}


def main():
    ratings = Ratings()
    equals = add_games(ratings, len(EQUALS) * GAMES_EACH // 4, with_expert=False).values()
    print(f"{len(EQUALS)} medium bots: from {min(equals)} to {max(equals)}")
    with_expert = add_games(ratings, EXPERTS_GAMES, with_expert=True)
    gap = with_expert.pop("expert") - sum(with_expert.values()) / len(EQUALS)
    print(f"expert is {gap:.0f} above their average")


if __name__ == "__main__":
    main()
