"""The lobby and the waiting room, against the real server."""

import trio

from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Paragraph
from carioca_server.tables.proceedings import LEFT_FOR_LATER_SECONDS
from tests.support.scenes import SceneUser


def urgings(user):
    """The lobby's main buttons, and whether it asks for a first table."""
    room, first = user.scene.room, user.presenter.words.say("rooms.no_tables")
    texts = [block.text for block in room.blocks if isinstance(block, Paragraph)]
    return [offer.name for offer in room.offers() if offer.primary], first in texts


async def test_someone_with_a_game_to_continue_is_not_urged_to_open_a_table(memory, autojump_clock):
    norte = await SceneUser(memory, "Norte").arrive()
    assert urgings(norte) == (["create"], True)
    await norte.tap("create")
    await norte.do(actions.SeatBots("easy"))
    await norte.tap("start")
    await norte.tap("leave")
    await norte.tap("yes")
    await trio.sleep(LEFT_FOR_LATER_SECONDS + 60)
    await norte.do(actions.SearchTables())
    assert urgings(norte) == (["continue"], False)


async def test_nor_is_anyone_during_an_evening(memory, autojump_clock):
    norte = await SceneUser(memory, "Norte").arrive()
    await norte.tap("organise", name="Martes", size="4", rounds="1")
    sur = await SceneUser(memory, "Sur").arrive()
    assert urgings(sur) == (["sign_up"], False)


async def test_a_tap_removes_a_bot_at_once_and_a_person_after_a_question(memory, autojump_clock):
    norte, sur = [await SceneUser(memory, name).arrive() for name in ("Norte", "Sur")]
    await norte.tap("create", name="mesa")
    await sur.do(actions.JoinTable("mesa"))
    await norte.do(actions.SeatBots("easy"))
    await norte.tap("remove", "Bot 1")
    await norte.tap("remove", "Sur")
    assert norte.scene.question.text == "Remove Sur from the table?"
    await norte.tap("no")
    assert list(norte.session.names) == ["Norte", "Sur"]
    await norte.tap("remove", "Sur")
    await norte.tap("yes")
    assert (list(norte.session.names), sur.scene.place) == (["Norte"], "lobby")
