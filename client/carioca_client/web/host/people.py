"""Everyone whom the host can choose from a list, and what the host can change about them.

A person is a guest of this gateway, or a key that has played on the server from a terminal. The
server's list of people says which keys are one person in the standings.
"""

import shutil
from functools import partial

from carioca_client.files.known_keys import copy_player_key, player_fingerprint
from carioca_client.files.preferences import Preferences
from carioca_client.presenter.host.desk import ListedPerson
from carioca_client.presenter.seam import host_actions
from carioca_client.web.guests.registry import GuestRecord
from carioca_client.web.guests.roster import Roster
from carioca_client.web.host.finished_games import FinishedGames, PastPlayer
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal
from carioca_protocol.system.people_file import declare_person
from carioca_protocol.wire.names import clean_player_name, likeness


class KnownPeople:
    def __init__(self, settings: GatewaySettings, roster: Roster, games: FinishedGames) -> None:
        self._hosted, self._roster, self._games = settings.hosted, roster, games
        self._linked: set[str] = set()  # those who were given a link, which may be spent by now

    def listed(self) -> tuple[ListedPerson, ...]:
        records = [record for record in self._roster.records.values() if not record.is_screen]
        people = [self._as_listed(record) for record in records if record.seen or record.has_sat]
        people += map(_from_a_terminal, self._terminal_players(records))
        return tuple(sorted(people, key=lambda it: (not it.is_here, -it.seen, it.id)))

    def seat_of(self, person_id: str) -> GuestRecord:
        """The record of someone whom a browser could be."""
        record = self._roster.records.get(person_id)
        if record is None or record.is_screen or record is self._roster.host.at_terminal:
            raise Refusal("host_person_gone")
        return record

    def new_link(self, record: GuestRecord) -> str:
        self._linked.add(record.id)
        return self._roster.registry.new_link(record.id)

    def answer_claim(self, order: host_actions.AnswerClaim) -> None:
        claim = self._roster.claims.with_code(order.code)
        if not order.person:
            claim.refused = True
        elif likeness((record := self.seat_of(order.person)).name) == likeness(claim.name):
            claim.granted = record.id
        else:
            raise Refusal("host_person_gone")

    def rename(self, order: host_actions.RenamePerson) -> None:
        name, record = clean_player_name(order.name), self._roster.records.get(order.person)
        taken = [person.name for person in self.listed() if person.id != order.person]
        taken += [each.name for each in self._roster.named(name) if each.is_screen]
        for other in taken:
            if likeness(other) == likeness(name):
                raise Refusal("host_name_taken", name=other)
        key = self._key_of(order.person)
        if record and record.is_owner:
            copy_player_key(record.name, name)  # this computer finds its players' keys by name
        self._declare(name, [key])
        if record:
            self._set_name(record, name)

    def merge(self, order: host_actions.MergePeople) -> None:
        """Both keys count as one person's from now on, and one of them goes on playing."""
        ids = order.person, order.other
        person = next((it for it in self.listed() if it.id == order.person), None)
        if person is None or order.person == order.other or self._hosted is None:
            raise Refusal("host_person_gone")
        keys = [self._key_of(each) for each in ids]
        records = [self._roster.records[each] for each in ids if each in self._roster.records]
        records.sort(key=self._reasons_to_stay, reverse=True)
        for record in records[1:]:
            if record.has_games:
                raise Refusal("host_merge_unfinished", name=record.name)
        if records and records[0].is_owner and records[0].name != person.name:
            copy_player_key(records[0].name, person.name)
        self._declare(person.name, keys)
        for record in records[1:]:
            self._absorb(record, into=records[0])
        for record in records[:1]:
            self._set_name(record, person.name)

    def renew_key(self, order: host_actions.RenewKey) -> None:
        """Replace a lost key. The person keeps their results, but not their unfinished games."""
        record, registry = self.seat_of(order.person), self._roster.registry
        if not registry.lacks_key(record):
            self._roster.keys_lost.discard(record.id)  # it has been put back
            return
        registry.make_key(record.id)
        lost, record.key = record.key, registry.fingerprint_of(record.id)
        record.table, record.has_games, record.is_expected = None, False, False
        self._roster.keys_lost.discard(record.id)
        self._roster.save(record)
        self._declare(record.name, [lost, record.key])

    def _as_listed(self, record: GuestRecord) -> ListedPerson:
        roster, guest = self._roster, self._roster.present.get(record.id)
        table = guest.session.table if guest else None
        past = self._games.players.get(self._fingerprint(record))
        return ListedPerson(
            id=record.id,
            name=record.name,
            plays_on="this_computer" if record.is_owner else "browser",
            is_host=record is roster.host.player,
            is_here=guest is not None,
            is_looking=guest is not None and guest.tabs.awake,
            is_playing=guest is not None and record.is_expected,
            table=table.name if table else "",
            seen=record.seen,
            has_games=record.has_games and record is not roster.host.at_terminal,
            finished_games=past.games if past else 0,
            has_link=record.id in self._linked and roster.registry.has_link(record.id),
            key_is_lost=record.id in roster.keys_lost,
        )

    def _terminal_players(self, records: list[GuestRecord]) -> list[PastPlayer]:
        players = self._games.players
        guests = {players[record.key].key for record in records if record.key in players}
        return [
            player for key, player in players.items() if key == player.key and key not in guests
        ]

    def _fingerprint(self, record: GuestRecord) -> str:
        if record.is_owner and not record.key:
            record.key = player_fingerprint(record.name)
        return record.key

    def _key_of(self, person_id: str) -> str:
        record = self._roster.records.get(person_id)
        if record and not record.is_screen:
            return self._fingerprint(record)
        if person_id not in self._games.players:
            raise Refusal("host_person_gone")
        return person_id

    def _declare(self, name: str, keys: list[str]) -> None:
        """Write in the server's list of people that these keys are one person, of that name."""
        if self._hosted:
            declare_person(self._hosted.folder, name, [key for key in keys if key])
            self._games.regroup()

    def _set_name(self, record: GuestRecord, name: str) -> None:
        preferences = Preferences.load()
        if record.is_owner and likeness(preferences.name) == likeness(record.name):
            preferences.name = name
            preferences.save()
        record.name = name
        self._roster.save(record)

    def _reasons_to_stay(self, record: GuestRecord) -> tuple[object, ...]:
        """Of two records that are merged, the one that goes on playing has the greater."""
        is_host = record is self._roster.host.player
        return is_host, record.id not in self._roster.keys_lost, record.has_games, record.seen

    def _absorb(self, record: GuestRecord, into: GuestRecord) -> None:
        """The record's folder is kept. Its browser gets nobody's cards, and must ask to come in."""
        roster = self._roster
        into.has_sat |= record.has_sat
        record.merged_into = into.id
        roster.shut_out(record)
        logs = roster.registry.folder_of(record.id) / "logs"
        target = roster.folder_of(into) / "logs"
        roster.disk(into).add(partial(shutil.copytree, logs, target, dirs_exist_ok=True))
        roster.drop(record)


def _from_a_terminal(player: PastPlayer) -> ListedPerson:
    return ListedPerson(
        id=player.key,
        name=player.name,
        plays_on="terminal",
        seen=player.last_played,
        finished_games=player.games,
    )
