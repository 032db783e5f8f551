"""The lobby's standings, a player's past games, and a rematch's tally."""

import shutil
import time
from pathlib import Path
from unittest.mock import patch

import msgspec
import trio

from carioca_protocol.log.audit import audit_log
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.reckoning import Standings
from carioca_protocol.standings.table import table_of
from carioca_protocol.wire import requests
from carioca_protocol.wire.club_messages import ClubStandings, PersonShown, Results, Tally
from carioca_protocol.wire.club_requests import AskPerson, AskResults, AskStandings
from carioca_server.club import enquiries, history
from carioca_server.storage.store import Changes, Store
from carioca_server.tables.thinkers import Thinkers
from tests.support.members import QUICK_RULES, ClubMember, arrivals, play_out
from tests.support.results import fingerprint_of, result, store_results
from tests.support.scenes import SceneUser
from tests.support.scorepads import restart

FIRST = Path(__file__).parents[2] / "fixtures" / "0.1.0"
LAST_YEAR, THIS_YEAR = 1_780_000_000, 1_799_900_000


async def standings_for(member, this_year=False):
    await member.ask(AskStandings(this_year))
    return member.session.club.latest(ClubStandings)


async def at_a_table(memory, bots=()):
    create = requests.Create("mesa", QUICK_RULES, size=2 + len(bots), bots=bots, or_join=True)
    return [await ClubMember(memory, name).arrive(create) for name in ("Norte", "Sur")]


async def test_stored_results_and_a_new_game_give_what_the_reckoning_gives(memory, autojump_clock):
    games = [result(LAST_YEAR + n, Norte=1 + n % 2, Este=2 - n % 2) for n in range(70)]
    games += [result(THIS_YEAR, Sur=1, Este=2)]
    store_results(memory.store, games[::-1])
    norte, sur = await at_a_table(memory)
    expected = Standings(ClubLists(), games)
    key = norte.session.table.seats[0].key
    assert (await standings_for(norte)).table == table_of(expected, reader=key)
    await play_out([norte, sur])
    assert (await standings_for(norte)).table.games == 72
    this_year = await standings_for(norte, this_year=True)
    assert (this_year.year, this_year.table.games) == (2027, 2)


async def test_someone_far_down_a_long_table_still_sees_their_own_line(
    memory, autojump_clock, monkeypatch
):
    monkeypatch.setattr(history, "PEOPLE_SENT", 2)
    store_results(memory.store, [result(1, Norte=1, Este=2, Oeste=3, Sur=4)])
    (sur,) = await arrivals(memory, ["Sur"])
    table = (await standings_for(sur)).table
    assert ([(it.rank, it.mine) for it in table.people], table.unlisted) == (
        [(1, False), (2, False), (4, True)],
        1,
    )


async def test_a_large_clubs_worker_keeps_up_with_new_games_and_lists_and_can_be_lost(
    memory, autojump_clock, monkeypatch, tmp_path
):
    async def from_the_worker():
        sur.session.club.forget(ClubStandings)
        await standings_for(sur)
        while not (answer := sur.session.club.latest(ClubStandings)):
            time.sleep(0.02)  # it answers in real time
            await memory.settle()
        return answer.table.games, len(answer.table.people)

    monkeypatch.setattr(enquiries, "GAMES_WORTH_A_WORKER", 2)
    memory.store.folder = tmp_path
    store_results(memory.store, [result(1, Norte=1, Sur=2), result(2, Norte=1, Sur_phone=2)])
    norte, sur = await at_a_table(memory)
    with monkeypatch.context() as in_the_loop:
        in_the_loop.delattr(history.ClubHistory, "answer")
        assert await from_the_worker() == (2, 3)
        await play_out([norte, sur])
        keys = ", ".join(map(fingerprint_of, ["Sur", "Sur_phone"]))
        (tmp_path / "people.txt").write_text(f"Sur: {keys}")
        assert await from_the_worker() == (3, 2)
    memory.server.services.thinkers.close()
    assert [await from_the_worker(), await from_the_worker()] == [(3, 2)] * 2
    memory.server.services.thinkers.close()


async def test_a_large_club_is_added_up_as_its_server_starts_and_whoever_waits_is_told(
    memory, autojump_clock, monkeypatch
):
    jobs = []
    monkeypatch.setattr(enquiries, "GAMES_WORTH_A_WORKER", 1)
    monkeypatch.setattr(enquiries, "_copy_in_worker", history.ClubHistory())
    monkeypatch.setattr(Thinkers, "run_in_order", lambda _, *job: jobs.append(job))
    store_results(memory.store, [result(1, Norte=1, Sur=2)])
    sur = await SceneUser(memory, "Sur").arrive()
    assert len(jobs) == 1
    await sur.tap("standings")
    assert (sur.scene.reply.text, sur.scene.page) == ("Adding up the games…", None)
    for job, answer in jobs:
        answer(job())
    await memory.settle()
    assert (sur.scene.reply, sur.scene.page.blocks[0].text) == (None, "1 game played here.")


async def test_a_stored_result_that_was_altered_is_worked_out_again(memory, autojump_clock):
    norte, sur = await at_a_table(memory)
    await play_out([norte, sur])
    before = await standings_for(norte)
    ((stored,),) = memory.store.rows("SELECT result FROM results")
    changes = Changes()
    changes.add("UPDATE results SET result = ?", stored.replace(b"Norte", b"Nadir"))
    memory.store.commit(changes)
    with patch.object(Thinkers, "run", lambda _, job, answer: answer(job())):
        await restart(memory)
    assert await standings_for(norte) == before
    assert memory.store.rows("SELECT result FROM results") == [(stored,)]


async def test_the_start_of_a_name_finds_a_person_unless_it_is_also_anothers(
    memory, autojump_clock
):
    store_results(memory.store, [result(1, Noreste=1, Norte=2, Sureste=3, Sur=4)])
    (sur,) = await arrivals(memory, ["Sur"])
    found = []
    for typed in ("nore", "Nor", "sur", "", "Oeste"):
        await sur.ask(AskPerson(typed))
        line = sur.session.club.latest(PersonShown).line
        found.append(line and line.name)
    assert found == ["Noreste", None, "Sur", "Sur", None]


async def test_the_list_of_people_applies_as_soon_as_it_is_saved(memory, autojump_clock, tmp_path):
    memory.store.folder = tmp_path
    store_results(memory.store, [result(1, Norte=1, Sur=2), result(2, Norte=1, Sur_phone=2)])
    (norte,) = await arrivals(memory, ["Norte"])
    assert len((await standings_for(norte)).table.people) == 3
    keys = ", ".join(map(fingerprint_of, ["Sur", "Sur_phone"]))
    (tmp_path / "people.txt").write_text(f"Sur: {keys}")
    assert len((await standings_for(norte)).table.people) == 2
    (tmp_path / "personas.txt").write_text(f"Sur: {keys}X")
    assert len((await standings_for(norte)).table.people) == 2
    assert memory.console.text.count(str(tmp_path)) == 1


async def test_the_finished_games_of_the_first_release_are_counted_once_and_kept(
    memory, autojump_clock, tmp_path
):
    memory.store = Store(shutil.copytree(FIRST / "server", tmp_path / "server"))
    memory.start()
    (centro,) = await arrivals(memory, ["Centro"])
    await standings_for(centro)
    while centro.session.club.latest(ClubStandings).uncounted:
        time.sleep(0.02)  # a worker process is auditing, in real time
        await memory.settle()
    standings = centro.session.club.latest(ClubStandings)
    assert [(it.name, it.games, it.wins) for it in standings.table.people] == [
        ("Norte", 1, 1),
        ("Sur", 1, 0),
    ]
    memory.server.services.thinkers.close()
    await memory.crash()
    memory.start()
    await trio.sleep(5)
    assert await standings_for(centro) == standings
    memory.store.close()


async def test_a_rematch_keeps_a_running_tally_and_past_games_have_their_results(
    memory, autojump_clock
):
    norte, sur = await at_a_table(memory, bots=("easy",))
    await play_out([norte, sur])
    assert norte.session.club.latest(Tally) is None
    for games in (1, 2):
        for member in (norte, sur):
            await member.ask(requests.Rematch())
        assert sur.session.club.latest(Tally).games == games
        await play_out([norte, sur])
    audits = [audit_log(log) for log in memory.storage_of("Sur").logs.values()]
    wins = [it.seats[seat].name for it in audits for seat in it.sheet.winners()]
    totals = [dict(zip(it.names, it.sheet.totals, strict=True)) for it in audits]
    assert sorted(map(msgspec.structs.astuple, sur.session.club.latest(Tally).lines)) == [
        (name, wins.count(name), sum(it[name] for it in totals))
        for name in ("Bot 1", "Norte", "Sur")
    ]
    await sur.ask(AskResults())
    past = sur.session.club.latest(Results)
    assert [{it.name: it.total for it in game.placings} for game in past.games] == totals[::-1]
    (este,) = await arrivals(memory, ["Este"])
    await este.ask(AskResults())
    assert este.session.club.latest(Results).total == 0


async def test_whoever_retires_comes_last_and_keeps_only_her_own_hands(memory, autojump_clock):
    rules = msgspec.structs.replace(QUICK_RULES, hands=("TT", "TT"))
    create = requests.Create("mesa", rules, size=2, or_join=True)
    norte, sur = [await ClubMember(memory, name).arrive(create) for name in ("Norte", "Sur")]
    while not sur.session.game.referee.sheet.results:
        (norte if norte.session.game.my_decision else sur).move()
        await memory.settle()
    first_hand = sur.session.game.referee.sheet.results[0].scores[1]
    sur.session.retire()
    await play_out([norte])
    table = (await standings_for(sur)).table
    (line,) = (it for it in table.people if it.mine)
    assert (line.games, line.wins, line.average_place, line.points_a_hand) == (1, 0, 2, first_hand)
    assert table.bots == ()
