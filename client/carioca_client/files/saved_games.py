"""The player's own files for each game: notes while it lasts, and the log for good."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

import msgspec

from carioca_client.files.notes_file import SUFFIX, NotesFile, Writer
from carioca_client.session.storage import NotesId
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint
from carioca_protocol.log.records import (
    LOG_SUFFIX,
    Header,
    Seal,
    decode_record,
    encode_record,
    open_log,
)
from carioca_protocol.seat_check.notebook import Notebook
from carioca_protocol.system.home import home, write_privately
from carioca_protocol.wire.names import file_safe

NOTES_HELD = 4  # games whose notes stay in memory
REMINDERS_SUFFIX = ".reminders"
_SEAL_BYTES = len(encode_record(Seal(bytes(64))))


def logs_folder() -> Path:
    return home() / "logs"


def saved_logs() -> list[Path]:
    """The logs on this computer, newest first."""
    return _newest_first(logs_folder(), f"*{LOG_SUFFIX}")


def _at_once(job: Callable[[], None]) -> None:
    job()


class SavedGames:
    """A session's `Storage`, in a folder. All its writing goes through `write`."""

    def __init__(self, folder: Path, write: Writer = _at_once) -> None:
        self._folder, self._write = folder, write
        self._logs = folder / "logs"
        self._notes: dict[NotesId, NotesFile] = {}
        self.unwritten: dict[bytes, bytes] = {}  # by game: whole logs that are not on disk yet

    def notes(self, which: NotesId) -> Notebook:
        return self._notes_file(which).read()

    def discard_notes(self, which: NotesId) -> None:
        self._write(partial(self._discard, which, self._notes_file(which)))

    def reminders(self, which: NotesId) -> bytes:
        with suppress(OSError):
            return self._file_of(which, REMINDERS_SUFFIX).read_bytes()
        return b""

    def keep_reminders(self, which: NotesId, data: bytes) -> None:
        with suppress(OSError):
            self._write(partial(write_privately, self._file_of(which, REMINDERS_SUFFIX), data))

    def games_with_notes(self, server_key: bytes, player_key: bytes) -> list[bytes]:
        pattern = f"{'[0-9a-f]' * 32}-{fingerprint(player_key)}.notes[12]"
        paths = _newest_first(self._of_server(server_key), pattern)
        return [bytes.fromhex(path.name[:32]) for path in paths]

    def save_log(self, header: Header, log: bytes, instead_of: NotesId | None = None) -> Path:
        """An earlier copy is replaced only by one that continues it."""
        path, stored = _place_for(header, log, self._logs)
        notes = instead_of and self._notes_file(instead_of)

        def save() -> None:
            if len(log) > len(stored):
                write_privately(path, log)
            if is_whole(log):
                self.unwritten.pop(header.game_id, None)
            if instead_of and notes:
                self._discard(instead_of, notes)

        if is_whole(log):  # on a full disk, it can still be downloaded
            self.unwritten[header.game_id] = log
        self._write(save)
        return path

    def copies_of(self, game_id: bytes) -> list[bytes]:
        copies = [unwritten] if (unwritten := self.unwritten.get(game_id)) else []
        for path in self._logs.glob(f"*-{short_id(game_id)}*{LOG_SUFFIX}"):
            with suppress(OSError):
                copies.append(path.read_bytes())
        return copies

    def without_logs(self, game_ids: Sequence[bytes]) -> list[bytes]:
        names = os.listdir(self._logs) if game_ids and self._logs.is_dir() else []  # noqa: PTH208

        def has_whole_log(game_id: bytes) -> bool:
            mark = f"-{short_id(game_id)}"
            copies = (self._logs / name for name in names if mark in name)
            return game_id in self.unwritten or any(map(_is_whole_file, copies))

        return [game_id for game_id in game_ids if not has_whole_log(game_id)]

    def people_met(self, server_key: bytes, player_key: bytes) -> dict[str, str]:
        with suppress(OSError, msgspec.DecodeError):
            stored = self._people_file(server_key, player_key).read_bytes()
            return msgspec.json.decode(stored, type=dict[str, str])
        return {}

    def keep_people_met(
        self, server_key: bytes, player_key: bytes, people: Mapping[str, str]
    ) -> None:
        path = self._people_file(server_key, player_key)
        with suppress(OSError):  # not worth stopping a game for
            self._write(partial(write_privately, path, msgspec.json.encode(people)))

    def _of_server(self, server_key: bytes) -> Path:
        return self._folder / "games" / fingerprint(server_key)

    def _people_file(self, server_key: bytes, player_key: bytes) -> Path:
        return self._of_server(server_key) / f"people-{fingerprint(player_key)}.json"

    def _file_of(self, which: NotesId, suffix: str) -> Path:
        name = f"{which.game_id.hex()}-{fingerprint(which.player_key)}{suffix}"
        return self._of_server(which.server_key) / name

    def _discard(self, which: NotesId, notes: NotesFile) -> None:
        notes.discard()
        with suppress(OSError):
            self._file_of(which, REMINDERS_SUFFIX).unlink()

    def _notes_file(self, which: NotesId) -> NotesFile:
        """Only the files last used stay in memory."""
        file = self._notes.pop(which, None) or NotesFile(self._file_of(which, SUFFIX), self._write)
        self._notes = dict([*self._notes.items(), (which, file)][-NOTES_HELD:])
        return file


def is_whole(log: bytes) -> bool:
    """Whether it ends in a seal. A player who left early has a copy that does not."""
    with suppress(Refusal):
        return isinstance(decode_record(log[-_SEAL_BYTES:]), Seal)
    return False


def _is_whole_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        file.seek(-_SEAL_BYTES, os.SEEK_END)
        return path.suffix == LOG_SUFFIX and is_whole(file.read())
    return False


def name_in_games(folder: Path, key: str) -> str | None:
    """What the logs in a player's folder call the key with that fingerprint."""
    for path in _newest_first(folder / "logs", f"*{LOG_SUFFIX}"):
        if name := _name_in(path.read_bytes(), key):
            return name
    for path in _newest_first(folder / "games", f"*/*{SUFFIX}"):
        if name := _name_in(bytes(NotesFile(path, _at_once).read().log), key):
            return name
    return None


def _name_in(log: bytes, key: str) -> str | None:
    with suppress(Refusal):
        seats = open_log(log)[0].seats
        return next((it.name for it in seats if it.key and fingerprint(it.key) == key), None)
    return None


def copy_log(log: bytes, folder: Path) -> Path:
    """Write a log outside the player's own folder, named as theirs are."""
    path, stored = _place_for(open_log(log)[0], log, folder)
    if len(log) > len(stored):
        path.write_bytes(log)
    return path


def _place_for(header: Header, log: bytes, folder: Path) -> tuple[Path, bytes]:
    """The first path that holds no conflicting copy of the log, and what it holds already."""
    day = datetime.fromtimestamp(header.started).date()
    stem = f"{day}-{file_safe(header.table)}-{short_id(header.game_id)}"
    for copy in count(1):
        path = folder / f"{stem}{f'-{copy}' if copy > 1 else ''}{LOG_SUFFIX}"
        stored = path.read_bytes() if path.exists() else b""
        if stored.startswith(log) or log.startswith(stored):
            break
    return path, stored


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda path: path.stat().st_mtime, reverse=True)


def short_id(game_id: bytes) -> str:
    """The part of a game's id that is in the name of its log."""
    return game_id[:4].hex()
