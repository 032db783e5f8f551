"""A game from the lobby to its end, through scenes and actions alone."""

import subprocess
import sys
from pathlib import Path

import trio

from carioca_client.presenter.seam.actions import ChangeSetting, ClosePage, SendChat
from carioca_protocol.log.audit import audit_log
from tests.support.scenes import SceneUser


async def test_a_spanish_and_an_english_player_finish_a_game(memory, autojump_clock, tmp_path):
    norte = await SceneUser(memory, "Norte", "es").arrive()
    await norte.tap("create", name="domingo", rules="may-i")
    sur = await SceneUser(memory, "Sur", "en").arrive()
    await sur.tap("join", "domingo")
    await norte.tap("bot", "medio")
    await norte.do(ChangeSetting("manos", "TT TE"))
    await sur.do(SendChat("<b>hola</b>"))
    assert [(line.name, line.text) for line in norte.scene.chat] == [("Sur", "<b>hola</b>")]
    await norte.tap("start")

    summaries, kinds, texts = set(), set(), set()
    while not all(player.scene.place == "game_over" for player in (norte, sur)):
        for player in (norte, sur):
            scene = player.scene
            kinds |= {move.kind for move in scene.moves}
            texts |= {scene.status.text, *(remark.text for remark in scene.news)}
            if scene.page:
                summaries.add(scene.page.title)
                await player.do(ClosePage())
            if scene.decision:
                assert scene.awaited
                assert len(scene.hand.cards) == scene.table.seats[scene.table.me].count
                await player.move()
        await trio.sleep(0.01)

    assert {"Fin de la mano 1 · ✓ comprobada", "End of hand 1 · ✓ checked"} <= summaries
    assert {"deal", "draw", "discard", "lay_down"} <= kinds
    assert not [text for text in texts if "escribe" in text.lower() or 'type "' in text.lower()]
    assert (norte.scene.room.title, sur.scene.room.title) == (
        "Fin de la partida",
        "End of the game",
    )
    [log] = memory.storage_of("Sur").logs.values()
    assert audit_log(log).confirmed
    assert sur.offers("replay")[0].action.game == audit_log(log).header.game_id.hex()
    assert list(tmp_path.iterdir()) == []


def test_playing_so_needs_no_terminal_module():
    code = f"""
import runpy, sys
runpy.run_path({__file__!r})
import carioca_client.words.coaching
print([name for name in sys.modules if name.startswith(("carioca_client.terminal", "prompt_"))])
"""
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=root)
    assert (done.stdout, done.stderr) == ("[]\n", "")
