"""Keeping the server's history up to date, from its database, its games and the host's lists."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from carioca_engine.refusal import Refusal
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.results import GameResult
from carioca_protocol.system.marks_file import load_marks, marks_files
from carioca_protocol.system.people_file import load_people, people_files
from carioca_server.club.backlog import Audited, Backlog
from carioca_server.club.club_store import ClubStore
from carioca_server.club.history import ClubHistory
from carioca_server.tables.services import Services


class Ledger:
    """The stored results are read as the server starts, when no table is waiting."""

    def __init__(
        self,
        services: Services,
        club_store: ClubStore,
        folder: Path | None,
        on_audited: Callable[[list[Audited]], None],
    ) -> None:
        """`folder` may hold the host's lists. `on_audited` is given the backlog's results."""
        self.history = ClubHistory()
        self.entries: list[GameResult] = []  # all that the history has taken in, in order
        self.players: set[tuple[str, bytes]] = set()  # each name and key that has a result
        self.backlog = Backlog(services, club_store, on_audited)
        self._console, self._folder = services.console, folder
        self._files_read: list[tuple[Path, int, int]] = []  # with their times and sizes
        self.read_lists()
        self._read_results(club_store)
        self.backlog.proceed()

    @property
    def lists(self) -> ClubLists:
        return self.history.lists

    def count(self, result: GameResult) -> None:
        """Take in a new game, or the corrected result of a real-card game."""
        self.entries.append(result)
        self.history.count(result)
        self.players.update((share.name, share.key) for share in result.shares if share.key)

    def read_lists(self) -> None:
        """Read the list of people and the marks if they have changed. A faulty one is ignored."""
        if self._folder is None:
            return
        try:
            people, marks = people_files(self._folder), marks_files(self._folder)
            files = [(it, it.stat().st_mtime_ns, it.stat().st_size) for it in people + marks]
        except OSError:
            return  # one is being replaced
        if files == self._files_read:
            return
        self._files_read, declared, marked = files, self.lists.people, self.lists.marks
        try:
            declared = load_people(people)
        except (Refusal, OSError):
            self._console.log("bad_people", folder=self._folder)
        try:
            marked = load_marks(marks)
        except (Refusal, OSError):
            self._console.log("bad_marks", folder=self._folder)
        self.history.use(ClubLists(declared, marked))

    def _read_results(self, club_store: ClubStore) -> None:
        for game_id in club_store.without_results():
            self.backlog.add(game_id)
        try:
            for game_id, result in club_store.results().items():
                if result:
                    self.count(result)
                else:
                    self.backlog.add(game_id)
        except sqlite3.DatabaseError as error:  # the games to come still count
            self._console.log_bug("standings", error)
