"""Bad, foreign or too many requests are refused, and harm nobody else."""

import socket
from contextlib import ExitStack, suppress

import pytest

from carioca_client.web.guests import roster
from carioca_client.web.guests.rates import Rate
from carioca_client.web.http import connections, guard
from tests.support.http_guests import PATIENCE


def test_another_sites_name_or_page_gets_nothing(served):
    guest = served.start().guest("Norte")
    assert guest.get("/", host="elsewhere.test").status == 421
    assert guest.get("/", host="[").status == 421
    assert guest.get("/", host="localhost").status == 200
    for origin in (None, "null", "https://elsewhere.test", f"http://127.0.0.1:{guest.port}"):
        assert guest.post("/leave", origin=origin).status == 403
    assert guest.get("/events", sec_fetch_site="cross-site", sec_fetch_mode="cors").status == 403
    assert guest.get("/", sec_fetch_site="cross-site", sec_fetch_mode="navigate").status == 200
    assert guest.boot()["name"] == "Norte"


def test_every_answer_carries_the_policy_and_none_with_a_name_is_cached(served):
    guest = served.start().guest("Norte")
    for answer in (guest.get("/"), guest.get("/nothing"), guest.post("/act")):
        assert answer.headers["content-security-policy"].startswith("default-src 'none';")
        assert "unsafe" not in answer.headers["content-security-policy"]
        assert answer.headers["cache-control"] == "no-store"
        assert answer.headers["x-content-type-options"] == "nosniff"


def test_a_bad_body_gets_a_sentence(served):
    guest = served.start().guest("Norte")
    bad = (b"", b"{", b"\xff\xfe", b"[]", b"[" * 16000, b'{"name": 1}', b'{"name": "\\ud800"}')
    for path in ("/act", "/enter", "/language", "/link"):
        assert {guest.post(path, body or b" ").code for body in bad} == {"bad_request"}
        assert guest.post(path, b" " * 20_000).status == 413
    assert guest.act("Nothing").message.startswith("The computer did not understand")
    assert guest.post("/language", {"language": "../es"}).status == 400
    for card in (-1, 53, 2**70, "7"):
        assert guest.act("TryDiscard", card=card).status == 400


def test_no_request_reaches_the_gateways_files(served, tmp_path):
    guest = served.start().guest("Norte")
    secret = tmp_path / "mine.toml"
    secret.write_text('name = "private"\nbase = "corta"\n')
    files = guest.get("/").text.split('data-files="')[1].partition('"')[0]
    for path in (f"{files}/../../settings.py", f"{files}/%2e%2e/site.py", f"{files}/index.html"):
        assert guest.get(path).status == 404
    for game in ("../../certificate", "*", "0" * 32):
        assert guest.get(f"/log?game={game}").status == 404
    guest.act("CreateTable", name="mesa", rules=str(secret))
    assert guest.wait_for(lambda scene: scene["reply"])["place"] == "lobby"
    guest.act("CreateTable", name="mesa")
    guest.wait_for(lambda scene: scene["place"] == "waiting_room")
    for action in ("ChooseRules", "SaveRules"):
        before = guest.scene["reply"]
        guest.act(action, name=str(secret.with_name("saved") if "Save" in action else secret))
        reply = guest.wait_for(lambda it, was=before: it["reply"] not in (None, was))["reply"]
        assert reply["tone"] == "warning"
    assert list(tmp_path.rglob("*.toml")) == [secret]
    assert not (tmp_path / "home").exists()


def dropped(connection):
    connection.settimeout(PATIENCE)
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass
    return True


def test_silent_garbled_and_surplus_connections_are_dropped(served, monkeypatch):
    monkeypatch.setattr(connections, "CONNECTIONS_PER_ADDRESS", 4)
    guest = served.start().guest("Norte")
    with ExitStack() as opened:

        def connect(port, source, data=b""):
            place = ("127.0.0.1", port)
            made = opened.enter_context(socket.create_connection(place, PATIENCE, (source, 0)))
            made.sendall(data)
            return made

        for _ in range(4):
            connect(guest.port, "127.0.1.1")
        assert dropped(connect(guest.port, "127.0.1.1"))
        assert guest.post("/here").status == 204
        monkeypatch.setattr(connections, "IDLE_SECONDS", 0.1)
        monkeypatch.setattr(connections, "HANDSHAKE_SECONDS", 0.1)
        for port in (served.port, guest.port):
            for data in (b"", b"GET / HTTP/1.1\r\nHo", b"\0" * 100):
                assert dropped(connect(port, "127.0.1.2", data))


def test_one_address_that_floods_is_slowed_alone(served, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_PER_MINUTE", 5)
    flood = served.start().guest()
    assert [flood.get("/reachable").status for _ in range(7)] == [204] * 5 + [503] * 2
    assert served.guest("Norte").scene["place"] == "lobby"


def test_one_address_cannot_take_all_the_places(served, monkeypatch):
    monkeypatch.setattr(roster, "GUESTS_PER_ADDRESS", 2)
    first = served.start().guest("Norte")
    served.guest("Sur", source=first.source)
    assert served.guest(source=first.source).post("/enter", {"name": "Este"}).code == "full"
    assert served.guest("Este").scene["place"] == "lobby"
    assert len(list(served.settings.folder.glob("guests/*"))) == 3


@pytest.mark.parametrize("knows_password", [True, False])
def test_one_guests_wrong_passwords_shut_nobody_else_out(served, knows_password):
    guesser = served.start({"password": "cazuela"}, knows_password=knows_password).guest()
    assert guesser.post("/enter", {"name": "Sur"}).code == "password"
    assert guesser.boot()["password"]
    codes = [guesser.post("/enter", {"name": "Sur", "password": "no"}).code for _ in range(12)]
    assert (codes[0], codes[-1]) == ("password", "busy")
    assert guesser.post("/enter", {"name": "Sur", "password": "cazuela"}).code == "busy"
    assert served.guest().enter("Norte", password="cazuela").scene["place"] == "lobby"


def test_one_guests_wrong_codes_shut_nobody_else_out(served):
    owner, guesser, friend = (served.start().guest("Norte"), *map(served.guest, ("Sur", "Este")))
    owner.act("CreateTable", name="mesa", private=True)
    owner.wait_for(lambda scene: scene["place"] == "waiting_room")
    (table,) = served.server.lobby.tables.values()
    codes = [guesser.act("JoinTable", name="mesa", code="XXXXXX").code for _ in range(12)]
    assert (codes[0], codes[-1]) == (None, "busy")
    friend.act("JoinTable", name=table.setup.code)
    friend.wait_for(lambda scene: scene["place"] == "waiting_room")


def test_a_rate_is_for_each_source_and_for_all_and_passes_with_the_minute():
    now = 0
    rate = Rate(each=2, together=3, clock=lambda: now)
    assert [rate.spend(source) for source in "aaabb"] == [True, True, False, True, False]
    rate.refund("a")
    assert rate.spend("c")
    now = 19
    assert not rate.spend("d")
    now = 60
    assert [rate.spend(source) for source in "aaa"] == [True, True, False]


def test_far_addresses_have_a_rate_of_their_own():
    rate = Rate(each=8, together=8, clock=lambda: 0)
    assert [rate.spend(f"far:{number}") for number in range(3)] == [True, True, False]
    assert all(rate.spend("near") for _ in range(8))
