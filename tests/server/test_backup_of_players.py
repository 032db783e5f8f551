"""A backup carries the people who play through a server, and restores them without a loss."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home
from carioca_server import backups
from carioca_server.console import say

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.2.0"
SERVER = "OYMK-AL43-YFCN-SFQV-BUD3"


@pytest.fixture
def backup(tmp_path):
    """Of a home as 0.2.0 left it: a server, its host and a browser guest, in mid-game."""
    shutil.copytree(RELEASED / "player", home())
    shutil.copytree(RELEASED / "server", home() / "server")
    shutil.copytree(RELEASED / "guest", home() / "web" / SERVER / "guests" / "sur")
    (home() / "web" / "certificate.pem").write_text("the page's")
    (home() / "server" / "marks.txt").write_text(f"{'0' * 32} friendly\n")

    def make():
        backups.back_up(home() / "server", tmp_path / "usb")
        return max((tmp_path / "usb").iterdir())

    return make


def kept_files():
    """All but the database, whose bytes a copy changes, and what a run makes again."""
    paths = (it for it in home().rglob("*") if it.is_file() and "before-restore" not in str(it))
    return {
        path.relative_to(home()): json.loads(data)["name"] if path.name == "client.json" else data
        for path in paths
        if not path.name.startswith(("games.sqlite", "lock", "saves"))
        for data in [path.read_bytes()]
    }


def test_another_home_gets_every_file_that_the_evening_needs(backup, tmp_path, monkeypatch):
    made, before = backup(), kept_files()
    monkeypatch.setenv("CARIOCA_HOME", str(tmp_path / "another"))
    backups.restore(home() / "server", made)
    assert kept_files() == before


def test_what_came_after_the_backup_is_set_aside_and_can_be_brought_back(backup):
    made, then = backup(), kept_files()
    shutil.copytree(RELEASED / "guest", home() / "web" / SERVER / "guests" / "later")
    (home() / "keys" / "player-norte.pem").write_text("another key")
    (home() / "server" / "personas.txt").write_text("# emptied")
    now = kept_files()
    backups.restore(home() / "server", made)
    assert kept_files() == then
    backups.restore(home() / "server", next(home().glob("server/before-restore-*")))
    assert kept_files() == now


def test_restoring_another_servers_backup_is_undone_with_this_ones_guests(
    backup, tmp_path, monkeypatch
):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("CARIOCA_HOME", str(tmp_path / "another"))
        shutil.copytree(RELEASED.with_name("0.1.0") / "player", home())
        shutil.copytree(RELEASED.with_name("0.1.0") / "server", home() / "server")
        theirs = backup()
    before = kept_files()
    backups.restore(home() / "server", theirs)
    assert not before.items() <= kept_files().items()
    backups.restore(home() / "server", next(home().glob("server/before-restore-*")))
    assert before.items() <= kept_files().items()


def test_a_restore_writes_only_the_files_that_differ(backup):
    made, logs = backup(), [*home().rglob("*.carioca")]
    logs[0].write_bytes(b"spoilt")
    for log in logs:
        os.utime(log, (1, 1))
    backups.restore(home() / "server", made)
    assert [log for log in logs if log.stat().st_mtime != 1] == logs[:1]


def test_notes_that_change_while_the_database_is_copied_are_left_out(backup, monkeypatch):
    """Beside a database that is ahead of them, they would accuse an honest server."""
    (changing,) = home().glob("web/*/guests/*/games/*/*.notes2")
    copy_sound = backups.copy_sound

    def copy_during_a_move(*arguments):
        changing.write_bytes(changing.read_bytes() + b"a move")
        copy_sound(*arguments)

    monkeypatch.setattr(backups, "copy_sound", copy_during_a_move)
    with zipfile.ZipFile(backup() / "home.zip") as packed:
        notes = [name for name in packed.namelist() if name.endswith(".notes2")]
    assert [name.partition("/")[0] for name in notes] == ["games"]


def test_a_damaged_backup_changes_nothing(backup):
    made, before = backup(), kept_files()
    (made / "home.zip").write_bytes((made / "home.zip").read_bytes()[:-200])
    with pytest.raises(Refusal, match="damaged_backup"):
        backups.restore(home() / "server", made)
    assert kept_files() == before


def test_a_backup_writes_only_the_players_files(backup):
    made, before = backup(), kept_files()
    with zipfile.ZipFile(made / "home.zip", "a") as packed:
        for name in ("keys/../../outside", "solo/anything", "web/ANOTHER/guests/a/key.pem"):
            packed.writestr(name, "stray")
    backups.restore(home() / "server", made)
    assert kept_files() == before
    assert not (home().parent / "outside").exists()


def test_a_restore_lets_in_nobody_who_was_shut_out_since(backup, tmp_path, monkeypatch, capsys):
    gateway = Path("web", SERVER)
    record, invitation = gateway / "guests/sur/guest.json", gateway / "invitation.json"
    stored = json.loads((home() / record).read_bytes())

    def tokens():
        now = json.loads((home() / record).read_bytes())
        return now["token_hash"], now["far_token_hash"]

    (home() / record).write_text(json.dumps(stored | {"token_hash": "a", "far_token_hash": "b"}))
    (home() / invitation).write_text("open")
    made = backup()
    (home() / record).write_text(json.dumps(stored | {"token_hash": "", "far_token_hash": ""}))
    (home() / invitation).write_text("closed")
    backups.restore(home() / "server", made)
    assert (tokens(), (home() / invitation).read_text()) == (("", ""), "closed")
    monkeypatch.setenv("CARIOCA_HOME", str(tmp_path / "another"))
    backups.restore(home() / "server", made)
    assert (tokens(), (home() / invitation).exists()) == (("a", ""), False)
    assert say("backup.far_guests") in capsys.readouterr().out
