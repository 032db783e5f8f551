"""Moves as they are made: each as cards that change places, and as news."""

from collections import deque
from collections.abc import Callable, Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.move_news import MoveNews
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.play.table_view import show_move
from carioca_client.presenter.seam.pages import Tone
from carioca_client.presenter.seam.table import ShownMove
from carioca_client.words.wording import card_text
from carioca_engine.cards import Card
from carioca_engine.moves import BUY, DRAW, Buy, Discard, Pass, Take
from carioca_engine.public import Step

MOVES_KEPT = 24


class Commentary:
    def __init__(self, dialogue: Dialogue, hand: OwnHand) -> None:
        self.moves: deque[ShownMove] = deque(maxlen=MOVES_KEPT)
        self.news = MoveNews(dialogue)
        self._dialogue, self._hand = dialogue, hand
        # The player's held moves, each by the length of the hand's history once it is made.
        self._shown_ahead: dict[int, tuple[Step, ShownMove]] = {}
        self._asked_to_buy: Card | None = None

    def tell_deal(self, position: Position) -> None:
        assert position.public
        self._hand.dealt()
        title = self.news.tell_deal(position)
        self.moves.clear()
        serial = next(self._dialogue.serials)
        self.moves.append(ShownMove(serial, "deal", position.public.turn, text=title))

    def retell(
        self, position: Position, is_mine: Callable[[int], bool], by_stand_in: Callable[[int], bool]
    ) -> None:
        """Catch up with the hand. The moves that the player missed are told, and not shown."""
        if not self._shown_ahead:
            self._hand.new_cards = []
        self.moves.clear()
        self.news.retell(position, is_mine, by_stand_in)
        for arrived in [length for length in self._shown_ahead if length <= self.news.steps_told]:
            del self._shown_ahead[arrived]

    def show_ahead(self, position: Position) -> None:
        """Move the cards of the player's held move. Its news waits until it is sent."""
        public = position.public
        assert public
        step = public.history[-1]
        sentence = self.news.sentence(position, [step])
        shown = show_move(next(self._dialogue.serials), step, public, text=sentence)
        self.moves.append(shown)
        self._shown_ahead[len(public.history)] = step, shown
        if shown.kind == "take":
            self._hand.new_cards = [*shown.cards]

    def take_back(self, count: int | None = None) -> None:
        """Unshow that many of the moves shown ahead, or all that the table has not confirmed."""
        for _ in range(len(self._shown_ahead))[:count]:
            _, (_, shown) = self._shown_ahead.popitem()
            if shown in self.moves:
                self.moves.remove(shown)
            if shown.kind == "take":
                self._hand.new_cards = []

    def ask_to_buy(self, card: Card) -> None:
        """The player has asked for that card, and is to be told if someone else gets it."""
        self._asked_to_buy = card

    def tell_move(self, position: Position, drawn: Sequence[Card], stand_in: bool = False) -> None:
        """Tell the latest move. `drawn` is what it gave this player from the stock."""
        public, me, hand = position.public, position.me, self._hand
        assert public
        seat, move, offered = step = public.history[-1]
        self.news.steps_told = len(public.history)
        expected, _ = self._shown_ahead.pop(len(public.history), (None, None))
        if step == expected:
            self._tell(position, step, (), stand_in)
            return
        self.take_back()
        if seat == me and isinstance(move, Take | Buy) and offered is not None:
            hand.new_cards.append(offered)
        hand.new_cards += drawn
        if seat == me and isinstance(move, Discard):
            hand.new_cards = []
        # Where the discard is for sale, the draw is told once it is known who bought it.
        if isinstance(move, Buy):
            penalty = drawn[: public.penalty_cards] if seat == me else ()
            self._show_and_tell(position, (seat, BUY, offered), penalty, stand_in)
            self._show_and_tell(
                position, (public.turn, DRAW, offered), drawn[len(penalty) :], False
            )
        elif not public.buyers:
            told = (seat, DRAW, offered) if isinstance(move, Pass) else step
            self._show_and_tell(position, told, drawn, stand_in)
        self._drop_stale_reply(position, seat)
        if not public.buyers:
            self._tell_if_outbought(position, step)

    def _tell_if_outbought(self, position: Position, step: Step) -> None:
        dialogue, (seat, move, offered) = self._dialogue, step
        wanted, self._asked_to_buy = self._asked_to_buy, None
        another_bought = isinstance(move, Buy) and seat != position.me
        if another_bought and wanted is not None and wanted == offered:
            details = {"name": position.names[seat], "card": card_text(wanted)}
            dialogue.reply(dialogue.words.say("talk.outbought", **details))

    def _show_and_tell(
        self, position: Position, step: Step, drawn: Sequence[Card], stand_in: bool
    ) -> None:
        assert position.public
        alone = self.news.sentence(position, [step], drawn, as_mine=not stand_in)
        serial = next(self._dialogue.serials)
        self.moves.append(show_move(serial, step, position.public, drawn, alone))
        self._tell(position, step, drawn, stand_in)

    def _tell(self, position: Position, step: Step, drawn: Sequence[Card], stand_in: bool) -> None:
        self.news.tell_step(position, step, drawn, stand_in)
        while self.moves and self.moves[0].serial < self.news.forgotten_up_to:
            self.moves.popleft()

    def _drop_stale_reply(self, position: Position, mover: int) -> None:
        """A move outdates the reply to an earlier position. Only the player's drops a question."""
        dialogue = self._dialogue
        tone = dialogue.last_reply.tone if dialogue.last_reply else None
        if mover == position.me:
            dialogue.dismiss()
        elif tone is Tone.GOOD or (tone is Tone.WARNING and position.my_decision):
            dialogue.last_reply = None
