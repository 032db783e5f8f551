"""A page in a real headless Chromium, driven through its debugging pipe."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET_FLAGS = [
    f"--disable-{feature}"
    for feature in ("gpu", "quic", "background-networking", "component-update", "sync")
]
_SETTLED = {"returnByValue": True, "awaitPromise": True}
_KEY_CODES = {"Escape": 27, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Tab:
    def __init__(self, process):
        self.events = []
        self._process, self._unread, self._calls, self._session = process, b"", 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._next()).get("id") != self._calls:
            pass
        return message["result"]

    def open(self, url, width=390, height=844, scripts=True):
        self.events.clear()
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call("Page.navigate", url=url)
        self.wait_for("Page.loadEventFired")

    def wait_for(self, method):
        while not self.happened(method):
            self._next()

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, **_SETTLED)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def click(self, selector):
        """With the mouse, so that a control which is hidden or covered is not reached."""
        found = f"document.querySelector({selector!r})"
        self.value(f"{found}.scrollIntoView({{block: 'center'}})")
        box = self.value(f"{found}.getBoundingClientRect().toJSON()")
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **middle)

    def press(self, key):
        pressed = {"key": key, "windowsVirtualKeyCode": _KEY_CODES[key]}
        for kind in ("rawKeyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, **pressed)

    def happened(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def _next(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read(2**16)
            assert more, "the browser has closed"
            self._unread += more
        raw, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(raw))
        return self.events[-1]


@contextmanager
def browser_tab(profile):
    flags = [
        "--headless",
        "--no-first-run",
        "--remote-debugging-pipe",
        f"--user-data-dir={profile}",
    ]
    flags += QUIET_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
    # Chromium wants its pipe on descriptors 3 and 4.
    command = ["sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 >/dev/null 2>&1', CHROMIUM, *flags]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Tab(process)
        finally:
            process.terminate()
