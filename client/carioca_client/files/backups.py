"""Where a family would keep a backup, and having the server's own command make or restore one."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from carioca_client.files.server_games import has_games

FOLDER_NAME = "Carioca"
_BACKUP_NAME = re.compile(r"carioca-(\d{4}-\d\d-\d\d-\d{6})")
_REMOVABLE_DRIVE = 2  # as Windows's GetDriveType says it


class BackupFolder(NamedTuple):
    folder: Path  # it may not exist yet
    drive: str = ""  # its name, if it is on a drive that can be unplugged


class BackupOutcome(NamedTuple):
    lines: tuple[str, ...]
    has_failed: bool


def shelves() -> list[BackupFolder]:
    on_drives = (
        BackupFolder(drive / FOLDER_NAME, drive.name or drive.drive) for drive in _drives()
    )
    return [BackupFolder(platformdirs.user_documents_path() / FOLDER_NAME), *on_drives]


def backups_on(places: Sequence[BackupFolder]) -> list[tuple[Path, float]]:
    """The backups and their times, the latest first. It also looks where a copy may be dropped."""
    around = [platformdirs.user_desktop_path(), platformdirs.user_downloads_path()]
    around += [place.folder.parent for place in places]
    found: dict[Path, float] = {}
    for folder in (*around, *(folder / FOLDER_NAME for folder in around)):
        with suppress(OSError):  # such as a folder that the system keeps from this program
            found |= dict(_backups_in(folder))
    return sorted(found.items(), key=lambda backup: (backup[1], backup[0]), reverse=True)


def back_up(server_folder: Path, folder: Path, language: str) -> BackupOutcome:
    return _run_server(f"--data={server_folder}", f"--backup={folder}", f"--lang={language}")


def restore(server_folder: Path, backup: Path, language: str) -> BackupOutcome:
    return _run_server(f"--data={server_folder}", f"--restore={backup}", f"--lang={language}")


def _backups_in(folder: Path) -> Iterator[tuple[Path, float]]:
    for path in folder.glob("carioca-*"):
        if (named := _BACKUP_NAME.match(path.name)) and has_games(path):
            with suppress(ValueError):  # copying changes a folder's own date, but not its name
                yield path, time.mktime(time.strptime(named[1], "%Y-%m-%d-%H%M%S"))


def _drives() -> list[Path]:
    if sys.platform == "win32":
        import ctypes

        kind_of = ctypes.windll.kernel32.GetDriveTypeW
        roots = (f"{letter}:\\" for letter in "DEFGHIJKLMNOPQRSTUVWXYZ")
        drives = [Path(root) for root in roots if kind_of(root) == _REMOVABLE_DRIVE]
    else:
        patterns = "Volumes/*", f"media/{Path.home().name}/*", f"run/media/{Path.home().name}/*"
        found = (path for pattern in patterns for path in sorted(Path("/").glob(pattern)))
        drives = [path for path in found if os.path.ismount(path)]
    return [drive for drive in drives if os.access(drive, os.W_OK)]


def _run_server(*flags: str) -> BackupOutcome:
    done = subprocess.run(
        [sys.executable, "-P", "-m", "carioca_server", *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    return BackupOutcome(tuple(done.stdout.splitlines()), has_failed=bool(done.returncode))
