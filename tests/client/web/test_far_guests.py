"""The public listener: what it shows to whom, and what the host can do about it."""

import socket
import ssl
import threading
import time
from contextlib import suppress

import pytest

from carioca_client.presenter.seam import far_actions
from carioca_client.presenter.seam.far_actions import Reach
from carioca_client.presenter.seam.host_actions import AnswerClaim
from carioca_client.web.far.address import public_origin
from carioca_client.web.far.gate import INVITATION_COOKIE
from carioca_client.web.far.invitation import INVITATION_FILE, FarInvitation
from carioca_client.web.far.public_listener import FAR_INTAKE
from carioca_client.web.guests.registry import SCREEN_ID, Registry
from carioca_client.web.http import guard
from carioca_client.web.http.game_app import GameApp
from carioca_client.web.settings import Owner
from carioca_client.words.table_settings import number_of, table_questions
from carioca_client.words.wording import Words
from carioca_engine.rules.presets import preset
from carioca_protocol.wire.terms import TableOptions
from tests.support.far_guests import household
from tests.support.http_guests import held
from tests.support.positions import refused
from tests.support.proxies import certificate_for_loopback, proxy

__all__ = ["household"]

FORGED = {
    "x_forwarded_for": "127.0.0.1",
    "x_forwarded_proto": "https",
    "x_forwarded_host": "localhost",
    "x_real_ip": "127.0.0.1",
    "forwarded": "for=127.0.0.1;proto=https",
}


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" Casa.Example.org/ ", "https://casa.example.org"),
        ('"HTTPS://casa.example.org:443"', "https://casa.example.org"),
        ("https://casa.example.org/#0123abcd", "https://casa.example.org"),
        ("casa.example.org:8443", "https://casa.example.org:8443"),
        ("https://peña.example", "https://xn--pea-8ma.example"),
        ("https://[2001:db8::1]", "https://[2001:db8::1]"),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, origin):
    assert public_origin(typed) == origin


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("http://casa.example.org", "far_not_https"),
        ("https://example.org/carioca", "far_has_path"),
        *(
            (typed, "far_bad_address")
            for typed in ("", "mi casa", "a@example.org", "example.org:x", "a..b", "[", "a" * 300)
        ),
    ],
)
def test_an_address_that_could_not_work_is_refused(typed, code):
    with refused(code):
        public_origin(typed)


@pytest.mark.parametrize("damaged", ["", "[", '{"address": "https://example.org", "secret": ""}'])
def test_a_damaged_invitation_invites_nobody(tmp_path, damaged):
    (tmp_path / INVITATION_FILE).write_text(damaged)
    invitation = FarInvitation(tmp_path)
    assert (invitation.address, invitation.is_opened_by("")) == ("", False)


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def test_the_listener_is_open_only_while_there_is_an_address(household):
    assert household.far.port == household.served.port + 2
    assert is_free(household.far.port)
    guest = household.open_with_no_proxy().invited("Sur")
    address = household.far.address
    household.do(far_actions.CloseToFarGuests())
    assert guest.last_event() is None
    assert is_free(household.far.port)
    household.reach_of(address)
    assert guest.boot()["name"] == "Sur"


def test_without_the_invitation_no_route_gives_a_name_table_or_card(household, monkeypatch):
    routes, make = [], GameApp.__init__

    def note_routes(game, *given):
        make(game, *given)
        routes.extend(route.path for route in game.app.routes)

    monkeypatch.setattr(GameApp, "__init__", note_routes)
    household.restart()
    local, _ = household.served.table("Norte", "Sur")
    (table,) = household.served.server.lobby.tables.values()
    household.open_with_no_proxy()
    assert {"/events", "/enter", "/log", "/qr.svg"} <= {*routes}
    body = {"name": "Norte", "token": "a", "secret": "", "files": "", "language": "en"}
    for cookies in ({}, {INVITATION_COOKIE: "0" * 32}, local.cookies):
        stranger = household.stranger()
        stranger.cookies = {**cookies}
        for path in routes:
            stranger.get(f"{path}?game={table.setup.game_id.hex()}")
            stranger.post(path, body)
        (page,) = {answer.text for answer in stranger.answers if answer.status < 400}
        assert "only with an invitation" in page
        assert not any(it in page for it in ("Norte", "mesa", "<form", "<input", "boot"))
        refusals = {answer.text for answer in stranger.answers if answer.status >= 400}
        assert refusals <= {"", "Not Found", "Method Not Allowed"}
        assert stranger.cookies == cookies


def test_a_far_guests_cookies_are_secure_and_they_are_not_told_the_home_address(household):
    guest = household.open_with_no_proxy().invited("Sur")
    cookies = [it for answer in guest.answers for it in answer.headers.get_all("set-cookie", [])]
    assert len(cookies) == 2
    assert all(it.startswith("__Host-") and "Secure" in it and "HttpOnly" in it for it in cookies)
    boot = guest.boot()
    assert (boot["far"], boot["address"], boot["notices"]["unencrypted"]) == (True, None, None)
    for origin in (None, "https://elsewhere.test", f"http://127.0.0.1:{guest.port}"):
        assert guest.post("/leave", origin=origin).status == 403


def test_a_proxy_pointed_at_the_pages_own_port_is_not_this_computer(household):
    proxy = household.open_with_no_proxy().served.guest(secure=False, source="127.0.0.1")
    assert proxy.get("/").status == 200
    assert proxy.get("/", x_forwarded_for="192.0.2.1").status == 421


def test_forged_headers_gain_nothing_on_any_listener(household, monkeypatch):
    monkeypatch.setattr(guard, "REQUESTS_PER_MINUTE", 6)
    household.restart()
    served = household.open_with_no_proxy().served
    assert 'id="boot"' not in served.guest(secure=False).get("/", **FORGED).text
    stranger = household.stranger()
    assert 'id="boot"' not in stranger.get("/", **FORGED, host="127.0.0.1").text
    phone = served.guest()
    forged = [f"192.0.2.{last}" for last in range(100)]
    assert any(phone.get("/reachable", x_forwarded_for=it).status == 503 for it in forged)
    far = household.invited()
    answers = (far.get("/reachable", x_forwarded_for=f"{it}, 127.0.0.1") for it in forged)
    assert any(it.status == 503 for it in answers)  # this computer would have no limit
    assert household.invited().get("/reachable").status == 204


def test_nobody_far_away_becomes_the_host(household):
    household.restart(owner=Owner("Norte", None))
    far = household.open_with_no_proxy().invited(address="127.0.0.1")
    registry = Registry(household.served.settings.folder)
    for hosts_own in (SCREEN_ID, household.id_of("Norte")):
        assert far.post("/link", {"token": registry.new_link(hosts_own)}).code == "link"
    assert far.post("/claim", {"name": "Norte"}).code != "asked"
    far.enter("Sur").act("ReplaceInvitation")
    assert far.wait_for(lambda scene: scene["reply"])["reply"]["tone"] == "warning"


def test_wrong_links_from_far_away_do_not_block_those_from_home(household):
    household.open_with_no_proxy()
    far = household.invited(address="127.0.0.1")
    assert any(far.post("/link", {"token": "no"}).code == "busy" for _ in range(100))
    here = household.served.guest(secure=False, source="127.0.0.1")
    assert here.post("/link", {"token": "no"}).code == "link"


def test_a_flood_is_taken_in_at_a_set_pace_and_local_guests_play_on(household):
    """What a flood costs a local guest in time is measured by `scripts/bench far_flood`."""
    served = household.open_with_no_proxy().served
    flooding, answered = threading.Event(), []

    def flood(number):
        stranger = household.stranger(address=f"198.51.100.{number}")
        while flooding.is_set():
            answered.append(stranger.accept("#wrong"))

    flooding.set()
    threads = [threading.Thread(target=flood, args=(number,)) for number in range(8)]
    began = time.monotonic()
    for thread in threads:
        thread.start()
    try:
        first, _ = served.table("Norte", "Sur")
        first.move("draw")
        while len(answered) < 100:
            time.sleep(0.05)
    finally:
        flooding.clear()
        for thread in threads:
            thread.join()
    assert len(held(first.scene)) == 13
    assert {(it.status, it.headers["connection"]) for it in answered} == {(403, "close")}
    assert len(answered) <= 1 + (time.monotonic() - began) / FAR_INTAKE.pause
    assert household.invited("Este", address="198.51.100.1").scene["place"] == "lobby"


def test_a_new_invitation_keeps_those_admitted_and_outlasts_a_restart(household):
    admitted, nameless = household.open_with_no_proxy().invited("Sur"), household.invited()
    old = household.far.invitation
    household.do(far_actions.ReplaceInvitation())
    new = household.far.invitation
    household.restart()
    assert (household.reach(), household.far.invitation) == (Reach.NO_ANSWER, new)
    assert admitted.boot()["name"] == "Sur"
    assert nameless.post("/enter", {"name": "Este"}).status == 401
    assert nameless.accept(old).status == 403
    assert nameless.accept(new).status == 204


def test_a_removed_guest_cannot_come_back_under_any_name(household):
    removed, other = map(household.open_with_no_proxy().invited, ("Sur", "Este"))
    theirs = household.far.invitation
    other.act("CreateTable", name="mesa")
    other.wait_for(lambda scene: scene["place"] == "waiting_room")
    removed.act("JoinTable", name="mesa")
    other.wait_for(lambda scene: "Sur" in str(scene["room"]))
    household.do(far_actions.RemoveFarGuest(household.id_of("Sur")))
    assert removed.last_event()[1]["message"] == "The host has removed you from this game."
    assert removed.post("/enter", {"name": "Oeste"}).status == 401
    assert removed.accept(theirs).status == 403
    other.wait_for(lambda scene: "Sur" not in str(scene["room"]))
    assert household.far.guests == (household.id_of("Este"),)
    household.served.guest("Norte")
    with refused("far_no_such_guest"):
        household.do(far_actions.RemoveFarGuest(household.id_of("Norte")))


def test_a_far_guest_who_has_signed_out_can_still_be_removed(household):
    guest = household.open_with_no_proxy().invited("Sur")
    guest.act("CreateTable", name="mesa")
    guest.wait_for(lambda scene: scene["place"] == "waiting_room")
    guest.act("SeatBots", level="medium", count=1)
    guest.act("StartGame")
    guest.wait_for(lambda scene: scene["hand"])
    guest.post("/leave")
    household.do(far_actions.RemoveFarGuest(household.id_of("Sur")))
    assert (guest.post("/enter", {"name": "Este"}).status, household.far.guests) == (401, ())


def test_far_guests_open_nothing_that_lasts_and_leave_the_home_network_its_tables(household):
    household.open_with_no_proxy()
    far = household.invited("Sur")
    for lasting in ("PlanEvening", "PrepareTable", "OpenScorepad"):
        assert "at the host's house" in far.act(lasting).message
    questions = table_questions(Words("en"), preset("chilena"), TableOptions())
    (number,) = (number_of(it) for it in questions if it.key == "kept")
    for kept in ("kept", "Preparada", number):
        assert "at the host's house" in far.act("ChangeSetting", setting=kept, value="yes").message
    assert any(far.act("StartRound", evening="0" * 32, round=1).code == "busy" for _ in range(100))
    home = household.served.guest("Norte")
    home.act("PlanEvening", name="casa", size="4", rounds="3")
    home.wait_for(lambda scene: "casa" in str(scene["room"]))


def test_a_far_guest_is_the_same_person_at_home_once_the_host_agrees(household):
    far = household.open_with_no_proxy().invited("Sur")
    far.act("CreateTable", name="mesa", rules="corta")
    far.wait_for(lambda scene: scene["place"] == "waiting_room")
    far.act("SeatBots", level="medium", count=1)
    far.act("StartGame")
    cards = held(far.wait_for(lambda scene: scene["hand"]))
    at_home = household.served.guest()
    assert at_home.post("/enter", {"name": "Sur"}).status == 409
    claim = at_home.post("/claim", {"name": "Sur"})
    household.do(AnswerClaim(claim.message, household.id_of("Sur")))
    assert at_home.post("/claim/outcome", claim.body).status == 204
    at_home.open()
    assert held(at_home.wait_for(lambda scene: scene["hand"])) == cards
    assert far.boot()["name"] is None  # that browser may be in a lost phone


def test_the_host_is_told_where_the_address_leads(household, tmp_path, monkeypatch):
    served, certificate = household.served, certificate_for_loopback(tmp_path)
    with socket.create_server(("127.0.0.1", household.far.port)) as another_program:
        address = f"https://127.0.0.1:{another_program.getsockname()[1]}"
        assert household.reach_of(address) is Reach.PORT_TAKEN
    household.open_with_no_proxy()
    deaf = household.far.address.rpartition(":")[2]
    ways = {Reach.HERE: household.far.port, Reach.ELSEWHERE: served.port, Reach.STOPS_SHORT: deaf}
    for reach, behind in ways.items():
        (folder := tmp_path / reach).mkdir()
        with proxy("nginx", folder, certificate, behind) as port, monkeypatch.context() as patch:
            assert household.reach_of(f"127.0.0.1:{port}") is Reach.BAD_CERTIFICATE
            patch.setenv(ssl.get_default_verify_paths().openssl_cafile_env, str(certificate))
            household.do(far_actions.CheckPublicAddress())
            assert household.reach() is reach
