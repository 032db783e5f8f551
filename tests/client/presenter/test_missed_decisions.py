"""Someone who missed a deal or a vote comes back, through the real gateway's guests and server."""

import pytest
import trio

from carioca_client.presenter.seam import actions
from carioca_protocol.log.records import HandVoted, Played
from tests.client.web.test_sleeping_phones import is_confirmed, lock, propose, restart, vote
from tests.support.memory_gateway import gateway
from tests.support.players import records_of
from tests.support.scenes import play_until

__all__ = ["gateway"]
GRACE = 10


async def leave(phone):
    await phone.tap("leave")
    await phone.tap("yes")


async def pass_without_the_third(first, second, motion):
    await propose(first, motion)
    await vote(second, True)
    await trio.sleep(GRACE + 2)


async def finish(*phones):
    await play_until(lambda: phones[0].scene.place == "game_over", *phones)


@pytest.mark.parametrize("what", [None, "host"])
@pytest.mark.parametrize("motion", ["end_hand", "end_game"])
async def test_a_majoritys_vote_during_a_nap_leaves_the_game_confirmed_with_no_question(
    gateway, memory, autojump_clock, motion, what
):
    first, second, sleeper = await gateway.table(3, grace=GRACE)
    await lock(sleeper)
    await pass_without_the_third(first, second, motion)
    game = first.session.game
    assert [len(it.record.voters) for it in game.referee.decided] == [2]
    if motion == "end_hand":
        if what:
            await restart(gateway, memory, what)
        await sleeper.unlock()
        assert sleeper.scene.question is None
        await finish(first, second, sleeper)
    assert is_confirmed(first)


@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_someone_who_had_left_is_asked_once_and_their_answer_decides(
    gateway, memory, autojump_clock, answer
):
    first, second, leaver = await gateway.table(3, grace=GRACE)
    await leave(leaver)
    await pass_without_the_third(first, second, "end_hand")
    await leaver.tap("continue")
    missed = "While you were away, a vote ended hand 1 and hand 2 was shuffled without you."
    assert leaver.scene.question.text.startswith(missed)
    assert not any("not in time to help shuffle" in text for text in leaver.news)

    await leaver.do(actions.SortHand("suit"))  # a tap elsewhere is no answer
    await restart(gateway, memory, "host")
    assert leaver.scene.question.text.startswith(missed)
    await leaver.tap(answer)
    await restart(gateway, memory, "host")
    assert leaver.scene.question is None
    await finish(first, second, leaver)
    assert is_confirmed(leaver) is (answer == "yes")


async def test_a_vote_without_a_majority_is_not_accepted_for_a_sleeper(
    gateway, memory, autojump_clock
):
    host, sleeper = await gateway.table(grace=GRACE)
    await lock(sleeper)
    await propose(host, "end_hand")
    (table,) = memory.tables
    table.proceedings.voting._has_a_majority = lambda vote: True
    await trio.sleep(GRACE + 2)
    decided = [it for it in records_of(table.game.referee.log) if not isinstance(it, Played)]
    assert [len(it.voters) for it in decided if isinstance(it, HandVoted)] == [1]
    await sleeper.unlock()
    assert sleeper.scene.question.text.startswith("While you were away, a vote ended hand 1.")
    await sleeper.tap("no")
    await finish(host, sleeper)
    assert not is_confirmed(sleeper)
