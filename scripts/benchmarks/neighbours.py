"""How long a table under the hardest rules delays the moves of another, through one gateway."""

import asyncio
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from scripts.benchmarks.timing import percentile_ms
from scripts.benchmarks.web_guests import Browser, next_action, open_table
from tests.support.hard_rules import KNOWN
from tests.support.http_guests import held
from tests.support.phones import serving_page
from tests.support.processes import serving
from tests.support.server_process import SCRATCH

SECONDS = 25
THINKING_SECONDS = 0.03  # so that a stall of the gateway or the server always meets a move
GREEDY_MOVES = ("buy", "draw", "pass", "take", "discard")


async def play(guest, waits, hands_held):
    while True:
        await guest.until(lambda scene: scene["decision"])
        await asyncio.sleep(THINKING_SECONDS)
        before = guest.scene
        if not before["decision"]:
            continue
        hands_held.append(len(held(before)))
        action = next_action(before, GREEDY_MOVES)
        began, acting = time.perf_counter(), asyncio.create_task(guest.act(action))
        await guest.until(lambda now, before=before: now is not before)
        waits.append(guest.heard_at - began)
        await acting


async def beside(port, numbers, settings):
    """Four people who buy all that they can, and a bot, beside two people who are timed."""
    pair, buyers = ([Browser(port, next(numbers)) for _ in range(size)] for size in (2, 4))
    await open_table(pair, hands="Ere, Ere, Ere", max_turns=5000)
    await open_table(buyers, bots=1, **{"buys": "any"} | settings)
    waits, hands_held = [], []
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS), asyncio.TaskGroup() as playing:
            for guest in pair:
                playing.create_task(play(guest, waits, []))
            for guest in buyers:
                playing.create_task(play(guest, [], hands_held))
    for guest in (*pair, *buyers):
        guest.close()
    return {
        "moves": len(waits),
        "p50_ms": percentile_ms(waits, 0.5),
        "p99_ms": percentile_ms(waits, 0.99),
        "worst_ms": round(1000 * max(waits)),
        "most_cards_at_the_other_table": max(hands_held),
    }


def measure():
    SCRATCH.mkdir(exist_ok=True)
    figures, numbers = {}, count()
    tables = {"usual": {}} | {name: settings for name, (settings, _) in KNOWN.items()}
    for name, settings in tables.items():
        with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch:
            folder = Path(scratch)
            with serving(folder / "server") as server, serving_page(folder, server) as (_, address):
                port = int(address.rpartition(":")[2])
                measured = asyncio.run(beside(port, numbers, settings))
        figures |= {f"beside_{name}_{key}": value for key, value in measured.items()}
    return figures
