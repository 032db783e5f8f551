"""Evenings and real-card games as files, which are exported beside the signed logs."""

from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from carioca_client.files.saved_games import short_id
from carioca_protocol.standings.stars import EveningRecord
from carioca_protocol.wire.names import file_safe
from carioca_protocol.wire.scorepad import Scorepad

EVENING_SUFFIX, PAD_SUFFIX = ".evening", ".scorepad"
_MOST_BYTES = 2**20

Kept = TypeVar("Kept", EveningRecord, Scorepad)


def write_club_file(kept: EveningRecord | Scorepad, folder: Path) -> Path:
    """As JSON, under a name like a log's. A later export replaces it, since it may have changed."""
    suffix = PAD_SUFFIX if isinstance(kept, Scorepad) else EVENING_SUFFIX
    day = datetime.fromtimestamp(kept.started).date()
    path = folder / f"{day}-{file_safe(kept.name)}-{short_id(kept.id)}{suffix}"
    path.write_bytes(msgspec.json.format(msgspec.json.encode(kept)) + b"\n")
    return path


def read_club_file(path: Path, kind: type[Kept]) -> Kept | None:
    """None if it is damaged."""
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES)
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=kind)
    except (ValueError, RecursionError):
        return None
