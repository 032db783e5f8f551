"""Standings as rows of cells, alike in the lobby, on the command line and on the page."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from carioca_client.words.narration import level_word
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words
from carioca_protocol.wire.standings import (
    GAMES_TO_BE_RANKED,
    PersonRecord,
    StandingsLine,
    StandingsTable,
)

Rows = list[list[str]]  # the first is the heading

OF_BOTS = ("games", "wins", "average_place", "points_a_hand")
BY_RATING = (*OF_BOTS, "rating", "margin")
BY_STARS = ("stars", "games", "wins", "points_a_hand")
OF_A_SEASON = ("stars", "evenings", "evenings_won", "wins", "points_a_hand")

CONTRACTS_NAMED = 2  # among a person's best, and among their worst
_DECIMALS = {"average_place": 2, "points_a_hand": 1}


def shown_name(line: StandingsLine) -> str:
    return f"{line.name} ({line.tag})" if line.tag else line.name


def people_rows(words: Words, table: StandingsTable, columns: Sequence[str]) -> Rows:
    def label(line: StandingsLine) -> str:
        return f"{line.rank}. {shown_name(line)}{' °' if line.provisional else ''}"

    return _rows(words, "name", table.people, columns, label)


def bot_rows(words: Words, table: StandingsTable) -> Rows:
    return _rows(words, "bot", table.bots, OF_BOTS, lambda it: level_word(words, it.name))


def table_notes(words: Words, table: StandingsTable) -> list[str]:
    notes = tie_sentences(words, table.people)
    if table.lead_is_real is not None and len(table.people) > 1:
        name, rival = map(shown_name, table.people[:2])
        notes.append(words.say("standings.lead", name=name, rival=rival, chance=table.lead_is_real))
    if any(line.provisional for line in table.people):
        notes.append(words.say("standings.about_provisional", games=GAMES_TO_BE_RANKED))
    if table.unlisted:
        notes.append(words.say("standings.unlisted", count=table.unlisted))
    if table.real_cards:
        notes.append(words.say("standings.real_cards", count=table.real_cards))
    if table.unconfirmed:
        notes.append(words.say("standings.unconfirmed", count=table.unconfirmed))
    return notes


def tie_sentences(words: Words, lines: Sequence[StandingsLine]) -> list[str]:
    """What broke each tie on stars, in a sentence for each tie-break that was needed."""
    pairs: dict[str, list[str]] = {}
    for line, behind in pairwise(lines):
        if line.tie_break and behind.stars == line.stars:
            pair = words.say("standings.tie_pair", name=shown_name(line), rival=shown_name(behind))
            pairs.setdefault(line.tie_break.name.lower(), []).append(pair)
    return [words.say(f"standings.tie_{why}", pairs="; ".join(it)) for why, it in pairs.items()]


def person_sentences(words: Words, line: StandingsLine, record: PersonRecord) -> list[str]:
    """Their games and wins, their rating, their recent form, and their best and worst contracts."""
    sentences = [words.say("standings.person_games", count=line.games, wins=line.wins)]
    averages = {column: _cell(words, line, column) for column in _DECIMALS}
    sentences.append(words.say("standings.person_averages", **averages))
    if line.rating is not None:
        key = "standings.person_provisional" if line.provisional else "standings.person_rating"
        sentences.append(words.say(key, rank=line.rank, rating=line.rating, margin=line.margin))
    places = " · ".join(map(str, record.recent_places))
    sentences.append(words.say("standings.person_form", places=places))
    named = min(CONTRACTS_NAMED, len(record.contracts) // 2)
    ends = {"best": record.contracts[:named], "worst": record.contracts[::-1][:named]}
    for end, contracts in ends.items() if named else ():
        each = (f"{contract_words(words, it.code)} ({it.rivals_beaten}%)" for it in contracts)
        sentences.append(words.say(f"standings.person_{end}", contracts="; ".join(each)))
    return [*sentences, words.say("standings.about_contracts")] if named else sentences


def rival_rows(words: Words, record: PersonRecord) -> Rows:
    heading = [words.say(f"standings.column_{it}") for it in ("rival", "games", "ahead", "behind")]
    rows = ([it.name, str(it.games), str(it.ahead), str(it.behind)] for it in record.rivals)
    return [heading, *rows]


def _rows(
    words: Words,
    first: str,
    lines: Iterable[StandingsLine],
    columns: Sequence[str],
    label: Callable[[StandingsLine], str],
) -> Rows:
    heading = [words.say(f"standings.column_{column}") for column in (first, *columns)]
    body = [[label(line), *(_cell(words, line, column) for column in columns)] for line in lines]
    return [heading, *body]


def _cell(words: Words, line: StandingsLine, column: str) -> str:
    value = getattr(line, column)
    if value is None:
        return "-"
    text = words.number(value, _DECIMALS.get(column, 0))
    return f"*{text}" if column == "games" and line.unconfirmed else text
