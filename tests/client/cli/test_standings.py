import csv
import io
import json
from collections import Counter

import pytest
from msgspec.structs import replace

from carioca_client.files.saved_games import logs_folder
from carioca_client.records.standings import checking
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.records import HandEnd
from carioca_protocol.system.home import home
from tests.support.dated_games import game_on
from tests.support.offline import carioca
from tests.support.results import fingerprint_of
from tests.support.signed_games import SERVER_KEY, key_of, place_of, records_of, resigned

LOGS = {
    "march": game_on("2026-03-31 23:50", ["Norte", "Sur", "Este"], 1),
    "april": game_on("2026-04-01 00:10", ["Norte", "Sur"], 2),
    "later": game_on("2027-01-01 20:00", ["Norte", "Sur cel"], 3),
}


@pytest.fixture
def folder(tmp_path):
    return holding(tmp_path / "club", LOGS)


def holding(folder, logs):
    folder.mkdir(parents=True, exist_ok=True)
    for name, log in logs.items():
        (folder / f"{name}.carioca").write_bytes(log)
    return folder


def people(capsys, *arguments):
    printed = carioca(capsys, "standings", *map(str, arguments), "--export", "json")
    return {person["name"]: person for person in map(json.loads, printed.out.splitlines())}


def games(capsys, *arguments):
    return {name: person["games"] for name, person in people(capsys, *arguments).items()}


def test_members_folders_together_count_each_game_once(capsys, folder):
    holding(folder / "sur" / "logs", {"mine": LOGS["april"], "._mine": b"\0"})
    audits = map(audit_log, LOGS.values())
    wins = Counter(it.seats[seat].name for it in audits for seat in it.sheet.winners())
    assert {name: (it["games"], it["wins"]) for name, it in people(capsys, folder).items()} == {
        name: (count, wins[name])
        for name, count in {"Norte": 3, "Sur": 2, "Este": 1, "Sur cel": 1}.items()
    }


@pytest.mark.parametrize(
    ("dates", "count"),
    [
        (["--since", "2026-04-01"], 2),
        (["--until", "2026-03-31"], 1),
        (["--since", "2026", "--until", "2026"], 2),
        (["--since", "2026-4", "--until", "2026/04"], 1),
        (["--since", "1/4/2026", "--until", "31-12-2026", "--lang", "es"], 1),
    ],
)
def test_dates_include_the_whole_day_month_or_year(capsys, folder, dates, count):
    assert games(capsys, folder, *dates)["Norte"] == count


@pytest.mark.parametrize("day", ["1/4/2026", "26-04-01", "2026-13", "2026-02-30", "ayer", "0000"])
def test_an_unclear_date_is_refused(capsys, folder, day):
    assert "2027-03-14" in carioca(capsys, "standings", str(folder), "--since", day, status=1).err


def test_what_does_not_count_is_named_and_the_unconfirmed_marked(capsys, folder):
    unsigned = resigned(records_of(game_on("2026-05-01", ["Norte", "Sur"], 4)))
    cut = game_on("2026-05-02", ["Norte", "Sur"], 5)[:-9]
    holding(folder, {"unsigned": unsigned, "cut": cut, "junk": b"hello"})
    text = carioca(capsys, "standings", str(folder)).out
    assert "4 games, from 2026-03-31 to 2027-01-01." in text
    assert "cut.carioca: the game is unfinished" in text
    assert "junk.carioca: it is not a valid log" in text
    assert "* Includes 1 unconfirmed game" in text
    assert "  2026-05-01 domingo (" in text
    assert "cut.carioca" in carioca(capsys, "standings", str(folder), "--export", "csv").err
    assert people(capsys, folder)["Sur"]["unconfirmed"] == 1


def test_a_mistyped_path_gives_no_standings(capsys, folder):
    printed = carioca(capsys, "standings", str(folder), "nowhere", status=1)
    assert (printed.out, "nowhere" in printed.err) == ("", True)


def test_another_servers_games_can_be_kept_out(capsys, folder):
    holding(folder, {"made_up": game_on("2026-06-01", ["Norte", "Sur"], 6, key=key_of("other"))})
    assert "come from 2 servers" in carioca(capsys, "standings", str(folder)).out
    assert games(capsys, folder, "--server", fingerprint(public_key(SERVER_KEY)))["Norte"] == 3


def test_keys_copied_into_the_list_of_people_become_one_person(capsys, folder):
    lines = carioca(capsys, "standings", str(folder), "--keys").out
    assert f"Sur cel: {fingerprint_of('Sur cel')}" in lines.splitlines()
    (folder / "personas.txt").write_text(lines.replace("Sur cel", "Sur"))
    assert games(capsys, folder) == {"Norte": 3, "Sur": 3, "Este": 1}


def test_names_stay_text_in_a_spreadsheet(capsys, tmp_path):
    risky, plain = ["-1-1", "007", "Julio 2", "TRUE", "1e5"], ["Ñandú", "Norte 2", "Julio"]
    folder = holding(
        tmp_path / "odd", {"a": game_on("2026-01-01", risky), "b": game_on("2026-01-01", plain, 2)}
    )
    carioca(capsys, "standings", str(folder), "-o", str(tmp_path / "club.csv"))
    saved = (tmp_path / "club.csv").read_bytes()
    assert saved.startswith(b"\xef\xbb\xbfrank,name,games,wins,")
    names = {row["name"] for row in csv.DictReader(io.StringIO(saved.decode()))}
    assert names == {*plain, *(f"'{name}" for name in risky)}


def test_the_page_has_the_table_and_a_chart_and_none_of_this_computers_paths(capsys, folder):
    holding(folder, {"<b>": b"junk"} if folder.drive == "" else {})
    page = carioca(capsys, "standings", str(folder), "--export", "html").out
    assert page.count("<polyline") == page.count("Provisional rating") == 4
    assert str(folder) not in page
    assert "<b>" not in page


def test_a_log_is_audited_again_only_if_its_bytes_or_the_memory_of_it_change(
    capsys, folder, monkeypatch
):
    audited, check = [], checking.check
    monkeypatch.setattr(checking, "check", lambda log: audited.append(log) or check(log))
    first = people(capsys, folder)
    assert (people(capsys, folder), len(audited)) == (first, 3)
    (home() / "audited").write_bytes((home() / "audited").read_bytes().replace(b"Este", b"Otro"))
    assert (people(capsys, folder), len(audited)) == (first, 6)
    holding(folder, {"later": LOGS["later"][:-1] + bytes([LOGS["later"][-1] ^ 1])})
    assert (games(capsys, folder)["Norte"], len(audited)) == (2, 7)


def test_scores_that_a_whole_table_made_up_and_signed_never_count(capsys):
    listed = records_of(LOGS["april"])
    place = place_of(listed, HandEnd)
    listed[place] = replace(listed[place], scores=(999, 0))
    holding(logs_folder(), {"made up": resigned(listed, signers=("Norte", "Sur"))})
    assert games(capsys) == {}


def test_another_key_under_a_real_games_id_is_not_passed_off_as_the_clubs(capsys, folder, tmp_path):
    forged = game_on("2026-04-01 00:10", ["Sur", "Este"], 2, key=key_of("other"))
    assert audit_log(forged).header.game_id == audit_log(LOGS["april"]).header.game_id
    carioca(capsys, "standings", str(holding(folder, {"a": forged})), "-o", str(tmp_path / "t.txt"))
    written = (tmp_path / "t.txt").read_text("utf-8")
    assert "come from 2 servers" in written
    assert all(fingerprint_of(signer) in written for signer in ("server", "other"))


@pytest.mark.parametrize("command", ["standings", "replay"])
@pytest.mark.parametrize("flags", [("club.pdf",), ("club.PNG", "--export", "html"), ("club.tex",)])
def test_a_form_that_is_not_written_is_refused(capsys, folder, tmp_path, command, flags):
    name, *more = flags
    log, output = str(folder / "april.carioca"), tmp_path / name
    assert ".html" in carioca(capsys, command, log, "-o", str(output), *more, status=1).err
    assert not output.exists()


def test_a_damaged_scorepad_or_evening_is_named_and_the_rest_count(capsys, folder):
    for name in ("one.scorepad", "two.evening"):
        (folder / name).write_bytes(b'{"id": "\xff')
    assert carioca(capsys, "standings", str(folder)).out.count("the file is damaged") == 2
    assert games(capsys, folder)["Norte"] == 3
