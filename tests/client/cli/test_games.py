"""The organiser's own computer, whose server folder is from the first release."""

import json
import shutil
from pathlib import Path

import pytest

from carioca_protocol.system.home import home
from tests.support.offline import carioca
from tests.support.processes import serving
from tests.support.results import fingerprint_of

FIRST = Path(__file__).parents[2] / "fixtures" / "0.1.0"
FINISHED = (FIRST / "finished.carioca").read_bytes()


@pytest.fixture
def server():
    return shutil.copytree(FIRST / "server", home() / "server")


def listed(capsys, *arguments):
    return list(map(json.loads, carioca(capsys, "games", "--json", *arguments).out.splitlines()))


def test_a_stopped_servers_games_are_listed_and_its_database_is_left_as_it_was(capsys, server):
    text = carioca(capsys, "partidas").out
    assert "\n  Norte won\n  Norte (207)   " in text
    assert "Unfinished: Norte" in text
    assert (server / "games.sqlite").read_bytes() == (FIRST / "server/games.sqlite").read_bytes()


def test_a_running_servers_games_are_listed(capsys, tmp_path):
    folder = shutil.copytree(FIRST / "server", tmp_path / "elsewhere")
    with serving(tmp_path / "host", "--data", folder):
        games = listed(capsys, "--data", str(folder))
    assert {it["verdict"]: (it["winners"], it["totals"]) for it in games} == {
        "valid": (["Norte"], [207, 356, 423]),
        "unfinished": ([], None),
    }


def test_a_game_both_played_and_served_here_is_listed_once(capsys, server):
    (home() / "logs").mkdir()
    mine = shutil.copy(FIRST / "finished.carioca", home() / "logs")
    assert {(it["file"], it["served"]) for it in listed(capsys)} == {(mine, True), (None, True)}


def test_exported_logs_are_the_signed_ones_with_the_list_of_people(capsys, server, tmp_path):
    (server / "people.txt").write_text(f"Sur: {fingerprint_of('Sur')}")
    for _ in range(2):
        carioca(capsys, "games", "--export", str(tmp_path / "out"))
    log, people = sorted((tmp_path / "out").iterdir())
    assert (log.read_bytes(), people.name) == (FINISHED, "people.txt")


def test_audit_replay_and_standings_find_the_servers_games(capsys, server):
    assert json.loads(carioca(capsys, "audit", "--json").out)["totals"] == [207, 356, 423]
    assert "Norte won the game" in carioca(capsys, "replay").out
    norte = json.loads(carioca(capsys, "standings", "--export", "json").out.splitlines()[0])
    assert (norte["name"], norte["games"], norte["wins"]) == ("Norte", 1, 1)


def test_a_folder_that_is_not_a_servers_is_refused(capsys, tmp_path):
    assert "neither" in carioca(capsys, "games", "--data", str(tmp_path), status=1).err
    (tmp_path / "games.sqlite").write_bytes(b"not a database" * 99)
    assert str(tmp_path) in carioca(capsys, "games", "--data", str(tmp_path), status=1).err


def test_audit_and_replay_need_not_write_in_the_home_folder(capsys, server):
    (home() / "served").touch()  # which stops even root from writing there
    assert json.loads(carioca(capsys, "audit", "--json").out)["totals"] == [207, 356, 423]
    assert "Norte won the game" in carioca(capsys, "replay").out
