"""Results as a few short lines for a group chat, with no columns for a phone's font to break."""

import time
from collections.abc import Iterable, Sequence

from carioca_client.words.result_words import final_score, placing_label
from carioca_client.words.standings_words import shown_name, tie_sentences
from carioca_client.words.wording import Words
from carioca_protocol.standings.stars import has_a_winner
from carioca_protocol.wire.standings import Placing, StandingsTable

PEOPLE_SHARED = 20
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def day_words(words: Words, moment: int) -> str:
    return time.strftime(words.say("club.day"), time.localtime(moment))


def game_message(
    words: Words, table: str, played: int, placings: Sequence[Placing], real_cards: bool
) -> str:
    lines = []
    for placing in placings:
        mark = "·" if placing.total is None else _mark(placing.place)  # no medal for retiring
        lines.append(f"{mark} {placing_label(placing)}: {final_score(words, placing)}")
    notes = [words.say("club.with_real_cards")] if real_cards else []
    return _message(f"{table} · {day_words(words, played)}", lines, notes)


def table_message(words: Words, title: str, table: StandingsTable, by_stars: bool) -> str:
    lines, gives_medals = [], not by_stars or has_a_winner(table.people)
    for line in table.people[:PEOPLE_SHARED]:
        figure = f"{line.stars} ⭐" if by_stars else f"{line.rating} ±{line.margin}"
        if line.provisional:
            figure = words.say("standings.provisional")
        mark = _mark(line.rank) if gives_medals and not line.provisional else "·"
        lines.append(f"{mark} {shown_name(line)}: {figure}")
    notes = tie_sentences(words, table.people[:4])
    if more := len(table.people) + table.unlisted - len(lines):
        notes.append(words.say("standings.unlisted", count=more))
    return _message(title, lines, notes)


def _mark(place: int) -> str:
    return _MEDALS.get(place, f"{place}.")


def _message(title: str, lines: Iterable[str], notes: Iterable[str]) -> str:
    return "\n".join([f"*Carioca · {title}*", *lines, *notes])  # WhatsApp makes the first bold
