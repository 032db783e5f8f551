"""Finished games that have no result stored, as after an upgrade. A worker audits them."""

import sqlite3
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from carioca_protocol.standings.results import GameResult
from carioca_server.club.club_store import ClubStore
from carioca_server.storage.store import GameDamaged, Stored
from carioca_server.tables.services import Services

GAMES_AT_ONCE = 16

Results = list[GameResult | None]


class Audited(NamedTuple):
    series: bytes  # as in the game's set-up
    result: GameResult


class Backlog:
    def __init__(
        self,
        services: Services,
        club_store: ClubStore,
        count: Callable[[list[Audited]], None],
    ) -> None:
        """`count` is called after each batch, with those of its results that are valid."""
        self._services, self._club_store, self._count = services, club_store, count
        self._waiting: dict[bytes, None] = {}  # games' ids, in the order to audit them
        self._batch: list[bytes] = []

    @property
    def size(self) -> int:
        return len(self._waiting)

    def add(self, game_id: bytes) -> None:
        self._waiting[game_id] = None

    def proceed(self) -> None:
        if self._waiting and not self._batch:
            self._batch = list(islice(self._waiting, GAMES_AT_ONCE))
            games = list(filter(None, map(self._load, self._batch)))
            job = partial(_results_of, [game.log for game in games])
            self._services.thinkers.run(job, partial(self._save, games))

    def _load(self, game_id: bytes) -> Stored | None:
        try:
            return self._services.store.load(game_id)
        except (GameDamaged, sqlite3.DatabaseError):
            self._services.console.log("not_counted", game=game_id.hex())
            return None

    def _save(self, games: list[Stored], results: Results | None) -> None:
        valid = []
        for game, result in zip(games, results or [None] * len(games), strict=True):
            if result:
                self._club_store.save_result(game.number, game.setup, result)
                valid.append(Audited(game.setup.series, result))
            else:
                self._services.console.log("not_counted", game=game.setup.game_id.hex())
        self._services.outbox.when_saved(partial(self._finish, valid))

    def _finish(self, valid: list[Audited]) -> None:
        for game_id in self._batch:
            del self._waiting[game_id]
        self._batch = []
        self._count(valid)
        self.proceed()


def _results_of(logs: list[bytes]) -> Results:
    from carioca_protocol.standings.copies import check  # only the worker needs the audit

    return [check(log).result for log in logs]
