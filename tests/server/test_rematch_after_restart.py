"""A finished game remembers its rematch, for a player who comes back to it late."""

from carioca_protocol.wire.requests import Create, Join, Leave, Rematch, Start
from tests.support.players import short_rules


async def finished_game(club):
    norte = await club.arrive("Norte", Create("mesa", short_rules(), bots=("easy",)))
    sur = await club.arrive("Sur", Join("mesa"))
    await club.ask(norte, Start())
    await club.play_out(norte, sur)
    return norte, sur


async def come_back_after_a_restart(club, member):
    game_id = member.table.game_id
    await club.crash()
    await club.start()
    await club.wait(5)
    await club.ask(member, Join(game_id=game_id))


async def test_a_rematch_that_is_waiting_is_joined(club):
    norte, sur = await finished_game(club)
    (finished,) = club.server.services.store.latest()
    await club.wait(5)
    await club.ask(norte, Rematch())
    await come_back_after_a_restart(club, sur)
    told_of_it = sur.table.rematch
    await club.ask(sur, Rematch())
    assert sur.table.game_id == norte.table.game_id
    assert (told_of_it, sur.table.rematch) == (True, False)
    assert club.server.services.store.latest()[1:] == [finished]  # with the date that it had


async def test_a_rematch_that_began_and_was_left_is_found(club):
    norte, sur = await finished_game(club)
    await club.ask(norte, Rematch())
    await club.ask(norte, Start())
    rematch = norte.table.game_id
    await club.leave(norte)
    await come_back_after_a_restart(club, sur)
    await club.ask(sur, Rematch())
    assert sur.table.game_id == rematch


async def test_a_rematch_that_was_given_up_is_opened_anew(club):
    norte, sur = await finished_game(club)
    await club.ask(norte, Rematch())
    await club.ask(norte, Leave())
    await club.wait(60)
    await come_back_after_a_restart(club, sur)
    assert await club.ask(sur, Rematch()) is None
    assert [seat.name for seat in sur.table.seats] == ["Sur", "Bot 1"]
