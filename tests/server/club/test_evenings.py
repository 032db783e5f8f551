from random import Random

import pytest
import trio
from msgspec import structs

from carioca_client.session import notices
from carioca_engine.refusal import Refusal
from carioca_protocol.standings.copies import check, each_once
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.table import table_of
from carioca_protocol.wire import club_messages, requests
from carioca_protocol.wire.club_requests import (
    DrawRound,
    EndEvening,
    Enrol,
    OpenEvening,
    SignUp,
    Withdraw,
)
from carioca_protocol.wire.frames import MAX_SERVER_FRAME, frame
from carioca_protocol.wire.parts import Named
from carioca_protocol.wire.standings import StandingsLine, StandingsTable
from carioca_server.club.evenings import SHOWN_SECONDS
from carioca_server.club.rounds import SEATING_SECONDS
from tests.support.members import QUICK_RULES, arrivals, evening_of, play_out
from tests.support.results import stars_of


def seated(members):
    """Who sits together in a game in play, by the players' own logs."""
    games = [it.session.game for it in members if it.session.game and not it.session.game.finished]
    return sorted({tuple(sorted(seat.name for seat in game.referee.seats)) for game in games})


def attendance(member):
    return {it.name: it.attendance for it in member.evening.members}


def withhold_the_draw_from(memory, name):
    memory.wires[name].tamper = lambda it: [] if isinstance(it, club_messages.Evenings) else [it]


async def test_rounds_start_together_and_the_standings_are_those_of_the_logs(
    memory, autojump_clock
):
    members = await evening_of(memory, 7, rounds=2)
    organiser = members[0]
    for number in (1, 2):
        await organiser.draw()
        assert sorted(map(len, seated(members))) == [3, 4]
        await play_out(members)
        assert (organiser.evening.standings.games, organiser.evening.ended) == (
            2 * number,
            number == 2,
        )
    logs = [log for it in members for log in memory.storage_of(it.name).logs.values()]
    games, left_out = each_once(("", check(log)) for log in set(logs))
    standings = stars_of(ClubLists(), games)
    lines = [structs.replace(it, mine=False) for it in organiser.evening.standings.people]
    assert lines == list(table_of(standings).people)
    assert (left_out, standings.unconfirmed) == ([], 0)
    assert [it.table for it in sorted(games, key=lambda it: it.table)][:3] == [
        "Martes 1.1",
        "Martes 1.2",
        "Martes 2.1",
    ]
    assert [it.name for it in organiser.evening.standings.people if it.mine] == ["Norte"]


async def test_a_late_arrival_plays_the_next_round_and_an_early_leaver_keeps_her_line(
    memory, autojump_clock
):
    norte, sur, este = await evening_of(memory, 3)
    await norte.draw()
    (oeste,) = await arrivals(memory, ["Oeste"])
    await oeste.sign_up(oeste.evening)
    assert oeste.session.table is None
    await play_out([norte, sur, este])
    await sur.ask(Withdraw(sur.evening.id))
    await este.go_home()
    assert attendance(norte) == {
        "Norte": "ready",
        "Sur": "withdrawn",
        "Este": "offline",
        "Oeste": "ready",
    }
    await norte.draw()
    assert seated([norte, sur, oeste]) == [("Norte", "Oeste")]
    assert {it.name for it in norte.evening.standings.people} == {"Norte", "Sur", "Este"}


async def test_a_table_that_does_not_finish_holds_nobody_else_up(memory, autojump_clock):
    members = await evening_of(memory, 4, size=2)
    organiser = members[0]
    await organiser.draw()
    quick = [it for it in members if it.session.table.game_id == organiser.session.table.game_id]
    slow = [it for it in members if it not in quick]
    game = slow[0].session.game
    await play_out(quick)
    await organiser.draw()
    assert (len(organiser.evening.tables), slow[0].session.game) == (1, game)
    await play_out(slow)
    assert organiser.evening.standings.games == 2


async def test_whoever_does_not_sit_down_in_time_sits_the_round_out(memory, autojump_clock):
    members = await evening_of(memory, 4, size=2)
    withhold_the_draw_from(memory, "Oeste")
    await members[0].draw()
    assert seated(members) == []
    await trio.sleep(SEATING_SECONDS + 1)
    assert sorted(name for table in seated(members) for name in table) == [
        "Bot 1",
        "Este",
        "Norte",
        "Sur",
    ]
    assert [line.stars for line in members[0].evening.standings.people] == [6]  # for being alone
    await play_out(members[:3])
    assert sorted(line.stars for line in members[0].evening.standings.people) == [0, 6, 12]


async def test_the_organiser_need_not_wait_for_someone_who_has_gone(memory, autojump_clock):
    norte, sur, este = await evening_of(memory, 3)
    withhold_the_draw_from(memory, "Este")
    await norte.draw()
    assert await sur.ask(Withdraw(norte.evening.id, "Este")) == "not_the_organiser"
    await norte.ask(Withdraw(norte.evening.id, "este"))
    assert seated([norte, sur, este]) == [("Norte", "Sur")]


async def test_a_drawn_table_has_no_creator_and_no_room_for_others(memory, autojump_clock):
    norte, sur, _ = await evening_of(memory, 3)
    withhold_the_draw_from(memory, "Este")
    await norte.draw()
    await sur.ask(requests.Leave())
    await trio.sleep(2)
    (oeste,) = await arrivals(memory, ["Oeste"])
    assert await oeste.ask(requests.Join("Martes 1.1")) == "table_of_an_evening"
    assert await norte.ask(requests.Start()) == "not_the_creator"
    assert sur.session.table is None


async def test_it_survives_a_crash_while_people_sit_down_while_they_play_and_between_rounds(
    memory, autojump_clock
):
    async def crash():
        await memory.crash()
        memory.start()
        await trio.sleep(5)

    members = await evening_of(memory, 5, rounds=2)
    withhold_the_draw_from(memory, "Sur")
    await members[0].draw()
    await crash()
    tables = seated(members)
    assert sorted(map(len, tables)) == [2, 3]
    await crash()
    assert seated(members) == tables
    await play_out(members)
    await crash()
    assert members[1].evening.standings.games == 2
    await members[0].draw()
    await play_out(members)
    assert (members[1].evening.standings.games, members[1].evening.ended) == (4, True)


async def test_only_the_organiser_draws_unless_she_has_gone(memory, autojump_clock):
    norte, sur, este = await evening_of(memory, 3)
    assert await sur.draw() == "not_the_organiser"
    await norte.go_home()
    assert await sur.ask(EndEvening(sur.evening.id)) == "not_the_organiser"
    assert await sur.draw() is None
    assert await este.ask(DrawRound(este.evening.id, 1)) == "round_is_drawn"
    assert await este.draw() == "too_few_for_a_round"


async def test_ending_it_sends_back_those_who_were_sitting_down(memory, autojump_clock):
    norte, sur, _ = await evening_of(memory, 3)
    withhold_the_draw_from(memory, "Este")
    await norte.draw()
    await norte.ask(EndEvening(norte.evening.id))
    assert (sur.session.table, sur.session.club.evenings, memory.tables) == (None, (), [])


async def test_an_ended_evening_is_shown_for_a_while(memory, autojump_clock, monkeypatch):
    members = await evening_of(memory, 2, rounds=1)
    await members[0].draw()
    await play_out(members)
    assert await members[1].sign_up(members[1].evening) == "evening_is_over"
    later = trio.current_time() + 1_800_000_001 + SHOWN_SECONDS
    monkeypatch.setattr("time.time", lambda: later)
    await trio.sleep(2)
    await members[1].ask(requests.ListTables())
    assert members[1].session.club.evenings == ()


async def test_the_servers_word_alone_takes_nobody_to_a_table(memory, autojump_clock):
    norte, sur = await evening_of(memory, 2)
    await sur.go_home()
    await sur.arrive()
    await norte.draw()
    assert sur.session.table is None
    await sur.ask(requests.Join(game_id=sur.evening.my_table.game_id))
    assert seated([sur]) == [("Norte", "Sur")]


async def test_an_announced_draw_does_not_take_a_player_from_a_game_in_play(memory, autojump_clock):
    norte, sur = await evening_of(memory, 2)
    await norte.draw()
    game, evening = sur.session.game, sur.evening
    elsewhere = structs.replace(evening.tables[0], game_id=bytes(16), state="seating")
    lie = club_messages.Evenings((structs.replace(evening, tables=(elsewhere,)),))
    sur.session.login.receive(lie, 0)
    assert (sur.session.game, sur.session.login.requests.unsent) == (game, [])


async def test_rules_that_some_table_could_not_play_are_refused(memory, autojump_clock):
    (norte,) = await arrivals(memory, ["Norte"])
    greedy = structs.replace(QUICK_RULES, deal=14, decks=2)
    assert await norte.ask(OpenEvening("Martes", greedy, 8, 3)) == "deck_too_small"
    assert norte.session.club.evenings == ()


def test_the_largest_evenings_fit_in_one_frame():
    name, most, id_ = "Ạ" * 16, club_messages.MAX_MEMBERS, bytes(16)
    line = StandingsLine(
        name, most, "ABCD", False, 12, 12, 1.5, 1.5, None, 144, 12, None, False, 0, 0, 3
    )
    table = club_messages.DrawnTableInfo("Ạ" * 24, id_, (0, 1), "finished")
    evening = club_messages.EveningInfo(
        *("Ạ" * 24, id_, Named(name), "\U0001f0a1" * 40, 30, 2, 12, 12, False),
        (club_messages.MemberInfo(name, "withdrawn"),) * most,
        (table,) * (most // 2),
        StandingsTable(500, 500, (line,) * (most + 1), (line,) * 4, 500),
        *(0, True, True, 400, 36),
    )
    assert (
        len(frame(club_messages.Evenings((evening,) * club_messages.MAX_EVENINGS)))
        < MAX_SERVER_FRAME
    )


@pytest.mark.parametrize("seed", range(3))
async def test_no_order_of_events_breaks_an_evening(memory, autojump_clock, seed):
    """A bug on the server fails the test by itself."""
    rng, members = Random(seed), await evening_of(memory, 6, size=3, rounds=12)
    evening = members[0].evening
    for _ in range(60):
        member, other = rng.sample(members, 2)
        member.plays = rng.random() < 0.7
        drawn = member.evening.drawn if member.session.club.evenings else 0
        tables = member.evening.tables if member.session.club.evenings else ()
        choices = [SignUp(evening.id), Withdraw(evening.id), Withdraw(evening.id, other.name)]
        choices += [DrawRound(evening.id, min(12, drawn + 1)), SignUp(evening.id)] * 3
        choices += [requests.Leave(), requests.Rematch(), requests.Start()]
        choices += [requests.Join(game_id=it.game_id, watch=rng.random() < 0.5) for it in tables]
        if (event := rng.random()) < 0.05:
            await memory.crash()
            memory.start()
        elif event < 0.15:
            await member.go_home()
            await member.arrive()
        elif member.session.ready:
            member.move_if_due()
            await member.ask(rng.choice(choices))
        await trio.sleep(rng.choice([0, 2, 2, 20]))
    await trio.sleep(SEATING_SECONDS + 5)
    assert [it.heard(notices.Alarm) for it in members] == [[]] * len(members)
    assert "seating" not in [table.state for table in members[0].evening.tables]
    assert members[0].evening.drawn


async def test_a_member_cannot_take_over_someone_who_was_enrolled(memory, autojump_clock):
    norte, sur = await evening_of(memory, 2)
    await norte.ask(Enrol(norte.evening.id, "Este"))
    (evening,) = memory.server.club._evenings.all.values()
    with pytest.raises(Refusal, match="name_in_evening"):
        evening.sign_up("Este", evening.member_named(sur.name).key)
    assert [it.name for it in evening.members] == ["Norte", "Sur", "Este"]


async def test_a_draw_is_not_news_again_for_each_person_who_sits_down(memory, autojump_clock):
    members, sent = await evening_of(memory, 8), []
    memory.wires["Sur"].tamper = lambda message: sent.append(message) or [message]
    await members[0].draw()
    news = [it.evenings[0] for it in sent if isinstance(it, club_messages.Evenings)]
    assert [it.tables[0].state for it in news] == ["seating", "playing"]
