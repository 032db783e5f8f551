"""Each version of the database, as the step that makes it from the one before.

A new database takes every step, so the steps are also the schema. A released one never changes.
"""

import sqlite3
import zlib


def _version_1(database: sqlite3.Connection) -> None:
    _execute(
        database,
        """CREATE TABLE tables (
            number INTEGER PRIMARY KEY, game_id BLOB UNIQUE, name TEXT, stage INTEGER,
            updated INTEGER, setup BLOB, secrets BLOB
        )""",
        "CREATE INDEX waiting ON tables (stage) WHERE stage = 0",
        """CREATE TABLE players (
            key BLOB, number INTEGER, seated INTEGER, PRIMARY KEY (key, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE records (
            number INTEGER, position INTEGER, data BLOB, PRIMARY KEY (number, position)
        ) WITHOUT ROWID""",
        "CREATE TABLE recent (records BLOB)",
        "CREATE TABLE logs (number INTEGER PRIMARY KEY, log BLOB)",
    )


def _version_2(database: sqlite3.Connection) -> None:
    database.create_function("crc32", 1, zlib.crc32)
    _execute(
        database,
        "ALTER TABLE players ADD put_away INTEGER NOT NULL DEFAULT 0",
        # SQLite has no checksums: it returns the end of a long value without looking at it.
        "ALTER TABLE tables ADD log_checksum INTEGER",
        """UPDATE tables SET log_checksum = (
            SELECT crc32(log) FROM logs WHERE logs.number = tables.number AND typeof(log) = 'blob'
        )""",
        # A row holds so many records, from its position on.
        "ALTER TABLE records ADD count INTEGER NOT NULL DEFAULT 1",
        # Saves are numbered for good, so that a missing one shows.
        "ALTER TABLE recent RENAME TO unnumbered",
        "CREATE TABLE recent (save INTEGER PRIMARY KEY, records BLOB)",
        "INSERT INTO recent SELECT rowid, records FROM unnumbered",
        "DROP TABLE unnumbered",
        # Auditing the games so far would hold up the start, so the running server fills this in.
        "CREATE TABLE results (number INTEGER PRIMARY KEY, series BLOB, result BLOB)",
        "CREATE INDEX in_series ON results (series) WHERE series IS NOT NULL",
        "CREATE TABLE evenings (id BLOB PRIMARY KEY, state BLOB)",
    )


def _version_3(database: sqlite3.Connection) -> None:
    _execute(
        database,
        # A result is decided differently now. The running server works each out from its log.
        "UPDATE results SET result = NULL",
        "CREATE TABLE scorepads (id BLOB PRIMARY KEY, finished INTEGER, updated REAL, state BLOB)",
    )


STEPS = (_version_1, _version_2, _version_3)
FORMAT = len(STEPS)


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, to: int = FORMAT) -> None:
    """Take all the steps that are due, or none. The connection must be in autocommit mode."""
    if (version := version_of(database)) < to:
        with database:
            database.execute("BEGIN IMMEDIATE")
            for step in STEPS[version:to]:
                step(database)
            database.execute(f"PRAGMA user_version = {to}")


def _execute(database: sqlite3.Connection, *statements: str) -> None:
    for statement in statements:  # `executescript` would commit the migration half done
        database.execute(statement)
