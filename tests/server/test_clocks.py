"""The turn clock, the buy window, and pausing."""

from carioca_engine.moves import BUY, DRAW, PASS, TAKE, Discard, LayOff
from carioca_protocol.log.records import Mover, Played
from carioca_protocol.wire.requests import Create, Join, Pause, Play, Resume, SetSeat, Start
from carioca_protocol.wire.terms import TableOptions
from tests.support.players import buying_rules, short_rules


async def buy_on_offer(club, people=4, **more):
    members = await club.seat(people, rules=buying_rules(), **more)
    await club.move(members[0], DRAW)
    return members


async def test_a_stand_in_plays_one_turn_when_the_clock_runs_out(club):
    first, second = await club.seat(turn_clock=10)
    await club.wait(9.5)
    assert first.moves == []
    await club.wait(1.5)
    assert {(move.seat, move.by) for move in first.moves} == {(first.table.seat, Mover.CLOCK)}
    assert second.game.my_decision
    await club.wait(8)
    await club.take_turn(second)
    assert first.game.my_decision
    await club.play_out(first, second)


async def test_a_seat_that_is_exempt_is_never_hurried(club):
    create = Create("mesa", short_rules(), TableOptions(turn_clock=10))
    norte, sur = await club.arrive("Norte", create), await club.arrive("Sur", Join("mesa"))
    await club.ask(norte, SetSeat("Sur", timed=False, hints=True))
    await club.ask(norte, Start())
    await club.wait(60)
    assert sur.game.my_decision
    assert {move.seat for move in sur.moves} <= {0}


async def test_a_move_that_the_menu_hides_is_refused_and_changes_nothing(club):
    first, second = await club.seat()
    card = first.game.view.cards[0]
    for member, move in ((second, DRAW), (first, Discard(card)), (first, BUY), (first, PASS)):
        assert await club.ask(member, Play(0, move))
    assert await club.ask(first, Play(1, DRAW)) == "move_skipped"
    watcher = await club.arrive("Este", Join("mesa"))
    assert await club.ask(watcher, Play(0, DRAW)) == "only_watching"
    assert first.moves == []
    await club.move(first, DRAW)
    await club.move(first, Discard(card))
    for move in (Discard(first.game.view.cards[0]), LayOff(0, first.game.view.cards[0])):
        assert await club.ask(first, Play(2, move))
    assert len(first.moves) == 2


async def test_all_who_may_buy_are_asked_at_once_and_the_nearest_wins(club):
    turn, near, middle, far = await buy_on_offer(club)
    assert [each.game.my_decision for each in (turn, near, middle, far)] == [0, 1, 1, 1]
    await club.move(far, BUY)
    await club.move(middle, BUY)
    assert len(turn.moves) == 1
    await club.move(near, PASS)
    assert turn.moves[1:] == [Played(middle.table.seat, BUY)]
    assert [len(each.game.view.cards) for each in (turn, near, middle, far)] == [12, 11, 14, 11]
    await club.play_out(turn, near, middle, far)


async def test_play_moves_on_as_soon_as_the_nearest_buys_and_a_late_answer_is_no_error(club):
    turn, near, far = await buy_on_offer(club, 3)
    await club.move(near, BUY)
    assert turn.game.my_decision
    assert await club.ask(far, Play(1, BUY)) is None
    assert len(turn.moves) == 2


async def test_silence_passes_a_second_after_the_countdown_so_that_a_last_tap_arrives(club):
    turn, _, far = await buy_on_offer(club, 3, buy_window=4)
    await club.move(far, BUY)
    await club.wait(4.8)
    assert len(turn.moves) == 1
    await club.wait(0.4)
    assert turn.moves[1:] == [Played(far.table.seat, BUY)]


async def test_answers_to_a_buy_are_told_to_nobody(club):
    members = _, near, middle, far = await buy_on_offer(club)
    heard = [len(member.notices) for member in members]
    await club.move(far, BUY)
    await club.move(near, PASS)
    assert [len(member.notices) for member in members] == heard
    await club.move(middle, BUY)
    assert [move.seat for move in near.moves[1:]] == [middle.table.seat]


async def test_waiting_for_buyers_takes_nothing_off_the_turn_clock(club):
    turn, _, _ = await buy_on_offer(club, 3, buy_window=20, turn_clock=10)
    await club.wait(29.9)
    assert (turn.game.my_decision, turn.game.seconds_left()) == (True, 2)
    await club.wait(2)
    assert turn.moves[-1].by is Mover.CLOCK


async def test_anyone_can_pause_and_resume_and_the_clock_stands_still(club):
    first, second = await club.seat(turn_clock=10)
    assert await club.ask(first, Resume()) == "not_paused"
    await club.wait(8)
    second.session.pause()
    await club.wait(60)
    assert await club.ask(first, Play(0, TAKE)) == "table_paused"
    assert await club.ask(first, Pause()) == "table_paused"
    first.session.resume()
    await club.wait(1.5)
    assert (first.moves, first.game.seconds_left()) == ([], 1)
    await club.wait(1)
    assert first.moves[0].by is Mover.CLOCK
    await club.play_out(first, second)


async def test_pausing_again_and_again_cannot_stall_a_timed_table(club):
    first, second = await club.seat(turn_clock=10)
    for _ in range(4):
        await club.wait(3)
        first.session.pause()
        await club.wait(1)
        first.session.resume()
    assert second.moves[0].by is Mover.CLOCK


async def test_whoever_comes_back_is_shown_the_time_that_is_really_left(club):
    first, _ = await club.seat(turn_clock=30)
    await club.wait(12)
    await club.leave(first)
    await club.arrive(first)
    assert first.game.seconds_left() == 18


async def test_alone_against_bots_nothing_times_out(club):
    rules = short_rules("shanghai-us", ("E5+E5+E5",), buys=4)  # too long to be over before a buy
    (norte,) = await club.seat(1, ("medium", "medium"), rules, turn_clock=10)
    for buying in (False, True):
        while bool(norte.game.public.buyers) != buying:
            await club.move(norte, PASS if norte.game.public.buyers else None)
        made = len(norte.moves)
        await club.wait(40)
        assert (len(norte.moves), norte.game.seconds_left()) == (made, None)


async def test_a_buy_is_offered_afresh_after_a_pause(club):
    turn, near, far = await buy_on_offer(club, 3)
    await club.move(far, PASS)
    turn.session.pause()
    await club.wait(20)
    turn.session.resume()
    await club.settle()
    await club.move(far, BUY)
    await club.move(near, PASS)
    assert turn.moves[1:] == [Played(far.table.seat, BUY)]


async def test_a_bot_waits_before_each_move(club):
    await club.start(bot_delay=2)
    (norte,) = await club.seat(1, bots=("medium",))
    await club.take_turn(norte)
    made = len(norte.moves)
    await club.wait(1.9)
    assert len(norte.moves) == made
    await club.wait(0.2)
    assert len(norte.moves) == made + 1
