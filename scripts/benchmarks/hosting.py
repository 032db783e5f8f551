"""A host's chores in a usual club's home, and in one ten times as large.

A tap on the host's page is timed by the CPU that the gateway's loop spends on it, since every
guest's move waits for that loop.
"""

import asyncio
import os
import resource
import shutil
import socket
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization

from carioca_client.files.saved_games import copy_log
from carioca_client.web.guests.registry import Registry, new_record
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.standings.copies import check
from carioca_protocol.system.home import private_folder
from scripts.benchmarks.standings import store_games
from scripts.benchmarks.web_guests import SEATS, Browser, open_table
from tests.support import host_page
from tests.support.dated_games import game_on
from tests.support.far_guests import FarGuest
from tests.support.http_guests import HttpGuest
from tests.support.phones import hosting_in_browser
from tests.support.players import LOOPBACK
from tests.support.processes import descendants, line_matching, run
from tests.support.results import fingerprint_of
from tests.support.server_process import SCRATCH
from tests.support.signed_games import SERVER_KEY, key_of

IDLE_SECONDS = 3
WEB_PORT = 27475  # below those that the system hands out, so the far guests' port is free too


class Size(NamedTuple):
    people: int
    games: int  # finished ones, of one hand each
    sleepers: int  # guests in mid-game, with their phones locked
    far_guests: int


SIZES = {"usual": Size(30, 200, 12, 3), "tenfold": Size(300, 2000, 120, 30)}


def measure():
    SCRATCH.mkdir(exist_ok=True)
    os.environ["BROWSER"] = "true"
    by_size = []
    for size in SIZES.values():
        with tempfile.TemporaryDirectory(dir=SCRATCH, ignore_cleanup_errors=True) as scratch:
            home = Path(scratch) / "home"
            fill_home(home, size)
            by_size.append(dict((*hosting(home, size), *copying(home))))
    return {"": " / ".join(SIZES)} | {
        work: " / ".join(f"{figures[work]:.2f}" for figures in by_size) for work in by_size[0]
    }


def fill_home(home, size):
    """As 0.2.0 would have left it: each guest has their key, and their own copy of each log."""
    names = [f"Socio {number}" for number in range(size.people)]
    registry = Registry(home / "web" / fingerprint(public_key(SERVER_KEY)))
    for name in names:
        record = new_record(name, "en", guest_id=name)
        record.format, record.seen = 1, time.time()
        registry.save(record)
        write_key(registry.folder_of(name) / "key.pem", key_of(name))
    games = []
    for seed in range(size.games):
        players = Random(seed).sample(names, SEATS)
        log = game_on("2026-06-14 20:00", players, seed)
        games.append((log, check(log).result))
        for name in players:
            copy_log(log, private_folder(registry.folder_of(name) / "logs"))
    two_keys_each = (f"{it}: {fingerprint_of(it)}, {fingerprint_of(f'{it} bis')}" for it in names)
    (private_folder(home / "server") / "people.txt").write_text("\n".join(two_keys_each))
    write_key(home / "server" / "server-key.pem", SERVER_KEY)
    store_games(home / "server", games)
    with closing(sqlite3.connect(home / "server" / "games.sqlite")) as database:
        database.executescript("DROP TABLE scorepads; PRAGMA user_version = 2")


def write_key(path, key):
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    path.write_bytes(key.private_bytes(*form, serialization.NoEncryption()))


def hosting(home, size):
    with HostsPage.opened(home) as page:
        yield "first start after 0.2.0, until the page shows, s", page.start_seconds
        began = time.perf_counter()
        page.open_from_menu("people", showing=" games")
        yield "the list of people meanwhile, s", time.perf_counter() - began
        wait_for_the_audit(home)
        before = page.loop_ms()
        asyncio.run(seat_and_fall_asleep(page.port, size.sleepers))
        yield "a guest arrives and sits, loop ms", (page.loop_ms() - before) / size.sleepers
    with HostsPage.opened(home) as page:
        yield "restart with the sleepers, until the page shows, s", page.start_seconds
        page.open_from_menu("phones", showing=f"{size.sleepers} have come in")
        yield "the same, loop ms", page.loop_ms()
        for work, spent in chores(page, size):
            yield f"{work}, loop ms", spent
        yield "a far guest comes in, loop ms", invite_from_afar(page, size.far_guests)
        began = time.perf_counter()
        page.type("people", until="== People ==")
        yield "the list of people in the terminal, s", time.perf_counter() - began


def wait_for_the_audit(home):
    with closing(sqlite3.connect(home / "server" / "games.sqlite")) as database:
        while database.execute("SELECT 1 FROM results WHERE result IS NULL").fetchall():
            time.sleep(0.2)


async def seat_and_fall_asleep(port, sleepers):
    for first in range(0, sleepers, SEATS):
        guests = [Browser(port, first + seat) for seat in range(SEATS)]
        await open_table(guests)
        for guest in guests:
            guest.close()


def chores(page, size):
    host = page.host

    def people():
        page.open_from_menu("people", showing="rename")
        host.act("OpenPage", name="host_people", subject=f":{size.sleepers}")
        host_page.page_with(host, " games")

    def rename():
        host.act("RenamePerson", person="Socio 1", name="Oeste")
        host_page.reply_with(host, "Oeste")

    def merge():
        host.act("OpenPage", name="host_merge", subject="Socio 2")
        host_page.page_with(host, "same_person")
        host.act("MergePeople", person="Socio 2", other="Socio 3")
        host_page.answer(host, "yes")
        host_page.reply_with(host, "one person")

    def link():
        host.act("GiveLink", person="Socio 4")
        host_page.link_shown(host)

    def mark():
        host_page.choose(host, "make_friendly")
        host_page.reply_with(host, "no longer counts")

    steps = {
        "the list of people": people,
        f"{IDLE_SECONDS} s with that list open": lambda: time.sleep(IDLE_SECONDS),
        "renaming": rename,
        "merging, in three taps": merge,
        "a link": link,
        "the list of games": lambda: page.open_from_menu("games_played", showing="Socio"),
        "a mark": mark,
    }
    for work, step in steps.items():
        before = page.loop_ms()
        step()
        yield work, page.loop_ms() - before


def invite_from_afar(page, guests):
    """The loop's time for each. The public address is a port of ours on which nothing listens."""
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        origin = f"https://{LOOPBACK}:{deaf.getsockname()[1]}"
        page.host.act("SetPublicAddress", address=origin)
        blocks = host_page.page_with(page.host, "does not answer")["blocks"]
        (shared,) = (block for block in blocks if block["block"] == "SharedLink")
        before = page.loop_ms()
        for number in range(guests):
            with closing(FarGuest(page.port + 2, origin, f"203.0.113.{1 + number}")) as guest:
                guest.accept(shared["address"])
                host_page.page_with(page.host, guest.enter(f"Lejos {number}").boot()["name"])
        return (page.loop_ms() - before) / guests


def copying(home):
    usb = home.with_name("usb")
    yield "backup, CPU-s", cpu_seconds_of(home, "carioca-server", "--backup", usb)
    restore = "carioca-server", "--restore", next(usb.iterdir())
    yield "restore over the same home, CPU-s", cpu_seconds_of(home, *restore)
    yield "export, CPU-s", cpu_seconds_of(home, "carioca", "games", "--export", usb / "games")
    shutil.rmtree(home)
    yield "restore on a new computer, CPU-s", cpu_seconds_of(home, *restore)


def cpu_seconds_of(home, *command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run(*command, home=home).check_returncode()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


class HostsPage:
    """`carioca host --browser`, with the host's own browser on it."""

    def __init__(self, process, link, began):
        address, _, token = link.partition("/link#")
        self._process, self.port = process, int(address.rpartition(":")[2])
        self.host = HttpGuest(self.port)
        self.host.post("/link", {"token": token})
        host_page.opened(self.host)
        self.start_seconds = time.perf_counter() - began
        # Workers are spawned too, but by the server and the gateway.
        children = Path(f"/proc/{process.pid}/task").glob("*/children")
        own = [int(pid) for listing in children for pid in listing.read_text().split()]
        self._gateway = next(pid for pid in own if "spawn_main" in descendants(process.pid)[pid])

    @classmethod
    @contextmanager
    def opened(cls, home):
        began = time.perf_counter()
        with hosting_in_browser(home, "--lang", "en", "--web-port", WEB_PORT) as (process, _, link):
            page = cls(process, link, began)
            with closing(page.host):
                yield page
            process.terminate()
            process.communicate()

    def loop_ms(self):
        """The CPU time of the gateway's main thread so far."""
        return int(Path(f"/proc/{self._gateway}/schedstat").read_text().split()[0]) / 1e6

    def open_from_menu(self, name, showing):
        host_page.choose(self.host, "host")
        self.host.wait_for(lambda scene: scene["page"] and scene["page"]["name"] == "host")
        host_page.choose(self.host, name, within="page")
        self.host.wait_for(lambda scene: scene["page"]["name"] != "host")
        host_page.page_with(self.host, showing)

    def type(self, line, until):
        print(line, file=self._process.stdin, flush=True)
        line_matching(self._process, f"({until})")
