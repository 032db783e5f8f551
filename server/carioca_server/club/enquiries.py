"""The answers to what people ask of the past: standings, a person's record, games and evenings."""

from collections.abc import Callable
from functools import partial

from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_protocol.standings.person import record_of
from carioca_protocol.standings.reckoning import shares_by_person
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import EveningRecord, Stars
from carioca_protocol.standings.table import placings_of, table_of
from carioca_protocol.wire import club_messages, club_requests
from carioca_protocol.wire.club_messages import MAX_MEMBERS, PastResult
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.standings import Placing
from carioca_server.club.evenings import EveningsHeld
from carioca_server.club.ledger import Ledger, is_in_year, year_asked_for
from carioca_server.storage.store import GAMES_LISTED, Listed, Store
from carioca_server.tables.guest import Guest

PEOPLE_SENT = 100


class Enquiries:
    def __init__(self, store: Store, ledger: Ledger, evenings: EveningsHeld) -> None:
        self._store, self._ledger, self._evenings = store, ledger, evenings
        # Those who were told standings with games still to be audited, and are to be told again.
        self._awaiting: dict[Guest, club_requests.AskStandings] = {}

    def answer(self, guest: Guest, question: club_requests.ClubQuestion) -> None:
        self._ledger.read_lists()
        match question:
            case club_requests.AskStandings():
                guest.tell(self._standings(guest.key, question))
                self.forget(guest)
                if self._ledger.backlog.size:
                    self._awaiting[guest] = question
            case club_requests.AskPerson():
                guest.tell(self._person(guest.key, question))
            case club_requests.AskEvening(evening):
                guest.tell(self._evening(guest.key, evening))
            case club_requests.AskResults(skip):
                guest.tell(self._results(guest.key, skip))

    def answer_those_awaiting(self) -> None:
        for guest, question in list(self._awaiting.items()):
            self.answer(guest, question)

    def forget(self, guest: Guest) -> None:
        self._awaiting.pop(guest, None)

    def _standings(
        self, reader: bytes, question: club_requests.AskStandings
    ) -> club_messages.ClubStandings:
        ledger, year = self._ledger, year_asked_for(question.this_year)
        if not question.evenings:
            table = table_of(ledger.standings(year), PEOPLE_SENT, reader)
            return club_messages.ClubStandings(year, table, ledger.backlog.size)
        season = Stars(ledger.lists)
        for evening in self._evenings.records():
            if is_in_year(evening.started, year):
                season.add_to_season(evening, ledger.games)
        table = table_of(season, PEOPLE_SENT, reader)
        return club_messages.ClubStandings(year, table, ledger.backlog.size, season.evenings)

    def _person(self, reader: bytes, asked: club_requests.AskPerson) -> club_messages.PersonShown:
        year = year_asked_for(asked.this_year)
        standings = self._ledger.standings(year)
        lines = table_of(standings, None, reader).people
        for line, ranked in zip(lines, standings.ranked(), strict=True):
            named = likeness(line.name) == likeness(asked.name) and line.tag.startswith(asked.tag)
            if named if asked.name else line.mine:
                record = record_of(standings, ranked.totals.who)
                return club_messages.PersonShown(year, line, record)
        raise Refusal("not_in_standings")

    def _evening(self, reader: bytes, evening_id: bytes) -> club_messages.EveningResult:
        for evening in self._evenings.records():
            if evening.id == evening_id:
                table = table_of(self._stars_of(evening), MAX_MEMBERS, reader)
                return club_messages.EveningResult(self._past_evening(evening), table)
        raise Refusal("no_such_game")

    def _results(self, key: bytes, skip: int) -> club_messages.Results:
        """The games of all of that person's keys, and the evenings that had one of those games."""
        games, lists = self._ledger.games, self._ledger.lists
        with_logs = {game.game_id: game for game in self._store.finished_games(key)}
        me = lists.person_with(key)
        own = {
            game_id: game
            for game_id, game in games.items()
            if game_id in with_logs or me in shares_by_person(lists, game)
        }
        # Each has its time, and is made in full only if it is on the page asked for.
        listed: list[tuple[int, Callable[[], PastResult]]] = [
            (game.started, partial(self._past_game, game, has_log=game_id in with_logs))
            for game_id, game in own.items()
        ]
        for game_id, unaudited in with_logs.items():
            if game_id not in games:
                listed.append((unaudited.updated, partial(_past_unaudited, unaudited)))
        for evening in self._evenings.records():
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
            placings=placings_of(game),
            confirmed=game.confirmed,
            kind="real_cards" if game.real_cards else "game",
            why_not_counted=self._ledger.lists.why_not_counted(game),
            has_log=has_log,
        )

    def _past_evening(self, evening: EveningRecord) -> PastResult:
        leaders = self._stars_of(evening).ranked()[:MAX_PLAYERS]
        placings = tuple(Placing(it.totals.name, it.rank, it.totals.stars) for it in leaders)
        decided = evening.is_decided(self._ledger.games)
        return PastResult(evening.name, evening.id, evening.started, placings, decided, "evening")

    def _stars_of(self, evening: EveningRecord) -> Stars:
        return Stars.of_evening(self._ledger.lists, evening, self._ledger.games)


def _past_unaudited(game: Listed) -> PastResult:
    return PastResult(game.name, game.game_id, game.updated, None, confirmed=False, has_log=True)
