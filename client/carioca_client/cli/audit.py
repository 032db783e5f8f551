"""`carioca audit`: check a game from its log alone."""

import argparse
import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Mapping

from carioca_client.cli.printing import fitted, terminal_width
from carioca_client.cli.questions import can_ask
from carioca_client.cli.recent_games import choose_log, recent_logs
from carioca_client.files.known_keys import key_labels
from carioca_client.records.auditing import report
from carioca_client.records.auditing.fields import audit_fields
from carioca_client.records.auditing.files import AuditedFile, audit_files, named_logs
from carioca_client.words.ranking import ranking
from carioca_client.words.wording import Words
from carioca_protocol.keys import read_fingerprint
from carioca_protocol.log.audit import Verdict
from carioca_protocol.wire.names import printable

_UNJUDGED = ("no_such_log", "unreadable_file", "no_logs_in_folder", "newer_format")


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("logs", nargs="*", metavar=words.say("audit.log"), help=words.say("audit.help_logs"))
    add("--key", metavar=words.say("audit.fingerprint"), help=words.say("audit.help_key"))
    add("--json", action="store_true", help=words.say("audit.help_json"))
    add("--full", action="store_true", help=words.say("audit.help_full"))


def run(words: Words, arguments: argparse.Namespace) -> int:
    server = None if arguments.key is None else read_fingerprint(arguments.key)
    paths = named_logs(arguments.logs)
    if not paths:
        paths = [choose_log(words)] if can_ask() and not arguments.json else recent_logs(words)
    files = audit_files(paths, server)
    if arguments.json:
        known = key_labels()
        lines = [
            json.dumps({"file": str(it.path)} | audit_fields(words, it, known)) for it in files
        ]
    elif len(files) == 1 or arguments.full:
        known = key_labels()
        lines = [line for file in files for line in ("", *_in_full(words, file, known))][1:]
    else:
        lines = [line for file in files for line in _in_brief(words, file)]
    verdicts = Counter(file.audit.verdict for file in files)
    if len(files) > 1 and not arguments.json:
        lines += ["", words.say("audit.tally", **{each.value: verdicts[each] for each in Verdict})]
        lines += [] if arguments.full else [words.say("audit.ask_for_more")]
    print("\n".join(lines))
    return 0 if verdicts[Verdict.VALID] == len(files) else 1


def _heading(words: Words, file: AuditedFile) -> str:
    return f"{printable(str(file.path))}: {report.verdict_word(words, file.audit)}"


def _not_a_game(words: Words, file: AuditedFile) -> str:
    """One line. A file that could not even be looked at gets no verdict."""
    finding = file.audit.finding
    unjudged = finding and finding.code in _UNJUDGED
    start = f"{printable(str(file.path))}:" if unjudged else f"{_heading(words, file)}."
    return " ".join([start, *report.verdict_sentences(words, file)])


def _in_brief(words: Words, file: AuditedFile) -> Iterator[str]:
    if not file.audit.header:
        yield _not_a_game(words, file)
    elif file.audit.finding or report.warnings(words, file):
        yield _heading(words, file)
        for sentence in report.verdict_sentences(words, file):
            yield fitted(sentence, "  ")
    elif not file.audit.confirmed:
        yield f"{_heading(words, file)} ({words.say('audit.with_reservations')})"
    else:
        yield _heading(words, file)


def _in_full(words: Words, file: AuditedFile, known: Mapping[str, str]) -> Iterator[str]:
    if not file.audit.header:
        yield _not_a_game(words, file)
        return
    verdict = [_heading(words, file), *map(fitted, report.verdict_sentences(words, file))]
    yield from verdict
    for title, items, table in report.full_report(words, file, known, terminal_width() - 2):
        yield from ("", title)
        for item in items:
            yield fitted(item, "  - " if len(items) > 1 else "  ")
        yield from (f"  {row}".rstrip() for row in table)
    if sys.stdout.isatty():  # by now the result and the verdict have scrolled out of sight
        result = list(_result(words, file))
        if "\n".join([*result, *verdict]).count("\n") + 2 > shutil.get_terminal_size().lines:
            verdict = list(_in_brief(words, file))
        yield from ("", *result, *verdict)


def _result(words: Words, file: AuditedFile) -> Iterator[str]:
    """In so few lines that it fits a small window together with the verdict."""
    sheet = file.audit.sheet
    if not sheet or not sheet.has_scores or file.audit.verdict is Verdict.INVALID:
        return
    yield from map(fitted, report.outcome(words, file) or [words.say("audit.result_so_far")])
    ranks = ranking(words, sheet, file.names, file.result.retired if file.result else ())
    longest = max(len(rank.name) for rank in ranks)
    for rank in ranks:
        yield f"  {rank.place}. {rank.name:<{longest}} {rank.total:>5}"
    if ranks[0].tie_break:
        yield fitted(ranks[0].tie_break)
    yield ""
