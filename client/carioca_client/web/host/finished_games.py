"""The server's finished games and those who played them, read when the host asks."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio
from msgspec import structs

from carioca_client.files.server_games import has_games
from carioca_client.presenter.host.desk import ListedGame
from carioca_client.presenter.seam import host_actions
from carioca_client.web.settings import GatewaySettings
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint
from carioca_protocol.standings.marks import Mark
from carioca_protocol.standings.people import People
from carioca_protocol.system.marks_file import mark_game
from carioca_protocol.system.people_file import load_people, people_files
from carioca_protocol.system.workers import WorkerPool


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
        if self._folder is None or not has_games(self._folder):
            self.listed = ()
        elif not self._is_reading:
            self.listed, self._is_reading = None, True
            self._nursery.start_soon(self._read, self._folder)

    def mark(self, order: host_actions.MarkGame) -> None:
        listed = self.listed or ()
        game = next((game for game in listed if game.id == order.game), None)
        if game is None or self._folder is None:
            raise Refusal("no_such_game")
        counting: Mark | None = "counts" if game.real_cards else None
        mark_game(self._folder, bytes.fromhex(game.id), counting if order.counts else "friendly")
        marked = structs.replace(game, why_not_counted=None if order.counts else "friendly")
        self.listed = tuple(marked if each is game else each for each in listed)

    def regroup(self) -> None:
        """Work out `players` again, by the server's list of people as it is now."""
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
                _read_apart, folder, self._language, abandon_on_cancel=True
            )
        except (Refusal, OSError, BrokenExecutor) as why:
            logging.warning("The server's games could not be read: %s", why)
        self.regroup()
        self.listed, self._is_reading = tuple(game.listed for game in self._games), False
        self._changed()


def _read_apart(folder: Path, language: str) -> list[_Game]:
    """In a process of its own: a club's years of games must not hold up anyone's move."""
    with closing(WorkerPool(1)) as pool:
        return pool.submit(partial(_games_in, folder, language)).result()


def _games_in(folder: Path, language: str) -> list[_Game]:
    from carioca_client.records.standings.past_games import past_games  # only the worker needs it
    from carioca_client.records.standings.sources import sources_named

    games = []
    for game in reversed(past_games(Words(language), sources_named([str(folder)]), None)):
        if result := game.result:
            listed = ListedGame(
                result.game_id.hex(),
                result.table,
                result.started,
                game.names,
                result.real_cards,
                game.why_not_counted,
            )
            keys = {fingerprint(share.key): share.name for share in result.shares if share.key}
            games.append(_Game(listed, keys))
    return games
