"""A player's connection to a server: which place they are in, and when they may be heard."""

from carioca_client.presenter.club.club_dealings import ClubDealings
from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.places.at_game import AtGame
from carioca_client.presenter.places.at_scorepad import AtScorepad
from carioca_client.presenter.places.in_club import InClub
from carioca_client.presenter.places.lobby import InLobby
from carioca_client.presenter.places.place import Connecting, Place
from carioca_client.presenter.places.reports import Reports
from carioca_client.presenter.places.waiting_room import WaitingRoom
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.session.notices import GamesListed, Notice
from carioca_client.session.session import Session
from carioca_client.session.state import State

LOBBY_REFRESH_TICKS = 3


class Online:
    def __init__(
        self,
        dialogue: Dialogue,
        commentary: Commentary,
        session: Session,
        shelf: RulesShelf,
        tips: list[str],
    ) -> None:
        self.session = session
        self._reports = Reports(
            dialogue, commentary, session, lambda: self._bare_place().position(), tips
        )
        self._dialogue, self._shelf, self._tips = dialogue, shelf, tips
        self._lobby = InLobby(dialogue, session, shelf, tips)
        self._club = ClubDealings(dialogue, session, shelf)
        self._ticks = 0

    def report(self, notice: Notice) -> None:
        self._reports.report(notice)
        self._club.follow(notice)
        if isinstance(notice, GamesListed):
            self._lobby.unfinished.listed(notice)

    def place(self) -> Place:
        place = self._bare_place()
        if isinstance(place, Connecting):
            return place
        shown, game = self.session.club.shown_pad, self.session.game
        is_playing = game is not None and game.seat is not None and not game.finished
        if shown.pad and not is_playing:
            place = AtScorepad(self._dialogue, self.session, self._shelf, shown)
        return InClub(place, self._club, self.session, self._shelf)

    def _bare_place(self) -> Place:
        dialogue, session, table = self._dialogue, self.session, self.session.table
        if table is None:
            return self._lobby if session.state is State.IN_LOBBY else Connecting(dialogue)
        if session.game:
            return AtGame(dialogue, session, self._shelf, table, session.game)
        if table.started:
            return Connecting(dialogue)
        return WaitingRoom(dialogue, session, self._shelf, table, self._tips)

    @property
    def reconnecting(self) -> bool:
        return self.session.state is State.RECONNECTING

    @property
    def busy(self) -> bool:
        """Whether the server has yet to answer something, so that what comes next must wait."""
        session, game = self.session, self.session.game
        if self.reconnecting:
            return False
        if session.busy:
            return True
        if game and game.referee and game.public and session.ready:
            return game.in_flight and not (game.public.buyers or game.referee.paused or game.broken)
        return not session.ready

    def tick(self) -> None:
        self._ticks += 1
        if (
            self._ticks % LOBBY_REFRESH_TICKS == 0
            and self._bare_place() is self._lobby
            and not self.busy
        ):
            self._lobby.refresh()
