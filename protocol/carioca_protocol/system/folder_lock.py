"""One process to a data folder. SQLite's file lock works alike on every system."""

import sqlite3
from contextlib import closing
from pathlib import Path

from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import append_privately, sqlite_uri

LOCK_FILE = "lock"
PATIENCE_SECONDS = 1


def claim_folder(folder: Path) -> sqlite3.Connection:
    """Hold the data folder until the result is closed, or the process ends in any way."""
    path = folder / LOCK_FILE
    append_privately(path).close()
    try:
        return _lock(path)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:  # nobody holds it, but there is garbage in it
        path.write_bytes(b"")
        return _lock(path)


def is_claimed(folder: Path) -> bool:
    """Whether some process holds the data folder. Asking writes nothing."""
    try:
        uri = f"{sqlite_uri(folder / LOCK_FILE)}?mode=ro"
        with closing(sqlite3.connect(uri, timeout=0, uri=True)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _lock(path: Path) -> sqlite3.Connection:
    lock = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refusal("folder_in_use", path=str(path.parent)) from None
        raise
    return lock
