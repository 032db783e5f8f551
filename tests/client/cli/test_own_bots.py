import sys
from pathlib import Path
from random import Random

import pytest

from carioca_client.cli.own_bots import bot_class
from carioca_client.cli.simulation import Simulation
from carioca_engine.bots import LEVELS
from carioca_engine.moves import DRAW
from carioca_engine.refusal import Refusal
from carioca_engine.rules.presets import preset
from carioca_engine.self_play import play_game
from carioca_engine.sheet import Ending
from tests.support.languages import ENGLISH, SPANISH
from tests.support.players import short_rules
from tests.support.positions import holding, position

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "tidy_bot.py"
HEAD = """from carioca_engine.bots import Bot
from carioca_engine.moves import *
class Mine(Bot):
    def choose(self, view):
        """


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))


def saved(body, head=HEAD, encoding="utf-8"):
    Path("mine.py").write_text(head + body + "\n", encoding=encoding)
    return "mine.py:Mine"


def first_move(name, hand=None):
    hand = hand or position("7S 2H KD", "3S 4H 9D")
    return bot_class(ENGLISH, name)(Random(0)).choose(hand.views[0])


def complaint(name, words=ENGLISH):
    with pytest.raises(Refusal) as raised:
        first_move(name)
    return words.explain(raised.value)


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        ("Expert", "expert"),
        (" FÁCIL ", "easy"),
        ("facil", "easy"),
        ("medio", "medium"),
        ("experto", "expert"),
        ("azar", "random"),
    ],
)
def test_a_level_is_found_in_either_language_and_any_case(typed, level):
    assert bot_class(ENGLISH, typed) is LEVELS[level]


def test_the_example_has_twenty_lines_is_shown_in_the_docs_and_beats_random():
    source = EXAMPLE.read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 20
    assert source in (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    bots = [bot_class(ENGLISH, name)(Random(0)) for name in (f"{EXAMPLE}:TidyBot", "random")]
    sheet = play_game(preset("corta"), bots, Random(0))
    assert sheet.winners() == [0]
    assert all(result.ending is Ending.OUT for result in sheet.results)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_loads_as_editors_save_it(encoding):
    assert first_move(saved("return DRAW  # robó", encoding=encoding)) == DRAW


def test_a_bot_can_import_a_file_beside_it():
    Path("beside_mine.py").write_text("from carioca_engine.moves import DRAW as CHOICE\n")
    assert first_move(saved("from beside_mine import CHOICE; return CHOICE")) == DRAW


def test_a_bot_that_sorts_or_pops_its_cards_does_not_spoil_the_game():
    hand = position("7S 2H KD", "3S 4H 9D")
    first_move(saved("view.cards.pop(); return DRAW"), hand)
    assert holding(hand, 0) == "7S 2H KD"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("genius", 'no bot called "genius"'),
        ("", 'no bot called ""'),
        ("mine.py", "like this: mine.py:MyBot"),
        ("mine.py:", "like this: mine.py:MyBot"),
        (r"C:\bots\mine.py", r"like this: C:\bots\mine.py:MyBot"),
        (r"C:\bots\gone.py:Mine", r"C:\bots\gone.py was not found"),
        ("~nobody-has-this-name/gone.py:Mine", "gone.py was not found"),
        ("mine.py:Yours", "mine.py has no class called Yours"),
        ("mine.py:DRAW", "DRAW must be a subclass"),
        ("mine.py:Bot", "with a choose(self, view) method"),
    ],
)
def test_a_wrong_name_is_refused_with_what_to_do(name, said):
    saved("return DRAW")
    assert said in complaint(name)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return DRAW +", "mine.py:5 with SyntaxError"),
        ("return DRAW\nimport no_such_module", "mine.py:6 with ModuleNotFoundError"),
        ("return 1 / 0", "mine.py:5 with ZeroDivisionError"),
        ("raise SystemExit(3)", "mine.py:5 with SystemExit"),
        ("return DRAW\n    def __init__(self, rng, depth): pass", "Give any other parameter"),
        ("pass", "returned None, which is not a move"),
        ("return Draw", "which is not a move"),
        ("return Discard('7S')", "returned Discard(card='7S'), which is not a move"),
        ("return Discard(99)", "which is not a move"),
        ("return Discard(view.cards[0])", "Mine chose Discard(card=6), which is not allowed now"),
    ],
)
def test_a_bot_that_goes_wrong_ends_in_a_message_that_says_where(body, said):
    assert said in complaint(saved(body))


def test_the_messages_come_in_spanish_too():
    assert complaint(saved("return 1 / 0"), SPANISH).startswith("Tu bot falló en mine.py:5")


def test_a_file_is_run_once_in_each_process_however_many_games_it_plays():
    counting = "with open('runs', 'a') as runs: runs.write('.')\n"
    name = saved("return view.legal_moves()[0]", head=counting + HEAD)
    rules = short_rules(max_turns=50)
    simulation = Simulation(ENGLISH, rules, [name, "medium"], seed=1, logs=None)
    assert len(list(simulation.outcomes(games=6, cores=2))) == 6
    assert len(Path("runs").read_text()) <= 3


@pytest.mark.parametrize(
    "constructor",
    [
        "(self): self.luck = self.rng.random()",
        "(self): super().__init__(); self.luck = self.rng.random()",
        "(self, rng): super().__init__(rng); self.luck = self.rng.random()",
        "(self, rng, depth=2): self.luck = self.rng.random()",
    ],
)
def test_a_bot_has_the_seeded_rng_whatever_its_constructor(constructor):
    body = f"return DRAW if self.luck == {Random(0).random()} else TAKE"
    assert first_move(saved(f"{body}\n    def __init__{constructor}")) == DRAW
