"""Games with real cards, entered from phones and a terminal, against a count by hand."""

from random import Random

import pytest
import trio
from msgspec import structs

from carioca_client.presenter.scorepad.typed import read_player
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.club_actions import OpenScorepad
from carioca_client.presenter.seam.club_blocks import Shareable
from carioca_client.presenter.seam.pages import CardRows
from carioca_client.words.share_words import game_message
from carioca_client.words.wording import Words
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.standings.table import placings_of
from carioca_protocol.system.marks_file import mark_game
from carioca_protocol.wire.club_messages import ClubStandings, PadShown
from carioca_protocol.wire.frames import MAX_CLIENT_FRAME, MAX_SERVER_FRAME, frame
from carioca_protocol.wire.requests import Create
from carioca_protocol.wire.scorepad import (
    MOST_ENTRIES,
    MOST_LEFTOVERS,
    MOST_POINTS,
    PadEntry,
    PadPlayer,
    Scorepad,
)
from carioca_server.club import pads
from tests.support.members import QUICK_RULES
from tests.support.scenes import play_until
from tests.support.scorepads import Phone, Typist, at_one_scorepad, restart


@pytest.fixture
def table(memory):
    return lambda rules="chilena", **more: at_one_scorepad(memory, rules, **more)


async def test_by_points_with_a_correction_a_late_arrival_and_a_restart(
    memory, autojump_clock, table
):
    everyone = norte, sur, este, oeste = await table()
    assert "Norte deals 12 cards each. Sur starts." in sur.text
    (contract,) = (it for it in sur.scene.room.blocks if isinstance(it, CardRows))
    assert [len(meld) for meld in contract.rows[0].groups] == [3, 3]
    await sur.tap_cards("K", "K", "A")
    await este.went_out()
    await oeste.tap_cards("★", "7")
    await norte.type("points norte 5 J")
    assert sur.rows()["2 trios"] == ("15", "40", "0", "37")

    await sur.tap_cards("9")
    await restart(memory)
    assert "Sur deals 12 cards each. Este starts." in este.text
    await oeste.went_out()
    await este.write("Este", "22")
    await norte.type("puntos Norte 100")
    await norte.type("add Tía Centro")
    assert sur.totals() == [115, 49, 22, 37, 115]

    await norte.type("correct 2 Norte 10")
    assert sur.totals() == [25, 49, 22, 37, 49]
    assert 'Hand 2: Norte changed "Norte 100" to "Norte 10".' in oeste.text
    for line in ("Tía Centro 0", "Norte 2 3", "Sur 2", "Este Q", "Oeste jk jk"):
        await norte.type(f"points {line}")
    await norte.type("finish")
    for user in everyone:
        assert (user.scene.place, user.totals()) == ("game_over", [30, 51, 32, 97, 49])
        assert "Norte won the game." in user.text or user is norte
        assert "the word of those who wrote it" in user.text
    (shared,) = (it.text for it in sur.scene.room.blocks if isinstance(it, Shareable))
    assert shared.splitlines()[1:4] == ["🥇 Norte: 30", "🥈 Este: 32", "🥉 Tía Centro: 49"]


async def test_by_wins_with_a_correction_a_late_arrival_and_a_restart(
    memory, autojump_clock, table
):
    norte, sur, este, oeste = await table("clasica")
    await sur.tap("winner", "Sur")
    await este.tap("winner", "Oeste")
    await oeste.tap("winner", "Nobody")
    await restart(memory)
    await norte.type("points Este 25")
    assert norte.scene.reply.text.startswith("These rules count hands won")
    await norte.type("points Este 0")
    await norte.type("points Norte 0")
    await sur.tap("arrives", name="Centro")
    assert sur.totals() == [1, 1, 1, 1, 1]
    await este.do(actions.OpenPage("correct", "2"))
    await este.tap("winner", "Sur")
    assert sur.totals() == [1, 2, 1, 0, 0]
    for winner in ("Este", "Centro", "Centro", "Oeste", "Norte"):
        await oeste.tap("winner", winner)
    assert (sur.scene.place, sur.totals()) == ("game_over", [2, 2, 2, 1, 2])
    assert "Norte won the game." in sur.text  # who won a hand last


async def test_loca_crosses_off_the_winners_contract(memory, autojump_clock, table):
    norte, sur, este, _ = await table("loca")
    await norte.type("points Sur 0 EE")
    await este.tap("winner", "Este")
    assert len(este.scene.question.choices) == 9 + 1
    assert "2 runs" not in [choice.label for choice in este.scene.question.choices]
    await este.tap("choice", "1")
    await restart(memory)
    await norte.type("points Oeste 0 TT")
    assert norte.scene.reply.text.startswith("That contract is crossed off")
    await norte.type("correct 2 Oeste 0 Ere")
    await norte.type("add Centro")
    await norte.type("points Oeste 0 TT")
    await norte.type("points nobody")
    assert list(sur.rows())[:4] == ["2 runs", "royal run", "2 trios", "-"]
    assert (sur.totals(), "Any of 7 contracts" in sur.text) == ([0, 1, 0, 2, 0], True)


async def test_the_houses_values_wild_cards_and_bonus_are_used(memory, autojump_clock, table):
    settings = ("values.JK 50", "wild 2H 2D", "wild_cost 20", "bonus -10")
    norte, sur, este, oeste = await table(settings=settings)
    await sur.tap_cards("2♥♦", "2♠♣", "★")
    await este.write("Este", este.keypad.ways_out[1][1])
    await norte.type("points Norte 2 K")
    assert "2h" in norte.scene.reply.text
    await norte.type("points Norte 2h K")
    await oeste.tap_cards("3")
    assert sur.totals() == [30, 72, -10, 3]
    await norte.type("set bonus -25")
    assert norte.scene.reply.text.startswith("The rules cannot change")


async def test_a_hand_that_two_people_write_is_not_taken_for_two_hands(
    memory, autojump_clock, table, monkeypatch
):
    norte, sur, este, _ = await table("clasica")
    await sur.tap("winner", "Oeste")
    await este.tap("winner", "Oeste")
    assert "Sur has just written the same for hand 1" in este.scene.question.text
    assert sur.totals() == [0, 0, 0, 1]
    monkeypatch.setattr(pads, "JUST_NOW_SECONDS", 0)
    await norte.type("points Oeste 0")
    assert sur.totals() == [0, 0, 0, 2]


@pytest.mark.parametrize(
    ("line", "player", "rest"),
    [
        ("maria jose 3 4", "María José Norte", "3 4"),
        ("María Paz K", "María Paz Sur", "K"),
        ("maría paz sur 25", "María Paz Sur", "25"),
        ("María Paz", "María Paz Sur", ""),
        ("Este 2", "Este", "2"),
        ("Este 2 K", "Este 2", "K"),
        ("Oe Q", "Oeste", "Q"),
    ],
)
def test_the_first_words_of_a_name_are_enough(line, player, rest):
    names = ["María José Norte", "María Paz Sur", "Este", "Este 2", "Oeste"]
    assert read_player(Words("es"), line, names) == (player, rest)


async def test_a_host_runs_an_evening_from_the_waiting_room_where_they_began(
    memory, autojump_clock
):
    norte = await Typist(memory, "Norte").arrive()
    for line in ("create mesa", "organise Martes", "enrol Sur, Este", "evening", "enrol Oeste"):
        await norte.type(line)
        assert norte.scene.reply is None, line
    assert norte.scene.place == "waiting_room"
    assert [it.name for it in norte.session.club.evenings[0].members][1:] == [
        "Sur",
        "Este",
        "Oeste",
    ]
    for line in ("standings", "results", "person"):
        await norte.type(line)
        assert norte.scene.page.name == line


async def test_leaving_a_scorepad_does_not_lead_back_to_a_finished_game(memory, autojump_clock):
    norte = await Phone(
        memory, "Norte", Create("mesa", QUICK_RULES, size=2, bots=("easy",))
    ).arrive()
    await play_until(lambda: norte.session.game and norte.session.game.finished, norte)
    await norte.do(OpenScorepad("Norte, Sur"))
    assert norte.keypad
    await norte.tap("leave")
    assert norte.scene.place == "lobby"


async def test_two_people_writing_at_once_lose_nothing(memory, autojump_clock, table):
    norte, sur, este, oeste = await table()
    by_sur, by_este = sur.writing("Sur", "10"), este.writing("Este", "20")
    for_sur_by_oeste = oeste.writing("Sur", "30")
    for user, action in ((sur, by_sur), (este, by_este), (oeste, for_sur_by_oeste)):
        user.send(action)
    await memory.settle()
    (asked,) = (user for user in (sur, oeste) if user.scene.question)
    assert "has already written this" in asked.scene.question.text
    await asked.tap("yes")
    assert norte.rows()["2 trios"] == ("", "10" if asked is sur else "30", "20", "")
    assert f"{asked.session.name} changed" in norte.text


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        (["Sur 0", "Este 0"], "Sur has already gone out"),
        (["Sur 5", "Este 5", "Oeste 5", "Norte 5"], "nobody has gone out"),
        (["Sur jk jk jk", "Este jk jk"], "5 cards of ★"),
        (["Sur 2 3 4 5 6 7 8 9 10 J Q K A 2"], "14 cards"),
        (["Sur 1"], "add up to 1."),
        (["Sur 4500"], "add up to 4500."),
        (["Sur -10"], "add up to -10."),
    ],
)
async def test_an_impossible_hand_is_asked_about(memory, autojump_clock, table, lines, doubt):
    (norte,) = await table(phones=())
    for line in lines:
        await norte.type(f"points {line}")
    assert doubt in norte.scene.question.text
    await norte.type("no")
    assert len(norte.pad.entries) == len(lines) - 1
    await norte.type(f"points {lines[-1]}")
    await norte.type("yes")
    assert len(norte.pad.entries) == len(lines)


async def test_someone_who_leaves_comes_last_and_is_no_longer_waited_for(
    memory, autojump_clock, table
):
    (norte,) = await table(phones=())
    await norte.type("remove Este")
    for line in ("Sur 0", "Norte 10", "Oeste 20"):
        await norte.type(f"points {line}")
    await norte.type("remove sur")
    assert "Oeste deals 12 cards each. Norte starts." in norte.text
    for line in ("points Norte 0", "points Oeste 5", "finish"):
        await norte.type(line)
    assert list(norte.rows().values())[1] == ("0", "·", "5")
    assert norte.places() == [("Norte", "10"), ("Oeste", "25"), ("Sur", "retired")]
    placings = placings_of(PadSheet(norte.pad).result())
    assert game_message(Words("en"), "mesa", 0, placings, False).endswith("\n· Sur: retired")


async def test_only_players_write_and_a_watcher_sees_the_sheet_fill(memory, autojump_clock, table):
    norte, sur = await table(phones=["Sur"])
    television = await Phone(memory, "Tele").arrive()
    await television.tap("watch")
    await sur.tap_cards("A")
    assert (television.keypad, television.rows()["2 trios"]) == (None, ("", "20", "", ""))
    await television.do(sur.writing("Norte", "5"))
    assert television.scene.reply.text.startswith("Only its players")
    assert [offer.subject for offer in television.offers("i_am")] == ["Este", "Oeste"]
    await television.tap("i_am", "Este")
    await television.tap_cards("4")
    assert norte.rows()["2 trios"] == ("", "20", "4", "")


async def test_it_is_finished_another_day_and_then_is_a_past_game(memory, autojump_clock, table):
    norte, sur = await table(phones=["Sur"])
    for line in ("Sur 0", "Norte 10", "Este 30", "Oeste 20"):
        await norte.type(f"points {line}")
    for user in (norte, sur):
        user.presenter.close()
    await memory.crash()
    await trio.sleep(3 * 24 * 3600)
    memory.start()
    sur = await Phone(memory, "Sur").arrive()
    await trio.sleep(2)
    assert sur.scene.place == "lobby"
    await sur.tap("join")
    await sur.tap("finish")
    await sur.tap("yes")
    await sur.tap("leave")
    await sur.tap("results")
    assert sur.scene.page.blocks[0].items[0].detail == "Sur won (real cards, does not count)"
    await sur.tap("open")
    assert (sur.scene.page.name, sur.offers("replay")) == ("result", [])
    await sur.do(actions.ClosePage())
    assert sur.scene.page.name == "results"


async def test_a_rematch_takes_everyone_to_a_clean_sheet(memory, autojump_clock, table):
    norte, sur = await table(phones=["Sur"], settings=["hands TT"])
    for line in ("Sur 0", "Norte 10", "Este 30", "Oeste 20"):
        await norte.type(f"points {line}")
    await norte.type("correct 1 Este 35")
    assert sur.totals() == [10, 0, 35, 20]
    await sur.tap("rematch")
    assert (norte.scene.place, norte.totals(), sur.keypad.first) == ("scorepad", [0] * 4, 1)


async def test_one_opened_at_a_waiting_room_has_its_rules_and_is_seen_there(memory, autojump_clock):
    create = Create("mesa", structs.replace(QUICK_RULES, name="casa"), or_join=True)
    norte, sur = [await Phone(memory, name, create).arrive() for name in ("Norte", "Sur")]
    (opening,) = norte.offers("scorepad")
    await norte.tap("scorepad", names=opening.blanks[0].value + "Este y Oeste")
    await sur.tap("join")
    assert (sur.pad.rules.name, [it.name for it in sur.keypad.players]) == (
        "casa",
        ["Norte", "Sur", "Este", "Oeste"],
    )
    await sur.tap("leave")
    assert sur.scene.place == "waiting_room"


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("scorepad Norte Sur Este", "with commas between them"),
        ("scorepad Norte, norte", "is on the sheet already"),
        ("points Nadir 5", "Nadir"),
        ("points Sur", "After the name"),
        ("points Sur 5 banana", "banana"),
        ("points Sur 999999", "that much"),
        ("correct Sur 5", "number of the hand"),
        ("correct 4 Sur 5", "Hand 4 has not been played"),
        ("points Sur -", "no such figure"),
        ("set turn_clock 30", "only for games played on the screen"),
    ],
)
async def test_a_mistyped_line_is_explained_and_writes_nothing(memory, autojump_clock, line, reply):
    norte = await Typist(memory, "Norte").arrive()
    await norte.type("scorepad Norte, Sur")
    before = norte.pad
    await norte.type(line)
    assert (reply in norte.scene.reply.text, norte.pad) == (True, before)


async def test_it_counts_only_when_the_host_says_so(memory, autojump_clock, table, tmp_path):
    memory.store.folder = tmp_path
    (norte,) = await table(phones=(), settings=["hands TT"])
    for line in ("Sur 0", "Norte 10", "Este 30", "Oeste 20"):
        await norte.type(f"points {line}")

    async def winners():
        await norte.type("standings")
        return [it.name for it in norte.session.club.latest(ClubStandings).table.people if it.wins]

    assert await winners() == []
    mark_game(tmp_path, norte.pad.id, "counts")
    assert await winners() == ["Sur"]
    for line in ("correct 1 Sur 5", "yes", "correct 1 Este 0"):
        await norte.type(line)
    assert await winners() == ["Este"]


@pytest.mark.parametrize("rules", ["chilena", "loca", "shanghai-us", "mix"])
async def test_no_order_of_slips_breaks_a_scorepad(memory, autojump_clock, table, rules):
    """A bug on the server, or in making a scene, fails the test by itself."""
    rng, (norte, sur) = Random(rules), await table(rules, phones=["Sur"])
    names = ("Norte", "Sur", "Este", "Oeste", "Centro", "Nadir")
    for _ in range(150):
        name, figure = rng.choice(names), rng.choice(["0", "0", "15", "K 3", "0 TT", "bonus", "-"])
        lines = [f"points {name} {figure}"] * 8 + [f"correct {rng.randint(1, 3)} {name} {figure}"]
        lines.append(f"correct {max(1, PadSheet(sur.pad).hand)} {name} -")
        await norte.type(rng.choice([*lines, f"add {name}", f"remove {name}", "points nobody"]))
        while norte.scene.question:
            await norte.do(rng.choice(norte.scene.question.choices).action)
        assert sur.totals() == norte.totals()
    assert len(sur.pad.entries) >= 7


async def test_the_latest_hands_figures_can_be_erased(memory, autojump_clock, table):
    norte, sur = await table(phones=["Sur"])
    for line in ("Sur 0", "Norte 10", "Este 30", "Oeste 20", "Este 25"):
        await norte.type(f"points {line}")
    await norte.type("correct 1 Oeste -")
    assert norte.scene.reply.text.startswith("Only a figure of the latest hand")
    await norte.type("points Este -")
    assert (sur.news[-1], sur.totals()) == ('Hand 2: Norte erased "Este 25".', [10, 0, 30, 20])
    await sur.tap("erase_figure", "Oeste 20")
    await restart(memory)
    assert norte.scene.status.text == "Hand 1: still to write, Oeste."
    await norte.type("points Oeste 15")
    assert (sur.news[-1], sur.totals()) == ("Hand 1: Oeste 15. Written by Norte.", [10, 0, 30, 15])


@pytest.mark.parametrize(("written", "erased"), [("Sur 0", "Sur -"), ("nobody", "-")])
async def test_a_hands_winner_can_be_erased(memory, autojump_clock, table, written, erased):
    (norte,) = await table(phones=(), settings=["scoring wins"])
    await norte.type(f"points {written}")
    await norte.type("correct 1 Este -")
    assert PadSheet(norte.pad).hand == 1
    await norte.type(f"correct 1 {erased}")
    assert PadSheet(norte.pad).hand == 0


async def test_erasing_cannot_leave_a_hand_with_nobody_to_play_it(memory, autojump_clock):
    norte = await Typist(memory, "Norte").arrive()
    arrivals = "scorepad Sur, Este", "points Sur 5", "add Oeste", "add Nadir"
    for line in (*arrivals, "points Sur -", "remove Sur", "remove Este"):
        await norte.type(line)
    assert "one player alone" in norte.scene.reply.text
    assert (PadSheet(norte.pad).names, norte.pad.entries) == (["Este", "Oeste", "Nadir"], ())


def test_the_longest_scorepad_fits_in_one_frame():
    name, key = "Ạ" * 16, bytes(32)
    entry = PadEntry(29, 7, -MOST_POINTS, name, (52,) * MOST_LEFTOVERS, 29)
    rules = structs.replace(QUICK_RULES, hands=("T+E5",) * 30, deal=(12,) * 30)
    about = {"id": bytes(16), "server_key": key, "name": "Ạ" * 24, "started": 2**33, "opener": key}
    players = (PadPlayer(name, key, key, 1, 2),) * 8
    pad = Scorepad(**about, rules=rules, players=players, entries=(entry,) * MOST_ENTRIES)
    assert len(frame(PadShown(pad))) + MAX_CLIENT_FRAME < MAX_SERVER_FRAME  # with any rules
