"""`carioca-server --backup` and `--restore`, and what a data folder lacks at the start."""

import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from carioca_protocol.system.folder_lock import claim_folder
from carioca_protocol.system.key_files import stored_key
from carioca_server import cli
from carioca_server.console import catalogue
from carioca_server.net.certificate import KEY_FILE
from carioca_server.storage.database import DATABASE
from carioca_server.storage.store import Store
from tests.support.stored_games import add_game, add_move, game_id, log_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "server"


@pytest.fixture
def server(capsys, monkeypatch):
    """Runs the command. Returns its exit status and all that it printed."""
    monkeypatch.setattr(catalogue, "language", "en")

    def run(folder, *flags):
        usual = ["--lang", "en", "--host", "127.0.0.1", "--port", "0", "--data", folder]
        monkeypatch.setattr(sys, "argv", ["carioca-server", *map(str, [*usual, *flags])])
        return cli.main(), "".join(capsys.readouterr())

    return run


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "año 100% #1?"
    stored_key(folder / KEY_FILE)
    with closing(Store(folder)) as store:
        add_game(store, 1, "domingo")
        add_game(store, 2, "once", length=2000, finished=True)
    return folder


def back_up(server, folder):
    assert server(folder, "--backup", folder.parent / "usb")[0] == 0
    return max((folder.parent / "usb").iterdir())


def contents(folder):
    """The logs of its games. Opening it must raise no warning."""
    with closing(Store(folder, lambda event, **_: pytest.fail(event))) as store:
        assert store.rows("PRAGMA integrity_check") == [("ok",)]
        return {game.name: store.load(game.game_id).log for game in store.latest()}


def test_a_running_servers_backup_is_restored_after_a_crash_and_that_is_undone(server, folder):
    with closing(Store(folder)) as store:
        add_move(store, 1, 3)
        backup = back_up(server, folder)
        add_move(store, 1, 4)
        add_game(store, 3, "lunes")
        crashed = shutil.copytree(folder, folder.parent / "crashed")
    assert {path.name for path in backup.iterdir()} == {DATABASE, KEY_FILE, "home.zip"}
    status, said = server(crashed, "--restore", backup)
    assert status == 0
    assert "gone back or are missing: domingo, lunes." in said
    assert contents(crashed) == {"domingo": log_of(1, 4), "once": log_of(2, 2000)}
    (aside,) = crashed.glob("before-restore-*")
    assert str(aside) in said
    assert "gone back" not in server(crashed, "--restore", aside)[1]
    assert contents(crashed) == contents(folder)


def test_a_backup_carries_the_key_and_settings_to_a_new_computer(server, folder, tmp_path):
    (folder / "server.toml").write_text("port = 8000\n")
    assert server(tmp_path / "new", "--restore", back_up(server, folder))[0] == 0
    assert contents(tmp_path / "new") == contents(folder)
    for name in (KEY_FILE, "server.toml"):
        assert (tmp_path / "new" / name).read_bytes() == (folder / name).read_bytes()


def test_a_copy_of_the_first_releases_folder_is_a_backup(server, folder):
    assert server(folder, "--restore", RELEASED)[0] == 0
    assert contents(folder).keys() == {"domingo", "lunes"}


def test_no_backup_replaces_another(server, folder):
    assert back_up(server, folder) != back_up(server, folder)


def test_a_backup_of_a_damaged_database_is_sound_and_says_what_it_lacks(server, folder):
    data = (folder / DATABASE).read_bytes()
    page = data.index(b"<game 2, record 1000>") // 4096 * 4096
    (folder / DATABASE).write_bytes(data[:page] + bytes(4096) + data[page + 4096 :])
    assert "cost one game: once." in server(folder, "--backup", folder.parent / "usb")[1]
    (backup,) = (folder.parent / "usb").iterdir()
    with closing(Store(backup)) as store:
        assert store.rows("PRAGMA integrity_check") == [("ok",)]
        assert store.load(game_id(1)).log == log_of(1, 3)


def test_a_database_beyond_repair_is_named_as_damaged_and_can_be_restored_over(server, folder):
    before, backup = contents(folder), back_up(server, folder)
    (folder / DATABASE).write_bytes(bytes(8192))
    for flags in ([], ["--status"], ["--backup", folder.parent / "usb"]):
        status, said = server(folder, *flags)
        assert (status, "damaged beyond repair" in said) == (1, True)
    assert list((folder.parent / "usb").iterdir()) == [backup]
    assert "cannot be read" in server(folder, "--restore", backup)[1]
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("spoilt", "complaint"),
    [(None, "Another server"), (DATABASE, "damaged beyond repair"), (KEY_FILE, "is damaged")],
)
def test_a_restore_that_cannot_be_done_changes_nothing(server, folder, spoilt, complaint):
    before, backup = contents(folder), back_up(server, folder)
    with closing(claim_folder(folder)) as lock:
        if spoilt:
            lock.close()
            (backup / spoilt).write_bytes(b"garbage" * 1000)
        status, said = server(folder, "--restore", backup)
    assert (status, complaint in said) == (1, True)
    assert contents(folder) == before
    assert [path for path in folder.iterdir() if path.is_dir()] == []


def test_a_folder_that_is_no_backup_is_refused(server, folder, tmp_path):
    assert "it has no games.sqlite" in server(folder, "--restore", tmp_path)[1]
    assert "the data folder itself" in server(folder, "--restore", folder)[1]


def test_a_missing_key_beside_unfinished_games_stops_the_server(server, folder):
    (folder / KEY_FILE).unlink()
    status, said = server(folder)
    assert (status, "is missing" in said, (folder / KEY_FILE).exists()) == (1, True, False)


def test_the_status_of_an_old_database_writes_nothing(server, tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "old")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert "1 unfinished, 1 finished" in server(folder, "--status")[1]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_status_of_a_crashed_servers_copy_reads_its_wal_and_writes_nothing(server, folder):
    with closing(Store(folder)) as store:
        add_game(store, 3, "lunes")
        without_shm = shutil.ignore_patterns("*-shm")
        copy = shutil.copytree(folder, folder.parent / "copy", ignore=without_shm)
    before = {path: path.read_bytes() for path in copy.iterdir()}
    assert "lunes" in server(copy, "--status")[1]
    assert {path: path.read_bytes() for path in copy.iterdir()} == before


def test_a_missing_key_stops_a_server_whose_games_have_all_finished_too(server, tmp_path):
    stored_key(tmp_path / "club" / KEY_FILE)
    with closing(Store(tmp_path / "club")) as store:
        add_game(store, 1, "once", length=2000, finished=True)
    (tmp_path / "club" / KEY_FILE).unlink()
    assert "no guest is recognised" in server(tmp_path / "club")[1]
