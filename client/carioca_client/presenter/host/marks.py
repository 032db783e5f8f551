"""The host's list of finished games, where one is marked as friendly."""

from carioca_client.presenter.host.desk import ListedGame
from carioca_client.presenter.host.person_words import moment_words
from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.host_actions import HostAction, MarkGame, ReadGames
from carioca_client.presenter.seam.pages import Block, Item, Offer, Page, Paragraph, Tone
from carioca_client.words.result_words import not_counted_sentence

GAMES_PAGE = "host_games"


class GameMarks(HostSection):
    def offers(self) -> list[Offer]:
        if not self.view.has_server_folder:
            return []
        note = self.words.say("host.about_games")
        return [offer(self.words, "games_played", ReadGames(), note=note)]

    def page(self, action: OpenPage) -> Page | None:
        if action.name != GAMES_PAGE:
            return None
        words, games = self.words, self.view.games
        blocks: list[Block]
        if games:
            numbered = list(zip(range(len(games), 0, -1), games, strict=True))
            blocks = [Paragraph(words.say("host.friendly_means"))]
            blocks += self.paged(numbered, lambda pair: self._item(*pair), action)
        else:
            blocks = [Paragraph(words.say("host.reading" if games is None else "host.no_games"))]
        return Page(GAMES_PAGE, words.say("offers.games_played"), tuple(blocks))

    def act(self, action: HostAction) -> bool:
        if isinstance(action, ReadGames):
            self.desk.do(action)
            self.open_when(lambda: self.view.games is not None, GAMES_PAGE)
        elif isinstance(action, MarkGame):
            self.desk.do(action)
            self.dialogue.reply(self.words.say("host.counts" if action.counts else "host.friendly"))
        else:
            return False
        return True

    def _item(self, number: int, game: ListedGame) -> Item:
        words, why, typed = self.words, game.why_not_counted, str(number)
        detail = f"{moment_words(words, game.started)} · {', '.join(game.players)}."
        if why is None:
            offers = [offer(words, "make_friendly", MarkGame(game.id, counts=False), typed)]
            return Item(f"{number}. {game.table}", detail, tuple(offers))
        offers = []
        if why in ("friendly", "real_cards"):  # no mark overrules the other reasons
            offers.append(offer(words, "make_count", MarkGame(game.id, counts=True), typed))
        detail += f" {not_counted_sentence(words, why)}"
        return Item(f"{number}. {game.table}", detail, tuple(offers), Tone.FAINT)
