"""Standings to be read in a terminal, or pasted in a message."""

from collections.abc import Iterator

from carioca_client.records.standings.report import StandingsReport
from carioca_client.words.standings_words import Rows, bot_rows, people_rows, table_notes
from carioca_client.words.wording import Words

MOST_GAMES_NAMED = 10


def table_lines(words: Words, report: StandingsReport) -> Iterator[str]:
    table = report.table
    yield report.summary(words)
    if table.people:
        yield from ("", *_aligned(people_rows(words, table, report.columns)))
    if table.bots:
        yield from ("", *_aligned(bot_rows(words, table)))


def note_lines(words: Words, report: StandingsReport) -> Iterator[str]:
    """What must be known of the table, in whichever form it is written."""
    if notes := table_notes(words, report.table):
        yield from ("", *notes, *_some_of(words, report.unconfirmed_lines()))
    if not_counted := report.not_counted_lines(words):
        yield from ("", words.say("standings.not_counted"), *_some_of(words, not_counted))
    if report.left_out:
        yield from ("", words.say("standings.left_out"))
        yield from (f"  {line}" for line in report.left_out_lines(words))
    if report.servers:
        yield from ("", report.servers_sentence(words))


def _some_of(words: Words, games: list[str]) -> Iterator[str]:
    yield from (f"  {game}" for game in games[-MOST_GAMES_NAMED:])
    if (more := len(games) - MOST_GAMES_NAMED) > 0:
        yield "  " + words.say("standings.more_unconfirmed", count=more)


def advice_lines(words: Words, report: StandingsReport, people_file: str) -> Iterator[str]:
    if any(line.tag for line in report.table.people):
        yield from ("", words.say("standings.namesakes", path=people_file))
    if report.unseen_keys:
        keys = ", ".join(f"{key} ({name})" for key, name in report.unseen_keys.items())
        yield from ("", words.say("standings.unseen_keys", keys=keys))


def key_lines(report: StandingsReport) -> list[str]:
    """In the form of the list of people, so that they can be copied there."""
    keys: dict[str, list[str]] = {}  # by person
    for key in sorted(report.names_by_key):
        keys.setdefault(report.reckoning.lists.people.get(key, key), []).append(key)
    lines = (f"{report.names_by_key[own[0]]}: {', '.join(own)}" for own in keys.values())
    return sorted(lines, key=str.casefold)


def _aligned(rows: Rows) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
