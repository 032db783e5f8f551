"""`carioca games` and `standings` over a server's 5,000 games, which take minutes to play first."""

import resource
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random

from carioca_protocol.standings.copies import check
from carioca_protocol.system.workers import shared_out, usable_cores
from scripts.benchmarks.audit import command_seconds
from tests.support.dated_games import game_on
from tests.support.members import COMPASS
from tests.support.results import store_games
from tests.support.signed_games import rules_with

LOGS = 5000
GAMES_A_WEEK = 20
RUNS = {
    "games, first run": ("games",),
    "standings, first run": ("standings",),
    "from then on": ("standings",),
    "from then on, as a page": ("standings", "--export", "html"),
}


def play(seed):
    day = date(2022, 1, 4) + timedelta(weeks=seed // GAMES_A_WEEK)
    log = game_on(f"{day} 20:00", Random(seed).sample(COMPASS, 4), seed, rules_with())
    return log, check(log).result


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(run, home, *command):
    before = cpu_seconds()
    seconds = command_seconds(home, *command)
    return {f"{run}, s": seconds, f"{run}, CPU-s": cpu_seconds() - before}


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as host, tempfile.TemporaryDirectory() as member:
        server = Path(host, "server")
        server.mkdir()
        store_games(server, shared_out(play, range(LOGS), usable_cores()))
        for run, command in RUNS.items():
            figures |= timed(run, host, *command)
        for run in ("on another computer, which audits each log", "there, from then on"):
            figures |= timed(run, member, "standings", server)
    return figures
