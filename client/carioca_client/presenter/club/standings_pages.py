"""The server's standings, a player's past games, and a rematch's tally."""

import time
from collections.abc import Iterator, Sequence

from carioca_client.presenter.offers import offer, record_offers
from carioca_client.presenter.seam import club_actions
from carioca_client.presenter.seam.pages import (
    Block,
    Buttons,
    Grid,
    GridRow,
    Heading,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    Tone,
)
from carioca_client.words.standings_words import (
    BY_RATING,
    Rows,
    bot_rows,
    final_score,
    people_rows,
    table_notes,
    who_won,
)
from carioca_client.words.wording import Words
from carioca_protocol.wire.club_messages import ClubStandings, PastResult, Results, Tally
from carioca_protocol.wire.standings import StandingsTable

_RATING_FIRST = ("rating", *BY_RATING[:-1])  # a phone shows the first columns without scrolling


def people_grid(words: Words, table: StandingsTable, columns: Sequence[str]) -> Grid:
    return _grid(people_rows(words, table, columns), [line.mine for line in table.people])


def standings_page(words: Words, standings: ClubStandings) -> Page:
    title = words.say("club.standings_of", year=standings.year)
    blocks = tuple(_standings(words, standings))
    return Page("standings", title if standings.year else words.say("standings.title"), blocks)


def _standings(words: Words, standings: ClubStandings) -> Iterator[Block]:
    table = standings.table
    if standings.uncounted:
        yield Paragraph(words.say("club.uncounted", count=standings.uncounted), Tone.WARNING)
    yield Paragraph(words.say("club.games" if table.games else "club.no_games", count=table.games))
    if table.people:
        yield people_grid(words, table, _RATING_FIRST if words.front_end.is_narrow else BY_RATING)
    if table.bots:
        yield _grid(bot_rows(words, table), [False] * len(table.bots))
    for note in (*table_notes(words, table), words.say("standings.about_rating")):
        yield Paragraph(note, Tone.FAINT, apart=True)
    yield Buttons((standings_offer(words, this_year=not standings.year, switching=True),))


def standings_offer(words: Words, this_year: bool = False, switching: bool = False) -> Offer:
    action = club_actions.ShowStandings(this_year)
    if this_year:
        return Offer("standings", words.say("club.this_year"), action, words.say("club.year_word"))
    return Offer(
        "standings", words.say("club.all_time" if switching else "offers.standings"), action
    )


def results_page(words: Words, results: Results) -> Page:
    blocks: list[Block] = [] if results.games else [Paragraph(words.say("club.no_results"))]
    for number, game in enumerate(results.games, results.skip + 1):
        blocks += [Items((_result_item(words, number, game),)), *_scores(words, game)]
    if (shown := results.skip + len(results.games)) < results.total:
        older, subject = club_actions.ShowResults(shown), words.say("club.older_word")
        blocks.append(Buttons((Offer("results", words.say("club.older"), older, subject),)))
    return Page("results", words.say("offers.results"), tuple(blocks))


def result_page(words: Words, game: PastResult) -> Page:
    records = Buttons(record_offers(words, game.game_id.hex()))
    blocks = Paragraph(_outcome(words, game)), *_scores(words, game), records
    return Page("result", _title(words, game), blocks)


def tally_blocks(words: Words, tally: Tally) -> list[Block]:
    heading = [words.say(f"standings.column_{column}") for column in ("name", "wins", "total")]
    rows = [[line.name, str(line.wins), str(line.total)] for line in tally.lines]
    grid = _grid([heading, *rows], [False] * len(rows))
    return [Heading(words.say("club.tally", count=tally.games)), grid] if rows else []


def _result_item(words: Words, number: int, game: PastResult) -> Item:
    opening = offer(words, "open", club_actions.ShowPastGame(game.game_id.hex()), str(number))
    title = _title(words, game)
    if words.front_end.takes_commands:  # in a terminal it is opened by its number
        title = f"{number}. {title}"
    return Item(title, _outcome(words, game), (opening,))


def _title(words: Words, game: PastResult) -> str:
    return f"{time.strftime(words.say('club.day'), time.localtime(game.played))} · {game.name}"


def _outcome(words: Words, game: PastResult) -> str:
    if game.placings is None:
        return words.say("club.not_counted")
    result = who_won(words, game.placings)
    return result if game.confirmed else f"{result} ({words.say('games.unconfirmed')})"


def _scores(words: Words, game: PastResult) -> list[Block]:
    items = tuple(
        Item(it.name, final_score(words, it), tone=Tone.STRONG if it.won else Tone.PLAIN)
        for it in game.placings or ()
    )
    return [Items(items, brief=True)] if items else []


def _grid(rows: Rows, strong: Sequence[bool]) -> Grid:
    heading, *lines = (
        GridRow(label, tuple(cells), strong=marked)
        for (label, *cells), marked in zip(rows, (False, *strong), strict=True)
    )
    return Grid(heading, tuple(lines))
