"""What 0.3.0 stored of a club must open in every later version. Never regenerate these files."""

import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec

from carioca_client.files.saved_rules import load_rules
from carioca_client.files.server_games import ServerGames
from carioca_engine.rules.examples import example
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.log.audit import audit_log
from carioca_server.club.stored import stored_evenings
from carioca_server.storage.store import Store
from tests.support.far_guests import FarGuest, three_free_ports
from tests.support.host_page import finish_a_game, opened
from tests.support.http_guests import HttpGuest, held
from tests.support.phones import serving_page
from tests.support.processes import run, serving

THIRD = Path(__file__).parents[1] / "fixtures" / "0.3.0"
SERVER = "FGAW-6CW6-WJVV-ENYO-DLGA"
GAME_IN_PLAY = "163d98b45d8bf0d5da5894c0d0b44f32"  # the rest of one that added a chair for Oeste
EXPORTED = [
    ("jueves", (90, 15), False, False),  # marked as friendly
    ("Martes 1.1", (15, 0, 47), True, False),
    ("lunes", (50, 48), False, False),  # until a chair was added
]
TOKENS = {
    "Sur": "wNGxG4nWQZP8xdDopWnNoOuchzACgvnqZ4kGVbglIaU",
    "Este": "Qc1ra1V03RbioimC5ToEQI8dlVIQlBMTfUbMRorZ7gc",
}


def listed(folder, home):
    lines = run("carioca", "games", "--json", "--data", folder, home=home).stdout.splitlines()
    games = map(json.loads, lines)
    return [
        (it["table"], tuple(it["totals"] or ()), it["real_cards"], it["counts"]) for it in games
    ]


def test_its_rules_and_sheets_still_mean_the_same():
    rules = load_rules(THIRD / "casa.toml")
    assert (rules.hands, rules.new_melds, rules.bonus) == (
        ("TT", "T5", "TE"),
        True,
        (-10, -20, -30),
    )
    for line in (THIRD / "presets.jsonl").read_bytes().splitlines():
        sheet = msgspec.json.decode(line, type=Rules)
        assert sheet == example(sheet.name)


def test_its_game_that_an_absent_player_accepted_is_still_confirmed():
    audit = audit_log((THIRD / "accepted.carioca").read_bytes())
    assert (audit.confirmed, audit.accepters, audit.sheet.totals) == (True, ["Sur"], [209, 0])


def test_its_export_still_has_the_games_the_mark_and_the_evening(tmp_path):
    assert listed(THIRD / "exported", tmp_path) == EXPORTED
    flags = ("--evenings", "--export", "json")
    lines = run("carioca", "standings", THIRD / "exported", *flags, home=tmp_path).stdout
    stars = {it["name"]: it["stars"] for it in map(json.loads, lines.splitlines())}
    assert stars == {"Centro": 6, "Este": 6, "Sur": 6}


def test_its_server_still_has_a_checked_result_an_erasure_and_a_bot_signed_up(tmp_path):
    folder = shutil.copytree(THIRD / "server", tmp_path / "server")
    games = [("lunes", (2, 0), False, True), ("Este's pad", (0, 20), True, False)]
    assert listed(folder, tmp_path) == games
    assert [bool(game.result.checksum) for game in ServerGames(folder, "en")] == [True]
    with closing(Store(folder)) as store:
        (evening,) = stored_evenings(store)
    assert [(it.name, it.is_bot) for it in evening.members] == [("Este", False), ("Centro", True)]


def test_its_backup_is_restored(tmp_path):
    backup, home = shutil.copytree(THIRD / "backup", tmp_path / "backup"), tmp_path / "home"
    assert run("carioca-server", "--restore", backup, home=home).returncode == 0
    assert set(EXPORTED) <= set(listed(home / "server", home))
    assert len(list(home.glob(f"web/{SERVER}/guests/*/key.pem"))) == 3


def test_its_guests_near_and_far_finish_their_game(tmp_path):
    """The backup's files are laid out as the host's computer had them."""
    home = tmp_path / "home"
    shutil.copytree(THIRD / "backup", home / "server", ignore=shutil.ignore_patterns("home.zip"))
    shutil.unpack_archive(THIRD / "backup" / "home.zip", home)
    shutil.copy(THIRD / "invitation.json", home / "web" / SERVER)
    invitation, port = json.loads((THIRD / "invitation.json").read_text()), three_free_ports()
    with ExitStack() as opened_here:
        server = opened_here.enter_context(serving(home))
        opened_here.enter_context(serving_page(home, server, "--web-port", port))
        sur, este = (opened_here.enter_context(closing(HttpGuest(port))) for _ in TOKENS)
        for guest, token in zip((sur, este), TOKENS.values(), strict=True):
            guest.cookies[f"__Host-carioca-{SERVER}"] = token
        scene = opened(sur).wait_for(lambda scene: scene["hand"])
        assert held(scene) == [36, 35, 30, 20, 17, 15, 12, 0]  # as Sur had arranged them
        assert [seat["score"] for seat in scene["table"]["seats"]] == [50, 48, 50]
        assert (scene["table"]["number"], opened(este).boot()["name"]) == (2, "Este")
        oeste = opened_here.enter_context(closing(FarGuest(port + 2, invitation["address"])))
        assert oeste.accept(f"#{invitation['secret']}").status == 204
        oeste.cookies[f"__Host-carioca-{SERVER}"] = "5L9RPPvdhmfBlS-eTLaUll9eD3dUVwH4UmHG-VwfTBs"
        finish_a_game(sur, este, opened(oeste))
        audit = audit_log(sur.get(f"/log?game={GAME_IN_PLAY}").body)
    assert (audit.verdict, audit.confirmed) == ("valid", True)
