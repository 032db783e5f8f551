"""In plain mode a page is printed and gone, and what it offers can still be typed."""

import pytest

from carioca_client.terminal.printer import Printer
from carioca_client.words.front_ends import Medium
from carioca_protocol.wire.club_requests import DrawRound
from carioca_protocol.wire.requests import Create, Leave, Rematch
from tests.support.members import QUICK_RULES, ClubMember, evening_of, play_out
from tests.support.scenes import SceneUser


class Reader(SceneUser):
    def __init__(self, memory, capsys):
        super().__init__(memory, "Este", medium=Medium.PLAIN)
        self.printer, self._capsys = Printer(self.presenter), capsys

    async def types(self, *lines):
        """What the last line printed."""
        for line in lines:
            self._capsys.readouterr()
            self.printer.enter(line)
            await self._memory.settle()
        return self._capsys.readouterr().out

    async def starts_a_game(self, name):
        await self.types(f"create {name}", "bot", "start")
        return self.session.table.game_id


@pytest.fixture
def este(memory, capsys):
    return Reader(memory, capsys)


async def test_a_game_put_away_is_found_though_another_has_its_name(este, autojump_clock):
    await este.arrive()
    put_away = await este.starts_a_game("mesa")
    await este.types("shelve", "yes")
    await este.starts_a_game("mesa")
    assert "[shelved]" in await este.types("leave", "yes", "tables", "unfinished")
    assert "== Games put away ==" in await este.types("help shelved", "shelved")
    await este.types("continue mesa")
    assert este.session.table.game_id == put_away


async def test_once_the_lobby_is_printed_again_its_own_offers_come_first(este, autojump_clock):
    await este.arrive()
    await este.starts_a_game("mesa")
    await este.types("shelve", "yes")
    in_the_lobby = await este.starts_a_game("mesa")
    await este.types("leave", "yes", "tables", "unfinished", "shelved")
    este.printer.print_page(este.scene.room, is_room=True)
    await este.types("continue mesa")
    assert este.session.table.game_id == in_the_lobby


async def test_older_games_are_listed(este, autojump_clock):
    await este.arrive()
    for _ in range(31):
        await este.starts_a_game("mesa")
        await este.types("shelve", "yes")
        autojump_clock.jump(5)
    assert "[older]" in await este.types("unfinished", "shelved")
    assert (await este.types("older")).count("mesa") == 1


async def test_one_past_game_after_another_is_opened_from_one_list(este, memory, autojump_clock):
    player = await ClubMember(memory, "Este").arrive(
        Create("mesa", QUICK_RULES, size=2, bots=("easy",))
    )
    await play_out([player])
    await player.ask(Rematch())
    await play_out([player])
    await player.ask(Leave())
    await player.go_home()
    await este.arrive()
    assert "[replay]" in await este.types("results", "open 1")
    assert "[replay]" in await este.types("open 2")


async def test_an_evenings_page_offers_what_holds_now(este, memory, autojump_clock):
    norte, _ = await evening_of(memory, 2)
    await este.arrive()
    await este.types("evening", "signup")
    assert norte.evening.members[-1].name == "Este"
    await norte.ask(DrawRound(norte.evening.id, 1))
    assert "[dropout]" in await este.types("evening")
    await este.types("dropout", "yes")
    assert norte.evening.members[-1].attendance == "withdrawn"


async def test_a_pages_offers_stay_behind_when_the_player_goes_to_a_table(este, autojump_clock):
    await este.arrive()
    assert "cannot be used now" in await este.types("unfinished", "create", "shelved")


async def test_leaving_the_lesson_prints_the_lobby_again(este, autojump_clock):
    await este.arrive()
    assert "1/7" in await este.types("tutorial")
    printed = await este.types("leave")
    assert "== Lobby ==" in printed
    assert "You can type" in printed
