"""One player's dealings with the club, wherever they are: what they ask, and what they are told."""

from collections.abc import Callable
from functools import partial

from carioca_client.presenter.club import organising, standings_pages
from carioca_client.presenter.club.evening_pages import EveningView
from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions, club_actions
from carioca_client.presenter.seam.pages import Offer, Page, Tone
from carioca_client.session.notices import ClubChanged, Declined, LinkChanged, Notice, TableChanged
from carioca_client.session.session import Session
from carioca_engine.refusal import Refusal
from carioca_protocol.wire import club_requests, requests
from carioca_protocol.wire.club_messages import EveningInfo


class ClubDealings:
    def __init__(self, dialogue: Dialogue, session: Session, shelf: RulesShelf) -> None:
        self._dialogue, self._session, self._shelf = dialogue, session, shelf
        self._awaited: Callable[[], Page | None] | None = None  # opened once the server answers
        self._progress_told: dict[bytes, str] = {}
        self._called_to = b""

    def evenings(self) -> list[EveningView]:
        table = self._session.table
        views = (
            EveningView(self._dialogue.words, evening, table.game_id if table else None)
            for evening in self._session.club.evenings
        )
        return list(views)

    def own_evening(self) -> EveningView | None:
        """Of those that the player has a part in, the one that most needs them."""
        own = [it for it in self.evenings() if it.evening.signed_up or it.evening.organising]
        return max(
            own, key=lambda it: (not it.evening.ended, it.seating, it.evening.drawn), default=None
        )

    def menu(self) -> list[Offer]:
        if (own := self.own_evening()) is None:
            return []
        page = actions.OpenPage("evening", own.evening.id.hex())
        return [offer(self._dialogue.words, "evening", page)]

    def page(self, action: actions.OpenPage) -> Page | None:
        return self._evening_page(action.subject) if action.name == "evening" else None

    def act(self, action: club_actions.ClubAction) -> None:
        dialogue, session, send = self._dialogue, self._session, self._session.send
        match action:
            case (
                club_actions.ShowStandings()
                | club_actions.ShowResults()
                | club_actions.ShowPastGame()
            ):
                self._ask_to_see(action)
            case club_actions.PrepareTable():
                organising.prepare_table(dialogue.words, session, self._shelf, action)
            case club_actions.PlanEvening():
                organising.open_evening(dialogue.words, session, self._shelf, action)
            case club_actions.JoinEvening():
                send(club_requests.SignUp(self._evening(action.evening).id))
                dialogue.close_page()
            case club_actions.LeaveEvening():
                organising.withdraw(dialogue, session, self._evening(action.evening), action.name)
            case club_actions.StartRound():
                organising.start_round(
                    dialogue, session, self._evening(action.evening), action.round
                )
            case club_actions.FinishEvening():
                ending = club_requests.EndEvening(self._evening(action.evening).id)
                dialogue.confirm(dialogue.words.say("club.confirm_end"), partial(send, ending))
            case club_actions.GoToTable():
                going = partial(send, requests.Join(watch=True, game_id=bytes.fromhex(action.game)))
                if (game := session.game) and game.seat is not None and not game.finished:
                    dialogue.confirm(dialogue.words.say("talk.confirm_leave"), going)
                else:
                    going()

    def follow(self, notice: Notice) -> None:
        """Open the page that was asked for, and tell an evening's news."""
        if isinstance(notice, Declined | LinkChanged | TableChanged) and not self._session.game:
            self._awaited = None
        self._open_awaited()
        if isinstance(notice, ClubChanged) and (own := self.own_evening()):
            self._tell_of(own)

    def _open_awaited(self) -> None:
        if self._awaited and (page := self._awaited()):
            make, self._awaited = self._awaited, None
            self._dialogue.open(lambda: make() or page)

    def _tell_of(self, own: EveningView) -> None:
        dialogue, evening, game = self._dialogue, own.evening, self._session.game
        table = own.table_to_go_to()
        if table and table.game_id != self._called_to:
            self._called_to = table.game_id
            dialogue.tell(dialogue.words.say("club.your_table", name=table.name), Tone.STRONG)
            dialogue.ring("turn")
        told = self._progress_told.get(evening.id)
        self._progress_told[evening.id] = own.progress()
        if told == own.progress() or own.seating or (game and not game.finished):
            return
        if not dialogue.words.front_end.redraws:  # the others show it as it changes
            dialogue.tell(f"{own.title}: {own.status()}")
            if told and evening.drawn and not own.unfinished:
                dialogue.open(partial(self._evening_page, evening.id.hex()))

    def _ask_to_see(
        self,
        action: club_actions.ShowStandings | club_actions.ShowResults | club_actions.ShowPastGame,
    ) -> None:
        session, club, dialogue = self._session, self._session.club, self._dialogue
        if isinstance(action, club_actions.ShowStandings):
            session.send(club_requests.AskStandings(action.this_year))
            club.standings = None
            self._awaited = lambda: (
                club.standings and standings_pages.standings_page(dialogue.words, club.standings)
            )
        elif isinstance(action, club_actions.ShowResults):
            session.send(club_requests.AskResults(action.skip))
            club.results = None
            self._awaited = lambda: (
                club.results and standings_pages.results_page(dialogue.words, club.results)
            )
        else:
            self._open_past_game(bytes.fromhex(action.game))

    def _open_past_game(self, game_id: bytes) -> None:
        session, results = self._session, self._session.club.results
        game = next(
            (it for it in (results.games if results else ()) if it.game_id == game_id), None
        )
        if game is None:
            raise Refusal("no_such_game")
        if not session.has_log(game_id):
            session.fetch_log(game_id)
        self._awaited = lambda: (
            None if session.busy else standings_pages.result_page(self._dialogue.words, game)
        )
        self._open_awaited()

    def _evening_page(self, typed_id: str) -> Page:
        evening = self._evening(typed_id)
        return next(view for view in self.evenings() if view.evening is evening).page()

    def _evening(self, typed_id: str) -> EveningInfo:
        for evening in self._session.club.evenings:
            if evening.id.hex() == typed_id:
                return evening
        raise Refusal("evening_is_over")
