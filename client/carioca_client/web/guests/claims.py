"""Browsers that say they are someone whom the gateway knows, and wait for the host's word."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from carioca_client.web.guests.rates import Rate, is_far_address
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import likeness

CLAIM_SECONDS = 10 * 60
MOST_CLAIMS = 12  # from the home network, and as many again from far away


@dataclass(eq=False)
class Claim:
    name: str
    address: str
    code: str  # shown on both screens, so that the host knows which phone is asking
    secret: str = field(default_factory=secrets.token_urlsafe)  # only that browser has it
    made: float = field(default_factory=time.monotonic)
    granted: str | None = None  # the id of the person whom the host took it for
    refused: bool = False

    @property
    def is_far(self) -> bool:
        return is_far_address(self.address)


class Claims:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._claims: list[Claim] = []
        self._changed = changed
        self._asking = Rate(each=5, together=60)  # each one interrupts the host

    def waiting(self) -> list[Claim]:
        return [it for it in self._current() if it.granted is None and not it.refused]

    def open(self, name: str, address: str) -> Claim:
        """It takes the place of that browser's earlier claim to the same name."""
        if not self._asking.spend(address):
            raise Refusal("web_busy")
        asker = address, likeness(name)
        self._claims = [it for it in self._current() if (it.address, likeness(it.name)) != asker]
        if sum(it.is_far == is_far_address(address) for it in self.waiting()) >= MOST_CLAIMS:
            raise Refusal("web_busy")
        code = _new_code()
        while any(claim.code == code for claim in self._claims):
            code = _new_code()
        self._claims.append(Claim(name, address, code))
        self._changed()
        return self._claims[-1]

    def with_code(self, code: str) -> Claim:
        for claim in self.waiting():
            if claim.code == code:
                return claim
        raise Refusal("host_claim_gone")

    def with_secret(self, secret: str) -> Claim:
        for claim in self._current():
            if secrets.compare_digest(claim.secret.encode(), secret.encode(errors="replace")):
                return claim
        raise Refusal("web_claim_lapsed")

    def close(self, claim: Claim) -> None:
        self._claims.remove(claim)
        self._changed()

    def refuse_all(self, name: str) -> None:
        for claim in self._claims:
            if likeness(claim.name) == likeness(name):
                claim.granted, claim.refused = None, True

    def _current(self) -> list[Claim]:
        self._claims = [it for it in self._claims if time.monotonic() - it.made < CLAIM_SECONDS]
        return self._claims


def _new_code() -> str:
    return str(1000 + secrets.randbelow(9000))
