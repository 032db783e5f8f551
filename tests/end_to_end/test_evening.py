"""A club's evening with the real commands: ten terminals, four phones, and a `kill -9`."""

import json
import re
import socket
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import combinations

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from carioca_protocol.log.audit import audit_log
from tests.support.members import COMPASS
from tests.support.phones import COARSE, chromium, give_name, new_phone, serving_page
from tests.support.processes import line_matching, run, started
from tests.support.tapping import STUCK_SECONDS, Thumb
from tests.support.terminal import ENTER, LEFT, Terminal

__all__ = ["chromium", "new_phone"]

ROUNDS = 3
TYPISTS = 10
TEN_TURNS = 'extends = "chilena"\nhands = ["TT"]\ndeal = 7\nmax_turns = 10\n'


class Typist:
    """Someone at a terminal, who does what its status line says."""

    ANSWERS = (
        (r"\(yes/no\)", "yes"),
        (r"Rules: quick.*\n(?s:.*)Enter to go on", ""),
        ("Your turn", "draw"),
        ("You can lay down", "lay"),
        ("You have cards that fit", "add all"),
        ("Discard a card", LEFT),
    )

    def __init__(self, terminal):
        self.terminal, self._answered = terminal, None

    def screen(self):
        return self.terminal.wait_for("(?s).*")[0]

    def say(self, line, expected):
        self.terminal.type(line, ENTER)
        return self.terminal.wait_for(expected)

    def tap(self):
        screen = self.screen()
        answer = next((keys for shown, keys in self.ANSWERS if re.search(shown, screen)), None)
        if answer is None or screen == self._answered or not re.search("^ >$", screen, re.M):
            return False
        self._answered = screen
        self.terminal.type(answer, ENTER)
        self.terminal.wait_for(rf"\A(?!{re.escape(screen)}\Z)")
        return True


def play_until(people, condition):
    last_move = time.monotonic()
    while not condition():
        if [person for person in people if person.tap()]:
            last_move = time.monotonic()
        else:
            assert time.monotonic() - last_move < STUCK_SECONDS, [it.screen() for it in people]
            time.sleep(0.1)


@contextmanager
def serving_on(port, home):
    with started("carioca-server", "--host", "127.0.0.1", "--port", port, home=home) as server:
        line_matching(server, r"^ +carioca-client (\S+)$")
        yield server


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def cells_of(person):
    """A line of `standings --export json`, as a phone's table has it."""
    games = f"{'*' if person['unconfirmed'] else ''}{person['games']}"
    return [
        *(f"{person['rank']}. {person['name']} °", str(person["rating"]), str(person["margin"])),
        *(games, str(person["wins"])),
    ]


def test_fourteen_people_play_three_rounds_through_a_crash(tmp_path, new_phone):
    port, host, members = free_port(), tmp_path / "host", tmp_path / "members"
    address, rules = f"127.0.0.1:{port}", tmp_path / "quick.toml"
    rules.write_text(TEN_TURNS)
    with ExitStack() as running:
        server = running.enter_context(serving_on(port, host))
        _, page_address = running.enter_context(serving_page(members / "gateway", address))
        typists = [
            Typist(running.enter_context(terminal))
            for name in COMPASS[:TYPISTS]
            for home in [{"CARIOCA_HOME": str(members / name)}]
            for terminal in [Terminal("carioca-client", address, "--name", name, rows=30, **home)]
        ]
        organiser = typists[0]
        organiser.terminal.wait_for("Hello")
        organiser.say(f"organise Martes, 4, {ROUNDS}, {rules}", "1 person has signed up")
        pages = [new_phone(**COARSE) for _ in COMPASS[TYPISTS:]]
        for page, name in zip(pages, COMPASS[TYPISTS:], strict=True):
            page.goto(page_address)
            give_name(page, name)
            page.tap("[data-do=sign_up]")
        for typist in typists[1:]:
            typist.terminal.wait_for("Martes")
            typist.say("signup", "When Norte draws")
        organiser.terminal.wait_for("14 people have signed up")
        people = [*typists, *map(Thumb.on, pages)]

        for number in range(1, ROUNDS + 1):
            organiser.say("round", rf"Martes {number}\.\d")
            if number == 2:
                for _ in range(3):
                    play_until([], lambda: sum(person.tap() for person in people))
                assert f"Round {number} of {ROUNDS} is over" not in organiser.screen()
                server.kill()
                organiser.terminal.wait_for("The connection dropped")
                running.enter_context(serving_on(port, host))
            over = f"Round {number} of {ROUNDS} is over|won the evening"
            play_until(people, lambda over=over: re.search(over, organiser.screen()))

        play_until(people, lambda: all(thumb.done for thumb in people[TYPISTS:]))
        for typist in typists:
            typist.terminal.wait_for("won the evening")
        pages[0].tap("[data-do=leave]")
        pages[0].press("[data-do=standings]", "Enter")  # a tap could pass for a double one
        pages[0].wait_for_selector("[data-sheet=standings] tbody tr")
        rows = pages[0].locator("[data-sheet=standings] tbody tr").all()
        on_the_phone = [row.locator("th, td").all_inner_texts() for row in rows]
        organiser.say("standings", "12 games played here")
        on_the_terminal = organiser.screen()
        assert not any("ALARM" in person.screen() for person in people)

    checked = run("carioca", "standings", members, "--export", "json", home=tmp_path / "checker")
    from_logs = list(map(json.loads, checked.stdout.splitlines()))
    assert {it["name"]: it["games"] for it in from_logs} == dict.fromkeys(COMPASS, ROUNDS)
    assert on_the_phone == list(map(cells_of, from_logs))
    for (name, rating, margin, *others), person in zip(on_the_phone, from_logs, strict=True):
        averages = f"{person['average_place']:.2f}", f"{person['points_a_hand']:.1f}"
        cells = name, *others, *averages, rating, margin
        assert re.search(" +".join(map(re.escape, cells)), on_the_terminal)

    logs = {path.read_bytes() for path in members.rglob("*.carioca")}
    tables = [audit_log(log).names for log in logs]
    assert sorted(map(len, tables)) == [3] * 6 + [4] * 6
    meetings = Counter(frozenset(pair) for names in tables for pair in combinations(names, 2))
    assert set(meetings.values()) == {1}
