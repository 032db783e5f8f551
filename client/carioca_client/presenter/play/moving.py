"""From what a player tried to the moves that it means, asking first about a plain slip."""

from collections.abc import Callable, Sequence
from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.hints import Hints
from carioca_client.presenter.play.move_offers import move_offer, plan_words
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.presenter.play.slips import slip_question
from carioca_client.presenter.seam import actions
from carioca_engine.cards import Card
from carioca_engine.moves import BUY, DRAW, PASS, TAKE, Discard, LayOff, Move, OnMeld
from carioca_engine.public import BUYING
from carioca_engine.refusal import Refusal


class MoveMaker:
    """A question may be answered after the table has moved on, which `options_now` then shows."""

    def __init__(
        self,
        dialogue: Dialogue,
        hand: OwnHand,
        hints: Hints,
        options_now: Callable[[], TurnOptions | None],
        play: Callable[[Sequence[Move]], None],
    ) -> None:
        self._dialogue, self._options_now, self._play = dialogue, options_now, play
        self._hand, self._hints = hand, hints

    def attempt(self, options: TurnOptions, action: actions.MoveAction) -> None:
        view = options.view
        match action:
            case actions.MakeMoves(moves=moves):
                if len(moves) > 1 and list(moves) != options.every_lay_off:
                    options.check_lay_offs(moves)
                self._make(options, moves)
            case actions.TryPile(pile="stock"):
                self._make(options, [PASS if view.seat in view.public.buyers else DRAW])
            case actions.TryPile():
                self._make(options, [BUY if view.public.phase is BUYING else TAKE])
            case actions.TryDiscard():
                self._make(options, [Discard(action.card)])
            case actions.TryMeld():
                self._put_on_meld(options, action.card, action.meld)
            case actions.TryLayDown():
                self._make(options, options.putting_down(action.cards))
            case actions.TryLayOffAll():
                plan, words = options.lay_off_plan(), self._dialogue.words
                question = words.say("talk.confirm_lay_offs", plan=plan_words(words, plan))
                self._dialogue.close_page()
                self._dialogue.confirm(
                    question, partial(self._play_once_answered, options, plan), likely=True
                )

    def _make(self, options: TurnOptions, moves: Sequence[Move]) -> None:
        first, dialogue = moves[0], self._dialogue
        options.view.check(first)
        if options.view.public.phase is not BUYING:  # a page only steps aside for a buy
            dialogue.close_page()
        question = slip_question(dialogue.words, options, self._hand, first)
        if question and not self._hints.advised(options, first):
            dialogue.confirm(question, partial(self._make_anyway, options, first))
        else:
            self._play(moves)

    def _make_anyway(self, options: TurnOptions, move: Move) -> None:
        self._play_once_answered(options, [move])
        if isinstance(move, Discard) and options.lay_downs:
            self._hand.puts_off_laying_down = True

    def _put_on_meld(self, options: TurnOptions, card: Card, meld: int) -> None:
        ways = [move for move in options.on_melds if (move.card, move.meld) == (card, meld)]
        if len(ways) <= 1:
            self._make(options, ways or [self._nearest_try(options, card, meld)])
            return
        words = self._dialogue.words
        offers = {move: move_offer(words, options, move) for move in ways}
        choices = [
            (shown.label, shown.cards, partial(self._play_once_answered, options, [move]))
            for move, shown in offers.items()
        ]
        self._dialogue.ask_which(words.say("talk.which_way"), choices)

    def _nearest_try(self, options: TurnOptions, card: Card, meld: int) -> Move:
        """The illegal move whose refusal says best what is in the way."""
        fitting = options.openings.get(card, ())
        possible: list[OnMeld] = [*fitting, *options.swaps_for(card)]
        near = [move for move in possible if move.meld == meld]
        return near[0] if near else LayOff(meld, card)

    def _play_once_answered(self, options: TurnOptions, moves: Sequence[Move]) -> None:
        if options is not self._options_now():
            raise Refusal("table_moved_on")
        self._play(moves)
