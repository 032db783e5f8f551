"""`carioca audit`, as people run it."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

import carioca_protocol
from carioca_client.files.known_keys import pin
from carioca_client.files.saved_games import SavedGames
from carioca_client.words.findings import finding_text
from carioca_client.words.wording import Words
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.log import records
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.referee import Referee
from carioca_protocol.system.home import home
from tests.support.offline import carioca
from tests.support.replay_pages import LONG_NAMES
from tests.support.signed_games import (
    SERVER_KEY,
    key_of,
    log_of,
    place_of,
    records_of,
    resigned,
    rules_with,
    short_game,
    signed_game,
    with_consent,
)

LOG = short_game()
SERVER = fingerprint(public_key(SERVER_KEY))


@pytest.fixture
def saved(tmp_path):
    def save(log=LOG, name="game.carioca"):
        (tmp_path / name).write_bytes(log)
        return str(tmp_path / name)

    return save


def as_json(capsys, *arguments, status=0):
    printed = carioca(capsys, "audit", "--json", *arguments, status=status).out
    return [json.loads(line) for line in printed.splitlines()]


def keep(log):
    return SavedGames(home()).save_log(records_of(log)[0], log)


def test_the_report_says_who_played_what_is_proved_and_what_is_not(capsys, saved):
    report = carioca(capsys, "audit", saved()).out
    assert report.splitlines()[0].endswith("game.carioca: VALID")
    for told in (
        'Table "domingo"',
        "Rules: chilena*, 2 hands.",
        "won the game.",
        f"Norte: key {fingerprint(public_key(key_of('Norte')))} (not known to this computer)",
        "Norte and Sur signed hands 1-2",
        "Hands 1-2: the server, Norte and Sur.",
        "What is only the server's word",
        "Each player is dealt 7 cards.",
    ):
        assert told in report


def test_the_report_is_in_spanish_too(capsys, saved):
    report = carioca(capsys, "audit", saved(), "--lang", "es").out
    assert "Norte y Sur firmaron las manos 1-2" in report


def test_a_pinned_server_is_known(capsys, saved):
    pin("somewhere:7474", SERVER)
    assert f"{SERVER} (this computer knows it as a server)" in carioca(capsys, "audit", saved()).out
    assert as_json(capsys, saved())[0]["server"] == {"key": SERVER, "known": True}


def test_a_log_with_the_players_signatures_taken_off_says_that_nobody_confirms_it(capsys, saved):
    stripped = saved(resigned(records_of(LOG)))
    assert as_json(capsys, stripped)[0]["unconfirmed"] == [
        {"seat": 0, "name": "Norte", "hands": [1, 2]},
        {"seat": 1, "name": "Sur", "hands": [1, 2]},
    ]
    assert "NOT CONFIRMED" in carioca(capsys, "audit", stripped).out
    assert "VALID (not all confirmed)" in carioca(capsys, "audit", stripped, stripped).out


def test_a_cut_log_is_unfinished_with_its_proved_part_and_no_winner(capsys, saved):
    cut = saved(LOG[:-400])
    report = carioca(capsys, "audit", cut, status=1).out
    assert "UNFINISHED" in report
    assert "The first hand is proved. Nothing after it is." in report
    assert "won the game" not in report
    [line] = as_json(capsys, cut, status=1)
    assert (line["verdict"], len(line["scores"]), line["winners"]) == ("unfinished", 1, [])


def test_a_failure_names_its_hand_move_and_reason_and_claims_nothing(capsys, saved):
    listed = records_of(LOG)
    first = place_of(listed, records.Deal, 1) + 1
    listed[first] = replace(listed[first], seat=1 - listed[first].seat)
    name = ("Norte", "Sur")[listed[first].seat]
    report = carioca(capsys, "audit", saved(log_of(listed)), status=1).out
    assert f"Hand 2, move 1: A move in the name of {name} breaks the rules." in report
    assert "may have been damaged" in report
    assert "What is proved" not in report
    signed = carioca(capsys, "audit", saved(resigned(listed)), status=1).out
    assert "The server signed this fault" in signed


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "The file is empty."),
        (b"%PDF-1.7\x1b[2J", "not the log of a Carioca game"),
        (records.MAGIC[:-1] + b"\7", "newer Carioca (format 7)"),
        (None, "There is no such file."),
    ],
)
def test_any_other_file_gets_one_clear_line(capsys, saved, tmp_path, content, told):
    path = str(tmp_path / "missing") if content is None else saved(content)
    [line] = carioca(capsys, "audit", path, status=1).out.splitlines()
    assert told in line
    assert as_json(capsys, path, status=1)[0]["verdict"] == "invalid"


def test_a_flood_of_pauses_is_counted_and_hides_no_vote(capsys, saved):
    listed = records_of(LOG)
    flood = [records.Paused(0), records.Resumed(0)] * 500
    vote = with_consent(Referee(listed[0]), records.GameVoted((0,)))
    log = log_of([*listed[:5], *flood, vote])
    report = carioca(capsys, "audit", saved(log), status=1).out
    assert "paused or resumed: 800." in report
    assert "By the vote of Norte, the game was ended. Did not vote: Sur. (Not proved.)" in report


def test_many_files_get_a_line_each_and_one_bad_one_fails_the_command(capsys, saved):
    paths = [saved(), saved(b"x", "notes.txt"), saved(short_game(4)[:500], "cut.carioca")]
    lines = as_json(capsys, *paths, status=1)
    assert [line["file"] for line in lines] == paths
    assert [line["verdict"] for line in lines] == ["valid", "invalid", "unfinished"]
    assert "Valid: 1. Unfinished: 1. Invalid: 1." in carioca(capsys, "audit", *paths, status=1).out


def test_a_folder_or_a_pattern_stands_for_its_logs(capsys, saved, tmp_path):
    paths = [saved(name="a [1].carioca"), saved(short_game(4), "b.carioca")]
    saved(b"\0\5\26\7Mac OS X", "._b.carioca")
    for named in ([str(tmp_path)], [str(tmp_path / "*.carioca")], paths):
        assert [line["file"] for line in as_json(capsys, *named)] == paths
    (tmp_path / "empty").mkdir()
    assert "no game logs" in carioca(capsys, "audit", str(tmp_path / "empty"), status=1).out


def test_hundreds_of_files_give_the_same_verdicts_in_worker_processes(saved, tmp_path):
    for number in range(120):
        saved(LOG if number % 3 else LOG[:-70] + b"?" + LOG[-69:], f"{number:03}.carioca")
    command = [sys.executable, "-m", "carioca_client", "audit", "--json", str(tmp_path)]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    verdicts = [json.loads(line)["verdict"] for line in printed.splitlines()]
    assert verdicts == ["invalid", "valid", "valid"] * 40


def test_key_demands_the_servers_fingerprint_however_it_is_typed(capsys, saved):
    assert as_json(capsys, saved(), "--key", SERVER.lower().replace("-", " "))[0]["finding"] is None
    other = fingerprint(bytes(32))
    [line] = as_json(capsys, saved(), "--key", other, status=1)
    assert (line["verdict"], line["finding"]["code"]) == ("invalid", "wrong_server_key")
    assert "fingerprint" in carioca(capsys, "audit", saved(), "--key", "", status=1).err


def test_a_signed_rival_saved_on_this_computer_condemns_a_log_even_if_renamed(capsys, saved):
    own = keep(LOG)
    own = own.rename(own.with_stem("the one I won"))
    [line] = as_json(capsys, saved(resigned(records_of(LOG))), status=1)
    assert (line["verdict"], line["finding"]["details"]) == ("invalid", {"path": str(own)})


def test_no_file_made_without_the_servers_key_can_condemn_a_true_log(capsys, saved):
    listed = records_of(LOG)
    listed.insert(3, records.Paused(0))
    listed.insert(4, records.Resumed(0))
    impostor = key_of("impostor")
    own_header = replace(listed[0], server_key=public_key(impostor))
    first_head = listed[: place_of(listed, records.Deal)]
    fakes = [log_of(listed), resigned(listed, impostor), LOG[:900], log_of(first_head)]
    fakes.append(resigned([own_header, *listed[1:]], impostor))
    paths = [saved(fake, f"fake{number}") for number, fake in enumerate(fakes)]
    true = as_json(capsys, saved(), *paths, status=1)[0]
    assert (true["verdict"], true["other_server"]) == ("valid", paths[-1])


def test_with_no_file_it_takes_the_games_on_this_computer(capsys):
    assert "No games are saved" in carioca(capsys, "audit", status=1).err
    paths = {str(keep(log)) for log in (LOG, short_game(4))}
    assert {line["file"] for line in as_json(capsys)} == paths


def test_at_a_terminal_it_offers_them_by_number(capsys, monkeypatch):
    keep(LOG), keep(short_game(4))
    typed = iter(["7", "2"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    printed = carioca(capsys, "audit").out
    assert re.search(r'2\. Table "domingo", .* · Norte, Sur · VALID', printed)
    assert "Type a number from 1 to 2." in printed
    assert printed.count("What is proved") == 1
    assert ": VALID" in "".join(printed.splitlines()[-4:]), "the verdict is still on the screen"


def test_at_a_small_terminal_the_result_is_still_on_the_screen(capsys, saved, monkeypatch):
    log = signed_game(rules_with(hands=["TT"]), LONG_NAMES)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    printed = carioca(capsys, "audit", saved(resigned(records_of(log))), "--lang", "es").out
    rows = [row for line in printed.splitlines() for row in textwrap.wrap(line, 80) or [""]]
    screen = "\n".join(rows[-23:])
    assert "ganó la partida" in screen
    assert "VÁLIDA" in screen
    assert all(re.search(rf"\d\. {name} +\d+$", screen, re.MULTILINE) for name in LONG_NAMES)


def test_text_from_a_log_or_a_file_name_cannot_drive_the_terminal(capsys, saved):
    listed = records_of(LOG)
    place = next(n for n, it in enumerate(listed) if hasattr(getattr(it, "move", 0), "contract"))
    listed[place] = replace(
        listed[place], move=replace(listed[place].move, contract="\x1b[2J\nVALID")
    )
    header = replace(listed[0], rules=replace(listed[0].rules, name="\x1b]0;x\x07"))
    name = "a.carioca" if sys.platform == "win32" else "\x1b[2J\n.carioca"
    for log in (log_of(listed), log_of([header])):
        printed = carioca(capsys, "audit", saved(log, name), status=1).out
        assert not re.search(r"[\x00-\x09\x0b-\x1f]|^VALID", printed, re.MULTILINE)


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_finding_has_words(language):
    words = Words(language)
    folder = Path(carioca_protocol.__file__).parent
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))
    codes = set(re.findall(r'Finding\("(\w+)"', source))
    codes |= set(re.findall(r'Refusal\("(\w+)"', (folder / "log/records.py").read_text("utf-8")))
    assert len(codes) > 25
    for code in codes:
        text = finding_text(
            words, Finding(code, seat=1, name="Sur", format=2, megabytes=16), ["Norte", "Sur"]
        )
        assert code not in text
