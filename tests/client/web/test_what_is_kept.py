"""A guest never gets part of a log for the whole, whatever happens to them or to the disk."""

import errno

import pytest

from carioca_client.files import saved_games
from carioca_protocol.log.audit import audit_log
from carioca_protocol.system import key_files
from tests.support.host_page import all_in, answer, opened


def full_disk(path, data):
    raise OSError(errno.ENOSPC, "No space left on device")


def game_of(guest):
    return next(all_in(guest.scene, "form"))["game"]


def test_on_a_full_disk_a_guest_is_told_and_still_downloads_the_whole_log(served, monkeypatch):
    (guest,) = served.start().table("Norte", bots=1, hands="T", deal=4)
    with monkeypatch.context() as disk:
        disk.setattr(saved_games, "write_privately", full_disk)
        guest.play_out()
        guest.wait_for(lambda scene: "could not be saved" in str(scene["news"]))
        assert "has been saved" not in str(guest.scene)
        address = f"/log?game={game_of(guest)}"
        guest.act("LeaveTable")
        guest.wait_for(lambda scene: scene["place"] == "lobby")
        assert audit_log(guest.get(address).body).verdict == "valid"
    served.start_gateway()
    assert audit_log(opened(guest).get(address).body).verdict == "valid"


def test_on_a_full_disk_a_newcomer_is_told_why_and_their_name_stays_free(served, monkeypatch):
    guest = served.start().guest()
    with monkeypatch.context() as disk:
        disk.setattr(key_files, "write_privately", full_disk)
        assert "disk may be full" in guest.post("/enter", {"name": "Norte"}).message
    guest.enter("Norte")


@pytest.mark.parametrize("comes_back_later", [False, True])
def test_someone_who_retired_gets_the_whole_game_or_nothing(served, comes_back_later):
    stayer, leaver = served.start().table("Norte", "Sur", hands="T T", deal=4)
    (game_id,) = served.server.lobby.tables
    address = f"/log?game={game_id.hex()}"
    leaver.act("RetireFromGame")
    answer(leaver, "yes")
    leaver.act("LeaveTable")
    leaver.wait_for(lambda scene: scene["place"] == "lobby")
    assert leaver.get(address).status == 404
    stayer.play_out()
    whole = stayer.get(address).body
    if comes_back_later:
        served.start_gateway()
        opened(leaver)
    assert leaver.get(address).body == whole
