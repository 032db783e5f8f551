"""Fetching and checking the logs of games that went on while the player was away."""

from collections.abc import Sequence

from carioca_client.session import clock, notices
from carioca_client.session.game_files import GameFiles, contradicts
from carioca_client.session.state import Breach
from carioca_client.session.storage import Storage
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import public_key
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import MAX_LOG_BYTES, open_log
from carioca_protocol.log.referee import Due
from carioca_protocol.seat_check.notebook import Notebook
from carioca_protocol.seat_check.witness import Identity, Witness
from carioca_protocol.wire import messages

UNLISTED_GAMES_CHECKED = 8


class MissedLogs:
    def __init__(self, storage: Storage, me: Identity) -> None:
        self._storage, self._me = storage, me
        self.wanted: list[bytes] = []
        self._log = bytearray()
        self._came = False  # the whole of the one last asked for

    def look_for(self, games: Sequence[messages.GameSummary]) -> None:
        """Want each game that has ended unseen, or that the server no longer lists at all."""
        finished = [game.game_id for game in games if game.finished]
        noted = self._storage.games_with_notes(self._me.server_key, public_key(self._me.key))
        listed = {game.game_id for game in games}
        unlisted = [game_id for game_id in noted if game_id not in listed]
        # A game's notes are thrown away only when its sealed log has been saved.
        self.wanted = [it for it in self._storage.without_logs(finished) if it not in noted]
        for game_id in [it for it in finished if it in noted] + unlisted[:UNLISTED_GAMES_CHECKED]:
            files = GameFiles(self._storage, self._me, game_id)
            notes = files.notes()
            if game_id in unlisted and not notes.log:
                files.discard_notes()  # of a waiting room
            elif not notes.alarm:
                self.wanted.append(game_id)

    def page(self, page: messages.LogPage) -> notices.Alarm | notices.LogSaved | None:
        self._log += page.log
        if len(self._log) > MAX_LOG_BYTES:
            raise Breach("a fetched log is longer than any game")
        if page.more:
            return None
        log, self._log, self._came = bytes(self._log), bytearray(), True
        return self._keep(page.game_id, log)

    def answered(self, game_id: bytes) -> notices.Alarm | None:
        """Whatever the server says, it has dropped a game whose log it does not send."""
        came, self._came, self._log = self._came, False, bytearray()
        return None if came else GameFiles(self._storage, self._me, game_id).report_dropped()

    def _keep(self, game_id: bytes, log: bytes) -> notices.Alarm | notices.LogSaved | None:
        files = GameFiles(self._storage, self._me, game_id)
        notes = files.notes()
        seen, sealed = bytes(notes.log), False
        if contradicts(log, files.signed_parts()):
            notes.raise_alarm(Finding("history_rewritten"))
        try:
            sealed = self._check(game_id, log, notes)
        except Refusal as refusal:
            notes.raise_alarm(refusal if isinstance(refusal, Finding) else Finding(refusal.code))
        if notes.alarm:
            files.save(seen)
            return notices.Alarm(notes.alarm, files.save(log))
        path = files.save(log, for_good=sealed)
        return notices.LogSaved(path, log, fetched=True) if sealed and path else None

    def _check(self, game_id: bytes, log: bytes, notes: Notebook) -> bool:
        """Returns whether the log is sealed."""
        header, _ = open_log(log)
        if header.game_id != game_id:
            raise Finding("another_game")
        witness = Witness(self._me, header, None, notes, clock.now())
        witness.catch_up(log, b"")
        referee = witness.referee
        for seat, cards in notes.cards.items() if notes.joined else ():
            shown = referee.shown[seat]
            if not (shown.startswith(cards) or (referee.in_play and cards.startswith(shown))):
                raise Finding("wrong_cards")
        return referee.due is Due.NOTHING
