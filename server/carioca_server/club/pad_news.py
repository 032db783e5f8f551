"""Telling people of the scorepad that they are looking at, and of those that they could open."""

import time
from collections.abc import Mapping

from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire.club_messages import PADS_LISTED, PadShown, PadsListed, PadSummary
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.scorepad import Scorepad
from carioca_server.club.pads import IN_USE_SECONDS, Scorepads
from carioca_server.tables.guest import Guest

_NOTHING = PadsListed(()), PadShown(None)


class PadNews:
    def __init__(self, pads: Scorepads, online: Mapping[bytes, Guest]) -> None:
        self._pads, self._online = pads, online
        self._lists = ClubLists()
        # The news depends only on the count of changes and the lists, so these two date it.
        self._spread_at = pads.changes, self._lists
        self._told: dict[Guest, tuple[PadsListed, PadShown]] = {}
        self._told_at: dict[Guest, tuple[int, ClubLists]] = {}

    def spread(self, lists: ClubLists) -> None:
        """Tell those who are looking at a scorepad, or were until now."""
        if self._spread_at != (self._pads.changes, lists):
            self._spread_at, self._lists = (self._pads.changes, lists), lists
            were_looking = [guest for guest, (_, shown) in self._told.items() if shown.pad]
            for guest in (*filter(None, map(self._online.get, self._pads.viewing)), *were_looking):
                self.tell(guest)

    def tell(self, guest: Guest) -> None:
        """Whatever they have not heard already."""
        now = self._pads.changes, self._lists
        if self._told_at.get(guest) == now or not (self._pads.held or guest in self._told):
            return
        listed, shown = self._listed_for(guest), self.shown_to(guest.key)
        listed_before, shown_before = self._told.get(guest, _NOTHING)
        if listed != listed_before:
            guest.tell(listed)
        if shown != shown_before:
            guest.tell(shown)
        self._told[guest], self._told_at[guest] = (listed, shown), now

    def forget(self, guest: Guest) -> None:
        self._told.pop(guest, None)
        self._told_at.pop(guest, None)

    def shown_to(self, key: bytes) -> PadShown:
        if (stored := self._pads.viewing.get(key)) is None:
            return PadShown(None)
        pad = stored.pad
        why_not = self._lists.why_not_counted(PadSheet(pad).result()) if pad.finished else None
        return PadShown(pad, pad.seat_of(key), pad.may_write(key), why_not)

    def _listed_for(self, guest: Guest) -> PadsListed:
        """Their own unfinished ones and then others' that are in use, each the latest first."""
        in_use_since, name = time.time() - IN_USE_SECONDS, likeness(guest.name)
        listed = []
        for stored in (it for it in self._pads.held.values() if not it.pad.finished):
            pad, is_theirs = stored.pad, _is_theirs(stored.pad, guest.key, name)
            if is_theirs or stored.updated > in_use_since:
                names = tuple(player.name for player in pad.players)
                listed.append(PadSummary(pad.name, pad.id, names, pad.started, is_theirs))
        listed.sort(key=lambda it: (it.mine, it.started), reverse=True)
        return PadsListed(tuple(listed[:PADS_LISTED]))


def _is_theirs(pad: Scorepad, key: bytes, name: str) -> bool:
    plays = any(player.key == key or likeness(player.name) == name for player in pad.players)
    return plays or pad.may_write(key)
