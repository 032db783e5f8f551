"""Reading what the club has stored. It imports little, so that `archive` starts soon."""

from contextlib import suppress

import msgspec

from carioca_protocol.wire.scorepad import Scorepad
from carioca_server.club.evening import Evening
from carioca_server.storage.store import Store


class StoredPad(msgspec.Struct):
    pad: Scorepad
    updated: float
    viewers: list[bytes] = []  # the keys of those who are looking at it
    successor: bytes = b""  # the id of the game that its players went on to


def stored_pads(store: Store, condition: str = "1", *values: object) -> list[StoredPad]:
    pads = []
    for (state,) in store.rows(f"SELECT state FROM scorepads WHERE {condition}", *values):
        with suppress(msgspec.DecodeError, TypeError):  # a damaged one must not hide the others
            pads.append(msgspec.msgpack.decode(state, type=StoredPad))
    return pads


def stored_evenings(store: Store) -> list[Evening]:
    """In the order in which they were opened."""
    evenings = []
    for (state,) in store.rows("SELECT state FROM evenings"):
        with suppress(msgspec.DecodeError, TypeError):  # its games are ordinary ones, and go on
            evenings.append(msgspec.msgpack.decode(state, type=Evening))
    return sorted(evenings, key=lambda evening: evening.opened)
