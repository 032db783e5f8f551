"""One player's game for any front end: it makes scenes, and takes actions."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from msgspec import structs

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.location import Location
from carioca_client.presenter.pages.looking import looking_page
from carioca_client.presenter.places.place import Place
from carioca_client.presenter.play.card_play import CardPlay
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.hints import Hint
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.presenter.rules_shelf import BuiltInRules, RulesShelf
from carioca_client.presenter.scenes import make_scene
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Page, Tone
from carioca_client.presenter.seam.scene import Scene
from carioca_client.session.notices import Notice
from carioca_client.session.session import Session
from carioca_client.words.wording import Words
from carioca_engine.moves import BUY, Move
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import printable

MOST_QUEUED = 50
_PARENT_PAGES = {"setting": "settings"}  # on a touch screen, closing the one goes back to the other

# It is given a job that can be pickled, and what to call, on this thread, with the job's result.
SlowRunner = Callable[[Callable[[], Any], Callable[[Any], None]], None]


def run_at_once(job: Callable[[], Any], done: Callable[[Any], None]) -> None:
    done(job())


class Presenter:
    """With no session, there is only the lesson."""

    def __init__(
        self,
        words: Words,
        session: Session | None,
        rules: RulesShelf | None = None,
        run_slowly: SlowRunner = run_at_once,
    ) -> None:
        self.listeners: list[Callable[[], None]] = []  # called after every change
        self.tips: list[str] = []  # for the lobby and the waiting room, such as how guests come in
        self.extras: list[Callable[[Place], Place]] = []  # each adds to every place
        self.rules: Final[RulesShelf] = rules or BuiltInRules()
        self.location = Location(words, session, self.rules, self.tips, self._new_card_play)
        self.closed = False
        self._run_slowly = run_slowly
        self._queued: deque[Callable[[], object]] = deque()
        self._scene: Scene | None = None
        self._session = session
        if session:
            session.listeners.append(self._noticed)

    @property
    def dialogue(self) -> Dialogue:
        return self.location.card_play.dialogue

    @property
    def hand(self) -> OwnHand:
        return self.location.card_play.hand

    @property
    def commentary(self) -> Commentary:
        return self.location.card_play.commentary

    @property
    def words(self) -> Words:
        return self.dialogue.words

    @words.setter
    def words(self, words: Words) -> None:
        self.location.speak(words)
        self.changed()

    @property
    def place(self) -> Place:
        place = self.location.place
        for add_to in self.extras:
            place = add_to(place)
        return place

    @property
    def options(self) -> TurnOptions | None:
        return self.hand.options(self.place.position())

    @property
    def awaited(self) -> bool:
        return self.place.awaited()

    @property
    def busy(self) -> bool:
        return self.location.busy

    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = make_scene(self.place, self.location.card_play)
            if online := self.location.online_in_sight:
                self._scene = online.with_link_trouble(self._scene)
        elif self._scene.countdown:
            return structs.replace(self._scene, countdown=self.place.countdown())
        return self._scene

    def act(self, action: actions.Action) -> None:
        """Whatever is wrong with the action becomes the reply."""
        self.attempt(partial(self._act, action))

    def attempt(self, deed: Callable[[], object]) -> None:
        """Do something for the player, answer for its refusal, and tell the listeners."""
        try:
            deed()
        except Refusal as refusal:
            self.dialogue.refuse(refusal, self.place.position().names)
        except OSError as error:
            text = self.words.say("talk.file_error", error=printable(str(error)))
            self.dialogue.reply(text, Tone.WARNING)
        self.changed()

    def attempt_in_order(self, deed: Callable[[], object]) -> None:
        """Attempt it once the server has answered whatever was asked before."""
        if not self.busy:
            self.attempt(deed)
        elif len(self._queued) < MOST_QUEUED:
            self._queued.append(deed)

    def tick(self) -> None:
        """To be called every second."""
        if online := self.location.online_in_sight:
            online.tick()
        if (online := self.location.online) and online.held_moves_are_due:
            self.send_held_moves()

    def send_held_moves(self) -> None:
        """For when the player can no longer be waited for to take a move back."""
        if (online := self.location.online) and online.holds_moves:
            self.attempt(online.send_held_moves)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            if self._session and not self._session.closed:
                self._session.close()
            self.changed()

    def changed(self) -> None:
        self._scene = None
        for listener in self.listeners:
            listener()

    def _new_card_play(self, dialogue: Dialogue) -> CardPlay:
        return CardPlay(dialogue, lambda: self.options, self._play)

    def _noticed(self, notice: Notice) -> None:
        self.location.report(notice)
        self.changed()
        while self._queued and not self.busy:
            self.attempt(self._queued.popleft())

    def _act(self, action: actions.Action) -> None:
        dialogue = self.dialogue
        if isinstance(action, actions.AnswerQuestion):
            dialogue.answer(action)
            return
        if isinstance(action, actions.MoveAction):
            self._move(action)
            return
        dialogue.dismiss()
        match action:
            case actions.DismissReply() | actions.OpenRecord():  # a front end opens a record itself
                pass
            case actions.OpenPage():
                self._open(action)
            case actions.ClosePage():
                dialogue.go_back()
            case actions.ArrangeHand() | actions.SortHand():
                self.location.card_play.arrange(action)
                if online := self.location.online_in_sight:
                    online.keep_hand_order()
            case actions.AskHint():
                self._ask_for_hint()
            case actions.StartTutorial() if not self.location.local_place:
                self.send_held_moves()
                self.location.start_lesson()
            case actions.QuitProgram() if self.words.front_end.can_quit:
                self._quit()
            case _:
                if isinstance(action, actions.LeaveTable | actions.PauseGame):
                    self.send_held_moves()
                self.attempt_in_order(lambda: self.place.act(action))

    def _move(self, action: actions.MoveAction) -> None:
        place = self.place
        position = place.position()
        if action.moment != position.moment or position.sending:
            return  # a second tap, or one made on a scene that is gone
        self.dialogue.dismiss()
        if (options := self.hand.options(position)) is None:
            raise Refusal("only_watching" if position.public else "no_hand_in_play")
        if not isinstance(action, actions.UndoMove):
            self.location.card_play.move_maker.attempt(options, action)
        elif position.can_undo:
            place.act(action)
        else:
            raise Refusal("too_late_to_undo")

    def _play(self, moves: Sequence[Move]) -> None:
        position = self.place.position()

        def play() -> None:
            place = self.place
            now = place.position()
            if now.moment != position.moment:
                raise Refusal("table_moved_on")
            place.play(moves)
            if now.public and now.public.buyers and moves[0] == BUY:
                self.commentary.ask_to_buy(now.public.discards[-1])

        if self.busy and position.my_decision:  # the held moves are on their way, and go first
            self.attempt_in_order(play)
        else:
            play()

    def _open(self, action: actions.OpenPage) -> None:
        def page(asked: actions.OpenPage) -> Page:
            place = self.place
            return place.page(asked) or looking_page(self.dialogue, place.position(), asked)

        page(action)  # to be refused now, if it cannot be shown
        parent = _PARENT_PAGES.get(action.name) if self.words.front_end.is_tapped else None
        back = partial(page, actions.OpenPage(parent)) if parent else None
        self.dialogue.open(partial(page, action), back)

    def _ask_for_hint(self) -> None:
        position, hints = self.place.position(), self.location.card_play.hints
        options = self.hand.options(position)

        def give(hint: Hint) -> None:
            if options and options is self.options:
                if self.scene().page:  # and not one that has only stepped aside for a buy
                    self.dialogue.close_page()
                hints.give(options, hint)
                self.changed()

        self._run_slowly(hints.job(position), give)

    def _quit(self) -> None:
        self.send_held_moves()
        place, session = self.place, self._session
        holds_a_seat = place.name == "game" and place.position().me is not None
        if session and session.game and session.game.is_about_to_end:
            session.wishes.depart(session.game, self.close)  # once they have signed its end
        elif holds_a_seat and self.words.front_end.redraws:
            self.dialogue.confirm(self.words.say("talk.confirm_quit"), self.close)
        else:
            self.close()
