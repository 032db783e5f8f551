"""Locked phones at a table, through the real gateway's guests and the real server."""

import pytest
import trio

from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Bullets
from carioca_client.session import notices
from carioca_client.web.guests.guest import KEPT_IN_PLAY_SECONDS
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.records import Mover, Played
from carioca_protocol.wire.requests import Join
from carioca_server.server import NAP_SECONDS
from carioca_server.tables.proceedings import LEFT_FOR_LATER_SECONDS
from tests.support.memory_gateway import NOTICED_SECONDS, gateway
from tests.support.players import records_of, short_rules
from tests.support.scenes import play_until

__all__ = ["gateway"]
pytestmark = pytest.mark.usefixtures("autojump_clock")


def movers(phone):
    return [it.by for it in records_of(phone.session.game.referee.log) if isinstance(it, Played)]


def is_confirmed(phone):
    assert not [it for it in phone.notices if isinstance(it, notices.Alarm)]
    return audit_log(bytes(phone.session.game.referee.log)).confirmed


async def lock(*phones):
    for phone in phones:
        phone.lock()
    await trio.sleep(NOTICED_SECONDS)


async def propose(phone, motion):
    await phone.do(actions.ProposeMotion(motion))
    await phone.tap("yes")


async def vote(phone, agree):
    await phone.do(phone.offers("vote")[not agree].action)


async def restart(gateway, memory, what):
    if what != "server":
        await gateway.crash()
    if what != "gateway":
        await memory.crash()
        memory.start()
        await memory.settle()
    if what != "server":
        await gateway.start()
    await trio.sleep(5)


async def test_nothing_moves_and_no_clock_runs_while_everyone_is_at_dinner(gateway, autojump_clock):
    first, *others = phones = await gateway.table(3, bots=1, turn_clock=30)
    await trio.sleep(10)
    moves = movers(first)
    for phone in phones:
        phone.lock(in_silence=phone is others[0])
    await trio.sleep(LEFT_FOR_LATER_SECONDS - 60)
    await first.unlock()
    assert movers(first) == moves
    assert 1 <= first.scene.countdown.left <= 20  # what was left of the turn


async def test_after_a_long_dinner_the_game_waits_until_each_has_looked(gateway, autojump_clock):
    first, second, third = phones = await gateway.table(3)
    await lock(*phones)
    await trio.sleep(LEFT_FOR_LATER_SECONDS + 1)
    await second.unlock()
    await trio.sleep(300)
    assert (movers(second), second.scene.countdown) == ([], None)
    assert first.name in second.scene.status.text
    for phone in (first, third):
        await phone.unlock()
        await lock(phone)
    await trio.sleep(61)
    assert set(movers(second)) == {Mover.AWAY}


async def test_grace_runs_only_while_the_table_waits_and_someone_looks(gateway, autojump_clock):
    first, sleeper = await gateway.table()
    await lock(sleeper)
    await trio.sleep(200)
    assert not any(seat.away for seat in first.scene.table.seats)
    await first.take_turn()
    assert f"{sleeper.name}'s turn, but they are not looking" in first.scene.status.text
    await trio.sleep(20 - NOTICED_SECONDS)
    await lock(first)
    await trio.sleep(200)
    await first.unlock()
    left = first.scene.countdown.left
    assert 40 <= left <= 40 + NOTICED_SECONDS  # the gateway notices a locked phone at a tick
    await trio.sleep(left - 2)
    assert Mover.AWAY not in movers(first)
    await trio.sleep(4)
    assert Mover.AWAY in movers(first)


async def test_a_spectator_who_is_looking_keeps_nothing_going(gateway, autojump_clock):
    phones = await gateway.table(grace=10)
    watcher = await gateway.phone("Oeste")
    await watcher.tap("watch")
    await lock(*phones)
    await trio.sleep(100)
    assert movers(watcher) == []
    assert "Nobody is looking" in watcher.scene.status.text


async def test_anyone_can_wait_longer_and_can_stop_a_stand_in(gateway, autojump_clock):
    sleeper, second = await gateway.table(grace=10)
    await lock(sleeper)
    await second.tap("wait")
    assert second.news[-1] == f"{second.name} asked to wait longer for {sleeper.name}."
    await trio.sleep(128)
    assert movers(second) == []
    await trio.sleep(3)
    await second.tap("wait", sleeper.name)
    await second.take_turn()
    assert (movers(second)[-1], second.scene.countdown.left) == (Mover.SEAT, 120)


@pytest.mark.parametrize("what", [None, "gateway", "host"])
async def test_a_nap_across_a_deal_leaves_the_game_confirmed_and_is_told_on_a_page(
    gateway, memory, autojump_clock, what
):
    awake, sleeper = await gateway.table()
    await lock(sleeper)
    await play_until(lambda: awake.scene.table.number == 2 and awake.scene.decision, awake)
    if what:
        await restart(gateway, memory, what)
    await sleeper.unlock()
    await awake.do(actions.SendChat("hola"))
    page = sleeper.scene.page
    assert page.name == "missed"
    assert f"a stand-in made {movers(awake).count(Mover.AWAY)} moves" in page.blocks[0].text
    assert any("discarded" in it.texts[0] for it in page.blocks if isinstance(it, Bullets))
    await sleeper.do(actions.ClosePage())
    await restart(gateway, memory, "host")
    assert sleeper.scene.page is None  # it is told once
    await play_until(lambda: awake.scene.place == "game_over", awake, sleeper)
    assert is_confirmed(sleeper)


async def test_a_deal_waits_out_the_grace_of_someone_who_stood_up(gateway, autojump_clock):
    first, leaver = await gateway.table()
    await propose(leaver, "end_hand")
    await leaver.tap("leave")
    await leaver.tap("yes")
    await vote(first, True)
    await trio.sleep(50)
    assert first.scene.status.text == f"Waiting for {leaver.name} before the deal."
    await leaver.tap("continue")
    await play_until(lambda: first.scene.place == "game_over", first, leaver)
    assert is_confirmed(first)


async def test_whoever_proposes_the_end_and_leaves_signs_it_first(gateway, autojump_clock):
    leaver, last = await gateway.table()
    await propose(leaver, "end_game")
    await leaver.tap("leave")
    assert f"{last.name} has yet to vote" in leaver.scene.status.text
    await lock(leaver)
    await vote(last, True)
    assert (is_confirmed(last), last.scene.place, leaver.scene.place) == (
        True,
        "game_over",
        "lobby",
    )


async def test_asking_twice_to_leave_goes_at_once(gateway, autojump_clock):
    leaver, _ = await gateway.table()
    await propose(leaver, "end_game")
    for _ in range(2):
        await leaver.tap("leave")
    assert leaver.scene.place == "lobby"


async def test_a_vote_names_a_sleeper_off_their_turn_and_waits_one_grace(gateway, autojump_clock):
    first, second, sleeper = await gateway.table(3)
    await lock(sleeper)
    await propose(second, "end_hand")
    await vote(first, True)
    assert second.scene.status.text.endswith(f"{sleeper.name} has yet to vote.")
    assert (second.scene.countdown.left, second.scene.steps[0].name) == (60, "wait")
    await trio.sleep(61)
    assert second.scene.table.number == 2


async def test_one_of_two_is_no_majority_however_long_the_other_sleeps(gateway, autojump_clock):
    first, sleeper = await gateway.table()
    await lock(sleeper)
    await propose(first, "end_game")
    await trio.sleep(61)
    assert (first.scene.place, first.session.table.vote) == ("game", None)
    assert f"more than half of the table, and {sleeper.name} cannot" in first.scene.reply.text


@pytest.mark.parametrize("motion", ["end_hand", "end_game"])
async def test_a_passed_vote_gives_no_seat_away_and_does_not_lapse(gateway, autojump_clock, motion):
    first, second = await gateway.table()
    await propose(first, motion)
    await vote(second, True)
    assert first.session.game.referee.decided
    assert [text for text in first.news if "seat" in text or "lapsed" in text] == []


async def test_a_late_arrival_who_is_voted_down_is_told(gateway, autojump_clock):
    first, _ = await gateway.table(bots=1)
    late = await gateway.phone("Oeste")
    await late.tap("watch")
    await late.tap("sit")
    await vote(first, False)
    assert late.scene.reply.text == late.news[-1]
    assert late.news[-1].startswith(f"{first.name} voted no.")


async def test_a_sleepers_seat_can_be_voted_away_and_they_are_told_with_no_alarm(
    gateway, autojump_clock
):
    awake, sleeper = await gateway.table(grace=10)
    late = await gateway.phone("Oeste")
    await late.tap("watch")
    await lock(sleeper)
    await awake.take_turn()
    await trio.sleep(11)
    await late.tap("sit", sleeper.name)
    await vote(awake, True)
    await play_until(lambda: late.scene.hand, awake)
    await sleeper.unlock()
    assert (sleeper.scene.place, sleeper.scene.alarm) == ("lobby", "")
    assert "voted your seat to someone else" in sleeper.scene.reply.text


@pytest.mark.parametrize("what", ["gateway", "host"])
async def test_a_restart_keeps_the_order_of_each_players_cards(
    gateway, memory, autojump_clock, what
):
    by_hand, by_suit = await gateway.table()
    await by_hand.do(actions.ArrangeHand(tuple(reversed(by_hand.scene.hand.cards))))
    await by_suit.do(actions.SortHand("suit"))
    before = [phone.scene.hand.cards for phone in (by_hand, by_suit)]
    await restart(gateway, memory, what)
    assert [phone.scene.hand.cards for phone in (by_hand, by_suit)] == before


@pytest.mark.parametrize("what", ["server", "host"])
async def test_a_restart_says_that_it_dropped_a_vote_and_brings_nobody_back(
    gateway, memory, autojump_clock, what
):
    first, undecided, sleeper = await gateway.table(3)
    await lock(sleeper)
    await propose(first, "end_game")
    await restart(gateway, memory, what)
    for phone in (first, undecided):
        assert any("was lost when the game restarted" in text for text in phone.news)
        assert [text for text in phone.news if text.endswith(("is back.", "disconnected."))] == []


async def test_a_pause_tapped_in_an_outage_is_made_afterwards_and_says_whose_it_is(
    gateway, memory, autojump_clock
):
    first, second = await gateway.table()
    await memory.crash()
    await trio.sleep(2)
    await second.tap("pause")
    assert "will be paused" in second.scene.reply.text
    memory.start()
    await trio.sleep(5)
    assert first.scene.status.text == f"{second.name} paused the game."


async def test_a_pause_that_the_link_swallowed_is_sent_again(gateway, memory, autojump_clock):
    first, second = await gateway.table()
    wire = next(wire for guest, wire in memory.server.guests.items() if guest.name == first.name)
    wire.up.put = lambda data: None
    await first.tap("pause")
    await trio.sleep(20)
    assert second.session.game.referee.paused


async def test_the_history_of_someone_who_returns_has_each_move_once_with_the_bots_mark(
    gateway, memory, autojump_clock
):
    first, sleeper = await gateway.table(grace=10)
    await lock(sleeper)
    await first.take_turn()
    await trio.sleep(11)
    told = [text for text in first.news if "discarded" in text]
    await restart(gateway, memory, "server")
    assert [text for text in first.news if "discarded" in text] == told
    await restart(gateway, memory, "gateway")
    assert [text for text in first.news if "discarded" in text][-1].endswith("the stand-in)")


async def test_a_retired_seat_does_not_read_as_the_person(gateway, autojump_clock):
    first, leaver = await gateway.table()
    seat = leaver.scene.table.me
    await leaver.tap("retire")
    await leaver.tap("yes")
    assert first.scene.table.seats[seat].name == f"{leaver.name} (bot)"


async def test_a_game_resumed_today_counts_as_played_today(gateway, memory, autojump_clock):
    first, _ = phones = await gateway.table()
    await lock(*phones)
    await gateway.crash()
    await memory.crash()
    await trio.sleep(2 * KEPT_IN_PLAY_SECONDS)
    memory.start()
    await gateway.start()
    await first.unlock()
    await gateway.crash()
    await memory.crash()
    memory.start()
    (game,) = memory.server.lobby.listings._summaries(
        memory.store.games_of(first.session.table.seats[first.session.table.seat].key)
    )
    assert (game.fresh, memory.tables) == (True, [])


async def test_phones_that_have_slept_for_minutes_do_not_keep_the_server_in_use(
    gateway, memory, autojump_clock
):
    first, second = await gateway.table()
    await lock(first)
    await trio.sleep(NAP_SECONDS - 10)
    await lock(second)
    assert len(memory.server.connected_names()) == 2
    await trio.sleep(10)
    assert memory.server.connected_names() == [second.name]
    await trio.sleep(NAP_SECONDS)
    assert (memory.server.connected_names(), memory.server.awaits_dropped_players) == ([], False)


async def one_more_chair(gateway, rules):
    players = await gateway.table(rules=rules)
    late = await gateway.phone("Oeste")
    await late.tap("watch")
    await late.tap("sit")
    for player in players:
        await vote(player, True)
    return players, late


@pytest.mark.parametrize("preset", ["corta", "clasica", "loca"])
async def test_a_late_arrival_is_voted_a_chair_and_starts_level_with_the_worst(
    gateway, autojump_clock, preset
):
    rules = short_rules(preset, ("TT", "TE", "TTT"), max_turns=60)
    (first, second), late = await one_more_chair(gateway, rules)
    assert "joins at the next deal" in first.news[-1]
    earlier = first.session.game
    await play_until(lambda: late.scene.hand, first, second)
    totals = earlier.referee.sheet.totals
    worst = max(totals) if rules.scoring == "points" else min(totals)
    assert [seat.score for seat in first.scene.table.seats] == [*totals, worst]
    assert (first.scene.table.hands, first.scene.page.name) == (3, "summary")
    assert any("Oeste joins, level with whoever is last" in text for text in second.news)
    assert earlier.ended_for_a_chair
    assert audit_log(bytes(earlier.referee.log)).confirmed
    await play_until(lambda: late.scene.place == "game_over", first, second, late)
    assert is_confirmed(late)
    await late.tap("rematch")
    assert late.session.table.rules == rules


async def test_a_sleeper_and_a_spectator_follow_the_game_to_its_new_chair(
    gateway, memory, autojump_clock
):
    (first, sleeper), late = await one_more_chair(gateway, short_rules(hands=("TT", "TT"), deal=7))
    watcher = await memory.connect(memory.session("Centro", Join("mesa")))
    await lock(sleeper)
    await play_until(lambda: late.scene.hand, first)
    assert watcher.table.game_id == sleeper.session.table.game_id == late.session.table.game_id
    await restart(gateway, memory, "host")
    await sleeper.unlock()
    await play_until(lambda: late.scene.place == "game_over", first, sleeper, late)
    assert is_confirmed(sleeper)


async def test_a_late_arrival_who_can_only_watch_is_told_why(gateway, autojump_clock):
    await gateway.table(rules=short_rules())
    late = await gateway.phone("Oeste")
    await late.tap("watch")
    assert (late.news[-1].startswith("This is the last hand"), late.offers("sit")) == (True, [])


async def test_a_game_that_starts_after_a_long_wait_is_not_held_for_a_sleeper(
    gateway, autojump_clock
):
    host, sleeper = [await gateway.phone(name) for name in ("Norte", "Sur")]
    await host.tap("create")
    await sleeper.do(actions.JoinTable(host.session.table.name))
    await lock(sleeper)
    await trio.sleep(LEFT_FOR_LATER_SECONDS + 60)
    await host.tap("start")
    assert (host.scene.place, host.session.table.held) == ("game", False)
