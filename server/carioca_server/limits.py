"""How much one client, one address and everyone together may ask of the server."""

from typing import Annotated

import trio
from msgspec import Meta, Struct

from carioca_protocol.system.token_bucket import TokenBucket

Amount = Annotated[int, Meta(ge=1, le=10**9)]


class Limits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """docs/hosting.md lists them. A whole club behind one address fits under these."""

    connections: Amount = 12_000
    connections_per_address: Amount = 300
    new_connections_per_minute: Amount = 1_200  # for each address, as are the next two
    new_tables_per_minute: Amount = 120
    wrong_guesses_per_minute: Amount = 10  # of the password and of tables' codes
    tables: Amount = 5_000
    spectators: Annotated[int, Meta(ge=0, le=500)] = 50
    requests_per_minute: Amount = 600  # for each connection; moves that are accepted are free
    chats_per_minute: Amount = 20
    handshake_seconds: Amount = 10
    queued_bytes: Amount = 256 * 1024


class Allowance(TokenBucket):
    """A bucket that refills by the server's clock."""

    __slots__ = ()

    def __init__(self, per_minute: int) -> None:
        super().__init__(per_minute, trio.current_time)


class Origin:
    """One address, and what it has used."""

    def __init__(self, address: str, limits: Limits) -> None:
        self.address = address
        self.connections = 0
        self.new_connections = Allowance(limits.new_connections_per_minute)
        self.new_tables = Allowance(limits.new_tables_per_minute)
        self.guesses = Allowance(limits.wrong_guesses_per_minute)

    @property
    def is_idle(self) -> bool:
        allowances = self.new_connections, self.new_tables, self.guesses
        return not self.connections and all(each.is_full for each in allowances)
