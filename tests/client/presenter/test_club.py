"""Standings, past games and evenings, through scenes and actions alone."""

import pytest
import trio

from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Grid, Heading
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.words.front_ends import Medium
from carioca_client.words.narration import listed
from carioca_protocol.wire import requests
from tests.support.languages import ENGLISH
from tests.support.members import QUICK_RULES, ClubMember, play_out
from tests.support.players import Player
from tests.support.scenes import SceneUser


@pytest.fixture
def arrive(memory):
    async def arrive(name, language="en", first_table=None, medium=Medium.TOUCH):
        user = SceneUser(memory, name, language, first_table, medium)
        user.player = Player(name, plays=False)
        user.player.use(user.session)
        return await user.arrive()

    return arrive


async def finish(*users):
    await play_out([user.player for user in users])
    for user in users:
        await user.do(actions.ClosePage())


def grids(page):
    found = (block for block in page.blocks if isinstance(block, Grid))
    return [{row.label: row.cells for row in grid.rows} for grid in found]


def steps(user):
    return [offer.name for offer in user.scene.steps]


async def organised(arrive, others, size="2", rounds="2"):
    """With the rules that the organiser had set at a table."""
    norte = await arrive("Norte", first_table=requests.Create("reglas", QUICK_RULES))
    await norte.tap("organise", name="Martes", size=size, rounds=rounds)
    await norte.tap("leave")
    await norte.tap("yes")
    members = [await arrive(name, "es") for name in others]
    for member in members:
        await member.tap("sign_up")
    return norte, *members


async def test_an_evening_from_signing_up_to_its_winner(memory, autojump_clock, arrive):
    everyone = norte, sur, *_ = await organised(arrive, ["Sur", "Este", "Oeste"])
    assert sur.scene.status.text.startswith("Hay 4 personas inscritas. Cuando Norte sortee")
    assert (steps(norte), steps(sur)) == (["next_round"], [])
    await norte.tap("next_round")
    assert {user.scene.place for user in everyone} == {"game"}
    await finish(*everyone)
    assert sur.scene.status.text.startswith("Terminó la ronda 1 de 2.")
    assert sorted(cells[0] for cells in grids(sur.scene.room)[0].values()) == ["0", "0", "12", "12"]
    assert (steps(norte), steps(sur)) == (["next_round"], [])
    await norte.tap("next_round")
    await finish(*everyone)
    winners = [name[3:] for name in grids(norte.scene.room)[0] if name.startswith("1. ")]
    assert norte.scene.status.text == f"{listed(ENGLISH, winners)} won the evening!"
    assert steps(norte) == ["rematch"]


async def test_the_organiser_is_told_who_would_be_left_out(memory, autojump_clock, arrive):
    norte, sur, este = await organised(arrive, ["Sur", "Este"])
    este.presenter.close()
    await trio.sleep(2)
    await norte.tap("next_round")
    assert norte.scene.question.text.startswith("Este is not connected.")
    await norte.tap("no")
    await norte.tap("strike", name="este")
    await norte.tap("yes")
    await norte.tap("next_round")
    assert sur.scene.place == "game"


async def test_someone_back_in_a_new_window_is_called_to_their_table(
    memory, autojump_clock, arrive
):
    norte, sur = await organised(arrive, ["Sur"])
    sur.presenter.close()
    sur = await arrive("Sur")
    await norte.tap("next_round")
    assert (norte.scene.place, steps(norte)) == ("waiting_room", [])
    assert norte.scene.status.text.startswith("Waiting for Sur.")
    assert (steps(sur), sur.scene.cue.name) == (["go"], "turn")
    await sur.tap("go")
    assert (norte.scene.place, sur.scene.place) == ("game", "game")


async def test_a_late_arrival_can_watch_a_table_and_is_drawn_next(memory, autojump_clock, arrive):
    norte, sur = await organised(arrive, ["Sur"], size="4")
    await norte.tap("next_round")
    este = await arrive("Este")
    await este.tap("sign_up")
    await este.tap("watch", "Martes 1.1")
    assert (este.scene.place, este.scene.hand) == ("game", None)
    await finish(norte, sur)
    await norte.tap("next_round")
    assert este.scene.hand is not None


async def test_those_in_the_hosts_waiting_room_can_hold_an_evening(memory, autojump_clock, arrive):
    create = requests.Create("mesa", QUICK_RULES, or_join=True)
    norte, sur = [await arrive(name, first_table=create) for name in ("Norte", "Sur")]
    await norte.tap("organise", name="Martes", size="4", rounds="1", rules="corta")
    await trio.sleep(2)
    await sur.tap("sign_up")
    await norte.tap("next_round")
    assert (sur.scene.place, sur.session.table.rules.name) == ("game", "corta")
    assert sur.session.table.rules.hand_count == 7


async def test_standings_past_games_and_a_rematchs_tally(memory, autojump_clock, arrive):
    create = requests.Create("mesa", QUICK_RULES, size=2, or_join=True)
    norte, sur = [await arrive(name, first_table=create) for name in ("Norte", "Sur")]
    await finish(norte, sur)
    for user in (norte, sur):
        await user.tap("rematch")
    await finish(norte, sur)
    assert Heading("After 2 games") in sur.scene.room.blocks
    assert sum(int(wins) for wins, _ in grids(sur.scene.room)[0].values()) == 2

    await sur.tap("leave")
    await sur.tap("standings")
    assert [cells[2] for cells in grids(sur.scene.page)[0].values()] == ["2", "2"]
    await sur.tap("standings", "year")
    assert sur.scene.page.title == "Standings for 2027"

    memory.storage_of("Sur").logs.clear()
    await sur.tap("results")
    games, scores = sur.scene.page.blocks[::2], sur.scene.page.blocks[1::2]
    assert [game.items[0].detail for game in games] == [
        f"{each.items[0].title} won" for each in scores
    ]
    await sur.tap("open", "2")
    assert scores[1] in sur.scene.page.blocks
    assert sorted(item.title for item in scores[1].items) == ["Norte", "Sur"]
    assert all(item.detail.isdecimal() for item in scores[1].items)
    (replay,) = sur.offers("replay")
    assert memory.storage_of("Sur").copies_of(bytes.fromhex(replay.action.game))


@pytest.mark.parametrize("medium", [Medium.SCREEN, Medium.PLAIN])
async def test_the_organisers_typed_commands(memory, autojump_clock, arrive, medium):
    norte = await arrive("Norte", "es", medium=medium)

    async def typed(line):
        Interpreter(norte.presenter).enter(line)
        await memory.settle()
        return norte.scene

    await typed("preparar Final corta")
    await typed("levantarse")
    await trio.sleep(200)
    await typed("mesas")
    assert [(it.name, it.rules) for it in norte.session.tables] == [("Final", "corta")]
    assert "Las mesas son de 2 a 8" in (await typed("organizar Martes 13, 9")).reply.text
    await typed("organizar Martes 13, 3, 2, corta")
    (evening,) = norte.session.club.evenings
    assert (evening.name, evening.size, evening.rounds, evening.rules) == (
        "Martes 13",
        3,
        2,
        "corta",
    )
    await (await ClubMember(memory, "Sur").arrive()).sign_up(evening)
    assert (await typed("posiciones año")).page.title == "Tabla de posiciones de 2027"
    assert (await typed("sortear")).place == "game"
