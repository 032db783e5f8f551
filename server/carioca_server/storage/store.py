"""What the server keeps: every table, its log so far, and the secrets of its hand in play."""

import time
import zlib
from collections.abc import Sequence
from enum import Enum, IntEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from carioca_engine.refusal import Refusal
from carioca_protocol.log.dealer import Secrets
from carioca_protocol.wire.names import is_clean, likeness
from carioca_server.storage.database import Database, Report, Statement
from carioca_server.storage.recent import RecentRecords, Row, SaveCounter
from carioca_server.storage.setup import Setup

GAMES_LISTED = 30

_LISTED = "game_id, name, updated, stage"
_OF_A_PLAYER = "FROM players JOIN tables USING (number) WHERE key = ?1"
_LATEST_FIRST = "updated DESC, number DESC"


class GameDamaged(Refusal):
    """One game cannot be read. The others may be whole."""

    def __init__(self) -> None:
        super().__init__("game_damaged")


class Stage(IntEnum):
    """The `stage` column. Queries spell these as numbers."""

    WAITING = 0
    PLAYING = 1
    FINISHED = 2


class Shelf(Enum):
    """One of a player's lists of games, as the condition that puts a game on it."""

    IN_PLAY = "stage = 1 AND seated AND NOT put_away"
    PUT_AWAY = "stage = 1 AND seated AND put_away"
    FINISHED = "stage = 2"


class Listed(NamedTuple):
    game_id: bytes
    name: str
    updated: int
    stage: int


class Shelved(NamedTuple):
    games: list[Listed]  # at most GAMES_LISTED, the last played first
    total: int


class Stored(NamedTuple):
    number: int
    setup: Setup
    log: bytes
    secrets: Secrets | None
    updated: int


class Changes:
    """Writes that go to disk together, or not at all."""

    def __init__(self) -> None:
        self.records: list[Row] = []
        self.statements: list[Statement] = []
        self.ended: list[int] = []  # the numbers of the games that finish

    def save_setup(self, number: int, setup: Setup, stage: Stage) -> None:
        self.add(
            "INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL, NULL)"
            " ON CONFLICT (number) DO UPDATE SET stage = ?4, updated = ?5, setup = ?6",
            number,
            setup.game_id,
            setup.name,
            int(stage),
            int(time.time()),
            msgspec.msgpack.encode(setup),
        )

    def amend_setup(self, number: int, setup: Setup) -> None:
        """It does not count as having played: the game keeps its date."""
        encoded = msgspec.msgpack.encode(setup)
        self.add("UPDATE tables SET setup = ? WHERE number = ?", encoded, number)

    def save_player(self, number: int, key: bytes, seated: bool) -> None:
        self.add("INSERT OR REPLACE INTO players VALUES (?, ?, ?, 0)", key, number, seated)

    def put_away(self, game_id: bytes, key: bytes, away: bool = True) -> None:
        """Move a game between one player's shelves. It need not be in memory, or even whole."""
        self.add(
            "UPDATE players SET put_away = ?1 WHERE put_away != ?1 AND key = ?2"
            " AND number = (SELECT number FROM tables WHERE game_id = ?3)",
            away,
            key,
            game_id,
        )

    def save_secrets(self, number: int, secrets: Secrets | None) -> None:
        self.add(
            "UPDATE tables SET secrets = ?, updated = ? WHERE number = ?",
            secrets and msgspec.msgpack.encode(secrets),
            int(time.time()),
            number,
        )

    def finish(self, number: int, setup: Setup, log: bytes) -> None:
        self.save_setup(number, setup, Stage.FINISHED)
        self.save_secrets(number, None)
        self.add("INSERT INTO logs VALUES (?, ?)", number, log)
        self.add("UPDATE tables SET log_checksum = ? WHERE number = ?", zlib.crc32(log), number)
        self.add("DELETE FROM records WHERE number = ?", number)
        self.ended.append(number)

    def delete(self, number: int) -> None:
        self.add("DELETE FROM tables WHERE number = ? AND stage = 0", number)

    def add(self, statement: str, *values: object) -> None:
        self.statements.append((statement, values))


def _tell_nobody(event: str, /, **details: object) -> None:
    pass


class Store:
    """With no folder, nothing touches the disk."""

    def __init__(
        self, folder: Path | None, report: Report = _tell_nobody, *, read_only: bool = False
    ) -> None:
        """Read-only, it takes a database of any version, in use or not, and changes nothing."""
        self.folder = folder
        self._counter = SaveCounter(folder)
        saves_made = self._counter.read()  # first, since a running server may be adding to both
        self._database = Database(folder, report, read_only)
        self.rows = self._database.rows
        self._recent = RecentRecords(self._database, saves_made)
        if self._recent.some_are_lost:
            report("went_back")
            if not read_only:
                self._recent.file()  # so that the host is told only once

    def close(self) -> None:
        self._counter.close()
        self._database.close()

    def commit(self, changes: Changes) -> None:
        self._recent.write(changes.records, changes.statements, changes.ended)
        self._counter.write(self._recent.saves)

    def last_number(self) -> int:
        """Counting what is left of damaged games, which a new one must not inherit."""
        query = "SELECT ifnull(max(number), 0) FROM "
        stored = [self.rows(query + table)[0][0] for table in ("tables", "records", "logs")]
        return int(max(*stored, self._recent.last_number))

    def waiting(self) -> list[bytes]:
        return [game_id for (game_id,) in self.rows("SELECT game_id FROM tables WHERE stage = 0")]

    def is_empty(self) -> bool:
        """Whether nobody has played here: waiting rooms alone are nothing to lose."""
        kept = "tables WHERE stage > 0", "scorepads", "evenings"
        return not any(self.rows(f"SELECT 1 FROM {rows} LIMIT 1") for rows in kept)

    def counts(self) -> dict[int, int]:
        return dict(self.rows("SELECT stage, count(*) FROM tables GROUP BY stage"))

    def latest(self, count: int = -1) -> list[Listed]:
        """The unfinished tables and then the finished ones. With no count, all of them."""
        query = f"SELECT {_LISTED} FROM tables ORDER BY stage = 2, {_LATEST_FIRST} LIMIT ?"
        return [_listed(*row) for row in self.rows(query, count)]

    def games_of(self, key: bytes) -> Sequence[Listed]:
        """The first page of a player's games in play and of their finished ones, together."""
        games = self.shelf(key, Shelf.IN_PLAY).games + self.shelf(key, Shelf.FINISHED).games
        return sorted(games, key=lambda game: -game.updated)

    def shelf(self, key: bytes, shelf: Shelf, search: str = "", skip: int = 0) -> Shelved:
        """A page of the games whose table's name has something like `search` in it."""
        rows = self.rows(
            f"SELECT {_LISTED}, count(*) OVER () {_OF_A_PLAYER} AND {shelf.value}"
            f" AND (?2 = '' OR instr(likeness(name), ?2))"
            f" ORDER BY {_LATEST_FIRST} LIMIT ?3 OFFSET ?4",
            key,
            likeness(search),
            GAMES_LISTED,
            skip,
        )
        return Shelved([_listed(*row[:-1]) for row in rows], rows[0][-1] if rows else 0)

    def finished_games(self, key: bytes) -> list[Listed]:
        rows = self.rows(f"SELECT {_LISTED} {_OF_A_PLAYER} AND {Shelf.FINISHED.value}", key)
        return [_listed(*row) for row in rows]

    def game_named(self, key: bytes, name: str, shelf: Shelf = Shelf.IN_PLAY) -> Listed | None:
        """The player's latest game at a table whose whole name is like this one."""
        rows = self.rows(
            f"SELECT {_LISTED} {_OF_A_PLAYER} AND {shelf.value}"
            f" AND likeness(name) = ?2 ORDER BY {_LATEST_FIRST} LIMIT 1",
            key,
            likeness(name),
        )
        return _listed(*rows[0]) if rows else None

    def log_for(self, game_id: bytes, key: bytes) -> bytes | None:
        """As far as it goes, for anyone who has played in it."""
        played = self.rows(f"SELECT 1 {_OF_A_PLAYER} AND game_id = ?2", key, game_id)
        stored = self.load(game_id) if played else None
        return stored.log if stored else None

    def readable_log(self, game_id: bytes) -> bytes:
        """Empty if the game is damaged, or is not here."""
        try:
            stored = self.load(game_id)
        except GameDamaged:
            return b""
        return stored.log if stored else b""

    def load(self, game_id: bytes) -> Stored | None:
        try:
            return self._load(game_id)
        except (ValueError, TypeError) as error:  # a damaged column may hold any type
            raise GameDamaged from error

    def _load(self, game_id: bytes) -> Stored | None:
        rows = self.rows(
            "SELECT number, stage, setup, secrets, log, log_checksum, updated"
            " FROM tables LEFT JOIN logs USING (number) WHERE game_id = ?",
            game_id,
        )
        if not rows:
            return None
        number, stage, setup, secrets, log, checksum, updated = rows[0]
        if stage != Stage.FINISHED:
            log = self._records(number)
        elif zlib.crc32(log) != checksum:
            raise ValueError("the log has changed")
        has_started = stage != Stage.WAITING
        if bool(log) != has_started:
            raise ValueError("records are missing")
        return Stored(
            number,
            msgspec.msgpack.decode(setup, type=Setup),
            log,
            secrets and msgspec.msgpack.decode(secrets, type=Secrets),
            updated if isinstance(updated, int) else 0,
        )

    def _records(self, number: int) -> bytes:
        recent = self._recent.of_table(number)
        query = "SELECT position, data, count FROM records WHERE number = ? ORDER BY position"
        parts, due = [], -1  # the log's signature line comes first
        for position, data, count in self.rows(query, number):
            if position != due:
                raise ValueError("records are missing")
            parts.append(data)
            due += count
        unfiled = sorted(position for position in recent if position >= due)
        if unfiled != list(range(due, due + len(unfiled))):
            raise ValueError("records are missing")
        return b"".join(parts + [recent[position] for position in unfiled])


def _listed(game_id: bytes, name: object, updated: object, stage: int) -> Listed:
    """Damage to one game's entry must not keep its players out of the lobby."""
    name = name if isinstance(name, str) and is_clean(name) else game_id[:4].hex()
    updated = updated if isinstance(updated, int) and 0 <= updated < 2**33 else 0
    return Listed(game_id, name, updated, stage)
