import pytest

from carioca_client.session import notices
from carioca_engine.moves import DRAW
from carioca_engine.refusal import Refusal
from carioca_engine.sheet import Ending
from carioca_protocol.log import records
from carioca_protocol.log.audit import Verdict, audit_log
from carioca_protocol.wire.requests import Ballot, Create, Fetch, Join, Propose
from carioca_protocol.wire.terms import TableOptions
from tests.support.players import short_rules

TWO_HANDS = short_rules(hands=("TT", "TT"))


async def carry(club, proposer, others, *motion):
    proposer.session.propose(*motion)
    await club.settle()
    for member in others:
        member.session.vote(True)
    await club.settle()


async def refusal_of(club, member, act, *arguments):
    before = len(member.refusals)
    act(*arguments)
    await club.settle()
    return (member.refusals[before:] or [None])[0]


async def proposal_refused(club, member, *motion):
    return await refusal_of(club, member, member.session.propose, *motion)


async def end_the_hand(club, *members):
    hands = len(members[0].game.referee.sheet.results)
    while len(members[0].game.referee.sheet.results) == hands:
        await club.move(next(member for member in members if member.game.my_decision))


def incidents(log):
    return [type(incident.record) for incident in audit_log(log).incidents]


async def test_a_player_retires_a_bot_carries_on_and_they_get_the_log_later(club):
    first, second = await club.seat()
    first.session.retire()
    await club.settle()
    assert (first.table, first.session.saved_games) == (None, [])
    assert second.game.my_decision
    assert await refusal_of(club, second, second.session.retire) == "last_person"
    log = await club.play_out(second)
    assert incidents(log) == [records.Retired]
    await club.leave(first)
    await club.arrive(first)
    assert first.heard(notices.LogSaved)[0].path.read_bytes() == log
    stranger = await club.arrive("Este")
    assert await club.ask(stranger, Fetch(second.table.game_id)) == "no_such_game"


async def test_a_hand_ends_only_when_everyone_present_agrees(club):
    first, second, third = await club.seat(3, rules=TWO_HANDS)
    await carry(club, first, [second], "end_hand")
    assert len(first.game.referee.hands) == 1
    assert await club.ask(third, Propose(b"12345678", bytes(64), "end_game")) == "vote_open"
    third.session.vote(True)
    await club.settle()
    assert first.game.referee.sheet.results[0].ending is Ending.VOTE
    assert incidents(await club.play_out(first, second, third)) == [records.HandVoted]


async def test_one_no_ends_a_vote_and_a_late_yes_does_not_count_for_the_next(club):
    first, second = await club.seat()
    await carry(club, first, [], "end_game")
    failed = first.table.vote.id
    second.session.vote(False)
    await club.settle()
    assert (first.table.vote, first.table_news) == (None, ["vote_rejected"])
    await carry(club, first, [], "end_game")
    assert await club.ask(second, Ballot(failed, bytes(64))) == "no_vote"
    assert not first.game.finished


async def test_a_server_cannot_cash_in_a_yes_from_a_vote_that_failed(club):
    first, second, third = await club.seat(3)
    await carry(club, first, [second, second], "end_game")
    voting = club.tables[0].proceedings.voting
    kept = voting._record(voting.open[0])
    third.session.vote(False)
    await club.settle()
    club.tables[0].game.dealer.append(kept)
    await club.settle()
    alarms = [member.game.alarm.code for member in (first, second, third)]
    assert alarms == ["forged_request", "forged_request", "vote_without_me"]
    club.members.clear()


@pytest.mark.parametrize("paused", [False, True])
async def test_a_game_finished_early_is_sealed_with_the_scores_as_they_stand(club, paused):
    first, second = await club.seat(rules=TWO_HANDS)
    await carry(club, first, [second], "end_hand")
    if paused:
        first.session.pause()
    await carry(club, second, [first], "end_game")
    audit = audit_log(first.session.finished_logs[0].read_bytes())
    assert (audit.verdict, audit.cut_short, len(audit.sheet.results)) == (Verdict.VALID, True, 1)
    assert await proposal_refused(club, first, "end_game") == "game_over"


async def test_a_game_can_be_finished_before_its_first_deal(club):
    create = Create("mesa", TWO_HANDS, TableOptions(grace=5), size=3, or_join=True)
    norte = await club.arrive("Norte", create, wifi=True)
    club.tables[0].presence.guests[club.tables[0].setup.creator].dismiss("taken_over")
    await club.settle()
    sur, este = [await club.arrive(name, create) for name in ("Sur", "Este")]
    assert await proposal_refused(club, sur, "end_hand") == "no_hand_in_play"
    await carry(club, sur, [este], "end_game")
    await club.wait(6)
    assert audit_log(sur.session.finished_logs[0].read_bytes()).verdict is Verdict.VALID
    assert norte.game is None


async def test_someone_absent_counts_as_a_no_until_their_grace_has_run_out(club):
    first, second, third = await club.seat(3, rules=TWO_HANDS, grace=20)
    await carry(club, first, [second], "end_hand")
    await club.leave(second)
    await club.leave(third)
    await club.wait(19)
    assert (
        first.game.referee.sheet.results,
        first.session.where.stay.seconds_to_stand_in(third.table.seat),
    ) == ((), 1)
    await club.wait(2)
    assert len(first.game.referee.sheet.results) == 1
    await club.arrive(second)
    await club.arrive(third)
    await club.play_out(first, second, third)


async def test_a_vote_to_end_a_hand_lapses_when_the_hand_ends(club):
    first, second = await club.seat(rules=TWO_HANDS)
    await carry(club, first, [], "end_hand")
    await end_the_hand(club, first, second)
    assert first.table.vote is None


async def test_a_bots_seat_passes_to_a_spectator_at_the_next_deal(club):
    first, second = await club.seat(bots=("easy",), rules=TWO_HANDS)
    newcomer = await club.arrive("Este", Join("mesa"))
    with pytest.raises(Refusal, match="only_watching"):
        newcomer.session.propose("end_game")
    with pytest.raises(Refusal, match="no_such_spectator"):
        first.session.propose("pass_seat", 1, "Oeste")
    assert await proposal_refused(club, first, "pass_seat", 0, "Este") == "seat_in_use"
    await carry(club, first, [second], "pass_seat", 1, "Este")
    assert [each.session.must_vote for each in (first, second, newcomer)] == [False, False, True]
    await refusal_of(club, newcomer, newcomer.session.vote, True)
    assert (first.table.vote, len(first.table.promised), newcomer.game.view) == (None, 1, None)
    await end_the_hand(club, first, second)
    assert newcomer.game.view.cards == club.tables[0].game.dealer.hand.views[1].cards
    log = await club.play_out(first, second, newcomer)
    assert (incidents(log), audit_log(log).confirmed) == ([records.SeatVoted], True)
    assert audit_log(log).names[1] == "Bot 1 / Este"


async def test_two_late_arrivals_ask_for_seats_themselves_and_are_dealt_in_together(club):
    (norte,) = await club.seat(1, bots=("easy", "easy"), rules=TWO_HANDS)
    late = [await club.arrive(name, Join("mesa")) for name in ("Este", "Oeste")]
    await carry(club, late[0], [norte], "pass_seat", 1, "Este")
    assert await proposal_refused(club, late[1], "pass_seat", 1, "Oeste") == "seat_promised"
    await carry(club, late[1], [norte], "pass_seat", 2, "Oeste")
    await carry(club, norte, [], "end_hand")
    assert norte.session.names == ["Norte", "Este", "Oeste"]
    assert audit_log(await club.play_out(norte, *late)).confirmed


async def test_a_seat_just_given_is_not_given_away_before_its_holders_grace_is_up(club):
    (norte,) = await club.seat(1, bots=("easy",), rules=TWO_HANDS, grace=20)
    este, oeste = [await club.arrive(name, Join("mesa")) for name in ("Este", "Oeste")]
    await carry(club, este, [norte], "pass_seat", 1, "Este")
    norte.session.pause()
    await carry(club, norte, [], "end_hand")
    await club.leave(este)
    await carry(club, oeste, [norte], "pass_seat", 1, "Oeste")
    assert norte.session.names == ["Norte", "Este"]


async def test_no_seat_is_promised_in_the_last_hand(club):
    await club.seat(1, bots=("easy",))
    este = await club.arrive("Este", Join("mesa"))
    assert await proposal_refused(club, este, "pass_seat", 1, "Este") == "no_deal_left"


async def test_whoever_pauses_and_quits_keeps_her_cards_her_seat_and_the_game(club):
    norte, sur = await club.seat(rules=TWO_HANDS, grace=5)
    norte.session.pause()
    await club.leave(norte)
    este = await club.arrive("Este", Join("mesa"))
    await carry(club, sur, [este], "pass_seat", norte.table.seat, "Este")
    await club.wait(30)
    assert (este.game.seat, este.game.view, sur.table.promised) == (None, None, ())
    await refusal_of(club, sur, sur.session.vote, False)
    await carry(club, sur, [], "end_game")
    await club.wait(30)
    assert not sur.game.finished


async def test_a_dead_laptops_hand_is_shown_to_nobody_and_its_old_key_can_only_watch(club):
    dead, other = await club.seat(rules=TWO_HANDS, grace=5)
    await club.move(dead, DRAW)
    await club.leave(dead)
    newcomer = await club.arrive("Este", Join("mesa"))
    await carry(club, other, [newcomer], "pass_seat", dead.table.seat, "Este")
    await club.wait(6)
    assert len(other.table.promised) == 1
    await end_the_hand(club, other)
    told = [notice for notice in newcomer.heard(notices.Recorded) if notice.cards]
    assert (newcomer.game.seat, type(told[0].record)) == (dead.table.seat, records.Deal)
    await club.crash()
    await club.start()
    await club.wait(5)
    await club.arrive(dead, Join("mesa"))
    assert (dead.table.seat, dead.game.view) == (None, None)
    assert not audit_log(await club.play_out(other, newcomer)).confirmed
    await club.leave(dead)
    await club.arrive(dead)
    assert dead.heard(notices.LogSaved)[0].fetched


async def test_a_vote_on_a_seat_lapses_when_its_player_returns(club):
    away, first, second = await club.seat(3, rules=TWO_HANDS, grace=0)
    await club.leave(away)
    oeste = await club.arrive("Oeste", Join("mesa"))
    await carry(club, first, [second, oeste], "pass_seat", away.table.seat, "Oeste")
    assert len(second.table.promised) == 1
    await club.arrive(away)
    assert (second.table.votes, away.game.seat) == ((), away.table.seat)


async def test_whoever_retired_can_be_voted_back_into_their_own_seat_alone(club):
    first, second = await club.seat(bots=("easy",), rules=TWO_HANDS)
    seat = first.table.seat
    first.session.retire()
    await club.settle()
    await club.ask(first, Join("mesa"))
    assert await proposal_refused(club, second, "pass_seat", 1, first.name) == "only_own_seat"
    await carry(club, second, [first], "pass_seat", seat, first.name)
    await end_the_hand(club, second)
    assert first.game.seat == seat
    first.plays = True
    first.move_if_due()
    assert incidents(await club.play_out(second)) == [records.Retired, records.SeatVoted]
