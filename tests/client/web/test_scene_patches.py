"""Scenes are sent as what changed, in lengths that do not tell the cards."""

import asyncio
import json
import subprocess
from pathlib import Path
from random import Random

import msgspec

from carioca_client import web
from carioca_client.presenter.seam.actions import AskHint
from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.http import events
from carioca_client.web.http.patches import patch_between
from carioca_client.web.http.scene_events import SIZE_STEP_WITH_CARDS, SceneEvents
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.cards import JOKER, write_cards
from carioca_engine.moves import DRAW
from tests.support.needs import needs_program
from tests.support.positions import lay_down, position
from tests.support.scene_patches import patched
from tests.support.screens import LocalTable

APPLY_IN_NODE = """
import { readFileSync } from "node:fs";
const { patched } = await import(process.argv[1]);
const pairs = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(pairs.map(([old, patch]) => [patched(old, patch), old])));
"""


def any_value(random, depth=3):
    kind = random.choice(("plain", "list", "object") if depth else ("plain",))
    if kind == "list":
        return [any_value(random, depth - 1) for _ in range(random.randrange(5))]
    if kind == "object":
        return {name: any_value(random, depth - 1) for name in "abc" if random.random() < 0.7}
    return random.choice((None, True, False, 0, 1, "", "ñ"))


def exactly(value):
    return json.dumps(value, sort_keys=True)


def test_a_patch_rebuilds_any_value_from_any_other_in_the_page_too():
    random = Random(0)
    pairs = [(any_value(random), any_value(random)) for _ in range(3000)]
    sent = [(old, patch_between(old, new)) for old, new in pairs]
    assert [exactly(patched(*each)) for each in sent] == [exactly(new) for _, new in pairs]
    module = (Path(web.__file__).parent / "page/link/patches.js").as_uri()
    command = [needs_program("node"), "--input-type=module", "-e", APPLY_IN_NODE, module]
    answer = subprocess.run(command, input=json.dumps(sent).encode(), capture_output=True)
    assert exactly(json.loads(answer.stdout)) == exactly([(new, old) for old, new in pairs])


def length_after(change, hand):
    """Of the event that tells seat 0 what `change` did to its table."""
    table, stream = LocalTable(hand, Words("es", Medium.TOUCH)), SceneEvents()

    def sent():
        return stream.telling(msgspec.json.encode({"scene": table.presenter.scene()}))

    sent()
    assert sent() == b""
    change(table)
    return len(sent())


def length_of_change(hand, seat, move):
    return length_after(lambda table: table.play_as(seat, move), hand)


def test_a_hint_on_where_to_draw_is_as_long_whatever_it_says():
    mine, other = "7H 7S 9D 9S 9C 4C 5H JD QD KS AS 3H", "2S 3S 4D 6D 8C 10C QD KH 2D 3D 5S 6C"
    hands = (position(mine, other, upcard=write_cards([card])) for card in range(JOKER + 1))
    lengths = {length_after(lambda table: table.presenter.act(AskHint()), it) for it in hands}
    assert len(lengths) == 1
    assert min(lengths) > SIZE_STEP_WITH_CARDS


def test_a_draw_is_as_long_whichever_card_it_brings():
    mine, other = "7H 7S 9D 9S 2C 4C 5H JD QD KS AS 3H", "2S 3S 4D 6D 8C 10C QD KH 2D 3D 5S 6C"
    lengths = {
        length_of_change(position(mine, other, stock=write_cards([card])), 0, DRAW)
        for card in range(JOKER + 1)
    }
    assert len(lengths) == 1


def test_anothers_lay_down_is_as_long_whether_or_not_my_cards_fit_it():
    def length(mine):
        hand = position(mine, "7H 7S 7D 9S 9D 9C KD 2H", table=["QS QD QC / 3S 3D 3C"])
        hand.public.turn = 1
        hand.play(1, DRAW)
        return length_of_change(hand, 1, lay_down("7H 7S 7D / 9S 9D 9C"))

    assert length("7C 7H 9H 9D 9S 7S") == length("2S 4D 5C 6H 8S KC")


def test_a_move_costs_a_phone_under_2000_bytes(served):
    (guest,) = served.start().table("Norte", bots=3, hands="TT", turn_clock=60)
    guest.lengths.clear()
    guest.play_out()
    scenes = [json.loads(data)["scene"] for name, data in guest.events if name == "scene"]
    moves = {move["serial"] for scene in scenes for move in scene["moves"]}
    assert sum(length for _, length in guest.lengths) / len(moves) < 2000


def test_a_stream_beats_while_a_scene_is_slow_to_make(served, monkeypatch):
    guest = served.start().guest("Norte")
    monkeypatch.setattr(events, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(WebGuest, "think_ahead", lambda guest: asyncio.Event().wait())
    guest.open()
    assert [guest.next_event()[0] for _ in range(3)] == ["beat"] * 3
