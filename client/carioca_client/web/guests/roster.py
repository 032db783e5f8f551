"""Every guest that the gateway knows, and the sessions that it is running for some of them."""

import logging
import time
from dataclasses import replace
from functools import partial

import trio
from msgspec import structs

from carioca_client.files.known_keys import player_key
from carioca_client.files.saved_games import SavedGames
from carioca_client.session.session import Entry, Session
from carioca_client.session.table_stay import way_back_to
from carioca_client.web.guests.disk_queue import DiskQueue
from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.guests.registry import GuestRecord, Registry
from carioca_client.web.guests.workers import Worker
from carioca_client.web.settings import GatewaySettings, Owner
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home

MOST_GUESTS = 200  # at once; the server takes 300 connections from one address
GUESTS_PER_ADDRESS = 32
RESUMED_WITHIN_SECONDS = 15 * 60
SEEN_EVERY_SECONDS = 5 * 60
TICK_SECONDS = 1
WRONG_PASSWORD = ("needs_password", "wrong_password")


class Roster:
    def __init__(self, settings: GatewaySettings, nursery: trio.Nursery) -> None:
        self.registry = Registry(settings.folder)
        self.records = {each.id: each for each in self.registry.records() if not each.is_owner}
        self.present: dict[str, WebGuest] = {}
        self._settings, self._nursery = settings, nursery
        self._disks: dict[str, DiskQueue] = {}
        self._hints = Worker()

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Seat those who were playing when the gateway last stopped, then keep everyone's time."""
        if owner := self._settings.owner:
            self._seat_owner(owner)
        for record in self.records.values():
            recent = time.time() - record.seen < RESUMED_WITHIN_SECONDS
            if record.table and recent and self.may_enter(record):
                self._resume(record)
        task_status.started()
        while True:
            await trio.sleep(TICK_SECONDS)
            for guest_id, guest in [*self.present.items()]:
                guest.tick()
                record = self.records[guest_id]
                if guest.tabs.awake and time.time() - record.seen > SEEN_EVERY_SECONDS:
                    self.save(record)

    def may_enter(self, record: GuestRecord) -> bool:
        """Whether the password that they gave is still good, as far as is known here."""
        if self._settings.knows_password:
            return self._settings.server.password in ("", record.password)
        return record.password is not None

    def misses_the_server(self) -> bool:
        return any(guest.is_cut_off for guest in self.present.values())

    def guest(self, record: GuestRecord, address: str) -> WebGuest:
        """Their session, which is started if need be."""
        guest = self.present.get(record.id)
        if guest is None or guest.session.closed:
            self._make_room(address)
            guest = self._start(record, address, record.table)
        guest.address = address
        return guest

    def disk(self, record: GuestRecord) -> DiskQueue:
        return self._disks.setdefault(record.id, DiskQueue(self._nursery))

    def save(self, record: GuestRecord) -> None:
        record.seen = time.time()
        self.disk(record).add(partial(self.registry.save, structs.replace(record)))

    def forget(self, record: GuestRecord) -> None:
        if guest := self.present.pop(record.id, None):
            guest.close(None)
        self.disk(record).add(partial(self.registry.delete, record.id))
        del self.records[record.id], self._disks[record.id]

    def _seat_owner(self, owner: Owner) -> None:
        record = self.registry.record(owner.guest_id) or GuestRecord(
            id=owner.guest_id, name=owner.name, language=self._settings.language, is_owner=True
        )
        record.name, record.password = owner.name, self._settings.server.password
        if owner.first_table:
            record.table = None
        self.records[record.id] = record
        self.save(record)
        guest = self._start(record, "", owner.first_table or record.table)
        guest.session.saved_games_first = owner.saved_games_first and record.table is None

    def _resume(self, record: GuestRecord) -> None:
        if record.id not in self.present:
            try:
                self._start(record, "", record.table)
            except (Refusal, OSError):  # they are told when their page comes back
                logging.exception("A guest's session could not be resumed")

    def _make_room(self, address: str) -> None:
        everyone = [guest for guest in self.present.values() if not guest.session.closed]
        neighbours = [guest for guest in everyone if guest.address == address]
        for crowd, most in ((neighbours, GUESTS_PER_ADDRESS), (everyone, MOST_GUESTS)):
            if len(crowd) >= most:
                idle = [each for each in crowd if not (each.tabs.awake or each.session.table)]
                if not idle:
                    raise Refusal("web_full")
                max(idle, key=lambda guest: guest.tabs.silent_for).close(None)
                return

    def _start(self, record: GuestRecord, address: str, table: Entry | None) -> WebGuest:
        owner = self._settings.owner if record.is_owner else None
        disk = self.disk(record)
        key = player_key(record.name) if owner else self.registry.key(record.id)
        storage = SavedGames(home() if owner else self.registry.folder_of(record.id), disk.add)
        session = Session(record.name, lambda: key, storage, table, browser=owner is None)
        for prepare in owner.prepare if owner else ():
            prepare(session)
        session.listeners.append(lambda notice: self._note_place(record, session))
        guest = WebGuest(session, storage, record.language, self._hints, address)
        self.present[record.id] = guest
        self._nursery.start_soon(self._attend, record, guest, table)
        return guest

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
            self.save(record)
            guest.close(None)  # their page opens its stream again, and is told to reload
        elif had_table and guest.session.table is None and not guest.was_dismissed:
            guest.close(None)
            in_lobby = self._start(record, guest.address, None).presenter
            in_lobby.tips.append(in_lobby.words.explain(why))
        else:
            guest.close(why)

    def _note_place(self, record: GuestRecord, session: Session) -> None:
        if not session.ready:
            return
        table = None if session.game and session.game.finished else session.table
        way_back = way_back_to(table) if table else None
        others = [game for game in session.saved_games if not _is_at(session, game.game_id)]
        has_games = bool(others or (table and table.seat is not None))
        if (way_back, has_games) != (record.table, record.has_games):
            record.table, record.has_games = way_back, has_games
            self.save(record)


def _is_at(session: Session, game_id: bytes) -> bool:
    return session.table is not None and session.table.game_id == game_id
