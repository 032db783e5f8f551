"""The real commands, and real browsers that tap what is on screen."""

import json
import os
import signal
import statistics

import pytest

from tests.support.phones import COARSE, encrypted, gateway_under, give_name, hosting_in_browser
from tests.support.processes import line_matching, outcome, run, started
from tests.support.tapping import Thumb, play_out

HAND = "[data-do=pick]"


@pytest.mark.parametrize(
    ("rules", "hands", "particular"),
    [
        pytest.param('extends = "chilena"', 9, "lay_down", id="chilena"),
        pytest.param('extends = "loca"\nhands = ["TT", "TE"]', 2, "discard", id="loca"),
        pytest.param('extends = "contract"\nhands = ["TT"]\ndeal = 10', 1, "pass", id="buying"),
    ],
)
def test_two_phones_a_terminal_and_a_bot_finish_a_game(
    new_phone, tmp_path, rules, hands, particular
):
    (tmp_path / "casa.toml").write_text(rules)
    table = ("--table", "mesa", "--players", 4, "--bots", 1, "--rules", tmp_path / "casa.toml")
    with hosting_in_browser(tmp_path / "host", *table) as (_, server, link):
        host, guest = new_phone(**COARSE), new_phone(**COARSE, locale="es-CL")
        host.goto(link)
        host.wait_for_selector("body[data-place=waiting_room]")
        guest.goto(encrypted(link.partition("/link")[0]))
        give_name(guest, "Sur")
        guest.tap("[data-do=join]")  # the second tap, and they are seated
        guest.wait_for_selector("body[data-place=waiting_room]")
        seat = (server, "--name", "Este", "--table", "mesa", "--autoplay", "medium")
        with started("carioca-client", *seat, home=tmp_path / "terminal") as terminal:
            thumbs = [Thumb.on(host), Thumb.on(guest)]
            play_out(*thumbs)
            assert outcome(terminal).returncode == 0
        with guest.expect_download() as download:
            guest.tap("a[href^='/log']")
        download.value.save_as(log := tmp_path / download.value.suggested_filename)

    audit = json.loads(run("carioca", "audit", "--json", log, home=tmp_path / "other").stdout)
    assert (audit["verdict"], audit["confirmed"], len(audit["scores"])) == ("valid", True, hands)
    for folder in ("host/logs", "terminal/logs"):
        assert [path.read_bytes() for path in (tmp_path / folder).iterdir()] == [log.read_bytes()]
    assert particular in [tap for thumb in thumbs for tap in thumb.taps]
    turns = [turn for thumb in thumbs for turn in thumb.turns()]
    assert ["draw", "pick", "discard"] in turns
    assert hands < 9 or statistics.median(map(len, turns)) == 3
    assert [path.read_text() for path in tmp_path.glob("host/web/*/console.txt")] == [""]


def test_a_seat_outlasts_a_reload_a_second_tab_lost_wifi_and_a_killed_gateway(new_phone, tmp_path):
    flags = ("--browser", "--name", "Norte", "--bots", 1, "--bot-delay", 0, "--rules", "corta")
    with started("carioca", "play", *flags, home=tmp_path) as play:
        page = new_phone(**COARSE)
        page.goto(line_matching(play, r"(http://127\.0\.0\.1:\d+/link#\S+)"))
        page.wait_for_selector("body[data-place=game]")
        thumb = Thumb.on(page)

        def draw_during(mishap, recovery):
            play_out(thumb, stop_before=("draw", "take"))
            before = page.locator(HAND).count()
            mishap()
            page.press("[data-do=draw]", "Enter")
            recovery()
            drawn, sure = "body[data-phase=play][data-link=up]", "[data-do=yes]:visible"
            page.wait_for_selector(f"{drawn}, {sure}")
            if page.locator(sure).count():  # the discard would have completed the contract
                page.press(sure, "Enter")
            page.wait_for_selector(drawn)
            assert page.locator(HAND).count() == before + 1

        draw_during(lambda: os.kill(gateway_under(play), signal.SIGKILL), lambda: None)
        wifi_lost = page.context.set_offline
        draw_during(lambda: wifi_lost(True), lambda: wifi_lost(False))
        cards = cards_of(page)
        page.reload()
        assert cards_of(page) == cards
        tab = page.context.new_page()
        tab.goto(page.url)
        assert cards_of(tab) == cards
    assert list(tmp_path.glob("web/*/guests/*/key.pem")) == []  # it is the computer's own player


def cards_of(page):
    page.wait_for_selector(HAND)
    return sorted(page.eval_on_selector_all(HAND, "all => all.map(it => it.dataset.card)"))
