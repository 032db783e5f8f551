"""Damage is named, costs only the games that it touches, and never takes one back unsaid."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from carioca_engine.refusal import Refusal
from carioca_protocol.system.folder_lock import LOCK_FILE, claim_folder, is_claimed
from carioca_server.storage.connection import is_damage
from carioca_server.storage.database import DATABASE
from carioca_server.storage.recent import SAVE_COUNTER_FILE
from carioca_server.storage.store import Shelf, Store
from tests.support.stored_games import NORTE, add_game, add_move, game_id, log_of

PAGE = 4096
GAMES = range(1, 21)
LENGTH = 250


class Reports(dict):
    def __call__(self, event, /, **details):
        self[event] = details


def is_finished(number):
    return number % 2 == 0


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Each unfinished game's last move is still among the recent ones."""
    folder = tmp_path_factory.mktemp("original")
    with closing(Store(folder)) as store:
        for number in GAMES:
            length = LENGTH if is_finished(number) else LENGTH - 1
            add_game(store, number, f"mesa {number}.", length, is_finished(number))
        for number in GAMES[::2]:
            add_move(store, number, LENGTH - 1)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "server")


def zero(path, start, length=PAGE):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(length))


def logs_in(store):
    """What each game's player would be given, or None."""

    def fetch(number):
        try:
            return store.log_for(game_id(number), NORTE)
        except Refusal:
            return None

    return {number: fetch(number) for number in GAMES}


def roots_of_whole_tables(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name IN ('tables', 'records', 'logs')"
        return {page for (page,) in database.execute(query)}


def test_whichever_page_is_zeroed_the_other_games_go_on(original, tmp_path):
    roots = roots_of_whole_tables(original)
    for page in range(2, (original / DATABASE).stat().st_size // PAGE + 1):
        folder, reports = shutil.copytree(original, tmp_path / str(page)), Reports()
        zero(folder / DATABASE, (page - 1) * PAGE)
        with closing(Store(folder, reports)) as store:
            store.games_of(NORTE)
            logs = logs_in(store)
            new = store.last_number() + 1
            add_game(store, new, length=LENGTH, finished=True)
            assert store.log_for(game_id(new), NORTE) == log_of(new, LENGTH)
        lost = [number for number, log in logs.items() if log is None]
        changed = [number for number, log in logs.items() if log and log != log_of(number, LENGTH)]
        assert all(logs[number] == log_of(number, LENGTH - 1) for number in changed), page
        assert "went_back" in reports or not changed, page
        assert page in roots or len(lost) <= 6, (page, lost)
        if "repaired" in reports:
            assert reports["repaired"]["path"].exists()
            assert reports.get("lost_games", {"count": 0})["count"] == len(lost), page
        else:
            assert len(lost) <= 1, page  # the end of one log, which is refused by its checksum


@pytest.mark.parametrize("migrated", [False, True])
def test_a_finished_game_outlives_the_list_of_games(tmp_path, migrated):
    released = Path(__file__).parents[2] / "fixtures" / "0.1.0"
    folder = shutil.copytree(released / "server", tmp_path / "server")
    if migrated:
        Store(folder).close()
    zero(folder / DATABASE, PAGE)
    with closing(Store(folder, reports := Reports())) as store:
        (game,) = store.latest()
        log = store.log_for(game.game_id, store.load(game.game_id).setup.places[0].key)
    assert log == (released / "finished.carioca").read_bytes()
    assert reports["lost_games"] == {"count": 1, "games": "#2"}


def test_a_file_cut_short_keeps_the_games_at_its_start(folder):
    with (folder / DATABASE).open("r+b") as file:
        file.truncate(file.seek(0, 2) - 2 * PAGE)
    with closing(Store(folder, reports := Reports())) as store:
        logs = logs_in(store)
    assert "repaired" in reports
    assert sum(log == log_of(number, LENGTH) for number, log in logs.items()) >= 12


def test_a_file_whose_first_page_is_gone_is_called_damaged_and_left_alone(folder):
    zero(folder / DATABASE, 0)
    before = (folder / DATABASE).read_bytes()
    with pytest.raises(sqlite3.DatabaseError) as raised:
        Store(folder)
    assert is_damage(raised.value)
    assert (folder / DATABASE).read_bytes() == before


@pytest.mark.parametrize("loss", ["zeroed wal", "deleted wal", "deleted database"])
def test_saves_that_sqlite_drops_silently_are_reported_once(folder, tmp_path, loss):
    with closing(Store(folder)) as store:
        for position in range(LENGTH, LENGTH + 5):
            add_move(store, 1, position)
        crashed = shutil.copytree(folder, tmp_path / "crashed")
    if loss == "zeroed wal":
        zero(crashed / f"{DATABASE}-wal", 2 * PAGE, 200)
    else:
        (crashed / (f"{DATABASE}-wal" if loss == "deleted wal" else DATABASE)).unlink()
    for expected in (["went_back"], []):
        Store(crashed, reports := Reports()).close()
        assert list(reports) == expected


@pytest.mark.parametrize("tally", [b"", b"\0" * 15, b"\xff garbage", b"%015d" % 1])
def test_a_tally_that_is_behind_or_garbage_raises_no_warning(folder, tally):
    (folder / SAVE_COUNTER_FILE).write_bytes(tally)
    with closing(Store(folder, reports := Reports())) as store:
        assert store.shelf(NORTE, Shelf.IN_PLAY).total == 10
    assert reports == {}


def test_reading_a_damaged_database_changes_no_file(folder):
    zero(folder / DATABASE, (max(roots_of_whole_tables(folder)) - 1) * PAGE)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with closing(Store(folder, reports := Reports(), read_only=True)) as store:
        assert logs_in(store)[1] == log_of(1, LENGTH)
    assert "damage_found" in reports
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("garbage", [b"x", b"12345\n", bytes(5000), b"\xff" * 5000])
def test_a_garbage_lock_stops_nothing_and_still_locks(tmp_path, garbage):
    (tmp_path / LOCK_FILE).write_bytes(garbage)
    assert not is_claimed(tmp_path)
    with closing(claim_folder(tmp_path)):
        assert is_claimed(tmp_path)
