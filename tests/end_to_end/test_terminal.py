"""The real client in a pseudo-terminal of 80x24, driven by keystrokes."""

import re
import signal
import subprocess
import sys

import msgspec
import pytest

from carioca_protocol.wire import messages

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from tests.support.terminal import (
    DOWN,
    ENTER,
    ESCAPE,
    F2,
    LEFT,
    RIGHT,
    TAB,
    Terminal,
    program,
    serving,
)

SPANISH = {
    "draw": ("Tu turno", "r"),
    "lay_down": ("Puedes bajarte", "bajar"),
    "lay_off": ("Tienes cartas que calzan", "agregar todo"),
    "discard": ("Bota una carta", LEFT),
    "confirm": (r"\(sí/no\)", "s"),
    "over": ("Fin de la mano 1", ""),
}
ENGLISH = {
    "draw": ("Your turn", "d"),
    "lay_down": ("You can lay down", "lay"),
    "lay_off": ("You have cards that fit", "add all"),
    "discard": ("Discard a card", LEFT),
    "confirm": (r"\(yes/no\)", "y"),
    "over": ("End of hand 1", ""),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def one_hand(tmp_path):
    path = tmp_path / "one.toml"
    path.write_text('extends = "chilena"\nhands = ["TT"]\n', encoding="utf-8")
    return path


def client(server, name, *flags, **settings):
    return Terminal("carioca-client", server, "--name", name, *flags, **settings)


def play_the_hand(terminal, words, check):
    """Do what the line above the prompt says, until the summary comes up."""
    prompts = "|".join(f"(?P<{step}>{shown})" for step, (shown, _) in words.items())
    while True:
        terminal.wait_for(prompts)
        steps = {found.lastgroup for found in re.finditer(prompts, terminal.text)}
        if "over" in steps:
            return
        check()
        before = terminal.text
        terminal.type(words["confirm" if "confirm" in steps else steps.pop()][1], ENTER)
        terminal.wait_for(rf"\A(?!{re.escape(before)}\Z)(?s:.*)^ >$")


def check_summary_row(text, name):
    """A score comes with its sum, unless it is of one number card or of none."""
    score, cards = re.search(
        rf"^ {name} +\+(\d+), total \1 +(.*(?:\n {{5}}.*)?)", text, re.M
    ).groups()
    if score == "0":
        assert cards in ("sin cartas", "no cards")
    else:
        assert re.fullmatch(rf"(?s).*\d = {score}|{score}[♠♥♦♣] +{score}", cards)


@pytest.mark.parametrize(("language", "words", "players"), [("es", SPANISH, 8), ("en", ENGLISH, 3)])
def test_a_whole_hand_is_played_by_keystrokes(server, one_hand, language, words, players):
    names = ["Norte", *(f"Bot {number}" for number in range(1, players))]
    table = ("--table", language, "--rules", one_hand, "--players", players, "--bots", players - 1)
    with client(server, "Norte", "--lang", language, *table) as terminal:

        def check_the_table():
            text = terminal.text
            assert re.search(r"1/1 · 2 tr[ií]os", terminal.lines[0])
            assert all(re.search(rf"^ [ ▶] {name}\b.* \d+ +0", text, re.M) for name in names)
            held = int(re.search(r"▶ Norte \(.*?\) +(\d+)", text)[1])
            below_the_piles = re.split(r"(?:Mazo|Stock) \(.*\n", text)[1]
            hand = re.split(r"Te falta|Tienes el|Ya te|You (?:need|hold|are)", below_the_piles)[0]
            assert len(re.findall(r"JK|\w[♠♥♦♣]", hand)) == held
            assert "F1" in terminal.lines[-1] or "/no)" in text

        terminal.wait_for("(Reglas|Rules): one")
        terminal.type(ENTER)
        terminal.wait_for("1/1")
        play_the_hand(terminal, words, check_the_table)
        assert re.search(r"✓ (comprobada|checked)", terminal.lines[0])
        for name in names[:3]:  # the rest of eight long rows may need scrolling
            check_summary_row(terminal.text, name)
        assert b"\a" in terminal.output
        terminal.wait_for("revancha|rematch")
        assert re.search(words["over"][0], terminal.lines[0]), "the summary stays until it is read"
        terminal.type(ENTER)
        terminal.wait_for(r"(Fin de la partida|End of the game)(?s:.*)Total")
        terminal.type("review", ENTER)
        terminal.wait_for(
            r"(?s)(jugar mejor|gone better).*Norte.*(Como la vio|As) Norte", cursor=False
        )
        terminal.type("q")
        terminal.wait_for(r"(Fin de la partida|End of the game)")
        terminal.type("summary", ENTER)
        terminal.wait_for(words["over"][0])
        terminal.type("salir", ENTER)
        assert terminal.wait_for_exit() == 0


def test_two_people_go_from_the_lobby_to_a_vote(server):
    with client(server, "Este") as host, client(server, "Oeste", "--lang", "es") as guest:
        host.wait_for("Hello, Este")
        host.type("private domingo lo", TAB, ENTER)
        code = host.wait_for(r"type: join (\w+)")[1]
        guest.wait_for("Hola, Oeste")
        guest.type(f"unirse {code.lower()}", ENTER)
        guest.wait_for("Reglas: loca(?s:.*)Esperando a que Este")
        host.type("set clock 5", ENTER)
        host.wait_for("The clock takes 10 to 3600")
        host.type("set clock 300", ENTER)
        guest.wait_for("300 s por turno")

        hostile = "\x1b[2J\x1b]0;x\x07\u202eatrac\nEste discarded JK " + "漢" * 60
        guest.type("decir \x1b[200~", hostile, "\x1b[201~", ENTER)
        host.wait_for(r"^ » Oeste: \[2J\]0;xatrac Este discarded JK")
        assert "Before the start" in host.lines[0]
        assert not re.search("^ Este discarded|\u202e", host.text, re.M)

        impostor = piped(f"join {code}\n", "carioca-client", server, "--name", "E5te")
        assert "E5te" in impostor.splitlines()[-1]
        assert "Before the start" not in impostor

        host.type("start", ENTER)
        guest.wait_for(r"Mano 1/10(?s:.*) \d+ s$")
        assert "E5te" not in guest.text
        guest.type("pausa", ENTER)
        host.wait_for("paused the game. Any player")
        host.type(DOWN, ENTER)
        guest.wait_for("Este reanudó")
        host.type("propose game", ENTER, "y", ENTER)
        guest.wait_for("Este propone terminar la partida")
        guest.type("si", ENTER)
        host.wait_for("End of the game(?s:.*)The signed log is in")
        host.type("rematch", ENTER)
        guest.wait_for("¡Hay revancha!")


def test_the_tutorial_is_played_with_the_mouse_and_survives_resizing():
    with Terminal("carioca", "tutorial") as terminal:
        terminal.wait_for("How to play")
        terminal.click("Enter to go on")
        terminal.wait_for("Stock")
        terminal.click("░")
        terminal.wait_for("2/7")
        terminal.click("K♣")
        terminal.wait_for("▶ discard K♣")
        terminal.click("10♦")
        terminal.wait_for("3/7")
        terminal.resize(30, 10)
        terminal.wait_for("Make the window larger")
        terminal.resize(140, 40)
        terminal.wait_for("┌────┬(?s:.*)3/7")
        terminal.type(RIGHT, ENTER, "l", ENTER, "10c", ENTER, ENTER)
        terminal.wait_for("7/7")
        terminal.click("9♠", below=10)
        terminal.wait_for("▶ add 9♠ 3")
        terminal.click("3: 9♥")
        terminal.wait_for("3: 9♥ 9♦ 9♣ 9♠")
        terminal.type(F2)
        terminal.wait_for("The lowest total wins")
        terminal.type(ESCAPE)
        terminal.wait_for("Stock")
        terminal.type("a", ENTER, ENTER)
        terminal.wait_for(r"A♦ K♦ +A 20 \+ K 10 = 30")


def test_with_no_colour_and_in_ascii_the_picked_card_still_shows_and_a_signal_restores_all():
    with Terminal("carioca", "tutorial", "--lang", "es", "--ascii", NO_COLOR="1") as terminal:
        terminal.wait_for("Como se juega")
        terminal.type(ENTER, ENTER, LEFT)
        terminal.wait_for(r"\|Qp\|Qh\|Qd\|(?s:.*)> botar Kt")
        row = next(y for y, line in enumerate(terminal.lines) if "|Kt|" in line)
        cells = terminal.screen.buffer[row]
        assert "".join(cell.data for cell in cells.values() if cell.reverse) == "Kt"
        assert terminal.output.isascii()
        assert not re.search(rb"\x1b\[[\d;]*(38|48);", terminal.output)
        assert terminal.is_raw
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.wait_for_exit() == 0
        assert not terminal.is_raw


@pytest.mark.parametrize("name", ["Sur\x1b[2J", "\u202eruS", "漢字漢字", "Ѕur"])
def test_a_name_that_could_disturb_a_screen_never_reaches_one(name):
    with pytest.raises(msgspec.ValidationError):
        messages.DECODER.decode(msgspec.msgpack.encode(["said", name, "hola", False]))
    assert messages.DECODER.decode(msgspec.msgpack.encode(["said", "Sur", "hola", False]))


def piped(lines, *command):
    done = subprocess.run(
        [program(command[0]), *command[1:]], input=lines.encode(), capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\x1b" not in done.stdout
    return done.stdout.decode()


def test_piped_lines_are_acted_on_one_at_a_time(server):
    lines = "\ufeffcreate pipe\r\nset deal 15\nset decks 3\nbot\nstart\nxyzzy\ndraw\nrules\n"
    told = piped(lines, "carioca-client", server, "--name", "Sur")
    in_order = ("Hello, Sur", "Bot 1 sat down", "Your turn", '"xyzzy"', "You drew", "== Rules")
    assert re.search(".*".join(in_order) + r".*\b15 cards.*\b3 decks", told, re.DOTALL)


def test_piped_lines_can_take_what_a_page_offers(server):
    told = piped("unfinished\nshelved\n", "carioca-client", server, "--name", "Oeste 2")
    assert "== Games put away ==" in told


def test_the_tutorial_can_be_played_in_lines():
    lines = "robar\n9p\nrey de trébol\nt\nbajar\n10t\nr\nagregar\nsí\n"
    told = piped(lines, "carioca", "tutorial", "--lang", "es")
    assert re.search("sigue el paso.*ganaste la mano.*Ya sabes jugar", told, re.DOTALL)


def test_only_a_player_who_comes_back_to_a_game_is_told_so(server):
    table = ("carioca-client", server, "--name", "Sur 2")
    assert "You are back" not in piped("draw\n", *table, "--table", "again", "--bots", "1")
    assert re.search(r"You are back(?s:.*)first leave this table", piped("create\n", *table))


def test_a_second_window_is_asked_whose_it_is_and_leaves_the_first_playing(server, tmp_path):
    home = {"CARIOCA_HOME": str(tmp_path)}
    with client(server, "Norte 2", **home) as first:
        first.wait_for("Hello, Norte 2")
        assert b"\x1b>" in first.output, "the keypad is told to send digits"
        with Terminal("carioca-client", server, **home) as second:
            second.wait_for("Norte 2 is already playing(?s:.*)What is your name")
            second.type("Sur 3", ENTER)
            second.wait_for("Hello, Sur 3")
        first.type("create", ENTER)
        first.wait_for("Before the start")
    assert '"Norte 2"' in (tmp_path / "client.json").read_text()


def test_a_new_game_alone_puts_the_last_one_away():
    piped("", "carioca", "play", "--name", "Norte", "--bot-delay", "0")
    told = piped(
        "leave\nyes\nunfinished\nshelved\n", "carioca", "play", "--new", "--bot-delay", "0"
    )
    assert [part.count("last played") for part in told.split("== ")[-2:]] == [1, 1]
