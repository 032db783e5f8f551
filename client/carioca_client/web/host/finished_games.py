"""The server's finished games and those who played them, read when the host asks."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import trio
from msgspec import structs

from carioca_client.files.server_games import ServerGames, has_games
from carioca_client.presenter.host.desk import ListedGame
from carioca_client.presenter.seam import host_actions
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint
from carioca_protocol.log.records import open_log
from carioca_protocol.standings.marks import Mark
from carioca_protocol.standings.people import People
from carioca_protocol.system.marks_file import load_marks, mark_game, marks_files
from carioca_protocol.system.people_file import load_people, people_files


@dataclass
class PastPlayer:
    """A person in the standings, whose several keys the list of people may have joined."""

    key: str  # the fingerprint that they last played with
    name: str
    last_played: float
    games: int = 0


class _Game(NamedTuple):
    listed: ListedGame
    keys: dict[str, str]  # each person's name in it, by fingerprint


class FinishedGames:
    def __init__(
        self, settings: GatewaySettings, nursery: trio.Nursery, changed: Callable[[], None]
    ) -> None:
        self.listed: tuple[ListedGame, ...] | None = None  # the latest first
        self.players: dict[str, PastPlayer] = {}  # by each of their keys
        self._folder = settings.hosted.folder if settings.hosted else None
        self._language, self._nursery, self._changed = settings.language, nursery, changed
        self._games: list[_Game] = []
        self._is_reading = False

    def read(self, order: host_actions.ReadGames) -> None:
        if self._folder is None:
            self.listed = ()
        elif not self._is_reading:
            self.listed, self._is_reading = None, True
            self._nursery.start_soon(self._read, self._folder)

    def mark(self, order: host_actions.MarkGame) -> None:
        listed = self.listed or ()
        game = next((game for game in listed if game.id == order.game), None)
        if game is None or self._folder is None:
            raise Refusal("no_such_game")
        mark: Mark | None
        if game.real_cards:
            mark = "counts" if order.counts else "friendly"
        else:
            mark = None if order.counts else "friendly"
        mark_game(self._folder, bytes.fromhex(game.id), mark)
        self.listed = tuple(structs.replace(it, mark=mark) if it is game else it for it in listed)

    def regroup(self) -> None:
        """Go by the list of people as it is now."""
        declared: People = {}
        with suppress(Refusal, OSError):  # the server's console reports a faulty list
            declared = load_people(people_files(self._folder)) if self._folder else {}
        players: dict[str, PastPlayer] = {}
        by_name: dict[str, PastPlayer] = {}
        for game in self._games:
            for key, name in game.keys.items():
                if key not in players:
                    player = PastPlayer(key, declared.get(key, name), game.listed.started)
                    if key in declared:
                        player = by_name.setdefault(player.name, player)
                    players[key] = player
                players[key].games += 1
        self.players = players | {key: by_name[it] for key, it in declared.items() if it in by_name}

    async def _read(self, folder: Path) -> None:
        try:
            self._games = await trio.to_thread.run_sync(
                _games_in, folder, self._language, abandon_on_cancel=True
            )
        except (Refusal, OSError) as why:
            logging.warning("The server's games could not be read: %s", why)
        self.regroup()
        self.listed, self._is_reading = tuple(game.listed for game in self._games), False
        self._changed()


def _games_in(folder: Path, language: str) -> list[_Game]:
    """Only each log's header is read: to choose a game, nobody needs it audited."""
    marks = load_marks(marks_files(folder))
    games = []
    for game in ServerGames(folder, language) if has_games(folder) else ():
        with suppress(Refusal):  # a damaged game counts for nobody
            if game.finished:
                header, _ = open_log(game.log)
                names = tuple(seat.name for seat in header.seats)
                mark = marks.get(game.game_id)
                listed = ListedGame(
                    game.game_id.hex(), header.table, header.started, names, False, mark
                )
                keys = {fingerprint(seat.key): seat.name for seat in header.seats if seat.key}
                games.append(_Game(listed, keys))
    return sorted(games, key=lambda game: game.listed.started, reverse=True)
