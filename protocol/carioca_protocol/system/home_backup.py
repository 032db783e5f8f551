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
from pathlib import Path, PurePosixPath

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
    with _new_archive(archive) as packed:
        _pack(packed, filter(_is_a_log, _files_of(server)))
        notes = {path: _contents(path) for path in _files_of(server) if _is_notes(path)}
        yield
        for path, before in notes.items():
            if before is not None and _contents(path) == before:
                packed.writestr(path.relative_to(home()).as_posix(), before)
        _pack(packed, (it for it in _files_of(server) if not (_is_a_log(it) or _is_notes(it))))


def is_sound_archive(archive: Path) -> bool:
    with suppress(zipfile.BadZipFile, EOFError), zipfile.ZipFile(archive) as packed:
        return packed.testzip() is None
    return False


def unpack_home(server: str, archive: Path, aside: Path) -> bool:
    """Whatever it replaces is first packed in `aside`. Returns whether it had far guests."""
    with zipfile.ZipFile(archive) as packed:
        entries = {home() / it.filename: it for it in packed.infolist() if _is_ours(it, server)}
        if not entries:  # it was made by a user who only runs the server
            return False
        replaced = [it for it in _files_of(server) if it in entries or _is_about(it, server)]
        replaced += {path for path in entries if path.is_file()} - set(replaced)
        solo_games = _json_in(home() / _PREFERENCES).get("solo_games", {})
        records = {it: _present_record(it.parent) for it in entries if it.match(_GUEST_RECORDS)}
        if replaced:
            with _new_archive(aside) as kept:
                _pack(kept, replaced)
        for path in replaced:
            path.unlink()
        for path, entry in entries.items():
            _write(path, packed.read(entry))
            with suppress(ValueError):  # logs are listed by this date
                written = datetime(*entry.date_time).timestamp()
                os.utime(path, (written, written))
    # Games against bots stay on the computer that dealt them.
    if preferences := _json_in(home() / _PREFERENCES):
        _write(home() / _PREFERENCES, msgspec.json.encode(preferences | {"solo_games": solo_games}))
    had_far_guests = any(_json_in(path).get("far_token_hash") for path in records)
    for path, present in records.items():
        _keep_tokens(path, present)
    return had_far_guests


def _present_record(folder: Path) -> dict[str, object]:
    return next(filter(None, map(_json_in, folder.glob("guest*.json"))), {})


def _keep_tokens(path: Path, present: dict[str, object]) -> None:
    """`present` is the guest's record as this computer had it, if it had one."""
    if not (restored := _json_in(path)):
        return
    tokens = {
        "token_hash": (present or restored).get("token_hash", ""),
        "far_token_hash": present.get("far_token_hash", ""),
    }
    if any(restored.get(field, "") != hashed for field, hashed in tokens.items()):
        _write(path, msgspec.json.encode(restored | tokens))


def _patterns(server: str) -> list[str]:
    folders = (f"{folder}/**/*" for folder in _SERVERS_FOLDERS)
    return [each.format(server=server) for each in (*_OWN_FILES, _CERTIFICATE, *folders)]


def _files_of(server: str) -> list[Path]:
    """There are none if nobody has used that server through this user's folder."""
    if not any((home() / part / server).is_dir() for part in ("web", "games")):
        return []
    found = (path for pattern in _patterns(server) for path in sorted(home().glob(pattern)))
    return [path for path in found if path.is_file() and path.suffix != ".tmp"]


def _is_ours(entry: zipfile.ZipInfo, server: str) -> bool:
    """A backup may have come from anywhere, and must not write anywhere else."""
    name = entry.filename
    if entry.is_dir() or ".." in PurePosixPath(name).parts or {"\\", ":"} & set(name):
        return False
    return any(fnmatchcase(name, pattern.replace("**/", "")) for pattern in _patterns(server))


def _is_about(path: Path, server: str) -> bool:
    """Whether it tells of that server's games, and so must go back with them."""
    if any(path.is_relative_to(home() / it.format(server=server)) for it in _SERVERS_FOLDERS):
        return True
    with suppress(Refusal):
        return _is_a_log(path) and fingerprint(open_log(path.read_bytes())[0].server_key) == server
    return False


def _is_a_log(path: Path) -> bool:
    return path.suffix == LOG_SUFFIX


def _is_notes(path: Path) -> bool:
    return path.suffix.startswith(".notes") or path.suffix == ".reminders"


def _contents(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):  # its game has just ended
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


def _pack(packed: zipfile.ZipFile, paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            packed.write(path, path.relative_to(home()).as_posix())


def _write(path: Path, data: bytes) -> None:
    for folder in reversed(path.relative_to(home()).parents):
        private_folder(home() / folder)
    with open(path, "wb", opener=open_privately) as file:
        file.write(data)
