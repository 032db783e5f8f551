"""Standings as one web page, with a chart of the leaders' ratings."""

from datetime import date
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from carioca_client.records.html.chart import Chart, Point, Series, line_chart
from carioca_client.records.html.page import render
from carioca_client.records.standings.report import StandingsReport, day_of
from carioca_client.words import standings_words
from carioca_client.words.standings_words import Rows, shown_name
from carioca_client.words.wording import Words
from carioca_protocol.standings.person import record_of
from carioca_protocol.standings.ratings import AVERAGE
from carioca_protocol.standings.reckoning import Standings
from carioca_protocol.wire.standings import FIRST_PLACE_STARS

CHARTED = 8
MOST_DAYS = 24  # on the chart. The ratings are worked out afresh for each


class _Person(NamedTuple):
    name: str
    sentences: list[str]
    rivals: Rows


def as_page(words: Words, report: StandingsReport) -> str:
    table = report.table
    standings = report.reckoning if isinstance(report.reckoning, Standings) else None
    about = words.say(
        "standings.about_rating" if standings else "club.about_score", most=FIRST_PLACE_STARS
    )
    return render(
        "standings/page.html",
        words,
        styles=[Path(__file__).with_name("page.css")],
        title=report.title(words),
        summary=report.summary(words),
        people=standings_words.people_rows(words, table, report.columns) if table.people else [],
        leaders=sum(line.rank == 1 for line in table.people),
        bots=standings_words.bot_rows(words, table) if table.bots else [],
        chart=_chart(words, report) if standings else None,
        records=_records(words, report, standings) if standings else [],
        not_counted=report.not_counted_lines(words),
        notes=[*standings_words.table_notes(words, table), about],
        unconfirmed=report.unconfirmed_lines(),
        left_out=report.left_out_lines(words, with_folders=False),  # the page is for passing on
        servers=report.servers,
    ).html


def _records(words: Words, report: StandingsReport, standings: Standings) -> list[_Person]:
    people = []
    for line, ranked in zip(report.table.people, report.ranked, strict=True):
        record = record_of(standings, ranked.totals.who)
        sentences = standings_words.person_sentences(words, line, record)
        people.append(
            _Person(shown_name(line), sentences, standings_words.rival_rows(words, record))
        )
    return people


def _chart(words: Words, report: StandingsReport) -> Chart | None:
    """Each leader's rating as the table gave it at the end of some of the days played."""
    by_day = [
        (day.toordinal(), list(it))
        for day, it in groupby(report.games, lambda it: day_of(it.started))
    ]
    # Evenly spaced days, counted back from the latest so that it is always among them.
    charted = {day for day, _ in by_day[:: -(1 + len(by_day) // MOST_DAYS)]}
    points: dict[str, list[Point]] = {it.totals.who: [] for it in report.ranked[:CHARTED]}
    so_far = Standings(report.reckoning.lists)
    for day, games in by_day:
        for game in games:
            so_far.add(game)
        for line in so_far.ranked() if day in charted else ():
            if line.rating and line.totals.who in points:
                points[line.totals.who].append(Point(day, line.rating.value))
    series = [
        Series(shown_name(line), [Point(own[0].x - 1, AVERAGE), *own])
        for line, own in zip(report.table.people, points.values(), strict=False)
        if own
    ]
    labels = {
        day: date.fromordinal(day).strftime(words.say("standings.chart_day")) for day in charted
    }
    return line_chart(series, labels) if series else None
