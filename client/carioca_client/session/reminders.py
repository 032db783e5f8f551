"""What a player has arranged and been told in one game, kept so that a restart loses neither."""

from contextlib import suppress

import msgspec
from msgspec import Struct, structs

from carioca_client.session.storage import NotesId, Storage
from carioca_engine.cards import Card


class Remembered(Struct, frozen=True):
    hand: int = 0  # from 0, in which the cards were last arranged
    order: str | tuple[Card, ...] = ""  # the name of an order, or the cards in their own
    goal: str = ""  # the code of the contract that they are grouped for
    moves_seen: int = 0  # of those that a stand-in has made for the player in this game


class Reminders:
    def __init__(self, storage: Storage, which: NotesId) -> None:
        self._storage, self._which = storage, which
        self.kept = Remembered()
        with suppress(msgspec.DecodeError, UnicodeDecodeError):  # there are none, or damaged ones
            self.kept = msgspec.json.decode(storage.reminders(which), type=Remembered)

    def keep(self, **changes: object) -> None:
        if (changed := structs.replace(self.kept, **changes)) != self.kept:
            self.kept = changed
            self._storage.keep_reminders(self._which, msgspec.json.encode(changed))
