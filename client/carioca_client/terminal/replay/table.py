"""A moment of a logged hand on the game's own table, with the latest moves in words."""

from carioca_client.presenter.play.hand_order import arrange_hand
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import show_arranged
from carioca_client.presenter.play.table_view import show_table
from carioca_client.records.replay.chapter import Chapter
from carioca_client.records.replay.story import Story
from carioca_client.records.replay.told_move import Eyes
from carioca_client.terminal.replay.cursor import Cursor
from carioca_client.terminal.screen.lines import Line, coloured
from carioca_client.terminal.screen.table import TablePicture, draw_table
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words


def table_lines(story: Story, cursor: Cursor, eyes: Eyes, width: int, height: int) -> list[Line]:
    words, chapter, place = Words(story.words.language, Medium.REPLAY), cursor.chapter, cursor.place
    playback = chapter.playback_at(place)
    news = _news(words, chapter, place, eyes, height)
    names = chapter.names_at(place)
    views = playback.cards.views if playback.cards else []
    face_up = {view.seat: view.cards for view in views} if eyes is None else {}
    table = show_table(words, playback.public, names, eyes, open_cards=face_up)
    picture = TablePicture(table, story.header.table, news=news)
    if views and eyes is not None:
        options = TurnOptions(views[eyes])
        new = chapter.told[place - 1].gained(eyes) if place else ()
        picture.hand = show_arranged(arrange_hand(words, options), options, new)
    return draw_table(words, picture, width, height)


def _news(words: Words, chapter: Chapter, place: int, eyes: Eyes, most: int) -> list[Line]:
    news = []
    for number in range(max(0, place - most), place + 1):
        sentence = chapter.told[number - 1].sentence(words, eyes) if number else chapter.opening()
        news.append(coloured(sentence, "bold" if number == place else ""))
        for aside in chapter.asides.get(number, [])[-most:]:
            news.append(coloured(aside.text, "class:alarm" if aside.is_fault else "class:warning"))
    return news
