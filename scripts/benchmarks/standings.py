"""`carioca games` and `standings` over a server's 5,000 games, which take minutes to play first."""

import resource
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

import msgspec

from carioca_protocol.standings.copies import check
from carioca_protocol.system.workers import shared_out, usable_cores
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.storage.store import Changes, Store
from scripts.benchmarks.audit import command_seconds
from tests.support.dated_games import game_on
from tests.support.members import COMPASS
from tests.support.signed_games import rules_with

LOGS = 5000
GAMES_A_WEEK = 20
RUNS = {
    "games, first run": ("games", "--data"),
    "standings, first run": ("standings",),
    "from then on": ("standings",),
    "from then on, as a page": ("standings", "--export", "html"),
}


def play(seed):
    day = date(2022, 1, 4) + timedelta(weeks=seed // GAMES_A_WEEK)
    log = game_on(f"{day} 20:00", Random(seed).sample(COMPASS, 4), seed, rules_with())
    return log, check(log).result


def store_games(folder, games):
    """As a server keeps them once they have ended."""
    changes = Changes()
    for number, (log, result) in enumerate(games, 1):
        places = [SeatSetup(share.name, share.key) for share in result.shares]
        setup = Setup(result.game_id, result.table, rules_with(), TableOptions(), 4, b"", places)
        changes.finish(number, setup, log)
        changes.add(
            "INSERT INTO results VALUES (?, NULL, ?)", number, msgspec.msgpack.encode(result)
        )
    with closing(Store(folder)) as store:
        store.commit(changes)


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as home:
        store_games(Path(data), shared_out(play, range(LOGS), usable_cores()))
        for run, command in RUNS.items():
            before = cpu_seconds()
            figures[f"{run}, s"] = command_seconds(home, *command, data)
            figures[f"{run}, CPU-s"] = cpu_seconds() - before
    return figures
