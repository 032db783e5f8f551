"""A player with their cards, in a real game or in the lesson."""

from collections.abc import Callable, Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.hints import Hints
from carioca_client.presenter.play.moving import MoveMaker
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand, hand_sentence
from carioca_client.presenter.seam.actions import ArrangeHand, SortHand
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal


class CardPlay:
    """What has been said to the player, how their cards lie, and the moves that they have seen.

    The lesson has one of its own, so that a real game can go on behind it. `options_now` gives
    what the player can do, if they hold cards, and `play` sends their moves to the table.
    """

    def __init__(
        self,
        dialogue: Dialogue,
        options_now: Callable[[], TurnOptions | None],
        play: Callable[[Sequence[Move]], None],
    ) -> None:
        self.dialogue = dialogue
        self.hand = OwnHand()
        self.commentary = Commentary(dialogue, self.hand)
        self.hints = Hints(dialogue)
        self.move_maker = MoveMaker(dialogue, self.hand, self.hints, options_now, play)
        self._options_now = options_now

    def arrange(self, action: ArrangeHand | SortHand) -> None:
        if (options := self._options_now()) is None:
            raise Refusal("no_hand_in_play")
        words, told = self.dialogue.words, ""
        if isinstance(action, SortHand):
            told = self.hand.sort(words, options, action)
        else:
            self.hand.order = action.cards
        if not words.front_end.redraws:
            self.dialogue.reply(hand_sentence(words, self.hand.show(words, options)))
        elif told and words.front_end.has_keys:
            self.dialogue.reply(told)
