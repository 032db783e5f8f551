"""The results in a database of version 2, for listing its games before a server has upgraded it.

Votes and retirements are judged differently now, so only a game with none keeps its result.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, get_args

import msgpack
import msgspec

from carioca_engine.refusal import Refusal
from carioca_protocol.log.records import Decision, open_log, tag_of
from carioca_protocol.standings.results import GameResult, Share
from carioca_server.storage.connection import connect_to_read
from carioca_server.storage.database import DATABASE
from carioca_server.storage.migrations import version_of

_DECISION_TAGS = {tag_of(kind)[0] for kind in get_args(Decision)}


class _EarlierResult(NamedTuple):
    game_id: bytes
    started: int
    table: str
    totals: tuple[int, ...]
    confirmed: bool
    shares: tuple[Share, ...]  # its fields were the first eight of today's


def earlier_results(folder: Path) -> dict[bytes, bytes]:
    """As stored, by game id. There are none in a database of any other version."""
    query = "SELECT game_id, result FROM tables JOIN results USING (number)"
    with suppress(sqlite3.DatabaseError), closing(connect_to_read(folder / DATABASE)) as database:
        if version_of(database) == 2:
            return dict(database.execute(query))
    return {}


def result_to_list(stored: bytes, log: bytes) -> bytes | None:
    """An encoded `GameResult` that says nothing of single hands, or None if it takes an audit."""
    try:
        earlier = msgspec.msgpack.decode(stored, type=_EarlierResult)
        header, _ = open_log(log)
    except (msgspec.DecodeError, TypeError, Refusal):
        return None
    records = msgpack.Unpacker(use_list=False)
    records.feed(log)
    if not _DECISION_TAGS.isdisjoint(record[0] for record in records):
        return None
    result = GameResult(
        **earlier._asdict(),
        server_key=header.server_key,
        rules=header.rules.name,
        contracts=(None,) * header.rules.hand_count,
    )
    return msgspec.msgpack.encode(result)
