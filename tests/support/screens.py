"""A presenter at a position written as text, with no server, and someone typing at it."""

from carioca_client.presenter.places.place import Place
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.scene import Remark
from carioca_client.terminal.language.interpreter import Interpreter
from tests.support.languages import ENGLISH

NAMES = ["Norte", "Sur", "Este", "Oeste", "Bot 1", "Bot 2", "Bot 3", "Wilhelmina Wowww"]


class LocalTable(Place):
    """Seat 0 of a hand. Its moves are played at once."""

    name = "game"

    def __init__(self, hand, words=ENGLISH, **settings):
        self.presenter = Presenter(words, None)
        super().__init__(self.presenter.dialogue)
        self.presenter.location.local_place = self
        self.cards, self.played, self._settings = hand, [], settings

    def position(self):
        public = self.cards.public
        return Position(
            title="mesa",
            names=NAMES[: public.players],
            me=0,
            rules=public.rules,
            sheet=public.sheet,
            public=public,
            view=self.cards.views[0],
            my_decision=0 in public.deciders(),
            **self._settings,
        )

    def status(self, options):
        return Remark("status")

    def play(self, moves):
        for move in moves:
            self.play_as(0, move)
            self.played.append(move)

    def play_as(self, seat, move):
        drawn = self.cards.play(seat, move).count(0)
        held = self.cards.views[0].cards
        self.presenter.commentary.tell_move(self.position(), held[len(held) - drawn :])
        self.presenter.changed()


class Typist(Interpreter):
    @property
    def scene(self):
        self.presenter.changed()  # a test may have changed the position itself
        return self.presenter.scene()

    @property
    def table(self):
        return self.presenter.location.local_place

    @property
    def played(self):
        return self.table.played

    def lines(self, typed):
        return [suggestion.line for suggestion in self.suggest(typed)]


def typist_at(hand, words=ENGLISH, **settings):
    return Typist(LocalTable(hand, words, **settings).presenter)
