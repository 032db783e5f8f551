"""How often each browser may do a thing. The server sees them all as one address."""

import math
import time
from collections.abc import Callable

from carioca_protocol.system.token_bucket import MINUTE, TokenBucket

FAR_PREFIX = "far:"  # goes before the address of whoever arrives on the public listener
FAR_SHARE = 1 / 4


def is_far_address(address: str) -> bool:
    return address.startswith(FAR_PREFIX)


class Rate:
    """So many uses a minute for `each` address, and so many for all of them `together`.

    Far addresses together have a quarter as many again, counted apart, so that nobody outside
    can use up what the home network needs.
    """

    def __init__(
        self, each: int, together: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._each, self._clock = each, clock
        self._near = TokenBucket(together, clock)
        self._far = TokenBucket(math.ceil(together * FAR_SHARE), clock)
        self._by_address: dict[str, TokenBucket] = {}
        self._tidied_at = clock()

    def allows(self, address: str) -> bool:
        own = self._by_address.get(address)
        return self._shared(address).has() and (own is None or own.has())

    def spend(self, address: str) -> bool:
        """Count one use, if it is allowed."""
        if not self.allows(address):
            return False
        self._forget_idle_addresses()
        self._by_address.setdefault(address, TokenBucket(self._each, self._clock)).spend()
        return self._shared(address).spend()

    def refund(self, address: str) -> None:
        """Take back one use."""
        self._shared(address).refund()
        if own := self._by_address.get(address):
            own.refund()

    def _shared(self, address: str) -> TokenBucket:
        return self._far if is_far_address(address) else self._near

    def _forget_idle_addresses(self) -> None:
        if self._clock() - self._tidied_at >= MINUTE:
            self._tidied_at = self._clock()
            self._by_address = {at: own for at, own in self._by_address.items() if not own.is_full}
