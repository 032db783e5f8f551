"""Where a user's files live, and how the private ones are written."""

import os
import sys
import time
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

# On Windows a file cannot be replaced while it is open, as an antivirus has each new one.
REPLACE_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


def home() -> Path:
    if chosen := os.environ.get("CARIOCA_HOME"):
        return Path(chosen)
    if sys.platform == "darwin":
        return _home_on_a_mac()
    import platformdirs  # slow to import, and `carioca check` with a preset needs no folder

    return Path(platformdirs.user_data_dir("carioca", False))


def _home_on_a_mac() -> Path:
    """Whether platformdirs follows XDG_DATA_HOME there depends on its version, so decide here."""
    usual = Path.home() / "Library" / "Application Support" / "carioca"
    elsewhere = os.environ.get("XDG_DATA_HOME", "").strip()
    if elsewhere and Path(elsewhere, "carioca").is_dir() and not usual.exists():
        return Path(elsewhere, "carioca")
    return usual


def typed_path(text: str) -> Path:
    """With `~` for the user's folder. Where `Path.expanduser` would raise, `~` is just a letter."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def sqlite_uri(path: Path) -> str:
    # `as_uri` would name a Windows share's computer as the authority, which SQLite refuses.
    whole = path.absolute().as_posix()
    return f"file://{'' if whole.startswith('/') else '/'}{quote(whole, errors='surrogateescape')}"


def private_folder(path: Path) -> Path:
    # On Windows 0o700 admits only the owner, who after an elevated run is Administrators.
    # What a folder inherits there from the user's profile is private already.
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)
    return path


def open_privately(name: str, flags: int) -> int:
    """An `opener`. If the file is new, only its owner can read it."""
    return os.open(name, flags, 0o600)


def append_privately(path: Path) -> BinaryIO:
    private_folder(path.parent)
    return open(path, "ab", opener=open_privately)


def write_privately(path: Path, data: bytes) -> None:
    """Replace a file whole, so that a crash leaves the old one or the new one."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    draft.unlink(missing_ok=True)
    try:
        with append_privately(draft) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_file(source: Path, target: Path) -> None:
    for pause in REPLACE_PAUSES if sys.platform == "win32" else ():
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
