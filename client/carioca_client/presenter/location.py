"""Where a player is: at one of the server's places, or in the lesson that covers it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.places.place import Connecting, Place
from carioca_client.presenter.places.tutorial import Tutorial
from carioca_client.presenter.play.card_play import CardPlay
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.session.notices import Notice
from carioca_client.session.session import Session
from carioca_client.session.state import State
from carioca_client.words.wording import Words

if TYPE_CHECKING:
    from carioca_client.presenter.places.online import Online


class Location:
    def __init__(
        self,
        words: Words,
        session: Session | None,
        shelf: RulesShelf,
        tips: list[str],
        new_card_play: Callable[[Dialogue], CardPlay],
    ) -> None:
        self.local_place: Place | None = None  # needs no server, and covers the server's places
        self.card_play = self._real_play = new_card_play(Dialogue(words))
        self._session, self._shelf, self._tips = session, shelf, tips
        self._new_card_play = new_card_play
        self._lesson: Tutorial | None = None  # kept when a table calls its player away
        self._online: Online | None = None

    @property
    def online(self) -> "Online | None":
        """None until the server is first heard from."""
        is_waiting = self._session is None or self._session.state is State.CONNECTING
        return self._online if is_waiting else self._go_online()

    @property
    def online_in_sight(self) -> "Online | None":
        return None if self.local_place else self.online

    @property
    def place(self) -> Place:
        if online := self.online_in_sight:
            return online.place()
        return self.local_place or Connecting(self.card_play.dialogue)

    @property
    def busy(self) -> bool:
        if self.local_place or self._session is None:
            return False
        return self.online is None or self.online.busy

    def speak(self, words: Words) -> None:
        self._real_play.dialogue.words = self.card_play.dialogue.words = words

    def report(self, notice: Notice) -> None:
        online, dialogue = self._go_online(), self._real_play.dialogue
        earlier_cue = dialogue.cue
        online.report(notice)
        if self.local_place and self._lesson:
            new_cue = None if dialogue.cue is earlier_cue else dialogue.cue
            if self._lesson.gives_way_to(online.place().name, new_cue):
                self._leave_lesson()

    def start_lesson(self) -> None:
        """A lesson that the table interrupted goes on from where it was."""
        dialogue, session = self._real_play.dialogue, self._session
        dialogue.close_page()
        if self._lesson is None or self._lesson.finished:
            card_play = self._new_card_play(Dialogue(dialogue.words, dialogue.serials))
            leave, learner = (self._end_lesson, session.name) if session else (None, "")
            self._lesson = Tutorial(card_play, leave, learner)
        self._lesson.came_from, self._lesson.dialogue.words = self.place.name, dialogue.words
        self.local_place, self.card_play = self._lesson, self._lesson.card_play

    def _leave_lesson(self) -> None:
        self.local_place, self.card_play = None, self._real_play

    def _end_lesson(self) -> None:
        self._leave_lesson()
        self._lesson = None

    def _go_online(self) -> "Online":
        if self._online is None:
            # Imported behind the first screen, which shows a tenth of a second sooner for it.
            from carioca_client.presenter.places.online import Online

            assert self._session
            self._online = Online(self._real_play, self._session, self._shelf, self._tips)
        return self._online
