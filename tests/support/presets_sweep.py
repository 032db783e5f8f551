"""Games of one preset between `medium` bots, with a count of the blocked hands."""

from random import Random
from typing import NamedTuple

from carioca_engine.bots.medium import MediumBot
from carioca_engine.rules.examples import EXAMPLES, example
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import preset
from carioca_engine.self_play import play_game
from carioca_engine.sheet import Ending


class Tally(NamedTuple):
    hands: int
    blocked: int


def built_in(name):
    return example(name) if name in EXAMPLES else preset(name)


def sweep(name: str, players: int, games: int) -> Tally:
    check_playable(built_in(name), players)
    endings: list[Ending] = []
    for game in range(games):
        rng = Random(f"{name} {players} {game}")
        sheet = play_game(built_in(name), [MediumBot(rng) for _ in range(players)], rng)
        endings += (result.ending for result in sheet.results)
    return Tally(len(endings), len(endings) - endings.count(Ending.OUT))
