"""On one gateway a name is one person, and only the host hands a person to another browser."""

import json
import shutil
from pathlib import Path

import pytest

from carioca_client.presenter.seam.host_actions import GiveLink
from carioca_client.web.guests import reception
from carioca_client.web.guests.registry import Registry
from carioca_protocol.system.people_file import load_people, people_files
from tests.support.far_guests import household
from tests.support.host_page import (
    answer,
    choose,
    from_host_page,
    link_shown,
    opened,
    page_with,
    reply_with,
    start_hosted,
)
from tests.support.http_guests import held

__all__ = ["household"]

RELEASED_GUEST = Path(__file__).parents[2] / "fixtures" / "0.2.0" / "guest"


@pytest.fixture
def host(served):
    served.start_server()
    return start_hosted(served)


def claim(browser, name, **more):
    """The code on its screen, and what it sends to learn the outcome."""
    asked = json.loads(browser.post("/claim", {"name": name, **more}).body)
    assert asked["code"] == "asked", asked
    return asked["message"], {"token": asked["token"]}


def record_of(served, name):
    (record,) = Registry(served.settings.folder).named(name)
    return record


def name_of(guest):
    return guest.boot()["name"]


def restart(served, *sleepers):
    """Stop the gateway while its folder is changed. Returns what starts it again."""
    for guest in sleepers:
        guest.close()
    served._gateway.close()
    return lambda: start_hosted(served)


def test_a_new_phone_gets_the_seat_only_once_the_host_has_compared_the_code(served, host):
    lost, _ = served.table("Norte", "Sur")
    name, cards, new = name_of(lost), held(lost.scene), served.guest()
    assert new.post("/enter", {"name": name.lower()}).code == "known_name"
    code, secret = claim(new, name.lower())
    assert new.post("/claim/outcome", secret).code == "waiting"
    choose(host, "approve", code)
    assert code in answer(host, "no")
    assert new.post("/claim/outcome", secret).code == "waiting"
    choose(host, "approve", code)
    assert "playing on another device right now" in answer(host, "yes")
    assert served.guest().post("/claim/outcome", {"token": code}).code == "claim"
    assert new.post("/claim/outcome", secret).status == 204
    assert held(opened(new).wait_for(lambda scene: scene["hand"])) == cards
    assert lost.post("/here").status == 401
    assert served.guest().post("/claim/outcome", secret).code == "claim"


def test_a_phone_that_the_host_turns_away_is_told_and_gets_nothing(served, host):
    norte, stranger = served.guest("Norte"), served.guest()
    code, secret = claim(stranger, "Norte")
    choose(host, "turn_away", code)
    assert "you are not Norte" in stranger.post("/claim/outcome", secret).message
    assert (name_of(stranger), name_of(norte)) == (None, "Norte")


def test_a_name_is_held_while_its_phone_sleeps_and_for_good_once_it_has_sat(
    served, host, monkeypatch
):
    sleeper, seated = served.guest("Norte"), served.guest("Sur")
    seated.act("CreateTable", name="mesa")
    seated.wait_for(lambda scene: scene["place"] == "waiting_room")
    seated.post("/leave")
    restart(served, sleeper)()
    for name in ("Norte", "SUR", "Centro"):
        assert served.guest().post("/enter", {"name": name}).code == "known_name"
    monkeypatch.setattr(reception, "NAME_HELD_SECONDS", 0)
    assert served.guest().post("/enter", {"name": "Norte"}).status == 204
    for name in ("Sur", "Centro"):
        assert served.guest().post("/enter", {"name": name}).code == "known_name"


def test_the_name_of_a_host_at_a_terminal_is_neither_free_nor_to_be_had(served):
    phone = served.start(terminal_name="Centro").guest()
    assert "Choose another name" in phone.post("/enter", {"name": "centro"}).message
    assert phone.post("/claim", {"name": "Centro"}).code == "claim"


def test_a_phone_that_is_someone_is_asked_before_it_becomes_another(served, host):
    norte, sur = served.guest("Norte"), served.guest("Sur")
    from_host_page(host, "people")
    choose(host, "phones", "Sur")
    link = link_shown(host)
    for path, body in (("/link", link), ("/claim", {"name": "Sur"}), ("/enter", {"name": "Este"})):
        question = norte.post(path, body)
        assert (question.code, "already Norte's" in question.message) == ("someone_else", True)
    assert (name_of(norte), name_of(sur)) == ("Norte", "Sur")
    assert norte.post("/link", link | {"change": True}).status == 204
    assert (name_of(norte), name_of(sur)) == ("Sur", None)


def as_released_namesakes(served, name, *records):
    """Write them as 0.2.0 did, which let two guests have one name."""
    for record in records:
        folder = Registry(served.settings.folder).folder_of(record.id)
        stored = json.loads((folder / "guest.json").read_bytes())
        released = json.loads((RELEASED_GUEST / "guest.json").read_bytes())
        old = {field: stored[field] for field in released} | {"name": name}
        (folder / "guest.json").write_text(json.dumps(old))
        (folder / "guest-copy.json").unlink()


def test_between_namesakes_of_an_earlier_version_the_host_chooses(served, host):
    first, second = served.table("Norte", "Sur")
    records = [record_of(served, name_of(guest)) for guest in (first, second)]
    cards = held(second.scene)
    start = restart(served, first, second)
    as_released_namesakes(served, "Norte", *records)
    host, new = start(), served.guest()
    assert (name_of(first), name_of(second)) == ("Norte", "Norte")
    from_host_page(host, "people")
    assert "Norte #2" in str(page_with(host, "Some people share a name"))
    code, secret = claim(new, "Norte")
    choose(host, "approve", code)
    number = 1 + sorted(record.id for record in records).index(records[1].id)
    assert "More than one person" in answer(host, "choice", str(number))
    assert new.post("/claim/outcome", secret).status == 204
    assert held(opened(new).wait_for(lambda scene: scene["hand"])) == cards
    assert (name_of(first), name_of(second)) == ("Norte", None)
    from_host_page(host, "people")
    choose(host, "merge", "Norte #1")
    choose(host, "same_person", "Norte #2")
    answer(host, "yes")
    reply_with(host, "has unfinished games")


def test_merged_people_are_one_in_the_list_and_the_one_with_a_game_goes_on(served, host):
    spare = served.guest("Nortecito")
    players = served.table("Norte", "Sur")
    keys = {record_of(served, name).key for name in ("Norte", "Nortecito")}
    from_host_page(host, "people")
    choose(host, "merge", "Nortecito")
    choose(host, "same_person", "Norte")
    assert "Only a backup can undo it" in answer(host, "yes")
    reply_with(host, "now one person")
    people = load_people(people_files(served.folder / "server"))
    assert people == dict.fromkeys(keys, "Nortecito")
    assert name_of(spare) is None
    assert {name_of(guest) for guest in players} == {"Nortecito", "Sur"}
    restart(served, *players)()
    assert record_of(served, "Nortecito").has_games
    for guest in players:  # the table still knows them by the name that they sat down with
        assert not opened(guest).wait_for(lambda scene: scene["hand"])["alarm"]


def test_a_renamed_person_keeps_their_key_and_takes_nobody_elses_name(served, host):
    norte, _ = served.guest("Nrote"), served.guest("Sur")
    key = record_of(served, "Nrote").key
    from_host_page(host, "people")
    host.act("RenamePerson", person=record_of(served, "Nrote").id, name="sur")
    reply_with(host, "already called Sur")
    host.act("RenamePerson", person=record_of(served, "Nrote").id, name="Norte")
    norte.wait_for(lambda scene: "Norte" in str(scene["room"]))
    assert load_people(people_files(served.folder / "server")) == {key: "Norte"}


@pytest.mark.parametrize("damage", [b"", b'{"id": "', b"\0" * 300])
def test_a_damaged_record_loses_no_seat(served, host, damage):
    players = served.table("Norte", "Sur")
    cards, name = held(players[0].scene), name_of(players[0])
    folder = Registry(served.settings.folder).folder_of(record_of(served, name).id)
    start = restart(served, *players)
    (folder / "guest.json").write_bytes(damage)
    start()
    assert held(opened(players[0]).wait_for(lambda scene: scene["hand"])) == cards


def test_a_released_folder_with_only_its_key_and_games_is_still_that_person(tmp_path):
    folder = shutil.copytree(RELEASED_GUEST, tmp_path / "guests" / "sur")
    stored = (folder / "guest.json").read_text()
    (folder / "guest.json").write_text(stored.replace('"en"', '"eo"'))
    assert Registry(tmp_path, "es").named("Sur")[0].language == "es"
    (folder / "guest.json").write_text(stored[:40])
    for lost in ("nothing", "logs"):
        shutil.rmtree(folder / lost, ignore_errors=True)
        (record,) = Registry(tmp_path).records()
        assert (record.name, record.has_sat, record.key[:4]) == ("Sur", True, "7JVN")


def test_a_lost_key_is_told_and_replaced_only_at_the_hosts_word(served, host):
    norte = served.guest("Norte")
    old = record_of(served, "Norte")
    key_file = Registry(served.settings.folder).folder_of(old.id) / "key.pem"
    start = restart(served, norte)
    key_file.unlink()
    host = start()
    norte.open()
    assert "has lost your data" in norte.last_event()[1]["message"]
    assert not key_file.exists()
    from_host_page(host, "people")
    choose(host, "phones", "Norte")
    assert "key is lost" in answer(host, "yes")
    assert norte.post("/link", link_shown(host)).status == 204
    assert opened(norte).scene["place"] == "lobby"
    keys = old.key, record_of(served, "Norte").key
    assert load_people(people_files(served.folder / "server")) == dict.fromkeys(keys, "Norte")


@pytest.mark.parametrize("knows_password", [True, False])
def test_wrong_passwords_from_other_phones_do_not_refuse_a_right_one(served, knows_password):
    served.start({"password": "domingo"}, knows_password=knows_password)
    for phone in (served.guest(), served.guest()):
        for _ in range(5):
            assert phone.post("/enter", {"name": "Este", "password": "lunes"}).status != 204
    served.guest().enter("Norte", password="domingo ")
    for _ in range(5):
        served.guest().post("/enter", {"name": "Este", "password": "lunes"})
    served.guest().enter("Sur", password=" domingo")


def test_wrong_codes_from_other_phones_do_not_refuse_a_right_one(served):
    creator = served.start().guest("Norte")
    creator.act("CreateTable", name="mesa", private=True)
    creator.wait_for(lambda scene: scene["place"] == "waiting_room")
    (table,) = served.server.lobby.tables.values()
    for name in ("Sur", "Este", "Oeste"):
        guesser = served.guest(name)
        for _ in range(5):
            guesser.act("JoinTable", name="mesa", code="ZZZZ")
    third = served.guest("Centro")
    third.act("JoinTable", name="mesa", code=table.setup.code.lower())
    third.wait_for(lambda scene: scene["place"] == "waiting_room")


@pytest.mark.parametrize("was_far", [False, True])
def test_a_link_shuts_out_a_lost_phone_on_the_other_side_too(household, was_far):
    served = household.open_with_no_proxy().served
    lost = household.invited("Sur") if was_far else served.guest("Sur")
    link = household.do(GiveLink(household.id_of("Sur")))
    assert link.startswith(household.far.address) == was_far
    new = served.guest() if was_far else household.invited()
    assert new.post("/link", {"token": link.partition("#")[2]}).status == 204
    assert (name_of(new), lost.post("/here").status) == ("Sur", 401)


def test_a_host_in_mid_game_is_shown_a_request_once_their_turn_is_over(served, host):
    host.act("CreateTable", name="mesa")
    host.wait_for(lambda scene: scene["place"] == "waiting_room")
    sur = served.guest("Sur")
    sur.act("JoinTable", name="mesa")
    sur.wait_for(lambda scene: scene["place"] == "waiting_room")
    host.act("StartGame")
    host.wait_for(lambda scene: scene["hand"])
    code, _ = claim(served.guest(), "Sur")
    scene = host.wait_for(lambda it: code in str(it["news"]) and (it["page"] or it["decision"]))
    if not scene["page"]:
        host.move("draw")
        host.move("discard")
    assert "approve" in str(page_with(host, code))
