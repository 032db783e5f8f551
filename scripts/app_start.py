"""Times `carioca app` from the click until its page is drawn, in a browser that is already open.

Run it as `python -m scripts.app_start`. It needs the `browsers` extra and Chromium.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.app import ON_LOOPBACK, Computer
from tests.support.phones import launched

RUNS = 7
NAME_FORM, SEATED = "input[name=name]", "body[data-place=waiting_room]"


def seconds_until(selector, computer, page, *flags):
    page.goto("about:blank")
    start = time.perf_counter()
    with computer.clicked(*ON_LOOPBACK, *flags):
        page.goto(computer.next_opened(), wait_until="commit")
        page.wait_for_selector(selector, state="attached")
        return time.perf_counter() - start


def main():
    times = {
        "first start, to the name form": [],
        "later start, to the seat": [],
        "second click": [],
    }
    first, later, second = times.values()
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        for run in range(RUNS):
            computer, page = Computer(Path(folder, str(run))), browser.new_page()
            first.append(seconds_until(NAME_FORM, computer, page))
            time.sleep(1)  # for its processes to end
            later.append(seconds_until(SEATED, computer, page, "--name", "Norte"))
            time.sleep(1)
            page.goto("about:blank")
            with computer.clicked(*ON_LOOPBACK):
                page.goto(computer.next_opened())
                page.wait_for_selector(SEATED, state="attached")
                second.append(seconds_until(SEATED, computer, page))
            page.close()
    for name, seconds in times.items():
        print(f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print(f"load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
