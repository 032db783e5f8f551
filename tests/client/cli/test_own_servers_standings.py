"""`carioca standings` takes this computer's server at its word, and nothing else."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from carioca_client.files.saved_games import logs_folder
from carioca_client.files.server_games import own_server_folder
from carioca_client.records.standings import progress
from carioca_protocol.log.records import HandEnd
from carioca_protocol.standings import copies
from carioca_protocol.standings.results import result_to_store, stored_result
from tests.support.dated_games import game_on
from tests.support.offline import carioca
from tests.support.results import store_games
from tests.support.signed_games import place_of, records_of, resigned

LOGS = [game_on("2026-04-01", ["Norte", "Sur"], seed) for seed in (1, 2)]
RESULTS = [copies.check(log).result for log in LOGS]
RENAMED = replace(
    RESULTS[0], shares=tuple(replace(it, name="Nadir", key=b"N" * 32) for it in RESULTS[0].shares)
)
BOTH_GAMES, ONE_GAME = {"Norte": 2, "Sur": 2}, {"Norte": 1, "Sur": 1}


@pytest.fixture
def server():
    own_server_folder().mkdir(parents=True)
    store_games(own_server_folder(), zip(LOGS, RESULTS, strict=True))
    return own_server_folder()


@pytest.fixture
def audited(monkeypatch):
    logs, audit_log = [], copies.audit_log
    monkeypatch.setattr(copies, "audit_log", lambda log: logs.append(log) or audit_log(log))
    return logs


def change_first_game(server, table, **values):
    with closing(sqlite3.connect(server / "games.sqlite")) as database, database:
        for column, value in values.items():
            database.execute(f"UPDATE {table} SET {column} = ? WHERE number = 1", (value,))


def save_log(log):
    logs_folder().mkdir(parents=True)
    (logs_folder() / "mine.carioca").write_bytes(log)


def games(capsys, *arguments):
    printed = carioca(capsys, "standings", *map(str, arguments), "--export", "json")
    return {it["name"]: it["games"] for it in map(json.loads, printed.out.splitlines())}


def test_its_games_and_exact_copies_of_them_give_an_audits_table_without_one(
    capsys, server, audited, tmp_path
):
    save_log(LOGS[0])
    unaudited = carioca(capsys, "standings", "--export", "html").out
    assert audited == []
    elsewhere = shutil.copytree(server, tmp_path / "elsewhere")
    assert carioca(capsys, "standings", str(elsewhere), "--export", "html").out == unaudited
    assert sorted(audited) == sorted(LOGS)


def test_another_folders_stored_results_are_never_believed(capsys, server, tmp_path):
    change_first_game(server, "results", result=result_to_store(RENAMED))
    games(capsys)  # which must not be remembered as an audit
    assert games(capsys, shutil.copytree(server, tmp_path / "elsewhere")) == BOTH_GAMES


@pytest.mark.parametrize(
    "stored",
    [
        result_to_store(RESULTS[0]).replace(b"Norte", b"Nadir"),
        msgspec.msgpack.encode(RENAMED),
        result_to_store(RESULTS[1]),
    ],
    ids=["edited", "with no checksum", "another game's"],
)
def test_a_game_whose_result_was_altered_is_audited(capsys, server, audited, stored):
    change_first_game(server, "results", result=stored)
    assert (games(capsys), audited) == (BOTH_GAMES, [LOGS[0]])


def test_no_damaged_byte_of_a_stored_result_passes_its_checksum():
    stored = result_to_store(RESULTS[0])
    assert replace(stored_result(stored), checksum=b"") == RESULTS[0]
    for at in range(len(stored)):
        for flipped in (1, 128):
            found = stored_result(stored[:at] + bytes([stored[at] ^ flipped]) + stored[at + 1 :])
            assert not (found and found.checksum)


@pytest.mark.parametrize(
    "log",
    [LOGS[0].replace(b"Norte", b"Nadir"), LOGS[0][:-70], LOGS[0] + b"\0"],
    ids=["edited", "cut", "longer"],
)
def test_a_log_that_was_altered_in_the_database_is_left_out(capsys, server, log):
    change_first_game(server, "logs", log=log)
    change_first_game(server, "tables", log_checksum=zlib.crc32(log))
    assert games(capsys) == ONE_GAME


def test_a_second_version_that_the_server_signed_still_voids_the_game(capsys, server):
    records = records_of(LOGS[0])
    place = place_of(records, HandEnd)
    records[place] = replace(records[place], scores=(999, 0))
    save_log(resigned(records))
    assert games(capsys) == ONE_GAME


def test_only_a_run_with_much_to_audit_says_why_it_is_slow(capsys, server, monkeypatch, tmp_path):
    monkeypatch.setattr(progress, "AUDITS_WORTH_A_WORD", 2)
    elsewhere = str(shutil.copytree(server, tmp_path / "elsewhere"))
    said = [carioca(capsys, "standings", it).err for it in (str(server), elsewhere, elsewhere)]
    assert [text.startswith("Auditing the games") for text in said] == [False, True, False]
