"""A player's stay at one table: its waiting room, its history, and then its game."""

import math
from collections.abc import Callable

from msgspec import structs

from carioca_client.session import clock, notices
from carioca_client.session.game import Game
from carioca_client.session.game_files import GameFiles
from carioca_client.session.people_met import PeopleMet
from carioca_client.session.reminders import Reminders
from carioca_client.session.state import Breach, Reconnect
from carioca_client.session.storage import NotesId, Storage
from carioca_engine.rules.house_rules import check_received
from carioca_protocol.keys import public_key
from carioca_protocol.log.records import MAX_LOG_BYTES
from carioca_protocol.seat_check.naps import Naps
from carioca_protocol.seat_check.notebook import Joined
from carioca_protocol.seat_check.server_time import UNKNOWN
from carioca_protocol.seat_check.table_shown import same_terms
from carioca_protocol.seat_check.witness import Identity
from carioca_protocol.wire import messages, requests


def way_back_to(table: messages.TableInfo) -> requests.Join:
    return requests.Join(code=table.code, watch=table.seat is None, game_id=table.game_id)


def is_what_was_asked(asked: requests.Entry, table: messages.TableInfo) -> bool:
    if isinstance(asked, requests.Join):
        return asked.game_id in (None, table.game_id)
    may_be_under_way = isinstance(asked, requests.Rematch) or asked.or_join
    return may_be_under_way or not table.started


class TableStay:
    """A stay lasts one connection at most, and the server cannot move it to another table."""

    def __init__(
        self,
        me: Identity,
        storage: Storage,
        naps: Naps,
        table: messages.TableInfo,
        send: Callable[[requests.Request], None],
        notify: Callable[[notices.Notice], None],
        before: "TableStay | None",
    ) -> None:
        check_received(table.rules)
        self.table = table
        self.game: Game | None = None  # once the table has started, and its history has come
        self.files = GameFiles(storage, me, table.game_id)
        self.reminders = Reminders(
            storage, NotesId(me.server_key, public_key(me.key), table.game_id)
        )
        self._me, self._naps, self._send, self._notify = me, naps, send, notify
        self.has_asked_for_the_rest = False  # of a game that has added a chair
        self._people = PeopleMet(storage, me.server_key, public_key(me.key))
        self._told_at = clock.now()
        self._log, self._cards = bytearray(), bytearray()  # of the history, as its pages come
        self._last_heard = UNKNOWN  # the server had the player in their seat as late as this
        self._fell_short_of = 0  # the size of the noted log, when a history last stopped before it
        if before and before.table.game_id == table.game_id:
            self._fell_short_of, self.reminders = before._fell_short_of, before.reminders
            if before.table.seat is not None:
                self._last_heard = before._last_heard

    @property
    def catching_up(self) -> bool:
        return self.table.started and self.game is None

    @property
    def has_a_seat_in_play(self) -> bool:
        if self.game is None:
            return self.table.started and self.table.seat is not None
        return self.game.seat is not None and not self.game.finished

    @property
    def awaits_a_seat(self) -> bool:
        """Whether the table is voting the player in, or is moving to one with another chair."""
        is_a_newcomer = any(vote.newcomer == self._me.name for vote in self.table.votes)
        return is_a_newcomer or self.is_moving_for_a_chair

    @property
    def is_over(self) -> bool:
        """Whether its game has finished, with nothing left to follow it to."""
        return self.game is not None and self.game.finished and not self.game.ended_for_a_chair

    @property
    def is_moving_for_a_chair(self) -> bool:
        """Whether the game was ended only to go on at a new table, with one more seat."""
        return self.game is not None and self.game.ended_for_a_chair and not self.game.alarm

    @property
    def must_ask_for_the_rest(self) -> bool:
        """Whether that new table is ready, and the player has yet to ask to be taken there."""
        is_sealed = self.game is not None and self.game.finished
        return is_sealed and self.is_moving_for_a_chair and not self.has_asked_for_the_rest

    def seconds_to_stand_in(self, seat: int) -> int | None:
        left = self.table.seats[seat].grace_left
        return None if left is None else max(0, math.ceil(left - (clock.now() - self._told_at)))

    def begin(self, made_after: float) -> None:
        self.heard(made_after)
        self._note_the_seat()
        self._announce()
        if not self.table.started and (alarm := self.files.report_dropped()):
            self._notify(alarm)

    def _note_the_seat(self) -> None:
        if not self.table.started and self.table.seat is not None:
            self.files.notes().write(Joined(self._me.name, before_the_start=True))

    def _announce(self) -> None:
        self._notify(notices.TableChanged())
        newcomers = {vote.newcomer for vote in self.table.votes}
        asking = (each for each in self.table.watching if each.name in newcomers)
        for name in self._people.with_new_keys([*self.table.seats, *asking]):
            self._notify(notices.KeyChanged(name))

    def heard(self, made_after: float) -> None:
        """Note that the server still had the player at this table at that time."""
        if not self.catching_up:
            self._last_heard = made_after
            self._naps.forget_before(made_after)

    def receive(
        self, message: messages.Event | messages.TableInfo | messages.History, made_after: float
    ) -> None:
        if isinstance(message, messages.Event) and self.game:
            self.game.see(message, made_after)
        elif isinstance(message, messages.TableInfo) and not self.catching_up:
            self._table_changed(message)
        elif isinstance(message, messages.History) and self.catching_up:
            self._history_page(message)
        else:
            raise Breach(f"{type(message).__name__} came at the wrong stage of a game")
        self.heard(made_after)

    def leave(self) -> None:
        if self.game and self.game.referee and self.has_a_seat_in_play:
            self.files.save(bytes(self.game.referee.log))
        elif not self.table.started and not self.files.notes().log:
            self.files.discard_notes()

    def _table_changed(self, table: messages.TableInfo) -> None:
        before = self.table
        if table.game_id != before.game_id:
            raise Breach("news came of another table than the player's")
        if self.game:
            self.game.table_changed(table)
            if self.game.broken:
                return
        elif table.started:
            # The game is held to the waiting room, so nothing else may change as it starts.
            if not same_terms(table, before):
                raise Breach("the table's rules or seats changed as it started")
            self.game = self._new_game(table)
        elif table.rules != before.rules:
            check_received(table.rules)
        self.table, self._told_at = table, clock.now()
        if before.seat is None:
            self._note_the_seat()
        self._announce()

    def _history_page(self, page: messages.History) -> None:
        self._log += page.log
        self._cards += page.cards
        if len(self._log) + len(self._cards) > MAX_LOG_BYTES:
            raise Breach("a history is longer than any game")
        if not page.more:
            whole = structs.replace(page, log=bytes(self._log), cards=bytes(self._cards))
            self._log, self._cards = bytearray(), bytearray()
            self._ask_again_if_overtaken(whole.log)
            self.game = self._new_game(self.table)
            self.game.catch_up(whole, self._last_heard)

    def _ask_again_if_overtaken(self, log: bytes) -> None:
        """Another window may have played on while this history was on its way.

        One that is asked for after the notes were read has no such excuse.
        """
        noted = self.files.notes().log
        stops_short = len(log) < len(noted) and noted.startswith(log)
        was_asked_again = len(noted) == self._fell_short_of
        if stops_short and not was_asked_again:
            self._fell_short_of = len(noted)
            raise Reconnect

    def _new_game(self, table: messages.TableInfo) -> Game:
        return Game(self._me, table, self.files, self._naps, self._send, self._notify)
