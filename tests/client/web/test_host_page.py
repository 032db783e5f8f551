"""What the host can do from their page, and that nobody else can."""

import os
from typing import get_args

import msgspec
import pytest

from carioca_client.files.preferences import Preferences
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.web.guests.registry import Registry
from carioca_client.web.host import desk
from carioca_client.web.site import Site
from carioca_engine.rules.presets import preset
from carioca_protocol.system.home import home
from carioca_protocol.system.marks_file import load_marks, marks_files
from carioca_protocol.wire.requests import Create
from tests.support.host_page import (
    all_in,
    choose,
    finish_a_game,
    from_host_page,
    link_shown,
    opened,
    page_with,
    reply_with,
    start_hosted,
)
from tests.support.http_guests import held

ADDRESSES = ["http://192.0.2.1:7475", "http://192.0.2.2:7475"]


@pytest.fixture
def host(served, monkeypatch):
    """The addresses are only shown. Nothing connects to them."""
    monkeypatch.setattr(Site, "for_guests", lambda site: ADDRESSES)
    served.start_server()
    return start_hosted(served, first_table=Create("casa", preset("corta")))


def codes_in(part):
    return [block["address"] for block in all_in(part, "address") if block["block"] == "QrCode"]


def test_no_guest_is_offered_any_of_it_or_can_order_it(served, host):
    guest, victim = served.guest("Norte"), served.guest("Sur")
    (record,) = Registry(served.settings.folder).named("Sur")
    given = {"game": "0" * 32, "counts": True, "person": record.id, "other": record.id}
    assert "host" not in [offer["name"] for offer in all_in(guest.scene, "action")]
    for kind in get_args(HostAction):
        required = (field.name for field in msgspec.structs.fields(kind) if field.required)
        before = guest.scene["reply"]
        guest.act(kind.__name__, **{name: given.get(name, "1") for name in required})
        scene = guest.wait_for(lambda scene, before=before: scene["reply"] not in (None, before))
        assert (scene["reply"]["tone"], scene["page"], scene["question"]) == ("warning", None, None)
    for page in ("host", "phones", "host_people", "host_backups", "host_games"):
        before = guest.scene["reply"]
        guest.act("OpenPage", name=page)
        scene = guest.wait_for(lambda scene, before=before: scene["reply"] not in (None, before))
        assert scene["page"] is None
    assert not list(served.settings.folder.glob("links/*"))
    assert victim.post("/here").status == 204


def test_only_the_hosts_own_link_lets_a_browser_name_the_host(served):
    served.start_server()
    computer = start_hosted(served, name="", first_table=Create("", preset("corta")))
    early = served.guest("Norte")
    assert "host" not in [offer["name"] for offer in all_in(early.scene, "action")]
    assert computer.post("/enter", {"name": "Norte"}).code == "name"
    scene = computer.enter("Centro").wait_for(lambda scene: scene["place"] == "waiting_room")
    assert ("Centro" in scene["title"], Preferences.load().name) == (True, "Centro")
    assert computer.post("/link", {"token": "the one it has used"}).status == 204


def test_the_room_shows_the_code_and_who_came_or_else_what_to_check(served, host, monkeypatch):
    assert codes_in(host.wait_for(lambda scene: scene["room"])["room"]) == ADDRESSES[:1]
    assert "firewall" not in str(host.scene)
    monkeypatch.setattr(desk, "NOBODY_CAME_SECONDS", 0)
    room = str(host.wait_for(lambda scene: "firewall" in str(scene["room"]))["room"])
    checks = ["The same Wi-Fi", "The firewall", "A guest network", "The next address"]
    assert sorted(checks, key=room.index) == checks
    choose(host, "next_address")
    host.wait_for(lambda scene: codes_in(scene["room"]) == ADDRESSES[1:])
    served.guest("Norte")
    host.wait_for(lambda it: "Norte has come in" in str(it["room"]) and "firewall" not in str(it))


def test_the_computer_shows_the_table_and_no_card_while_the_host_is_on_a_phone(served, host):
    choose(host, "own_phone")
    phone = served.guest()
    assert phone.post("/link", link_shown(host)).status == 204
    choose(opened(phone), "bot")
    choose(phone, "start")
    cards = held(phone.wait_for(lambda scene: scene["hand"]))
    assert phone.scene["page"] is None
    for restarts in (False, True):
        if restarts:
            host = start_hosted(served)
        watched = host.wait_for(lambda scene: scene["table"])
        assert (watched["hand"], watched["table"]["me"], watched["steps"]) == (None, None, [])
        assert "you are watching" not in str(watched["news"])
    from_host_page(host, "play_here")
    choose(host, "yes", within="question")
    assert held(host.wait_for(lambda scene: scene["hand"])) == cards
    assert phone.post("/here").status == 401


def test_the_host_marks_a_game_as_friendly_and_undoes_it(served, host):
    finish_a_game(*served.table("Norte", "Sur", hands="T", deal=4))
    for offer, count in (("make_friendly", 1), ("make_count", 0)):
        from_host_page(host, "games_played")
        choose(host, offer, "1")
        host.wait_for(lambda scene, offer=offer: scene["reply"] and offer not in str(scene["page"]))
        assert (
            list(load_marks(marks_files(served.folder / "server")).values()) == ["friendly"] * count
        )


def test_the_host_saves_and_chooses_rules_but_their_page_reads_no_other_file(host, tmp_path):
    host.act("ChangeSetting", setting="joker", value="50")
    host.wait_for(lambda scene: "does a joker cost" in str(scene["room"]))
    host.act("SaveRules", name="casa")
    reply_with(host, "casa")
    assert "50" in (home() / "rules" / "casa.toml").read_text()
    host.act("OpenPage", name="rulesets")
    page_with(host, "casa")
    (tmp_path / "secret.toml").write_text("hidden = 1")
    host.act("ChooseRules", name=os.fspath(tmp_path / "secret.toml"))
    assert "hidden" not in str(host.wait_for(lambda it: "warning" in str(it["reply"]))["reply"])


def test_a_renamed_host_keeps_their_key_under_the_new_name(served, host):
    Preferences(name="Centro").save()
    (before,) = Registry(served.settings.folder).named("Centro")
    host.act("RenamePerson", person=before.id, name="Poniente")
    reply_with(host, "Poniente")
    start_hosted(served, name=Preferences.load().name)
    (after,) = Registry(served.settings.folder).named("Poniente")
    assert (after.id, after.key) == (before.id, before.key)
