"""One player's dealings with a server, with no socket, file, word or screen.

`connection.stay_connected` feeds it messages and sends what it queues. A presenter reads its
fields, calls its methods, and is called back with notices, all on one thread.
"""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from carioca_client.session import notices
from carioca_client.session.arrival import already_finished, game_to_rejoin
from carioca_client.session.club_state import ClubState
from carioca_client.session.game import Game
from carioca_client.session.game_files import GameFiles
from carioca_client.session.missed_logs import MissedLogs
from carioca_client.session.notices import Notice
from carioca_client.session.requests_sent import RequestsSent, check_sendable
from carioca_client.session.state import SessionOver, State
from carioca_client.session.storage import Storage
from carioca_client.session.table_stay import TableStay, is_what_was_asked, way_back_to
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey
from carioca_protocol.seat_check.witness import Identity
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.club_messages import ClubMessage
from carioca_protocol.wire.names import MAX_CHAT, printable
from carioca_protocol.wire.terms import Motion

Entry = requests.Create | requests.Join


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
        self.state = State.CONNECTING
        self.listeners: list[Callable[[Notice], None]] = []
        self.requests = RequestsSent()
        self.saved_games_first = False  # go to `first_table` only if no game is unfinished
        self.tables: Sequence[messages.TableSummary] = ()  # as last listed
        self.table_count = 0  # on the server; a long list is cut, so search it
        self.saved_games: Sequence[messages.GameSummary] = ()  # mine and unfinished: join by id
        self.club = ClubState()
        self.finished_logs: list[Path] = []
        self._storage = storage
        self._me: Identity  # these two come with each login
        self._missed: MissedLogs
        self._stay: TableStay | None = None
        self._first_table = first_table
        self._heading_for: Entry | None = None  # while arriving

    @cached_property
    def key(self) -> SigningKey:
        return self._read_key()  # only now, since that would hold up the first screen

    # For presenters. Each method may raise a Refusal, and then has sent nothing.

    @property
    def table(self) -> messages.TableInfo | None:
        return self._stay.table if self._stay else None

    @property
    def game(self) -> Game | None:
        """Once the table has started."""
        return self._stay.game if self._stay else None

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
        placed = self.state in (State.IN_LOBBY, State.AT_TABLE)
        return placed and not self.requests.entry and not (self._stay and self._stay.catching_up)

    @property
    def busy(self) -> bool:
        """Whether a request, other than a move, is still to be answered."""
        return self.online and self.requests.oldest is not None

    @property
    def must_vote(self) -> bool:
        return self.game is not None and self.game.must_vote

    def seconds_to_stand_in(self, seat: int) -> int | None:
        return self._stay.seconds_to_stand_in(seat) if self._stay else None

    def send(self, request: requests.Request) -> None:
        """Send a lobby request or one of the creator's controls."""
        if self.state not in (State.IN_LOBBY, State.AT_TABLE):
            raise Refusal("not_connected")
        check_sendable(request)
        self.club.asked(request)
        self.requests.add(request)

    def chat(self, text: str) -> None:
        if len(text := printable(text)) > MAX_CHAT:
            raise Refusal("chat_too_long", longest=MAX_CHAT)
        self.send(requests.Chat(text))

    def play(self, *moves: Move) -> None:
        """Make a move, or several lay-offs in order. `PASS` and `BUY` answer a buy."""
        self._game().play(moves)

    def pause(self) -> None:
        self._game().pause(True)

    def resume(self) -> None:
        self._game().pause(False)

    def go_on(self) -> None:
        """Let stand-ins play for those who have not come back to a game left for later."""
        self.send(requests.GoOn())

    def retire(self) -> None:
        self.send(self._game().ballots.retire())

    def propose(self, motion: Motion, seat: int | None = None, newcomer: str = "") -> None:
        """`newcomer` is spelt as in `table.spectators`. A spectator may propose only themselves."""
        ballots = self._game().ballots
        assert self.table
        self.send(ballots.propose(self.table, motion, seat, newcomer))

    def vote(self, agree: bool) -> None:
        ballots = self._game().ballots
        assert self.table
        self.send(ballots.cast(self.table, agree))

    def put_away(self, game_id: bytes) -> None:
        """Take an unfinished game off the player's list, leaving its table. Its log is kept."""
        self.send(requests.PutAway(game_id))

    def has_log(self, game_id: bytes) -> bool:
        return not self._storage.without_logs([game_id])

    def fetch_log(self, game_id: bytes) -> None:
        """In the lobby, ask for a finished game's log, which comes as `LogSaved`."""
        if self.state is not State.IN_LOBBY:
            raise Refusal("leave_first" if self.table else "not_connected")
        self._missed.wanted.insert(0, game_id)
        self._carry_on()

    def close(self) -> None:
        """End the session, once what is queued has been sent."""
        if self._stay and not self._stay.table.started and self.state is State.AT_TABLE:
            self.requests.add(requests.Leave())
            self._stay.leave()
        self.state = State.CLOSED
        self.requests.wake()

    def notify(self, notice: Notice | None) -> None:
        if isinstance(notice, notices.LogSaved) and not notice.fetched:
            self.finished_logs.append(notice.path)
        if notice:
            for listener in self.listeners:
                listener(notice)

    def _game(self) -> Game:
        if not self.ready:
            raise Refusal("not_connected")
        if self.game is None:
            raise Refusal("not_started")
        return self.game

    # For the connection. A Refusal from these means that the server broke the protocol.

    @property
    def awaits_a_log(self) -> bool:
        """A long one holds up the answers to pings. No game is being followed meanwhile."""
        if self.state is State.AT_TABLE:
            return self._stay is not None and self._stay.catching_up
        return isinstance(self.requests.oldest, requests.Fetch)

    def logged_in(self, server_key: bytes, welcome: messages.Welcome) -> None:
        if self.closed:
            return
        first, interrupted = self.state is State.CONNECTING, self.requests.entry
        self.state, self._me = State.ARRIVING, Identity(self.name, self.key, server_key)
        self.requests.start_afresh()
        self._missed = MissedLogs(self._storage, self._me)
        self._list_games(welcome.games)
        self.club.evenings = ()
        if self.game and self.game.finished:
            self._stay = None
        if self._stay is None:
            self._put_away_what_has_finished()
            self._missed.look_for(welcome.games)
        self._heading_for = self._destination(first, interrupted)
        self._carry_on()
        self.notify(notices.LinkChanged())

    def link_lost(self, why: Refusal | None) -> None:
        if not self.closed:
            self.state = State.RECONNECTING
            self.notify(notices.LinkChanged(why))

    def ping_answered(self, sent_at: float) -> None:
        if self._stay and self.state is State.AT_TABLE:
            self._stay.heard(sent_at)

    def receive(self, message: messages.Message, made_after: float) -> None:
        """`made_after` is a time, on this computer, known to be before the server sent it."""
        stay = self._stay if self.state is State.AT_TABLE else None
        match message:
            case _ if self.closed:
                pass
            case messages.Event() | messages.TableInfo() | messages.History() if stay:
                stay.receive(message, made_after)
            case messages.Said() if stay:
                self.notify(
                    notices.ChatHeard(message.name, printable(message.text), message.spectator)
                )
            case messages.TableNews() if stay:
                self.notify(notices.Declined(message.refusal))
            case messages.Left() if stay:
                self._left(stay, message.refusal)
            case messages.Entered():
                self._entered(message.table, made_after)
            case messages.Done():
                self._done(self.requests.answered(message.request))
            case messages.Refused():
                self._refused(self.requests.answered(message.request), message.refusal)
            case messages.Tables():
                self.tables, self.table_count = message.tables, message.total
                self._list_games(message.games)
                self.notify(notices.LobbyListed())
            case messages.Games():
                self.notify(notices.GamesListed(message.games, message.total))
            case messages.LogPage() if self.requests.oldest == requests.Fetch(message.game_id):
                self.notify(self._missed.page(message))
            case _ if isinstance(message, ClubMessage):
                self.club.receive(message)
                self._follow_draw()
                self.notify(notices.ClubChanged())
            case _:
                raise Refusal("bad_message")

    def _follow_draw(self) -> None:
        in_play = self._stay is not None and self._stay.has_a_seat_in_play
        if self.ready and not in_play and (join := self.club.table_to_join()):
            self.send(join)

    def _list_games(self, games: Sequence[messages.GameSummary]) -> None:
        self.saved_games = [game for game in games if not game.finished]

    def _put_away_what_has_finished(self) -> None:
        for game in already_finished(self._storage, self._me, self.saved_games):
            self.saved_games = [other for other in self.saved_games if other is not game]
            self.requests.add(requests.PutAway(game.game_id))
            self.notify(notices.AlreadyFinished(game.name))

    def _destination(self, first: bool, interrupted: requests.Entry | None) -> Entry | None:
        """Where to go on connecting: back to the table, to the one asked for, or to a live game."""
        if table := self.table:
            return way_back_to(table)
        if first and self.saved_games_first and self.saved_games:
            self._first_table = None
        if asked := self._first_table or self._heading_for or interrupted:
            return None if isinstance(asked, requests.Rematch) else asked
        game_id = game_to_rejoin(self._storage, self._me, self.saved_games) if first else None
        return requests.Join(game_id=game_id) if game_id else None

    def _carry_on(self) -> None:
        """Away from a table, fetch what was missed, a log at a time. Then go on to the table."""
        if self.requests.oldest or self.state not in (State.ARRIVING, State.IN_LOBBY):
            return
        if self._missed.wanted:
            self.requests.add(requests.Fetch(self._missed.wanted.pop(0)))
        elif self.state is State.ARRIVING and self._heading_for:
            check_sendable(self._heading_for)
            self.requests.add(self._heading_for)
            self._heading_for = None
        elif self.state is State.ARRIVING:
            self._to_lobby()

    def _to_lobby(self) -> None:
        self.state, self._stay = State.IN_LOBBY, None
        self.requests.add(requests.ListTables())

    def _entered(self, table: messages.TableInfo, made_after: float) -> None:
        asked, before = self.requests.oldest, self._stay
        if not isinstance(asked, requests.Entry) or not is_what_was_asked(asked, table):
            raise Refusal("bad_message")
        stay = TableStay(self._me, self._storage, table, self.requests.add, self.notify, before)
        if before and before.table.game_id != table.game_id:
            before.leave()
        self.requests.answered()
        self.state, self._stay, self._first_table = State.AT_TABLE, stay, None
        stay.begin(made_after)

    def _left(self, stay: TableStay, why: Refusal) -> None:
        asked = isinstance(self.requests.oldest, requests.Leave | requests.PutAway)
        dropped = (stay.game is None or stay.has_a_seat_in_play) and not asked
        stay.leave()
        self._to_lobby()
        self.notify(notices.LeftTable(why))
        if dropped:
            self.notify(stay.files.report_dropped())

    def _answered(self, request: requests.Request | None, done: bool) -> None:
        if self.game:
            self.game.answered(request, done)
        if isinstance(request, requests.Fetch):
            self.notify(self._missed.answered(request.game_id))

    def _done(self, request: requests.Request | None) -> None:
        if isinstance(request, requests.Entry):  # it was neither granted nor refused
            raise Refusal("bad_message")
        self._answered(request, done=True)
        if isinstance(request, requests.PutAway) and self.state is State.IN_LOBBY:
            self.requests.add(requests.ListTables())
        self._carry_on()
        self._follow_draw()
        if request and not self.busy:
            self.notify(notices.Answered())

    def _refused(self, request: requests.Request | None, why: Refusal) -> None:
        if request is None and why.code == "too_late":
            return  # the decision was settled meanwhile, and its event says how
        entering = isinstance(request, requests.Entry)
        if entering and self.state is State.ARRIVING:
            self._to_lobby()
        self._answered(request, done=False)
        unasked = isinstance(request, requests.Fetch) and self.state is State.ARRIVING
        self._carry_on()
        if not (unasked or (entering and self._first_table)):
            self.notify(notices.Declined(why))
        if isinstance(request, requests.Join) and request.game_id:
            self.notify(GameFiles(self._storage, self._me, request.game_id).report_dropped())
        if entering and self._first_table:
            raise SessionOver(why.code, **why.details)
