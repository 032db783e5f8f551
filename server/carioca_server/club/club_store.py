"""The club's part of the database: each finished game's result, the evenings and the scorepads."""

import msgspec

from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.standings.results import GameResult, result_to_store, stored_result
from carioca_protocol.wire.scorepad import Scorepad
from carioca_server.club.evening import Evening
from carioca_server.club.stored import StoredPad, stored_pads
from carioca_server.storage.outbox import Outbox
from carioca_server.storage.setup import Setup
from carioca_server.storage.store import Store

_FINISHED = "FROM tables LEFT JOIN results USING (number) WHERE stage = 2"


class ClubStore:
    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store, self._outbox = store, outbox

    def save_result(self, number: int, setup: Setup, result: GameResult) -> None:
        self._outbox.changes.add(
            "INSERT OR REPLACE INTO results VALUES (?, ?, ?)",
            number,
            setup.series or None,
            result_to_store(result),
        )

    def without_results(self) -> list[bytes]:
        """Finished games whose results an upgrade has discarded, the latest first."""
        query = f"SELECT game_id {_FINISHED} AND result IS NULL ORDER BY number DESC"
        return [game_id for (game_id,) in self._store.rows(query)]

    def results(self) -> dict[bytes, GameResult | None]:
        """Each stored result by its game's id, with None for one that is damaged."""
        rows = self._store.rows(f"SELECT game_id, result {_FINISHED} AND result IS NOT NULL")
        results = {game_id: stored_result(data) for game_id, data in rows}
        pads = stored_pads(self._store, "finished")
        return results | {stored.pad.id: PadSheet(stored.pad).result() for stored in pads}

    def result(self, game_id: bytes) -> GameResult | None:
        query = "SELECT result FROM results JOIN tables USING (number) WHERE game_id = ?"
        return next((stored_result(data) for (data,) in self._store.rows(query, game_id)), None)

    def series(self, series: bytes) -> list[GameResult]:
        rows = self._store.rows("SELECT result FROM results WHERE series = ?", series)
        return list(filter(None, (stored_result(data) for (data,) in rows)))

    def results_of_evening(self, evening: Evening) -> list[GameResult]:
        pads = (self.pad(table.game_id) for table in evening.all_tables if table.real_cards)
        with_real_cards = [PadSheet(it.pad).result() for it in pads if it and it.pad.finished]
        return self.series(evening.id) + with_real_cards

    def pad(self, pad_id: bytes) -> StoredPad | None:
        return next(iter(stored_pads(self._store, "id = ?", pad_id)), None)

    def pads_in_use(self, since: float) -> list[StoredPad]:
        return stored_pads(self._store, "NOT finished OR updated >= ?", since)

    def save_pad(self, stored: StoredPad) -> None:
        row = stored.pad.id, stored.pad.finished, stored.updated, msgspec.msgpack.encode(stored)
        self._outbox.changes.add("INSERT OR REPLACE INTO scorepads VALUES (?, ?, ?, ?)", *row)

    def delete_pad(self, pad: Scorepad) -> None:
        self._outbox.changes.add("DELETE FROM scorepads WHERE id = ?", pad.id)

    def save_evening(self, evening: Evening) -> None:
        state = msgspec.msgpack.encode(evening)
        self._outbox.changes.add("INSERT OR REPLACE INTO evenings VALUES (?, ?)", evening.id, state)

    def delete_evening(self, evening: Evening) -> None:
        self._outbox.changes.add("DELETE FROM evenings WHERE id = ?", evening.id)
