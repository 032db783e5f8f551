"""The page on a slow phone, and one gateway under a club's worth of guests."""

import asyncio
import os
import tempfile
import time
from pathlib import Path

from carioca_client.web.guests.registry import Registry
from scripts.benchmarks.timing import percentile_ms
from scripts.benchmarks.web_guests import Club
from tests.support.phones import PHONE, encrypted, gateway_under, give_name, launched, serving_page
from tests.support.processes import descendants, serving
from tests.support.server_process import SCRATCH, cpu_seconds, rss_kib
from tests.support.tapping import Thumb, play_out

CPU_SLOWED = 4
LOADS = 5
TAPS = 120

# Each fsync in a guest's folder that holds a file named "slow" takes a second.
SLOW_DISK = """
import os, pathlib, time
def fsync(descriptor, real=os.fsync):
    path = pathlib.Path(os.readlink(f"/proc/self/fd/{descriptor}"))
    if any((folder / "slow").exists() for folder in path.parents[:3]):
        time.sleep(1)
    real(descriptor)
os.fsync = fsync
"""
# A message posted from an animation frame is delivered once that frame has been painted.
STOPWATCH = """
const painted = (then) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => then(performance.now());
  channel.port2.postMessage(0);
});
window.times = { taps: [], draws: [] };
let drawnAt = null;
addEventListener("click", ({ timeStamp, target }) => {
  painted((now) => times.taps.push(now - timeStamp));
  drawnAt = target.closest("[data-do=draw]") && timeStamp;
}, true);
new MutationObserver(() => {
  if (!window.playable && document.querySelector("[data-do=pick], [data-do=enter]"))
    window.playable = new Promise(painted);
  if (drawnAt && document.body.dataset.phase === "play") {
    const since = drawnAt;
    painted((now) => times.draws.push(now - since));
    drawnAt = null;
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-phase"] });
"""


def measure(tables=25, seconds=30):
    SCRATCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=SCRATCH, ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        return on_a_slow_phone(folder / "phone") | under_load(folder / "club", tables, seconds)


def on_a_slow_phone(folder):
    with (
        serving(folder / "server", "--bot-delay", 0.3) as server,
        serving_page(folder, server) as (_, address),
        launched() as browser,
    ):
        context = browser.new_context(**PHONE, ignore_https_errors=True, device_scale_factor=2)
        context.add_init_script(STOPWATCH)
        page, sizes = context.new_page(), []
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
        tools.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))

        def load():
            page.goto(encrypted(address))
            page.wait_for_function("() => Boolean(window.playable)")
            return page.evaluate("window.playable") / 1000

        page.request.get(address)  # the gateway has started
        to_name = load()
        page.wait_for_load_state("networkidle")
        first_load = sum(sizes)
        give_name(page, "Norte")
        page.tap("[data-do=create]")
        page.click("[data-do=submit]", delay=600)
        for _ in range(3):
            page.locator("[data-do=bot]").first.click(delay=600)
        page.click("[data-do=start]")
        page.wait_for_selector("[data-do=pick]", state="attached")
        to_table = [load() for _ in range(LOADS)]
        thumb = Thumb.on(page)
        play_out(thumb, until=lambda: len(thumb.taps) >= TAPS)
        times = {key: [ms / 1000 for ms in it] for key, it in page.evaluate("times").items()}
    return {
        "first_load_kb": first_load / 1000,
        "slowed_first_load_to_name_form_ms": round(to_name * 1000),
        "slowed_uncached_load_to_hand_p50_ms": percentile_ms(to_table, 0.5),
        "slowed_tap_to_paint_p95_ms": percentile_ms(times["taps"], 0.95),
        "slowed_draw_to_card_painted_p95_ms": percentile_ms(times["draws"], 0.95),
    }


def under_load(folder, tables, seconds):
    """Beside the guests who are timed, one has a slow disk and asks for a hint at each move."""
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(SLOW_DISK)
    with serving(folder / "server") as server:
        os.environ["PYTHONPATH"] = str(folder)
        with serving_page(folder, server) as (web, address):
            del os.environ["PYTHONPATH"]
            gateway = gateway_under(web)

            async def run():
                club = Club(int(address.rpartition(":")[2]))
                await club.seat(tables)
                registry = Registry(next(folder.glob("web/*/guests")).parent)
                (registry.folder_of(registry.named(club.awkward.name)[0].id) / "slow").touch()
                cpu, began = cpu_seconds(gateway), time.monotonic()
                await club.play(seconds)
                busy = (cpu_seconds(gateway) - cpu) / (time.monotonic() - began)
                return {
                    "guests": len(club.timed),
                    "moves": len(club.waits),
                    "move_to_scene_p50_ms": percentile_ms(club.waits, 0.5),
                    "move_to_scene_p99_ms": percentile_ms(club.waits, 0.99),
                    "slow_disk_guests_move_p50_ms": percentile_ms(club.awkward_waits, 0.5),
                    "hints_given": club.hints,
                    "gateway_share_of_a_core": busy,
                    "gateway_mib": resident_mib([gateway]),
                    "all_its_processes_mib": resident_mib([web.pid, *descendants(web.pid)]),
                }

            return asyncio.run(run())


def resident_mib(pids):
    return round(sum(map(rss_kib, pids)) / 1024)
