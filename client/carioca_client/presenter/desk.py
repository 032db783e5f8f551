"""What the presenter keeps for one place where cards are played."""

from collections.abc import Callable, Sequence

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.hints import Hints
from carioca_client.presenter.play.moving import Moving
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand, hand_sentence
from carioca_client.presenter.seam.actions import ArrangeHand, SortHand
from carioca_engine.moves import Move


class Desk:
    """What has been said to the player, how their cards lie, and the moves that they have seen.

    The lesson has a desk of its own, so that a real game can go on behind it.
    """

    def __init__(
        self,
        dialogue: Dialogue,
        present: Callable[[], TurnOptions | None],
        play: Callable[[Sequence[Move]], None],
    ) -> None:
        self.dialogue = dialogue
        self.hand = OwnHand()
        self.commentary = Commentary(dialogue, self.hand)
        self.moving = Moving(dialogue, self.hand, present, play)
        self.hints = Hints(dialogue)

    def arrange(self, options: TurnOptions, action: ArrangeHand | SortHand) -> None:
        words, told = self.dialogue.words, ""
        if isinstance(action, SortHand):
            told = self.hand.sort(words, options, action)
        else:
            self.hand.order = action.cards
        if not words.front_end.redraws:
            self.dialogue.reply(hand_sentence(words, self.hand.show(words, options)))
        elif told and words.front_end.has_keys:
            self.dialogue.reply(told)
