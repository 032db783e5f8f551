"""The server's evenings: what people ask of them, and what falls due."""

import os
import time
from collections.abc import Mapping

from msgspec import structs

from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import check_received
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import MIN_PLAYERS
from carioca_protocol.keys import public_key
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import EveningRecord
from carioca_protocol.wire import club_requests
from carioca_protocol.wire.club_messages import (
    MAX_EVENINGS,
    Attendance,
    TableState,
)
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name, clean_player_name, likeness
from carioca_protocol.wire.terms import GAME_ID_BYTES
from carioca_server.club import rounds
from carioca_server.club.club_store import ClubStore
from carioca_server.club.evening import DrawnTable, Evening, Member
from carioca_server.club.pads import Scorepads
from carioca_server.club.stored import stored_evenings
from carioca_server.tables.guest import Guest
from carioca_server.tables.lobby import Lobby
from carioca_server.tables.services import Services
from carioca_server.tables.table import Life

SHOWN_SECONDS = 12 * 3600  # after it has ended
FORGOTTEN_SECONDS = 30 * 24 * 3600  # after anything last happened in it


class EveningsHeld:
    def __init__(
        self,
        services: Services,
        lobby: Lobby,
        club_store: ClubStore,
        pads: Scorepads,
        online: Mapping[bytes, Guest],
    ) -> None:
        self._services, self._lobby, self._online = services, lobby, online
        self._club_store, self._pads = club_store, pads
        self.all: dict[bytes, Evening] = {}  # until they are archived, the oldest first
        self._archived: list[EveningRecord] = []
        self.results: dict[bytes, dict[bytes, GameResult]] = {}  # by evening, and then by game
        self._seating_since: dict[bytes, float] = {}
        for evening in stored_evenings(services.store):
            if evening.archived:
                self._archived.append(evening.record())
            else:
                self._hold(evening)

    def records(self) -> list[EveningRecord]:
        return [*self._archived, *(evening.record() for evening in self.all.values())]

    def shown(self) -> list[Evening]:
        """Those that go on, and the latest that have ended, but none with a later one's name."""
        latest = {likeness(evening.name): evening for evening in self.all.values()}.values()
        ended_first = sorted(latest, key=lambda evening: (not evening.ended, evening.opened))
        return sorted(ended_first[-MAX_EVENINGS:], key=lambda evening: evening.opened)

    def open(self, guest: Guest, request: club_requests.OpenEvening) -> None:
        name = clean_name(request.name, MAX_TABLE_NAME)
        check_received(request.rules)
        rules = structs.replace(request.rules, starting_scores=())  # they belong to certain seats
        for players in range(MIN_PLAYERS, max(request.size, 3) + 1):  # see `table_sizes`
            check_playable(rules, players)
        going_on = [evening for evening in self.all.values() if not evening.ended]
        for evening in going_on:
            if evening.organiser.key == guest.key or likeness(evening.name) == likeness(name):
                raise Refusal("evening_is_open", name=evening.name)
        if len(going_on) >= MAX_EVENINGS or not guest.origin.new_tables.spend():
            raise Refusal("too_many_evenings")
        evening = Evening(
            id=os.urandom(GAME_ID_BYTES),
            name=name,
            organiser=Member(guest.name, guest.key),
            rules=rules,
            options=structs.replace(request.options, private=False, kept=False),
            size=request.size,
            rounds=request.rounds,
            updated=time.time(),
        )
        evening.sign_up(guest.name, guest.key)
        self._hold(evening)
        self._save(evening)
        self._services.console.log("evening_opened", name=guest.name, evening=name)

    def sign_up(self, guest: Guest, request: club_requests.SignUp) -> None:
        evening = self._going_on(request.evening)
        evening.sign_up(guest.name, guest.key, is_bot=request.is_bot)
        self._save(evening)

    def enrol(self, guest: Guest, request: club_requests.Enrol, key: bytes) -> None:
        evening = self._going_on(request.evening)
        self._check_organiser(guest, evening)
        evening.sign_up(clean_player_name(request.name), key, has_device=False)
        self._save(evening)

    def set_real_tables(self, guest: Guest, request: club_requests.SetRealTables) -> None:
        evening = self._going_on(request.evening)
        self._check_organiser(guest, evening)
        evening.real_tables, evening.planned = request.tables, []
        self._save(evening)

    def withdraw(self, guest: Guest, request: club_requests.Withdraw) -> None:
        evening = self._going_on(request.evening)
        name = request.name[: 4 * MAX_TABLE_NAME]
        member = evening.member_named(name) if name else evening.member_with(guest.key)
        if member is None:
            raise Refusal("not_in_evening")
        if member.key != guest.key:
            self._check_organiser(guest, evening)
        evening.withdraw(member)
        self._save(evening)

    def draw(self, guest: Guest, request: club_requests.DrawRound) -> None:
        evening = self._going_on(request.evening)
        if not self.is_in_charge(guest.key, evening):
            raise Refusal("not_the_organiser", name=evening.organiser.name)
        if evening.seating or request.round != len(evening.drawn) + 1:
            raise Refusal("round_is_drawn")
        if request.round > evening.rounds:
            raise Refusal("no_more_rounds")
        if not guest.origin.new_tables.spend():
            raise Refusal("too_many_tables")
        ready = [
            member for member in evening.members if self.attendance(evening, member) == "ready"
        ]
        rounds.draw_round(evening, ready, self._lobby, self._pads, self._services.rng)
        self._seating_since[evening.id] = self._services.timers.now()
        self._save(evening)
        self._services.console.log("round_drawn", evening=evening.name, round=request.round)

    def end(self, guest: Guest, request: club_requests.EndEvening) -> None:
        """Games in play go on, and count if they finish while it is still shown."""
        evening = self._going_on(request.evening)
        self._check_organiser(guest, evening)
        if evening.seating:
            rounds.call_off_round(evening, self._lobby, self._pads)
        evening.ended = True
        if evening.drawn:
            self._save(evening)
        else:
            self._archive(evening)

    def count(self, series: bytes, result: GameResult) -> None:
        if series in self.results:
            self.results[series][result.game_id] = result

    def proceed(self, results_are_in: bool) -> None:
        """Do whatever is due. After an upgrade, finished games lack their results for a while."""
        for evening in list(self.all.values()):
            kept_for = SHOWN_SECONDS if evening.ended else FORGOTTEN_SECONDS
            if evening.seating:
                waited = self._services.timers.now() - self._seating_since[evening.id]
                if waited >= rounds.SEATING_SECONDS or rounds.everyone_sits(evening, self._lobby):
                    rounds.start_round(evening, self._lobby)
                    self._save(evening)
            elif not evening.ended and self._is_played_out(evening):
                evening.ended = True
                self._save(evening)
            elif results_are_in and time.time() > evening.updated + kept_for:
                self._archive(evening)

    def attendance(self, evening: Evening, member: Member) -> Attendance:
        """Only a member who is `ready` is drawn."""
        guest = self._online.get(member.key)
        if member.withdrawn:
            return "withdrawn"
        at_pads = (it for it in evening.all_tables if it.real_cards and member.key in it.keys)
        if any(self._still_plays_at(table, member) for table in at_pads):
            return "playing"
        if not member.has_device:
            return "ready"
        if guest is None:
            return "offline"
        if evening.seating and any(member.key in it.keys for it in evening.tables):
            return "playing"  # from the draw, or each who sits down would be news for all the rest
        table = self._lobby.tables.get(guest.game_id or b"")
        in_play = table is not None and (
            table.life is Life.PLAYING
            or (table.life is Life.WAITING and table.setup.waits_for_host)
        )
        return "playing" if in_play and guest.seat is not None else "ready"

    def is_in_charge(self, key: bytes, evening: Evening) -> bool:
        """An organiser who has gone home must not strand the others. One who sleeps has not."""
        organiser = evening.organiser.key
        return key == organiser or (organiser not in self._online and evening.has_signed_up(key))

    def state_of(self, evening: Evening, table: DrawnTable) -> TableState:
        if table.game_id in self.results[evening.id]:
            return "finished"
        return "seating" if evening.seating and not table.real_cards else "playing"

    def _still_plays_at(self, table: DrawnTable, member: Member) -> bool:
        stored = self._pads.held.get(table.game_id)
        players = stored.pad.players if stored and not stored.pad.finished else ()
        key = table.key_in_game(member.key)
        return any(player.key == key and player.left is None for player in players)

    def _is_played_out(self, evening: Evening) -> bool:
        states = (
            self.state_of(evening, table) for table in evening.tables if not table.has_one_person
        )
        return len(evening.drawn) == evening.rounds and all(it == "finished" for it in states)

    def _going_on(self, evening_id: bytes) -> Evening:
        evening = self.all.get(evening_id)
        if evening is None or evening.ended:
            raise Refusal("evening_is_over")
        return evening

    def _check_organiser(self, guest: Guest, evening: Evening) -> None:
        if guest.key != evening.organiser.key:
            raise Refusal("not_the_organiser", name=evening.organiser.name)

    def _hold(self, evening: Evening) -> None:
        self.all[evening.id] = evening
        self.results[evening.id] = {
            it.game_id: it for it in self._club_store.results_of_evening(evening)
        }
        self._seating_since[evening.id] = self._services.timers.now()
        if not evening.server_key:
            evening.server_key = public_key(self._services.key)
            self._club_store.save_evening(evening)

    def _save(self, evening: Evening) -> None:
        evening.updated = time.time()
        self._club_store.save_evening(evening)

    def _archive(self, evening: Evening) -> None:
        """Keep it for good with the games that have ended, or forget it if there are none."""
        results = self.results.pop(evening.id)
        del self.all[evening.id], self._seating_since[evening.id]
        evening.drawn = [
            [it for it in tables if it.game_id in results or it.has_one_person]
            for tables in evening.drawn
        ]
        evening.ended, evening.archived, evening.planned = True, True, []
        if evening.all_tables:
            self._save(evening)
            self._archived.append(evening.record())
        else:
            self._club_store.delete_evening(evening)
