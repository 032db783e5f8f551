"""One login: the requests sent on its connection, and what each of the server's messages does."""

from collections.abc import Callable
from typing import NamedTuple

from carioca_client.session import notices
from carioca_client.session.arrival import already_finished, game_to_rejoin
from carioca_client.session.club_state import ClubState
from carioca_client.session.game_files import GameFiles
from carioca_client.session.lobby_state import LobbyState
from carioca_client.session.missed_logs import MissedLogs
from carioca_client.session.requests_sent import RequestsSent, check_sendable
from carioca_client.session.state import Breach, SessionOver, State
from carioca_client.session.storage import Storage
from carioca_client.session.table_stay import TableStay, is_what_was_asked
from carioca_client.session.whereabouts import Whereabouts
from carioca_engine.refusal import Refusal
from carioca_protocol.seat_check.naps import Naps
from carioca_protocol.seat_check.witness import Identity
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.club_messages import ClubMessage
from carioca_protocol.wire.names import printable


class Lasting(NamedTuple):
    """The parts of a session that outlast a login, and that each login keeps up to date."""

    where: Whereabouts
    lobby: LobbyState
    club: ClubState
    naps: Naps
    storage: Storage
    notify: Callable[[notices.Notice | None], None]


class LoggedIn:
    """The session from one login until its link is lost.

    A method that takes a message raises a Refusal if the link cannot go on after it.
    """

    def __init__(self, me: Identity, lasting: Lasting, wake: Callable[[], None]) -> None:
        """`wake` tells the connection that there is a request to send."""
        self.requests = RequestsSent(wake)
        self._me = me
        self._where, self._lobby, self._club, self._naps, self._storage, self._notify = lasting
        self._missed = MissedLogs(self._storage, me)

    @property
    def ready(self) -> bool:
        """Whether it is known where the player is: in the lobby, or at a table and caught up."""
        state, stay = self._where.state, self._where.stay
        placed = state in (State.IN_LOBBY, State.AT_TABLE)
        return placed and not self.requests.entry and not (stay and stay.catching_up)

    @property
    def awaits_a_log(self) -> bool:
        """Whether a log is on its way. A long one holds up the answers to pings."""
        if stay := self._where.present_stay:
            return stay.catching_up
        return isinstance(self.requests.oldest, requests.Fetch)

    def arrive(self, welcome: messages.Welcome, earlier: "LoggedIn | None") -> None:
        where, lobby = self._where, self._lobby
        where.logged_in()
        lobby.list_games(welcome.games)
        self._club.logged_in()
        if where.stay is None:
            self._put_away_what_has_finished()
            self._missed.look_for(welcome.games)
        if earlier:
            where.head_back(interrupted=earlier.requests.entry)
        else:
            where.head_for_first_table(
                bool(lobby.saved_games),
                lambda: game_to_rejoin(self._storage, self._me, lobby.saved_games),
            )
        self._carry_on()

    def send(self, request: requests.Request) -> None:
        check_sendable(request)
        self._club.asked(request)
        self.requests.add(request)

    def fetch_log(self, game_id: bytes) -> None:
        self._missed.wanted.insert(0, game_id)
        self._carry_on()

    def ping_answered(self, sent_at: float) -> None:
        if stay := self._where.present_stay:
            stay.heard(sent_at)
        elif self._where.stay is None:
            self._naps.forget_before(sent_at)

    def receive(self, message: messages.Message, made_after: float) -> None:
        """`made_after` is a time, on this computer, known to be before the server sent it."""
        stay, notify = self._where.present_stay, self._notify
        match message:
            case _ if self._where.state is State.CLOSED:
                pass
            case messages.Event() | messages.TableInfo() | messages.History() if stay:
                stay.receive(message, made_after)
                self._follow_to_the_next_table()
            case messages.Said() if stay:
                notify(notices.ChatHeard(message.name, printable(message.text), message.spectator))
            case messages.TableNews() if stay:
                notify(notices.TableNewsHeard(message.refusal))
            case messages.Left() if stay:
                self._left(stay, message.refusal)
            case messages.Entered():
                self._entered(message.table, made_after)
            case messages.Done():
                self._done(self.requests.answered(message.request))
            case messages.Refused():
                self._refused(self.requests.answered(message.request), message.refusal)
            case messages.Tables():
                self._lobby.tables, self._lobby.table_count = message.tables, message.total
                self._lobby.list_games(message.games)
                notify(notices.LobbyListed())
            case messages.Games():
                notify(notices.GamesListed(message.games, message.total))
            case messages.LogPage() if self.requests.oldest == requests.Fetch(message.game_id):
                notify(self._missed.page(message))
            case _ if isinstance(message, ClubMessage):
                self._club.receive(message)
                self._follow_to_the_next_table()
                notify(notices.ClubChanged())
            case _:
                raise Breach(f"{type(message).__name__} came when nothing called for it")

    def _follow_to_the_next_table(self) -> None:
        """Between games: to the rest of a game that has added a chair, or to an evening's table."""
        stay = self._where.stay
        if (stay and stay.has_a_seat_in_play) or not self.ready:
            return
        if stay and stay.must_ask_for_the_rest:
            stay.has_asked_for_the_rest = True
            self.send(requests.Rematch())
        elif join := self._club.table_to_join():
            self.send(join)

    def _put_away_what_has_finished(self) -> None:
        lobby = self._lobby
        for game in already_finished(self._storage, self._me, lobby.saved_games):
            lobby.saved_games = [other for other in lobby.saved_games if other is not game]
            self.requests.add(requests.PutAway(game.game_id))
            self._notify(notices.AlreadyFinished(game.name))

    def _carry_on(self) -> None:
        """Away from a table, fetch what was missed, a log at a time. Then go on to the table."""
        state = self._where.state
        if self.requests.oldest or state not in (State.ARRIVING, State.IN_LOBBY):
            return
        if self._missed.wanted:
            self.requests.add(requests.Fetch(self._missed.wanted.pop(0)))
        elif state is State.ARRIVING:
            if destination := self._where.take_destination():
                check_sendable(destination)
                self.requests.add(destination)
            else:
                self._to_lobby()

    def _to_lobby(self) -> None:
        self._where.reach_lobby()
        self.requests.add(requests.ListTables())

    def _entered(self, table: messages.TableInfo, made_after: float) -> None:
        asked, before = self.requests.oldest, self._where.stay
        if not isinstance(asked, requests.Entry):
            raise Breach("the player was taken to a table without asking")
        if not is_what_was_asked(asked, table):
            raise Breach("the player was taken to another table than the one asked for")
        stay = TableStay(
            self._me, self._storage, self._naps, table, self.requests.add, self._notify, before
        )
        if before and before.table.game_id != table.game_id:
            before.leave()
        self.requests.answered()
        self._where.reach_table(stay)
        stay.begin(made_after)

    def _left(self, stay: TableStay, why: Refusal) -> None:
        asked = isinstance(self.requests.oldest, requests.Leave | requests.PutAway)
        dropped = (stay.game is None or stay.has_a_seat_in_play) and not asked
        stay.leave()
        self._to_lobby()
        self._notify(notices.LeftTable(why))
        if dropped:
            self._notify(stay.files.report_dropped())

    def _answered(self, request: requests.Request | None, done: bool) -> None:
        if (stay := self._where.stay) and stay.game:
            stay.game.answered(request, done)
        if isinstance(request, requests.Fetch):
            self._notify(self._missed.answered(request.game_id))

    def _done(self, request: requests.Request | None) -> None:
        if isinstance(request, requests.Entry):
            raise Breach("a request for a table was neither granted nor refused")
        self._answered(request, done=True)
        if isinstance(request, requests.PutAway) and self._where.state is State.IN_LOBBY:
            self.requests.add(requests.ListTables())
        self._carry_on()
        self._follow_to_the_next_table()
        if request and not self.requests.oldest:
            self._notify(notices.Answered())

    def _refused(self, request: requests.Request | None, why: Refusal) -> None:
        if request is None and (why.code == "too_late" or self._where.stay is None):
            return  # the decision was settled meanwhile, or the seat went, and that has been told
        where, entering = self._where, isinstance(request, requests.Entry)
        if why.code == "table_name_taken":
            where.first_table = None  # its name was only a default, so the lobby will do
        ends_the_session = entering and where.first_table is not None
        if entering and where.state is State.ARRIVING:
            self._to_lobby()
        self._answered(request, done=False)
        unasked = isinstance(request, requests.Fetch) and where.state is State.ARRIVING
        self._carry_on()
        if not (unasked or ends_the_session):
            self._notify(notices.Declined(why))
        if isinstance(request, requests.Join) and request.game_id:
            self._notify(GameFiles(self._storage, self._me, request.game_id).report_dropped())
        if ends_the_session:
            raise SessionOver(why.code, **why.details)
