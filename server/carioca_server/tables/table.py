"""A table: the only writer of its seats, rules and options, which it saves and announces."""

import time
from collections.abc import Callable, Mapping
from enum import Enum, auto

from carioca_engine.refusal import Refusal
from carioca_engine.rules.starting_scores import reseated
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.ballots import Matter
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
from carioca_server.tables.services import Services
from carioca_server.tables.table_records import TableRecords
from carioca_server.tables.voting import Voting

SEAT_HELD_SECONDS = 120  # before the start, for a player whose link has dropped
LEFT_FOR_LATER_SECONDS = 600  # after this long with nobody looking, a game waits for everyone


class Life(Enum):
    WAITING = auto()
    PLAYING = auto()
    FINISHED = auto()
    CLOSED = auto()  # it failed, was let go, or the server is stopping: nothing more happens


_STAGES = {Life.WAITING: Stage.WAITING, Life.PLAYING: Stage.PLAYING, Life.FINISHED: Stage.FINISHED}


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
        self.last_played = time.time()  # kept up only while no player is at it, or looking
        self._services, self._now, self._let_go = services, services.timers.now, let_go
        self._records = TableRecords(services, number, setup)
        self._voting: Voting | None = None
        self._seating = (
            setup.names
        )  # as last announced, so that head starts can follow their players
        self._to_tell_of_a_lost_vote: set[bytes] = set()

    def await_players(self, save: bool = False) -> None:
        """For a table that has been set up or loaded with nobody at it."""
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
            game = self._run(dealer)
            if self.setup.has_open_vote:
                self._to_tell_of_a_lost_vote = game.people_keys()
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
        if guest.key in self._to_tell_of_a_lost_vote:
            self._to_tell_of_a_lost_vote.remove(guest.key)
            guest.tell(messages.TableNews("vote_lost_in_a_restart", {}))
        self.proceed()

    def exit(self, guest: Guest, for_good: bool) -> None:
        """A seat in a game is kept. Before the start it is kept a while, unless `for_good`."""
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
            said = messages.Said(self._name_of(guest), text, spectator=guest.seat is None)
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
        game, voting = self.game, self._voting
        seat = guest.seat  # it comes from the connection, never from the request
        if game is None or voting is None:
            raise Refusal("not_started")
        if isinstance(request, requests.Play) and seat is not None:
            game.play(seat, request)
        elif isinstance(request, requests.Propose | requests.Ballot):
            self._vote(voting, guest, request)
        elif seat is None:
            raise Refusal("only_watching")
        elif isinstance(request, requests.Commit | requests.Reveal):
            game.contribute(seat, request)
        elif isinstance(request, requests.Countersign):
            game.countersign(seat, request)
        elif isinstance(request, requests.Pause | requests.Resume):
            game.pause(seat, isinstance(request, requests.Pause))
        elif isinstance(request, requests.Retire):
            game.dealer.append(voting.retirement(guest, seat, request))
            guest.seat = None
            self.send_away(guest, "retired")
        elif isinstance(request, requests.WaitLonger):
            self._wait_longer(game, guest, request.seat)
        elif isinstance(request, requests.GoOn) and self.setup.held_for:
            self.setup.held_for = set()
            game.clock.set(self._now())
            self._changed()
        self.proceed()

    def _vote(
        self, voting: Voting, guest: Guest, request: requests.Propose | requests.Ballot
    ) -> None:
        if isinstance(request, requests.Ballot):
            voting.cast(guest, request)
            if request.signature is None:
                rejected = messages.TableNews("vote_rejected", {"name": self._name_of(guest)})
                announcing.tell_all(self.presence, rejected)
        elif guest.seat is None and not guest.chats.spend():
            raise Refusal("chat_too_fast")  # a stranger must not keep the table voting
        else:
            voting.propose(guest, request)
        self._changed(save=False)

    def _wait_longer(self, game: RunningGame, guest: Guest, seat: int) -> None:
        places = self.setup.places
        key = places[seat].key if seat < len(places) else None
        if key and key in game.graces.absent:  # or else they have just come back
            game.graces.extend(key, self._now())
            names: messages.Details = {"name": self._name_of(guest), "absent": places[seat].name}
            announcing.tell_all(self.presence, messages.TableNews("waiting_longer", names))
            self._changed(save=False)

    def _name_of(self, guest: Guest) -> str:
        return guest.name if guest.seat is None else self.setup.places[guest.seat].name

    # Its life

    def start(self) -> None:
        setup, services = self.setup, self._services
        header = setup.header(public_key(services.key), int(time.time()))
        referee = Referee(header, trusted=True)
        self._run(Dealer(referee, services.key, self._record))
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
        """Take it out of use. Parting it from its game frees both without the cycle collector."""
        self.life, self.game, self._voting = Life.CLOSED, None, None
        self._services.timers.cancel(self)

    def abandon(self) -> None:
        """Close it, and if it never started, delete it."""
        if self.life is Life.WAITING:
            self._records.delete()
        self.close()

    def _run(self, dealer: Dealer) -> RunningGame:
        self.life = Life.FINISHED if dealer.referee.due is Due.NOTHING else Life.PLAYING
        self.game = RunningGame(self._services, dealer, self.presence, self.setup, self._wake)
        self._voting = Voting(self.game, self.presence, self.setup)
        return self.game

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
        game, voting = self.game, self._voting
        if self.life is not Life.PLAYING or game is None or voting is None:
            return NEVER
        if game.graces.absent and self._spend_graces(game, voting):
            self._changed(save=False)
        if voting.open and self._settle_votes(game, voting):
            return Progress.ACTED
        stepped = game.step()
        if stepped is Progress.ACTED or not game.graces.absent:
            return stepped
        return min(stepped, game.graces.next_end())

    def _spend_graces(self, game: RunningGame, voting: Voting) -> bool:
        awaited = game.awaited() | voting.awaited() if game.graces_may_run else set()
        return game.graces.spend(awaited, self._now())

    def _settle_votes(self, game: RunningGame, voting: Voting) -> bool:
        """Returns whether any vote has closed."""
        closed = voting.drop_lapsed()
        if absent := voting.drop_hopeless():
            failed = messages.TableNews("no_majority", {"names": ", ".join(absent)})
            announcing.tell_all(self.presence, failed)
        elif passed := voting.take_passed():
            self._carry_out(game, voting, *passed)
        elif not closed:
            return False
        self._changed(save=False)
        return True

    def _carry_out(
        self, game: RunningGame, voting: Voting, record: records.Vote, matter: Matter
    ) -> None:
        if matter.adds_a_chair:
            self.setup.added_chair = voting.place_for(None, matter.newcomer_key)
            self._save_setup()
        holder = None if matter.seat is None else self.setup.places[matter.seat].key
        game.dealer.append(record)
        if sleeper := self.presence.guests.get(holder or b""):
            sleeper.seat = sleeper.game_id = None
            self.presence.depart(sleeper, keeps_seat=False, now=self._now())
            sleeper.tell(messages.Left("seat_given_away", {}))

    # Its writes

    def _changed(self, save: bool = True, entering: Guest | None = None) -> None:
        """Store the set-up, and tell everyone how the table now stands."""
        setup, presence, game, voting = self.setup, self.presence, self.game, self._voting
        setup.choose_creator(presence.away)
        for guest in presence.guests.values():
            guest.seat = setup.seat_of(guest.key)
        if self.life is Life.WAITING:
            setup.rules = reseated(setup.rules, self._seating, setup.names)
            self._seating = setup.names
        elif game and voting:
            stored = game.is_watched, set(setup.held_for), setup.has_open_vote
            self._follow_attention(game)
            voting.drop_lapsed()
            setup.has_open_vote = bool(voting.open)
            self._spend_graces(game, voting)
            is_stale = stored != (game.is_watched, setup.held_for, setup.has_open_vote)
            save = save or (is_stale and self.life is Life.PLAYING)
        if save:
            self._save_setup()
        info = announcing.table_info(setup, presence, game, voting, self._now())
        announcing.tell_table(presence, info, entering)

    def _follow_attention(self, game: RunningGame) -> None:
        """A game that nobody has looked at for a while is held until each player has again."""
        setup, was_watched, was_held = self.setup, game.is_watched, bool(self.setup.held_for)
        game.follow_attention()
        if was_watched and not game.is_watched:
            self.last_played = time.time()
        resumes = game.is_watched and not was_watched and self.life is Life.PLAYING
        if resumes and time.time() - self.last_played > LEFT_FOR_LATER_SECONDS:
            self.hold()
        setup.held_for.intersection_update(game.graces.absent)
        if was_held and not setup.held_for:
            game.clock.set(self._now())

    def hold(self) -> None:
        """Leave the game for later: no grace or clock runs until every player has looked again."""
        assert self.game
        self.setup.held_for = self.game.people_keys()
        for key in self.setup.held_for:
            self.game.graces.renew(key)
        self.game.follow_attention()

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
                assert self._voting
                self._reseat(seat, self._voting.place_for(seat, newcomer.key or b""))
            case records.Seal():
                self.life = Life.FINISHED
        self._records.save_consequences(record, game.dealer)

    def _reseat(self, seat: int, place: SeatSetup) -> None:
        old, self.setup.places[seat] = self.setup.places[seat], place
        self.presence.forget(old.key or b"")
        self._records.save_player(old.key, seated=False)
        self._records.save_player(place.key, seated=True)
        self._save_setup()
