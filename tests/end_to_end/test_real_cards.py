"""A scorepad in a real browser and a real terminal program, through a restart of the server."""

import subprocess
from urllib.parse import unquote

from tests.support.gateway_threads import served
from tests.support.phones import COARSE, give_name
from tests.support.processes import line_matching, started

__all__ = ["served"]


def test_a_hand_takes_a_tap_a_card_and_one_more(served, new_phone, tmp_path):
    served.start()
    address, flags = f"127.0.0.1:{served.server_port}", ("--name", "Norte", "--plain")
    with started("carioca-client", address, *flags, home=tmp_path, stdin=subprocess.PIPE) as norte:

        def type_line(line, answer):
            print(line, file=norte.stdin, flush=True)
            line_matching(norte, f"({answer})")

        type_line("scorepad Norte, Sur, Este", "Norte deals 12 cards each")
        sur = new_phone(**COARSE)
        sur.goto(f"http://127.0.0.1:{served.port}")
        give_name(sur, "Sur")
        sur.tap("[data-do=join]")
        for label in ("K", "K", "★"):
            sur.tap(f'[data-do=card_key][data-subject="{label}"]')
        type_line("points Este 0", "Este went out")
        sur.wait_for_selector('[data-subject="Este"] b')  # which must not undo Sur's taps
        sur.tap('[data-do=card_key][data-subject="7"]')
        assert sur.inner_text("[data-do=write_points]") == "Write 57 for Sur"
        sur.tap("[data-do=write_points]")
        line_matching(norte, r"(Sur 57 \(K K ★ 7\). Written by Sur)")

        served.start_server()
        line_matching(norte, "(connection dropped)")
        line_matching(norte, "(is back)")
        type_line("points Norte A 5", "Total +25 +57 +0")
        type_line("correct 1 Sur 47", "Total +25 +47 +0")
        type_line("finish", "Este won the game")
    shared = unquote(sur.get_attribute("[data-do=share]", "href"))
    assert shared.endswith("🥇 Este: 0\n🥈 Norte: 25\n🥉 Sur: 47\nPlayed with real cards.")
