"""`carioca simulate`: bots play one another, to compare them or to try out rules."""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from math import sqrt
from pathlib import Path

from carioca_client.cli.simulation import Outcome, Simulation
from carioca_client.files.saved_rules import find_rules
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_protocol.system.workers import usable_cores
from carioca_protocol.wire.names import printable

MAX_GAMES = 1_000_000
QUIET_SECONDS = 1.0  # a run that is over sooner needs no progress bar
_Z = 1.96  # a 95% interval


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", default=DEFAULT_PRESET, metavar="R", help=words.say("check.rules"))
    add(
        "--bots",
        required=True,
        metavar=words.say("simulate.levels"),
        help=words.say("simulate.bots"),
    )
    add("--games", type=int, default=100, metavar="N", help=words.say("simulate.games"))
    add("--seed", type=int, default=1, metavar="S", help=words.say("simulate.seed"))
    add("--logs", type=Path, metavar=words.say("simulate.folder"), help=words.say("simulate.logs"))
    add("--json", action="store_true", help=words.say("simulate.json"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    games = arguments.games
    if not 1 <= games <= MAX_GAMES:
        raise Refusal("game_count", most=MAX_GAMES)
    rules = find_rules(words, arguments.rules)
    line_up = [name.strip() for name in arguments.bots.split(",") if name.strip()]
    simulation = Simulation(words, rules, line_up, arguments.seed, arguments.logs)
    if arguments.logs:
        arguments.logs.mkdir(parents=True, exist_ok=True)
    totals = {"games": games, "hands": 0, "blocked_hands": 0, "moves": 0}
    wins = [0] * len(line_up)
    for outcome in _with_progress(words, simulation.outcomes(games, usable_cores()), games):
        totals["hands"] += outcome.hands
        totals["blocked_hands"] += outcome.blocked_hands
        totals["moves"] += outcome.moves
        for place in outcome.winners:
            wins[place] += 1
    if arguments.json:
        print(json.dumps({**totals, "wins": wins}))
        return 0
    print(
        words.say("simulate.heading", count=games, rules=rules.name, seed=arguments.seed),
        end="\n\n",
    )
    print(*_win_table(words, line_up, wins, games), sep="\n", end="\n\n")
    if sum(wins) > games:
        print(words.say("simulate.shared"))
    print(words.say("simulate.totals", **totals, share=totals["blocked_hands"] / totals["hands"]))
    if arguments.logs:
        print(words.say("simulate.saved", folder=arguments.logs))
    return 0


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the rate plus or minus its error, it holds for few games and for rates near 0 or 1."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def _win_table(words: Words, line_up: list[str], wins: list[int], games: int) -> Iterator[str]:
    names = [f"{place}. {printable(name)}" for place, name in enumerate(line_up, 1)]
    width = max(map(len, names))
    yield f"{'':{width}}  {words.say('simulate.wins'):>16}   {words.say('simulate.interval')}"
    for name, won in zip(names, wins, strict=True):
        low, high = wilson_interval(won, games)
        yield f"{name:{width}}  {won:8} {won / games:7.1%}   {low:.1%} - {high:.1%}"


def _with_progress(words: Words, outcomes: Iterable[Outcome], games: int) -> Iterable[Outcome]:
    if not sys.stderr.isatty():
        return outcomes
    from tqdm import tqdm  # slow to import

    left = words.say("simulate.left", time="{remaining}")
    form = f"{{bar}} {{n_fmt}}/{{total_fmt}}  {left}"
    return tqdm(outcomes, total=games, bar_format=form, leave=False, delay=QUIET_SECONDS)
