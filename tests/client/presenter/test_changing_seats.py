"""What people are told of a seat that is promised to someone, or has changed hands."""

import trio

from carioca_client.cli.autoplay import Autoplayer
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import CardRows, Grid, Items
from carioca_client.session import notices
from carioca_engine.bots import LEVELS
from carioca_protocol.wire.requests import Create, Join
from carioca_server.console import say
from tests.support.languages import ENGLISH
from tests.support.players import short_rules
from tests.support.scenes import SceneUser, play_until

LAPSED = "The vote to give Este a seat no longer stands."


async def promised(memory):
    rules = short_rules(hands=("TT", "TT"), deal=7)
    table = Create("mesa", rules, size=2, bots=("medium",))
    norte = await SceneUser(memory, "Norte", "en", table).arrive()
    este = await SceneUser(memory, "Este", "en", Join("mesa", watch=True)).arrive()
    await este.tap("sit")
    await norte.tap("vote", "yes")
    assert norte.session.table.promised
    return norte, este


async def restart(memory):
    await memory.crash()
    for wire in memory.wires.values():
        wire.cut()
    memory.start()
    await trio.sleep(10)


def times_told(user):
    return sum(text.startswith(LAPSED) for text in user.news)


async def end_by_vote(norte, este):
    await norte.do(actions.ProposeMotion("end_game"))
    await norte.tap("yes")
    if este.scene.hand:
        await este.tap("vote", "yes")
    assert norte.scene.place == "game_over"


async def test_after_a_restart_everyone_is_told_to_vote_again_and_can(memory, autojump_clock):
    norte, este = await promised(memory)
    oeste = await SceneUser(memory, "Oeste", "en", Join("mesa", watch=True)).arrive()
    await restart(memory)
    assert [times_told(user) for user in (norte, este, oeste)] == [1, 1, 1]
    await este.tap("sit")
    await norte.tap("vote", "yes")
    await play_until(lambda: este.scene.hand, norte)
    assert [times_told(user) for user in (norte, este, oeste)] == [1, 1, 1]


async def test_those_whose_windows_closed_with_the_server_are_told_once(memory, autojump_clock):
    users = await promised(memory)
    await memory.crash()
    for user in users:
        user.presenter.close()
    await restart(memory)
    norte = await SceneUser(memory, "Norte").arrive()
    este = await SceneUser(memory, "Este", "en", Join("mesa", watch=True)).arrive()
    assert times_told(norte) == 1
    assert este.news[-1].endswith("you are watching. To play, ask for a seat.")
    norte.presenter.close()
    assert times_told(await SceneUser(memory, "Norte").arrive()) == 0


async def test_the_table_is_told_when_the_newcomers_link_drops(memory, autojump_clock):
    norte, este = await promised(memory)
    memory.wires["Este"].cut()
    await trio.sleep(5)
    assert [times_told(user) for user in (norte, este)] == [1, 1]


async def test_nobody_is_told_to_vote_again_on_a_seat_that_passed(memory, autojump_clock):
    norte, este = await promised(memory)
    await play_until(lambda: este.scene.hand, norte)
    este.presenter.close()
    back = await SceneUser(memory, "Este").arrive()
    assert back.scene.hand
    assert [times_told(user) for user in (norte, este, back)] == [0, 0, 0]


async def test_nobody_is_told_to_vote_again_in_a_game_that_has_ended(memory, autojump_clock):
    norte, este = await promised(memory)
    await end_by_vote(norte, este)
    assert [times_told(user) for user in (norte, este)] == [0, 0]


def block(page, kind):
    return next(it for it in page.blocks if isinstance(it, kind))


async def never_lay_down(norte, until):
    with trio.fail_after(3600):
        while not until():
            scene = norte.scene
            if scene.question:
                await norte.tap("yes")
            elif scene.decision and scene.decision.phase == "draw":
                await norte.tap("draw")
            elif scene.decision:
                card = min(scene.hand.cards)  # a joker is the highest
                await norte.do(actions.TryDiscard(scene.moment, card))
            await trio.sleep(0.01)


async def seated_after_the_bot_won_a_hand(memory):
    norte, este = await promised(memory)
    await never_lay_down(norte, until=lambda: este.scene.hand)
    assert norte.session.game.referee.sheet.winners() == [1]
    return norte, este


async def test_a_newcomer_is_named_beside_whoever_has_the_seats_result(
    memory, autojump_clock, capsys
):
    norte, este = await seated_after_the_bot_won_a_hand(memory)
    await end_by_vote(norte, este)
    await este.tap("scores")
    for page in (norte.scene.room, este.scene.room, este.scene.page):
        assert [item.title for item in block(page, Items).items] == ["Bot 1 / Este", "Norte"]
        assert block(page, Grid).header.cells == ("Norte", "Bot 1 / Este")
    assert este.scene.room.blocks[0].text == "Bot 1 won the game."
    assert say("log.finished", table="mesa", winners="Bot 1") in memory.console.text

    Autoplayer(ENGLISH, norte.session, LEVELS["medium"])
    norte.session.notify(notices.LogSaved(norte.session.game.log_path, b""))
    assert capsys.readouterr().out == f"{este.scene.room.blocks[0].text}\n"


async def test_a_hand_stays_with_whoever_played_it(memory, autojump_clock):
    norte, este = await seated_after_the_bot_won_a_hand(memory)
    await este.tap("scores")
    assert block(este.scene.page, Grid).header.cells == ("Norte", "Este")
    await play_until(lambda: este.scene.place == "game_over", norte, este)
    assert block(este.scene.room, Grid).header.cells == ("Norte", "Bot 1 / Este")
    for hand, rows in (("1", [("Bot 1", False)]), ("2", [("Este", True)])):
        await este.do(actions.OpenPage("summary", hand))
        assert [(it.label, it.strong) for it in block(este.scene.page, CardRows).rows[1:]] == rows


async def test_the_console_names_no_winner_if_no_hand_was_scored(memory, autojump_clock):
    await end_by_vote(*await promised(memory))
    assert say("log.finished_unscored", table="mesa") in memory.console.text


async def test_someone_who_retired_comes_last_though_their_bot_wins(memory, autojump_clock, capsys):
    table = Create("mesa", short_rules(deal=7), size=2)
    norte = await SceneUser(memory, "Norte", "en", table).arrive()
    sur = await SceneUser(memory, "Sur", "en", Join("mesa")).arrive()
    sur.session.retire()
    await never_lay_down(norte, until=lambda: norte.scene.place == "game_over")
    room = norte.scene.room
    assert room.blocks[0].text == "You won the game!"
    assert [item.title for item in block(room, Items).items] == ["Norte", "Sur"]
    assert say("log.finished", table="mesa", winners="Norte") in memory.console.text

    Autoplayer(ENGLISH, norte.session, LEVELS["medium"])
    norte.session.notify(notices.LogSaved(norte.session.game.log_path, b""))
    assert capsys.readouterr().out == "Norte won the game.\n"
