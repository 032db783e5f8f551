"""Text for users, kept in `locales/LANGUAGE/AREA.toml` and found by the key `AREA.NAME`."""

import locale
import os
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("es", "en")


def system_language() -> str:
    """English where the system is set to a language other than Spanish; otherwise Spanish."""
    variables = ("LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), "")
    if not name and sys.platform == "win32":
        name = locale.getlocale()[0] or ""
    elif not name and sys.platform == "darwin":
        name = _language_of_a_mac()
    unset = name.partition(".")[0] in ("", "C", "POSIX")
    return "es" if unset or name.lower().startswith(("es", "spanish")) else "en"


def _language_of_a_mac() -> str:
    """Terminal leaves LANG unset for a language and region that have no locale, such as en_CL."""
    import plistlib  # only a Mac pays for importing it

    try:
        settings = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        return str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
    except (OSError, ValueError, LookupError):
        return ""


class Catalogue:
    """An entry is a `str.format` template, or a table of `one` and `other` chosen by `count`."""

    def __init__(self, folder: Path, language: str | None = None) -> None:
        self.language = language or system_language()
        self._folder = str(folder)  # a path is slow to hash

    def area(self, name: str) -> dict[str, Any]:
        """A whole file. Each is read when first needed, which keeps start-up short."""
        return _read_area(self._folder, self.language, name)

    def say(self, key: str, /, **details: object) -> str:
        area, _, name = key.partition(".")
        entry = self.area(area)[name]
        if isinstance(entry, dict):
            entry = entry["one" if details["count"] == 1 else "other"]
        text: str = entry.format(**details)
        return text


@cache
def _read_area(folder: str, language: str, name: str) -> dict[str, Any]:
    return tomllib.loads(Path(folder, language, f"{name}.toml").read_text(encoding="utf-8"))
