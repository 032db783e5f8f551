"""Every guest that the gateway knows, and the sessions that it is running for some of them."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import trio
from msgspec import structs

from carioca_client.files.known_keys import player_fingerprint, player_key
from carioca_client.files.preferences import Preferences
from carioca_client.files.rules_shelf import HostsRules
from carioca_client.files.saved_games import SavedGames
from carioca_client.presenter.rules_shelf import BuiltInRules
from carioca_client.presenter.seam.pages import Tone
from carioca_client.session.notices import LogSaved, Notice
from carioca_client.session.session import Entry, Session
from carioca_client.session.table_stay import way_back_to
from carioca_client.web.guests.claims import Claims
from carioca_client.web.guests.disk_queue import DiskQueue
from carioca_client.web.guests.guest import KEPT_IN_PLAY_SECONDS, WebGuest
from carioca_client.web.guests.host_seat import HostSeat
from carioca_client.web.guests.rates import is_far_address
from carioca_client.web.guests.registry import GuestRecord, Registry
from carioca_client.web.guests.workers import AsyncPool
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey
from carioca_protocol.system.home import home
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.requests import Create

MOST_GUESTS = 200  # at once; the server takes 300 connections from one address
MOST_FAR_GUESTS = 40  # counted apart, so that they cannot crowd out the home network
GUESTS_PER_ADDRESS = 32
RESUMED_WITHIN_SECONDS = 15 * 60  # for someone at a table whom no game or evening expects
SEEN_EVERY_SECONDS = 5 * 60
TICK_SECONDS = 1
HINT_PROCESSES = 3
WRONG_PASSWORD = ("needs_password", "wrong_password")


class Roster:
    def __init__(self, settings: GatewaySettings, nursery: trio.Nursery) -> None:
        self.registry = Registry(settings.folder, settings.language)
        self.records = {record.id: record for record in self.registry.records()}
        self.present: dict[str, WebGuest] = {}  # those with a session, by their record's id
        self.keys_lost = {it.id for it in self.records.values() if self.registry.lacks_key(it)}
        self.host = HostSeat(settings, self.records)
        self.claims = Claims(self._changed)
        self.listeners: list[Callable[[], None]] = []  # told when a record or a claim changes
        self.on_start: list[Callable[[GuestRecord, WebGuest], None]] = []  # of each session
        self._settings, self._nursery = settings, nursery
        self._disks: dict[str, DiskQueue] = defaultdict(partial(DiskQueue, nursery))
        self._hints = AsyncPool(HINT_PROCESSES)
        self._why_closed: Refusal | None = None

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Seat those who were playing when the gateway last stopped, then keep everyone's time."""
        if self.host.at_terminal:
            self.save_as_seen(self.host.at_terminal)
        if self.host.in_browser:
            self._seat_the_host(self.host.in_browser)
        for record in self.records.values():
            if _was_playing(record) and self.may_enter(record):
                self._resume(record)
        task_status.started()
        while True:
            await trio.sleep(TICK_SECONDS)
            for guest_id, guest in [*self.present.items()]:
                guest.tick()
                record = self.records[guest_id]
                if guest.tabs.awake and time.time() - record.seen > SEEN_EVERY_SECONDS:
                    self.save_as_seen(record)
                if guest.session.name != record.name and _is_in_the_lobby(guest.session):
                    guest.close(None)  # their page comes straight back, under the new name

    def named(self, name: str) -> list[GuestRecord]:
        """One at most, unless an earlier version let namesakes in."""
        wanted = likeness(name)
        return [record for record in self.records.values() if likeness(record.name) == wanted]

    def may_enter(self, record: GuestRecord) -> bool:
        """Whether the password that they gave is still good, as far as is known here."""
        if record.password is None:
            return self._settings.knows_password and not self._settings.server.password
        wanted = self._settings.server.password.strip()
        return not self._settings.knows_password or wanted in ("", record.password.strip())

    def misses_the_server(self) -> bool:
        return any(guest.is_cut_off for guest in self.present.values())

    def guest(self, record: GuestRecord, address: str) -> WebGuest:
        """Their session, which is started if need be."""
        if self._why_closed:
            raise self._why_closed.with_traceback(None)
        guest = self.present.get(record.id)
        if guest is None or guest.session.closed:
            self._make_room(address)
            guest = self._start(record, address, record.table)
        guest.address = address
        return guest

    def name_the_host(self, name: str) -> None:
        preferences = Preferences.load()
        preferences.name = name
        preferences.save()
        self._seat_the_host(self.host.take_name(name))

    def shut_out(self, record: GuestRecord, why: Refusal | None = None) -> None:
        """No browser is that person any more. Their key and games stay."""
        record.void_tokens()
        record.table, record.is_expected = None, False
        self.registry.spend_link(record.id)
        self.claims.refuse_all(record.name)
        if guest := self.present.get(record.id):
            guest.close(why)
        self.save(record)

    def close_pages(self, why: Refusal) -> None:
        """The gateway is about to stop. Sessions are left as they are, so every seat is kept."""
        self._why_closed = why
        for guest in self.present.values():
            guest.tabs.end(why)

    def folder_of(self, record: GuestRecord) -> Path:
        """Where their notes and logs are."""
        return home() if record.is_owner else self.registry.folder_of(record.id)

    def disk(self, record: GuestRecord) -> DiskQueue:
        return self._disks[record.id]

    async def written(self) -> None:
        for disk in [*self._disks.values()]:
            await disk.written()

    def save_as_seen(self, record: GuestRecord) -> None:
        """Save a change that the person made, which shows that they are here."""
        record.seen = time.time()
        self.save(record)

    def save(self, record: GuestRecord) -> None:
        self.disk(record).add(partial(self.registry.save, structs.replace(record)))
        self._changed()

    def forget(self, record: GuestRecord) -> None:
        """Stop knowing a record, and delete its folder."""
        self.disk(record).add(partial(self.registry.delete, record.id))
        self.drop(record)

    def drop(self, record: GuestRecord) -> None:
        """Stop knowing a record, and leave its folder."""
        if guest := self.present.pop(record.id, None):
            guest.close(None)
        self.records.pop(record.id, None)
        self._disks.pop(record.id, None)
        self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()

    def _seat_the_host(self, record: GuestRecord) -> None:
        owner = self._settings.owner
        assert owner
        table = owner.first_table
        if isinstance(table, Create) and not table.name:  # it is named after them
            table = structs.replace(table, name=record.name)
        if table:
            record.table = None
        guest = self._start(record, "", table or record.table)
        record.key = player_fingerprint(record.name)
        self.save_as_seen(record)
        guest.session.saved_games_first = owner.saved_games_first and record.table is None

    def _resume(self, record: GuestRecord) -> None:
        try:
            self._start(record, "", record.table)
        except (Refusal, OSError) as why:  # they are told when their page comes back
            logging.warning("A guest's session could not be resumed: %s", why)

    def _make_room(self, address: str) -> None:
        """If there are too many sessions, close the one that has been idle longest, or refuse."""
        is_far = is_far_address(address)
        running = (guest for guest in self.present.values() if not guest.session.closed)
        everyone = [guest for guest in running if is_far_address(guest.address) == is_far]
        neighbours = [guest for guest in everyone if guest.address == address]
        most_of_all = MOST_FAR_GUESTS if is_far else MOST_GUESTS
        for crowd, most in ((neighbours, GUESTS_PER_ADDRESS), (everyone, most_of_all)):
            if len(crowd) >= most:
                idle = [each for each in crowd if _is_idle(each)]
                if not idle:
                    raise Refusal("web_full")
                max(idle, key=lambda guest: guest.tabs.silent_for).close(None)
                return

    def _start(self, record: GuestRecord, address: str, table: Entry | None) -> WebGuest:
        key = self._key_of(record)
        storage = SavedGames(self.folder_of(record), self.disk(record).add)
        name = (record.table and record.name_at_table) or record.name
        session = Session(name, lambda: key, storage, table, browser=not record.is_owner)
        session.listeners.append(lambda notice: self._note_place(record, session))
        shelf = HostsRules(reads_any_file=False) if self.host.has_powers(record) else BuiltInRules()
        guest = WebGuest(session, storage, shelf, record.language, self._hints, address)
        session.listeners.append(partial(self._check_saved, record, guest, storage))
        for prepare in self.on_start:
            prepare(record, guest)
        self.present[record.id] = guest
        self._nursery.start_soon(self._attend, record, guest, table)
        return guest

    def _key_of(self, record: GuestRecord) -> SigningKey:
        if record.is_owner:
            return player_key(record.name)
        if record.is_screen and not self.registry.fingerprint_of(record.id):
            self.registry.make_key(record.id)  # it plays no games, so any key will do
        try:
            return self.registry.key(record.id)
        except Refusal:
            self.keys_lost.add(record.id)
            raise

    def _check_saved(
        self, record: GuestRecord, guest: WebGuest, storage: SavedGames, notice: Notice
    ) -> None:
        """A log is written in the background, so a full disk is found out only afterwards."""

        async def check() -> None:
            await self.disk(record).written()
            if storage.unwritten:
                presenter = guest.presenter
                text = presenter.words.explain(Refusal("log_not_saved"))
                presenter.attempt(partial(presenter.dialogue.tell, text, Tone.WARNING))

        if isinstance(notice, LogSaved):
            self._nursery.start_soon(check)

    async def _attend(self, record: GuestRecord, guest: WebGuest, table: Entry | None) -> None:
        """Whatever goes wrong with one guest's session ends only that one."""
        password = record.password or ""
        server = replace(self._settings.server, password=password, pins=False, searches=False)
        try:
            await guest.stay(server, self.disk(record).written)
        except Refusal as why:
            self._after_refusal(record, guest, why, had_table=table is not None)
        except Exception:
            logging.exception("A guest's session failed")
            guest.close(Refusal("web_fault"))
        if self.present.get(record.id) is guest:
            del self.present[record.id]

    def _after_refusal(
        self, record: GuestRecord, guest: WebGuest, why: Refusal, had_table: bool
    ) -> None:
        if guest.session.closed:
            return
        if why.code in WRONG_PASSWORD:
            record.password = None
            self.save_as_seen(record)
            guest.close(None)  # their page opens its stream again, and is told to reload
        elif had_table and guest.session.table is None and not guest.was_dismissed:
            guest.close(None)  # only their table refused them, so they start again in the lobby
            in_lobby = self._start(record, guest.address, None).presenter
            in_lobby.tips.append(in_lobby.words.explain(why))
        else:
            guest.close(why)

    def _note_place(self, record: GuestRecord, session: Session) -> None:
        """Keep in the record where its session is, so that a restart can take them back there."""
        if not session.ready:
            return
        table = None if session.game and session.game.finished else session.table
        way_back = way_back_to(table) if table else None
        others = [game for game in session.saved_games if not _is_at(session, game.game_id)]
        has_games = bool(others or (table and table.seat is not None))
        place = {
            "table": way_back,
            "name_at_table": session.name if table else "",
            "has_games": has_games,
            "has_sat": record.has_sat or has_games,
            "is_expected": session.is_expected,
        }
        if any(getattr(record, field) != value for field, value in place.items()):
            for field, value in place.items():
                setattr(record, field, value)
            self.save_as_seen(record)


def _was_playing(record: GuestRecord) -> bool:
    """Whether to resume their session when the gateway starts."""
    if record.is_the_hosts:  # their seat may be in a terminal by now
        return False
    absence = time.time() - record.seen
    if record.is_expected:
        return absence < KEPT_IN_PLAY_SECONDS
    return record.table is not None and absence < RESUMED_WITHIN_SECONDS


def _is_idle(guest: WebGuest) -> bool:
    return not (guest.tabs.awake or guest.session.table or guest.session.is_expected)


def _is_in_the_lobby(session: Session) -> bool:
    return session.ready and session.table is None and not session.busy


def _is_at(session: Session, game_id: bytes) -> bool:
    return session.table is not None and session.table.game_id == game_id
