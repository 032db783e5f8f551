"""Who is at a table, and who is away from their seat."""

import math
from collections.abc import Iterable

from carioca_server.tables.guest import Guest


class Presence:
    """A player is looking, asleep (linked, with no screen awake) or away (with no link)."""

    def __init__(self) -> None:
        self.guests: dict[bytes, Guest] = {}  # players and spectators, by key
        self.away: dict[bytes, float] = {}  # players by key, and since when
        self.empty_since: float | None = None  # since the last guest went

    def players(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.seat is not None]

    def spectators(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.seat is None]

    def spectator_names(self) -> list[str]:
        return [guest.name for guest in self.spectators()]

    def is_asleep(self, key: bytes | None) -> bool:
        return key is not None and key in self.guests and self.guests[key].asleep

    def is_looking(self, key: bytes | None) -> bool:
        return key is not None and key in self.guests and not self.guests[key].asleep

    def arrive(self, guest: Guest) -> None:
        self.guests[guest.key], self.empty_since = guest, None
        self.forget(guest.key)

    def depart(self, guest: Guest, keeps_seat: bool, now: float) -> None:
        del self.guests[guest.key]
        if keeps_seat:
            self.await_return([guest.key], now)
        if not self.guests:
            self.empty_since = now

    def await_return(self, keys: Iterable[bytes], now: float) -> None:
        self.away |= dict.fromkeys(keys, now)

    def forget(self, key: bytes) -> None:
        """The player is back, or the seat is no longer theirs."""
        self.away.pop(key, None)

    def away_since_before(self, time: float) -> list[bytes]:
        return [key for key, since in self.away.items() if since <= time]

    def earliest_departure(self) -> float:
        return min(self.away.values(), default=math.inf)
