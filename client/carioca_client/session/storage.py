"""What a session needs kept between runs. Whoever makes the session says where."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from carioca_protocol.log.records import Header
from carioca_protocol.seat_check.notebook import Notebook


class NotesId(NamedTuple):
    """By the server's key, not its address, so that a game resumes wherever the host is now."""

    server_key: bytes
    player_key: bytes
    game_id: bytes


class Storage(Protocol):
    def notes(self, which: NotesId) -> Notebook:
        """All of them if they are whole, and otherwise none. Writing to them never raises."""

    def discard_notes(self, which: NotesId) -> None: ...

    def reminders(self, which: NotesId) -> bytes:
        """How the player had arranged their cards, and what they were told. It may be empty."""

    def keep_reminders(self, which: NotesId, data: bytes) -> None:
        """Never raises."""

    def games_with_notes(self, server_key: bytes, player_key: bytes) -> list[bytes]:
        """The latest first."""

    def save_log(self, header: Header, log: bytes, instead_of: NotesId | None = None) -> Path:
        """Keep a log, and then drop those notes. May raise an OSError."""

    def copies_of(self, game_id: bytes) -> list[bytes]: ...

    def without_logs(self, game_ids: Sequence[bytes]) -> list[bytes]:
        """The games with no whole log here. A copy that stops short of the seal does not count."""

    def people_met(self, server_key: bytes, player_key: bytes) -> dict[str, str]:
        """The fingerprint that last went with each name on a server."""

    def keep_people_met(
        self, server_key: bytes, player_key: bytes, people: Mapping[str, str]
    ) -> None: ...
