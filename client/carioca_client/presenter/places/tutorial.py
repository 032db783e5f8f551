"""A guided hand against a bot, from a stacked deck, with no server."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from carioca_client.presenter.pages.looking import text_page
from carioca_client.presenter.pages.sheets import summary_page
from carioca_client.presenter.places.place import Place, Slots
from carioca_client.presenter.play.card_play import CardPlay
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import Action, LeaveTable
from carioca_client.presenter.seam.pages import Offer, Page, Tone
from carioca_client.presenter.seam.scene import Cue, PlaceName, Remark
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


class Exercise(NamedTuple):
    name: str
    move: Move | type[Move]  # the move that it teaches, or any of a kind
    answer: Sequence[Move] = ()  # the bot's turn


_BOT_DOWN = LayDown("TE", (tuple(read_cards("9H 9D 9C")), tuple(read_cards("3S 4S 5S 6S"))))
EXERCISES = (
    Exercise("draw", DRAW),
    Exercise("discard", _discard("KC"), (DRAW, _discard("8H"))),
    Exercise("take", TAKE),
    Exercise("lay_down", LayDown),
    Exercise("pick", _discard("10C"), (DRAW, _BOT_DOWN, _discard("JC"))),
    Exercise("draw_again", DRAW),
    Exercise("lay_off", LayOff),
)


def _stack(deck: list[Card]) -> None:
    top = read_cards(STACKED)
    deck[:] = without(deck, top) + top[::-1]


class Tutorial(Place):
    """The lesson. `leave` goes back to where the player came from, and is None with no server."""

    def __init__(self, card_play: CardPlay, leave: Callable[[], None] | None, learner: str) -> None:
        dialogue = card_play.dialogue
        super().__init__(dialogue)
        self.card_play = card_play
        self.came_from: PlaceName = "lobby"
        rules = with_settings(preset("chilena"), {"hands": ["TE"], "deal": 9})
        self._sheet = ScoreSheet(rules, 2)
        self._hand = Hand(self._sheet, ME, _stack)
        self._step = 0
        self._leave, self._learner = leave, learner
        self._id = f"lesson{next(dialogue.serials)}"
        dialogue.open(lambda: self._page("welcome", ("goal", "melds", "turn", "go")))

    @property
    def name(self) -> PlaceName:
        return "tutorial"

    @property
    def finished(self) -> bool:
        return self._sheet.finished

    def gives_way_to(self, place: PlaceName, cue: Cue | None) -> bool:
        """Whether the player is wanted there: the place has changed, or has rung for a turn."""
        has_rung = cue is not None and cue.name != "buy"
        return has_rung or place not in (self.came_from, "connecting")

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
        if not self.finished:
            position.public, position.view = self._hand.public, self._hand.views[ME]
            position.my_decision = True
            if not isinstance(taught := EXERCISES[self._step].move, type):
                position.lesson = taught
        return position

    def status(self, options: TurnOptions | None) -> Remark:
        name = "done" if self.finished else EXERCISES[self._step].name
        if self.dialogue.page():
            name = "enter"
        return Remark(self.words.say(f"tutorial.{name}"), Tone.TURN)

    def room(self, slots: Slots) -> Page | None:
        back = "lobby" if self.came_from == "lobby" else "table"
        ways_on = (back,) if self._leave else ("play", "host")
        return self._page("farewell", ("scoring", *ways_on, "help")) if self.finished else None

    def steps(self) -> list[Offer]:
        return self.menu() if self.finished else []

    def menu(self) -> list[Offer]:
        label = self.words.say(
            "offers.leave" if self.came_from == "lobby" else "offers.back_to_table"
        )
        return [Offer("leave", label, LeaveTable(), primary=True)] if self._leave else []

    def act(self, action: Action) -> None:
        if isinstance(action, LeaveTable) and self._leave:
            self._leave()
        else:
            super().act(action)

    def play(self, moves: Sequence[Move]) -> None:
        exercise, dialogue = EXERCISES[self._step], self.dialogue
        if exercise.move not in (moves[0], type(moves[0])):
            dialogue.reply(self.words.say("tutorial.not_that"), Tone.WARNING)
            return
        for seat, turn in ((ME, moves), (BOT, exercise.answer)):
            for move in turn:
                drawers = self._hand.play(seat, move)
                drawn = self._hand.views[ME].cards[-1:] if ME in drawers else []
                self.card_play.commentary.tell_move(self.position(), drawn)
        self._step = min(self._step + 1, len(EXERCISES) - 1)
        if self._hand.public.ending:
            self._sheet = self._sheet.with_result(self._hand.result())
            dialogue.open(lambda: summary_page(self.words, self._sheet, self.position().names, ME))

    def _page(self, title: str, topics: Sequence[str]) -> Page:
        texts = [self.words.say(f"tutorial.{title}_{topic}") for topic in topics]
        return text_page(title, self.words.say(f"tutorial.{title}"), texts)
