"""Standings for some dates, with all that a reader needs in order to check them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import PurePath

from carioca_client.files.saved_games import short_id
from carioca_client.records.standings.checking import checked_logs
from carioca_client.records.standings.progress import ProgressBar
from carioca_client.records.standings.sources import FoundGames
from carioca_client.words.standings_words import BY_RATING, OF_A_SEASON
from carioca_client.words.wording import Words
from carioca_protocol.standings.copies import LeftOut, each_once
from carioca_protocol.standings.counting import ClubLists, known_fingerprint
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.standings.reckoning import Standings
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import EveningRecord, Stars
from carioca_protocol.standings.table import table_of
from carioca_protocol.wire.names import printable


@dataclass(frozen=True)
class Selection:
    since: date = date.min
    until: date = date.max  # that day included
    server: str | None = None  # the fingerprint of the only one whose games count
    all_games: bool = False  # also those that do not count
    evenings: bool = False  # the season's stars, in place of the ratings

    def has_day_of(self, started: int | None) -> bool:
        return started is None or self.since <= day_of(started) <= self.until

    def has_server(self, key: bytes) -> bool:
        """An evening that 0.2.0 stored has an empty key, and passes for any server's."""
        return not (self.server and key) or known_fingerprint(key) == self.server


def day_of(started: int) -> date:
    """In this computer's time."""
    return datetime.fromtimestamp(started).date()


class StandingsReport:
    def __init__(
        self, found: FoundGames, lists: ClubLists, selection: Selection, progress: ProgressBar
    ) -> None:
        self._lists, self._selection = lists, selection
        self.left_out = [LeftOut(str(path), None, "damaged") for path in found.damaged]
        self.games: list[GameResult] = []  # those in the table, the oldest first
        self.not_counted: list[tuple[GameResult, str]] = []  # each with its reason
        results = self._results(found, progress)
        self.reckoning: Standings | Stars
        self.columns: tuple[str, ...]
        if selection.evenings:
            self.reckoning, self.columns = self._season(results, found.evenings), OF_A_SEASON
        else:
            self.reckoning, self.columns = self._standings(results), BY_RATING
        self.left_out = [it for it in self.left_out if selection.has_day_of(it.started)]
        signers = Counter(game.server_key for game in self.games if not game.real_cards)
        self.servers = [known_fingerprint(key) for key, _ in signers.most_common()]
        self.ranked = self.reckoning.ranked()
        self.table = table_of(self.reckoning)
        played = {
            known_fingerprint(it.key): it.name for game in results for it in game.shares if it.key
        }
        self.names_by_key = {key: lists.people.get(key, name) for key, name in played.items()}
        self.unseen_keys = {key: name for key, name in lists.people.items() if key not in played}

    def _results(self, found: FoundGames, progress: ProgressBar) -> list[GameResult]:
        """Each finished game once, the oldest first."""
        kept = []
        for log, checked in checked_logs(found.logs, progress):
            if checked.history and not self._selection.has_server(checked.history.server_key):
                self.left_out.append(LeftOut(log.source, checked.started, "other_server"))
            else:
                kept.append((log.source, checked))
        results, left_out = each_once(kept)
        self.left_out += left_out
        for source, pad, _ in found.pads:
            if pad.finished and self._selection.has_server(pad.server_key):
                results.append(PadSheet(pad).result())
            else:
                why = "other_server" if pad.finished else "unfinished"
                self.left_out.append(LeftOut(source, pad.started, why))
        return sorted(results, key=lambda game: game.order)

    def _standings(self, results: list[GameResult]) -> Standings:
        for game in (it for it in results if self._selection.has_day_of(it.started)):
            why = self._lists.why_not_counted(game)
            if why is None or (self._selection.all_games and game.is_decided):
                self.games.append(game)
            else:
                self.not_counted.append((game, why))
        return Standings(self._lists, self.games)

    def _season(self, results: list[GameResult], evenings: list[EveningRecord]) -> Stars:
        season, selection = Stars(self._lists, count_all=self._selection.all_games), self._selection
        # Anyone can sign a game under a real game's id, so an evening takes only its own server's.
        # One that 0.2.0 stored names no server until a later server has opened it.
        by_server: dict[bytes, dict[bytes, GameResult]] = {b"": {it.game_id: it for it in results}}
        for game in results:
            by_server.setdefault(game.server_key, {})[game.game_id] = game
        for evening in evenings:
            if selection.has_day_of(evening.started) and selection.has_server(evening.server_key):
                own = by_server.get(evening.server_key, {})
                season.add_to_season(evening, own)
                self.games += evening.results_among(own)
                if any(game not in own for game in evening.games):
                    self.left_out.append(LeftOut(evening.name, None, "evening_lacks_games"))
        self.games.sort(key=lambda game: game.order)
        return season

    def title(self, words: Words) -> str:
        return words.say("standings.season" if self._selection.evenings else "standings.title")

    def summary(self, words: Words) -> str:
        if not self.games:
            return words.say(
                "standings.no_evenings" if self._selection.evenings else "standings.no_games"
            )
        first, last = (day_of(self.games[end].started) for end in (0, -1))
        key = "standings.on_one_day" if first == last else "standings.between_days"
        games = words.say(key, count=len(self.games), first=first, last=last)
        if isinstance(self.reckoning, Stars):
            return f"{words.say('standings.evenings', count=self.reckoning.evenings)} {games}"
        return games

    def left_out_lines(self, words: Words, with_folders: bool = True) -> list[str]:
        lines = []
        for source, _, why in self.left_out:
            shown = source if with_folders else PurePath(source).name
            lines.append(f"{printable(shown)}: {words.say(f'standings.left_out_{why}')}")
        return lines

    def not_counted_lines(self, words: Words) -> list[str]:
        return [
            f"{game_label(game)}: {words.say(f'standings.not_counted_{why}')}"
            for game, why in self.not_counted
        ]

    def unconfirmed_lines(self) -> list[str]:
        return [game_label(game) for game in self.games if not (game.confirmed or game.real_cards)]

    def servers_sentence(self, words: Words) -> str:
        key = self.servers[0]
        return words.say(
            "standings.servers", count=len(self.servers), key=key, keys=", ".join(self.servers)
        )


def game_label(game: GameResult) -> str:
    """As a log's file is named."""
    return f"{day_of(game.started)} {game.table} ({short_id(game.game_id)})"
