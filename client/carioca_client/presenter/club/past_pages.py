"""A player's past games and evenings, and what the club adds to a game that has just ended."""

import time

from carioca_client.presenter.club.standings_pages import sharing, stars_blocks
from carioca_client.presenter.offers import offer, record_offers
from carioca_client.presenter.seam import club_actions
from carioca_client.presenter.seam.pages import (
    Block,
    Buttons,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    Tone,
)
from carioca_client.words.result_words import (
    final_score,
    not_counted_sentence,
    placing_label,
    who_won,
)
from carioca_client.words.share_words import day_words, game_message, table_message
from carioca_client.words.standings_words import BY_STARS
from carioca_client.words.wording import Words
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.table import placings_of
from carioca_protocol.wire.club_messages import EveningResult, PastResult, Results
from carioca_protocol.wire.standings import WhyNotCounted


def ending_blocks(words: Words, result: GameResult, why_not: WhyNotCounted | None) -> list[Block]:
    """Why a game does not count, if it does not, and a way to share its result."""
    if not result.is_decided:
        return []
    placings = placings_of(result)
    message = game_message(words, result.table, result.started, placings, result.real_cards)
    return [*_not_counted(words, why_not), *sharing(words, message)]


def results_page(words: Words, results: Results) -> Page:
    blocks: list[Block] = [] if results.games else [Paragraph(words.say("club.no_results"))]
    for number, game in enumerate(results.games, results.skip + 1):
        blocks += [Items((_result_item(words, number, game),)), *_scores(words, game)]
    if (shown := results.skip + len(results.games)) < results.total:
        older, subject = club_actions.ShowResults(shown), words.say("club.older_word")
        blocks.append(Buttons((Offer("results", words.say("club.older"), older, subject),)))
    return Page("results", words.say("offers.results"), tuple(blocks))


def result_page(words: Words, game: PastResult) -> Page:
    blocks = [Paragraph(_outcome(words, game)), *_scores(words, game)]
    if game.placings:
        real_cards = game.kind == "real_cards"
        blocks += _not_counted(words, game.why_not_counted)
        blocks += sharing(
            words, game_message(words, game.name, game.played, game.placings, real_cards)
        )
    if game.has_log:
        blocks.append(Buttons(record_offers(words, game.game_id.hex())))
    if game.kind == "real_cards":
        sheet = club_actions.VisitScorepad(game.game_id.hex())
        blocks.append(Buttons((offer(words, "sheet", sheet),)))
    return Page("result", _title(words, game), tuple(blocks))


def evening_result_page(words: Words, result: EveningResult) -> Page:
    evening = result.evening
    title = f"{_name(words, evening)} · {day_words(words, evening.played)}"
    blocks = (
        Paragraph(_outcome(words, evening)),
        *stars_blocks(words, result.table, BY_STARS),
        *sharing(words, table_message(words, title, result.table, by_stars=True)),
    )
    return Page("result", _title(words, evening), blocks)


def _not_counted(words: Words, why: WhyNotCounted | None) -> list[Block]:
    return [Paragraph(not_counted_sentence(words, why), Tone.FAINT)] if why else []


def _result_item(words: Words, number: int, game: PastResult) -> Item:
    opening = offer(words, "open", club_actions.ShowPastGame(game.game_id.hex()), str(number))
    title = _title(words, game)
    if words.front_end.takes_commands:  # in a terminal it is opened by its number
        title = f"{number}. {title}"
    return Item(title, _outcome(words, game), (opening,))


def _name(words: Words, game: PastResult) -> str:
    return words.say("club.evening", name=game.name) if game.kind == "evening" else game.name


def _title(words: Words, game: PastResult) -> str:
    hour = time.strftime("%H:%M", time.localtime(game.played))
    return f"{day_words(words, game.played)} {hour} · {_name(words, game)}"


def _outcome(words: Words, game: PastResult) -> str:
    if game.placings is None or (game.kind == "evening" and not game.confirmed):
        return words.say("club.not_counted")
    if not game.placings and game.kind == "evening":
        return words.say("standings.nobody_won")
    if not game.placings:
        return not_counted_sentence(words, game.why_not_counted or "no_hands")
    marks = []
    if game.kind == "real_cards":
        marks.append(words.say("games.real_cards"))
    elif not game.confirmed:
        marks.append(words.say("games.unconfirmed"))
    if game.why_not_counted:
        marks.append(words.say("games.does_not_count"))
    winners = who_won(words, game.placings)
    return f"{winners} ({', '.join(marks)})" if marks else winners


def _scores(words: Words, game: PastResult) -> list[Block]:
    stars = " ★" if game.kind == "evening" else ""
    items = tuple(
        Item(
            placing_label(it),
            final_score(words, it) + stars,
            tone=Tone.STRONG if it.won else Tone.PLAIN,
        )
        for it in game.placings or ()
    )
    return [Items(items, brief=True)] if items else []
