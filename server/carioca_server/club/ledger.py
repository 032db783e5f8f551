"""The results of all the server's games, and the standings that they add up to."""

import sqlite3
import time
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from pathlib import Path

from carioca_engine.refusal import Refusal
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.reckoning import Standings
from carioca_protocol.standings.results import GameResult
from carioca_protocol.system.marks_file import load_marks, marks_files
from carioca_protocol.system.people_file import load_people, people_files
from carioca_server.club.backlog import Audited, Backlog
from carioca_server.club.records import ClubRecords
from carioca_server.tables.services import Services


class Ledger:
    """Results are read when first needed, and from then on kept up to date in memory."""

    def __init__(
        self,
        services: Services,
        records: ClubRecords,
        folder: Path | None,
        on_audited: Callable[[list[Audited]], None],
    ) -> None:
        """`folder` may hold the host's lists. `on_audited` is given the backlog's results."""
        self.lists = ClubLists()
        self.backlog = Backlog(services, records, on_audited)
        self._console, self._records, self._folder = services.console, records, folder
        self._files_read: list[tuple[Path, int, int]] = []  # with their times and sizes
        self._games: dict[bytes, GameResult] = {}  # only the new ones, until `games` is read
        self._standings: dict[int | None, Standings] = {}  # by year, and None for all time
        self.read_lists()
        for game_id in records.without_results():
            self.backlog.add(game_id)
        self.backlog.proceed()

    @cached_property
    def games(self) -> dict[bytes, GameResult]:
        """Every finished game that has a result, whether or not it counts, by its id."""
        games = {}
        try:
            for game_id, result in self._records.results().items():
                if result:
                    games[game_id] = result
                else:
                    self.backlog.add(game_id)
        except sqlite3.DatabaseError as error:  # the games to come still count
            self._console.log_bug("standings", error)
        self._games = games | self._games
        return self._games

    def count(self, result: GameResult) -> None:
        """Take in a new game, or the corrected result of a real-card game."""
        if result.game_id in self._games:
            self._standings.clear()
        self._games[result.game_id] = result
        for year, standings in self._standings.items():
            if self._counts(result, year):
                standings.add(result)

    def standings(self, year: int | None) -> Standings:
        if year not in self._standings:
            counted = (game for game in self.games.values() if self._counts(game, year))
            self._standings[year] = Standings(self.lists, counted)
        return self._standings[year]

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
        self.lists = ClubLists(declared, marked)
        self._standings.clear()

    def _counts(self, game: GameResult, year: int | None) -> bool:
        return is_in_year(game.started, year) and self.lists.why_not_counted(game) is None


def year_asked_for(this_year: bool) -> int | None:
    return datetime.fromtimestamp(time.time()).year if this_year else None


def is_in_year(moment: int, year: int | None) -> bool:
    return year is None or datetime.fromtimestamp(moment).year == year
