"""The part of a backup that is not in the server's folder: the people who play through it.

It is one ZIP file of paths in the user's folder: the browser guests' keys, tokens and notes, the
page's certificate, and this computer's own keys, notes, logs, rules and preferences.

A restore lets nobody back in whom the host has shut out since. So the public address and its
invitation are not in it, and a guest's present tokens are kept in place of the backup's.
"""

import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint
from carioca_protocol.log.records import LOG_SUFFIX, open_log
from carioca_protocol.system.home import home, open_privately, private_folder

HOME_FILE = "home.zip"
_PREFERENCES = "client.json"
_OWN_FILES = ("keys/*", "logs/*", "rules/*", "servers/*", _PREFERENCES, "last-rules.toml")
_CERTIFICATE = "web/certificate.pem"
_GUEST_RECORDS = "web/*/guests/*/guest*.json"
# These are about one server alone, so a restore replaces all of each and not just some files.
_SERVERS_FOLDERS = ("web/{server}/guests", "games/{server}")


@contextmanager
def packing_home(server: str, archive: Path) -> Iterator[None]:
    """Pack what goes with the server of that fingerprint. Copy its database inside the block.

    People may be playing. Notes or a log that disagreed with the database would make an honest
    server look like a cheat, while missing ones are just fetched again. So logs are packed before
    the database, keys after it, and notes only if they did not change meanwhile.
    """
    root = home()
    with _new_archive(archive) as packed:
        names = _files_of(root, server)
        _pack(packed, root, filter(_is_a_log, names))
        notes = {name: _contents(root / name) for name in filter(_is_notes, names)}
        yield
        for name, before in notes.items():
            if before is not None and _contents(root / name) == before:
                packed.writestr(name, before)
        rest = (it for it in _files_of(root, server) if not (_is_a_log(it) or _is_notes(it)))
        _pack(packed, root, rest)


def is_sound_archive(archive: Path) -> bool:
    with suppress(zipfile.BadZipFile, EOFError), zipfile.ZipFile(archive) as packed:
        return packed.testzip() is None
    return False


def unpack_home(server: str, archive: Path, aside: Path, outgoing: str | None) -> bool:
    """Bring back the files that go with `server`. Returns whether they include far guests.

    Whatever it replaces is first packed in `aside`. So is all that goes with the `outgoing` server,
    which may be another, since restoring `aside` will keep only the guests that are in it.
    """
    root = home()
    with zipfile.ZipFile(archive) as packed:
        entries = _entries_for(server, packed)
        if not entries:  # it was made by a user who only runs the server
            return False
        present = _files_of(root, server)
        made_since = [it for it in present if it not in entries and _is_about(root, it, server)]
        to_set_aside = {*made_since, *(name for name in entries if (root / name).is_file())}
        if outgoing:
            to_set_aside.update(present if outgoing == server else _files_of(root, outgoing))
        if to_set_aside:
            with _new_archive(aside) as set_aside:
                _pack(set_aside, root, sorted(to_set_aside))
        records = [root / name for name in entries if fnmatchcase(name, _GUEST_RECORDS)]
        present_records = {path: _present_record(path.parent) for path in records}
        # Games against bots stay on the computer that dealt them.
        solo_games = _json_in(root / _PREFERENCES).get("solo_games", {})
        for name in made_since:
            (root / name).unlink()
        for name, entry in entries.items():
            _unpack(packed, entry, root / name)
    _amend(root / _PREFERENCES, {"solo_games": solo_games})
    had_far_guests = any(_json_in(path).get("far_token_hash") for path in records)
    for path, record in present_records.items():
        _keep_tokens(path, record)
    return had_far_guests


def _unpack(packed: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> None:
    """A file that has not changed is left alone. Most have not: they are finished games' logs."""
    if (data := packed.read(entry)) != _contents(path):
        _write(path, data)
        with suppress(ValueError):  # logs are listed by this date
            written = datetime(*entry.date_time).timestamp()
            os.utime(path, (written, written))


def _present_record(folder: Path) -> dict[str, object]:
    return next(filter(None, map(_json_in, folder.glob("guest*.json"))), {})


def _keep_tokens(path: Path, present: dict[str, object]) -> None:
    """Give a restored guest the tokens of their `present` record, which may be empty."""
    restored = _json_in(path)
    tokens = {
        "token_hash": (present or restored).get("token_hash", ""),
        "far_token_hash": present.get("far_token_hash", ""),
    }
    if any(restored.get(field, "") != hashed for field, hashed in tokens.items()):
        _amend(path, tokens)


def _amend(path: Path, fields: dict[str, object]) -> None:
    """Change some fields of a JSON file, unless it is missing or damaged."""
    if stored := _json_in(path):
        _write(path, msgspec.json.encode(stored | fields))


def _patterns(server: str) -> list[str]:
    folders = (f"{folder}/**/*" for folder in _SERVERS_FOLDERS)
    return [each.format(server=server) for each in (*_OWN_FILES, _CERTIFICATE, *folders)]


def _files_of(root: Path, server: str) -> list[str]:
    """By their names in an archive. There are none if nobody here has used that server."""
    if not any((root / part / server).is_dir() for part in ("web", "games")):
        return []
    found = (path for pattern in _patterns(server) for path in root.glob(pattern))
    files = (path for path in found if path.suffix != ".tmp" and path.is_file())
    return sorted(path.relative_to(root).as_posix() for path in files)


def _entries_for(server: str, packed: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By name. A backup may have come from anywhere, and must not write anywhere else."""
    patterns = [pattern.replace("**/", "") for pattern in _patterns(server)]

    def is_ours(name: str) -> bool:
        could_escape = ".." in name.split("/") or "\\" in name or ":" in name
        return not could_escape and any(fnmatchcase(name, pattern) for pattern in patterns)

    return {it.filename: it for it in packed.infolist() if not it.is_dir() and is_ours(it.filename)}


def _is_about(root: Path, name: str, server: str) -> bool:
    """Whether a file tells of that server's games, and so must go back with them."""
    if any(name.startswith(f"{it.format(server=server)}/") for it in _SERVERS_FOLDERS):
        return True
    if _is_a_log(name):
        with suppress(Refusal):
            header, _ = open_log((root / name).read_bytes())
            return fingerprint(header.server_key) == server
    return False


def _is_a_log(name: str) -> bool:
    return name.endswith(LOG_SUFFIX)


def _is_notes(name: str) -> bool:
    return name.rpartition(".")[2].startswith(("notes", "reminders"))


def _contents(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):  # notes are deleted as their game ends
        return path.read_bytes()
    return None


def _json_in(path: Path) -> dict[str, object]:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=dict[str, object])
    return {}


@contextmanager
def _new_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    private_folder(path.parent)
    with open(path, "wb", opener=open_privately) as file:
        with zipfile.ZipFile(file, "w", strict_timestamps=False) as packed:
            yield packed
        file.flush()
        os.fsync(file.fileno())


def _pack(packed: zipfile.ZipFile, root: Path, names: Iterable[str]) -> None:
    for name in names:
        with suppress(FileNotFoundError):
            packed.write(root / name, name)


def _write(path: Path, data: bytes) -> None:
    """It does not wait for the disk, as `write_privately` would for each of thousands of files."""
    if not path.parent.is_dir():
        for folder in reversed([it for it in path.parents if not it.exists()]):
            private_folder(folder)
    path.unlink(missing_ok=True)  # or it would keep the permissions that it had
    with open(path, "wb", opener=open_privately) as file:
        file.write(data)
