"""`carioca standings`: who is ahead, from signed logs and scorepads."""

import argparse
import re
import sys
from calendar import monthrange
from collections.abc import Iterable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import TextIO

from carioca_client.cli.printing import print_fitted
from carioca_client.cli.replay_exports import form_to_write, save_export
from carioca_client.files.server_games import own_server_folder
from carioca_client.records.standings import as_text
from carioca_client.records.standings.as_data import as_csv, as_json
from carioca_client.records.standings.progress import ProgressBar
from carioca_client.records.standings.report import Selection, StandingsReport
from carioca_client.records.standings.sources import Sources, sources_named, this_computer
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import quoted
from carioca_protocol.keys import read_fingerprint

FORMS = ("text", "csv", "json", "html")


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add, say = parser.add_argument, words.say
    add("logs", nargs="*", metavar=say("audit.log"), help=say("standings.help_logs"))
    add("--since", metavar=say("standings.date"), help=say("standings.help_since"))
    add("--until", metavar=say("standings.date"), help=say("standings.help_until"))
    add("--export", choices=FORMS, type=str.lower, help=say("standings.help_export"))
    file = say("standings.file")
    add("-o", "--output", type=Path, metavar=file, help=say("standings.help_output"))
    add("--people", type=Path, metavar=file, help=say("standings.help_people"))
    add("--keys", action="store_true", help=say("standings.help_keys"))
    add("--all", action="store_true", help=say("standings.help_all"))
    add("--evenings", action="store_true", help=say("standings.help_evenings"))
    add("--server", metavar=say("audit.fingerprint"), help=say("standings.help_server"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    selection = _selection(words, arguments)
    output: Path | None = arguments.output
    form = form_to_write(output, arguments.export, FORMS)
    sources = sources_named(arguments.logs) if arguments.logs else this_computer()
    lists, found = sources.lists(arguments.people), sources.read(words)
    if not (found.log_count or found.pads or found.damaged):
        raise Refusal("no_logs_there" if arguments.logs else "no_saved_logs")
    with closing(ProgressBar(words, found.log_count)) as progress:
        report = StandingsReport(found, lists, selection, progress)
    if arguments.keys:
        print(*as_text.key_lines(report), sep="\n")
        return 0
    text = _written(words, report, form)
    notes = list(as_text.note_lines(words, report))
    if form == "text" and not output:
        people_file = arguments.people or _usual_list(words, sources)
        print(text, end="")
        _print_lines([*notes, *as_text.advice_lines(words, report, str(people_file))], sys.stdout)
        return 0
    if output:
        notes_in_text = "".join(f"{line}\n" for line in notes) if form == "text" else ""
        save_export(words, text + notes_in_text, output)
    else:
        sys.stdout.write(text)
    _print_lines(notes[1:], sys.stderr)  # without the blank line that parts them from a table
    return 0


def _written(words: Words, report: StandingsReport, form: str) -> str:
    if form == "html":
        from carioca_client.records.standings.as_page import as_page  # Jinja is slow to import

        return as_page(words, report)
    if form == "text":
        return "".join(f"{line}\n" for line in as_text.table_lines(words, report))
    return as_csv(report) if form == "csv" else as_json(report)


def _print_lines(lines: Iterable[str], stream: TextIO) -> None:
    for line in lines:
        print_fitted(line, stream)


def _usual_list(words: Words, sources: Sources) -> Path:
    folder = next(iter([*sources.servers, *sources.folders]), own_server_folder())
    return next(iter(sources.people_lists()), folder / words.say("standings.people_file"))


def _selection(words: Words, arguments: argparse.Namespace) -> Selection:
    since = _days(words, arguments.since)[0] if arguments.since else date.min
    until = _days(words, arguments.until)[1] if arguments.until else date.max
    if until < since:
        raise Refusal("dates_reversed")
    server = arguments.server and read_fingerprint(arguments.server)
    return Selection(since, until, server, arguments.all, arguments.evenings)


def _days(words: Words, text: str) -> tuple[date, date]:
    """The first and last day of a year, a month or a day. In Spanish the day may come first."""
    parts = re.split(r"[-/.]", text.strip())
    if words.language == "es" and len(parts[-1]) == 4:
        parts.reverse()
    try:
        year, *rest = map(int, parts)
        if len(parts[0]) != 4 or len(rest) > 2:
            raise ValueError
        first_month, last_month = (rest[0], rest[0]) if rest else (1, 12)
        first, last = (rest[1], rest[1]) if rest[1:] else (1, monthrange(year, last_month)[1])
        return date(year, first_month, first), date(year, last_month, last)
    except (ValueError, OverflowError):
        raise Refusal("bad_date", text=quoted(text)) from None
