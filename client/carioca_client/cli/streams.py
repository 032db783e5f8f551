"""Standard streams for a program that was started from an icon, and so may have none."""

import os
import sys
from pathlib import Path

from carioca_client.files.console_file import open_console


def fill_missing_streams() -> None:
    """In order, so that each takes its own number and no socket is later mistaken for one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = Path(os.devnull).open(mode, encoding="utf-8")  # noqa: SIM115
            os.set_inheritable(nothing.fileno(), True)
            setattr(sys, name, nothing)


def write_streams_to(folder: Path) -> None:
    with open_console(folder) as console:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(console.fileno(), stream.fileno())
