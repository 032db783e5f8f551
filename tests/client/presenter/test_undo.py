"""Moves that are held for a moment, at a real server."""

import pytest
import trio

from carioca_client.presenter.places.held_moves import (
    CLOCK_MARGIN_SECONDS,
    HOLD_SECONDS,
    HeldMoves,
    WithHeldMoves,
)
from carioca_client.presenter.seam import actions
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.words.front_ends import Medium
from carioca_engine.moves import TAKE, LayDown, LayOff, Swap
from tests.support.positions import drawn
from tests.support.scenes import SceneUser
from tests.support.screens import LocalTable


async def at_a_table(memory, medium=Medium.TOUCH, **settings):
    """The player whose turn it is, and the other."""
    people = [await SceneUser(memory, name, medium=medium).arrive() for name in ("Norte", "Sur")]
    await people[0].do(actions.CreateTable("mesa"))
    await people[1].do(actions.JoinTable("mesa"))
    for setting, value in settings.items():
        await people[0].do(actions.ChangeSetting(setting, value))
    await people[0].tap("start")
    return sorted(people, key=lambda person: person.scene.decision is None)


def history(player):
    return [move for _, move, _ in player.session.game.public.history]


async def tick(memory, player, seconds):
    for _ in range(seconds):
        await trio.sleep(1)
        player.presenter.tick()
        await memory.settle()


async def test_a_take_shows_at_once_and_leaves_no_trace_when_it_is_taken_back(
    memory, autojump_clock
):
    mover, other = await at_a_table(memory)
    before = mover.scene
    await mover.tap("take")
    assert sorted(mover.scene.hand.cards) == sorted([*before.hand.cards, *before.table.pile])
    assert mover.scene.moves[-1].kind == "take"
    undo = mover.scene.undo.action
    await mover.do(undo)
    await mover.do(undo)
    await tick(memory, mover, HOLD_SECONDS + 1)
    assert mover.scene == before
    assert history(other) == []


async def test_a_held_move_is_sent_after_a_few_seconds_and_is_not_shown_twice(
    memory, autojump_clock
):
    mover, other = await at_a_table(memory)
    await mover.tap("take")
    held = mover.scene
    await tick(memory, mover, 2)
    assert history(other) == []
    await tick(memory, mover, HOLD_SECONDS)
    assert history(other) == [TAKE]
    sent = mover.scene
    assert (sent.undo, sent.moves, sent.hand, sent.moment) == (
        None,
        held.moves,
        held.hand,
        held.moment,
    )
    await mover.do(held.undo.action)
    assert "cannot be taken back" in mover.scene.reply.text


async def test_held_moves_go_with_the_discard(memory, autojump_clock):
    mover, other = await at_a_table(memory)
    await mover.tap("take")
    await mover.tap("discard")
    if mover.scene.question:
        await mover.tap("yes")
    assert len(history(other)) == 2
    assert (mover.scene.decision, mover.scene.undo) == (None, None)
    assert [move.kind for move in mover.scene.moves] == ["deal", "take", "discard"]


async def test_a_discard_made_while_held_moves_are_on_their_way_follows_them(
    memory, autojump_clock
):
    mover, other = await at_a_table(memory, aids="no")
    await mover.tap("take")
    mover.presenter.send_held_moves()
    await mover.tap("discard")
    assert len(history(other)) == 2


async def test_a_held_move_is_sent_before_the_clock_rings(memory, autojump_clock):
    mover, other = await at_a_table(memory, clock="20")
    await trio.sleep(mover.scene.countdown.left - CLOCK_MARGIN_SECONDS - 2)
    await mover.tap("take")
    assert history(other) == []
    await tick(memory, mover, 3)
    assert history(other) == [TAKE]


async def test_a_move_stays_held_through_a_pause(memory, autojump_clock):
    mover, other = await at_a_table(memory)
    await mover.tap("take")
    await other.do(actions.PauseGame())
    await tick(memory, mover, HOLD_SECONDS + 1)
    assert (history(other), mover.scene.reply) == ([], None)
    await other.do(actions.ResumeGame())
    await tick(memory, mover, 1)
    assert history(other) == [TAKE]


async def test_a_stand_in_overtakes_a_held_move(memory, autojump_clock):
    mover, _ = await at_a_table(memory, clock="10")
    await mover.tap("take")
    await trio.sleep(15)
    assert mover.scene.undo is None
    assert sorted(mover.scene.hand.cards) == sorted(mover.session.game.view.cards)


@pytest.mark.parametrize(("medium", "sent"), [(Medium.PLAIN, [TAKE]), (Medium.SCREEN, [])])
async def test_only_plain_mode_sends_at_once(memory, autojump_clock, medium, sent):
    mover, other = await at_a_table(memory, medium)
    await mover.tap("take")
    assert history(other) == sent


async def test_undo_can_be_typed(memory, autojump_clock):
    mover, _ = await at_a_table(memory, Medium.SCREEN)
    typist, before = Interpreter(mover.presenter), mover.scene.hand.cards
    typist.enter("take")
    assert len(mover.scene.hand.cards) == len(before) + 1
    typist.enter("deshacer")
    assert mover.scene.hand.cards == before


async def test_a_move_held_across_a_lost_link_is_sent_once(memory, autojump_clock):
    mover, other = await at_a_table(memory)
    await mover.tap("take")
    held = mover.scene.hand
    await memory.crash()
    memory.start()
    await trio.sleep(3)
    assert mover.scene.hand == held
    await tick(memory, mover, HOLD_SECONDS + 2)
    assert (history(other), mover.scene.hand) == ([TAKE], held)


def test_a_lay_down_a_lay_off_and_a_swap_are_taken_back_one_by_one_but_not_going_out():
    melds = ["", "9S 9D 9C / 3C 4C JK 6C"]
    cards = "7H 7S 7D 3H 4H 5H 6H 9H 5C 7C"
    at = drawn(cards, "2S 3S", table=melds, contract="TE", lay_off_at_once=True, joker_swap=True)
    table = LocalTable(at)
    held = HeldMoves(table.presenter.commentary)
    shown = WithHeldMoves(table, held)

    def play(kind):
        view = shown.position().view
        shown.play([next(move for move in view.legal_moves() if isinstance(move, kind))])
        return len(shown.position().view.cards)

    assert [play(kind) for kind in (LayDown, Swap, LayOff)] == [3, 2, 1]
    for left in (2, 3, 10):
        held.undo()
        assert len(shown.position().view.cards) == left
    assert (table.played, held.can_undo) == ([], False)
    for kind in (LayDown, Swap, LayOff, LayOff):
        play(kind)
    assert [type(move) for move in table.played] == [LayDown, Swap, LayOff, LayOff]
