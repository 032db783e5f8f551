"""The real commands serving the page, and phone-sized browsers that tap what is on screen."""

import re
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.browser import QUIET_FLAGS
from tests.support.needs import needs_module, needs_program
from tests.support.processes import descendants, line_matching, started

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# The same layout with a sixteenth of the pixels, since painting them is most of what a game costs.
COARSE = {"device_scale_factor": 0.25}
PATIENCE_MS = 60_000
ON_LOOPBACK = ("--host", "127.0.0.1", "--web-port", 0)
_ADDRESS = r"(http://127\.0\.0\.1:\d+)$"


@contextmanager
def serving_page(home, server, *flags):
    """`carioca web` for that server: its process, which can be typed at, and the page's address."""
    arguments = ("web", server, *ON_LOOPBACK, *flags)
    with started("carioca", *arguments, home=home, stdin=subprocess.PIPE) as process:
        yield process, line_matching(process, _ADDRESS)


@contextmanager
def hosting_in_browser(home, *flags):
    """`carioca host --browser`: its process, the address for terminals, and the host's link."""
    usual = ("--port", 0, "--bot-delay", 0, "--name", "Norte", "--browser", *ON_LOOPBACK)
    with started("carioca", "host", *usual, *flags, home=home, stdin=subprocess.PIPE) as process:
        server = line_matching(process, r"carioca-client (\S+)")
        yield process, server, line_matching(process, r"(http://\S+/link#\S+)")


def gateway_under(process):
    """The id of the process that serves a command's page."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (
        found := [pid for pid, line in descendants(process.pid).items() if "spawn_main" in line]
    ):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found[0]


def encrypted(address):
    """The HTTPS address that goes with a plain one."""
    host, port = re.fullmatch(r"http://(.*):(\d+)", address).groups()
    return f"https://{host}:{int(port) + 1}"


@contextmanager
def launched(executable=None):
    playwright = needs_module("playwright.sync_api")
    executable = executable or needs_program("chromium", "chromium-browser")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=executable, args=QUIET_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@pytest.fixture(scope="module")
def chromium():
    """For a module only: while it lasts, Playwright's event loop holds the thread.

    The headless shell is the same engine without the browser around it, so it opens pages sooner.
    """
    with launched(shutil.which("chromium-headless-shell")) as browser:
        yield browser


@pytest.fixture
def new_phone(chromium):
    """Makes a Playwright page with cookies of its own. Any script error fails the test."""
    errors = []
    with ExitStack() as opened:

        def new_phone(**options):
            usual = {"locale": "en", "ignore_https_errors": True, "reduced_motion": "reduce"}
            context = opened.enter_context(chromium.new_context(**PHONE | usual | options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: errors.append(error.error))
            context.on(
                "console", lambda line: "Content Security" in line.text and errors.append(line)
            )
            return context.new_page()

        yield new_phone
    assert errors == []


def give_name(page, name):
    """One tap."""
    page.fill("input[name=name]", name)
    page.tap("[data-do=enter]")
    page.wait_for_selector("body[data-place]:not([data-place=connecting])", state="attached")


def phone_of(guest, page, origin=None):
    """Move an `HttpGuest` to a Playwright page, by giving it their cookies."""
    guest.close()
    origin = origin or guest.origin
    page.context.add_cookies(
        [{"name": name, "value": value, "url": origin} for name, value in guest.cookies.items()]
    )
    page.goto(origin)
    page.wait_for_selector("body[data-link=up]", state="attached")
    return page
