"""What a game's finished hands came to, so that a restart need not play them again."""

from hashlib import sha256

import msgspec
from msgspec import Struct

from carioca_engine.sheet import HandResult

_DIGEST_BYTES = 32


class Checkpoint(Struct, frozen=True, array_like=True):
    size: int = 0  # of the log then
    results: tuple[HandResult, ...] = ()
    shown: tuple[bytes, ...] = ()  # to each seat

    def packed(self, log: bytes | bytearray) -> bytes:
        data = msgspec.msgpack.encode(self)
        return _digest(log[: self.size], data) + data

    @classmethod
    def unpacked(cls, packed: bytes, log: bytes) -> "Checkpoint":
        """Empty if it or that much of the log is damaged, which playing every hand then shows."""
        digest, data = packed[:_DIGEST_BYTES], packed[_DIGEST_BYTES:]
        try:
            checkpoint = msgspec.msgpack.decode(data, type=cls)
        except msgspec.DecodeError:
            return cls()
        return checkpoint if digest == _digest(log[: checkpoint.size], data) else cls()


def _digest(log: bytes | bytearray, data: bytes) -> bytes:
    return sha256(log + data).digest()
