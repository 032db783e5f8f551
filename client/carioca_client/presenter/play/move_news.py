"""A hand's moves as news: its title, and then a sentence for each turn."""

from collections import deque
from collections.abc import Callable, Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.play.recap import recap
from carioca_client.presenter.seam.pages import Tone
from carioca_client.presenter.seam.scene import Remark
from carioca_client.words.narration import hand_title, steps_sentence
from carioca_engine.cards import Card
from carioca_engine.moves import Buy, Discard, Draw, Pass
from carioca_engine.public import Step

STEPS_RETOLD = 12


class MoveNews:
    def __init__(self, dialogue: Dialogue) -> None:
        self.steps_told = 0  # of the hand's history
        self.forgotten_up_to = 0  # the serial of the latest sentence that was taken out of the news
        self._dialogue = dialogue
        self._hand_told: tuple[str, int] | None = None  # the game, and the hand's number
        self._title: Remark | None = None
        # The sentence of the turn so far, and what it tells.
        self._sentence: Remark | None = None
        self._steps: list[Step] = []
        self._drawn: list[Card] = []
        self._to_forget: deque[tuple[int, Remark]] = deque()  # each sentence after its turn

    def tell_deal(self, position: Position) -> str:
        """Returns the hand's title."""
        while self._to_forget:
            self._forget_oldest()
        return self._tell_title(position)

    def tell_step(
        self, position: Position, step: Step, drawn: Sequence[Card], stand_in: bool
    ) -> None:
        """A whole turn is one sentence, which grows, except where each line is printed at once."""
        dialogue, public = self._dialogue, position.public
        assert public
        if self._continues(step):
            dialogue.news.pop()
        else:
            self._steps, self._drawn = [], []
        self._steps.append(step)
        self._drawn += drawn
        sentence = self.sentence(position, self._steps, self._drawn, as_mine=not stand_in)
        dialogue.tell(self._by_stand_in(sentence) if stand_in else sentence)
        self._sentence = dialogue.news[-1]
        if not position.look_back:  # so that it is no way to look back, the news keeps one round
            self._to_forget.append((public.turns, self._sentence))
            while self._to_forget[0][0] <= public.turns - public.players:
                self._forget_oldest()

    def retell(
        self, position: Position, is_mine: Callable[[int], bool], by_stand_in: Callable[[int], bool]
    ) -> None:
        """Tell the last few steps that the player missed. A bot's are not told as theirs."""
        public, dialogue = position.public, self._dialogue
        assert public
        if self._hand_told != (position.game, public.number) or self._title not in dialogue.news:
            self._tell_title(position)
        missed = list(enumerate(public.history))[self.steps_told :]
        self.steps_told = len(public.history)
        for index, step in missed[-STEPS_RETOLD:] if position.look_back else ():
            seat, move, _ = step
            if not isinstance(move, Draw | Pass):
                mine = is_mine(index)
                sentence = self.sentence(position, [step], as_mine=mine)
                was_a_bots = by_stand_in(index) or (seat == position.me and not mine)
                dialogue.tell(self._by_stand_in(sentence) if was_a_bots else sentence)

    def latest(self, position: Position) -> str:
        """The newest news but for chat. If that is a move, it is the whole turn in few words."""
        news = (remark for remark in reversed(self._dialogue.news) if remark.tone is not Tone.CHAT)
        newest = next(news, None)
        if newest in (None, self._sentence, self._title):
            return recap(self._dialogue.words, position)
        return newest.text

    def sentence(
        self,
        position: Position,
        steps: Sequence[Step],
        drawn: Sequence[Card] = (),
        as_mine: bool = True,
    ) -> str:
        """With `as_mine`, the player's own seat is spoken to as "you"."""
        assert position.public
        me, names_contract = position.me if as_mine else None, len(position.public.contracts) > 1
        return steps_sentence(
            self._dialogue.words, steps, position.names, me, drawn, names_contract
        )

    def _by_stand_in(self, sentence: str) -> str:
        return self._dialogue.words.say("talk.by_stand_in", move=sentence)

    def _tell_title(self, position: Position) -> str:
        public, dialogue = position.public, self._dialogue
        assert public
        dialogue.tell(hand_title(dialogue.words, public, position.hands_before), Tone.STRONG)
        self._hand_told, self.steps_told = (position.game, public.number), 0
        self._title = dialogue.news[-1]
        return self._title.text

    def _continues(self, step: Step) -> bool:
        dialogue = self._dialogue
        if not (dialogue.words.front_end.redraws and dialogue.news and self._steps):
            return False
        (last_seat, last_move, _), (seat, _, _) = self._steps[-1], step
        same_turn = seat == last_seat and not isinstance(last_move, Buy | Discard)
        return same_turn and dialogue.news[-1] is self._sentence

    def _forget_oldest(self) -> None:
        _, sentence = self._to_forget.popleft()
        self.forgotten_up_to = sentence.serial
        if sentence in self._dialogue.news:
            self._dialogue.news.remove(sentence)
