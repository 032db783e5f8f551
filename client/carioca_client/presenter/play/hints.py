"""What `expert` would do in the player's seat."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.move_offers import move_offer
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.pages import Tone
from carioca_client.presenter.seam.scene import Remark
from carioca_client.words.narration import move_command
from carioca_client.words.wording import Words
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_engine.view import SeatView

Hint = tuple[Move, str]  # with its reason


class _Given(NamedTuple):
    options: TurnOptions
    move: Move
    reply: Remark | None


class Hints:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._given: _Given | None = None

    def job(self, position: Position) -> Callable[[], Hint]:
        """The slow part. It can be pickled, and the game may go on while it runs."""
        if not position.hints:
            raise Refusal("not_on_offer")
        if position.view is None or not position.my_decision:
            raise Refusal("hint_on_your_turn")
        return partial(_think, self._dialogue.words, deepcopy(position.view))

    def give(self, options: TurnOptions, hint: Hint) -> None:
        dialogue, words, (move, reason) = self._dialogue, self._dialogue.words, hint
        if words.front_end.is_tapped:
            advised = move_offer(words, options, move).label.strip("¡!")
        else:
            advised = move_command(words, move, options.view.public)
        dialogue.reply(words.say("talk.hint", move=advised, reason=reason), Tone.TIP)
        self._given = _Given(options, move, dialogue.last_reply)

    def advised(self, options: TurnOptions, move: Move) -> bool:
        given = self._given
        return given is not None and given.options is options and given.move == move

    def standing(self, options: TurnOptions | None) -> Move | None:
        """The move of the hint that is being shown. One about an earlier position is withdrawn."""
        given, dialogue = self._given, self._dialogue
        if given is None or given.reply is not dialogue.last_reply:
            return None
        if given.options is options:
            return given.move
        dialogue.last_reply = self._given = None
        return None


def _think(words: Words, view: SeatView) -> Hint:
    from carioca_client.words.coaching import hint  # the expert is slow to import

    return hint(words, view)
