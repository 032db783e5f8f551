"""What every table of one server shares."""

from collections.abc import Callable
from random import Random

from msgspec import Struct, field

from carioca_protocol.keys import SigningKey
from carioca_protocol.standings.results import GameResult
from carioca_server.console import Console
from carioca_server.limits import Limits
from carioca_server.storage.outbox import Outbox
from carioca_server.storage.setup import Setup
from carioca_server.storage.store import Store
from carioca_server.tables.thinkers import Thinkers
from carioca_server.tables.timers import Timers

# Told a table's number, set-up and result as its log is sealed. What it writes is in that commit.
OnSealed = Callable[[int, Setup, GameResult], None]


class Services(Struct, kw_only=True):
    key: SigningKey
    limits: Limits
    bot_delay: float
    console: Console
    store: Store
    outbox: Outbox
    timers: Timers
    thinkers: Thinkers
    on_sealed: list[OnSealed] = []
    rng: Random = field(default_factory=Random)  # for bots, never for a deal
