"""The host's powers in their terminal, whose process is not the gateway's."""

import json
import signal
from contextlib import closing

from carioca_protocol.system.home import home
from tests.support.host_page import opened
from tests.support.http_guests import HttpGuest
from tests.support.processes import run
from tests.support.terminal import ENTER, Terminal

HOST = ("host", "--host", "127.0.0.1", "--port", 0, "--bot-delay", 0, "--name", "Norte", "--plain")


def hosting(*flags):
    return Terminal("carioca", *HOST, *flags, columns=200, rows=150)


def test_the_host_approves_renames_and_finds_the_rules_as_last_played():
    with hosting() as host:
        port = int(host.wait_for(r"http://127\.0\.0\.1:(\d+)")[1])
        with closing(HttpGuest(port).enter("Sru")), closing(HttpGuest(port)) as new:
            asked = json.loads(new.post("/claim", {"name": "Sru"}).body)
            host.type(host.wait_for(r'Type "(accept \d+)"')[1], ENTER)
            host.wait_for(f"Does Sru have the number {asked['message']}")
            host.type("yes", ENTER)
            host.wait_for("Sru can come in now")
            assert new.post("/claim/outcome", {"token": asked["token"]}).status == 204
            host.type("people", ENTER)
            host.wait_for("(?s)One moment.*== People ==")
            host.type("rename Sru Sur", ENTER)
            opened(new).wait_for(lambda scene: "Sur" in str(scene["room"]))
            host.type("set joker 50", ENTER, "bot", ENTER)
            host.wait_for("Bot 1")
            host.type("start", ENTER)
            host.wait_for("Hand 1")
            host.type("quit", ENTER)
            host.wait_for("Still connected")
            host.process.send_signal(signal.SIGINT)
            assert "host has closed Carioca" in new.last_event()[1]["message"]
    assert (home() / "server" / "people.txt").read_text().startswith("Sur: ")
    with hosting("--table", "lunes", "--no-web") as host:
        host.wait_for(r"(?s)starts with the rules that you last played.*Rules: chilena\*")
        host.wait_for(r"(?i)joker.* 50")
        host.type("variants", ENTER)
        host.wait_for("The rules that you last played[.]")


def test_after_an_old_backup_the_host_is_told_what_it_lacks_and_still_hosts(tmp_path, monkeypatch):
    with hosting("--no-web") as host:
        host.wait_for("== Before the start ==")
        backup = tmp_path / "backup"
        assert run("carioca-server", "--backup", backup, home=home()).returncode == 0
    (old,) = backup.iterdir()
    (old / "home.zip").unlink()  # what is left is all that 0.2.0 kept
    monkeypatch.setenv("CARIOCA_HOME", str(tmp_path / "another"))
    restored = run("carioca-server", "--restore", old, home=home())
    assert (restored.returncode, "lacks those who play in a browser" in restored.stdout) == (
        0,
        True,
    )
    with hosting("--no-web") as host:
        host.wait_for("You can type")
        host.type("create", ENTER)
        host.wait_for("== Before the start ==")
