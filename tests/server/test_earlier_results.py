"""Listing the games of a folder that no server has opened since 0.2.0."""

import shutil
from pathlib import Path

from carioca_client.files.server_games import ServerGames
from carioca_protocol.standings.copies import check
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.table import placings_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.2.0" / "server"


def as_listed(game):
    points = [(share.key, share.hands, share.points) for share in game.shares]
    about = game.order, game.server_key, game.table, game.rules, game.confirmed
    return about, points, placings_of(game), ClubLists().why_not_counted(game)


def test_only_a_game_with_a_vote_or_a_retirement_needs_an_audit(tmp_path):
    games = ServerGames(shutil.copytree(RELEASED, tmp_path / "server"), "en")
    with_a_retirement, plain = (game for game in games if game.finished)
    assert check(with_a_retirement.log).result.retired
    assert with_a_retirement.result is None
    assert as_listed(plain.result) == as_listed(check(plain.log).result)
