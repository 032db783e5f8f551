"""`carioca app` as an icon starts it: with no standard streams, and a browser that is ours."""

import os
import shlex
import subprocess
import time
from contextlib import contextmanager

from tests.support.processes import COMMANDS, PATIENCE

ON_LOOPBACK = ("--host", "127.0.0.1", "--port", 0, "--bot-delay", 0)


class Computer:
    """One user's folders, in `folder`, and the addresses that their browser was asked to open."""

    def __init__(self, folder, language="en_US.UTF-8"):
        self.folder, self.home = folder, folder / "carioca"
        self._opened, self._seen = folder / "opened.txt", 0
        folder.mkdir(parents=True, exist_ok=True)
        self._opened.touch()
        browser = folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(self._opened))}\n')
        browser.chmod(0o700)
        inherited = {key: it for key, it in os.environ.items() if not key.startswith("XDG_")}
        own = {"HOME": folder, "CARIOCA_HOME": self.home, "BROWSER": browser, "LANG": language}
        self.environment = inherited | {key: str(value) for key, value in own.items()}

    @contextmanager
    def clicked(self, *flags):
        command = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", COMMANDS / "carioca", "app", *flags]
        with subprocess.Popen(
            list(map(str, command)), env=self.environment, cwd=self.folder
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def all_opened(self):
        return self._opened.read_text().splitlines()

    def next_opened(self):
        deadline = time.monotonic() + PATIENCE
        while len(lines := self.all_opened()) <= self._seen:
            assert time.monotonic() < deadline, self.console()
            time.sleep(0.01)
        self._seen += 1
        return lines[self._seen - 1]

    def console(self):
        return "".join(path.read_text() for path in self.home.rglob("console.txt"))


def press(page, *controls):
    """With the keyboard, which no guard against double taps slows down."""
    for control in controls:
        in_reach = f"[data-do={control}]:visible:not([inert] *)"
        page.locator(in_reach).last.press("Enter")
