"""Asking the server about the past, and opening the page once it has answered."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from carioca_client.presenter.club import past_pages, standings_pages
from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.seam import club_actions
from carioca_client.presenter.seam.pages import Page
from carioca_client.presenter.seam.scene import Remark
from carioca_client.session.session import Session
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.wire import club_messages, club_requests
from carioca_protocol.wire.names import MAX_TABLE_NAME, printable

Answer = TypeVar("Answer", bound=club_messages.ClubMessage)
_NAME_AND_TAG = re.compile(r"(.*?) *(?:\(([A-Z2-7]{4})\))?")


class Asking:
    def __init__(self, dialogue: Dialogue, session: Session) -> None:
        self._dialogue, self._session = dialogue, session
        self._awaited: Callable[[], Page | None] | None = None  # opened once it gives a page
        self._back: Callable[[], Page] | None = None  # the list that it was chosen from
        self._word_of_delay: Remark | None = None  # shown until the page opens

    def ask(self, action: club_actions.PastAction) -> None:
        match action:
            case club_actions.ShowStandings(this_year, evenings):
                question = club_requests.AskStandings(this_year, evenings)
                self._await(question, club_messages.ClubStandings, standings_pages.standings_page)
            case club_actions.ShowResults(skip):
                self._await(
                    club_requests.AskResults(skip), club_messages.Results, past_pages.results_page
                )
            case club_actions.ShowPerson(typed, this_year):
                found = _NAME_AND_TAG.fullmatch(printable(typed))
                assert found
                person = club_requests.AskPerson(
                    found[1][:MAX_TABLE_NAME], found[2] or "", this_year
                )
                self._await(person, club_messages.PersonShown, standings_pages.person_page)
                self._go_back_to(club_messages.ClubStandings, standings_pages.standings_page)
            case club_actions.ShowPastGame(game):
                self._ask_for_game(bytes.fromhex(game))
                self._go_back_to(club_messages.Results, past_pages.results_page)
                self.open_if_answered()

    def open_if_answered(self) -> None:
        """A large club's server is done with the request before it has worked out the answer."""
        dialogue, make = self._dialogue, self._awaited
        if make and (page := make()):
            self.stop_waiting()
            dialogue.open(lambda: make() or page, self._back)
        elif make and not (self._session.busy or self._word_of_delay):
            dialogue.reply(dialogue.words.say("club.adding_up"))
            self._word_of_delay = dialogue.last_reply

    def stop_waiting(self) -> None:
        if self._dialogue.last_reply is self._word_of_delay:
            self._dialogue.last_reply = None
        self._awaited = self._word_of_delay = None

    def _await(
        self,
        question: club_requests.ClubQuestion,
        kind: type[Answer],
        page_of: Callable[[Words, Answer], Page],
    ) -> None:
        self._session.send(question)
        self._session.club.forget(kind)
        self.stop_waiting()
        self._awaited, self._back = partial(self._page, kind, page_of), None

    def _page(self, kind: type[Answer], page_of: Callable[[Words, Answer], Page]) -> Page | None:
        answer = self._session.club.latest(kind)
        return page_of(self._dialogue.words, answer) if answer else None

    def _go_back_to(self, kind: type[Answer], page_of: Callable[[Words, Answer], Page]) -> None:
        answer = self._session.club.latest(kind)
        if answer and self._dialogue.page():
            self._back = lambda: page_of(self._dialogue.words, answer)

    def _ask_for_game(self, game_id: bytes) -> None:
        session = self._session
        results = session.club.latest(club_messages.Results)
        game = next(
            (it for it in (results.games if results else ()) if it.game_id == game_id), None
        )
        if game is None:
            raise Refusal("no_such_game")
        if game.kind == "evening":
            question = club_requests.AskEvening(game_id)
            self._await(question, club_messages.EveningResult, past_pages.evening_result_page)
            return
        if game.has_log and not session.has_log(game_id):
            session.fetch_log(game_id)
        self._back = None
        self._awaited = lambda: (
            None if session.busy else past_pages.result_page(self._dialogue.words, game)
        )
