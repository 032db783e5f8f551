"""The people that a gateway knows, a folder each, and the one-time links that lead to them."""

import hashlib
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from carioca_client.files.saved_games import name_in_games
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import SigningKey, fingerprint, public_key
from carioca_protocol.system.catalogue import LANGUAGES
from carioca_protocol.system.home import replace_file, write_privately
from carioca_protocol.system.key_files import stored_key
from carioca_protocol.wire.names import is_clean, likeness
from carioca_protocol.wire.requests import Join

FORMAT = 2
LINK_MINUTES = 10
SCREEN_ID = "screen"
_LINK_BYTES = 12  # more would make a QR code too tall for a terminal
_RECORD_FILES = ("guest.json", "guest-copy.json")  # the second stands in if the first is damaged
_KEY_FILE = "key.pem"


class GuestRecord(msgspec.Struct, kw_only=True):
    """What the gateway stores about one person."""

    id: str
    name: str
    language: str
    format: int = 1  # the first format does not say
    key: str = ""  # its fingerprint, which outlives the key's file
    token_hash: str = ""  # of their browser's cookie
    far_token_hash: str = ""  # in its place, if their browser came by the public address
    came_from_far: bool = False  # so they have had the invitation, even if now signed out
    password: str | None = ""  # the server's, as this guest gave it; None once it was refused
    table: Join | None = None  # the way back to where they are
    name_at_table: str = ""  # what that table calls them, even if they are renamed meanwhile
    is_expected: bool = False  # they have a seat in a game in play, or a place in an evening
    has_games: bool = False  # unfinished ones
    has_sat: bool = False  # at any table, which makes the name theirs for good
    seen: float = 0  # when they last had a page open, to the minute or so
    is_owner: bool = False  # this computer's own player, whose key and logs are not kept here
    merged_into: str = ""  # the id of the record that stands for this person now

    @property
    def is_screen(self) -> bool:
        """Whether it is the host's own browser, which watches when the host is on a phone."""
        return self.id == SCREEN_ID

    @property
    def is_the_hosts(self) -> bool:
        """Whether it is a player of this computer's, or its screen, and so no guest."""
        return self.is_owner or self.is_screen

    def void_tokens(self) -> None:
        """No browser's cookie leads to this record any more."""
        self.token_hash = self.far_token_hash = ""


def new_record(name: str, language: str, guest_id: str = "") -> GuestRecord:
    guest_id = guest_id or secrets.token_hex(8)
    return GuestRecord(id=guest_id, name=name, language=language, format=FORMAT)


def token_hash(token: str, scheme: str) -> str:
    """The scheme is part of it, so a token that once crossed the network in clear opens no more."""
    return hashlib.sha256(f"{scheme} {token}".encode(errors="replace")).hexdigest()


class Registry:
    """Only the gateway's process writes the guests. Any process may write a link."""

    def __init__(self, folder: Path, language: str = LANGUAGES[0]) -> None:
        """`language` is for a guest whose own cannot be read."""
        self._guests, self._links = folder / "guests", folder / "links"
        self._language = language

    def folder_of(self, guest_id: str) -> Path:
        return self._guests / guest_id

    def records(self) -> list[GuestRecord]:
        found = (self._record(folder.name) for folder in sorted(self._guests.glob("*")))
        return [record for record in found if record and not record.merged_into]

    def named(self, name: str) -> list[GuestRecord]:
        return [record for record in self.records() if likeness(record.name) == likeness(name)]

    def save(self, record: GuestRecord) -> None:
        for name in _RECORD_FILES:
            write_privately(self.folder_of(record.id) / name, msgspec.json.encode(record))

    def delete(self, guest_id: str) -> None:
        shutil.rmtree(self.folder_of(guest_id), ignore_errors=True)

    def key(self, guest_id: str) -> SigningKey:
        """A key that is lost is never made again in silence: that would be another person."""
        path = self.folder_of(guest_id) / _KEY_FILE
        with suppress(Refusal, OSError):
            if path.exists():
                return stored_key(path)
        raise Refusal("web_key_lost")

    def fingerprint_of(self, guest_id: str) -> str:
        """Empty if their key is lost."""
        with suppress(Refusal):
            return fingerprint(public_key(self.key(guest_id)))
        return ""

    def lacks_key(self, record: GuestRecord) -> bool:
        return not (record.is_the_hosts or self.fingerprint_of(record.id))

    def make_key(self, guest_id: str) -> None:
        """If there is a damaged key, it is kept beside the new one."""
        path = self.folder_of(guest_id) / _KEY_FILE
        if path.exists():
            replace_file(path, path.with_suffix(".damaged"))
        stored_key(path)

    def new_link(self, guest_id: str) -> str:
        """The token of a one-time link to that guest, which replaces any earlier link."""
        token = secrets.token_urlsafe(_LINK_BYTES)
        write_privately(self._links / guest_id, token_hash(token, "link").encode())
        return token

    def linked_to(self, token: str) -> str | None:
        """The id of the guest that a link leads to, until it is spent or grows old."""
        for path in self._links.glob("*"):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > LINK_MINUTES * 60:
                    path.unlink()
                elif path.read_bytes() == token_hash(token, "link").encode():
                    return path.name
        return None

    def has_link(self, guest_id: str, newer_than: float = LINK_MINUTES * 60) -> bool:
        with suppress(FileNotFoundError):
            return time.time() - (self._links / guest_id).stat().st_mtime < newer_than
        return False

    def spend_link(self, guest_id: str) -> None:
        (self._links / guest_id).unlink(missing_ok=True)

    def _record(self, guest_id: str) -> GuestRecord | None:
        record = self._stored(guest_id) or self._rebuilt(guest_id)
        if record is None:
            return None
        record.id = guest_id
        if record.language not in LANGUAGES:
            record.language = self._language
        if record.format < FORMAT:
            self._upgrade(record)
        return record

    def _stored(self, guest_id: str) -> GuestRecord | None:
        for name in _RECORD_FILES:
            with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
                stored = (self.folder_of(guest_id) / name).read_bytes()
                record = msgspec.json.decode(stored, type=GuestRecord)
                if is_clean(record.name):
                    return record
        return None

    def _rebuilt(self, guest_id: str) -> GuestRecord | None:
        """A lost record, made again from its key and games. The host must let its browser in."""
        if not (key := self.fingerprint_of(guest_id)):
            return None
        name = name_in_games(self.folder_of(guest_id), key) or key[:4]
        return GuestRecord(id=guest_id, name=name, language=self._language)

    def _upgrade(self, record: GuestRecord) -> None:
        """Format 1 did not note who had sat down, but their games left folders."""
        left_folders = any(path.is_dir() for path in self.folder_of(record.id).glob("*"))
        record.has_sat = record.has_games or left_folders
        record.is_expected = record.has_games and record.table is not None
        record.key = self.fingerprint_of(record.id)
        if record.is_owner:  # this token was the computer's; now it would mean the host's phone
            record.token_hash = ""
        record.format = FORMAT
