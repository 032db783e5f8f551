"""Print the tables of results in docs/bots.md. Each row is one run of `carioca simulate`.

Without options it takes about 40 CPU-minutes.
"""

import argparse
from typing import NamedTuple

from carioca_client.cli.simulate import wilson_interval
from carioca_client.cli.simulation import Simulation
from carioca_engine.rules.examples import EXAMPLES, example
from carioca_engine.rules.presets import DEFAULT_PRESET, PRESETS, preset
from carioca_protocol.system.workers import usable_cores
from tests.support.languages import ENGLISH

SEED = 2027
TABLES = ("headline", "presets", "sheets", "levels", "alone")
# More games are played of the sheets whose short hands let luck count for more.
SHEET_GAMES = {"may-i-family": 600, "continental-es": 400, "telefunken": 200}


class Totals(NamedTuple):
    first_wins: str
    blocked: float
    moves: float


def played(name: str, line_up: list[str], games: int) -> Totals:
    simulation = Simulation(
        ENGLISH, example(name) if name in EXAMPLES else preset(name), line_up, SEED, None
    )
    outcomes = list(simulation.outcomes(games, usable_cores()))
    wins = sum(0 in outcome.winners for outcome in outcomes)
    low, high = wilson_interval(wins, games)
    return Totals(
        f"{wins / games:.1%} ({low:.1%} to {high:.1%})",
        sum(it.blocked_hands for it in outcomes) / sum(it.hands for it in outcomes),
        sum(it.moves for it in outcomes) / games,
    )


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def one_against_the_rest(one: str, rest: str, name: str, games: int) -> list[str]:
    return [played(name, [one] + [rest] * rivals, games).first_wins for rivals in (1, 3)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    arguments = parser.parse_args()

    def games(usual: int) -> int:
        return max(1, round(usual * arguments.scale))

    if "headline" in arguments.tables:
        heading("One `expert`, three `medium`", "Games", "`expert` wins")
        totals = played(DEFAULT_PRESET, ["expert"] + ["medium"] * 3, games(1000))
        row(f"`{DEFAULT_PRESET}`", games(1000), totals.first_wins)
    if "presets" in arguments.tables:
        heading("One `expert` among `medium`", "2 players (par 50%)", "4 players (par 25%)")
        for name in arguments.presets:
            row(f"`{name}`", *one_against_the_rest("expert", "medium", name, games(400)))
    if "sheets" in arguments.tables:
        heading("One `expert`, three `medium`", "Games", "`expert` wins (par 25%)")
        for name in EXAMPLES:
            count = games(SHEET_GAMES.get(name, 150))
            row(f"`{name}`", count, played(name, ["expert"] + ["medium"] * 3, count).first_wins)
    if "levels" in arguments.tables:
        heading("One `medium` among `easy`", "2 players (par 50%)", "4 players (par 25%)")
        row(
            f"`{DEFAULT_PRESET}`",
            *one_against_the_rest("medium", "easy", DEFAULT_PRESET, games(400)),
        )
    if "alone" in arguments.tables:
        heading(
            "`expert` alone", "Players", "Hands blocked", "Moves a game", "Against `medium` alone"
        )
        for name in arguments.presets:
            for players in (2, 4):
                count = games(100 if name == DEFAULT_PRESET else 20)
                experts = played(name, ["expert"] * players, count)
                mediums = played(name, ["medium"] * players, count)
                longer = f"{experts.moves / mediums.moves - 1:+.0%}"
                row(f"`{name}`", players, f"{experts.blocked:.1%}", round(experts.moves), longer)


if __name__ == "__main__":
    main()
