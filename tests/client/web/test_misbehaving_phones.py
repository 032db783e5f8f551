"""Repeats, sleep, tabs, restarts and slow disks: no move is lost or made twice."""

import os
import re
import socket
import ssl
import threading
import time
from types import SimpleNamespace

import pytest

from carioca_client.web.guests import roster, tabs
from carioca_client.words import coaching
from carioca_engine.refusal import Refusal
from carioca_protocol.log.audit import Verdict, audit_log
from carioca_protocol.seat_check.witness import Witness
from tests.support.http_guests import PATIENCE, held


def drawing(guest):
    return guest.tap({"do": "TryPile", "moment": guest.scene["moment"], "pile": "stock"})


def test_a_move_that_will_never_be_answered_does_not_hold_up_the_pages_other_taps(
    served, monkeypatch
):
    guest, _ = served.start().table("Norte", "Sur", aids="no")

    def cannot_follow(*_):
        raise Refusal("bad_message")

    monkeypatch.setattr(Witness, "see", cannot_follow)
    tap = drawing(guest)
    guest.post("/act", tap)
    guest.wait_for(lambda scene: scene["status"]["tone"] == "alarm")
    assert guest.post("/act", tap).status == 204


def test_a_connection_whose_options_cannot_be_set_is_not_left_hanging(served, monkeypatch):
    """As on a Mac, where that fails once the peer has reset it."""
    set_option = socket.socket.setsockopt

    def fail_at_the_gateway(connection, *option):
        if connection.getsockname()[1] == served.port + 1:
            raise OSError
        set_option(connection, *option)

    served.start()
    monkeypatch.setattr(socket.socket, "setsockopt", fail_at_the_gateway)
    assert served.guest().get("/reachable").status == 204


def test_the_page_is_written_in_pieces_that_leave_a_connections_buffer_small(served, monkeypatch):
    guest, lengths, write = served.start().guest(), [], ssl.SSLObject.write
    monkeypatch.setattr(
        ssl.SSLObject, "write", lambda tls, data: lengths.append(len(data)) or write(tls, data)
    )
    assert len(guest.get("/").body) > 100_000
    assert max(lengths) <= 16 * 1024


def test_a_request_that_arrives_twice_is_done_once(served):
    guest, other = served.start().table("Norte", "Sur", aids="no")
    for tap in (drawing(guest), guest.tap({"do": "SendChat", "text": "<b>hola</b>"})):
        assert [guest.post("/act", tap).status for _ in range(3)] == [204] * 3
    guest.act("SendChat", text="fin")
    scene = other.wait_for(lambda scene: scene["chat"] and scene["chat"][-1]["text"] == "fin")
    assert [line["text"] for line in scene["chat"]] == ["<b>hola</b>", "fin"]
    assert [move["kind"] for move in scene["moves"]].count("draw") == 1


@pytest.mark.parametrize("arrived", [True, False])
def test_a_move_is_made_once_across_a_restart_of_the_gateway(served, arrived):
    guest, _ = served.start().table("Norte", "Sur", aids="no")
    move, chat = drawing(guest), guest.tap({"do": "SendChat", "text": "hola"})
    if arrived:
        guest.post("/act", move)
    served.start_gateway()
    assert (guest.post("/act", move).status, guest.post("/act", chat).code) == (204, "stale")
    guest.open()
    scene = guest.wait_for(lambda scene: scene["hand"])
    assert (len(held(scene)), scene["alarm"], scene["reply"]) == (13, "", None)


def test_a_move_made_while_the_server_is_down_is_played_when_it_is_back(served):
    guest, _ = served.start().table("Norte", "Sur", aids="no")
    move = drawing(guest)
    served.stop_server()
    assert guest.post("/act", move).status == 503
    served.start_server()
    assert guest.send(move["action"]).status == 204
    assert guest.wait_for(lambda scene: len(held(scene)) == 13)["alarm"] == ""


def test_a_restarted_gateway_seats_even_those_whose_phones_sleep(served):
    guest, sleeper = served.start().table("Norte", "Sur", aids="no")
    sleeper.close()
    served.start_gateway()
    guest.open()
    guest.wait_for(lambda it: it["table"] and not any(s["away"] for s in it["table"]["seats"]))


def test_a_guest_whose_table_has_gone_finds_the_lobby(served):
    guest = served.start().guest("Norte")
    guest.act("CreateTable", name="mesa")
    guest.wait_for(lambda scene: scene["place"] == "waiting_room")
    served.stop_server()
    for path in (served.folder / "server").glob("*.sqlite*"):
        path.unlink()
    served.start()
    guest.wait_for(lambda scene: scene["place"] == "lobby")


@pytest.mark.parametrize("socket_stays_open", [True, False])
def test_a_sleeper_keeps_their_link_and_is_marked_only_once_the_table_waits_for_them(
    served, monkeypatch, socket_stays_open
):
    now = 0
    monkeypatch.setattr(tabs, "clock", SimpleNamespace(now=lambda: now))
    monkeypatch.setattr(roster, "TICK_SECONDS", 0.01)
    guest, sleeper = served.start().table("Norte", "Sur", aids="no")
    seat = sleeper.scene["table"]["me"]
    if not socket_stays_open:
        sleeper.close()
    guest.move("draw")
    for _ in range(20):
        now += 2
        guest.post("/here")
        time.sleep(roster.TICK_SECONDS)
    assert not guest.scene["table"]["seats"][seat]["away"]
    guest.move("discard")
    scene = guest.wait_for(lambda scene: scene["table"]["seats"][seat]["away"])
    assert (scene["countdown"]["total"], scene["steps"][0]["name"]) == (60, "wait")
    assert sorted(served.server.connected_names()) == ["Norte", "Sur"]
    sleeper.open()
    sleeper.move("draw")
    guest.wait_for(lambda scene: not scene["table"]["seats"][seat]["away"])


def test_every_tab_follows_the_game_and_the_oldest_gives_way_to_a_fifth(served):
    guest, _ = served.start().table("Norte", "Sur", aids="no")
    tabs = [served.guest() for _ in range(4)]
    for tab in tabs:
        tab.cookies = guest.cookies
        tab.open()
        tab.wait_for(lambda scene: scene["hand"])
    assert guest.last_event() == ("closed", {"message": "You have the game open in other tabs."})
    tabs[0].move("draw")
    tabs[3].wait_for(lambda scene: len(held(scene)) == 13)


def test_a_slow_disk_holds_up_its_own_guests_move_and_nobody_elses(served, monkeypatch):
    slow, other = served.start().table("Norte", "Sur", aids="no")
    stuck, free, fsync = threading.Event(), threading.Event(), os.fsync

    def first_one_hangs(descriptor):
        if not stuck.is_set():
            stuck.set()
            free.wait(PATIENCE)
        fsync(descriptor)

    other.act("SendChat", text="antes")
    other.wait_for(lambda scene: scene["chat"])
    monkeypatch.setattr(os, "fsync", first_one_hangs)
    moving = threading.Thread(target=slow.send, args=(drawing(slow)["action"],))
    moving.start()
    assert stuck.wait(PATIENCE)
    other.act("SendChat", text="durante")
    assert other.wait_for(lambda scene: len(scene["chat"]) == 2)["moment"] == slow.scene["moment"]
    free.set()
    moving.join()
    other.wait_for(lambda scene: scene["moment"] != slow.scene["moment"])


def test_a_hint_is_worked_out_in_another_process(served, monkeypatch):
    asker, _ = served.start().table("Norte", "Sur", aids="no")
    monkeypatch.setattr(coaching, "hint", None)
    asker.act("AskHint")
    asker.wait_for(lambda scene: scene["decision"]["advice"])


def test_a_finished_games_log_and_replay_are_served_to_those_who_played_it(served):
    (guest,) = served.start().table("Norte", bots=1, hands="TT")
    guest.play_out()
    game = re.search('"game":"(.*?)"', guest.events[-1][1])[1]
    download = guest.get(f"/log?game={game}")
    assert download.headers["content-disposition"].endswith('.carioca"')
    audit = audit_log(download.body)
    assert (audit.verdict, audit.confirmed, len(audit.browsers)) == (Verdict.VALID, True, 1)
    guest.act("LeaveTable")
    guest.wait_for(lambda scene: scene["place"] == "lobby")
    assert guest.get(f"/log?game={game}").body == download.body
    replay = guest.get(f"/replay?game={game}")
    assert "sha256-" in replay.headers["content-security-policy"]
    assert "Norte" in replay.text
    assert served.guest("Sur").get(f"/log?game={game}").status == 404
    assert served.guest().get(f"/log?game={game}").status == 401
