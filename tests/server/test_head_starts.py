"""Starting scores follow their players round a waiting room."""

from carioca_client.files.saved_games import SavedGames
from carioca_client.session.session import Session
from carioca_protocol.system.home import home
from carioca_protocol.wire import requests
from carioca_protocol.wire.terms import TableOptions
from tests.support.club import Member
from tests.support.players import short_rules


async def test_a_head_start_outlasts_a_new_name_a_move_and_a_removal(club):
    rules = short_rules(starting_scores=[0, -50, 10])
    host = await club.arrive("Norte", requests.Create("mesa", rules, TableOptions(), None))
    child = await club.arrive("Sur", requests.Join("mesa"))
    await club.arrive("Este", requests.Join("mesa"))
    renamed = Member("Oeste", plays=False)
    renamed.open = lambda entry: renamed.use(
        Session("Oeste", lambda: child.session.key, SavedGames(home()), entry)
    )
    await club.arrive(renamed, requests.Join("mesa"))
    assert host.table.seats[1].name == "Oeste"
    await club.ask(host, requests.MoveSeat("Oeste", 0))
    await club.ask(host, requests.RemoveSeat("Este"))
    await club.ask(host, requests.Start())
    assert host.game.referee.sheet.totals == [-50, 0]
