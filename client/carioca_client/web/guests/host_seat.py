"""Which of a gateway's records are the host's, and which of them each of their browsers shows.

The host's own browser holds the token of the *screen*, a record of its own. Until the host adds a
phone, that token leads to the host's seat. From then on the phone has the seat, and the screen is
a spectator who follows it, so that the room sees the table and never the host's cards.
"""

from carioca_client.files.known_keys import player_fingerprint
from carioca_client.files.preferences import Preferences
from carioca_client.web.guests.registry import SCREEN_ID, GuestRecord, new_record
from carioca_client.web.settings import GatewaySettings
from carioca_client.words.wording import Words
from carioca_protocol.wire.names import file_safe


class HostSeat:
    def __init__(self, settings: GatewaySettings, records: dict[str, GuestRecord]) -> None:
        """It adds the host's records to `records`, if they are not there."""
        self._settings, self._records = settings, records
        self.in_browser: GuestRecord | None = None
        self.at_terminal: GuestRecord | None = None  # it only holds their name
        self.has_another_key = False  # than the last time that they hosted
        if settings.terminal_name:
            self.at_terminal = self._record_for(settings.terminal_name)
        if settings.owner:
            name = Words(settings.language).say("host.screen_name")
            screen = records.setdefault(SCREEN_ID, new_record(name, settings.language, SCREEN_ID))
            screen.password = settings.server.password
            if name := settings.owner.name or Preferences.load().name:
                self.take_name(name)

    @property
    def player(self) -> GuestRecord | None:
        """The host's own record, wherever they play."""
        return self.in_browser or self.at_terminal

    @property
    def awaits_a_name(self) -> bool:
        return self._settings.owner is not None and self.in_browser is None

    @property
    def is_on_a_phone(self) -> bool:
        """Whether a phone has the host's seat. Against bots alone, nobody is there to watch it."""
        has_a_phone = self.in_browser is not None and bool(self.in_browser.token_hash)
        return has_a_phone and self._settings.hosted is not None

    def take_name(self, name: str) -> GuestRecord:
        self.in_browser = self._record_for(name)
        return self.in_browser

    def has_powers(self, record: GuestRecord) -> bool:
        return record is self.in_browser or (record.is_screen and self._settings.owner is not None)

    def person_behind(self, holder: GuestRecord) -> GuestRecord | None:
        """Whose session is shown to the browser that has this record's token."""
        return self.in_browser if holder.is_screen and not self.is_on_a_phone else holder

    def _record_for(self, name: str) -> GuestRecord:
        """Find or make the record of this computer's player. Names that share a key are one."""
        owners = (record for record in self._records.values() if record.is_owner)
        record = next((it for it in owners if file_safe(it.name) == file_safe(name)), None)
        if record is None:
            record = new_record(name, self._settings.language)
            record.is_owner = True
            self._records[record.id] = record
        key = player_fingerprint(name)
        self.has_another_key, record.key = record.key not in ("", key), key
        record.name, record.password = name, self._settings.server.password
        return record
