"""`carioca standings` over 5,000 different whole games, which take minutes to play first."""

import resource
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random

from carioca_protocol.system.workers import shared_out, usable_cores
from scripts.benchmarks.audit import command_seconds
from tests.support.dated_games import game_on
from tests.support.members import COMPASS
from tests.support.signed_games import rules_with

LOGS = 5000
GAMES_A_WEEK = 20
RUNS = {
    "first run": (),
    "second run": (),
    "replaying the rest": ("--replay-all",),
    "from then on": (),
    "from then on, as a page": ("--export", "html"),
}


def play(folder, seed):
    day = date(2022, 1, 4) + timedelta(weeks=seed // GAMES_A_WEEK)
    log = game_on(f"{day} 20:00", Random(seed).sample(COMPASS, 4), seed, rules_with())
    (folder / f"{seed}.carioca").write_bytes(log)


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as logs, tempfile.TemporaryDirectory() as home:
        list(shared_out(partial(play, Path(logs)), range(LOGS), usable_cores()))
        for run, flags in RUNS.items():
            before = cpu_seconds()
            figures[f"{run}, s"] = command_seconds(home, "standings", logs, *flags)
            figures[f"{run}, CPU-s"] = cpu_seconds() - before
    return figures
