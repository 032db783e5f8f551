"""Where a session connects, and what it will accept there."""

from dataclasses import dataclass

from carioca_client.net.address import Address

MOST_ADDRESSES = 4


@dataclass
class Destination:
    addresses: list[Address]  # of one server; the first that answers is used. Copies share it
    fingerprint: str | None = None  # None accepts the pinned key, or any on first contact
    password: str = ""
    pin_as: str | None = None  # for this computer's own server, whose port may change
    pins: bool = True  # whether the key is written down for next time
    searches: bool = True  # for the server on the LAN, should it stop answering

    def prefer(self, address: Address) -> None:
        self.addresses[:] = list(dict.fromkeys([address, *self.addresses]))

    def learn(self, announced: list[Address]) -> bool:
        """Take in where the server says that it is. True if that is news.

        A server on several networks may change one address and keep another that is out of reach.
        """
        before = [*self.addresses]
        still_first = before[:1] if before[0] in announced else []
        known = list(dict.fromkeys([*still_first, *announced, *before]))
        self.addresses[:] = known[:MOST_ADDRESSES]
        return self.addresses[0] != before[0] or set(self.addresses) != set(before)
