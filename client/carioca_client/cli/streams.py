"""Standard streams for a program that was started from an icon, and so may have none."""

import io
import os
import sys
from pathlib import Path

from carioca_client.files.console_file import open_console


class _NoTerminal(io.TextIOWrapper):
    def isatty(self) -> bool:
        return False  # Windows says that its NUL is one


def fill_missing_streams() -> None:
    """Open them in order, so that each takes its usual descriptor before a socket can."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = _NoTerminal(io.FileIO(os.devnull, mode), "utf-8", write_through=True)
            os.set_inheritable(nothing.fileno(), True)
            setattr(sys, name, nothing)


def write_streams_to(folder: Path) -> None:
    with open_console(folder) as console:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(console.fileno(), stream.fileno())
