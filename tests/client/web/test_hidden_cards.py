"""Every byte sent to a browser is the same in two games that differ only in what it may not see.

All four people share one gateway, which therefore holds every hand.
"""

import re
from collections import defaultdict
from contextlib import closing

import msgspec
from msgspec import structs

from carioca_client.presenter.presenter import Presenter
from carioca_client.web.guests.guest import WebGuest
from carioca_engine.cards import JOKER
from tests.support.gateway_threads import Served
from tests.support.http_guests import held
from tests.support.two_worlds import FIRST_OF_ESTE, FIRST_OF_SUR, deal_from, deck_in

WATCHED = ("Norte", "Oeste")
_BY_CHANCE = re.compile(r'(?<="stamp":")\w+|(?<="moment":")\w+|(?<="game":")\w+|(?<="left":)[\d.]+')
_TOKEN = re.compile(r"(?<=a-test=)[\w-]+")


def play(served, deck):
    norte, sur, este = guests = sorted(
        served.table("Norte", "Sur", "Este", rules="shanghai-us"),
        key=lambda guest: guest.scene["table"]["me"],
    )
    watcher = served.guest("Oeste")
    watcher.act("JoinTable", name="mesa", watch=True)

    def move(guest, name, card=None):
        moves = guest.wait_for(lambda scene: scene["decision"])["decision"]["moves"]
        before = guest.scene["moment"]
        guest.make(next(it for it in moves if it["name"] == name and card in (None, it["card"])))
        if (guest, name) != (norte, "pass"):  # which shows only once Este has answered too
            guest.wait_for(lambda scene: scene["moment"] != before)
        for each in (*guests, watcher):
            each.wait_for(lambda scene: scene["moment"] == guest.scene["moment"])

    watcher.wait_for(lambda scene: scene["table"])
    for step in (
        *((sur, "draw"), (norte, "pass"), (este, "buy"), (sur, "discard", deck[FIRST_OF_SUR])),
        *((este, "draw"), (norte, "buy"), (este, "discard", deck[FIRST_OF_ESTE])),
        *((norte, "draw"), (sur, "pass")),
    ):
        move(*step)
    for card in sorted(set(range(JOKER + 1)) - set(held(norte.scene)))[::4]:
        norte.act("TryDiscard", card=card)
    for guest in (norte, watcher):
        for offer in guest.scene["menu"]:
            if offer["action"]["do"] == "OpenPage":
                guest.send(offer["action"])
        guest.act("ClosePage")
        game_id = next(iter(served.server.lobby.tables.values())).setup.game_id
        for path in ("/log", "/replay"):
            guest.get(f"{path}?game={game_id.hex()}")
        guest.open()
        guest.wait_for(lambda scene: scene["table"])
    move(norte, "discard", deck[0])
    return dict(zip(WATCHED, (norte, watcher), strict=True))


def comparable(data):
    return _BY_CHANCE.sub(
        "", msgspec.json.encode(msgspec.json.decode(data), order="sorted").decode()
    )


def all_that_is_sent(folder, monkeypatch, deck):
    """A slow page skips scenes, so this takes each one that it could have been sent."""
    scenes, changed = defaultdict(set), WebGuest._changed

    def note_scene(guest):
        changed(guest)
        scenes[guest.session.name].add(comparable(guest.scene()))

    sent = {}
    with monkeypatch.context() as patch, closing(Served(folder)) as served:
        deal_from(patch, deck)
        patch.setattr(WebGuest, "_changed", note_scene)
        for name, guest in play(served.start(), deck).items():
            events = {(kind, comparable(data)) for kind, data in guest.events}
            assert events <= {("beat", "{}"), *(("scene", scene) for scene in scenes[name])}
            answers = [it for it in guest.answers if it.status != 503]  # "ask again", when slow
            heard = [(it.status, _TOKEN.sub("", str(it.headers)), it.body) for it in answers]
            sent[name] = {*scenes[name]}, heard
    return sent


def in_both_worlds(folder, monkeypatch):
    return [all_that_is_sent(folder / str(it), monkeypatch, deck_in(it)) for it in (0, 37)]


def test_a_browser_is_sent_no_hidden_card(tmp_path, monkeypatch):
    one, other = in_both_worlds(tmp_path, monkeypatch)
    assert len(one["Norte"][0]) > 30
    assert one == other


def test_the_comparison_catches_a_leak_from_one_guest_to_another(tmp_path, monkeypatch):
    honest, seen = Presenter.scene, {}

    def leaky(presenter):
        scene = honest(presenter)
        if scene.hand and scene.table.me == 1:
            seen["Sur"] = sum(scene.hand.cards)
        if scene.hand and scene.table.me == 0 and scene.decision:
            return structs.replace(scene, title=str(seen.get("Sur")))
        return scene

    monkeypatch.setattr(Presenter, "scene", leaky)
    one, other = in_both_worlds(tmp_path, monkeypatch)
    assert [one[name] == other[name] for name in WATCHED] == [False, True]
