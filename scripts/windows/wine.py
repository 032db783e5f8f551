"""An x86-64 Windows to try the installer in: Debian 12's Wine, run by QEMU on any processor.

Its packages are unpacked into one folder, and nothing is installed on this computer.
"""

import os
import shlex
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

PATIENCE_SECONDS = 600
USER = "Peña Norte"  # so that every path has a space and an accent
# Rust's standard library, and so `cryptography`, takes random bytes from a DLL that Wine 8 lacks.
RANDOM_DLL = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def unpack(folder, architecture, *packages):
    """These packages and all that they depend on, from this computer's own apt sources."""
    state = folder / "apt"
    for part in ("lists", "archives"):
        (state / part / "partial").mkdir(parents=True, exist_ok=True)
    settings = {
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "APT::Install-Recommends": "false",
        "APT::Sandbox::User": "root",
        "Dir::Cache": state,
        "Dir::Cache::Archives": state / "archives",
        "Dir::State::Lists": state / "lists",
        "Dir::State::status": os.devnull,  # as if nothing were installed
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "--download-only", "install", *packages], check=True)
    for package in state.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    shutil.rmtree(state)


def write_command(path, line):
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)


class Wine:
    """`programs` lasts between runs. `prefix` is one Windows, with its drive and its registry."""

    def __init__(self, programs, prefix):
        self._guest, self._tools = programs / "amd64", programs / "native"
        self._loader = self._guest / "usr/lib/wine/wine64"
        self._server = self._loader.with_name("wineserver")
        self._random_dll = programs / "bcryptprimitives.dll"
        self._prefix = prefix
        self.drive = prefix / "drive_c"
        self.profile = self.drive / "users" / USER
        self.native_commands = prefix / "bin"

    def fetch(self):
        if self._random_dll.exists():  # the last thing made
            return
        for folder in (self._guest, self._tools):
            shutil.rmtree(folder, ignore_errors=True)
        native = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
        unpack(self._guest, "amd64", "wine64", "fonts-wine")
        unpack(self._tools, native, "qemu-user-static", "binutils-mingw-w64-x86-64")
        self._put_behind_qemu()
        definition = self._random_dll.with_suffix(".def")
        definition.write_text(RANDOM_DLL)
        linker = self._tools / "usr/bin/x86_64-w64-mingw32-ld"
        link = [linker, "--shared", "--entry=0", definition, "-o", self._random_dll]
        subprocess.run(link, check=True)

    def _put_behind_qemu(self):
        """Wine starts each process by running its own loader, so that name must start QEMU."""
        interpreter = self._guest / "lib64/ld-linux-x86-64.so.2"
        absolute_target = interpreter.readlink()
        interpreter.unlink()
        interpreter.symlink_to(self._guest / absolute_target.relative_to("/"))
        qemu = [self._tools / "usr/bin/qemu-x86_64-static", "-L", self._guest]
        real_loader = self._loader.rename(self._loader.with_name("wine64-amd64"))
        for command, arguments in (
            (self._loader, ["-0", self._loader, real_loader]),
            (self._server, [self._server.with_name("wineserver64")]),
        ):
            line = shlex.join(map(str, qemu + arguments))
            write_command(command, f'WINELOADERNOEXEC=1 exec {line} "$@"')

    def boot(self):
        system = self.drive / "windows/system32"
        system.mkdir(parents=True)
        self.native_commands.mkdir()
        for folder in ("Desktop", "Documents", "Downloads"):  # or all three are links to HOME
            (self.profile / folder).mkdir(parents=True)
        zlib = self._guest / "usr/x86_64-w64-mingw32/lib/zlib1.dll"  # Debian's user32 needs it
        for library in (zlib, self._random_dll):
            shutil.copy(library, system)
        self.run("wineboot", "--init")
        self.run("winecfg", "/v", "win10")

    def _environment(self):
        return {
            "PATH": f"{self.native_commands}:{os.environ['PATH']}",
            "HOME": str(self._prefix),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self._prefix),
            "WINELOADER": str(self._loader),
            "WINESERVER": str(self._server),
            "WINEDEBUG": "-all",
            # No .NET or browser engine to download, and no entries in this computer's menus.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=",
        }

    def start(self, *command, stdout=subprocess.DEVNULL, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(
            [self._loader, *command], env=self._environment(), cwd=self.drive, **streams, **options
        )

    def run(self, *command):
        status = self.start(*command).wait(PATIENCE_SECONDS)
        assert status == 0, f"{command} ended with {status}"

    def windows_path(self, path):
        return str(PureWindowsPath("C:/", Path(path).relative_to(self.drive)))
