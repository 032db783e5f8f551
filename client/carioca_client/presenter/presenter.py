"""One player's game for any front end: it makes scenes, and takes actions."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import structs

from carioca_client.presenter.desk import Desk
from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.pages.looking import looking_page
from carioca_client.presenter.places.held_moves import HeldMoves, WithHeldMoves
from carioca_client.presenter.places.place import Connecting, Place
from carioca_client.presenter.places.tutorial import Tutorial
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.hints import Hint
from carioca_client.presenter.play.kept_order import keep_order, restore_order
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand
from carioca_client.presenter.rules_shelf import BuiltInRules, RulesShelf
from carioca_client.presenter.scenes import make_scene
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Page, Tone
from carioca_client.presenter.seam.scene import Cue, PlaceName, Remark, Scene
from carioca_client.session.notices import CaughtUp, Declined, Notice
from carioca_client.session.session import Session
from carioca_client.session.state import State
from carioca_client.words.wording import Words
from carioca_engine.moves import BUY, Move
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import printable

if TYPE_CHECKING:
    from carioca_client.presenter.places.online import Online

MOST_QUEUED = 50

# It is given a job that can be pickled, and what to call, on this thread, with the job's result.
SlowRunner = Callable[[Callable[[], Any], Callable[[Any], None]], None]


def run_at_once(job: Callable[[], Any], done: Callable[[Any], None]) -> None:
    done(job())


class Presenter:
    """With no session, there is only the tutorial."""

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
        self.rules: RulesShelf = rules or BuiltInRules()
        self._usual_desk = self._desk = self._new_desk(Dialogue(words))
        self._held_moves = HeldMoves(self._usual_desk.commentary)
        self._left_for_lesson: PlaceName = "lobby"
        self._unfinished_lesson: tuple[Tutorial, Desk] | None = None
        self.offline: Place | None = None  # a place that needs no server, while the player is in it
        self.closed = False
        self._run_slowly = run_slowly
        self._queued: deque[Callable[[], object]] = deque()
        self._scene: Scene | None = None
        self._session = session
        self._made_online: Online | None = None
        if session:
            session.listeners.append(self._noticed)

    def _new_desk(self, dialogue: Dialogue) -> Desk:
        return Desk(dialogue, lambda: self.options, self._play)

    @property
    def dialogue(self) -> Dialogue:
        return self._desk.dialogue

    @property
    def hand(self) -> OwnHand:
        return self._desk.hand

    @property
    def commentary(self) -> Commentary:
        return self._desk.commentary

    @property
    def _online(self) -> "Online | None":
        """None until the server is first heard from."""
        session = self._session
        waiting = session is None or session.state is State.CONNECTING
        return self._made_online if waiting else self._go_online()

    def _go_online(self) -> "Online":
        if self._made_online is None:
            # Imported behind the first screen, which shows a tenth sooner for it.
            from carioca_client.presenter.places.online import Online

            assert self._session
            desk = self._usual_desk
            self._made_online = Online(
                desk.dialogue, desk.commentary, self._session, self.rules, self.tips
            )
        return self._made_online

    @property
    def words(self) -> Words:
        return self.dialogue.words

    @words.setter
    def words(self, words: Words) -> None:
        self._usual_desk.dialogue.words = self.dialogue.words = words
        self.changed()

    @property
    def place(self) -> Place:
        place = self.offline or self._place_online()
        for add_to in self.extras:
            place = add_to(place)
        return place

    def _place_online(self) -> Place:
        if self._online is None:
            return Connecting(self.dialogue)
        place = self._online.place()
        return WithHeldMoves(place, self._held_moves) if self.words.front_end.can_undo else place

    @property
    def options(self) -> TurnOptions | None:
        return self.hand.options(self.place.position())

    @property
    def awaited(self) -> bool:
        return self.place.awaited()

    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = self._new_scene()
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

    def in_turn(self, deed: Callable[[], object]) -> None:
        """Attempt it once the server has answered whatever was asked before."""
        if not self.busy:
            self.attempt(deed)
        elif len(self._queued) < MOST_QUEUED:
            self._queued.append(deed)

    @property
    def busy(self) -> bool:
        if self.offline or self._session is None:
            return False
        return self._online is None or self._online.busy

    def tick(self) -> None:
        """To be called every second."""
        if self._online and self.offline is None:
            self._online.tick()
        if self._online and self._held_moves.are_due(self._online.place()):
            self.send_held_moves()

    def send_held_moves(self) -> None:
        """For when the player can no longer be waited for to take a move back."""
        if self._online and self._held_moves.can_undo:
            self.attempt(partial(self._held_moves.send, self._online.place()))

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

    def _new_scene(self) -> Scene:
        options = self.options
        can_undo = self.offline is None and self._held_moves.can_undo
        scene = make_scene(self.place, self._desk, self._desk.hints.standing(options), can_undo)
        if self._online and self._online.reconnecting and self.offline is None:
            why = self._online.session.why_offline
            text = self.words.explain(why) if why else self.words.say("status.reconnecting")
            status = Remark(text, Tone.WARNING)
            return structs.replace(scene, status=status, steps=(), countdown=None, undo=None)
        return scene

    def _noticed(self, notice: Notice) -> None:
        online = self._go_online()
        if isinstance(notice, Declined):
            self._held_moves.forget()
        elif isinstance(notice, CaughtUp):
            restore_order(online.session, self._usual_desk.hand)
        cue = self._usual_desk.dialogue.cue
        online.report(notice)
        if self.offline and self._is_called_to_the_table(cue):
            self._leave_lesson()
        self.changed()
        while self._queued and not self.busy:
            self.attempt(self._queued.popleft())

    def _is_called_to_the_table(self, earlier_cue: Cue | None) -> bool:
        """Whether the table has moved on since the lesson began, or has just rung for a turn."""
        cue = self._usual_desk.dialogue.cue
        rang = cue is not None and cue is not earlier_cue and cue.name != "buy"
        return rang or self._go_online().place().name not in (self._left_for_lesson, "connecting")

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
            case actions.DismissReply() | actions.OpenRecord():
                pass
            case actions.OpenPage():
                self._page(action)  # refused now if it cannot be shown
                # One question of the settings is closed to get back to the others.
                in_settings = action.name == "setting" and self.words.front_end.is_tapped
                back = partial(self._page, actions.OpenPage("settings")) if in_settings else None
                dialogue.open(partial(self._page, action), back)
            case actions.ClosePage():
                dialogue.go_back()
            case actions.ArrangeHand() | actions.SortHand():
                self._arrange(action)
            case actions.AskHint():
                self._ask_for_hint()
            case actions.StartTutorial() if self.offline is None:
                self._start_lesson()
            case actions.QuitProgram() if self.words.front_end.can_quit:
                self._quit()
            case _:
                if isinstance(action, actions.LeaveTable | actions.PauseGame):
                    self.send_held_moves()
                self.in_turn(lambda: self.place.act(action))

    def _move(self, action: actions.MoveAction) -> None:
        position, options = self.place.position(), self.options
        if action.moment != position.moment or position.sending:
            return  # a second tap, or one made on a scene that is gone
        self.dialogue.dismiss()
        if options is None:
            raise Refusal("only_watching" if position.public else "no_hand_in_play")
        if not isinstance(action, actions.UndoMove):
            self._desk.moving.attempt(options, action)
        elif self.offline is None and self._held_moves.can_undo:
            self._held_moves.undo()
        else:
            raise Refusal("too_late_to_undo")

    def _play(self, moves: Sequence[Move]) -> None:
        position = self.place.position()
        if self.busy and position.my_decision:  # the held moves are on their way, and go first
            self.in_turn(partial(self._play_at, position.moment, moves))
        else:
            self._play_at(position.moment, moves)

    def _play_at(self, moment: str, moves: Sequence[Move]) -> None:
        position = self.place.position()
        if position.moment != moment:
            raise Refusal("table_moved_on")
        self.place.play(moves)
        if position.public and position.public.buyers and moves[0] == BUY:
            self.commentary.ask_to_buy(position.public.discards[-1])

    def _page(self, action: actions.OpenPage) -> Page:
        place = self.place
        return place.page(action) or looking_page(self.dialogue, place.position(), action)

    def _arrange(self, action: actions.ArrangeHand | actions.SortHand) -> None:
        if (options := self.options) is None:
            raise Refusal("no_hand_in_play")
        self._desk.arrange(options, action)
        if self._session and self.offline is None:
            keep_order(self._session, self.hand)

    def _ask_for_hint(self) -> None:
        options = self.options

        def give(hint: Hint) -> None:
            if options and options is self.options:
                if self.scene().page:  # and not one that has only stepped aside for a buy
                    self.dialogue.close_page()
                self._desk.hints.give(options, hint)
                self.changed()

        self._run_slowly(self._desk.hints.job(self.place.position()), give)

    def _start_lesson(self) -> None:
        """A lesson that the table interrupted goes on from where it was."""
        words, usual = self.words, self._usual_desk.dialogue
        self.send_held_moves()
        usual.close_page()
        self._left_for_lesson = self.place.name
        if self._unfinished_lesson:
            self.offline, self._desk = self._unfinished_lesson
            self.dialogue.words = words
            return
        self._desk = self._new_desk(Dialogue(words, usual.serials))
        leave = self._end_lesson if self._session else None
        from_a_table = self._left_for_lesson != "lobby"
        learner = self._session.name if self._session else ""
        self.offline = Tutorial(self.dialogue, self.commentary, leave, from_a_table, learner)

    def _leave_lesson(self) -> None:
        if isinstance(self.offline, Tutorial) and not self.offline.finished:
            self._unfinished_lesson = self.offline, self._desk
        self.offline, self._desk = None, self._usual_desk

    def _end_lesson(self) -> None:
        self._leave_lesson()
        self._unfinished_lesson = None

    def _quit(self) -> None:
        self.send_held_moves()
        if self._session and (game := self._session.game) and game.is_about_to_end:
            self._session.wishes.depart(game, self.close)  # once they have signed its end
            return
        words, position = self.words, self.place.position()
        in_play = self.place.name == "game" and position.me is not None
        if in_play and words.front_end.redraws:
            self.dialogue.confirm(words.say("talk.confirm_quit"), self.close)
        else:
            self.close()
