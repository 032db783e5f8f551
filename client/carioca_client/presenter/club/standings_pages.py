"""The server's standings, a season's stars, a person's record, and a rematch's tally."""

from collections.abc import Iterator, Sequence

from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam import club_actions
from carioca_client.presenter.seam.club_blocks import Shareable
from carioca_client.presenter.seam.pages import (
    Blank,
    Block,
    Buttons,
    Grid,
    GridRow,
    Heading,
    Offer,
    Page,
    Paragraph,
    Tone,
    Topic,
)
from carioca_client.words import standings_words
from carioca_client.words.share_words import table_message
from carioca_client.words.standings_words import Rows, shown_name, table_notes
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.club_messages import ClubStandings, PersonShown, Tally
from carioca_protocol.wire.standings import FIRST_PLACE_STARS, StandingsTable

# A phone has room for four columns. The others are in each person's record.
_RATINGS_ON_A_PHONE = ("rating", "margin", "games", "wins")
_SEASON_ON_A_PHONE = ("stars", "evenings", "evenings_won", "wins")


def people_grid(words: Words, table: StandingsTable, columns: Sequence[str]) -> Grid:
    rows = standings_words.people_rows(words, table, columns)
    return _grid(rows, [line.mine for line in table.people])


def stars_blocks(words: Words, table: StandingsTable, columns: Sequence[str]) -> list[Block]:
    notes = [words.say("club.about_score", most=FIRST_PLACE_STARS), *table_notes(words, table)]
    return [people_grid(words, table, columns), Paragraph(" ".join(notes), Tone.FAINT)]


def sharing(words: Words, message: str) -> list[Block]:
    return [Shareable(words.say("club.share"), message)] if words.front_end.is_tapped else []


def standings_page(words: Words, standings: ClubStandings) -> Page:
    is_season = standings.evenings is not None
    title = words.say("standings.season" if is_season else "standings.title")
    if standings.year:
        title = words.say("club.of_year", title=title, year=standings.year)
    blocks = list(_season(words, standings) if is_season else _ratings(words, standings))
    if standings.uncounted:
        uncounted = words.say("club.uncounted", count=standings.uncounted)
        blocks.insert(0, Paragraph(uncounted, Tone.WARNING))
    if standings.table.people:
        blocks += sharing(words, table_message(words, title, standings.table, is_season))
    this_year = standings.year is not None
    other_years = "all_time" if this_year else "this_year"
    other_table = "by_rating" if is_season else "by_evenings"
    others = (
        standings_offer(words, not this_year, is_season, other_years),
        standings_offer(words, this_year, not is_season, other_table),
    )
    return Page("standings", title, (*blocks, Buttons(others)))


def _ratings(words: Words, standings: ClubStandings) -> Iterator[Block]:
    table = standings.table
    yield Paragraph(words.say("club.games" if table.games else "club.no_games", count=table.games))
    if table.people:
        narrow = words.front_end.is_narrow
        yield people_grid(
            words, table, _RATINGS_ON_A_PHONE if narrow else standings_words.BY_RATING
        )
    for note in table_notes(words, table):
        yield Paragraph(note, Tone.FAINT, apart=True)
    if table.people and words.front_end.is_tapped:
        year = standings.year is not None
        names = map(shown_name, table.people)
        people = (Offer("person", it, club_actions.ShowPerson(it, year), it) for it in names)
        yield Topic(words.say("standings.people"), (Buttons(tuple(people)),), folded=True)
    elif table.people:
        yield Paragraph(words.say("club.how_to_see_a_person"), Tone.TIP, apart=True)
    if table.bots:
        yield _grid(standings_words.bot_rows(words, table))
    yield Paragraph(words.say("standings.about_rating"), Tone.FAINT, apart=True)


def _season(words: Words, standings: ClubStandings) -> Iterator[Block]:
    key = "standings.evenings" if standings.evenings else "standings.no_evenings"
    yield Paragraph(words.say(key, count=standings.evenings))
    if standings.table.people:
        columns = _SEASON_ON_A_PHONE if words.front_end.is_narrow else standings_words.OF_A_SEASON
        yield from stars_blocks(words, standings.table, columns)


def standings_offer(
    words: Words, this_year: bool = False, evenings: bool = False, label: str = ""
) -> Offer:
    """`label` names the catalogue's entry for a button that goes from one table to another."""
    chosen = {"evenings_word": evenings, "year_word": this_year}
    subject = (words.say(f"club.{word}") for word, is_chosen in chosen.items() if is_chosen)
    text = words.say(f"club.{label}" if label else "offers.standings")
    action = club_actions.ShowStandings(this_year, evenings)
    return Offer("standings", text, action, " ".join(subject))


def person_offer(words: Words) -> Offer:
    """For a terminal, where the name is typed."""
    who = Blank("name", words.say("offers.name_blank"), " ")
    return offer(words, "person", club_actions.ShowPerson(), blanks=[who])


def person_page(words: Words, person: PersonShown) -> Page:
    if not (person.line and person.record):
        nobody = Paragraph(words.explain(Refusal("not_in_standings")))
        return Page("person", words.say("offers.person"), (nobody,))
    title, record = shown_name(person.line), person.record
    if person.year:
        title = words.say("club.of_year", title=title, year=person.year)
    sentences = standings_words.person_sentences(words, person.line, record)
    rivals = [_grid(standings_words.rival_rows(words, record))] if record.rivals else []
    return Page("person", title, (*map(Paragraph, sentences), *rivals))


def tally_blocks(words: Words, tally: Tally) -> list[Block]:
    heading = [words.say(f"standings.column_{column}") for column in ("name", "wins", "total")]
    rows = [[line.name, str(line.wins), str(line.total)] for line in tally.lines]
    title = Heading(words.say("club.tally", count=tally.games))
    return [title, _grid([heading, *rows])] if rows else []


def _grid(rows: Rows, strong: Sequence[bool] = ()) -> Grid:
    marks = [False, *strong] if strong else [False] * len(rows)
    heading, *lines = (
        GridRow(label, tuple(cells), strong=marked)
        for (label, *cells), marked in zip(rows, marks, strict=True)
    )
    return Grid(heading, tuple(lines))
