"""The lobby's standings on a server with 20,000 games, and what they cost someone's moves."""

import os
import tempfile
import time
from contextlib import closing
from random import Random

import trio

from carioca_client.net.address import Address
from carioca_client.net.channel import Channel
from carioca_client.session import notices
from carioca_protocol.keys import SigningKey
from carioca_protocol.wire import requests
from carioca_protocol.wire.club_messages import ClubStandings
from carioca_protocol.wire.club_requests import AskStandings
from carioca_protocol.wire.terms import PING_SECONDS
from carioca_server.net.certificate import load_credentials
from carioca_server.storage.store import Store
from scripts.benchmarks.timing import percentile_ms
from tests.support.players import LOOPBACK, Player, short_rules
from tests.support.results import result, store_results
from tests.support.server_process import ServerProcess

GAMES = 20_000
PEOPLE = 500
SECONDS = 3
ASKS_A_SECOND = 20
SECONDS_TO_ARRIVE = 10


class TimedPlayer(Player):
    """Plays against a bot, game after game, and times each move until it is announced."""

    def __init__(self):
        super().__init__("Norte")
        self.waits, self._sent = [], None

    def move(self, move=None):
        super().move(move)
        self._sent = time.perf_counter()

    def _hear(self, notice):
        if self._sent and isinstance(notice, notices.Recorded):
            self.waits.append(time.perf_counter() - self._sent)
            self._sent = None
        if isinstance(notice, notices.LogSaved):
            self.session.send(requests.Rematch())
        super()._hear(notice)

    def slowest_ms(self):
        waits, self.waits = self.waits, []
        return f"{percentile_ms(waits, 0.5)} / {percentile_ms(waits, 0.99)}"


def stored_games():
    rng, first = Random(1), int(time.time()) - 600 * GAMES
    names = [f"Socio {number}" for number in range(PEOPLE)]
    return [
        result(first + 600 * number, **dict(zip(rng.sample(names, 4), (1, 2, 3, 4), strict=True)))
        for number in range(GAMES)
    ]


async def ask(channel):
    began = time.perf_counter()
    await channel.send(AskStandings())
    answer = None
    while not isinstance(answer, ClubStandings):
        with trio.move_on_after(PING_SECONDS) as waiting:
            answer = await channel.receive()
        if waiting.cancelled_caught:  # on a busy machine the server's worker can take long
            await channel.send(requests.Ping())
    assert answer.table.games >= GAMES
    return time.perf_counter() - began


async def asking(port):
    player, figures = TimedPlayer(), {}
    player.open(requests.Create("mesa", short_rules(), size=2, bots=("medium",)))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(player.connect, port)
        channel = await Channel.open(Address(LOOPBACK, port))
        await channel.log_in("Sur", SigningKey.generate(), "")
        figures["standings asked for as the server starts, s"] = await ask(channel)
        figures["a move meanwhile, ms: median / p99"] = player.slowest_ms()
        waits = []
        for _ in range(SECONDS * ASKS_A_SECOND):
            waits.append(await ask(channel))
            await trio.sleep(1 / ASKS_A_SECOND)
        figures["standings from then on, ms: median"] = percentile_ms(waits, 0.5)
        figures["standings from then on, ms: slowest"] = percentile_ms(waits, 1)
        figures["a move while they are asked for, ms: median / p99"] = player.slowest_ms()
        await trio.sleep(SECONDS)
        figures["a move while nobody asks, ms: median / p99"] = player.slowest_ms()
        channel.close()
        nursery.cancel_scope.cancel()
    return figures


async def asking_later(port):
    await trio.sleep(SECONDS_TO_ARRIVE)
    channel = await Channel.open(Address(LOOPBACK, port))
    with closing(channel):
        await channel.log_in("Sur", SigningKey.generate(), "")
        return {f"first standings {SECONDS_TO_ARRIVE} s after a restart, s": await ask(channel)}


def measure():
    server = ServerProcess("--bot-delay", "0")
    load_credentials(server.folder)  # a server will not take up games whose key it lacks
    with closing(Store(server.folder)) as store:
        store_results(store, stored_games())
    with tempfile.TemporaryDirectory() as home, server:
        os.environ["CARIOCA_HOME"] = home
        figures = trio.run(asking, server.port)
        figures["the server's memory, MiB"] = server.rss_kib() // 1024
        server.kill()
        server.start()
        return figures | trio.run(asking_later, server.port)
