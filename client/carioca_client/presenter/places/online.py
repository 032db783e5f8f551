"""A player's connection to a server: which place they are in, and when they may be heard."""

from msgspec import structs

from carioca_client.presenter.club.club_dealings import ClubDealings
from carioca_client.presenter.places.at_game import AtGame
from carioca_client.presenter.places.at_scorepad import AtScorepad
from carioca_client.presenter.places.held_moves import HeldMoves, WithHeldMoves
from carioca_client.presenter.places.in_club import InClub
from carioca_client.presenter.places.lobby import InLobby
from carioca_client.presenter.places.place import Connecting, Place
from carioca_client.presenter.places.reports import Reports
from carioca_client.presenter.places.waiting_room import WaitingRoom
from carioca_client.presenter.play.card_play import CardPlay
from carioca_client.presenter.play.kept_order import keep_order, restore_order
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam.pages import Tone
from carioca_client.presenter.seam.scene import Remark, Scene
from carioca_client.session.notices import CaughtUp, Declined, GamesListed, Notice
from carioca_client.session.session import Session
from carioca_client.session.state import State

LOBBY_REFRESH_TICKS = 3


class Online:
    def __init__(
        self, card_play: CardPlay, session: Session, shelf: RulesShelf, tips: list[str]
    ) -> None:
        self._session, self._shelf, self._tips = session, shelf, tips
        self._dialogue = dialogue = card_play.dialogue
        self._hand = card_play.hand
        self._held_moves = HeldMoves(card_play.commentary)
        self._reports = Reports(
            dialogue, card_play.commentary, session, lambda: self._bare_place().position(), tips
        )
        self._lobby = InLobby(dialogue, session, shelf, tips)
        self._club = ClubDealings(dialogue, session, shelf)
        self._ticks = 0

    def report(self, notice: Notice) -> None:
        match notice:
            case Declined():
                self._held_moves.forget()
            case CaughtUp():
                restore_order(self._session, self._hand)
            case GamesListed():
                self._lobby.unfinished.listed(notice)
        self._reports.report(notice)
        self._club.follow(notice)

    def keep_hand_order(self) -> None:
        keep_order(self._session, self._hand)

    @property
    def holds_moves(self) -> bool:
        return self._held_moves.can_undo

    @property
    def held_moves_are_due(self) -> bool:
        held = self._held_moves
        return not held.is_empty and held.are_due(self._place_as_the_server_has_it())

    def send_held_moves(self) -> None:
        self._held_moves.send(self._place_as_the_server_has_it())

    def place(self) -> Place:
        place = self._place_as_the_server_has_it()
        return WithHeldMoves(place, self._held_moves) if place.words.front_end.can_undo else place

    def _place_as_the_server_has_it(self) -> Place:
        place = self._bare_place()
        if isinstance(place, Connecting):
            return place
        shown, game = self._session.club.shown_pad, self._session.game
        is_playing = game is not None and game.seat is not None and not game.finished
        if shown.pad and not is_playing:
            place = AtScorepad(self._dialogue, self._session, self._shelf, shown)
        return InClub(place, self._club, self._session, self._shelf)

    def _bare_place(self) -> Place:
        """The lobby or the table, without the club's additions."""
        dialogue, session, table = self._dialogue, self._session, self._session.table
        if table is None:
            return self._lobby if session.state is State.IN_LOBBY else Connecting(dialogue)
        if session.game:
            return AtGame(dialogue, session, self._shelf, table, session.game)
        if table.started:
            return Connecting(dialogue)
        return WaitingRoom(dialogue, session, self._shelf, table, self._tips)

    def with_link_trouble(self, scene: Scene) -> Scene:
        """While the link is down, the scene says why and invites nothing."""
        if self._session.state is not State.RECONNECTING:
            return scene
        words, why = self._dialogue.words, self._session.why_offline
        text = words.explain(why) if why else words.say("status.reconnecting")
        status, reply = Remark(text, Tone.WARNING), scene.reply
        if reply and reply.text == text and words.front_end.redraws:  # both would be in sight
            reply = None
        return structs.replace(
            scene, status=status, reply=reply, steps=(), countdown=None, undo=None
        )

    @property
    def busy(self) -> bool:
        """Whether the server has yet to answer something, so that what comes next must wait."""
        session, game = self._session, self._session.game
        if session.state is State.RECONNECTING:
            return False
        if session.busy:
            return True
        if game and game.referee and game.public and session.ready:
            answer_may_be_long = game.public.buyers or game.referee.paused or game.broken
            return game.in_flight and not answer_may_be_long
        return not session.ready

    def tick(self) -> None:
        self._ticks += 1
        is_time_to_look = self._ticks % LOBBY_REFRESH_TICKS == 0
        if is_time_to_look and self._bare_place() is self._lobby and not self.busy:
            self._lobby.refresh()
