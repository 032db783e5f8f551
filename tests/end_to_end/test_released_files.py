"""What a release wrote must open in every later version. These fixtures are never regenerated."""

import json
import math
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
import trio

from carioca_client.files.known_keys import key_labels, pinned_at, player_key
from carioca_client.files.preferences import Preferences
from carioca_client.files.saved_games import SavedGames
from carioca_client.files.saved_rules import find_rules, load_rules
from carioca_engine.cards import read_cards
from carioca_engine.rules.examples import example
from carioca_engine.rules.presets import preset
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.keys import public_key
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.records import open_log
from carioca_protocol.system.home import home
from carioca_protocol.wire import club_requests, requests
from carioca_protocol.wire.club_messages import ClubStandings
from tests.support.gateway_threads import Served
from tests.support.http_guests import PATIENCE, HttpGuest, held
from tests.support.languages import ENGLISH
from tests.support.phones import serving_page
from tests.support.players import Player
from tests.support.processes import run, serving

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST, SECOND = FIXTURES / "0.1.0", FIXTURES / "0.2.0"

# Of 0.2.0. Sur played in a browser, and in an earlier game with another key.
SERVER = "OYMK-AL43-YFCN-SFQV-BUD3"
KEYS = {
    "norte": "SUGC-DGN7-4NAN-2ZBE-FLPY",
    "sur": "7JVN-KCJW-M6TR-7WJT-BIQM",
    "este": "CU4P-HXBJ-E2CH-KVFF-OJ37",
    "oeste": "R73S-LLQ6-R5KI-7LQS-LJ77",
}
SURS_COOKIE = {f"__Host-carioca-{SERVER}": "GUqaPSX5PbteRjuk1hIQ3b-oRRjaFC_AUaZWUUAbROQ"}


def audited(log, home):
    return json.loads(run("carioca", "audit", log, "--json", home=home).stdout)


def finished_header(release):
    return open_log((release / "finished.carioca").read_bytes())[0]


@pytest.mark.parametrize(
    ("release", "expected", "winner"),
    [
        (FIRST, {"totals": [207, 356, 423], "unconfirmed": []}, "Norte"),
        (
            SECOND,
            {
                "totals": [85, 160, 160, 100],
                "unconfirmed": [{"seat": 1, "name": "Oeste", "hands": [3]}],  # having retired
                "incidents": [
                    {"hand": 1, "after_move": 0, "kind": "hand_voted", "signed": True}
                    | {"voters": [0, 1, 2, 3]},
                    {"hand": 3, "after_move": 0, "kind": "retired", "signed": True}
                    | {"seat": 1, "bot": "medium"},
                ],
                "browsers": ["Sur"],
            },
            "Este",
        ),
    ],
    ids=["0.1.0", "0.2.0"],
)
def test_a_finished_log_is_still_valid_and_is_still_told(tmp_path, release, expected, winner):
    log = release / "finished.carioca"
    report = audited(log, tmp_path)
    report["browsers"] = [player["name"] for player in report["players"] if player["browser"]]
    assert report["verdict"] == "valid"
    assert {key: report[key] for key in expected} == expected
    story = run("carioca", "replay", log, "--export", "text", home=tmp_path)
    assert f"{winner} won the game" in story.stdout


@pytest.mark.parametrize(
    ("release", "game_id"),
    [(FIRST, "a8f75bf6baaf1cb050f9e2e0801743f3"), (SECOND, "e236a90ccf6df3310df19d2cad7d12b5")],
    ids=["0.1.0", "0.2.0"],
)
def test_a_game_in_play_carries_on_and_the_finished_one_is_fetched(tmp_path, release, game_id):
    server = shutil.copytree(release / "server", tmp_path / "server")
    # With no logs, only the notes can vouch for the game so far.
    player = shutil.copytree(
        release / "player", tmp_path / "player", ignore=shutil.ignore_patterns("logs")
    )
    with serving(tmp_path / "host", "--data", server) as address:
        flags = ("--name", "Norte", "--table", "lunes", "--autoplay", "medium")
        result = run("carioca-client", address, *flags, home=player)
    assert result.returncode == 0, result.stderr
    logs = (player / "logs").iterdir()
    fetched, resumed = sorted(logs, key=lambda path: "lunes" in path.name)
    assert fetched.read_bytes() == (release / "finished.carioca").read_bytes()
    report = audited(resumed, player)
    assert (report["verdict"], report["unconfirmed"], report["rules"]) == ("valid", [], "casa")
    assert (report["game_id"], report["alarms"]) == (game_id, [])


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        (
            FIRST,
            {
                "hands": ("TT", "TE", "T+E7"),
                "buys": 2,
                "values": (15, *[5] * 8, *[10] * 4, 40),
                "deal": 11,
            },
        ),
        (
            SECOND,
            {
                "hands": ("TT", "TE", "TT"),
                "deal": (9, 10, 6),
                "decks": (2, 2, "auto"),
                "ace": "high",
                "wild": ("2H", "2D"),
                "wild_natural": False,
                "wild_cost": 25,
                "jokers_per_meld": "half",
                "jokers_in_sets": 1,
                "jokers_laid_off": "any",
                "jokers_apart": 0,
                "distinct_suits": True,
                "run_gap": 1,
                "all_at_once": (False, False, True),
                "swaps_go_to_hand": True,
                "swap_before_down": True,
                "swap_from_sets": True,
                "joker_slides": True,
                "buys": (2, 1, 0),
                "buys_per_game": 2,
                "penalty_cards": (1, 2, 1),
                "ban_discarding_joker": (True, True, False),
            },
        ),
    ],
    ids=["0.1.0", "0.2.0"],
)
def test_a_rules_file_still_means_the_same(release, expected):
    rules = load_rules(release / "casa.toml")
    assert {setting: getattr(rules, setting) for setting in expected} == expected
    assert (rules.name, rules.own_turn_buying) == ("casa", True)


@pytest.mark.parametrize(
    ("release", "named", "count"),
    [(FIRST, preset, 12), (SECOND, example, 4)],
    ids=["0.1.0", "0.2.0"],
)
def test_rules_that_came_with_a_release_have_not_changed(release, named, count):
    """Logs and rules files name presets. A sheet, unlike them, may be corrected on purpose."""
    lines = (release / "presets.jsonl").read_bytes().splitlines()
    released = [msgspec.json.decode(line, type=Rules) for line in lines]
    assert len(released) == count
    assert released == [named(rules.name) for rules in released]


def test_a_players_folder_still_knows_its_name_server_people_and_rules():
    shutil.copytree(SECOND / "player", home())
    header, solo_game = finished_header(SECOND), "f7e3ef83278b04dcdaae579a4e6d24a3"
    assert Preferences.load() == Preferences("Norte", "127.0.0.1:37027", {"norte": solo_game})
    assert pinned_at("127.0.0.1:37027") == SERVER
    assert key_labels() == {SERVER: "server", KEYS["norte"]: "player"}
    games = SavedGames(home())
    assert games.people_met(header.server_key, public_key(player_key("Norte"))) == KEYS
    assert games.copies_of(header.game_id) == [(SECOND / "finished.carioca").read_bytes()]
    assert find_rules(ENGLISH, "casa") == header.rules == load_rules(SECOND / "casa.toml")


@pytest.fixture
def second_server(tmp_path, monkeypatch):
    """It runs in this process, so that nothing in it expires however long ago it was written."""
    monkeypatch.setattr("carioca_server.tables.lobby.KEPT_SECONDS", math.inf)
    monkeypatch.setattr("carioca_server.club.evenings.FORGOTTEN_SECONDS", math.inf)
    shutil.copytree(SECOND / "server", tmp_path / "server")
    with closing(Served(tmp_path)) as served:
        served.start_server()
        yield served


async def until(condition):
    with trio.fail_after(PATIENCE):
        while not condition():
            await trio.sleep(0.01)


async def test_a_club_still_has_its_evening_standings_and_prepared_table(second_server):
    visitor = Player("Centro")
    session = visitor.open()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(visitor.connect, second_server.server_port)
        await until(lambda: session.ready)
        session.send(club_requests.AskStandings())
        session.send(requests.Join("viernes"))
        await until(
            lambda: (
                session.table
                and (standings := session.club.latest(ClubStandings))
                and not standings.uncounted
            )
        )
        await until(lambda: session.club.evenings[0].standings.games)
        session.close()

    (evening,) = session.club.evenings
    assert (evening.name, evening.organiser.name, evening.rules) == ("Martes", "Norte", "casa")
    assert (evening.size, evening.rounds, evening.drawn, evening.ended) == (4, 2, 1, False)
    assert [member.name for member in evening.members] == ["Norte", "Sur", "Este", "Oeste"]
    stars = [(line.name, line.stars) for line in evening.standings.people]
    assert stars == [("Este", 12), ("Sur", 8), ("Norte", 4), ("Oeste", 0)]

    # Sur's two games are one person's only by the list of people.
    played = [
        (it.name, it.games, it.wins) for it in session.club.latest(ClubStandings).table.people
    ]
    assert played == [("Este", 2, 2), ("Sur", 2, 0), ("Norte", 1, 0), ("Oeste", 1, 0)]

    options = session.table.options
    assert (options.kept, options.turn_clock, options.aids) == (True, 60, False)
    assert session.table.rules == finished_header(SECOND).rules


def test_a_browser_is_still_known_by_its_cookie_and_finishes_its_game(tmp_path, second_server):
    gateway = tmp_path / "gateway"
    shutil.copytree(SECOND / "guest", gateway / "web" / SERVER / "guests/ee8243c7fdd63f92")
    with (
        serving_page(gateway, f"127.0.0.1:{second_server.server_port}") as (_, address),
        closing(HttpGuest(int(address.rpartition(":")[2]))) as sur,
    ):
        sur.cookies |= SURS_COOKIE
        assert sur.boot()["name"] == "Sur"
        sur.open()
        scene = sur.wait_for(lambda scene: scene["decision"])
        assert sorted(held(scene)) == sorted(read_cards("4S 5S 10S 2H 3H JH JH AD 2D 5C 6C 8C JK"))
        sur.play_out()
        audit = audit_log(sur.get("/log?game=ab91703548ba07bc5403d9a5af606fe8").body)
    assert (audit.verdict, audit.confirmed, len(audit.browsers)) == ("valid", True, 1)
