import ast
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from carioca_client.words import wording
from carioca_protocol.system.catalogue import LANGUAGES, system_language

ROOT = Path(__file__).parent.parent
CLIENT, SERVER = ROOT / "client/carioca_client", ROOT / "server/carioca_server"
ERRORS = {"Refusal", "Finding", "LinkLost", "Dismissed", "SessionOver", "dismiss"}


def entries(package, language):
    return {
        f"{path.stem}.{name}": entry
        for path in package.glob(f"**/locales/{language}/*.toml")
        for name, entry in tomllib.loads(path.read_text("utf-8")).items()
    }


def placeholders(entry):
    texts = entry.values() if isinstance(entry, dict) else [entry] if isinstance(entry, str) else []
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def calls(folder, names):
    """Each call of one of those names with a literal first argument: that, and its keywords."""
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args:
                called = getattr(node.func, "id", getattr(node.func, "attr", None))
                if called in names and isinstance(node.args[0], ast.Constant):
                    yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def can_word(entry, keywords):
    return entry is not None and (None in keywords or placeholders(entry) <= keywords)


@pytest.mark.parametrize("package", [CLIENT, SERVER], ids=["client", "server"])
def test_both_languages_have_every_entry_with_the_same_placeholders(package):
    spanish, english = (entries(package, language) for language in LANGUAGES)
    assert spanish.keys() == english.keys()
    assert [
        key for key in spanish if placeholders(spanish[key]) != placeholders(english[key])
    ] == []


@pytest.mark.parametrize("package", [CLIENT, SERVER], ids=["client", "server"])
def test_everything_that_the_code_says_is_in_the_catalogue(package):
    known, said = entries(package, "es"), list(calls(package, {"say"}))
    assert len(said) > 10
    assert [key for key, keywords in said if not can_word(known.get(key), keywords)] == []


@pytest.mark.parametrize("package", [CLIENT, SERVER], ids=["client", "server"])
def test_english_has_straight_quotes_as_a_rules_file_does(package):
    english = entries(package, "en")
    assert [key for key, entry in english.items() if set(str(entry)) & set("“”‘’")] == []


def test_in_spanish_only_a_bot_has_a_level():
    standings = (it for key, it in entries(CLIENT, "es").items() if key.startswith("standings."))
    assert [entry for entry in standings if "nivel" in str(entry).lower()] == []


def test_every_refusal_has_words():
    areas = [wording.Words("en").area(area) for area in wording.REFUSAL_AREAS]
    in_client = {code: entry for area in areas for code, entry in area.items()}
    assert len(in_client) == sum(map(len, areas)), "two areas use one code"
    in_server = {key.partition(".")[2]: it for key, it in entries(SERVER, "en").items()}
    unworded = [
        code
        for folder in ("engine", "protocol", "server", "client")
        for code, keywords in calls(ROOT / folder, ERRORS)
        if not can_word(in_client.get(code), keywords)
        and not (folder == "server" and can_word(in_server.get(code), keywords))
    ]
    assert unworded == []


@pytest.mark.parametrize(
    ("system", "language"),
    [("es_CL.UTF-8", "es"), ("en_GB.UTF-8", "en"), ("et_EE", "en"), ("C.UTF-8", "es")],
)
def test_the_system_chooses_the_language(system, language, monkeypatch):
    monkeypatch.setenv("LANG", system)
    assert system_language() == language
