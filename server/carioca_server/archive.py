"""Writes a data folder's games to standard output, for `carioca games` and its kin.

`python -m carioca_server.archive FOLDER LANGUAGE` writes msgpack: a heading, and then an array for
each game, or at any point a sentence that says what went wrong. The heading has how many games
there are, the evenings and the scorepads.
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from carioca_engine.refusal import Refusal
from carioca_server.club.stored import stored_evenings, stored_pads
from carioca_server.console import catalogue
from carioca_server.storage.earlier_results import earlier_results, result_to_list
from carioca_server.storage.store import Stage, Store


def _items(folder: Path) -> Iterator[object]:
    try:
        with closing(Store(folder, read_only=True)) as store:
            games = store.rows(
                "SELECT game_id, updated, stage, result"
                " FROM tables LEFT JOIN results USING (number) WHERE stage > 0"
                " ORDER BY stage DESC, updated DESC, number DESC"
            )
            evenings = [evening.record() for evening in stored_evenings(store)]
            yield len(games), evenings, [stored.pad for stored in stored_pads(store)]
            earlier = earlier_results(folder)
            for game_id, updated, stage, result in games:
                log = _log(store, game_id)
                if game_id in earlier:
                    result = result_to_list(earlier[game_id], log)
                yield game_id, updated, stage == Stage.FINISHED, log, result
    except (Refusal, sqlite3.Error, OSError) as error:
        from carioca_server.cli import in_words  # it would double the time to list the games

        yield in_words(error, folder)


def _log(store: Store, game_id: bytes) -> bytes:
    """Empty for a damaged game, which must not hide the others."""
    try:
        return store.readable_log(game_id)
    except sqlite3.DatabaseError:
        return b""


if __name__ == "__main__":
    catalogue.language = sys.argv[2]
    sys.stdout.buffer.writelines(map(msgspec.msgpack.encode, _items(Path(sys.argv[1]))))
