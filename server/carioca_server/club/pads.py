"""The server's scorepads: opening them, who is looking at each, and saving every change."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import check_received
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.keys import public_key
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.standings.results import GameResult
from carioca_protocol.wire import pad_requests
from carioca_protocol.wire.names import MAX_TABLE_NAME, clean_name, clean_player_name, likeness
from carioca_protocol.wire.scorepad import PadPlayer, Scorepad
from carioca_protocol.wire.terms import GAME_ID_BYTES
from carioca_server.club import pad_changes
from carioca_server.club.club_store import ClubStore
from carioca_server.club.stored import StoredPad
from carioca_server.tables.guest import Guest
from carioca_server.tables.services import Services

IN_USE_SECONDS = 6 * 3600  # after its last change. Until then, its viewers come back to it
JUST_NOW_SECONDS = 60  # too few to deal and play a hand
MOST_UNFINISHED = 500


class Scorepads:
    """The scorepads in memory: those that are unfinished, and any other that is in use."""

    def __init__(
        self,
        services: Services,
        club_store: ClubStore,
        key_of: Callable[[str], bytes],
        on_result: Callable[[bytes, GameResult], None],
    ) -> None:
        """`key_of` says whose a name is. `on_result` is also given the evening's id, if any."""
        self._services, self._club_store = services, club_store
        self._key_of, self._on_result = key_of, on_result
        recent = club_store.pads_in_use(since=time.time() - IN_USE_SECONDS)
        self.held = {stored.pad.id: stored for stored in recent}
        self.viewing = {key: it for it in recent for key in it.viewers}
        self.changes = 0  # so that news is made only when there is some

    def handle(self, guest: Guest, request: pad_requests.PadDeed) -> None:
        if isinstance(request, pad_requests.LeavePad):
            self.show(guest.key, None)
        elif isinstance(request, pad_requests.OpenPad):
            self._open_for(guest, request)
        elif (stored := self._find(request.pad)) is None:
            self.show(guest.key, None)
            raise Refusal("pad_is_gone")
        elif isinstance(request, pad_requests.VisitPad):
            self.show(guest.key, stored)
            if not request.watch:
                self._join(guest, stored)
        elif isinstance(request, pad_requests.JoinPadAs):
            self._join_as(guest, stored, request.player)
        elif not stored.pad.may_write(guest.key):
            raise Refusal("pad_only_watching")
        elif isinstance(request, pad_requests.RepeatPad):
            self._repeat(guest, stored)
        else:
            self._keep(stored, self._pad_after(stored, guest, request))

    def open(
        self,
        name: str,
        players: Sequence[PadPlayer],
        rules: Rules,
        opener: bytes,
        evening: bytes | None = None,
    ) -> StoredPad:
        pad = Scorepad(
            id=os.urandom(GAME_ID_BYTES),
            server_key=public_key(self._services.key),
            name=name,
            started=int(time.time()),
            opener=opener,
            rules=self._playable(rules, len(players)),
            players=tuple(players),
            evening=evening,
        )
        stored = self.held[pad.id] = StoredPad(pad, time.time())
        self._save(stored)
        return stored

    def show(self, key: bytes, stored: StoredPad | None) -> None:
        """Take someone to a scorepad, or away from theirs."""
        if self.viewing.get(key) is stored:
            return
        if before := self.viewing.pop(key, None):
            before.viewers.remove(key)
            self._save(before)
        if stored:
            self.viewing[key] = stored
            stored.viewers.append(key)
            stored.updated = time.time()
            self._save(stored)

    def discard(self, stored: StoredPad) -> None:
        self._send_away(stored.viewers)
        del self.held[stored.pad.id]
        self._club_store.delete_pad(stored.pad)
        self.changes += 1

    def put_away_the_idle(self) -> None:
        idle_since = time.time() - IN_USE_SECONDS
        for stored in [it for it in self.held.values() if it.updated < idle_since]:
            self._send_away(stored.viewers)
            if stored.pad.finished:
                del self.held[stored.pad.id]
            elif not (stored.pad.entries or stored.pad.evening):
                self.discard(stored)

    def _send_away(self, viewers: Iterable[bytes]) -> None:
        for key in list(viewers):
            self.show(key, None)

    def _find(self, pad_id: bytes) -> StoredPad | None:
        if pad_id not in self.held and (stored := self._club_store.pad(pad_id)):
            self.held[pad_id] = StoredPad(stored.pad, time.time())
        return self.held.get(pad_id)

    def _open_for(self, guest: Guest, request: pad_requests.OpenPad) -> None:
        players: list[PadPlayer] = []
        for name in request.players:
            players.append(self._newcomer(name, players))
        self._check_room(guest)
        name = self._free_name(clean_name(request.name, MAX_TABLE_NAME))
        stored = self.open(name, players, request.rules, guest.key)
        self.show(guest.key, stored)
        self._join(guest, stored)

    def _repeat(self, guest: Guest, old: StoredPad) -> None:
        if not old.pad.finished:
            raise Refusal("no_rematch")
        if (new := self._find(old.successor)) is None or new.pad.finished:
            self._check_room(guest)
            players = [replace(it, joined=0) for it in old.pad.players if it.left is None]
            rules = replace(old.pad.rules, starting_scores=())
            new = self.open(self._free_name(old.pad.name), players, rules, guest.key)
            old.successor = new.pad.id
        for key in {guest.key, *old.viewers}:
            self.show(key, new)

    def _check_room(self, guest: Guest) -> None:
        unfinished = sum(not stored.pad.finished for stored in self.held.values())
        if unfinished >= MOST_UNFINISHED or not guest.origin.new_tables.spend():
            raise Refusal("too_many_tables")

    def _free_name(self, name: str) -> str:
        taken = {likeness(it.pad.name) for it in self.held.values() if not it.pad.finished}
        numbered = (f"{name[: MAX_TABLE_NAME - 4].rstrip()} {n}" for n in range(2, 1000))
        return next(it for it in chain([name], numbered) if likeness(it) not in taken)

    def _newcomer(self, typed: str, players: Sequence[PadPlayer]) -> PadPlayer:
        name = clean_player_name(typed)
        if any(likeness(name) == likeness(player.name) for player in players):
            raise Refusal("pad_name_twice", name=name)
        return PadPlayer(name, self._key_of(name))

    def _playable(self, rules: Rules, players: int) -> Rules:
        check_received(rules)
        check_playable(rules, players)
        return rules.with_hands_drawn(self._services.rng)

    def _join(self, guest: Guest, stored: StoredPad) -> None:
        """As the player with their key or, outside an evening, their name. Otherwise they watch."""
        pad = stored.pad
        by_key = (seat for seat, player in enumerate(pad.players) if player.key == guest.key)
        by_name = None if pad.finished or pad.evening else pad_changes.seat_named(pad, guest.name)
        if pad.seat_of(guest.key) is None and (seat := next(by_key, by_name)) is not None:
            self._keep(stored, pad_changes.with_device(pad, seat, guest.key))

    def _join_as(self, guest: Guest, stored: StoredPad, name: str) -> None:
        pad, seat = stored.pad, pad_changes.seat_named(stored.pad, name)
        if pad.evening:  # its stars are not for a rival at another table to change
            raise Refusal("pad_of_an_evening")
        is_free = seat is not None and pad.players[seat].device is None and not pad.finished
        if seat is None or not is_free or pad.seat_of(guest.key) is not None:
            raise Refusal("pad_name_in_use")
        self._keep(stored, pad_changes.with_device(pad, seat, guest.key))

    def _pad_after(
        self, stored: StoredPad, guest: Guest, request: pad_requests.PadChange
    ) -> Scorepad:
        pad = stored.pad
        if isinstance(request, pad_requests.WriteFigure):
            is_recent = time.time() < stored.updated + JUST_NOW_SECONDS
            just_now = pad.entries[-1] if pad.entries and is_recent else None
            return pad_changes.with_figure(pad, request, guest.name, just_now)
        if pad.finished:
            raise Refusal("game_over")
        match request:
            case pad_requests.EraseFigure():
                return pad_changes.without_figure(pad, request, guest.name)
            case pad_requests.SetPadRules(rules=rules):
                if pad.entries or pad.evening:
                    raise Refusal("pad_rules_are_fixed")
                return replace(pad, rules=self._playable(rules, len(pad.players)))
            case pad_requests.AddToPad(player=name):
                return pad_changes.with_newcomer(pad, self._newcomer(name, ()))
            case pad_requests.RemoveFromPad(player=name):
                return pad_changes.without_player(pad, name)
            case pad_requests.FinishPad():
                return replace(pad, finished=True)

    def _keep(self, stored: StoredPad, pad: Scorepad) -> None:
        """Save a changed scorepad, and count its result if it is finished. An empty one goes."""
        if pad.finished and not (pad.entries or pad.evening):
            self.discard(stored)
            return
        sheet = PadSheet(pad)
        stored.pad = replace(pad, finished=pad.finished or sheet.sheet.finished)
        stored.updated = time.time()
        self._save(stored)
        if stored.pad.finished:
            self._on_result(pad.evening or b"", sheet.result())

    def _save(self, stored: StoredPad) -> None:
        self._club_store.save_pad(stored)
        self.changes += 1
