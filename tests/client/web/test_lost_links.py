"""The page's link in a real browser: slow, hidden, or unable to come back."""

from carioca_client.web.guests.tabs import BrowserTabs
from carioca_client.web.http import guard
from tests.client.web.test_first_page import WEBKIT
from tests.support.browser import QUIET_FLAGS
from tests.support.far_guests import household
from tests.support.needs import needs_program
from tests.support.phones import COARSE, chromium, new_phone, phone_of
from tests.support.proxies import certificate_for_loopback, proxy
from tests.support.slow_link import slow_link

__all__ = ["chromium", "household", "new_phone"]

# Headless Chromium hides no tab by itself.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTIFIED = """async (count) => {
  for (let tries = 0; ; tries++) {
    const worker = await navigator.serviceWorker.getRegistration();
    const shown = (await worker?.getNotifications()) ?? [];
    if (shown.length === count || tries > 200) return shown.map((it) => it.title);
    await new Promise((resume) => setTimeout(resume, 50));
  }
}"""


def test_a_link_with_a_round_trip_of_1600_ms_reconnects(served, new_phone):
    guest, other = served.start().table("Norte", "Sur", aids="no")  # so the draw asks nothing
    with slow_link(guest.port) as link:
        page = phone_of(guest, new_phone(**COARSE), f"https://127.0.0.1:{link.port}")
        link.round_trip = 1.6
        link.cut()
        page.wait_for_selector("body[data-link=lost]")
        page.wait_for_selector("body[data-link=up]")
        page.press("[data-do=draw]", "Enter")
        other.wait_for(lambda scene: scene["moves"] and scene["moves"][-1]["kind"] == "draw")


def test_once_the_certificates_exception_lapses_the_page_offers_the_way_back(served, new_phone):
    guest, _ = served.start().table("Norte", "Sur")
    page = new_phone(**COARSE, ignore_https_errors=False)
    tools = page.context.new_cdp_session(page)
    tools.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    page.clock.install()
    phone_of(guest, page)
    tools.send("Security.setIgnoreCertificateErrors", {"ignore": False})
    with page.expect_event("requestfailed", lambda it: "ERR_CERT" in it.failure):
        served.start_gateway()
    assert page.locator("[data-do=way_back]").count() == 0
    page.clock.fast_forward(13_000)
    with page.expect_request(f"http://127.0.0.1:{served.port}/"):
        page.tap("[data-do=way_back]")


def test_a_hidden_tab_does_not_count_as_looking_and_its_turn_still_reaches_it(
    served, new_phone, monkeypatch
):
    first, second = served.start().table("Norte", "Sur")
    opened, add = [], BrowserTabs.add
    monkeypatch.setattr(BrowserTabs, "add", lambda *given: opened.append(given[0]) or add(*given))
    page = phone_of(second, new_phone(**COARSE))
    (tabs,) = opened

    def says(hidden):
        with page.expect_response(
            lambda it: it.url.endswith("/here") and it.request.post_data_json["looking"] != hidden,
            timeout=3000,  # sooner than it would say so anyway
        ):
            page.evaluate(SET_HIDDEN, hidden)
        return tabs.any_in_sight

    assert not says(hidden=True)
    first.move("draw")
    first.move("discard")
    page.wait_for_function("() => document.title.includes('Your turn!')")
    assert says(hidden=False)
    assert (page.title(), len(opened)) == ("Carioca", 1)


def test_a_browser_inside_an_app_is_first_told_to_leave_it(served, new_phone, monkeypatch):
    monkeypatch.setattr(guard, "is_this_computer", lambda connection: False)
    page = new_phone(user_agent=f"{WEBKIT} Mobile/15E148", ignore_https_errors=False)
    page.goto(address := f"http://127.0.0.1:{served.start().port}/link#token")
    assert page.inner_text("h1:visible") == "Open this page in Safari"
    assert page.inner_text("#address") == address
    page.tap("#stay")
    assert page.locator("#continue").is_visible()


def test_a_far_guest_in_another_tab_is_notified_of_their_turn(household, chromium, tmp_path):
    certificate = certificate_for_loopback(tmp_path)
    # A service worker needs a certificate that the whole browser trusts, and not only its page.
    flags = [*QUIET_FLAGS, "--ignore-certificate-errors"]
    with (
        proxy("nginx", tmp_path, certificate, household.far.port) as port,
        chromium.browser_type.launch(executable_path=needs_program("chromium"), args=flags) as own,
    ):
        household.reach_of(f"https://127.0.0.1:{port}")
        near, far = household.served.guest("Norte"), household.invited("Sur")
        near.act("CreateTable", name="mesa", rules="corta")
        near.wait_for(lambda scene: scene["place"] == "waiting_room")
        far.act("JoinTable", name="mesa")
        far.wait_for(lambda scene: scene["place"] == "waiting_room")
        page = phone_of(far, own.new_page(**COARSE, permissions=["notifications"]))
        page.evaluate(SET_HIDDEN, True)
        near.act("StartGame")
        if near.wait_for(lambda scene: scene["hand"])["decision"]:
            near.move("draw")
            near.move("discard")
        page.wait_for_function("() => document.title.includes('Your turn!')")
        assert page.evaluate(NOTIFIED, 1) == ["Your turn!"]
        page.evaluate(SET_HIDDEN, False)
        assert page.evaluate(NOTIFIED, 0) == []
