"""A late arrival's chair, and all that can happen between the vote and the next deal."""

import pytest
import trio

from carioca_client.cli.autoplay import Autoplayer
from carioca_client.cli.main import main
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Grid
from carioca_client.web.guests.guest import KEPT_AT_TABLE_SECONDS
from carioca_client.words.front_ends import Medium
from carioca_client.words.narration import listed
from carioca_client.words.wording import Words
from carioca_engine.bots import LEVELS
from carioca_engine.moves import PASS
from carioca_protocol.log.referee import Due
from carioca_protocol.wire.requests import Create, Join
from carioca_protocol.wire.terms import TableOptions
from tests.client.web.test_sleeping_phones import is_confirmed, lock, propose, restart, vote
from tests.support.memory_gateway import gateway
from tests.support.players import buying_rules, short_rules
from tests.support.scenes import SceneUser, play_until

__all__ = ["gateway"]
pytestmark = pytest.mark.usefixtures("autojump_clock")

THREE_HANDS = short_rules(hands=("TT", "TT", "TT"), deal=7)


async def arrive(gateway, table, name="Oeste"):
    late = await gateway.phone(name)
    await late.do(actions.JoinTable(table.code or table.name))
    return late


async def vote_in(late, *players):
    await late.tap("sit", "chair")
    for player in players:
        await vote(player, True)


async def end_the_hand(proposer, *others):
    await propose(proposer, "end_hand")
    for other in others:
        await vote(other, True)


def seat_names(phone):
    return [seat.name for seat in phone.scene.table.seats]


async def test_two_late_arrivals_at_a_private_table_with_a_bot_join_one_game_in_turn(
    gateway, autojump_clock
):
    host = await gateway.phone("Norte")
    host.session.send(Create("mesa", THREE_HANDS, TableOptions(private=True), 3, ("medium",)))
    await gateway.memory.settle()
    players = [host, await arrive(gateway, host.session.table, "Sur")]
    third = await arrive(gateway, players[0].session.table)
    await vote_in(third, *players)
    fourth = await arrive(gateway, players[0].session.table, "Centro")
    await end_the_hand(*players)
    assert third.scene.table.title.startswith("Hand 2/3")
    await vote_in(fourth, *players, third)
    await end_the_hand(*players, third)
    assert (fourth.scene.table.number, fourth.scene.table.hands) == (3, 3)
    assert seat_names(fourth)[-2:] == ["Oeste", "Centro"]
    assert players[0].scene.page.title.startswith("End of hand 2")
    await end_the_hand(*players, third, fourth)
    assert third.scene.page.title.startswith("End of hand 3")
    (sheet,) = (block for block in third.scene.room.blocks if isinstance(block, Grid))
    assert [row.number for row in sheet.rows if row.number] == [3]
    assert is_confirmed(fourth)
    await fourth.tap("rematch")
    assert (fourth.session.table.rules, fourth.session.table.hands_before) == (THREE_HANDS, 0)


async def test_a_game_ended_in_the_new_chairs_first_hand_is_won_on_the_hands_before(
    gateway, autojump_clock, tmp_path, capsys
):
    players = await gateway.table(rules=THREE_HANDS)
    late = await arrive(gateway, players[0].session.table)
    await vote_in(late, *players)
    await end_the_hand(*players)
    await propose(late, "end_game")
    for player in players:
        await vote(player, True)
    totals = late.session.game.referee.sheet.totals
    seats = zip(late.session.table.seats, totals, strict=True)
    ahead, words = [seat.name for seat, total in seats if total == min(totals)], Words("en")
    won = words.say("story.won", count=len(ahead), names=listed(words, ahead))
    assert won in str(late.scene.room)
    (log := tmp_path / "rest.carioca").write_bytes(late.session.game.referee.log)
    for command in ("audit",), ("replay", "--export", "text"), ("replay", "--export", "html"):
        await trio.to_thread.run_sync(main, [*command, str(log), "--lang", "en"])
        assert won in capsys.readouterr().out


async def test_a_second_late_arrival_is_not_told_that_there_is_no_room(gateway, autojump_clock):
    players = await gateway.table(rules=THREE_HANDS)
    await vote_in(await arrive(gateway, players[0].session.table), *players)
    second = await arrive(gateway, players[0].session.table, "Centro")
    assert "once Oeste has sat down" in second.news[-1]


async def test_someone_who_retires_before_the_chair_is_added_does_not_play_on_by_name(
    gateway, autojump_clock
):
    stayer, leaver = await gateway.table(rules=THREE_HANDS)
    late = await arrive(gateway, stayer.session.table)
    await vote_in(late, stayer, leaver)
    await leaver.tap("retire")
    await leaver.tap("yes")
    await end_the_hand(stayer)
    assert sorted(seat_names(late)) == sorted(["Bot 1", stayer.name, "Oeste"])


async def test_a_chair_is_added_to_a_paused_game(gateway, autojump_clock):
    first, second = await gateway.table(rules=THREE_HANDS)
    late = await arrive(gateway, first.session.table)
    await vote_in(late, first, second)
    await second.tap("pause")
    await end_the_hand(first, second)
    assert late.scene.hand


@pytest.mark.parametrize("what", ["server", "gateway", "host"])
async def test_the_players_are_told_when_a_restart_loses_a_promised_chair(
    gateway, memory, autojump_clock, what
):
    players = await gateway.table(rules=THREE_HANDS)
    await vote_in(await arrive(gateway, players[0].session.table), *players)
    await restart(gateway, memory, what)
    assert players[0].session.table.promised == ()
    for player in players:
        assert any("no longer stands" in text for text in player.news)


async def awaiting_a_last_signature(gateway):
    """The game has been ended for the chair, and one player has no link to sign it with."""
    stayer, leaver = await gateway.table(rules=THREE_HANDS)
    late = await arrive(gateway, stayer.session.table)
    await vote_in(late, stayer, leaver)
    await propose(leaver, "end_hand")
    await leaver.tap("leave")
    await leaver.tap("yes")
    return stayer, leaver, late


@pytest.mark.parametrize("what", ["server", "host"])
async def test_a_sleeping_newcomer_is_seated_through_a_restart_as_the_first_part_closes(
    gateway, memory, autojump_clock, what
):
    stayer, leaver, late = await awaiting_a_last_signature(gateway)
    await lock(late)
    await trio.sleep(KEPT_AT_TABLE_SECONDS + 5)
    await vote(stayer, True)
    assert stayer.session.game.referee.due is Due.CLOSING
    if what:
        await restart(gateway, memory, what)
    await trio.sleep(40)
    assert stayer.session.table.seats[-1].asleep
    await late.unlock()
    await leaver.do(actions.JoinTable("mesa"))
    await play_until(lambda: late.scene.place == "game_over", stayer, leaver, late)
    assert is_confirmed(late)
    assert is_confirmed(leaver)


async def test_the_hands_of_a_mix_are_kept_and_a_terminal_follows(gateway, memory, autojump_clock):
    rules = short_rules(hands=("TT", "TE", "EE", "TTT"), draw_hands=3)
    typist = SceneUser(
        memory, "Norte", "es", Create("mesa", rules, TableOptions(), 2), Medium.PLAIN
    )
    phone = await gateway.phone("Sur")
    await typist.arrive()
    await phone.do(actions.JoinTable("mesa"))
    drawn = phone.session.game.referee.sheet.rules.hands
    late = await arrive(gateway, phone.session.table)
    await vote_in(late, typist, phone)
    await end_the_hand(typist, phone)
    assert typist.session.table.rules.hands == drawn[1:]
    assert any(text.startswith("Mano 2/3") for text in typist.news)


async def test_autoplay_follows_a_players_vote_for_a_chair_and_plays_on(
    gateway, memory, autojump_clock, capsys
):
    phone = await gateway.phone("Sur")
    phone.session.send(Create("mesa", THREE_HANDS, TableOptions(), 2))
    await memory.settle()
    session = memory.session("Norte", Join("mesa"))
    bot = Autoplayer(Words("en", Medium.PLAIN), session, LEVELS["medium"])
    await memory.connect(session)
    late = await arrive(gateway, phone.session.table)
    await vote_in(late)
    assert late.session.table.vote.agreed == ()
    await vote(phone, True)
    await play_until(lambda: late.scene.place == "game_over", phone, late)
    assert (is_confirmed(late), bot.failure, session.closed) == (True, None, True)
    assert "Hand 3" in capsys.readouterr().out


async def test_a_buy_is_answered_before_a_ballot(gateway, autojump_clock):
    phones = await gateway.table(3, rules=buying_rules())

    def buyers():
        return [it for it in phones if it.scene.decision and it.scene.decision.phase == "buy"]

    await play_until(buyers, *phones)
    buyer = buyers()[0]
    await propose(next(it for it in phones if it is not buyer), "end_game")
    assert (buyer.scene.steps, "buy" in buyer.scene.status.text.lower()) == ((), True)
    await buyer.do(actions.MakeMoves(buyer.scene.moment, (PASS,)))
    assert [step.name for step in buyer.scene.steps] == ["vote", "vote"]
