"""The plain port, as a phone sees it."""

import gzip
import re
from pathlib import Path

import pytest

from carioca_client.web.http.browsers import better_browser, browser_of

WEBKIT = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15"
BLINK = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 (KHTML, like Gecko)"
SAFARI = f"{WEBKIT} Version/18.1 Mobile/15E148 Safari/604.1"
CHROME = f"{BLINK} Chrome/131.0.0.0 Mobile Safari/537.36"


@pytest.mark.parametrize(
    ("agent", "browser"),
    [
        (SAFARI, "safari"),
        (f"{WEBKIT} Mobile/15E148", "safari"),
        (f"{WEBKIT} CriOS/131.0 Mobile/15E148 Safari/604.1", "chrome"),
        (f"{WEBKIT} FxiOS/133.0 Mobile/15E148 Safari/605.1.15", "firefox"),
        (CHROME, "chrome"),
        (f"{BLINK} SamsungBrowser/27.0 Chrome/125.0.0.0 Mobile Safari/537.36", "samsung"),
        ("Mozilla/5.0 (Android 14; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0", "firefox"),
        ("", "chrome"),
    ],
)
def test_a_browser_is_known_by_what_it_calls_itself(agent, browser):
    assert browser_of(agent) == browser


@pytest.mark.parametrize(
    ("agent", "better"),
    [
        (SAFARI, None),
        (CHROME, None),
        (f"{WEBKIT} CriOS/131.0 Mobile/15E148 Safari/604.1", None),
        (f"{WEBKIT} Mobile/15E148", "Safari"),
        (f"{WEBKIT} Mobile/15E148 Safari/604.1 [FBAN/FBIOS;FBAV/490.0]", "Safari"),
        (CHROME.replace("Android 14)", "Android 14; wv)"), "Chrome"),
        ("", None),
    ],
)
def test_a_browser_inside_an_app_is_known(agent, better):
    assert better_browser(agent) == better


def test_it_shows_that_browsers_taps_in_its_language_and_leads_to_the_next_port(served):
    phone = served.start().guest(secure=False)

    def taps(agent, languages, path="/"):
        page = phone.get(path, user_agent=agent, accept_language=languages).text
        assert f'href="https://127.0.0.1:{served.port + 1}/?language=' in page
        return re.findall('class="tap">(.*?)<', page)

    assert taps(SAFARI, "en-GB,es;q=0.8") == ["Show Details", "visit this website", "Visit Website"]
    assert taps(CHROME, "es-CL")[1] == "Continuar a 127.0.0.1 (no seguro)"
    assert taps(CHROME, "de, en;q=0.5")[0] == taps(CHROME, "es", "/?language=en")[0] == "Advanced"
    assert taps(SAFARI, "ja")[0] == "Mostrar detalles"


def test_nothing_of_a_game_is_served_in_clear_to_another_computer(served):
    guest = served.start().guest("Norte")
    phone = served.guest(secure=False)
    phone.cookies = guest.cookies
    assert "Norte" not in phone.get("/").text
    assert {phone.get(path).status for path in ("/events", "/log", "/replay")} == {404}
    assert {phone.post(path).status for path in ("/enter", "/act", "/link")} <= {404, 405}


def test_this_computer_plays_on_the_plain_port(served):
    guest = served.start().guest("Norte", secure=False, source="127.0.0.1")
    assert guest.scene["place"] == "lobby"


def test_with_no_encryption_phones_play_on_the_plain_port(served):
    guest = served.start(encrypted=False).guest("Norte", secure=False)
    assert guest.scene["place"] == "lobby"


def test_with_a_trusted_certificate_there_is_nothing_to_explain(served):
    phone = served.start(certified=("club.test",)).guest(secure=False)
    assert phone.get("/link").headers["location"] == f"https://club.test:{served.port + 1}/link"
    assert served.guest().get("/", host="club.test").status == 200


def test_the_page_carries_all_that_it_needs_in_under_100_kb(served):
    page = served.start().guest().get("/", accept_encoding="gzip")
    html = gzip.decompress(page.body).decode()
    assert [Path(it).name for it in re.findall('(?:href|src)="(/.*?)"', html)] == ["icon.svg"]
    assert (html.count("</script"), html.count("</style"), html.count("<!--")) == (2, 1, 0)
    assert "@import" not in html
    assert len(page.body) < 100_000
