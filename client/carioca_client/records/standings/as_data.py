"""Standings for programs and spreadsheets: a line for each person."""

import csv
import io
import json
import re

from msgspec.structs import asdict

from carioca_client.records.standings.report import StandingsReport
from carioca_engine.spelling import folded
from carioca_protocol.standings.stars import Stars

COLUMNS = (
    *("rank", "name", "games", "wins", "average_place", "points_a_hand", "rating"),
    *("unconfirmed", "retired", "keys", "provisional", "margin"),
)
SEASON_COLUMNS = (
    *("rank", "name", "stars", "evenings", "evenings_won", "games", "wins", "points_a_hand"),
    *("tie_break", "keys"),
)
_MONTHS = "ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sep|oct|nov|dic|dec"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"[\W\d]|({_MONTHS})[a-z]*[ .-]*\d|(true|false|verdadero|falso)$")


def as_json(report: StandingsReport) -> str:
    return "".join(json.dumps(person) + "\n" for person in _people(report))


def as_csv(report: StandingsReport) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without it, Excel spoils every ñ and accent
    writer = csv.DictWriter(text, _columns(report), lineterminator="\n")
    writer.writeheader()
    for person, (_, totals, *_) in zip(_people(report), report.ranked, strict=True):
        name = f"'{totals.name}" if _NOT_TEXT.match(folded(totals.name)) else totals.name
        writer.writerow(person | {"name": name, "keys": " ".join(totals.fingerprints)})
    return text.getvalue()


def _columns(report: StandingsReport) -> tuple[str, ...]:
    return SEASON_COLUMNS if isinstance(report.reckoning, Stars) else COLUMNS


def _people(report: StandingsReport) -> list[dict[str, object]]:
    people = []
    for line, ranked in zip(report.table.people, report.ranked, strict=True):
        fields = asdict(line) | {
            "keys": ranked.totals.fingerprints,
            "retired": ranked.totals.retired,
            "tie_break": line.tie_break.name.lower() if line.tie_break else None,
        }
        people.append({column: fields[column] for column in _columns(report)})
    return people
