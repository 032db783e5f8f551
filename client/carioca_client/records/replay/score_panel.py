"""The page's ranking, score sheet and chart, of the hands that the audit counts."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from carioca_client.records.html.chart import Chart, Point, Series, line_chart
from carioca_client.records.replay.story import Story
from carioca_client.words.ranking import Rank
from carioca_client.words.rules_words import contract_words


class SheetRow(NamedTuple):
    label: str
    scores: Sequence[int]
    winners: Collection[int | None]


class ScorePanel(NamedTuple):
    ranking: list[Rank]
    hands: list[SheetRow]
    totals: SheetRow
    notes: list[str]
    chart: Chart
    caption: str


def score_panel(story: Story) -> ScorePanel:
    words, sheet = story.words, story.sheet
    scoring = sheet.rules.scoring
    ranks = story.ranking()
    hands = []
    if sheet.rules.starting_scores:
        starts = list(map(sheet.rules.starting_score, range(sheet.players)))
        hands.append(SheetRow(words.say("story.start"), starts, winners=()))
    for number, result in enumerate(sheet.results, 1):
        contract = contract_words(words, result.contract) if result.contract else "-"
        hands.append(SheetRow(f"{number}. {contract}", result.scores, [result.winner]))
    notes = story.seat_changes()
    if story.is_decided:
        winners = [rank.seat for rank in ranks if rank.place == 1]
        totals = SheetRow(words.say(f"story.total_{scoring}"), sheet.totals, winners)
        notes += [rank.tie_break for rank in ranks if rank.tie_break and rank.place > 1]
    else:
        label = words.say(f"replay.so_far_{scoring}", count=len(sheet.results))
        totals = SheetRow(label, sheet.totals, winners=())
    return ScorePanel(
        ranking=ranks,
        hands=hands,
        totals=totals,
        notes=notes,
        chart=_chart(story),
        caption=words.say(f"replay.chart_{scoring}"),
    )


def _chart(story: Story) -> Chart:
    results = story.sheet.results
    series = []
    for seat, name in enumerate(story.names):
        start = story.sheet.rules.starting_score(seat)
        totals = accumulate((result.scores[seat] for result in results), initial=start)
        series.append(Series(name, [Point(hand, total) for hand, total in enumerate(totals)]))
    return line_chart(series, {hand: str(hand) for hand in range(1, len(results) + 1)})
