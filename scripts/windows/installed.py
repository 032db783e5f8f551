"""Carioca as a Windows user has it: installed, clicked and uninstalled, under Wine."""

import shlex
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from scripts.windows.wine import PATIENCE_SECONDS, write_command

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Carioca"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return found


def command_lines():
    """The words of each process. It reads /proc, so it wants a namespace of its own."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            yield (process / "cmdline").read_text().split("\0")


def running_programs():
    """The file name of each Windows process."""
    names = []
    for words in command_lines():
        names += [word.rpartition("\\")[2] for word in words if word.endswith(".exe")][:1]
    return names


def copies_of(module):
    return sum(module in words for words in command_lines())


def pythons():
    return [name for name in running_programs() if name.startswith("python")]


class Installed:
    def __init__(self, wine):
        self._wine, self.windows_path = wine, wine.windows_path
        profile = wine.profile
        self.folder = profile / "AppData/Local/Programs/Carioca"
        self.data = profile / "AppData/Local/carioca"
        self.in_menu = profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Carioca.lnk"
        self.on_desktop = profile / "Desktop/Carioca.lnk"
        # Wine hands an address that Windows was asked to open to `xdg-open`.
        self._opened = wine.drive / "opened.txt"
        note = f'echo "$1" >> {shlex.quote(str(self._opened))}'
        write_command(wine.native_commands / "xdg-open", note)

    def install(self, installer):
        self._wine.run(self.windows_path(shutil.copy(installer, self._wine.drive)), "/S")
        self._adapt_to_wine()

    def _adapt_to_wine(self):
        """Wine 8 answers neither WMI, which Python can do without, nor one ioctl of trio's."""
        (self.folder / "DLLs/_wmi.pyd").unlink()
        source = self.folder / "packages/trio/_core/_io_windows.py"
        source.write_bytes(
            source.read_bytes().replace(b".SIO_BSP_HANDLE_SELECT,", b".SIO_BASE_HANDLE,")
        )
        for compiled in source.parent.glob("__pycache__/_io_windows.*"):
            compiled.unlink()

    def uninstall(self):
        self._wine.run(self.windows_path(self.folder / "uninstall.exe"), "/S")
        # It copies itself to a temporary folder, as Un.exe or Un_A.exe, and goes on from there.
        wait_until(lambda: not any(name.startswith("Un") for name in running_programs()))

    def is_listed(self):
        """Whether Windows's list of installed apps has it."""
        query = self._wine.start("reg", "query", UNINSTALL_KEY, stdout=subprocess.DEVNULL)
        return query.wait(PATIENCE_SECONDS) == 0

    def click(self, shortcut):
        """Returns the address that the browser was then asked to open."""
        self._opened.write_text("")
        self._wine.run("start", self.windows_path(shortcut))
        return self.opened()

    def opened(self):
        address = wait_until(self._opened.read_text).strip()
        self._opened.write_text("")
        return address

    def start_python(self, *arguments):
        python = self.windows_path(self.folder / "python.exe")
        return self._wine.start(python, *arguments, stdout=subprocess.PIPE, encoding="utf-8")

    def command(self, *arguments):
        """What `carioca.cmd` prints."""
        script = self.windows_path(self.folder / "carioca.cmd")
        process = self._wine.start(
            "cmd", "/c", "call", script, *arguments, stdout=subprocess.PIPE, encoding="utf-8"
        )
        printed, _ = process.communicate(timeout=PATIENCE_SECONDS)
        assert process.returncode == 0, printed
        return printed

    def console(self):
        """Whatever the app, its server and its gateway wrote in place of a console."""
        return "".join(path.read_text("utf-8") for path in self.data.rglob("console.txt"))
