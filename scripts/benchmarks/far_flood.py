"""What a flood of bad requests on the public listener costs a guest on the home network."""

import asyncio
import multiprocessing
import socket
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from scripts.benchmarks.timing import percentile_ms
from tests.support.http_guests import HttpGuest
from tests.support.phones import gateway_under, serving_page
from tests.support.players import LOOPBACK
from tests.support.processes import serving
from tests.support.server_process import SCRATCH, cpu_seconds

CALLERS = 200
ROUNDS = 4
ROUND_SECONDS = 3
PAUSE_SECONDS = 0.02
BAD_REQUESTS = (
    b"GET / HTTP/1.1\r\nHost: a\r\n\r\n" * 20,
    b"POST /invitation HTTP/1.1\r\nHost: a\r\nOrigin: %s\r\nContent-Length: 2\r\n\r\n{}",
    b"GET /log HTTP/1.1\r\nHost: a\r\nCookie: " + b"a=b; " * 5000 + b"\r\n\r\n",
    b"\0" * 1000,
)


def measure():
    """Rounds with and without the flood take turns, so that the machine's load falls on both."""
    SCRATCH.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=SCRATCH, ignore_cleanup_errors=True) as scratch,
        socket.socket() as deaf,
    ):
        deaf.bind((LOOPBACK, 0))
        origin = f"https://{LOOPBACK}:{deaf.getsockname()[1]}"
        with (
            serving(Path(scratch) / "server") as server,
            serving_page(Path(scratch), server, "--public-url", origin) as (web, address),
        ):
            port = int(address.rpartition(":")[2])
            return _compare(HttpGuest(port, secure=False, source=LOOPBACK), web, origin)


def _compare(guest, web, origin):
    guest.enter("Norte")
    waits, shares = {False: [], True: []}, {False: 0, True: 0}
    gateway, answered = gateway_under(web), multiprocessing.Value("i", 0)
    for is_flooded in (False, True) * ROUNDS:
        flood = multiprocessing.Process(target=_flood, args=(guest.port + 2, origin, answered))
        if is_flooded:
            flood.start()
        cpu, ends = cpu_seconds(gateway), time.monotonic() + ROUND_SECONDS
        while time.monotonic() < ends:
            waits[is_flooded].append(_time_a_tap(guest))
            time.sleep(PAUSE_SECONDS)
        shares[is_flooded] += (cpu_seconds(gateway) - cpu) / ROUND_SECONDS / ROUNDS
        if is_flooded:
            flood.join()
    figures = {"bad_requests_a_second": round(answered.value / ROUNDS / ROUND_SECONDS)}
    for name, is_flooded in (("quiet", False), ("flooded", True)):
        figures[f"{name}_tap_to_scene_p50_ms"] = percentile_ms(waits[is_flooded], 0.5)
        figures[f"{name}_tap_to_scene_p95_ms"] = percentile_ms(waits[is_flooded], 0.95)
        figures[f"{name}_gateway_share_of_a_core"] = shares[is_flooded]
    return figures


def _time_a_tap(guest):
    was_open, began = guest.scene["page"] is not None, time.perf_counter()
    guest.send({"do": "ClosePage"} if was_open else {"do": "OpenPage", "name": "help"})
    guest.wait_for(lambda scene: (scene["page"] is not None) != was_open)
    return time.perf_counter() - began


def _flood(port, origin, answered):
    async def call(request):
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection(LOOPBACK, port)
                writer.write(request.replace(b"%s", origin.encode()))
                await reader.read()
                writer.close()
            answered.value += 1

    async def call_together():
        callers = [call(BAD_REQUESTS[number % len(BAD_REQUESTS)]) for number in range(CALLERS)]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*callers), ROUND_SECONDS)

    asyncio.run(call_together())
