"""A table: the only writer of its seats, rules and options, which it saves and announces."""

import time
from collections.abc import Callable, Mapping
from enum import Enum, auto

from carioca_engine.refusal import Refusal
from carioca_engine.rules.starting_scores import reseated
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.records import MAGIC, Played, Record
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.names import MAX_CHAT, likeness, printable
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.storage.store import Stage, Stored
from carioca_server.tables import announcing
from carioca_server.tables.controls import apply_control, close_ranks, place_named
from carioca_server.tables.game import NEVER, Progress, RunningGame, Stepped
from carioca_server.tables.guest import Guest
from carioca_server.tables.presence import Presence
from carioca_server.tables.proceedings import Proceedings
from carioca_server.tables.services import Services
from carioca_server.tables.table_records import TableRecords

SEAT_HELD_SECONDS = 120  # before the start, for a player whose link has dropped


class Life(Enum):
    WAITING = auto()
    PLAYING = auto()
    FINISHED = auto()
    CLOSED = auto()  # it failed, was let go, or the server is stopping: nothing more happens


_STAGES = {Life.WAITING: Stage.WAITING, Life.PLAYING: Stage.PLAYING, Life.FINISHED: Stage.FINISHED}


def _holders(setup: Setup) -> list[bytes | str]:
    """Who has each seat. A person may come back under another name, so they go by their key."""
    return [place.key or place.name for place in setup.places]


class Table:
    def __init__(
        self, services: Services, number: int, setup: Setup, let_go: Callable[["Table"], None]
    ) -> None:
        """`let_go` takes a table that has failed out of memory."""
        self.number = number
        self.setup = setup
        self.likeness = likeness(setup.name)
        self.life = Life.WAITING
        self.presence = Presence()
        self.game: RunningGame | None = None
        self.last_played = time.time()  # when a player last left its waiting room
        self._services, self._now, self._let_go = services, services.timers.now, let_go
        self._records = TableRecords(services, number, setup)
        self.proceedings: Proceedings | None = None  # with the game
        self._holders_announced = _holders(setup)  # so that head starts can follow their players

    def await_players(self, save: bool = False) -> None:
        """Count every player as away, at a table that was set up or loaded with nobody at it."""
        if save:
            self._save_setup()
        self.presence.empty_since = self._now()
        self.presence.await_return(filter(None, (it.key for it in self.setup.places)), self._now())
        self.proceed()

    def restore(self, stored: Stored) -> None:
        if stored.log:
            dealer = Dealer.resume(stored.log, self._services.key, self._record, stored.secrets)
            if dealer.referee.header.server_key != public_key(self._services.key):
                raise ValueError("the game was begun under another key")
            self._run(dealer, stored.updated)
        self.last_played = stored.updated
        self.await_players()

    # Coming and going

    @property
    def is_kept(self) -> bool:
        return self.life is Life.WAITING and self.setup.options.kept

    def has_played(self, key: bytes) -> bool:
        """Whether the key has a seat here, or once had."""
        once = self.game is not None and key in self.game.referee.seating.once_held
        return once or self.setup.seat_of(key) is not None

    def enter(self, guest: Guest, watch: bool) -> None:
        """Admit a guest: to their seat, a new one, or to watch."""
        setup, seat = self.setup, self.setup.seat_of(guest.key)
        first_link = not self.presence.players()
        guest.game_id = setup.game_id
        self.presence.arrive(guest)
        if self.game and seat is not None:
            self._records.bring_back(guest.key)
            self.game.welcome_back(seat, guest.key, first_link)
        elif seat is not None:
            setup.places[seat].name, setup.places[seat].browser = guest.name, guest.browser
        elif not (watch or self.game):
            setup.places.append(SeatSetup(guest.name, guest.key, browser=guest.browser))
        self._changed(save=self.game is None, entering=guest)
        if self.game:
            announcing.tell_history(guest, self.game, self._now())
        if self.proceedings:
            self.proceedings.tell_of_lost_vote(guest)
        self.proceed()

    def exit(self, guest: Guest, for_good: bool) -> None:
        """Let a guest go. A game keeps their seat, as a waiting room does unless `for_good`."""
        seat, guest.game_id, guest.seat = guest.seat, None, None
        gives_it_up = for_good and self.life is Life.WAITING
        self.presence.depart(guest, seat is not None and not gives_it_up, self._now())
        if seat is not None and gives_it_up:
            del self.setup.places[seat]
        if seat is not None and self.setup.held_for:  # so the game waits for them once more
            self.setup.held_for.add(guest.key)
        if seat is not None and self.life is Life.WAITING:
            self.last_played = time.time()
        if self.life is not Life.CLOSED:
            self._changed(save=self.life is Life.WAITING)
            self.proceed()

    def attention_changed(self) -> None:
        """A guest has fallen asleep, or woken."""
        self._changed(save=False)
        self.proceed()

    def send_away(self, guest: Guest, why: str) -> None:
        self.exit(guest, for_good=True)
        guest.tell(messages.Left(why, {}))

    # What guests ask

    def chat(self, guest: Guest, text: str) -> None:
        text = printable(text)
        if len(text) > MAX_CHAT:
            raise Refusal("chat_too_long", longest=MAX_CHAT)
        if not guest.chats.spend():
            raise Refusal("chat_too_fast")
        if text:
            said = messages.Said(
                self.setup.name_of(guest.seat) or guest.name, text, spectator=guest.seat is None
            )
            announcing.tell_all(self.presence, said)

    def control(self, guest: Guest, request: requests.Control) -> None:
        if self.game:
            raise Refusal("already_started")
        if guest.key != self.setup.creator:
            raise Refusal("not_the_creator")
        if isinstance(request, requests.RemoveSeat):
            key = place_named(self.setup, request.name).key or b""
            if key in self.presence.guests:
                self.send_away(self.presence.guests[key], "removed")
                return
            self.presence.forget(key)
        apply_control(self.setup, request, self.presence.spectator_names())
        self._changed()
        self.proceed()

    def play(self, guest: Guest, request: requests.GameRequest) -> None:
        if self.proceedings is None:
            raise Refusal("not_started")
        self.proceedings.handle(guest, request)
        self.proceed()

    # Its life

    def start(self) -> None:
        setup, services = self.setup, self._services
        header = setup.header(public_key(services.key), int(time.time()))
        referee = Referee(header, trusted=True)
        self._run(Dealer(referee, services.key, self._record), time.time())
        self._changed()
        self._record(header, bytes(referee.log[len(MAGIC) :]), {})

    def start_with_those_present(self) -> None:
        for key in list(self.presence.away):
            self.presence.forget(key)
        close_ranks(self.setup, self.presence.guests, self.presence.spectator_names())
        self._changed()
        self.start()
        self.proceed()

    def proceed(self) -> None:
        """Do whatever is due now, and ask to be woken for what falls due next."""
        wake = self._await_start() if self.life is Life.WAITING else Progress.ACTED
        while wake is Progress.ACTED:
            wake = self._step()
        if wake < NEVER:
            self._services.timers.wake(self, wake, self._wake)

    def fail(self, error: Exception) -> None:
        """Contain a bug: drop everyone, so that they come back to the table as it was saved."""
        self._services.console.log_bug(self.setup.name, error)
        self.life = Life.CLOSED
        for guest in list(self.presence.guests.values()):
            guest.dismiss("server_error")
            self.exit(guest, for_good=False)
        self._let_go(self)

    def close(self) -> None:
        """Take the table out of use. Dropping its game frees both without the cycle collector."""
        self.life, self.game, self.proceedings = Life.CLOSED, None, None
        self._services.timers.cancel(self)

    def abandon(self) -> None:
        """Close it, and if it never started, delete it."""
        if self.life is Life.WAITING:
            self._records.delete()
        self.close()

    def _run(self, dealer: Dealer, last_looked_at: float) -> None:
        presence, setup = self.presence, self.setup
        self.life = Life.FINISHED if dealer.referee.due is Due.NOTHING else Life.PLAYING
        self.game = RunningGame(self._services, dealer, presence, setup, self._wake)
        self.proceedings = Proceedings(self.game, presence, setup, last_looked_at, self._changed)

    def _wake(self) -> None:
        try:
            self.proceed()
        except Exception as error:  # no guest is answerable for this
            self.fail(error)

    def _await_start(self) -> Stepped:
        setup, presence = self.setup, self.presence
        if setup.waits_for_host:
            return NEVER
        if gone := presence.away_since_before(self._now() - SEAT_HELD_SECONDS):
            setup.places[:] = [place for place in setup.places if place.key not in gone]
            for key in gone:
                presence.forget(key)
            self._changed()
        if len(setup.places) == setup.size and presence.players():
            self.start()
            return Progress.ACTED
        return presence.earliest_departure() + SEAT_HELD_SECONDS

    def _step(self) -> Stepped:
        in_play = self.life is Life.PLAYING
        return self.proceedings.step() if in_play and self.proceedings else NEVER

    # Its writes

    def _changed(self, save: bool = True, entering: Guest | None = None) -> None:
        """Store the set-up, and tell everyone how the table now stands."""
        setup, presence, proceedings = self.setup, self.presence, self.proceedings
        setup.choose_creator(presence.away)
        for guest in presence.guests.values():
            guest.seat = setup.seat_of(guest.key)
        if self.life is Life.WAITING:
            before, self._holders_announced = self._holders_announced, _holders(setup)
            setup.rules = reseated(setup.rules, before, self._holders_announced)
        elif proceedings and proceedings.catch_up() and self.life is Life.PLAYING:
            save = True
        if save:
            self._save_setup()
        voting = proceedings.voting if proceedings else None
        info = announcing.table_info(setup, presence, self.game, voting, self._now())
        announcing.tell_table(presence, info, entering)

    def _save_setup(self) -> None:
        self._records.save_setup(_STAGES[self.life])

    def _record(self, record: Record, raw: bytes, shown: Mapping[int, bytes]) -> None:
        """Store and announce a record that the dealer has made, and all that follows from it."""
        game = self.game
        assert game
        number = game.referee.count - 1
        self._records.save_record(number, raw)
        announcing.tell_record(self.presence, number, raw, shown)
        game.follow(record)
        if type(record) is not Played:
            self._follow_up(game, record)

    def _follow_up(self, game: RunningGame, record: Record) -> None:
        match record:
            case records.Retired(seat, bot):
                self._reseat(seat, SeatSetup(game.referee.seats[seat].name, bot=bot))
            case records.SeatVoted(_, seat, newcomer):
                assert self.proceedings
                self._reseat(seat, self.proceedings.voting.place_for(seat, newcomer.key or b""))
            case records.Seal():
                self.life = Life.FINISHED
        self._records.save_consequences(record, game.dealer)

    def _reseat(self, seat: int, place: SeatSetup) -> None:
        old, self.setup.places[seat] = self.setup.places[seat], place
        self.presence.forget(old.key or b"")
        self._records.save_player(old.key, seated=False)
        self._records.save_player(place.key, seated=True)
        self._save_setup()
