"""What goes on round a game's cards: players' requests, who is looking, graces and votes."""

import time
from collections.abc import Callable

from carioca_engine.refusal import Refusal
from carioca_protocol.log import records
from carioca_protocol.log.ballots import Matter
from carioca_protocol.wire import messages, requests
from carioca_server.storage.setup import Setup
from carioca_server.tables import announcing
from carioca_server.tables.game import Progress, RunningGame, Stepped
from carioca_server.tables.guest import Guest
from carioca_server.tables.presence import Presence
from carioca_server.tables.voting import Voting

LEFT_FOR_LATER_SECONDS = 600  # after this long with nobody looking, a game waits for everyone


class Proceedings:
    """Routes players' requests to the game or its voting, and runs the graces that both need."""

    def __init__(
        self,
        game: RunningGame,
        presence: Presence,
        setup: Setup,
        last_looked_at: float,
        changed: Callable[[bool], None],
    ) -> None:
        """`changed` has the table announce how it stands, and is told whether to save it too."""
        self.voting = Voting(game, presence, setup)
        self._game, self._presence, self._setup, self._changed = game, presence, setup, changed
        self._last_looked_at = last_looked_at  # by the wall's clock, since days may have passed
        # Votes are not stored, so these players have yet to hear that a restart dropped one.
        self._unaware_of_lost_vote = game.people_keys() if setup.has_open_vote else set()

    def handle(self, guest: Guest, request: requests.GameRequest) -> None:
        game = self._game
        seat = guest.seat  # it comes from the connection, never from the request
        if isinstance(request, requests.Play) and seat is not None:
            game.play(seat, request)
        elif isinstance(request, requests.Propose | requests.Ballot):
            self._vote(guest, request)
        elif seat is None:
            raise Refusal("only_watching")
        elif isinstance(request, requests.Commit | requests.Reveal):
            game.contribute(seat, request)
        elif isinstance(request, requests.Countersign):
            game.countersign(seat, request)
        elif isinstance(request, requests.Pause | requests.Resume):
            game.pause(seat, isinstance(request, requests.Pause))
        elif isinstance(request, requests.Retire):
            game.dealer.append(self.voting.retirement(guest, seat, request))
            self._see_out(guest, "retired")
        elif isinstance(request, requests.WaitLonger):
            self._wait_longer(guest, request.seat)
        elif isinstance(request, requests.GoOn) and self._setup.held_for:
            self._setup.held_for = set()
            game.clock.set(game.now())
            self._changed(True)

    def tell_of_lost_vote(self, guest: Guest) -> None:
        if guest.key in self._unaware_of_lost_vote:
            self._unaware_of_lost_vote.remove(guest.key)
            guest.tell(messages.TableNews("vote_lost_in_a_restart", {}))

    def step(self) -> Stepped:
        game = self._game
        if game.graces.absent and self._spend_graces():
            self._changed(False)
        if self.voting.open and self._settle_votes():
            return Progress.ACTED
        stepped = game.step()
        if stepped is Progress.ACTED or not game.graces.absent:
            return stepped
        return min(stepped, game.graces.next_end())

    def catch_up(self) -> bool:
        """Follow any change in who is there. Returns whether the set-up should be saved for it.

        Saving also dates the game, so it is saved when the first player looks and the last stops.
        """
        game, setup = self._game, self._setup
        before = game.is_watched, set(setup.held_for), setup.has_open_vote
        self._follow_attention()
        self.voting.drop_lapsed()
        setup.has_open_vote = bool(self.voting.open)
        self._spend_graces()
        return before != (game.is_watched, setup.held_for, setup.has_open_vote)

    def hold(self) -> None:
        """Leave the game for later: no grace or clock runs until every player has looked again."""
        self._setup.held_for = self._game.people_keys()
        for key in self._setup.held_for:
            self._game.graces.renew(key)
        self._game.follow_attention()

    def _follow_attention(self) -> None:
        game, setup = self._game, self._setup
        was_watched, was_held = game.is_watched, bool(setup.held_for)
        game.follow_attention()
        if was_watched and not game.is_watched:
            self._last_looked_at = time.time()
        resumes = game.is_watched and not was_watched and game.referee.in_play
        if resumes and time.time() - self._last_looked_at > LEFT_FOR_LATER_SECONDS:
            self.hold()
        setup.held_for.intersection_update(game.graces.absent)
        if was_held and not setup.held_for:
            game.clock.set(game.now())

    def _spend_graces(self) -> bool:
        game = self._game
        awaited = game.awaited() | self.voting.awaited() if game.graces_may_run else set()
        return game.graces.spend(awaited, game.now())

    def _wait_longer(self, guest: Guest, seat: int) -> None:
        places, graces = self._setup.places, self._game.graces
        key = places[seat].key if seat < len(places) else None
        if key and key in graces.absent:  # or else they have just come back
            graces.extend(key, self._game.now())
            self._tell("waiting_longer", name=self._name_of(guest), absent=places[seat].name)
            self._changed(False)

    def _vote(self, guest: Guest, request: requests.Propose | requests.Ballot) -> None:
        if isinstance(request, requests.Ballot):
            self.voting.cast(guest, request)
            if request.signature is None:
                self._tell("vote_rejected", name=self._name_of(guest))
        elif guest.seat is None and not guest.chats.spend():
            raise Refusal("chat_too_fast")  # a stranger must not keep the table voting
        else:
            self.voting.propose(guest, request)
        self._changed(False)

    def _settle_votes(self) -> bool:
        """Drop the votes that cannot pass, or carry out one that has. True if any has closed."""
        lapsed = self.voting.drop_lapsed()
        if absent := self.voting.drop_hopeless():
            self._tell("no_majority", names=", ".join(absent))
        elif passed := self.voting.take_passed():
            self._carry_out(*passed)
        elif not lapsed:
            return False
        self._changed(False)
        return True

    def _carry_out(self, record: records.Vote, matter: Matter) -> None:
        setup = self._setup
        holder = None if matter.seat is None else setup.places[matter.seat].key
        self._game.dealer.append(record)
        if matter.adds_a_chair:
            setup.added_chair = self.voting.place_for(None, matter.newcomer_key)
            self._changed(True)
        elif sleeper := self._presence.guests.get(holder or b""):
            self._see_out(sleeper, "seat_given_away")

    def _see_out(self, guest: Guest, why: str) -> None:
        """Send a player whose seat is no longer theirs back to the lobby."""
        guest.seat = guest.game_id = None
        self._presence.depart(guest, keeps_seat=False, now=self._game.now())
        guest.tell(messages.Left(why, {}))
        self._changed(False)

    def _tell(self, news: str, **details: str) -> None:
        announcing.tell_all(self._presence, messages.TableNews(news, {**details}))

    def _name_of(self, guest: Guest) -> str:
        return self._setup.name_of(guest.seat) or guest.name
