"""A guided hand against a bot, from a stacked deck, with no server."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.pages.looking import text_page
from carioca_client.presenter.pages.sheets import summary_page
from carioca_client.presenter.places.place import Place, Slots
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import Action, LeaveTable
from carioca_client.presenter.seam.pages import Offer, Page, Tone
from carioca_client.presenter.seam.scene import PlaceName, Remark
from carioca_engine.cards import Card, read_cards, without
from carioca_engine.hand import Hand
from carioca_engine.moves import DRAW, TAKE, Discard, LayDown, LayOff, Move
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from carioca_engine.sheet import ScoreSheet

ME, BOT = 0, 1
# Each seat's cards, the upcard, then the stock from its top.
STACKED = "QS QH QD 5H 6H 7H 10C KC 9S  9H 9D 9C 3S 4S 5S 8H AD KD  10D  2S 6S JC QC"


def _discard(card: str) -> Discard:
    return Discard(*read_cards(card))


class Lesson(NamedTuple):
    name: str
    move: Move | type[Move]  # the move that it teaches, or any of a kind
    answer: Sequence[Move] = ()  # the bot's turn


_BOT_DOWN = LayDown("TE", (tuple(read_cards("9H 9D 9C")), tuple(read_cards("3S 4S 5S 6S"))))
LESSONS = (
    Lesson("draw", DRAW),
    Lesson("discard", _discard("KC"), (DRAW, _discard("8H"))),
    Lesson("take", TAKE),
    Lesson("lay_down", LayDown),
    Lesson("pick", _discard("10C"), (DRAW, _BOT_DOWN, _discard("JC"))),
    Lesson("draw_again", DRAW),
    Lesson("lay_off", LayOff),
)


def _stack(deck: list[Card]) -> None:
    top = read_cards(STACKED)
    deck[:] = without(deck, top) + top[::-1]


class Tutorial(Place):
    """`leave` goes back to the lobby or the table that the player came from, if any."""

    def __init__(
        self,
        dialogue: Dialogue,
        commentary: Commentary,
        leave: Callable[[], None] | None,
        from_a_table: bool = False,
        learner: str = "",
    ) -> None:
        super().__init__(dialogue)
        rules = with_settings(preset("chilena"), {"hands": ["TE"], "deal": 9})
        self._sheet = ScoreSheet(rules, 2)
        self._cards = Hand(self._sheet, ME, _stack)
        self._lesson = 0
        self._commentary, self._leave = commentary, leave
        self._from_a_table, self._learner = from_a_table, learner
        self._id = f"lesson{next(dialogue.serials)}"
        dialogue.open(lambda: self._page("welcome", ("goal", "melds", "turn", "go")))

    @property
    def name(self) -> PlaceName:
        return "tutorial"

    @property
    def finished(self) -> bool:
        return self._sheet.finished

    def position(self) -> Position:
        position = Position(
            title=self.words.say("tutorial.title"),
            game=self._id,
            names=[self._learner or self.words.say("tutorial.learner"), "Bot 1"],
            me=ME,
            rules=self._sheet.rules,
            sheet=self._sheet,
            hints=False,
        )
        if not self._sheet.finished:
            position.public, position.view = self._cards.public, self._cards.views[ME]
            position.my_decision = True
            if not isinstance(taught := LESSONS[self._lesson].move, type):
                position.lesson = taught
        return position

    def status(self, options: TurnOptions | None) -> Remark:
        name = "done" if self._sheet.finished else LESSONS[self._lesson].name
        if self.dialogue.page():
            name = "enter"
        return Remark(self.words.say(f"tutorial.{name}"), Tone.TURN)

    def room(self, slots: Slots) -> Page | None:
        back = "table" if self._from_a_table else "lobby"
        ways_on = (back,) if self._leave else ("play", "host")
        return self._page("farewell", ("scoring", *ways_on, "help")) if self.finished else None

    def steps(self) -> list[Offer]:
        return self.menu() if self._sheet.finished else []

    def menu(self) -> list[Offer]:
        label = self.words.say("offers.back_to_table" if self._from_a_table else "offers.leave")
        return [Offer("leave", label, LeaveTable(), primary=True)] if self._leave else []

    def act(self, action: Action) -> None:
        if isinstance(action, LeaveTable) and self._leave:
            self._leave()
        else:
            super().act(action)

    def play(self, moves: Sequence[Move]) -> None:
        lesson, dialogue = LESSONS[self._lesson], self.dialogue
        if lesson.move not in (moves[0], type(moves[0])):
            dialogue.reply(self.words.say("tutorial.not_that"), Tone.WARNING)
            return
        for seat, turn in ((ME, moves), (BOT, lesson.answer)):
            for move in turn:
                drawers = self._cards.play(seat, move)
                drawn = self._cards.views[ME].cards[-1:] if ME in drawers else []
                self._commentary.tell_move(self.position(), drawn)
        self._lesson = min(self._lesson + 1, len(LESSONS) - 1)
        if self._cards.public.ending:
            self._sheet = self._sheet.with_result(self._cards.result())
            dialogue.open(lambda: summary_page(self.words, self._sheet, self.position().names, ME))

    def _page(self, title: str, topics: Sequence[str]) -> Page:
        texts = [self.words.say(f"tutorial.{title}_{topic}") for topic in topics]
        return text_page(title, self.words.say(f"tutorial.{title}"), texts)
