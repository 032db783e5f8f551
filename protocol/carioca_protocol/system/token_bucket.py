"""How often something may be done. The server and the gateway both limit their callers with it."""

from collections.abc import Callable

MINUTE = 60


class TokenBucket:
    """A number of uses that starts at a minute's worth, and refills steadily up to that."""

    __slots__ = ("_at", "_clock", "_left", "_per_minute")

    def __init__(self, per_minute: int, clock: Callable[[], float]) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._left = float(per_minute)
        self._at = clock()

    def has(self, amount: int = 1) -> bool:
        now = self._clock()
        refill = (now - self._at) * self._per_minute / MINUTE
        self._left, self._at = min(self._per_minute, self._left + refill), now
        return self._left >= amount

    def spend(self, amount: int = 1) -> bool:
        enough = self.has(amount)
        if enough:
            self._left -= amount
        return enough

    def refund(self) -> None:
        self._left = min(self._per_minute, self._left + 1)

    @property
    def is_full(self) -> bool:
        return self.has(self._per_minute)
