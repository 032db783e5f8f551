"""The results of a server's games, and the answers that they give to questions about the past.

It touches nothing else of the server, so a worker process can keep a copy: see `enquiries`.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.person import record_of
from carioca_protocol.standings.reckoning import Standings, shares_by_person
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import EveningRecord, Stars
from carioca_protocol.standings.table import placings_of, star_placings, table_of
from carioca_protocol.wire import club_messages
from carioca_protocol.wire.club_messages import MAX_MEMBERS, PastResult
from carioca_protocol.wire.club_requests import AskPerson, AskResults, AskStandings
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.standings import StandingsLine
from carioca_server.storage.store import GAMES_LISTED, Listed

PEOPLE_SENT = 100

LongQuestion = AskStandings | AskPerson | AskResults  # each goes through all the games


class Enquiry(NamedTuple):
    """A question, with all that its answer needs beyond the results."""

    question: LongQuestion
    reader: bytes  # the key of whoever asks
    this_year: int
    evenings: list[EveningRecord]
    with_logs: list[Listed]  # the finished games whose logs the reader may fetch
    unaudited: int  # how many finished games have no result yet


class _Season(NamedTuple):
    evenings: list[EveningRecord]  # that it was added up from
    stars: Stars


class ClubHistory:
    """Its tables are added up when first asked for, and kept until they would change."""

    def __init__(self) -> None:
        self.lists = ClubLists()
        self.games: dict[bytes, GameResult] = {}  # by id, whether or not they count
        self._standings: dict[int | None, Standings] = {}  # by year, and None for all time
        self._seasons: dict[int | None, _Season] = {}  # likewise

    def count(self, result: GameResult) -> None:
        """Take in a new game, or the corrected result of a real-card game."""
        if result.game_id in self.games:
            self._standings.clear()
        self._seasons.clear()
        self.games[result.game_id] = result
        for year, standings in self._standings.items():
            if self._counts(result, year):
                standings.add(result)

    def use(self, lists: ClubLists) -> None:
        if (lists.people, lists.marks) != (self.lists.people, self.lists.marks):
            self.lists = lists
            self._standings.clear()
            self._seasons.clear()

    def answer(self, enquiry: Enquiry) -> club_messages.ClubMessage:
        question = enquiry.question
        if isinstance(question, AskResults):
            return self._results(enquiry, question.skip)
        year = enquiry.this_year if question.this_year else None
        if isinstance(question, AskPerson):
            return self._person(enquiry.reader, question, year)
        if question.evenings:
            season = self._season(enquiry.evenings, year)
            table = table_of(season, PEOPLE_SENT, enquiry.reader)
            return club_messages.ClubStandings(year, table, enquiry.unaudited, season.evenings)
        table = table_of(self._standings_of(year), PEOPLE_SENT, enquiry.reader)
        return club_messages.ClubStandings(year, table, enquiry.unaudited)

    def evening_result(self, evening: EveningRecord, reader: bytes) -> club_messages.EveningResult:
        table = table_of(self._stars_of(evening), MAX_MEMBERS, reader)
        return club_messages.EveningResult(self._past_evening(evening), table)

    def _standings_of(self, year: int | None) -> Standings:
        if year not in self._standings:
            counted = (game for game in self.games.values() if self._counts(game, year))
            self._standings[year] = Standings(self.lists, counted)
        return self._standings[year]

    def _counts(self, game: GameResult, year: int | None) -> bool:
        return _is_in_year(game.started, year) and self.lists.why_not_counted(game) is None

    def _season(self, evenings: list[EveningRecord], year: int | None) -> Stars:
        if year not in self._seasons or self._seasons[year].evenings != evenings:
            stars = Stars(self.lists)
            for evening in evenings:
                if _is_in_year(evening.started, year):
                    stars.add_to_season(evening, self.games)
            self._seasons[year] = _Season(evenings, stars)
        return self._seasons[year].stars

    def _person(
        self, reader: bytes, asked: AskPerson, year: int | None
    ) -> club_messages.PersonShown:
        standings = self._standings_of(year)
        lines = table_of(standings, None, reader).people
        if (line := _line_asked_for(asked, lines)) is None:
            return club_messages.PersonShown(year, None, None)
        who = standings.ranked()[lines.index(line)].totals.who
        return club_messages.PersonShown(year, line, record_of(standings, who))

    def _results(self, enquiry: Enquiry, skip: int) -> club_messages.Results:
        """The games of all of the reader's keys, and the evenings that had one of those games."""
        games, me = self.games, self.lists.person_with(enquiry.reader)
        with_logs = {game.game_id: game for game in enquiry.with_logs}
        own = {
            game_id: game
            for game_id, game in games.items()
            if game_id in with_logs or me in shares_by_person(self.lists, game)
        }
        # Each has its time, and is made in full only if it is on the page asked for.
        listed: list[tuple[int, Callable[[], PastResult]]] = [
            (game.started, partial(self._past_game, game, has_log=game_id in with_logs))
            for game_id, game in own.items()
        ]
        for game_id, unaudited in with_logs.items():
            if game_id not in games:
                listed.append((unaudited.updated, partial(_past_unaudited, unaudited)))
        for evening in enquiry.evenings:
            if evening.ended and any(game_id in own for game_id in evening.games):
                last_began = max(game.started for game in evening.results_among(games))
                listed.append((last_began, partial(self._past_evening, evening)))
        latest_first = sorted(listed, key=lambda it: it[0])[::-1]
        page = tuple(make() for _, make in latest_first[skip : skip + GAMES_LISTED])
        return club_messages.Results(page, skip, len(listed))

    def _past_game(self, game: GameResult, has_log: bool) -> PastResult:
        return PastResult(
            name=game.table,
            game_id=game.game_id,
            played=game.started,
            placings=placings_of(self.lists.settled(game)),
            confirmed=game.confirmed,
            kind="real_cards" if game.real_cards else "game",
            why_not_counted=self.lists.why_not_counted(game),
            has_log=has_log,
        )

    def _past_evening(self, evening: EveningRecord) -> PastResult:
        placings = star_placings(self._stars_of(evening))[:MAX_PLAYERS]
        decided = evening.is_decided(self.games)
        return PastResult(evening.name, evening.id, evening.started, placings, decided, "evening")

    def _stars_of(self, evening: EveningRecord) -> Stars:
        return Stars.of_evening(self.lists, evening, self.games)


def _line_asked_for(asked: AskPerson, lines: Sequence[StandingsLine]) -> StandingsLine | None:
    """The start of a name will do, if only one person's begins so."""
    if not (typed := likeness(asked.name)):
        return next((line for line in lines if line.mine), None)
    tagged = (line for line in lines if line.tag.startswith(asked.tag))
    begun = [line for line in tagged if likeness(line.name).startswith(typed)]
    whole = (line for line in begun if likeness(line.name) == typed)
    return next(whole, begun[0] if len(begun) == 1 else None)


def _past_unaudited(game: Listed) -> PastResult:
    return PastResult(game.name, game.game_id, game.updated, None, confirmed=False, has_log=True)


def _is_in_year(moment: int, year: int | None) -> bool:
    return year is None or datetime.fromtimestamp(moment).year == year
