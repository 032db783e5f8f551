"""Games' results made up for the standings, with no game played."""

from contextlib import closing

from carioca_engine.rules.presets import preset
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.standings.results import GameResult, Share, result_to_store
from carioca_protocol.standings.stars import EveningRecord, Stars
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.storage.store import Changes, Stage, Store
from tests.support.signed_games import SERVER_KEY, key_of


def fingerprint_of(name):
    return fingerprint(public_key(key_of(name)))


def result(started, confirmed=True, **places):
    """Each keyword is a person or the `easy` bot. `Sur_phone` is another key of the name Sur."""
    shares = []
    for seat, (name, place) in enumerate(places.items()):
        who = (
            (name, None, name)
            if name == "easy"
            else (name.split("_")[0], public_key(key_of(name)), None)
        )
        shares.append(Share(seat, *who, place, hands=2, points=20 * place))
    about = started.to_bytes(16), public_key(SERVER_KEY), started, "mesa", "chilena", ("TT", "TE")
    return GameResult(*about, tuple(share.points for share in shares), tuple(shares), confirmed)


def stars_of(lists, games):
    """As if those games were one evening."""
    by_id = {game.game_id: game for game in games}
    evening = EveningRecord(bytes(16), b"", "Martes", 0, tuple(by_id), ended=True, updated=0)
    return Stars.of_evening(lists, evening, by_id)


def store_results(store, games):
    """As if they had been played on that server, but for their logs."""
    changes = Changes()
    for number, game in enumerate(games, 1):
        setup = Setup(game.game_id, game.table, preset("chilena"), TableOptions(), None, b"", [])
        changes.save_setup(number, setup, Stage.FINISHED)
        changes.add("INSERT INTO results VALUES (?, NULL, ?)", number, result_to_store(game))
    store.commit(changes)


def store_games(folder, games):
    """Each log and its result, as a server keeps them once the game has ended."""
    changes = Changes()
    for number, (log, game) in enumerate(games, 1):
        places = [SeatSetup(share.name, share.key) for share in game.shares]
        rules, size = preset("chilena"), len(places)
        setup = Setup(game.game_id, game.table, rules, TableOptions(), size, b"", places)
        changes.finish(number, setup, log)
        changes.add("INSERT INTO results VALUES (?, NULL, ?)", number, result_to_store(game))
    with closing(Store(folder)) as store:
        store.commit(changes)
