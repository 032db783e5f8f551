"""The player's unfinished games: the latest in the lobby, and all of them on a page."""

import time
from collections.abc import Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import ContinueGame, ListUnfinished, PutGameAway
from carioca_client.presenter.seam.pages import Block, Buttons, Item, Items, Page, Paragraph
from carioca_client.session.notices import GamesListed
from carioca_client.session.session import Session
from carioca_client.words.wording import Words
from carioca_protocol.wire.messages import GameSummary
from carioca_protocol.wire.requests import ListGames


def confirm_put_away(dialogue: Dialogue, session: Session, game_id: bytes) -> None:
    def put_away() -> None:
        session.put_away(game_id)
        dialogue.close_page()

    dialogue.confirm(dialogue.words.say("talk.confirm_put_away"), put_away)


def game_items(words: Words, games: Sequence[GameSummary], put_away: bool = False) -> Items:
    """The games by their tables' names, numbered where two share one."""
    items: dict[str, Item] = {}
    for number, game in enumerate(games, 1):
        name = f"{game.name} #{number}" if game.name in items else game.name
        game_id = game.game_id.hex()
        when = time.strftime(words.say("rooms.last_played"), time.localtime(game.updated))
        offers = [offer(words, "continue", ContinueGame(game_id), name, note=when, primary=True)]
        if not put_away:
            offers.append(offer(words, "put_away", PutGameAway(game_id), name, note=when))
        items[name] = Item(name, when, tuple(offers))
    return Items(tuple(items.values()))


class UnfinishedGames:
    def __init__(self, dialogue: Dialogue, session: Session) -> None:
        self._dialogue, self._session = dialogue, session
        self._asked: ListUnfinished | None = None

    def ask(self, action: ListUnfinished) -> None:
        self._session.send(
            ListGames("put_away" if action.put_away else "in_play", skip=action.skip)
        )
        self._asked = action

    def listed(self, notice: GamesListed) -> None:
        if asked := self._asked:
            self._asked = None
            self._dialogue.open(lambda: _page(self._dialogue.words, asked, notice))


def _page(words: Words, asked: ListUnfinished, found: GamesListed) -> Page:
    name = "shelved" if asked.put_away else "unfinished"
    blocks: list[Block] = [game_items(words, found.games, asked.put_away)]
    if not found.games:
        blocks = [Paragraph(words.say("pages.no_such_games"))]
    buttons = []
    if (shown := asked.skip + len(found.games)) < found.total:
        buttons.append(offer(words, "older", ListUnfinished(asked.put_away, shown)))
    if not asked.put_away:
        buttons.append(offer(words, "shelved", ListUnfinished(put_away=True)))
    return Page(name, words.say(f"offers.{name}"), (*blocks, Buttons(tuple(buttons))))
