"""One player's game for any front end: it makes scenes, and takes actions."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import structs

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.pages.looking import looking_page
from carioca_client.presenter.places.place import Connecting, Place
from carioca_client.presenter.places.tutorial import Tutorial
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.hints import Hint, Hints
from carioca_client.presenter.play.moving import Moving
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.own_hand import OwnHand, hand_sentence
from carioca_client.presenter.rules_shelf import BuiltInRules, RulesShelf
from carioca_client.presenter.scenes import make_scene
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Page, Tone
from carioca_client.presenter.seam.scene import Remark, Scene
from carioca_client.session.notices import Notice
from carioca_client.session.session import Session
from carioca_client.session.state import State
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import printable

if TYPE_CHECKING:
    from carioca_client.presenter.places.online import Online

MOST_HELD = 50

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
        self.rules: RulesShelf = rules or BuiltInRules()
        self.dialogue = Dialogue(words)
        self.hand = OwnHand()
        self.commentary = Commentary(self.dialogue, self.hand)
        self.offline: Place | None = None  # a place that needs no server, while the player is in it
        self.closed = False
        self._run_slowly = run_slowly
        self._moving = Moving(self.dialogue, lambda: self.options, lambda m: self.place.play(m))
        self._hints = Hints(self.dialogue)
        self._held: deque[Callable[[], object]] = deque()
        self._scene: Scene | None = None
        self._session = session
        self._made_online: Online | None = None
        if session:
            session.listeners.append(self._noticed)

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
            self._made_online = Online(
                self.dialogue, self.commentary, self._session, self.rules, self.tips
            )
        return self._made_online

    @property
    def words(self) -> Words:
        return self.dialogue.words

    @words.setter
    def words(self, words: Words) -> None:
        self.dialogue.words = words
        self.changed()

    @property
    def place(self) -> Place:
        return self.offline or (self._online.place() if self._online else Connecting(self.dialogue))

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
        elif len(self._held) < MOST_HELD:
            self._held.append(deed)

    @property
    def busy(self) -> bool:
        if self.offline or self._session is None:
            return False
        return self._online is None or self._online.busy

    def tick(self) -> None:
        """To be called every second."""
        if self._online and self.offline is None:
            self._online.tick()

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
        hint = self._hints.standing(self.options)
        scene = make_scene(self.place, self.dialogue, self.hand, self.commentary, hint)
        if self._online and self._online.reconnecting and self.offline is None:
            status = Remark(self.words.say("status.reconnecting"), Tone.WARNING)
            return structs.replace(scene, status=status, steps=(), countdown=None)
        return scene

    def _noticed(self, notice: Notice) -> None:
        online = self._go_online()
        if self.offline and online.session.table:  # called to a table in the middle of it
            self._leave_tutorial()
        online.report(notice)
        if online.reconnecting:
            self._held.clear()
        self.changed()
        while self._held and not self.busy:
            self.attempt(self._held.popleft())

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
                dialogue.open(partial(self._page, action))
            case actions.ClosePage():
                dialogue.close_page()
            case actions.ArrangeHand() | actions.SortHand():
                self._arrange(action)
            case actions.AskHint():
                self._ask_for_hint()
            case actions.StartTutorial() if self._session is None or self.place.name == "lobby":
                self._start_afresh()
                leave = self._leave_tutorial if self._session else None
                self.offline = Tutorial(dialogue, self.commentary, leave)
            case actions.QuitProgram() if self.words.front_end.can_quit:
                self._quit()
            case _:
                self.in_turn(lambda: self.place.act(action))

    def _move(self, action: actions.MoveAction) -> None:
        position, options = self.place.position(), self.options
        if action.moment != position.moment or position.sending:
            return  # a second tap, or one made on a scene that is gone
        self.dialogue.dismiss()
        if options is None:
            raise Refusal("only_watching" if position.public else "no_hand_in_play")
        self._moving.attempt(options, action)

    def _page(self, action: actions.OpenPage) -> Page:
        place = self.place
        return place.page(action) or looking_page(self.dialogue, place.position(), action)

    def _arrange(self, action: actions.ArrangeHand | actions.SortHand) -> None:
        words, hand, options = self.words, self.hand, self.options
        if options is None:
            raise Refusal("no_hand_in_play")
        told = ""
        if isinstance(action, actions.SortHand):
            told = hand.sort(words, options, action)
        else:
            hand.order = action.cards
        if not words.front_end.redraws:
            self.dialogue.reply(hand_sentence(words, hand.show(words, options)))
        elif told and words.front_end.has_keys:
            self.dialogue.reply(told)

    def _ask_for_hint(self) -> None:
        options = self.options

        def give(hint: Hint) -> None:
            if options and options is self.options:
                if self.scene().page:  # and not one that has only stepped aside for a buy
                    self.dialogue.close_page()
                self._hints.give(options, hint)
                self.changed()

        self._run_slowly(self._hints.job(self.place.position()), give)

    def _start_afresh(self) -> None:
        self.dialogue.start_afresh()
        self.hand.dealt()
        self.commentary.moves.clear()

    def _leave_tutorial(self) -> None:
        self.offline = None
        self._start_afresh()

    def _quit(self) -> None:
        words, position = self.words, self.place.position()
        in_play = self.place.name == "game" and position.me is not None
        if in_play and words.front_end.redraws:
            self.dialogue.confirm(words.say("talk.confirm_quit"), self.close)
        else:
            self.close()
