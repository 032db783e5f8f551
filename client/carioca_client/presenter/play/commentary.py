"""Moves as they are made: each as cards that change places, and as news."""

import math
from collections import deque
from collections.abc import Callable, Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.play.recap import recap
from carioca_client.presenter.play.table_view import show_move
from carioca_client.presenter.seam.pages import Tone
from carioca_client.presenter.seam.scene import Remark
from carioca_client.presenter.seam.table import ShownMove
from carioca_client.words.narration import hand_title, steps_sentence
from carioca_client.words.wording import card_text
from carioca_engine.cards import Card
from carioca_engine.moves import BUY, DRAW, Buy, Discard, Draw, Pass, Take
from carioca_engine.public import Step

MOVES_KEPT = 24
STEPS_RETOLD = 12


class Commentary:
    def __init__(self, dialogue: Dialogue, hand: OwnHand) -> None:
        self.moves: deque[ShownMove] = deque(maxlen=MOVES_KEPT)
        self._dialogue, self._hand = dialogue, hand
        # The sentence of the turn so far, and what it tells.
        self._sentence: Remark | None = None
        self._steps: list[Step] = []
        self._drawn: list[Card] = []
        # The player's held moves, each by its place in the hand's history.
        self._shown_ahead: dict[int, tuple[Step, ShownMove]] = {}
        self._asked_to_buy: Card | None = None
        # How far the news has got: the game and its hand, that hand's title, and its steps.
        self._hand_told: tuple[str, int] | None = None
        self._title: Remark | None = None
        self._steps_told = 0
        self._told: deque[tuple[int, Remark]] = deque()  # by turn, where they must be forgotten

    def tell_deal(self, position: Position) -> None:
        public, dialogue = position.public, self._dialogue
        assert public
        self._hand.dealt()
        title = self._tell_title(position).text
        self.moves.clear()
        self.moves.append(ShownMove(next(dialogue.serials), "deal", public.turn, text=title))
        self._forget_before(math.inf)

    def retell(
        self,
        position: Position,
        is_mine: Callable[[int], bool],
        by_stand_in: Callable[[int], bool] = lambda step: False,
    ) -> None:
        """Tell the last few moves that the player missed. A bot's are not told as theirs."""
        public, dialogue = position.public, self._dialogue
        assert public
        if not self._shown_ahead:
            self._hand.new_cards = []
        self.moves.clear()
        if self._hand_told != (position.game, public.number) or self._title not in dialogue.news:
            self._tell_title(position)
        missed = list(enumerate(public.history))[self._steps_told :]
        self._steps_told = len(public.history)
        for index, step in missed[-STEPS_RETOLD:] if position.look_back else ():
            if not isinstance(step[1], Draw | Pass):
                mine = is_mine(index)
                sentence = self._sentence_for(position, [step], (), position.me if mine else None)
                if by_stand_in(index) or (step[0] == position.me and not mine):
                    sentence = dialogue.words.say("talk.by_stand_in", move=sentence)
                dialogue.tell(sentence)
        for arrived in [length for length in self._shown_ahead if length <= self._steps_told]:
            del self._shown_ahead[arrived]

    def _tell_title(self, position: Position) -> Remark:
        public, dialogue = position.public, self._dialogue
        assert public
        dialogue.tell(hand_title(dialogue.words, public, position.hands_before), Tone.STRONG)
        self._hand_told, self._steps_told = (position.game, public.number), 0
        self._title = dialogue.news[-1]
        return self._title

    def latest(self, position: Position) -> str:
        """The newest news but for chat. If that is a move, it is the whole turn in few words."""
        news = (remark for remark in reversed(self._dialogue.news) if remark.tone is not Tone.CHAT)
        newest = next(news, None)
        if newest in (None, self._sentence, self._title):
            return recap(self._dialogue.words, position)
        return newest.text

    def show_ahead(self, position: Position) -> None:
        """Move the cards of the player's held move. Its news waits until it is sent."""
        public = position.public
        assert public
        step = public.history[-1]
        sentence = self._sentence_for(position, [step], (), position.me)
        shown = show_move(next(self._dialogue.serials), step, public, text=sentence)
        self.moves.append(shown)
        self._shown_ahead[len(public.history)] = step, shown
        if isinstance(step[1], Take):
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
        self._steps_told = len(public.history)
        expected, _ = self._shown_ahead.pop(len(public.history), (None, None))
        if step == expected:
            self._tell_in_news(position, step, (), stand_in)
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
            self._tell_step(position, (seat, BUY, offered), penalty, stand_in)
            self._tell_step(position, (public.turn, DRAW, offered), drawn[len(penalty) :], False)
        elif not public.buyers:
            told = (seat, DRAW, offered) if isinstance(move, Pass) else step
            self._tell_step(position, told, drawn, stand_in)
        self._drop_stale_reply(position, seat)
        if not public.buyers:
            self._settle_the_buy(position, step)

    def _settle_the_buy(self, position: Position, step: Step) -> None:
        dialogue, (seat, move, offered) = self._dialogue, step
        wanted, self._asked_to_buy = self._asked_to_buy, None
        if (
            isinstance(move, Buy)
            and seat != position.me
            and wanted is not None
            and wanted == offered
        ):
            details = {"name": position.names[seat], "card": card_text(wanted)}
            dialogue.reply(dialogue.words.say("talk.outbought", **details))

    def _tell_step(
        self, position: Position, step: Step, drawn: Sequence[Card], stand_in: bool
    ) -> None:
        assert position.public
        alone = self._sentence_for(position, [step], drawn, None if stand_in else position.me)
        serial = next(self._dialogue.serials)
        self.moves.append(show_move(serial, step, position.public, drawn, alone))
        self._tell_in_news(position, step, drawn, stand_in)

    def _tell_in_news(
        self, position: Position, step: Step, drawn: Sequence[Card], stand_in: bool
    ) -> None:
        """A whole turn is one sentence, which grows, except where each line is printed at once."""
        dialogue, public = self._dialogue, position.public
        assert public
        me = None if stand_in else position.me
        if self._continues(step):
            dialogue.news.pop()
        else:
            self._steps, self._drawn = [], []
        self._steps.append(step)
        self._drawn += drawn
        sentence = self._sentence_for(position, self._steps, self._drawn, me)
        if stand_in:
            sentence = dialogue.words.say("talk.by_stand_in", move=sentence)
        dialogue.tell(sentence)
        self._sentence = dialogue.news[-1]
        if not position.look_back:
            self._told.append((public.turns, self._sentence))
            self._forget_before(public.turns - public.players + 1)

    def _sentence_for(
        self, position: Position, steps: Sequence[Step], drawn: Sequence[Card], me: int | None
    ) -> str:
        assert position.public
        chosen = len(position.public.contracts) > 1
        return steps_sentence(self._dialogue.words, steps, position.names, me, drawn, chosen)

    def _continues(self, step: Step) -> bool:
        dialogue = self._dialogue
        if not dialogue.words.front_end.redraws or not dialogue.news or not self._steps:
            return False
        seat, last_move, _ = self._steps[-1]
        same_turn = seat == step[0] and not isinstance(last_move, Buy | Discard)
        return same_turn and dialogue.news[-1] is self._sentence

    def _forget_before(self, turn: float) -> None:
        """The news would be a way to look back, so at such a table it keeps one round of moves."""
        news = self._dialogue.news
        while self._told and self._told[0][0] < turn:
            _, old = self._told.popleft()
            if old in news:
                news.remove(old)
            while self.moves and self.moves[0].serial < old.serial:
                self.moves.popleft()

    def _drop_stale_reply(self, position: Position, mover: int) -> None:
        """A complaint was about the position before. A question about quitting was not."""
        dialogue = self._dialogue
        tone = dialogue.last_reply.tone if dialogue.last_reply else None
        if mover == position.me:
            dialogue.dismiss()
        elif tone is Tone.GOOD or (tone is Tone.WARNING and position.my_decision):
            dialogue.last_reply = None
