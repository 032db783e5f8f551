"""A client whose server is missing, is another one, or cannot be trusted."""

import socket

import pytest
import trio
from msgspec import structs

from carioca_client.files import known_keys
from carioca_client.files.saved_games import saved_logs
from carioca_client.net.address import Address
from carioca_client.net.connection import stay_connected
from carioca_client.net.destination import Destination
from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_client.session.state import State
from carioca_engine.moves import DRAW
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import preset
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.system.key_files import stored_key
from carioca_protocol.wire import messages, requests
from carioca_server.net.certificate import KEY_FILE
from carioca_server.storage.store import Store
from tests.support.club import Member, club
from tests.support.languages import ENGLISH
from tests.support.players import LOOPBACK

__all__ = ["club"]


def server_fingerprint(club):
    return fingerprint(public_key(club.server.services.key))


def guest_of(club, member):
    return next(guest for guest in club.server.guests if guest.name == member.name)


async def test_the_fingerprint_is_shown_on_first_contact_only(club):
    first, second = await club.arrive("Norte"), await club.arrive("Sur")
    assert first.heard(notices.FirstContact) == [notices.FirstContact(server_fingerprint(club))]
    assert second.heard(notices.FirstContact) == []


async def test_a_changed_key_stops_the_connection_until_it_is_accepted(club):
    norte = await club.arrive("Norte")
    old = server_fingerprint(club)
    await club.stop()
    (club.folder / KEY_FILE).unlink()
    await club.start()
    await club.wait(5)
    new = server_fingerprint(club)
    assert norte.session.state is State.RECONNECTING
    await club.leave(norte)
    refusal = (await club.arrive("Norte")).failure
    assert (refusal.code, new in ENGLISH.explain(refusal)) == ("key_changed", True)
    assert (await club.arrive("Norte", fingerprint=old)).failure.code == "wrong_fingerprint"
    assert club.console.text.count("Norte connected") == 1
    assert (await club.arrive("Norte", fingerprint=new)).session.ready
    assert (await club.arrive("Sur")).session.ready
    assert known_keys.known_servers() == {old, new}


@pytest.mark.parametrize("has_moved", [False, True])
async def test_another_server_at_an_old_address_is_passed_over_until_ours_is_back(club, has_moved):
    await club.start()
    ours, key = server_fingerprint(club), (club.folder / KEY_FILE).read_bytes()
    norte = Member("Norte", plays=False)
    norte.open(None)
    old_address = Address(LOOPBACK, club.port)
    destination = Destination([old_address])
    club.nursery.start_soon(stay_connected, norte.session, destination)
    await club.settle()
    await club.crash()

    (club.folder / KEY_FILE).unlink()
    await club.start()
    with socket.socket() as not_listening_yet:
        not_listening_yet.bind((LOOPBACK, 0))
        new_address = Address(*not_listening_yet.getsockname()) if has_moved else old_address
        destination.learn([new_address])
        await club.wait(10)
        await club.stop()
    assert (norte.session.state, club.console.text.count("Norte connected")) == (
        State.RECONNECTING,
        1,
    )
    assert norte.goodbyes == ([] if has_moved else ["another_server"])
    assert (destination.fingerprint, known_keys.known_servers()) == (ours, {ours})

    (club.folder / KEY_FILE).write_bytes(key)
    club.port = new_address.port
    await club.start()
    await club.wait(2)
    assert norte.session.ready
    await club.leave(norte)


async def test_a_first_connection_that_fails_ends_in_one_line(club):
    await club.start()
    await club.stop()
    assert (await club.arrive("Norte")).failure.code == "unreachable"

    async def not_tls(stream):
        await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    listeners = await trio.open_tcp_listeners(club.port, host=LOOPBACK)
    await club.nursery.start(trio.serve_listeners, not_tls, listeners)
    assert (await club.arrive("Norte")).failure.code == "not_carioca"


async def test_while_reconnecting_it_says_so_once_takes_no_move_and_can_be_closed(club):
    first, _ = await club.seat()
    await club.crash()
    await club.wait(60)
    assert (first.session.state, len(first.heard(notices.LinkChanged))) == (State.RECONNECTING, 2)
    with pytest.raises(Refusal, match="not_connected"):
        first.session.play(DRAW)
    await club.leave(first)
    await club.start()
    await club.wait(5)
    assert (first.failure, len(club.server.guests)) == (None, 1)


@pytest.mark.parametrize(
    "request_", [requests.Join("a" * 5000), requests.Join("\ud800"), requests.MoveSeat("Sur", 8)]
)
async def test_a_request_that_the_server_would_hang_up_on_is_not_sent(club, request_):
    norte = await club.arrive("Norte")
    with pytest.raises(Refusal, match="unsendable"):
        norte.session.send(request_)
    assert (norte.session.ready, norte.session.login.requests.unsent) == (True, [])


@pytest.mark.parametrize(
    "lie",
    [
        lambda table: structs.replace(table, seats=table.seats * 2),
        lambda table: structs.replace(table, seat=1 - table.seat),
        lambda table: structs.replace(table, started=False),
        lambda table: structs.replace(table, rules=preset("loca")),
        lambda table: messages.Event(99, b""),
        lambda table: messages.History(b"", b"", False),
        lambda table: messages.LogPage(table.game_id, b"", False),
    ],
)
async def test_a_message_at_odds_with_the_game_makes_it_reconnect(club, lie):
    first, _ = await club.seat()
    table = first.table
    guest_of(club, first).tell(lie(table))
    await club.settle()
    assert (first.session.state, first.table) == (State.RECONNECTING, table)
    await club.wait(1)
    assert first.game.my_decision


async def test_a_fetched_log_is_checked_and_a_bad_one_is_told_once_and_kept(club, monkeypatch):
    first, second = await club.seat(grace=0)
    await club.leave(first)
    log = await club.play_out(second)
    saved_logs()[0].unlink()
    monkeypatch.setattr(Store, "log_for", lambda *_: log[:-1] + bytes([log[-1] ^ 1]))
    for _ in range(2):
        await club.leave(await club.arrive(first))
    (alarm,) = first.heard(notices.Alarm)
    assert (alarm.finding.code, alarm.evidence.exists()) == ("bad_server_signature", True)
    assert first.heard(notices.LogSaved) == []
    club.members.clear()


async def test_a_damaged_key_is_not_blamed_on_the_server(memory, autojump_clock, tmp_path):
    path = tmp_path / "key.pem"
    path.write_text("damaged")
    await memory.connect(Session("Sur", lambda: stored_key(path), memory.storage_of("Sur"), None))
    failure = memory.failures["Sur"]
    assert (failure.code, failure.details) == ("damaged_key", {"path": str(path)})
