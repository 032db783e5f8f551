"""A far guest's browser, through a real proxy and a slow link that is cut, beside a local one."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.far_guests import three_free_ports
from tests.support.phones import COARSE, give_name, launched
from tests.support.processes import line_matching, run, started
from tests.support.proxies import certificate_for_loopback, proxy
from tests.support.slow_link import slow_link
from tests.support.tapping import Thumb, play_out

RULES = 'extends = "chilena"\nhands = ["T"]\ndeal = 3\nwild = ["2", "3"]\n'
CUTS_IN_PLAY = 4


@pytest.fixture(scope="module")
def chromium():
    """The whole browser, since its headless shell refuses notifications before anyone is asked."""
    with launched() as browser:
        yield browser


@pytest.mark.parametrize("kind", ["caddy", "nginx"])
def test_a_far_guest_finishes_a_game_beside_a_local_one(kind, new_phone, tmp_path, monkeypatch):
    (rules := tmp_path / "casa.toml").write_text(RULES)
    certificate = certificate_for_loopback(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with ExitStack() as running:
        link = running.enter_context(slow_link(round_trip=0.3))
        link.is_down = True  # until there is a proxy for it to lead to
        port = three_free_ports()
        flags = ("--host", "127.0.0.1", "--port", 0, "--web-port", port, "--name", "Norte")
        table = ("--table", "mesa", "--players", 2, "--rules", rules)
        public = ("--public-url", f"https://127.0.0.1:{link.port}")
        arguments = ("host", "--browser", *flags, *table, *public)
        host = running.enter_context(
            started("carioca", *arguments, home=tmp_path / "host", stdin=subprocess.PIPE)
        )
        hosts_link = line_matching(host, r"(http://\S+/link#\S+)")
        invitation = line_matching(host, r"(https://\S+/#\S+)")
        link.to_port = running.enter_context(proxy(kind, tmp_path, certificate, port + 2))
        link.is_down = False
        line_matching(host, "(does not answer|certificate|leads to this computer)")
        print("verify", file=host.stdin, flush=True)
        line_matching(host, "(leads to this computer)")

        near, far = new_phone(**COARSE), new_phone(**COARSE, locale="es-CL")
        near.goto(hosts_link)
        far.goto(invitation)
        give_name(far, "Sur")
        far.tap("[data-do=no_notify]")
        link.cut()
        far.press("[data-do=join]", "Enter")
        far.wait_for_selector("body[data-place=game]", state="attached")
        for _ in range(2):
            with far.expect_response("**/events"):
                link.cut()
        thumbs, cuts = [Thumb.on(near), Thumb.on(far)], 0

        def cut_after_each_move():
            nonlocal cuts
            moves = sum(tap in ("draw", "take", "discard", "lay_down") for tap in thumbs[1].taps)
            if cuts < min(moves, CUTS_IN_PLAY):  # the move, or its answer, is on its way
                cuts += 1
                link.cut()
            return all(thumb.done for thumb in thumbs)

        play_out(*thumbs, until=cut_after_each_move)
        download = far.request.get(far.locator("a[href^='/log']").evaluate("it => it.href"))
        assert download.ok, download.text()
        (log := tmp_path / "game.carioca").write_bytes(download.body())

    audit = json.loads(run("carioca", "audit", "--json", log, home=tmp_path / "other").stdout)
    assert (audit["verdict"], audit["confirmed"], len(audit["scores"])) == ("valid", True, 1)
    assert [path.read_text() for path in tmp_path.glob("host/web/*/console.txt")] == [""]
