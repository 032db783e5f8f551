"""Many guests on one gateway, each over HTTPS from an address of its own, as the page would be."""

import asyncio
import re
import time
from contextlib import suppress
from itertools import count
from random import Random

import msgspec

from tests.support.http_guests import ANY_CERTIFICATE, HERE_SECONDS, USUAL_MOVES, usual_offer
from tests.support.players import table_name
from tests.support.scene_patches import patched

SEATS = 4
THINKING_SECONDS = (0.5, 2.5)


class Browser:
    def __init__(self, port, number):
        self.name = f"Puesto {table_name(number)}"
        self.scene, self.stamp, self.heard_at = None, "", 0
        self._port, self._source = port + 1, f"127.0.{1 + number // 250}.{1 + number % 250}"
        self._cookie, self._taps = "", count()
        self._news, self._one_at_a_time = asyncio.Condition(), asyncio.Lock()

    async def enter(self):
        self._link = await self._connect()
        head, _ = await self._ask("POST", "/enter", {"name": self.name})
        self._cookie = re.search("set-cookie: (.*?);", head)[1]
        _, page = await self._ask("GET", "/")
        files, language = (re.search(f'{it}="(.*?)"', page)[1] for it in ("data-files", "lang"))
        reader, self._stream = await self._connect()
        self._stream.write(self._request("POST", "/events", {"files": files, "language": language}))
        self._tasks = [asyncio.create_task(it) for it in (self._listen(reader), self._say_here())]
        await self.until(lambda scene: scene["place"] == "lobby")

    def close(self):
        for task in self._tasks:
            task.cancel()
        for writer in (self._link[1], self._stream):
            writer.transport.abort()

    async def act(self, action):
        tap = {"id": str(next(self._taps)), "stamp": self.stamp, "action": action}
        while " 503 " in (head := (await self._ask("POST", "/act", tap))[0]):
            pass
        assert " 204 " in head, head

    async def until(self, condition):
        async with self._news:
            await self._news.wait_for(lambda: self.scene and condition(self.scene))
        return self.scene

    async def _connect(self):
        options = {"ssl": ANY_CERTIFICATE, "local_addr": (self._source, 0), "limit": 2**20}
        return await asyncio.open_connection("127.0.0.1", self._port, **options)

    def _request(self, method, path, body=None):
        data, host = (
            msgspec.json.encode(body) if body is not None else b"",
            f"localhost:{self._port}",
        )
        head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: https://{host}\r\n"
        return (
            f"{head}Cookie: {self._cookie}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data
        )

    async def _ask(self, *request):
        reader, writer = self._link
        async with self._one_at_a_time:
            writer.write(self._request(*request))
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            length = re.search(r"content-length: (\d+)", head)
            return head, (await reader.readexactly(int(length[1]) if length else 0)).decode()

    async def _listen(self, reader):
        sent = None
        while line := await reader.readline():
            if line in (b"event: scene\n", b"event: change\n"):
                data = msgspec.json.decode((await reader.readline()).removeprefix(b"data: "))
                self.heard_at = time.perf_counter()
                sent = patched(sent, data) if b"change" in line else data
                self.scene, self.stamp = sent["scene"], sent["stamp"]
                async with self._news:
                    self._news.notify_all()

    async def _say_here(self):
        while True:
            await asyncio.sleep(HERE_SECONDS)
            await self._ask("POST", "/here", {})


async def open_table(guests, bots=0, **settings):
    """They all come in, and the first of them sets the table up and starts its game."""
    first = guests[0]
    for guest in guests:
        await guest.enter()
        entry = "CreateTable" if guest is first else "JoinTable"
        await guest.act({"do": entry, "name": first.name})
        await guest.until(lambda scene: scene["place"] == "waiting_room")
    for setting, value in settings.items():
        typed = "yes" if value is True else str(value)
        await first.act({"do": "ChangeSetting", "setting": setting, "value": typed})
        await asyncio.sleep(0.2)
        assert not first.scene["reply"], first.scene["reply"]
    if bots:
        await first.act({"do": "SeatBots", "level": "medium", "count": bots})
    await first.act({"do": "StartGame"})
    await first.until(lambda scene: scene["hand"])


def next_action(scene, moves):
    """The first of those kinds of move that is on offer, or a yes if it is being asked about."""
    if question := scene["question"]:
        return next(it for it in question["choices"] if not it["primary"])["action"]
    return usual_offer(scene, moves)["action"]


class Club:
    def __init__(self, port):
        self.waits, self.awkward_waits, self.hints = [], [], 0
        self.awkward, self.timed = Browser(port, 0), []
        self._port, self._random = port, Random(0)

    async def seat(self, tables):
        await open_table([self.awkward], bots=1)
        for table in range(tables):
            guests = [Browser(self._port, 1 + table * SEATS + seat) for seat in range(SEATS)]
            await open_table(guests)
            self.timed += guests

    async def play(self, seconds):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as playing:
                playing.create_task(self._play(self.awkward, self.awkward_waits))
                for guest in self.timed:
                    playing.create_task(self._play(guest, self.waits))
        for guest in (self.awkward, *self.timed):
            guest.close()

    async def _play(self, guest, waits):
        while True:
            await guest.until(lambda scene: scene["decision"])
            await asyncio.sleep(self._random.uniform(*THINKING_SECONDS))
            if guest is self.awkward:
                await guest.act({"do": "AskHint"})
                await guest.until(lambda scene: scene["decision"]["advice"])
                self.hints += 1
            before = guest.scene
            action = next_action(before, USUAL_MOVES)

            def answered(now, before=before):
                return now["moment"] != before["moment"] or (now["question"] and now is not before)

            began, acting = time.perf_counter(), asyncio.create_task(guest.act(action))
            await guest.until(answered)
            waits.append(guest.heard_at - began)
            await acting
