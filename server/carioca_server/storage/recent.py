"""The latest records of all tables, kept a row a save until they are filed under their tables.

Filing rewrites a page for each table. So a commit saves its records as one row of `recent`, and
only when the tables have gathered many are they filed, many to a row of `records`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import FileIO
from itertools import chain
from pathlib import Path

import msgspec

from carioca_protocol.system.home import open_privately
from carioca_server.storage.database import Database, Statement

SAVE_COUNTER_FILE = "saves"
COMMITS_PER_FILING = 24  # at least, and until the tables average this many records:
RECORDS_PER_FILED_ROW = 24
MOST_COMMITS_UNFILED = 4000
ROWS_AT_ONCE = 256
_ROW_BYTES = 900  # a longer row spills into a page in which SQLite cannot see damage
_COUNTER_DIGITS = 15
_HAS_ITS_LOG = "SELECT 1 FROM tables WHERE number = ? AND stage = 2"

Row = tuple[int, int, bytes]  # a table's number, a record's place in its log, and its bytes


class RecentRecords:
    """Saves are numbered, and a filing leaves an empty one, so that any that is lost shows."""

    def __init__(self, database: Database, saves_made: int) -> None:
        self._database = database
        self._unfiled: defaultdict[int, dict[int, bytes]] = defaultdict(dict)  # by table and place
        self._commit_count = self._record_count = 0  # since the last filing
        self.saves = 0
        self.some_are_lost = False
        for save, stored in database.rows("SELECT save, records FROM recent"):
            try:
                batch = msgspec.msgpack.decode(stored, type=list[Row])
            except (msgspec.DecodeError, TypeError):
                self.some_are_lost = True
            else:
                self.some_are_lost |= bool(batch) and save != self.saves + 1
                self._add(batch)
            self.saves = save
        if self.saves < saves_made:
            self.saves, self.some_are_lost = saves_made, True
        self._drop([it for it in self._unfiled if database.rows(_HAS_ITS_LOG, it)])

    @property
    def last_number(self) -> int:
        return max(self._unfiled, default=0)

    def of_table(self, number: int) -> dict[int, bytes]:
        return dict(self._unfiled.get(number, ()))

    def write(self, records: list[Row], others: list[Statement], ended: Collection[int]) -> None:
        """Commit the records together with the other statements, which keep the ended games."""
        if records:
            self._save(records, others)
        else:
            self._database.write(others)
        self._drop(ended)
        gathered = self._record_count >= RECORDS_PER_FILED_ROW * len(self._unfiled)
        if self._commit_count >= (COMMITS_PER_FILING if gathered else MOST_COMMITS_UNFILED):
            self.file()

    def file(self) -> None:
        self._save([], list(_filing(self._unfiled)))
        self._unfiled, self._commit_count, self._record_count = defaultdict(dict), 0, 0

    def _save(self, records: list[Row], first: list[Statement]) -> None:
        save = (self.saves + 1, msgspec.msgpack.encode(records))
        self._database.write([*first, ("INSERT INTO recent VALUES (?, ?)", save)])
        self.saves += 1
        self._add(records)

    def _add(self, batch: list[Row]) -> None:
        unfiled = self._unfiled
        for number, position, data in batch:
            unfiled[number][position] = data
        self._commit_count += 1
        self._record_count += len(batch)

    def _drop(self, finished: Collection[int]) -> None:
        for number in finished:
            self._unfiled.pop(number, None)


class SaveCounter:
    """How many saves have been made, kept outside the database.

    SQLite drops the rest of a damaged or missing `-wal` without a word, and cannot know that an
    older file was copied in. This is written after each commit and never synced, so it may be
    behind the database, but is ahead of it only if something was lost.
    """

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / SAVE_COUNTER_FILE if folder else None
        self._file: FileIO | None = None

    def read(self) -> int:
        with suppress(OSError):
            if self._path and (digits := self._path.read_bytes()[:_COUNTER_DIGITS]).isdigit():
                return int(digits)
        return 0

    def write(self, saves: int) -> None:
        if self._path:
            with suppress(OSError):  # a check on the database is not worth stopping play for
                self._file = self._file or FileIO(self._path, "w", opener=open_privately)
                self._file.seek(0)
                self._file.write(b"%0*d" % (_COUNTER_DIGITS, saves))

    def close(self) -> None:
        if self._file:
            self._file.close()


def _filing(unfiled: dict[int, dict[int, bytes]]) -> Iterator[Statement]:
    rows = [row for number in sorted(unfiled) for row in _stretches(number, unfiled[number])]
    # Each call into SQLite hands the interpreter's lock over and back, so make few.
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        values = ",".join(["(?,?,?,?)"] * len(some))
        yield f"INSERT OR REPLACE INTO records VALUES {values}", tuple(chain.from_iterable(some))
    yield "DELETE FROM recent", ()


def _stretches(number: int, records: dict[int, bytes]) -> Iterator[tuple[int, int, bytes, int]]:
    """Rows of consecutive records, so that a gap left by a lost save goes on showing."""
    first, count, data = min(records), 0, b""
    for position, record in sorted(records.items()):
        if count and (position != first + count or len(data) + len(record) > _ROW_BYTES):
            yield number, first, data, count
            first, count, data = position, 0, b""
        count, data = count + 1, data + record
    yield number, first, data, count
