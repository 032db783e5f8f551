"""Telling people how the evenings stand: members at each change, and others when they are free."""

from collections.abc import Mapping

from msgspec import structs

from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.stars import Stars
from carioca_protocol.standings.table import table_of
from carioca_protocol.wire.club_messages import (
    MAX_MEMBERS,
    DrawnTableInfo,
    EveningInfo,
    Evenings,
    MemberInfo,
)
from carioca_protocol.wire.parts import Named
from carioca_protocol.wire.standings import StandingsTable
from carioca_server.club.evening import Evening
from carioca_server.club.evenings import EveningsHeld
from carioca_server.tables.guest import Guest


class EveningNews:
    def __init__(self, evenings: EveningsHeld, online: Mapping[bytes, Guest]) -> None:
        self._evenings, self._online = evenings, online
        self._state: object = None  # all that the news depends on
        self._shared: list[tuple[Evening, Stars, EveningInfo]] = []  # alike for every reader
        self._told: dict[Guest, object] = {}  # who has had news, and of which state

    def tell(self, guest: Guest) -> None:
        """Unless they have heard it already."""
        has_heard = self._told.get(guest) is self._state
        had_news_before = guest in self._told  # and so must hear that no evening is left
        if not has_heard and (self._shared or had_news_before):
            self._told[guest] = self._state
            guest.tell(Evenings(tuple(self._for(guest.key, *each) for each in self._shared)))

    def forget(self, guest: Guest) -> None:
        self._told.pop(guest, None)

    def spread(self, lists: ClubLists) -> None:
        """See whether anything has changed, and tell everyone who has a part in an evening."""
        shown = self._evenings.shown()
        infos = list(map(self._without_standings, shown))
        organisers = [evening.organiser.key for evening in shown]
        present = [key in self._online for key in organisers]
        results = [dict(self._evenings.results[evening.id]) for evening in shown]
        state = infos, present, results, lists
        if state != self._state:
            self._state = state
            stars = [
                Stars.of_evening(lists, evening.record(), games)
                for evening, games in zip(shown, results, strict=True)
            ]
            self._shared = list(zip(shown, stars, infos, strict=True))
        members = [member.key for evening in shown for member in evening.members]
        for key in (*organisers, *members):
            if guest := self._online.get(key):
                self.tell(guest)

    def _without_standings(self, evening: Evening) -> EveningInfo:
        held = self._evenings
        index = {member.key: at for at, member in enumerate(evening.members)}
        return EveningInfo(
            name=evening.name,
            id=evening.id,
            organiser=Named(evening.organiser.name),
            rules=evening.rules.name,
            hands=evening.rules.hand_count,
            size=evening.size,
            rounds=evening.rounds,
            drawn=len(evening.drawn),
            ended=evening.ended,
            members=tuple(
                MemberInfo(it.name, held.attendance(evening, it), it.has_device)
                for it in evening.members
            ),
            tables=tuple(
                DrawnTableInfo(
                    name=table.name,
                    game_id=table.game_id,
                    members=tuple(index[key] for key in table.keys if key in index),
                    state=held.state_of(evening, table),
                    real_cards=table.real_cards,
                )
                for table in evening.tables
            ),
            standings=StandingsTable(),
            me=None,
            in_charge=False,
            organising=False,
            real_tables=evening.real_tables,
            unfinished=len(set(evening.record().games) - held.results[evening.id].keys()),
        )

    def _for(self, key: bytes, evening: Evening, stars: Stars, info: EveningInfo) -> EveningInfo:
        return structs.replace(
            info,
            standings=table_of(stars, MAX_MEMBERS, key),
            me=next((at for at, it in enumerate(evening.members) if it.key == key), None),
            in_charge=self._evenings.is_in_charge(key, evening),
            organising=key == evening.organiser.key,
        )
