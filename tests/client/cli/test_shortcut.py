"""Windows's link is checked under Wine, by scripts/check_windows.py."""

import plistlib
import subprocess
import sys
import time
from pathlib import Path

import pytest

from carioca_client.cli import shortcut
from tests.support.needs import needs_program
from tests.support.processes import PATIENCE, assert_one_clear_line, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="runs what Linux's desktop does")


@pytest.fixture
def python(tmp_path):
    """In a folder with an awkward name, a Python that only notes how it was started."""
    folder = tmp_path / 'Mesa de Ñuñoa\'s "$HOME" `id` a\\b'
    folder.mkdir()
    path = folder / "python"
    path.write_text('#!/bin/sh\necho "$@" > "$0.draft" && mv "$0.draft" "$0.started"\n')
    path.chmod(0o755)
    return path


def started_with(python):
    note, deadline = python.with_suffix(".started"), time.monotonic() + PATIENCE
    while not note.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return tuple(note.read_text().split())


def test_a_desktop_starts_the_app_from_its_entry(tmp_path, python):
    entry = shortcut.write_desktop_entry(tmp_path, python, "Una mesa")
    subprocess.run([needs_program("desktop-file-validate"), entry], check=True)
    subprocess.run([needs_program("gio"), "launch", entry], check=True)
    assert started_with(python) == shortcut.APP_ARGUMENTS


def test_a_mac_bundle_names_its_launcher_and_its_icon(tmp_path, python):
    shortcut.write_mac_bundle(tmp_path, tmp_path / "an older python")
    contents = shortcut.write_mac_bundle(tmp_path, python) / "Contents"
    properties = plistlib.loads((contents / "Info.plist").read_bytes())
    subprocess.run([contents / "MacOS" / properties["CFBundleExecutable"]], check=True)
    assert started_with(python) == shortcut.APP_ARGUMENTS
    assert (contents / "Resources" / properties["CFBundleIconFile"]).read_bytes()[:4] == b"icns"


def test_the_command_says_where_the_icon_is_and_the_icon_runs_the_app(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "new"))
    result = run("carioca", "icono", "--lang", "es", home=tmp_path)
    entry = tmp_path / "new" / "applications" / "carioca.desktop"
    assert result.stdout.endswith(f"borra {entry}\n")
    fields = dict(line.split("=", 1) for line in entry.read_text("utf-8").splitlines()[1:])
    (tmp_path / "argparse.py").write_text("raise SystemExit('a stray file was imported')")
    helped = subprocess.check_output(f"{fields['Exec']} --help", shell=True, cwd=tmp_path)
    assert b"carioca app" in helped
    assert Path(fields["Icon"]).read_bytes()[:4] == b"\x89PNG"


def test_a_menu_that_cannot_be_written_is_one_clear_line(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "file"))
    assert_one_clear_line(run("carioca", "shortcut", home=tmp_path), tmp_path / "file")
