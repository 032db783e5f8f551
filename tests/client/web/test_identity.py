"""A browser is known by its token alone."""

import json
import os

import pytest

from carioca_client.web.guests import reception
from carioca_client.web.guests.registry import Registry
from tests.support.http_guests import held


def link_for(served, name):
    registry = Registry(served.settings.folder)
    return {"token": registry.new_link(registry.named(name)[0].id)}


def test_the_token_is_hidden_from_scripts_and_the_plain_port_and_stored_only_hashed(served):
    guest = served.start().guest("Norte")
    cookie = guest.answers[0].headers["set-cookie"].lower()
    assert all(part in cookie for part in ("__host-", "httponly", "secure", "samesite=lax"))
    (token,) = guest.cookies.values()
    files = [path for path in served.folder.rglob("*") if path.is_file()]
    assert not any(token.encode() in path.read_bytes() for path in files)
    stranger = served.guest()
    stranger.cookies = dict.fromkeys(guest.cookies, token[::-1])
    assert stranger.boot()["name"] is None
    assert stranger.post("/here").status == 401
    assert stranger.get("/events").text.startswith("event: reload")


def test_a_token_that_was_used_in_clear_opens_nothing_once_there_is_encryption(served):
    guest = served.start(encrypted=False).guest("Norte", secure=False)
    served.start_gateway()
    listener = served.guest()
    listener.cookies = {f"__Host-{name}": token for name, token in guest.cookies.items()}
    assert listener.boot()["name"] is None


@pytest.mark.parametrize("name", ["", "<>", "😀", "Tú", "¡Tú!", "Север"])
def test_a_name_that_could_not_be_shown_is_refused(served, name):
    assert served.start().guest().post("/enter", {"name": name}).code == "name"


@pytest.mark.parametrize(
    ("typed", "tidied", "is_shortened"),
    [
        ("Tía Sur 😀", "Tía Sur", False),
        ("Norte!", "Norte", False),
        ("\u202eNorte/Sur", "Norte Sur", False),
        ("x" * 17, "x" * 16, True),
        ("Tía Sur de los Andes", "Tía Sur de los", True),
    ],
)
def test_a_name_is_tidied_and_shown_before_it_is_taken(served, typed, tidied, is_shortened):
    guest = served.start().guest()
    answer = guest.post("/enter", {"name": typed})
    assert (answer.code, json.loads(answer.body)["name"]) == ("tidied", tidied)
    assert ("too long" in answer.message, guest.boot()["name"]) == (is_shortened, None)


def test_a_name_finds_no_key_but_a_link_does_once(served):
    lost, _ = served.start().table("Norte", "Sur")
    name, cards = lost.boot()["name"], held(lost.scene)
    new = served.guest()
    refusal = new.post("/enter", {"name": name.upper()})
    assert (refusal.code, new.boot()["name"]) == ("known_name", None)
    link = link_for(served, name.lower())
    assert new.post("/link", {"token": "guess"}).status == 403
    assert new.post("/link", link).status == 204
    new.open()
    assert held(new.wait_for(lambda scene: scene["hand"])) == cards
    assert "another phone" in lost.last_event()[1]["message"]
    assert lost.post("/here").status == 401
    assert served.guest().post("/link", link).status == 403


def test_a_link_grows_old(served):
    served.start().guest("Norte")
    link = link_for(served, "Norte")
    for path in served.settings.folder.glob("links/*"):
        os.utime(path, (0, path.stat().st_mtime - 601))
    assert served.guest().post("/link", link).status == 403


def test_a_name_that_never_sat_and_was_given_up_is_free_with_another_key(served):
    guest = served.start().guest("Norte")
    (first,) = Registry(served.settings.folder).named("Norte")
    assert guest.post("/leave").status == 204
    assert guest.boot()["name"] is None
    served.guest("Norte")
    (second,) = Registry(served.settings.folder).named("Norte")
    assert first.key != second.key


@pytest.mark.parametrize("knows_password", [True, False])
def test_a_new_password_is_asked_for_and_the_guest_keeps_their_key(served, knows_password):
    guest = served.start({"password": "antes"}).guest().enter("Norte", password="antes")
    served.start({"password": "ahora"}, knows_password=knows_password)
    guest.open()
    while guest.last_event() is None:
        guest.open()
    assert (guest.events[-1][0], guest.boot()["name"]) == ("reload", None)
    assert guest.enter("Norte", password="ahora").scene["place"] == "lobby"
    assert len(list(served.settings.folder.glob("guests/*"))) == 1


def test_each_guest_has_their_own_language_and_keeps_their_seat_on_changing_it(served):
    one, other = served.start().table("Norte", "Sur")
    cards, english = held(one.scene), one.scene["table"]["goal"]
    assert one.post("/language", {"language": "es"}).status == 204
    assert one.wait_for(lambda scene: scene["table"]["goal"] != english)
    assert (one.boot()["language"], held(one.scene)) == ("es", cards)
    one.move("draw")
    assert (
        other.wait_for(lambda it: it["moment"] == one.scene["moment"])["table"]["goal"] == english
    )


def test_passers_by_make_room_for_newcomers(served, monkeypatch):
    monkeypatch.setattr(reception, "MOST_RECORDS", 3)
    served.start().table("Norte", "Sur")
    served.guest("Este").post("/leave")
    served.guest("Oeste")
    names = {record.name for record in Registry(served.settings.folder).records()}
    assert names == {"Norte", "Sur", "Oeste"}
