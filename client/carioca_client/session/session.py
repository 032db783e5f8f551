"""One player's dealings with a server, with no socket, file, word or screen.

A presenter reads its fields, calls its methods, and is called back with notices, all on one
thread. `connection.stay_connected` logs it in, and then feeds and drains its `login`.
"""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from carioca_client.session import clock, notices
from carioca_client.session.club_state import ClubState
from carioca_client.session.game import Game
from carioca_client.session.lobby_state import LobbyState
from carioca_client.session.login import Lasting, LoggedIn
from carioca_client.session.notices import Notice
from carioca_client.session.state import State
from carioca_client.session.storage import Storage
from carioca_client.session.whereabouts import Entry, Whereabouts
from carioca_client.session.wishes import Wishes
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey
from carioca_protocol.seat_check.naps import Naps
from carioca_protocol.seat_check.witness import Identity
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.names import MAX_CHAT, printable
from carioca_protocol.wire.terms import Motion

__all__ = ["Entry", "Session"]


class Session:
    def __init__(
        self,
        name: str,
        read_key: Callable[[], SigningKey],
        storage: Storage,
        first_table: Entry | None = None,
        *,
        browser: bool = False,
    ) -> None:
        """With `first_table` the lobby is skipped, and a refusal of it ends the session."""
        self.name, self._read_key = name, read_key
        self.browser = browser  # the player is on a page, and this computer holds their key
        self.window = os.urandom(8)  # tells this session from another with the same key
        self.asleep = False  # no screen of the player's is being looked at
        self.only_watches = False  # it is a screen for the room, and never wants a seat
        self.why_offline: Refusal | None = None  # what the server said as it last hung up
        self.listeners: list[Callable[[Notice], None]] = []
        self.wake: Callable[[], None] = lambda: None  # has the connection send, or close
        self.login: LoggedIn | None = None  # the latest, even once its link is lost
        self.where, self.lobby = Whereabouts(first_table), LobbyState()
        self.club = ClubState(follows_draws=browser)
        self.wishes = Wishes()
        self.finished_logs: list[Path] = []
        self._storage, self._naps = storage, Naps()

    @cached_property
    def key(self) -> SigningKey:
        return self._read_key()  # only now, since that would hold up the first screen

    # Where the player is

    @property
    def state(self) -> State:
        return self.where.state

    @property
    def tables(self) -> Sequence[messages.TableSummary]:
        return self.lobby.tables

    @property
    def table_count(self) -> int:
        return self.lobby.table_count

    @property
    def saved_games(self) -> Sequence[messages.GameSummary]:
        return self.lobby.saved_games

    @property
    def saved_games_first(self) -> bool:
        return self.where.saved_games_first

    @saved_games_first.setter
    def saved_games_first(self, first: bool) -> None:
        self.where.saved_games_first = first

    @property
    def table(self) -> messages.TableInfo | None:
        return self.where.stay.table if self.where.stay else None

    @property
    def game(self) -> Game | None:
        """Once the table has started."""
        return self.where.stay.game if self.where.stay else None

    @property
    def names(self) -> list[str]:
        if self.game and self.game.referee:
            return [seat.name for seat in self.game.referee.seats]
        return [seat.name for seat in self.table.seats] if self.table else []

    @property
    def online(self) -> bool:
        return self.state in (State.ARRIVING, State.IN_LOBBY, State.AT_TABLE)

    @property
    def closed(self) -> bool:
        return self.state is State.CLOSED

    @property
    def ready(self) -> bool:
        """Whether it is online and knows where the player is: in the lobby or at a table."""
        return self.login is not None and self.login.ready

    @property
    def busy(self) -> bool:
        """Whether a request, other than a move, is still to be answered."""
        return self.online and self.login is not None and self.login.requests.oldest is not None

    @property
    def is_expected(self) -> bool:
        """Whether others count on this player: they are in a game, or in an evening."""
        stay = self.where.stay
        in_a_game = stay is not None and (stay.has_a_seat_in_play or stay.awaits_a_seat)
        return in_a_game or self.club.has_an_evening

    @property
    def must_vote(self) -> bool:
        return self.game is not None and self.game.must_vote

    # What the player does. Each method may raise a Refusal, and then has sent nothing.

    def send(self, request: requests.Request) -> None:
        """Send a lobby request or one of the creator's controls."""
        if self.login is None or self.state not in (State.IN_LOBBY, State.AT_TABLE):
            raise Refusal("not_connected")
        self.login.send(request)

    def chat(self, text: str) -> None:
        if len(text := printable(text)) > MAX_CHAT:
            raise Refusal("chat_too_long", longest=MAX_CHAT)
        self.send(requests.Chat(text))

    def play(self, *moves: Move) -> None:
        """Make a move, or several lay-offs in order. `PASS` and `BUY` answer a buy."""
        self._game().play(moves)

    def pause(self) -> None:
        """With the link down, the game is paused as soon as it is back."""
        if self.table and not self.ready:
            self.wishes.pause_of = self.table.game_id
        else:
            self._game().pause(True)

    def resume(self) -> None:
        self._game().pause(False)

    def retire(self) -> None:
        self.send(self._game().ballots.retire())

    def propose(self, motion: Motion, seat: int | None = None, newcomer: str = "") -> None:
        """`newcomer` is spelt as in `table.spectators`. A spectator may propose only themselves."""
        game = self._game()
        self.send(game.ballots.propose(game.table, motion, seat, newcomer))

    def vote(self, agree: bool) -> None:
        game = self._game()
        self.send(game.ballots.cast(game.table, agree))

    def put_away(self, game_id: bytes) -> None:
        """Take an unfinished game off the player's list, leaving its table. Its log is kept."""
        self.send(requests.PutAway(game_id))

    def has_log(self, game_id: bytes) -> bool:
        return not self._storage.without_logs([game_id])

    def fetch_log(self, game_id: bytes) -> None:
        """In the lobby, ask for a finished game's log, which comes as `LogSaved`."""
        if self.login is None or self.state is not State.IN_LOBBY:
            raise Refusal("leave_first" if self.table else "not_connected")
        self.login.fetch_log(game_id)

    def set_asleep(self, asleep: bool) -> None:
        """Tell the server whether anyone is looking. With no link, the next login does."""
        if asleep == self.asleep:
            return
        self.asleep = asleep
        if self.online:
            self._tell_of_sleep()
        if not asleep:
            self.notify(notices.WokeUp())

    def close(self) -> None:
        """End the session, once what is queued has been sent."""
        stay = self.where.present_stay
        if self.login and stay and not stay.table.started:
            self.login.requests.add(requests.Leave())
            stay.leave()
        self.where.state = State.CLOSED
        self.wake()

    def notify(self, notice: Notice | None) -> None:
        if notice is None:
            return
        if isinstance(notice, notices.LogSaved) and not notice.fetched:
            self.finished_logs.append(notice.path)
        for listener in self.listeners:
            listener(notice)
        if self.wishes.pending and self.ready:
            self.wishes.grant(self.game)

    def _game(self) -> Game:
        if not self.ready:
            raise Refusal("not_connected")
        if self.game is None:
            raise Refusal("not_started")
        return self.game

    def _tell_of_sleep(self) -> None:
        assert self.login
        self._naps.note(self.asleep, clock.now())
        self.login.requests.add(requests.Asleep(self.asleep))

    # For the connection

    def logged_in(self, server_key: bytes, welcome: messages.Welcome) -> LoggedIn:
        lasting = Lasting(self.where, self.lobby, self.club, self._naps, self._storage, self.notify)
        login = LoggedIn(Identity(self.name, self.key, server_key), lasting, lambda: self.wake())
        if not self.closed:
            earlier, self.login = self.login, login
            if self.asleep:  # ahead of any request for a table, which must not take them as looking
                self._tell_of_sleep()
            login.arrive(welcome, earlier)
            self.notify(notices.LinkChanged())
        return login

    def link_lost(self, why: Refusal | None) -> None:
        if self.closed:
            return
        unanswered = self.login.requests.unanswered if self.login and self.online else []
        if requests.Pause() in unanswered and self.table:
            self.wishes.pause_of = self.table.game_id
        self._naps.note(False, clock.now())  # from here on they are gone, not asleep
        self.where.state, self.why_offline = State.RECONNECTING, why
        self.notify(notices.LinkChanged(why, any(map(_is_missed_if_lost, unanswered))))


def _is_missed_if_lost(request: requests.Request) -> bool:
    """Any other is sent again by itself, or is asked of the player again."""
    asked_once = requests.Resume | requests.Retire | requests.Propose | requests.WaitLonger
    return isinstance(request, requests.Chat | requests.Control | asked_once)
