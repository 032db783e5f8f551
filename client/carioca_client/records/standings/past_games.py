"""The list of past games, each once, and copies of them for others."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from carioca_client.files.saved_games import copy_log, short_id
from carioca_client.records.standings.checking import checked_logs
from carioca_client.records.standings.club_files import write_club_file
from carioca_client.records.standings.progress import ProgressBar
from carioca_client.records.standings.sources import FoundGames, FoundLog, FoundPad, Sources
from carioca_client.words.result_words import (
    final_score,
    not_counted_sentence,
    placing_label,
    who_won,
)
from carioca_client.words.wording import Words
from carioca_protocol.log.audit import Verdict
from carioca_protocol.standings.copies import Checked
from carioca_protocol.standings.counting import ClubLists, known_fingerprint
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import EveningRecord, Stars
from carioca_protocol.standings.table import placings_of, star_placings
from carioca_protocol.system.marks_file import marks_files
from carioca_protocol.system.people_file import people_files
from carioca_protocol.wire.names import printable
from carioca_protocol.wire.standings import Placing, WhyNotCounted

_FULLEST_LAST = (Verdict.INVALID, Verdict.UNFINISHED, Verdict.VALID)


class PastGame(NamedTuple):
    """A game as its fullest copy tells it."""

    source: str
    path: Path | None  # of that copy, or of the one just exported
    served: bool  # by the server on this computer
    verdict: Verdict | None  # None for a real-card game, which cannot be audited
    game_id: bytes | None = None  # None for a file that cannot be read
    server_key: bytes | None = None
    started: int | None = None
    table: str = ""
    rules: str = ""
    names: tuple[str, ...] = ()
    result: GameResult | None = None
    why_not_counted: WhyNotCounted | None = None

    def with_result(self, result: GameResult | None, lists: ClubLists) -> "PastGame":
        if result is None:
            return self
        return self._replace(
            game_id=result.game_id,
            server_key=result.server_key,
            started=result.started,
            table=result.table,
            rules=result.rules,
            names=tuple(share.name for share in result.shares),
            result=lists.settled(result),
            why_not_counted=lists.why_not_counted(result),
        )


def past_games(words: Words, sources: Sources, export: Path | None) -> list[PastGame]:
    """For a caller with no terminal of its own: nothing is printed."""
    return games_found(sources.read(words), sources.lists(), export, progress=None)


def games_found(
    found: FoundGames, lists: ClubLists, export: Path | None, progress: ProgressBar | None
) -> list[PastGame]:
    """Oldest first. Each that is finished and valid is also copied to the folder `export`."""
    copies: dict[object, list[PastGame]] = {}
    for game in (
        *_logged_games(found.logs, lists, export, progress),
        *(_real_card_game(it, lists, export) for it in found.pads),
    ):
        identity = (game.server_key, game.game_id) if game.game_id else game.source
        copies.setdefault(identity, []).append(game)
    games = [
        max(its_copies, key=_fullness)._replace(served=any(it.served for it in its_copies))
        for its_copies in copies.values()
    ]
    games += (PastGame(str(path), path, False, Verdict.INVALID) for path in found.damaged)
    return sorted(games, key=lambda game: (game.started or 0, game.source))


def _fullness(copy: PastGame) -> tuple[int, bool]:
    """Of two that tell as much, a file is better than a server's copy: it can be opened."""
    return _FULLEST_LAST.index(copy.verdict or Verdict.VALID), not copy.served


def _logged_games(
    logs: Iterable[FoundLog], lists: ClubLists, export: Path | None, progress: ProgressBar | None
) -> list[PastGame]:
    """A list takes any server's word for a result that it stored. Other logs are audited."""
    games: list[PastGame] = []

    def add(log: FoundLog, checked: Checked | None) -> None:
        result = checked.result if checked else log.stored_result
        path = copy_log(log.data, export) if export and result else log.path
        game = PastGame(log.source, path, log.path is None, Verdict.VALID)
        games.append((_as_audited(game, checked) if checked else game).with_result(result, lists))

    def without_results() -> Iterator[FoundLog]:
        for log in logs:
            if log.stored_result is None:
                yield log
                continue
            add(log, None)
            if progress:
                progress.advance()

    for log, checked in checked_logs(without_results(), progress):
        add(log, checked)
    return games


def _as_audited(game: PastGame, checked: Checked) -> PastGame:
    history = checked.history
    return game._replace(
        verdict=checked.verdict,
        game_id=history.game_id if history else None,
        server_key=history.server_key if history else None,
        started=checked.started,
        table=checked.table,
        rules=checked.rules,
        names=checked.names,
    )


def _real_card_game(found: FoundPad, lists: ClubLists, export: Path | None) -> PastGame:
    pad, sheet = found.pad, PadSheet(found.pad)
    game = PastGame(
        source=found.source,
        path=write_club_file(pad, export) if export and pad.finished else found.path,
        served=found.path is None,
        verdict=None,
        game_id=pad.id,
        server_key=pad.server_key,
        started=pad.started,
        table=pad.name,
        rules=pad.rules.name,
        names=tuple(sheet.names),
    )
    return game.with_result(sheet.result() if pad.finished else None, lists)


def export_the_rest(sources: Sources, found: FoundGames, export: Path) -> None:
    """With the host's lists and the evenings beside the games, all get the same tables."""
    for folder in sources.servers:
        for path in (*people_files(folder), *marks_files(folder)):
            (export / path.name).write_bytes(path.read_bytes())
    for evening in found.evenings:
        if evening.games or evening.left_alone:
            write_club_file(evening, export)


def listing(
    words: Words, games: list[PastGame], evenings: list[EveningRecord], lists: ClubLists
) -> list[tuple[str, ...]]:
    """The lines of each game, and after an evening's last game those of the evening."""
    results = {game.result.game_id: game.result for game in games if game.result}
    entries = [(game.started or 0, game_lines(words, game)) for game in games]
    for evening in evenings:
        if played := evening.results_among(results):
            last_began = max(game.started for game in played)
            entries.append((last_began, _evening_lines(words, evening, results, lists)))
    return [lines for _, lines in sorted(entries, key=lambda entry: entry[0])]


def game_lines(words: Words, game: PastGame) -> tuple[str, ...]:
    """A title, and what goes under it."""
    if game.started is None or game.game_id is None:
        return printable(game.source), words.say("games.unreadable")
    title = [_time(game.started), game.table, printable(game.rules), short_id(game.game_id)]
    if game.verdict is None:
        title.append(words.say("games.real_cards"))
    elif game.result and not game.result.confirmed:
        title.append(words.say("games.unconfirmed"))
    if game.result is None:
        state = words.say(
            f"games.{game.verdict or Verdict.UNFINISHED}", names=", ".join(game.names)
        )
        return " · ".join(title), state
    lines = [" · ".join(title)]
    if placings := placings_of(game.result):
        lines += who_won(words, placings), _scores(words, placings)
    if game.why_not_counted:
        lines.append(not_counted_sentence(words, game.why_not_counted))
    return tuple(lines)


def _evening_lines(
    words: Words, evening: EveningRecord, results: dict[bytes, GameResult], lists: ClubLists
) -> tuple[str, ...]:
    placings = star_placings(Stars.of_evening(lists, evening, results))
    title = f"{_time(evening.started)} · {words.say('club.evening', name=evening.name)}"
    is_decided = evening.is_decided(results)
    outcome = who_won(words, placings) if is_decided else words.say("club.not_counted")
    return (title, outcome, _scores(words, placings)) if placings else (title, outcome)


def _time(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"


def _scores(words: Words, placings: Sequence[Placing]) -> str:
    return "   ".join(f"{placing_label(it)} ({final_score(words, it)})" for it in placings)


def game_fields(game: PastGame) -> dict[str, object]:
    result = game.result
    return {
        "game_id": game.game_id.hex() if game.game_id else None,
        "table": game.table,
        "started": game.started,
        "rules": game.rules,
        "verdict": game.verdict,
        "confirmed": result is not None and result.confirmed,
        "real_cards": game.verdict is None,
        "counts": result is not None and game.why_not_counted is None,
        "players": game.names,
        "totals": result.totals if result else None,
        "winners": [share.name for share in result.winners] if result else [],
        "server": known_fingerprint(game.server_key) if game.server_key else None,
        "served": game.served,
        "file": str(game.path) if game.path else None,
    }
