"""Standings for some dates, with all that a reader needs in order to check them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from carioca_client.files.saved_games import short_id
from carioca_client.words.wording import Words
from carioca_protocol.keys import fingerprint
from carioca_protocol.standings.copies import Checked, LeftOut, each_once
from carioca_protocol.standings.people import People
from carioca_protocol.standings.reckoning import Standings
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.table import table_of
from carioca_protocol.wire.names import printable


@dataclass(frozen=True)
class Selection:
    since: date = date.min
    until: date = date.max  # that day included
    server: str | None = None  # the fingerprint of the only one whose games count

    def has_day_of(self, started: int | None) -> bool:
        return started is None or self.since <= day_of(started) <= self.until


def day_of(started: int) -> date:
    """In this computer's time."""
    return datetime.fromtimestamp(started).date()


class StandingsReport:
    def __init__(
        self, logs: Iterable[tuple[str, Checked]], declared: People, selection: Selection
    ) -> None:
        kept, foreign = [], []
        servers: dict[bytes, bytes] = {}  # by game
        not_replayed: set[bytes] = set()
        for source, log in logs:
            signer = log.history.server_key if log.history else None
            if signer and selection.server and fingerprint(signer) != selection.server:
                foreign.append(LeftOut(source, log.started, "other_server"))
                continue
            kept.append((source, log))
            if signer and log.result:
                servers[log.result.game_id] = signer
                if not log.replayed:
                    not_replayed.add(log.result.game_id)
        games, left_out = each_once(kept)
        self.games = [game for game in games if selection.has_day_of(game.started)]
        self.left_out = [it for it in left_out + foreign if selection.has_day_of(it.started)]
        self.not_replayed = sum(game.game_id in not_replayed for game in self.games)
        signers = Counter(servers[game.game_id] for game in self.games)
        self.servers = [fingerprint(key) for key, _ in signers.most_common()]
        self.standings = Standings(declared, self.games)
        self.ranked = self.standings.by_rating()
        self.table = table_of(self.standings, self.ranked)
        seen = {key for line in self.ranked for key in line.totals.keys}
        self.unseen_keys = {key: name for key, name in declared.items() if key not in seen}

    def summary(self, words: Words) -> str:
        if not self.games:
            return words.say("standings.no_games")
        first, last = (day_of(self.games[end].started) for end in (0, -1))
        key = "standings.on_one_day" if first == last else "standings.between_days"
        return words.say(key, count=len(self.games), first=first, last=last)

    def left_out_lines(self, words: Words) -> list[str]:
        return [
            f"{printable(it.source)}: {words.say(f'standings.left_out_{it.why}')}"
            for it in self.left_out
        ]

    def unconfirmed_lines(self) -> list[str]:
        return [game_label(game) for game in self.games if not game.confirmed]

    def servers_sentence(self, words: Words) -> str:
        return words.say("standings.servers", count=len(self.servers), key=self.servers[0])


def game_label(game: GameResult) -> str:
    """As a log's file is named."""
    return f"{day_of(game.started)} {game.table} ({short_id(game.game_id)})"
