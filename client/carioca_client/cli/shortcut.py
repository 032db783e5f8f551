"""`carioca shortcut`: an icon for `carioca app`, in the system's menu."""

import argparse
import plistlib
import re
import shlex
import shutil
import sys
from pathlib import Path

import platformdirs

from carioca_client.cli.printing import print_fitted
from carioca_client.words.wording import Words
from carioca_protocol.wire.names import printable

NAME = "Carioca"
# -P, so that no file in the folder where the icon starts can stand in for a module.
APP_ARGUMENTS = ("-P", "-m", "carioca_client.cli.app")
ICONS = Path(__file__).with_name("icon")


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    pass


def run(words: Words, arguments: argparse.Namespace) -> int:
    menu = platformdirs.user_applications_path()
    menu.mkdir(parents=True, exist_ok=True)
    # Not resolved: an environment's Python is a link to one that does not have Carioca.
    python, about = Path(sys.executable), words.say("shortcut.about")
    if sys.platform == "win32":
        made = write_windows_link(menu, python, about)
    elif sys.platform == "darwin":
        made = write_mac_bundle(menu, python)
    else:
        made = write_desktop_entry(menu, python, about)
    print_fitted(words.say("shortcut.made", path=printable(str(made))))
    return 0


def write_windows_link(menu: Path, python: Path, about: str) -> Path:
    from comtypes import CoCreateInstance
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    link = CoCreateInstance(ShellLink._reg_clsid_, IShellLinkW)
    link.SetPath(str(python.with_name("pythonw.exe")))  # the one that opens no console
    link.SetArguments(" ".join(APP_ARGUMENTS))
    link.SetWorkingDirectory(str(Path.home()))
    link.SetDescription(about)
    link.SetIconLocation(str(ICONS / "carioca.ico"), 0)
    path = menu / f"{NAME}.lnk"
    link.QueryInterface(IPersistFile).Save(str(path), True)
    return path


def write_mac_bundle(menu: Path, python: Path) -> Path:
    bundle = menu / f"{NAME}.app"
    contents = bundle / "Contents"
    for folder in ("MacOS", "Resources"):
        (contents / folder).mkdir(parents=True, exist_ok=True)
    # The launcher ends at once, since macOS ignores a second click on a bundle that still runs.
    command = shlex.join([str(python), *APP_ARGUMENTS])
    launcher = contents / "MacOS" / NAME
    launcher.write_text(f"#!/bin/sh\nnohup {command} >/dev/null 2>&1 &\n", "utf-8")
    launcher.chmod(0o755)
    shutil.copyfile(ICONS / "carioca.icns", contents / "Resources" / "carioca.icns")
    properties = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": "local.carioca.app",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": NAME,
        "CFBundleIconFile": "carioca.icns",
        # Without this, a bundle that is only a script asks Apple silicon to install Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(properties))
    return bundle


def write_desktop_entry(menu: Path, python: Path, about: str) -> Path:
    """For Linux and other desktops that follow freedesktop.org's Desktop Entry Specification."""
    fields = {
        "Type": "Application",
        "Name": NAME,
        "Comment": about,
        "Icon": str(ICONS / "carioca.png"),
        "TryExec": str(python),  # hides the icon once Carioca is uninstalled
        "Exec": " ".join([_quoted_for_exec(str(python)), *APP_ARGUMENTS]),
        "Terminal": "false",
        "Categories": "Game;CardGame;",
    }
    lines = [f"{key}={value}".replace("\\", "\\\\") for key, value in fields.items()]
    path = menu / "carioca.desktop"
    path.write_text("\n".join(["[Desktop Entry]", *lines, ""]), "utf-8")
    return path


def _quoted_for_exec(argument: str) -> str:
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return f'"{escaped}"'
