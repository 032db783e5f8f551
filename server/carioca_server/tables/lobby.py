"""Every table in memory: finding one, making one, loading one from disk, and letting it go."""

import os
import time
from contextlib import suppress
from functools import partial

from carioca_engine.refusal import Refusal
from carioca_protocol.wire import requests
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name, likeness
from carioca_protocol.wire.terms import GAME_ID_BYTES
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.tables import admission, controls, successors
from carioca_server.tables.guest import Guest
from carioca_server.tables.listings import Listings
from carioca_server.tables.proceedings import LEFT_FOR_LATER_SECONDS
from carioca_server.tables.services import Services
from carioca_server.tables.table import Life, Table

IDLE_SECONDS = 20  # an empty game stays in memory this long, in case of a short drop
KEPT_SECONDS = 30 * 24 * 3600  # a table prepared in advance, from when someone last sat at it
MOST_KEPT = 500  # of those with nobody at them, so that they cannot use up the limit on tables


class Lobby:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._last_number = services.store.last_number()
        self._swept_at = time.time()
        self.tables: dict[bytes, Table] = {}  # by game id, oldest first
        self.listings = Listings(services.store, self.tables)
        services.on_sealed.append(self._sealed)
        for game_id in services.store.waiting():
            try:
                self._load(game_id)
            except Refusal:
                continue  # `_load` has told the host

    def table_of(self, guest: Guest) -> Table | None:
        return self.tables[guest.game_id] if guest.game_id else None

    def handle(self, guest: Guest, request: requests.LobbyRequest) -> None:
        table = self.table_of(guest)
        match request:
            case requests.ListTables():
                guest.tell(self.listings.tables(guest, request))
            case requests.ListGames():
                guest.tell(self.listings.games(guest, request))
            case requests.Fetch(game_id):
                guest.send(self.listings.log_pages(guest, game_id))
            case requests.PutAway(game_id):
                self._services.outbox.changes.put_away(game_id, guest.key)
                if table and table.setup.game_id == game_id:
                    table.send_away(guest, "put_away")
            case requests.Leave():
                if table is None:
                    raise Refusal("not_at_a_table")
                table.send_away(guest, "left")
            case _:
                self._change_table(guest, request)

    def check_room(self, new_tables: int) -> None:
        if len(self.tables) + new_tables > self._services.limits.tables:
            raise Refusal("too_many_tables")

    def open(self, setup: Setup) -> Table:
        self.check_room(1)
        return self._add(setup)

    def _add(self, setup: Setup) -> Table:
        self._last_number += 1
        table = Table(self._services, self._last_number, setup, self._let_go)
        self.tables[setup.game_id] = table
        return table

    def dissolve(self, table: Table, why: str) -> None:
        """Do away with a table that has not started."""
        for guest in list(table.presence.guests.values()):
            table.send_away(guest, why)
        del self.tables[table.setup.game_id]
        table.abandon()

    def sweep(self) -> None:
        """Let go of the tables that nobody is at, once they are safely on disk."""
        before, self._swept_at = self._swept_at, time.time()
        if self._swept_at - before > LEFT_FOR_LATER_SECONDS:
            self._hold_games_after_suspend()
        idle = self._services.timers.now() - IDLE_SECONDS
        kept = 0
        for table in list(self.tables.values()):
            since = table.presence.empty_since
            if since is None:
                continue
            if table.is_kept and time.time() - table.last_played < KEPT_SECONDS:
                kept += 1
                if kept <= MOST_KEPT:
                    continue
            just_emptied, holds_seats = since >= idle, bool(table.presence.away)
            still_awaited = just_emptied if table.game else holds_seats
            if table.life is Life.FINISHED or not still_awaited:
                self._let_go(table)

    def _hold_games_after_suspend(self) -> None:
        """After the host's laptop has slept, hold its games and drop their stale links."""
        for table in self.tables.values():
            hurries = table.game is not None and table.game.clock.hurries
            if table.life is Life.PLAYING and table.proceedings and hurries:
                table.proceedings.hold()
                for guest in table.presence.players():
                    guest.dismiss("silent")
                    table.exit(guest, for_good=False)

    def _let_go(self, table: Table) -> None:
        self._services.outbox.when_saved(partial(self._forget, table, table.presence.empty_since))

    def _forget(self, table: Table, empty_since: float | None) -> None:
        game_id = table.setup.game_id
        if table.presence.empty_since == empty_since and self.tables.get(game_id) is table:
            del self.tables[game_id]
            table.abandon()

    def _change_table(self, guest: Guest, request: requests.Entry) -> None:
        if isinstance(request, requests.Join):
            table = self._find(guest, request)
        elif isinstance(request, requests.Create):
            table = self._create(guest, request)
        else:
            table = self._rematch(guest)
        if table.life is Life.CLOSED:  # it will load again in a moment, and they will try again
            guest.dismiss("server_error")
            return
        watch = isinstance(request, requests.Join) and request.watch
        admission.check_room(table, guest, watch, self._services.limits.spectators)
        if (before := self.table_of(guest)) and before is not table:
            before.exit(guest, for_good=True)
        table.enter(guest, watch)
        event = "watching" if guest.seat is None else "seated"
        self._services.console.log(event, name=guest.name, table=table.setup.name)

    def _find(self, guest: Guest, request: requests.Join) -> Table:
        if request.game_id:
            table = self._by_id(request.game_id)
        else:
            table = self._in_use(guest, request.name) or self._saved_game(guest, request.name)
        if table:
            admission.check_code(table, guest, request.code)
            return table
        if table := self._with_code(guest, request):
            return table
        raise Refusal("no_such_table")

    def _by_id(self, game_id: bytes) -> Table | None:
        return self.tables.get(game_id) or self._load(game_id)

    def _in_use(self, guest: Guest, name: str) -> Table | None:
        """The table that goes by a name now. Of two, the one where the guest has a seat."""
        wanted = likeness(name[: 4 * MAX_TABLE_NAME])
        named = [
            table
            for table in self.tables.values()
            if table.likeness == wanted and _holds_its_name(table)
        ]
        return min(named, key=lambda table: table.setup.seat_of(guest.key) is None, default=None)

    def _saved_game(self, guest: Guest, name: str) -> Table | None:
        """The guest's latest unfinished game of that name, unless they have put it away."""
        game = self._services.store.game_named(guest.key, name[: 4 * MAX_TABLE_NAME])
        return game and self._by_id(game.game_id)

    def _with_code(self, guest: Guest, request: requests.Join) -> Table | None:
        code = admission.typed_code(request.code or request.name)
        if len(code) != controls.CODE_LENGTH:
            return None
        admission.check_guesses(guest)
        for table in self.tables.values():
            if table.setup.code == code and table.life is not Life.FINISHED:
                return table
        guest.origin.guesses.spend()
        return None

    def _create(self, guest: Guest, request: requests.Create) -> Table:
        name = clean_name(request.name, MAX_TABLE_NAME)
        existing = self._in_use(guest, name)
        if existing is None and request.or_join:
            saved = self._saved_game(guest, name)
            existing = saved if saved and _is_as_asked(saved.setup, request) else None
        if existing and (request.or_join or _is_own_room(existing, guest)):
            admission.check_code(existing, guest, request.code)
            if request.insists_on and _is_own_room(existing, guest):
                watching = existing.presence.spectator_names()
                controls.set_as_insisted(existing.setup, request, guest.key, watching)
            return existing
        if request.or_join and request.code:
            raise Refusal("no_such_table")  # a code is for a table that someone else has made
        if existing:
            raise Refusal("table_name_taken", name=existing.setup.name)
        setup = Setup(
            game_id=os.urandom(GAME_ID_BYTES),
            name=name,
            rules=request.rules,
            options=request.options,
            size=request.size,
            creator=guest.key,
            places=[SeatSetup(guest.name, guest.key)],
        )
        controls.set_rules(setup, request.rules)
        controls.set_options(setup, request.options)
        for level in request.bots:
            controls.add_bot(setup, level, [])
        return self._open_for(guest, setup)

    def _rematch(self, guest: Guest) -> Table:
        old = self.table_of(guest)
        if old is None or old.life is not Life.FINISHED:
            raise Refusal("no_rematch")
        was = old.setup
        if was.added_chair and (rest := self._by_id(was.successor)):
            return rest  # where spectators go too
        if guest.seat is None:
            raise Refusal("no_rematch")
        with suppress(Refusal):  # one that is damaged gives way to a new one
            table = self._by_id(was.successor) if was.successor else None
            if table and table.life is not Life.FINISHED:
                return table
        table = self._open_for(guest, successors.rematch_of(was, guest.seat))
        self._name_successor(old.number, was, table)
        return table

    def _sealed(self, number: int, was: Setup, _result: object) -> None:
        """A game that has voted to add a chair goes on at once, in the same commit as its seal."""
        if was.added_chair and (game := self.tables[was.game_id].game):
            table = self._add(successors.rest_of(was, game.referee))
            self._name_successor(number, was, table)
            table.await_players()
            table.start()

    def _name_successor(self, number: int, was: Setup, table: Table) -> None:
        was.successor = table.setup.game_id
        self._services.outbox.changes.amend_setup(number, was)

    def _open_for(self, guest: Guest, setup: Setup) -> Table:
        if not guest.origin.new_tables.spend():
            raise Refusal("too_many_tables")
        return self.open(setup)

    def _load(self, game_id: bytes) -> Table | None:
        try:
            stored = self._services.store.load(game_id)
            if stored is None:
                return None
            table = Table(self._services, stored.number, stored.setup, self._let_go)
            table.restore(stored)
        except Exception as error:
            self._services.console.log("damaged", game=game_id.hex(), error=type(error).__name__)
            raise Refusal("game_damaged") from None
        self.tables[game_id] = table
        return table


def _holds_its_name(table: Table) -> bool:
    """A game that everyone has left gives up its name, though its players can still resume it."""
    holds_seats = bool(table.presence.away) and not table.game
    is_in_use = bool(table.presence.guests) or table.is_kept or holds_seats
    return is_in_use and table.life is not Life.FINISHED


def _is_own_room(table: Table, guest: Guest) -> bool:
    return not table.game and guest.key in (table.setup.creator, table.setup.prepared_by)


def _is_as_asked(saved: Setup, request: requests.Create) -> bool:
    """Whether a saved game is what was asked for, rather than one that merely has its name."""
    same_rules = "rules" not in request.insists_on or saved.rules == request.rules
    return same_rules and ("size" not in request.insists_on or saved.size == request.size)
