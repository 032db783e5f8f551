"""What is printed and asked before a screen opens, and after it closes."""

from argparse import Namespace

import pytest

from carioca_client.cli import play
from carioca_client.cli.client_run import ClientRun
from carioca_client.files.open_windows import playing_as
from carioca_client.files.preferences import Preferences
from carioca_client.session import notices
from carioca_client.terminal import plain
from carioca_protocol.log.finding import Finding
from tests.support.languages import ENGLISH
from tests.support.offline import carioca
from tests.support.positions import refused


@pytest.mark.parametrize("word", ["help", "Ayuda"])
def test_help_lists_the_commands(capsys, word):
    assert "carioca tutorial " in carioca(capsys, word).out


def test_an_error_is_broken_between_words_only_at_a_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    [sentence] = carioca(capsys, "rules", "locas", status=1).err.splitlines()
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    lines = carioca(capsys, "rules", "locas", status=1).err.splitlines()
    assert " ".join(lines) == sentence
    assert max(map(len, lines)) < 40


@pytest.mark.parametrize(("rules", "continued"), [(None, b"\x07" * 16), ("loca", None)])
def test_enter_continues_a_game_unless_another_was_asked_for(monkeypatch, rules, continued):
    preferences = Preferences.load()
    preferences.solo_games["norte"] = "07" * 16
    preferences.save()
    monkeypatch.setattr("carioca_client.cli.questions.can_ask", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: "")
    flags = Namespace(resume=False, new=False, rules=rules, bots=None, level=None)
    assert play._game_to_continue(ENGLISH, flags, "norte") == continued


def test_an_alarm_is_recalled_once_the_screen_is_gone(capsys, monkeypatch):
    alarm = notices.Alarm(Finding("wrong_cards"), None)
    monkeypatch.setattr(plain, "run", lambda presenter, session, *rest: session.notify(alarm))
    client = ClientRun(ENGLISH, Namespace(name="Norte", save=None, autoplay=None, plain=True))
    client.run(client.session(None), None)
    assert "there was an ALARM" in capsys.readouterr().out


def test_with_nobody_to_ask_a_name_that_is_playing_is_taken_over_only_by_naming_it():
    def client(name):
        return ClientRun(ENGLISH, Namespace(name=name, save=None, autoplay=None))

    with playing_as(client("Norte").name):
        with refused("name_in_a_window", name="Norte"):
            client(None)
        assert client("Norte").name == "Norte"
    assert client(None).name == "Norte"
