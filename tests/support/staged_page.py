"""The page in Chromium with no gateway: the test carries scenes and actions across, in step."""

import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import msgspec

from carioca_client import web
from carioca_client.presenter.places.at_game import turn_status
from carioca_client.presenter.seam.actions import Action
from carioca_client.presenter.seam.scene import Remark
from carioca_client.web.http.assets import Assets
from carioca_client.web.qr import qr_svg
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from tests.support.positions import card
from tests.support.screens import LocalTable

FOLDER = Path(web.__file__).parent / "page"
PHONE, SHORT_PHONE, SIDEWAYS = (360, 640), (360, 560), (640, 360)
SMALLEST, SMALLEST_SIDEWAYS = (320, 568), (568, 320)
TABLET, LAPTOP, TELEVISION = (768, 1024), (1366, 680), (1920, 1080)

_NO_NETWORK = """
if (!location.search) localStorage.clear();
window.sent = [];
window.answers = {};
window.vibrations = 0;
navigator.vibrate = () => ++window.vibrations;
const scenes = (signal) => new ReadableStream({
  start(pipe) {
    const write = (name, data) =>
      pipe.enqueue(new TextEncoder().encode(`event: ${name}\\ndata: ${data}\\n\\n`));
    window.stream = new EventTarget();
    stream.addEventListener("scene", ({ data }) => write("scene", data));
    const beats = setInterval(() => write("beat", "{}"), 500);
    signal.onabort = () => clearInterval(beats);
  },
});
window.fetch = async (path, { body, signal }) => {
  if (path === "/events") return { ok: true, body: scenes(signal) };
  if (path in answers) return Response.json(answers[path], { status: 403 });
  if (path === "/act") sent.push(JSON.parse(body).action);
  return new Response(null, { status: 204 });
};
"""
_SHOW = """async (data) => {
  const { files } = document.documentElement.dataset;
  await import(`${files}/app.js`);
  await (await import(`${files}/controls/tap_paint.js`)).tapPaint();
  stream.dispatchEvent(new MessageEvent("scene", { data }));
  await new Promise((drawn) => {
    const later = new MessageChannel();
    later.port1.onmessage = drawn;
    later.port2.postMessage(0);
  });
}"""
_HOLD_TIMERS = """(limit) => {
  const soon = setTimeout;
  window.timers = [];
  window.setTimeout = (it, ms) => (ms ? ms < limit && timers.push(it) : soon(it));
}"""
_MIDDLE = """(() => {
  const box = it.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
})()"""


class TouchTable(LocalTable):
    def status(self, options):
        return Remark(turn_status(self.words, options) if options else "…")


class _Files(SimpleHTTPRequestHandler):
    """The modules are served one by one, so that a test can import any of them."""

    def do_GET(self):
        name = self.path.removeprefix("/").partition("?")[0]
        self.send_response(200)
        self.send_header("content-type", self.guess_type(name or "index.html"))
        self.send_header("cache-control", "max-age=3600" if name else "no-store")
        self.end_headers()
        if name == "qr.svg":
            self.wfile.write(qr_svg(self.path))
        else:
            self.wfile.write((FOLDER.parents[1] / name).read_bytes() if name else self.server.index)

    def log_message(self, *_):
        pass


class StagedPage:
    def __init__(self, browser):
        self.errors, self.sent, self.table = [], [], None
        self.page = browser.new_page(has_touch=True)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.add_init_script(_NO_NETWORK)
        self._input, self._time = self.page.context.new_cdp_session(self.page), 0
        self._files = ThreadingHTTPServer(("127.0.0.1", 0), _Files)
        self._files.assets = Assets(FOLDER)
        self._files.assets.prefix = "/web/page"
        self._files.assets.script = 'import "/web/page/main.js";'
        threading.Thread(target=self._files.serve_forever, daemon=True).start()

    def close(self):
        self.page.close()
        self._files.shutdown()
        self._files.server_close()

    def open(self, size=PHONE, name="Norte", language="en", scheme="light", motion="reduce"):
        self.words = words = Words(language, Medium.TOUCH)
        boot = {
            "language": language,
            "languages": {"es": "Español", "en": "English"},
            "labels": words.area("page"),
            "drawn": words.area("drawn"),
            "name": name,
            "far": False,
            "password": True,
            "address": "http://127.0.0.1:7475",
            "notices": {"trust": words.say("web.trust"), "unencrypted": None},
        }
        values = {"language": language, "labels": boot["labels"], "boot": boot}
        self._files.index = self._files.assets.render("index.html", **values).plain
        self.sent, self.table = [], None
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.emulate_media(color_scheme=scheme, reduced_motion=motion)
        self.page.goto(f"http://127.0.0.1:{self._files.server_port}/")
        return self

    def reload(self):
        """Unlike `open`, this keeps what the browser has stored."""
        self.page.goto(f"http://127.0.0.1:{self._files.server_port}/?again")

    def set_text_size(self, percent):
        sizes = {"standard": 16 * percent // 100}
        self._input.send("Page.setFontSizes", {"fontSizes": sizes})

    def force_dark(self, forced):
        """As Samsung's browser does, whatever the page says of its colour schemes."""
        self.page.evaluate("document.querySelector('meta[name=color-scheme]')?.remove()")
        self._input.send("Emulation.setAutoDarkModeOverride", {"enabled": forced})

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.settle()

    def settle(self):
        """Wait for a frame, in which whatever follows its own size is laid out."""
        self.page.evaluate("new Promise(it => requestAnimationFrame(() => setTimeout(it)))")

    def show(self, scene):
        self.page.evaluate(_SHOW, msgspec.json.encode({"stamp": "", "scene": scene}).decode())

    def enter(self, name, answers):
        """Send the name form. `answers` has what the gateway replies, by path."""
        self.page.evaluate("it => Object.assign(answers, it)", answers)
        self.page.fill("input[name=name]", name)
        self.page.press("input[name=name]", "Enter")
        self.settle()

    def hold_timers(self, shorter_than_ms):
        """They gather in `timers`. Longer ones are dropped, and those with no delay still run."""
        self.page.evaluate(_HOLD_TIMERS, shorter_than_ms)

    def sit_at(self, hand, **settings):
        """Seat 0 of a position, through a real presenter."""
        self.table = TouchTable(hand, self.words, **settings)
        self.relay()
        return self.table

    def relay(self):
        for fields in self.page.evaluate("sent.splice(0)"):
            self.sent.append(action := msgspec.convert(fields, Action))
            if self.table:
                self.table.presenter.act(action)
        if self.table:
            self.table.presenter.changed()
            self.show(self.table.presenter.scene())

    def middle(self, selector):
        *_, last = self.each(f"{selector}:visible", _MIDDLE)
        return last

    def box(self, selector):
        return self.each(selector, "it.getBoundingClientRect().toJSON()")[-1]

    def tap(self, *selectors, after=1.0):
        """With a finger, `after` that many seconds by the event's own clock."""
        for selector in selectors:
            self.tap_at(self.middle(selector), after)

    def tap_at(self, point, after=1.0):
        self._time = self._time + after if after < 1 else max(self._time, time.time()) + after + 0.1
        self._touch("touchStart", point)
        self._touch("touchEnd")
        self.relay()

    def drag(self, start, end, ending="touchEnd"):
        """Each end is a selector or a point."""
        start, end = (self.middle(it) if isinstance(it, str) else it for it in (start, end))
        self._time = max(self._time, time.time()) + 1
        self._touch("touchStart", start)
        for share in (0.3, 0.6, 1):
            self._time += 0.2
            self._touch("touchMove", {it: start[it] + (end[it] - start[it]) * share for it in "xy"})
        self._time += 0.2
        self._touch(ending)
        self.relay()

    def _touch(self, kind, *points):
        event = {"type": kind, "touchPoints": list(points), "timestamp": self._time}
        self._input.send("Input.dispatchTouchEvent", event)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.relay()

    def each(self, selector, expression):
        """An expression in `it`, for each element."""
        return self.page.locator(selector).evaluate_all(f"all => all.map(it => {expression})")

    def text(self, selector):
        return " ".join(self.each(selector, "it.textContent")).replace("\ufe0e", "")


def do(name):
    return f'[data-do="{name}"]'


def held(name):
    return f'[data-do="pick"][data-card="{card(name)}"]'


def meld(index):
    return f'[data-meld="{index}"]'
