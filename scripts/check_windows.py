"""Use the installer in dist/ as a family would, under Wine: install, play, upgrade, uninstall.

Usage, as root on Debian 12: .venv/bin/python -m scripts.check_windows
It needs iproute2, Chromium and the `browsers` extra, and fetches Wine into build/ the first time.
Everything runs in network and process namespaces of its own, which end with it.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from carioca_client.web.ports import USUAL_PORT
from scripts.windows.installed import Installed, copies_of, pythons, running_programs, wait_until
from scripts.windows.wine import PATIENCE_SECONDS, Wine
from tests.support import http_guests
from tests.support.http_guests import USUAL_MOVES, HttpGuest, held
from tests.support.phones import launched

ROOT = Path(__file__).resolve().parent.parent
WINE = ROOT / "build" / "wine"
OWN_NAMESPACES = ("unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child")
INSIDE = "--inside-the-namespaces"
LAN_ADDRESS = "192.168.77.2"
NETWORK = (
    "link add wifi type veth peer name router",
    f"address add {LAN_ADDRESS}/24 dev wifi",
    *(f"link set {link} up" for link in ("lo", "wifi", "router")),
)
CARDS = "[data-do=pick]"


def offers_in(part):
    if isinstance(part, dict) and "action" in part:
        yield part
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from offers_in(each)


def choose(guest, name):
    """Take the offer of that name, as soon as there is one."""

    def found(scene):
        return next((offer for offer in offers_in(scene) if offer["name"] == name), None)

    assert guest.send(found(guest.wait_for(found))["action"]).status == 204


def reach(guest, *places):
    return guest.wait_for(lambda scene: scene["place"] in places)


class Evening:
    """Each step is named for what it shows, and begins where the one before it ended."""

    def __init__(self, app, installer, page):
        self.app, self.installer, self.page = app, installer, page
        # A second tab of the host's browser, which acts without looking for buttons.
        self.host = HttpGuest(USUAL_PORT, secure=False, source="127.0.0.1")

    def it_installs(self):
        app = self.app
        app.install(self.installer)
        assert app.is_listed()
        assert app.in_menu.exists()
        assert app.on_desktop.exists()
        for part in ("carioca", "python", "openssl", "trio"):
            assert list(app.folder.glob(f"licenses/{part}-*/*.txt")), part

    def the_shortcut_serves_the_page_with_no_console(self):
        self.page.goto(self.app.click(self.app.in_menu))
        self.page.fill("input[name=name]", "Norte")
        self.page.click("[data-do=enter]")
        self.page.wait_for_selector(f"figure:has(.qr):has-text('{LAN_ADDRESS}')")
        assert set(pythons()) == {"pythonw.exe"}
        assert "conhost.exe" not in running_programs()
        assert (self.app.data / "app" / "console.txt").exists()
        self._sit_as_host()

    def it_deals_a_hand_to_a_phone_and_an_expert(self):
        self.phone = HttpGuest(USUAL_PORT).enter("Sur")
        choose(self.phone, "join")
        reach(self.phone, "waiting_room")
        self.host.act("ChangeSetting", setting="hands", value="TT")
        self.host.act("SeatBots", level="expert")
        self.host.act("StartGame")
        self.page.wait_for_selector(CARDS)
        assert self.page.locator(CARDS).count() == 12

    def a_second_start_reopens_it(self):
        self.page.context.clear_cookies()
        self._open(self.app.click(self.app.on_desktop))
        self.page.wait_for_selector(CARDS)
        # Other Pythons come and go: the expert's worker starts at its first turn.
        wait_until(lambda: copies_of("carioca_client.cli.app") == copies_of("carioca_server") == 1)

    def hints_are_given_and_the_game_ends(self):
        hints = set()
        while self.host.scene["place"] != "game_over":
            for guest in (self.host, self.phone):
                guest.open()
                if not reach(guest, "game", "game_over")["decision"]:
                    continue
                if guest is self.host and not hints:
                    guest.act("AskHint")
                    hints.add(guest.wait_for(lambda scene: scene["reply"])["reply"]["tone"])
                guest.move(*USUAL_MOVES)
        assert hints == {"tip"}, hints
        assert "expert" not in self.app.console()  # named there only when its worker fails

    def the_game_is_replayed_and_audited(self):
        (self.game,) = wait_until(self._finished_games)
        self.page.goto(f"{self.host.origin}/replay?game={self.game}")
        self.page.wait_for_selector(".card")
        self._open(self.host.origin)
        (log,) = self.app.data.glob("logs/*")
        audit = json.loads(self.app.command("audit", "--json", self.app.windows_path(log)))
        assert (audit["verdict"], audit["confirmed"]) == ("valid", True), audit

    def a_backup_is_made(self):
        self.phone.close()
        self._sit_as_host()
        self.host.act("LeaveTable")
        reach(self.host, "lobby")
        self.host.act("FindBackups")
        choose(self.host, "make_backup")
        self.host.wait_for(lambda scene: any(it["name"] == "restore" for it in offers_in(scene)))

    def an_upgrade_over_a_running_copy_keeps_the_game_in_play(self):
        self.host.act("CreateTable", name="otra", rules="corta")
        reach(self.host, "waiting_room")
        self.host.act("SeatBots", level="medium")
        self.host.act("StartGame")
        cards = sorted(held(self.host.wait_for(lambda scene: scene["decision"])))
        stuck = self.app.start_python("-c", f"import time; time.sleep({2 * PATIENCE_SECONDS})")
        self._upgrade()
        assert stuck.wait(PATIENCE_SECONDS) != 0
        assert self.host.last_event()[0] == "closed"
        self._open(self.app.click(self.app.in_menu))
        assert sorted(held(self.host.wait_for(lambda scene: scene["hand"]))) == cards

    def the_backup_is_restored(self):
        self.host.act("FindBackups")
        choose(self.host, "restore")
        choose(self.host, "yes")
        self._open(self.app.opened())
        assert reach(self.host, "lobby", "waiting_room", "game")["place"] != "game"
        assert self._finished_games() == [self.game]

    def quitting_leaves_no_process(self):
        self.host.act("StopHosting")
        choose(self.host, "yes")
        wait_until(lambda: not pythons())
        assert "Traceback" not in self.app.console()

    def an_upgrade_changes_none_of_the_data(self):
        before = self._data()
        self._upgrade()
        assert self._data() == before

    def the_shortcut_command_makes_an_icon_that_works(self):
        self.app.in_menu.unlink()
        self.app.command("shortcut")
        self._open(self.app.click(self.app.in_menu))

    def uninstalling_a_running_copy_keeps_the_games(self):
        app = self.app
        app.uninstall()
        assert not pythons()
        assert not app.is_listed()
        assert [path for path in (app.folder, app.in_menu, app.on_desktop) if path.exists()] == []
        assert self._finished_games(on_linux=True) == [self.game]

    def _open(self, link):
        self.page.goto(link)
        self.page.wait_for_selector("body[data-link=up]", state="attached")
        self._sit_as_host()

    def _sit_as_host(self):
        self.host.cookies = {it["name"]: it["value"] for it in self.page.context.cookies()}
        self.host.open()
        self.host.wait_for(lambda scene: scene["place"] != "connecting")

    def _upgrade(self):
        stale = self.app.folder / "packages" / "carioca_client" / "of_an_older_version.py"
        stale.touch()
        self.app.install(self.installer)
        assert not stale.exists()
        assert not pythons()

    def _finished_games(self, on_linux=False):
        if on_linux:
            games = [sys.executable, "-m", "carioca_client", "games", "--json", "--data"]
            lines = subprocess.check_output([*games, self.app.data / "server"], text=True)
        else:
            lines = self.app.command("games", "--json")
        return [json.loads(line)["game_id"] for line in lines.splitlines()]

    def _data(self):
        return {path: path.read_bytes() for path in self.app.data.rglob("*") if path.is_file()}


def run_steps(installer, prefix):
    for command in NETWORK:
        subprocess.run(["ip", *command.split()], check=True)
    http_guests.PATIENCE = PATIENCE_SECONDS
    wine = Wine(WINE, prefix)
    wine.boot()
    app = Installed(wine)
    with launched() as browser:
        page = browser.new_page(locale="en")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        evening = Evening(app, installer, page)
        try:
            for name in (name for name in vars(Evening) if not name.startswith("_")):
                began = time.monotonic()
                getattr(evening, name)()
                print(f"{time.monotonic() - began:4.0f} s  {name.replace('_', ' ')}", flush=True)
        finally:
            print(app.console(), end="")


def main():
    if sys.argv[1:2] == [INSIDE]:
        return run_steps(*map(Path, sys.argv[2:]))
    installer = next(ROOT.glob("dist/Carioca-*-windows.exe"), None)
    if not installer:
        return "Run scripts/package windows first."
    with tempfile.TemporaryDirectory() as prefix:
        Wine(WINE, Path(prefix)).fetch()
        again = [sys.executable, "-m", __spec__.name, INSIDE, installer, prefix]
        return subprocess.call([*OWN_NAMESPACES, *again], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
