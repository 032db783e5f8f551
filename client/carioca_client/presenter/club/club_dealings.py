"""One player's dealings with the club, wherever they are: what they ask, and what they are told."""

from functools import partial

from carioca_client.presenter.club import organising
from carioca_client.presenter.club.asking import Asking
from carioca_client.presenter.club.evening_pages import EveningView
from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.scorepad.dealings import PadDealings
from carioca_client.presenter.scorepad.typed import read_names
from carioca_client.presenter.seam import actions, club_actions
from carioca_client.presenter.seam.pages import Offer, Page, Tone
from carioca_client.session.notices import ClubChanged, Declined, LinkChanged, Notice, TableChanged
from carioca_client.session.session import Session
from carioca_engine.refusal import Refusal
from carioca_protocol.wire import club_requests, pad_requests, requests
from carioca_protocol.wire.club_messages import EveningInfo


class ClubDealings:
    def __init__(self, dialogue: Dialogue, session: Session, shelf: RulesShelf) -> None:
        self._dialogue, self._session, self._shelf = dialogue, session, shelf
        self._asking = Asking(dialogue, session)
        self.pad_dealings = PadDealings(dialogue, session, shelf)
        # What the player has been told, so that each thing is said once.
        self._progress_told: dict[bytes, str] = {}  # by evening
        self._called_to = b""  # the id of a table
        self._heard_of: set[bytes] = set()  # evenings

    def evenings(self) -> list[EveningView]:
        words, club, table = self._dialogue.words, self._session.club, self._session.table
        at = club.shown_pad.pad.id if club.shown_pad.pad else table.game_id if table else None
        return [EveningView(words, it, at, club.follows_draws) for it in club.evenings]

    def own_evening(self) -> EveningView | None:
        """Of those that the player has a part in, the one that most needs them, or the latest."""
        own = [it for it in self.evenings() if it.evening.signed_up or it.evening.organising]
        return max(own[::-1], key=lambda it: it.urgency, default=None)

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
            case _ if isinstance(action, club_actions.PastAction):
                self._asking.ask(action)
            case club_actions.PrepareTable():
                organising.prepare_table(dialogue.words, session, self._shelf, action)
            case club_actions.PlanEvening():
                organising.open_evening(dialogue.words, session, self._shelf, action)
            case club_actions.JoinEvening():
                organising.sign_up(dialogue, session, self._evening(action.evening))
                dialogue.close_page()
            case club_actions.LeaveEvening():
                organising.withdraw(dialogue, session, self._evening(action.evening), action.name)
            case club_actions.EnrolMember():
                for name in read_names(action.name):
                    send(club_requests.Enrol(self._evening(action.evening).id, name))
            case club_actions.ChooseRealTables():
                organising.choose_real_tables(session, self._evening(action.evening), action.count)
            case club_actions.StartRound():
                organising.start_round(
                    dialogue, session, self._evening(action.evening), action.round
                )
            case club_actions.FinishEvening():
                ending = club_requests.EndEvening(self._evening(action.evening).id)
                dialogue.confirm(dialogue.words.say("club.confirm_end"), partial(send, ending))
            case club_actions.GoToTable():
                going = partial(self._go_to, bytes.fromhex(action.game))
                if (game := session.game) and game.seat is not None and not game.finished:
                    dialogue.confirm(dialogue.words.say("talk.confirm_leave"), going)
                else:
                    going()
            case _:
                self.pad_dealings.act(action)

    def follow(self, notice: Notice) -> None:
        """Open the page that was asked for, and tell an evening's news."""
        if isinstance(notice, Declined | LinkChanged | TableChanged) and not self._session.game:
            self._asking.stop_waiting()
        self._asking.open_if_answered()
        self.pad_dealings.follow(notice)
        if isinstance(notice, ClubChanged):
            self._tell_of_new_evenings()
            if own := self.own_evening():
                self._tell_of(own)

    def _go_to(self, game_id: bytes) -> None:
        if self._session.club.shown_pad.pad:
            self._session.send(pad_requests.LeavePad())
        self._session.send(requests.Join(watch=True, game_id=game_id))

    def _tell_of_new_evenings(self) -> None:
        """Where the room is not drawn again, and so does not show them."""
        words = self._dialogue.words
        for view in self.evenings():
            is_new = view.evening.id not in self._heard_of
            self._heard_of.add(view.evening.id)
            if is_new and view.can_sign_up and not words.front_end.redraws:
                self._dialogue.tell(words.say("club.new_evening", name=view.evening.name))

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

    def _evening_page(self, typed_id: str) -> Page:
        evening = self._evening(typed_id)
        return next(view for view in self.evenings() if view.evening is evening).page()

    def _evening(self, typed_id: str) -> EveningInfo:
        for evening in self._session.club.evenings:
            if evening.id.hex() == typed_id:
                return evening
        raise Refusal("evening_is_over")
