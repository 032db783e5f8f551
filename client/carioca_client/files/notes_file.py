"""A player's notes of one game, in a file that shows whether it is whole.

The file is a head, which holds the length and checksum of the notes, and then the notes in msgpack.
"""

import os
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from carioca_engine.refusal import Refusal
from carioca_protocol.log.records import split_records
from carioca_protocol.seat_check.notebook import DECODER, Note, Notebook, Seen
from carioca_protocol.system.home import write_privately

SUFFIX = ".notes2"
RELEASED_SUFFIX = ".notes1"  # the same notes with no head, so never known to be whole
_HEAD = struct.Struct(">QI")

Writer = Callable[[Callable[[], None]], None]  # runs jobs in order, at once or in a thread


class NotesFile:
    """What it has written stays in memory too, to mend a file that is lost or damaged meanwhile."""

    def __init__(self, path: Path, write: Writer) -> None:
        self._path, self._write = path, write
        self._notes = bytearray()
        self._checksum = 0

    def read(self) -> Notebook:
        notebook = Notebook(lambda note: self._write(partial(self._append, note)))
        for raw in split_records(self._fullest()):
            notebook.recall(DECODER.decode(raw))
        return notebook

    def discard(self) -> None:
        self._notes, self._checksum = bytearray(), 0
        for suffix in (SUFFIX, RELEASED_SUFFIX):
            with suppress(OSError):
                self._path.with_suffix(suffix).unlink()

    def _append(self, note: Note) -> None:
        raw = msgspec.msgpack.encode(note)
        try:
            if not self._append_in_place(raw, sync=not isinstance(note, Seen)):
                notes = self._fullest() + raw
                write_privately(self._path, _HEAD.pack(len(notes), zlib.crc32(notes)) + notes)
                self._path.with_suffix(RELEASED_SUFFIX).unlink(missing_ok=True)
                self._hold(notes)
        except OSError:
            # A file that lacks a note would pass for whole, and so accuse an honest server.
            self._hold(self._fullest() + raw)
            with suppress(OSError):
                self._path.unlink()

    def _append_in_place(self, raw: bytes, sync: bool) -> bool:
        """False unless the file is just as this process left it."""
        size, checksum = len(self._notes), zlib.crc32(raw, self._checksum)
        with suppress(FileNotFoundError), self._path.open("r+b") as file:
            if file.read(_HEAD.size) == _HEAD.pack(size, self._checksum):
                file.seek(_HEAD.size + size)
                file.write(raw)
                file.seek(0)
                file.write(_HEAD.pack(size + len(raw), checksum))
                file.flush()
                if sync:
                    os.fsync(file.fileno())
                self._notes += raw
                self._checksum = checksum
                return True
        return False

    def _hold(self, notes: bytes) -> None:
        self._notes, self._checksum = bytearray(notes), zlib.crc32(notes)

    def _fullest(self) -> bytes:
        """The notes in memory or, if another window has added to them, those on disk."""
        held, stored = bytes(self._notes), self._stored()
        return stored if stored.startswith(held) else held

    def _stored(self) -> bytes:
        with suppress(OSError, struct.error):
            data = self._path.read_bytes()
            size, checksum = _HEAD.unpack_from(data)
            notes = data[_HEAD.size :][:size]
            return notes if (len(notes), zlib.crc32(notes)) == (size, checksum) else b""
        with suppress(OSError):
            return _readable_part(self._path.with_suffix(RELEASED_SUFFIX).read_bytes())
        return b""


def _readable_part(notes: bytes) -> bytes:
    """The notes of a file with no head, less the last one if it is torn."""
    size = 0
    with suppress(Refusal, msgspec.DecodeError):
        for raw in split_records(notes):
            DECODER.decode(raw)
            size += len(raw)
    return notes[:size]
