"""What the page costs a phone's link: the time to load it, and the bytes for each move."""

import tempfile
import time
from pathlib import Path

from scripts.benchmarks.timing import percentile_ms
from scripts.benchmarks.web import LOADS, STOPWATCH
from tests.support.http_guests import HttpGuest
from tests.support.phones import COARSE, PHONE, launched, serving_page
from tests.support.processes import serving
from tests.support.server_process import SCRATCH
from tests.support.slow_link import slow_link
from tests.support.tapping import Thumb, play_out

SLOW_NETWORK = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 0.75e6 / 8}
MOVES = 300
IDLE_SECONDS = 12
# A scene's moment changes with each move. Two that arrive in one scene count as one.
COUNT_MOVES = """() => {
  window.moments = new Set();
  new MutationObserver(() => moments.add(document.body.dataset.moment))
    .observe(document.body, { attributeFilter: ["data-moment"] });
}"""


def measure():
    SCRATCH.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=SCRATCH, ignore_cleanup_errors=True) as scratch,
        serving(Path(scratch) / "server", "--bot-delay", 0.1) as server,
        serving_page(Path(scratch), server) as (_, address),
        launched() as browser,
    ):
        guest = at_a_table(int(address.rpartition(":")[2]))
        context = browser.new_context(**PHONE, **COARSE, ignore_https_errors=True)
        context.add_cookies(
            [{"name": name, "value": it, "url": guest.origin} for name, it in guest.cookies.items()]
        )
        return loading(context.new_page(), guest.origin) | playing(context.new_page(), guest.port)


def at_a_table(port):
    """A guest with three bots and a turn clock, whose cookie a browser can take over."""
    guest = HttpGuest(port).enter("Norte")
    guest.act("CreateTable", name="mesa", rules="chilena")
    guest.wait_for(lambda scene: scene["place"] == "waiting_room")
    guest.act("ChangeSetting", setting="turn_clock", value="120")
    guest.act("SeatBots", level="medium", count=3)
    guest.act("StartGame")
    guest.wait_for(lambda scene: scene["decision"])
    guest.close()
    return guest


def loading(page, origin):
    page.add_init_script(STOPWATCH)
    tools, requests, times = page.context.new_cdp_session(page), [], []
    tools.send("Network.enable")
    tools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    tools.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_NETWORK})
    tools.on("Network.requestWillBeSent", lambda it: requests.append(it["request"]["url"]))
    for _ in range(LOADS):
        page.goto("about:blank")
        requests.clear()
        page.goto(origin)
        page.wait_for_function("() => Boolean(window.playable)")
        times.append(page.evaluate("window.playable") / 1000)
    made = [url for url in requests if url.startswith(origin) and not url.endswith("/here")]
    page.close()
    return {"uncached_load_to_table_p50_ms": percentile_ms(times, 0.5), "requests": len(made)}


def playing(page, port):
    """Counts all that reaches the phone over TCP: scenes, answers to taps, and TLS itself."""
    with slow_link(port) as link:
        page.goto(f"https://127.0.0.1:{link.port}")
        page.wait_for_selector("[data-do=pick]", state="attached")
        link.bytes_down = 0
        time.sleep(IDLE_SECONDS)
        idle, link.bytes_down = link.bytes_down, 0
        page.evaluate(COUNT_MOVES)
        play_out(Thumb.on(page), until=lambda: page.evaluate("moments.size") >= MOVES)
        return {
            "bytes_for_each_move": round(link.bytes_down / page.evaluate("moments.size")),
            "bytes_for_each_idle_second": round(idle / IDLE_SECONDS),
        }
