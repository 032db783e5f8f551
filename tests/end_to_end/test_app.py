"""`carioca app`, with no standard streams, used through browsers alone."""

import json
import re
import shutil
import socket
import subprocess
import time
from urllib.request import urlopen

import pytest

from carioca_client.cli import in_browser
from carioca_client.cli.main import main
from tests.support.app import ON_LOOPBACK, Computer, press
from tests.support.gateway_threads import served
from tests.support.phones import COARSE, encrypted, give_name
from tests.support.processes import COMMANDS, PATIENCE, descendants
from tests.support.tapping import Thumb, play_out
from tests.support.terminal import Terminal

__all__ = ["served"]

QUICK_RULES = """
extends = "chilena"
hands = ["T"]
deal = 3
jokers_per_deck = 4
jokers_per_meld = 2
wild = ["2", "3"]
"""


def cards_of(page):
    page.wait_for_selector("[data-do=pick]", state="attached")
    cards = page.locator("[data-do=pick]").evaluate_all("all => all.map(it => it.dataset.card)")
    return sorted(cards)


def open_host_page(page, section):
    press(page, "menu", "host", section)


def standings_on(computer):
    command = [COMMANDS / "carioca", "standings", "--export", "json"]
    done = subprocess.run(command, env=computer.environment, capture_output=True, check=True)
    return {person["name"]: person["games"] for person in map(json.loads, done.stdout.splitlines())}


def assert_gone(pids):
    deadline = time.monotonic() + PATIENCE
    while running := [pid for pid in pids if is_running(pid)]:
        assert time.monotonic() < deadline, running
        time.sleep(0.05)


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
            return ") Z " not in status.read()
    except OSError:
        return False


def quit_from(page, app):
    children = descendants(app.pid)
    open_host_page(page, "stop_hosting")
    press(page, "yes")
    assert app.wait(PATIENCE) == 0
    assert_gone(children)


def test_from_nothing_to_a_finished_game_and_on_through_a_backup_to_another_computer(
    tmp_path, new_phone
):
    old, new = Computer(tmp_path / "old"), Computer(tmp_path / "new")
    (tmp_path / "casa.toml").write_text(QUICK_RULES)
    everyone = laptop, *phones = [new_phone(**COARSE) for _ in range(3)]
    with old.clicked(*ON_LOOPBACK, "--rules", tmp_path / "casa.toml") as app:
        laptop.goto(link := old.next_opened())
        give_name(laptop, "Norte")
        assert laptop.get_attribute("body", "data-place") == "waiting_room"
        for phone, name in zip(phones, ("Sur", "Este"), strict=True):
            phone.goto(encrypted(link.partition("/link")[0]))
            give_name(phone, name)
            press(phone, "join")
            phone.wait_for_selector("body[data-place=waiting_room]", state="attached")
        with old.clicked(*ON_LOOPBACK) as second_click:
            laptop.goto(old.next_opened())
            assert second_click.wait(PATIENCE) == 0
        press(laptop, "start")
        play_out(*map(Thumb.on, everyone))
        for page in everyone:
            press(page, "rematch")
            page.wait_for_selector("body:not([data-place=game_over])", state="attached")
        cards = [cards_of(page) for page in everyone]
        open_host_page(laptop, "backups")
        press(laptop, "make_backup")
        laptop.wait_for_selector("[data-do=restore]")
        press(laptop, "continue")
        quit_from(laptop, app)
        for phone in phones:
            phone.get_by_text("The host has closed Carioca").wait_for()

    (backup,) = old.folder.glob("Documents/Carioca/carioca-*")
    shutil.copytree(backup, new.folder / "Desktop" / backup.name)
    with new.clicked(*ON_LOOPBACK) as app:
        laptop.goto(new.next_opened())
        give_name(laptop, "Norte")
        open_host_page(laptop, "backups")
        press(laptop, "restore", "yes")
        laptop.goto(link := new.next_opened())
        laptop.wait_for_selector("body[data-place]:not([data-place=connecting])", state="attached")
        for phone in phones:
            phone.goto(encrypted(link.partition("/link")[0]))
        assert [cards_of(page) for page in everyone] == cards
        play_out(*map(Thumb.on, everyone))
        assert [page.inner_text(".alarm") for page in everyone] == ["", "", ""]
        quit_from(laptop, app)
    assert standings_on(new) == {"Norte": 2, "Sur": 2, "Este": 2}
    assert "Traceback" not in old.console() + new.console()


def test_a_failure_to_start_is_shown_in_the_persons_language_with_where_the_details_are(tmp_path):
    computer = Computer(tmp_path, language="es_CL.UTF-8")
    (computer.home / "server").mkdir(parents=True)
    (computer.home / "server" / "server-key.pem").write_text("<b>torn")
    with computer.clicked(*ON_LOOPBACK) as app:
        with urlopen(computer.next_opened()) as answer:
            page = answer.read().decode()
        assert app.wait(PATIENCE) == 1
    details = computer.home / "app" / "console.txt"
    assert ("está dañada" in page, str(details) in page) == (True, True)
    assert "Traceback" in details.read_text()


def test_two_quick_clicks_make_one_host_whom_a_command_can_quit(tmp_path):
    computer = Computer(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:  # the server's port is another program's
        (computer.home / "server").mkdir(parents=True)
        (computer.home / "server" / "server.toml").write_text(f"port = {taken.getsockname()[1]}")
        flags = "--host", "127.0.0.1", "--web-port", 0
        with computer.clicked(*flags) as one, computer.clicked(*flags) as other:
            with urlopen(computer.next_opened().partition("/link")[0]) as answer:
                assert answer.status == 200
            while one.poll() is None and other.poll() is None:
                time.sleep(0.05)
            with computer.clicked("--quit") as quitting:
                assert [each.wait(PATIENCE) for each in (quitting, one, other)] == [0, 0, 0]
    assert len(computer.all_opened()) == 1


def test_flags_typed_while_it_is_open_are_said_to_change_nothing(tmp_path):
    computer = Computer(tmp_path)
    with computer.clicked(*ON_LOOPBACK, "--web-port", 0):
        computer.next_opened()
        with Terminal("carioca", "app", "--password", "domingo", **computer.environment) as typed:
            typed.wait_for("already open, so these options change nothing")
        with computer.clicked("--quit") as quitting:
            assert quitting.wait(PATIENCE) == 0


@pytest.fixture
def own_streams_kept(monkeypatch):
    monkeypatch.setattr("carioca_client.cli.app.write_streams_to", lambda folder: None)


@pytest.mark.usefixtures("own_streams_kept")
def test_with_no_page_open_and_no_game_it_ends_by_itself(monkeypatch):
    monkeypatch.setattr(in_browser, "IDLE_SECONDS", 1)
    assert main(["app", "--name", "Norte", *map(str, ON_LOOPBACK)]) == 0


def test_the_name_form_explains_blocked_cookies_a_tidied_name_and_a_known_one(served, new_phone):
    served.start({"password": "domingo"})
    address = served.guest().enter("Norte", password="domingo").origin
    blocked, phone = new_phone(), new_phone()
    blocked.add_init_script('Object.defineProperty(document, "cookie", {get: () => "", set() {}})')
    for page in (blocked, phone):
        page.goto(address)
        page.fill("input[name=name]", "Norte!")
        page.fill("input[name=password]", "domingo ")
        press(page, "show_password", "enter")
    blocked.get_by_text("blocks cookies").wait_for()
    phone.get_by_text('it became "Norte"').wait_for()
    assert phone.input_value("input[name=name]") == "Norte"
    assert phone.get_attribute("input[name=password]", "type") == "text"
    press(phone, "enter", "yes")
    assert re.fullmatch(r"\d{4}", phone.inner_text(".claim-code"))
    press(phone, "no")
    give_name(phone, "Sur")
