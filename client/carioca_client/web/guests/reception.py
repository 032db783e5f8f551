"""How a browser becomes a person: by a new name, its token, the host's word or a one-time link.

A name is one person. It never finds a key by itself: only the host hands a person to a browser.
"""

import secrets
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from carioca_client.web.guests.claims import Claim
from carioca_client.web.guests.guesses import Guesses
from carioca_client.web.guests.rates import Rate, is_far_address
from carioca_client.web.guests.registry import GuestRecord, new_record, token_hash
from carioca_client.web.guests.roster import WRONG_PASSWORD, Roster
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import clean_player_name, likeness, tidy_name

MOST_RECORDS = 2000
LOGIN_SECONDS = 8
NAME_HELD_SECONDS = 24 * 3600  # for someone who never sat at a table


class Caller(NamedTuple):
    """The browser that a request came from."""

    address: str
    language: str
    holder: GuestRecord | None  # whose token it has
    may_change: bool = False  # its user has agreed that it will stop being that person


class Reception:
    def __init__(self, settings: GatewaySettings, roster: Roster) -> None:
        self._roster = roster
        self._password = settings.server.password.strip() if settings.knows_password else None
        self.wants_password = bool(self._password)
        self.guesses = Guesses()
        self._arrivals = Rate(each=40, together=600)

    def holder_of(self, token: str, scheme: str, address: str) -> GuestRecord | None:
        """Whose token it is. The host has no far token, so nobody far away is ever the host."""
        wanted, is_far = token_hash(token, scheme), is_far_address(address)
        for record in self._roster.records.values():
            if wanted == (record.far_token_hash if is_far else record.token_hash):
                return None if record is self._roster.host.at_terminal else record
        return None

    async def enter(self, typed_name: str, password: str, caller: Caller) -> GuestRecord:
        """Log in under a name. A browser that is known by that very name keeps its key."""
        name, password, holder = _name_from(typed_name), _as_typed(password), caller.holder
        if not self._arrivals.spend(caller.address):
            raise Refusal("web_busy")
        if holder and holder.is_screen and self._roster.host.awaits_a_name:
            self._check_free(name)
            self._roster.name_the_host(name)
            return holder
        with self._guessing(password, caller.address):
            if holder and not holder.is_screen and likeness(holder.name) == likeness(name):
                holder.password = password
                await self._log_in(holder, caller.address)
                return holder
            self._check_free(name, caller)
            self._ask_before_changing(caller, name)
            newcomer = new_record(name, caller.language)
            newcomer.password = password
            await self._register(newcomer, caller.address)
            return newcomer

    def claim(self, typed_name: str, password: str, caller: Caller) -> Claim:
        """Ask the host to let this browser be the person of that name."""
        name = _name_from(typed_name)
        with self._guessing(_as_typed(password), caller.address):
            people = [it for it in self._roster.named(name) if self._may_become(it, caller)]
        if not people:
            raise Refusal("web_claim_lapsed")
        self._ask_before_changing(caller, people[0].name)
        return self._roster.claims.open(people[0].name, caller.address)

    def outcome(self, secret: str, caller: Caller) -> GuestRecord | None:
        """The person whom a claim was granted, or None while the host has not answered."""
        claims = self._roster.claims
        claim = claims.with_secret(secret)
        if claim.granted is None and not claim.refused:
            return None
        claims.close(claim)
        record = self._roster.records.get(claim.granted or "")
        if record is None or not self._may_become(record, caller):
            raise Refusal("web_claim_refused", name=claim.name)
        return self._hand_over(record)

    def follow_link(self, token: str, caller: Caller) -> GuestRecord:
        roster = self._roster
        self.guesses.count(caller.address)
        record = roster.records.get(roster.registry.linked_to(token) or "")
        if record is None or (record.is_the_hosts and is_far_address(caller.address)):
            raise Refusal("web_link_used")
        self.guesses.refund(caller.address)
        holder = caller.holder
        stays_the_host = record.is_the_hosts and holder and roster.host.has_powers(holder)
        if holder is not record and not stays_the_host:
            self._ask_before_changing(caller, (roster.host.person_behind(record) or record).name)
        roster.registry.spend_link(record.id)
        return record if holder is record else self._hand_over(record)

    async def new_token(self, record: GuestRecord, scheme: str, caller: Caller) -> str:
        """A token for the browser's cookie, whose hash is on disk before it is returned.

        Any earlier one stops working, at home and far away: it may be in a lost phone.
        """
        if caller.holder and caller.holder is not record:
            self._sign_out(caller.holder)
        token = secrets.token_urlsafe(32)
        hashed, is_far = token_hash(token, scheme), is_far_address(caller.address)
        record.token_hash, record.far_token_hash = ("", hashed) if is_far else (hashed, "")
        record.came_from_far |= is_far
        if self._password is not None:  # it was given, or the host has vouched for them
            record.password = self._password
        self._roster.save_as_seen(record)
        await self._roster.disk(record).written()
        return token

    def leave(self, record: GuestRecord) -> None:
        """Sign someone out. Their key and games stay, unless they never sat at a table."""
        roster = self._roster
        if guest := roster.present.get(record.id):
            if guest.session.table and not guest.session.table.started:
                record.table, record.has_games = None, bool(guest.session.saved_games)
            guest.close(None)
        record.void_tokens()
        if record.has_sat or record.is_the_hosts:
            roster.save_as_seen(record)
        else:
            roster.forget(record)

    def _sign_out(self, record: GuestRecord) -> None:
        record.void_tokens()
        if record.id in self._roster.records:
            self._roster.save_as_seen(record)
        self._end_tabs(record, None)

    def _hand_over(self, record: GuestRecord) -> GuestRecord:
        """Close the person's other pages. The host's open again, to show the table."""
        self._end_tabs(
            record, None if self._roster.host.has_powers(record) else Refusal("web_moved")
        )
        return record

    def _end_tabs(self, record: GuestRecord, why: Refusal | None) -> None:
        person = self._roster.host.person_behind(record)
        if person and (guest := self._roster.present.get(person.id)):
            guest.tabs.end(why)

    def _may_become(self, record: GuestRecord, caller: Caller) -> bool:
        out_of_reach = record.is_owner and is_far_address(caller.address)
        return not (out_of_reach or record.is_screen or record is self._roster.host.at_terminal)

    def _ask_before_changing(self, caller: Caller, name: str) -> None:
        person = caller.holder and self._roster.host.person_behind(caller.holder)
        if person and not caller.may_change:
            raise Refusal("web_someone_else", current=person.name, name=name)

    @contextmanager
    def _guessing(self, password: str, address: str) -> Iterator[None]:
        """Count the password as a guess, unless the block ends without its being found wrong."""
        if self.wants_password and not password:
            raise Refusal("web_needs_password")
        for_the_server = self._password is None and not self._is_in_use(password)
        if password:
            self.guesses.count(address, for_the_server)
        if self._password and not secrets.compare_digest(
            self._password.encode(), password.encode()
        ):
            raise Refusal("web_wrong_password")
        wrong = False
        try:
            yield
        except Refusal as why:
            if wrong := why.code in WRONG_PASSWORD:
                self.wants_password = True
                raise Refusal("web_wrong_password" if password else "web_needs_password") from None
            raise
        finally:
            if password and not wrong:
                self.guesses.refund(address, for_the_server)

    def _is_in_use(self, password: str) -> bool:
        """Whether the server has let in, with that password, a guest who is still there."""
        roster = self._roster
        online = (roster.records[key] for key, it in roster.present.items() if it.session.online)
        return any(record.password == password for record in online)

    def _check_free(self, name: str, caller: Caller | None = None) -> None:
        """Refuses a name that is someone's, saying whether the caller may ask to be them."""
        roster = self._roster
        for record in roster.named(name):
            if self._is_a_passer_by(record) and time.time() - record.seen > NAME_HELD_SECONDS:
                roster.forget(record)
        for record in (namesakes := roster.named(name)):
            if caller and self._may_become(record, caller):
                raise Refusal("web_name_in_use", name=record.name)
        if namesakes:
            raise Refusal("web_name_reserved", name=namesakes[0].name)

    async def _register(self, record: GuestRecord, address: str) -> None:
        roster = self._roster
        if len(roster.records) >= MOST_RECORDS:
            self._forget_a_passer_by()
        record.seen = time.time()
        roster.records[record.id] = record
        try:
            roster.disk(record).add(partial(roster.registry.make_key, record.id))
            await roster.disk(record).written()
            record.key = roster.registry.fingerprint_of(record.id)
            if not record.key:
                raise Refusal("web_disk_full")
            await self._log_in(record, address)
        except BaseException:
            roster.forget(record)
            raise

    def _is_a_passer_by(self, record: GuestRecord) -> bool:
        """Whether it is someone who gave a name, never sat down, and has gone."""
        is_here = record.id in self._roster.present or record.is_expected
        return not (record.has_sat or record.is_the_hosts or is_here)

    def _forget_a_passer_by(self) -> None:
        passers_by = filter(self._is_a_passer_by, self._roster.records.values())
        if (oldest := min(passers_by, key=lambda record: record.seen, default=None)) is None:
            raise Refusal("web_full")
        self._roster.forget(oldest)

    async def _log_in(self, record: GuestRecord, address: str) -> None:
        guest = self._roster.guest(record, address)
        await guest.until(lambda: guest.session.online or guest.trouble, LOGIN_SECONDS)
        if not guest.session.online:
            why = guest.trouble
            guest.close(None)
            raise why if why and guest.was_dismissed else Refusal("web_unreachable")


def _name_from(typed: str) -> str:
    """A name that has to be tidied or shortened is first shown to its owner."""
    try:
        return clean_player_name(typed)
    except Refusal as why:
        tidied = tidy_name(typed)
        if why.code == "name_reserved" or not tidied:
            raise
        name = clean_player_name(tidied.name)
        if tidied.was_shortened:
            raise Refusal("web_name_shortened", name=name) from None
        raise Refusal("web_name_tidied", name=name) from None


def _as_typed(password: str) -> str:
    """A phone's keyboard adds a space after a word that it has completed."""
    return unicodedata.normalize("NFKC", password).strip()
