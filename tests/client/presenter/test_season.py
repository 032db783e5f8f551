"""Evenings with tables of both kinds, and the season that they add up to."""

import json
from contextlib import closing

import pytest
import trio

from carioca_client.cli.autoplay import Autoplayer
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.club_actions import ShowStandings
from carioca_client.presenter.seam.club_blocks import Shareable
from carioca_client.presenter.seam.pages import Grid
from carioca_client.words.front_ends import Medium
from carioca_engine.bots import LEVELS
from carioca_protocol.wire import requests
from carioca_protocol.wire.club_messages import ClubStandings
from carioca_protocol.wire.club_requests import (
    AskStandings,
    EndEvening,
    Enrol,
    OpenEvening,
    Withdraw,
)
from carioca_protocol.wire.pad_requests import JoinPadAs, VisitPad
from carioca_server.club.evenings import SHOWN_SECONDS
from carioca_server.storage.store import Store
from tests.support.languages import ENGLISH
from tests.support.members import QUICK_RULES, ClubMember, arrivals, evening_of, play_out
from tests.support.offline import carioca
from tests.support.players import Player
from tests.support.scenes import SceneUser
from tests.support.scorepads import Phone, restart


async def phones(memory, *names):
    users = [Phone(memory, name) for name in names]
    for user in users:
        user.player = Player(user.session.name, plays=False)
        user.player.use(user.session)
        await user.arrive()
    return users


async def open_evening(memory, users, name, size=3, rounds=2):
    users[0].session.send(OpenEvening(name, QUICK_RULES, size, rounds))
    await memory.settle()
    for user in users[1:]:
        await user.tap("sign_up")


async def play_round(users):
    """At a real-card table the first seat goes out, and each later one is left with more."""
    await users[0].tap("next_round")
    with_real_cards = [user for user in users if user.scene.place == "scorepad"]
    for writer in with_real_cards:
        for seat, player in enumerate(writer.keypad.players if writer.keypad else ()):
            await writer.write(player.name, str(10 * seat))
    await play_out([user.player for user in users if user not in with_real_cards])
    for user in users:
        await user.do(actions.ClosePage())
    return with_real_cards


def stars(evening):
    return {line.name: line.stars for line in evening.standings.people}


async def test_a_season_of_mixed_evenings_is_the_same_in_the_lobby_and_from_an_export(
    memory, autojump_clock, tmp_path, capsys, monkeypatch
):
    folder, exported = tmp_path / "server", tmp_path / "exported"
    folder.mkdir()
    memory.store = Store(folder)
    with closing(memory.store):
        users = norte, sur, *_ = await phones(memory, "Norte", "Sur", "Este", "Oeste")
        for name in ("Martes", "Jueves", "Martes"):
            await open_evening(memory, users, name)
            await norte.tap("evening")
            await norte.tap("enrol", name="Tía Nadir, Cénit")
            for _ in range(2):
                assert len(await play_round(users)) == 1
                await restart(memory)
            assert norte.session.club.evenings[-1].standings.games == 4
            for user in users:
                if user.scene.place != "lobby":
                    await user.tap("leave")
            later = trio.current_time() + 1_800_000_001 + SHOWN_SECONDS
            with monkeypatch.context() as patched:
                patched.setattr("time.time", lambda later=later: later)
                await trio.sleep(2)
        await restart(memory)
        assert sur.session.club.evenings == ()
        in_lobby = []
        await sur.tap("standings")
        in_lobby.append(sur.session.club.latest(ClubStandings))
        await sur.tap("person", "Cénit")
        assert sur.scene.page.blocks[0].text.startswith("6 games.")
        await sur.do(actions.ClosePage())
        await sur.tap("standings", "evenings")
        in_lobby.append(sur.session.club.latest(ClubStandings))
        (shared,) = (it.text for it in sur.scene.page.blocks if isinstance(it, Shareable))
        await sur.tap("results")
        titles = [block.items[0].title for block in sur.scene.page.blocks[::2]]
        assert (len(titles), titles[0].endswith('Evening "Martes"')) == (9, True)
        await sur.tap("open", "1")
        assert any(isinstance(it, Grid) and len(it.rows) == 6 for it in sur.scene.page.blocks)
        carioca(capsys, "games", "--data", str(folder), "--export", str(exported))

    ratings, season = in_lobby
    assert (ratings.table.games, ratings.table.real_cards, season.evenings) == (12, 6, 3)
    assert {(line.evenings, line.games) for line in season.table.people} == {(3, 6)}
    assert shared.splitlines()[1] == "🥇 {0.name}: {0.stars} ⭐".format(season.table.people[0])
    for shown, flags in ((ratings, ()), (season, ("--evenings",))):
        printed = carioca(capsys, "standings", str(exported), "--export", "json", *flags)
        people = list(map(json.loads, printed.out.splitlines()))
        columns = people[0].keys() - {"keys", "retired", "tie_break"}
        assert [{it: getattr(line, it) for it in columns} for line in shown.table.people] == [
            {it: person[it] for it in columns} for person in people
        ]
    listed = carioca(capsys, "games", "--data", str(exported)).out
    assert (listed.count(" · Evening "), listed.count(" · real cards")) == (3, 6)
    page = carioca(capsys, "standings", str(exported), "--evenings", "--export", "html").out
    assert "6 games with real cards" in page


async def test_a_second_evening_ends_by_announcing_its_own_winner(memory, autojump_clock):
    norte, sur, este = await phones(memory, "Norte", "Sur", "Este")
    await open_evening(memory, [norte, sur, este], "Tarde", rounds=2)
    for _ in range(2):
        await play_round([norte, sur, este])
    await open_evening(memory, [norte], "Noche", rounds=1)
    await norte.tap("evening")
    await norte.tap("enrol", name="Nadir")
    await norte.tap("next_round")
    for name, figure in (("Nadir", "0"), ("Norte", "10")):
        await norte.write(name, figure)
    assert norte.scene.status.text == "Nadir won the evening!"


async def test_no_winner_is_announced_while_a_table_can_change_it(memory, autojump_clock):
    users = norte, *_ = await phones(memory, "Norte", "Sur", "Este", "Oeste")
    await open_evening(memory, users, "Martes", size=2)
    await norte.tap("next_round")
    quick = [it for it in users if it.session.table.game_id == norte.session.table.game_id]
    await play_out([user.player for user in quick])
    norte.session.send(EndEvening(norte.session.club.evenings[0].id))
    await memory.settle()
    assert norte.scene.status.text == "There are no more rounds. 1 table has yet to finish."
    await play_out([user.player for user in users if user not in quick])
    assert norte.scene.status.text.endswith("won the evening!")


async def test_only_ones_own_table_gives_stars_and_a_game_that_does_not_count_gives_six(
    memory, autojump_clock
):
    members = await evening_of(memory, 6, size=3)
    await members[0].draw()
    first = [it for it in members if it.session.table.game_id == members[0].session.table.game_id]
    retiring, *staying = (it for it in members if it not in first)
    seat = retiring.session.table.seat
    await play_out(first)
    before = stars(first[0].evening)
    retiring.session.retire()
    await first[0].ask(requests.Join(game_id=staying[0].session.table.game_id))
    for proposer, motion in (
        (first[0], ("pass_seat", seat, first[0].name)),
        (staying[0], ("end_game",)),
    ):
        proposer.session.propose(*motion)
        for member in (*staying, first[0]):
            await memory.settle()
            if member.session.must_vote:
                member.session.vote(True)
        await trio.sleep(15)
    after = stars(first[0].evening)
    assert after == before | {retiring.name: 0} | {member.name: 6 for member in staying}


async def test_a_tie_on_stars_says_what_broke_it(memory, autojump_clock):
    (norte,) = await phones(memory, "Norte")
    await open_evening(memory, [norte], "Martes", size=2)
    await norte.tap("evening")
    await norte.tap("enrol", name="Sur")
    for figures in ({"Norte": "0", "Sur": "30"}, {"Norte": "20", "Sur": "0"}):
        await norte.tap("next_round")
        for name, figure in figures.items():
            await norte.write(name, figure)
    assert "decided by the fewest points a hand: Norte ahead of Sur." in norte.text


async def test_a_phone_that_was_asleep_or_reopened_is_taken_to_its_table(memory, autojump_clock):
    norte, sur, este = await evening_of(memory, 3)
    await sur.go_home()
    await memory.connect(sur.use(memory.session("Sur", browser=True)))
    for member in (sur, este):
        member.session.set_asleep(True)
    await trio.sleep(600)
    await norte.draw()
    assert sur.session.game.seat is not None
    assert este.session.game.seat is not None


async def test_a_sleeping_organiser_stays_in_charge_and_nobody_else_strikes_a_rival_off(
    memory, autojump_clock
):
    norte, sur, _ = await evening_of(memory, 3)
    norte.session.set_asleep(True)
    await trio.sleep(600)
    assert await sur.draw() == "not_the_organiser"
    await norte.go_home()
    assert sur.evening.in_charge
    assert await sur.ask(Withdraw(sur.evening.id, "Este")) == "not_the_organiser"


async def test_a_plain_client_in_the_lobby_is_told_of_a_new_evening(memory, autojump_clock):
    sur = await SceneUser(memory, "Sur", medium=Medium.PLAIN).arrive()
    (norte,) = await arrivals(memory, ["Norte"])
    await norte.ask(OpenEvening("Martes", QUICK_RULES, 4, 3))
    assert sur.news == ['The evening "Martes" is open. To take part, type "signup".']
    await sur.tap("sign_up")
    assert len(norte.evening.members) == 2


async def test_bots_sign_up_and_play_a_whole_evening(memory, autojump_clock, capsys):
    sessions = [memory.session(name) for name in ("Sur", "Este", "Oeste")]
    bots = [Autoplayer(ENGLISH, session, LEVELS["medium"]) for session in sessions]
    await memory.connect(sessions[0])
    norte = await ClubMember(memory, "Norte").arrive()
    await norte.ask(OpenEvening("Ensayo", QUICK_RULES, 2, 2))
    for session in sessions[1:]:
        await memory.connect(session)
    for _ in range(2):
        await norte.draw()
        await play_out([norte])
    assert [(it.closed, len(it.finished_logs)) for it in sessions] == [(True, 2)] * 3
    assert [bot.failure for bot in bots] == [None] * 3
    assert capsys.readouterr().out.count("won the evening!") == 3


async def test_an_outsider_cannot_write_for_a_member_who_has_no_phone(memory, autojump_clock):
    norte, sur, rival = await phones(memory, "Norte", "Sur", "Este")
    await open_evening(memory, [norte, sur], "Martes")
    await norte.tap("evening")
    await norte.tap("enrol", name="Cénit")
    await norte.tap("next_round")
    (pad,) = memory.server.club._pads.held
    for request in (VisitPad(pad, False), JoinPadAs(pad, "Cénit")):
        rival.session.send(request)
        await memory.settle()
    assert rival.scene.reply.text.startswith("Only those drawn to this table")
    assert (rival.session.club.shown_pad.may_write, rival.offers("i_am")) == (False, [])


async def test_nobody_wins_an_evening_in_which_no_game_counted(memory, autojump_clock):
    (norte,) = await phones(memory, "Norte")
    await open_evening(memory, [norte], "Martes", rounds=1)
    await norte.tap("evening")
    await norte.tap("enrol", name="Sur")
    for tapped in ("next_round", "finish", "yes"):
        await norte.tap(tapped)
    assert stars(norte.session.club.evenings[0]) == {"Norte": 6, "Sur": 6}
    assert norte.scene.status.text == "The evening is over."
    (shared,) = (it.text for it in norte.scene.room.blocks if isinstance(it, Shareable))
    assert shared.splitlines()[1:] == ["· Norte: 6 ⭐", "· Sur: 6 ⭐"]
    await norte.tap("leave")
    await norte.tap("results")
    assert norte.scene.page.blocks[0].items[0].detail == "Nobody won."
    await norte.do(ShowStandings(evenings=True))
    season = norte.session.club.latest(ClubStandings).table
    assert [(it.evenings, it.evenings_won) for it in season.people] == [(1, 0)] * 2


async def test_the_season_follows_each_result_and_the_end_of_an_evening(memory, autojump_clock):
    async def leader():
        norte.session.send(AskStandings(evenings=True))
        await memory.settle()
        people = norte.session.club.latest(ClubStandings).table.people
        return [(it.name, it.evenings_won) for it in people[:1]]

    (norte,) = await phones(memory, "Norte")
    await open_evening(memory, [norte], "Martes")
    await norte.tap("evening")
    await norte.tap("enrol", name="Sur")
    await norte.tap("next_round")
    await norte.write("Sur", "0")
    assert await leader() == []
    await norte.write("Norte", "10")
    assert await leader() == [("Sur", 0)]
    norte.session.send(EndEvening(norte.session.club.evenings[0].id))
    assert await leader() == [("Sur", 1)]


async def test_someone_enrolled_by_name_signs_up_and_keeps_their_stars(memory, autojump_clock):
    (norte,) = await phones(memory, "Norte")
    await open_evening(memory, [norte], "Martes")
    await norte.tap("evening")
    await norte.tap("enrol", name="Sur")
    await norte.tap("next_round")
    (sur,) = await phones(memory, "Sur")
    await sur.tap("sign_up")
    assert sur.scene.question.text.endswith("signed up Sur, with no phone. Is that you?")
    await sur.tap("yes")
    members = norte.session.club.evenings[0].members
    assert [(it.has_device, it.attendance) for it in members] == [(True, "playing")] * 2
    await sur.tap("go")
    assert not sur.session.club.shown_pad.may_write  # anyone can come in under that name
    for name, figure in (("Sur", "0"), ("Norte", "10")):
        await norte.write(name, figure)
    await restart(memory)
    assert await play_round([norte, sur]) == []
    lines = sur.session.club.evenings[0].standings.people
    assert {(it.name, it.games, it.mine) for it in lines} == {("Sur", 2, True), ("Norte", 2, False)}
    assert sum(it.stars for it in lines) == 24


async def test_someone_enrolled_while_connected_can_sign_up_too(memory, autojump_clock):
    norte, sur = await phones(memory, "Norte", "Sur")
    await open_evening(memory, [norte], "Martes")
    await norte.tap("evening")
    await norte.tap("enrol", name="Sur")
    await sur.tap("sign_up")
    assert [it.has_device for it in norte.session.club.evenings[0].members] == [True, True]


@pytest.mark.parametrize(
    ("bots", "tables"),
    [
        (["Este", "Oeste"], [(True, {"Norte", "Sur"}), (False, {"Este", "Oeste"})]),
        (["Este"], [(True, {"Norte", "Sur"})]),
    ],
)
async def test_a_bot_is_never_drawn_to_real_cards(memory, autojump_clock, bots, tables):
    norte = await ClubMember(memory, "Norte").arrive()
    await norte.ask(OpenEvening("Ensayo", QUICK_RULES, 4, 2))
    await norte.ask(Enrol(norte.evening.id, "Sur"))
    for session in map(memory.session, bots):
        Autoplayer(ENGLISH, session, LEVELS["medium"])
        await memory.connect(session)
    await norte.draw()
    members, drawn = norte.evening.members, norte.evening.tables
    assert [(it.real_cards, {members[at].name for at in it.members}) for it in drawn] == tables
