import json
import re
from pathlib import Path
from random import Random

import pytest
from msgspec import structs

import carioca_engine
from carioca_client.files.saved_rules import find_rules, known_rules, save_rules
from carioca_client.words.rules_words import contract_words, rules_in_words
from carioca_client.words.starter_file import starter_file
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.examples import EXAMPLES
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.rules.rules_file import read_rules
from carioca_engine.rules.settings import KEYS
from carioca_engine.rules.vocabulary import spelled
from tests.support.house_settings import any_rules
from tests.support.languages import ENGLISH, SPANISH
from tests.support.offline import carioca

HOUSE = with_settings(preset("corta"), {"deal": 13, "values": {"JK": 50}})


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_contracts_are_named_as_people_say_them():
    codes = ["TE", "TEE", "Ere", "3sE", "TT+E5", "6P"]
    assert [contract_words(SPANISH, each) for each in codes] == [
        *("1 trío + 1 escala", "1 trío + 2 escalas", "escala real"),
        *("3 escalas de 3", "2 tríos + 1 escala de 5", "6 pares"),
    ]


def test_the_words_give_the_figures_and_say_that_a_hand_can_be_blocked():
    words = " ".join(rules_in_words(ENGLISH, preset("shanghai-us"), players=5))
    for part in ("3 decks", "3 (hands 1-8), 4 (hands 9-10)", "2-9: 5, 10-K: 10", "blocked if"):
        assert part in words


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_setting_shows_in_the_words(language):
    words = Words(language)
    base = with_settings(
        preset("chilena"), {"buys": 1, "wild": "2", "joker_swap": True, "jokers_in_13": 2}
    )
    others = {"hands": ("TT",), "order": "free", "decks": 5, "ace": "high-or-low"}
    others |= {"scoring": "wins", "values": (1,) * 14, "wild": ("3",), "wild_cost": 9}
    others |= {"jokers_in_sets": "any", "jokers_laid_off": 2, "buys_per_game": 4}
    others |= {"starting_scores": (0, 50)}
    for key in KEYS:
        value = getattr(base, key)
        changed = others.get(key) or (not value if isinstance(value, bool) else value + 1)
        assert rules_in_words(words, structs.replace(base, **{key: changed})) != rules_in_words(
            words, base
        ), key
    for seed in range(10):
        assert "{" not in "".join(rules_in_words(words, any_rules(Random(seed)), players=2))


def test_saved_rules_are_listed_and_found_in_any_case():
    save_rules(ENGLISH, HOUSE, "Los Ñandúes")
    assert known_rules() == [*PRESETS, *EXAMPLES, "Los Ñandúes"]
    assert find_rules(ENGLISH, "los nandues") == structs.replace(HOUSE, name="Los Ñandúes")


def test_saving_over_rules_keeps_the_old_ones():
    old = save_rules(ENGLISH, HOUSE, "casa").read_text()
    path = save_rules(ENGLISH, preset("loca"), "Casa")
    assert (find_rules(ENGLISH, "casa").order, path.with_suffix(".bak").read_text()) == (
        "free",
        old,
    )


@pytest.mark.parametrize("name", ["Clásica", "Argentina", "../up", "nul", "", "a" * 99])
def test_rules_are_not_saved_under_a_presets_name_or_an_unsafe_one(name):
    with pytest.raises(Refusal):
        save_rules(ENGLISH, HOUSE, name)
    assert known_rules() == [*PRESETS, *EXAMPLES]


def test_a_file_is_found_without_its_suffix_or_with_the_one_notepad_adds():
    Path("ours.toml").write_text("deal = 13")
    Path("theirs.toml.txt").write_text("deal = 14")
    assert (find_rules(ENGLISH, "ours").deal, find_rules(ENGLISH, '"theirs.toml"').deal) == (13, 14)


def test_the_list_has_every_preset(capsys):
    listed = json.loads(carioca(capsys, "rules", "--json").out)
    assert [each["name"] for each in listed] == [*PRESETS, *EXAMPLES]
    assert re.search(r"^loca +Clasica in no order", carioca(capsys, "rules").out, re.M)


def test_a_preset_is_explained_in_words_or_json(capsys):
    assert "any contract still open" in " ".join(carioca(capsys, "rules", "LOCA").out.split())
    settings = json.loads(carioca(capsys, "rules", "continental", "--json").out)
    assert (settings["bonus"], settings["values"]["JK"]) == (-10, 50)


def test_a_valid_file_comes_with_what_its_author_might_not_expect(capsys):
    Path("ours.toml").write_text('extends = "corta"\ndecks = 1\njokers_in_13 = 2')
    said = " ".join(carioca(capsys, "rules", "ours.toml").out.split())
    for part in ("valid rules", '"jokers_in_13" changes nothing', "tables of 5, 6, 7, 8"):
        assert part in said


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("joker_swop = true", ["joker_swop"]),
        ('ace = "wrap"', ["ace", "wrap"]),
        ("deal = 11", ["deal", "Ere"]),
    ],
)
@pytest.mark.parametrize("language", ["es", "en"])
def test_a_bad_file_gets_the_file_and_the_key(capsys, text, parts, language):
    Path("ours.toml").write_text(text)
    error = carioca(capsys, "rules", "ours.toml", "--lang", language, status=1).err
    assert all(part in error for part in ["ours.toml", *parts])


@pytest.mark.parametrize(
    ("text", "in_spanish", "in_english"),
    [
        ("joker_swop = true", "cambiar_comodin", "joker_swap"),
        ("repato = 11", "reparto", "deal"),
        ('ace = "wrap"', "da-la-vuelta", "wraps"),
        ("manos = [2 trois]", "trío", "trio"),
        ("values.jokr = 5", "comodín", "JK"),
        ("teams = true", None, None),
        ("puntos_para_ganar = 500", None, None),
        ("jokers_per_hand = 2", None, None),
        ("ace = low", None, None),
        ("hands = [canasta]", None, None),
        ("extends = burako", None, None),
    ],
)
def test_a_suggestion_is_close_and_in_the_users_language(text, in_spanish, in_english):
    with pytest.raises(Refusal) as raised:
        read_rules(text, "ours")
    sentences = (words.explain(raised.value) for words in (SPANISH, ENGLISH))
    suggested = [re.findall(r'(?:decir «|mean ")(.*).\?$', each) for each in sentences]
    assert suggested == ([[in_spanish], [in_english]] if in_spanish else [[], []])


def test_a_rule_that_is_not_supported_is_called_so(capsys):
    Path("ours.toml").write_text("teams = true")
    assert "does not support" in carioca(capsys, "rules", "ours.toml", status=1).err


def test_unknown_rules_get_the_nearest_name(capsys):
    assert '"shanghai-us"' in carioca(capsys, "rules", "shangai-us", status=1).err
    assert "no rules file gone.toml" in carioca(capsys, "rules", "gone.toml", status=1).err


def test_a_starter_file_plays_as_it_is_and_never_replaces_a_file(capsys):
    carioca(capsys, "rules", "loca", "--new", "ours")
    assert "already exists" in carioca(capsys, "rules", "--new", "ours.toml", status=1).err
    assert find_rules(ENGLISH, "ours.toml") == structs.replace(preset("loca"), name="ours")
    assert "home.toml" in carioca(capsys, "rules", "--new").out


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("rules", [HOUSE, *map(preset, ("mix", "shanghai-us", "clasica"))])
def test_a_starter_file_shows_every_setting_at_its_present_value(rules, language):
    words = Words(language)
    text = starter_file(words, rules)
    uncommented, count = re.subn(r"^(?:# )?(?=\w+ = )", "", text, flags=re.M)
    assert count == 1 + len(KEYS)
    expected = structs.replace(rules, name="ours")
    assert read_rules(text, "ours") == read_rules(uncommented, "ours") == expected


def test_the_manual_has_every_preset_and_setting():
    manual = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
    words = [*PRESETS, *EXAMPLES, *KEYS, *(spelled(key, "es") for key in KEYS)]
    assert [word for word in words if f"`{word}`" not in manual] == []
    for example in re.findall(r"```toml\n(.*?)```", manual, re.S):
        read_rules(example, "example")


def test_every_refusal_about_rules_has_words():
    engine = Path(carioca_engine.__file__).parent
    sources = [*engine.glob("rules/*.py"), engine / "contracts.py", engine / "recognition.py"]
    raised = re.findall(r'Refusal\(\s*"(\w+)"', "".join(p.read_text("utf-8") for p in sources))
    assert len(raised) > 20
    assert set(raised) - set(ENGLISH.area("bad_rules")) == set()
