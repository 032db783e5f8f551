"""Fetching the logs of games that ended while the player was away."""

from collections.abc import Callable, Iterable

from carioca_client import notices
from carioca_client.saved_games import NotesFile, save_log, saved_logs
from carioca_engine.refusal import Refusal
from carioca_protocol import messages, requests
from carioca_protocol.finding import Finding
from carioca_protocol.records import MAX_LOG_BYTES, Header, decode_record, records_in


class MissedLogs:
    def __init__(
        self,
        server_key: bytes,
        player_key: bytes,
        send: Callable[[requests.Request], None],
        notify: Callable[[notices.Notice], None],
    ) -> None:
        self._server_key, self._player_key = server_key, player_key
        self._send, self._notify = send, notify
        self._wanted: list[bytes] = []
        self._log = bytearray()

    def fetch(self, games: Iterable[messages.GameSummary], rejoining: bytes | None) -> None:
        for game in games:
            # A game's notes are thrown away only when its sealed log has been saved.
            unsealed = self._notes(game.game_id).path.exists() or not saved_logs(game.game_id)
            if game.finished and unsealed and game.game_id != rejoining:
                self._wanted.append(game.game_id)
        self._ask()

    def page(self, page: messages.LogPage) -> None:
        self._log += page.log
        if self._wanted[:1] != [page.game_id] or len(self._log) > MAX_LOG_BYTES:
            raise Refusal("bad_message")
        if not page.more:
            self._keep(self._wanted.pop(0), bytes(self._log))
            self._log.clear()
            self._ask()

    def _ask(self) -> None:
        if self._wanted:
            self._send(requests.Fetch(self._wanted[0]))

    def _notes(self, game_id: bytes) -> NotesFile:
        return NotesFile(self._server_key, game_id, self._player_key)

    def _keep(self, game_id: bytes, log: bytes) -> None:
        header = decode_record(next(records_in(log), b""))
        if not isinstance(header, Header):
            raise Refusal("bad_message")
        notes = self._notes(game_id)
        notebook = notes.read()
        if not log.startswith(notebook.log):
            save_log(header, bytes(notebook.log))
            self._notify(notices.Alarm(Finding("history_rewritten"), save_log(header, log)))
            return
        self._notify(notices.LogSaved(save_log(header, log), fetched=True))
        notes.discard()
