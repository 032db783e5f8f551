from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from carioca_client.files.saved_rules import MAX_FILE_BYTES, load_rules
from carioca_engine.refusal import Refusal
from carioca_engine.rules import presets
from carioca_engine.rules.examples import example
from carioca_engine.rules.house_rules import (
    check_received,
    idle_settings,
    named,
    unused_settings,
    with_settings,
    with_typed_setting,
)
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.presets import PRESETS, preset
from carioca_engine.rules.rules_file import read_rules, rules_as_toml
from carioca_engine.rules.settings import (
    KEYS,
    read_key,
    read_settings,
    setting_choices,
    setting_keys,
)
from carioca_engine.rules.vocabulary import spelled
from tests.support.house_settings import any_rules
from tests.support.positions import refused

SEVEN = "TT TE EE TTT TTE TEE EEE"
CLEAN = """\
extends = "clasica"
hands = ["TT", "T+E7", "Esu"]
scoring = "points"
joker_swap = true
buys = "any"

[values]
A = 15
JK = 50
"""


def loaded(tmp_path, data):
    path = tmp_path / "home.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_rules(path)


@pytest.mark.parametrize(
    ("name", "hands", "deals", "buys"),
    [
        ("chilena", SEVEN + " TTTT Ere", [12] * 9, 0),
        ("corta", SEVEN, [12] * 7, 0),
        ("ocho", SEVEN + " TTTT", [12] * 8, 0),
        ("larga", SEVEN + " TTTT Esu Eim Epi Ere", [12] * 12, 0),
        ("clasica", SEVEN + " Esu Epi Ere", [13] * 10, 0),
        ("loca", SEVEN + " Esu Epi Ere", [13] * 10, 0),
        ("mix", SEVEN + " Esu Epi Ere 5Co mEs TPk 2Pk 3sE PTE 2TPk 2PkT 6P", [13] * 7, 0),
        ("contract", SEVEN, [10, 10, 10, 12, 12, 12, 12], "any"),
        ("shanghai-fi", SEVEN, [11] * 7, "any"),
        (
            "shanghai-us",
            "TT TE EE TTT T+E7 TT+E5 EEE T+E10 TTT+E5 E5+E5+E5",
            [11] * 10,
            (*[3] * 8, 4, 4),
        ),
        ("may-i", SEVEN, [12] * 7, "any"),
        ("continental", SEVEN, [7, 8, 9, 10, 11, 12, 13], "any"),
    ],
)
def test_each_preset_has_its_hands_and_seats_any_table(name, hands, deals, buys):
    rules = preset(name)
    assert (" ".join(rules.hands), rules.buys) == (hands, buys)
    assert list(map(rules.deal_in, range(rules.hand_count))) == deals
    for players in range(2, 9):
        check_playable(rules, players)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_a_file_such_as_a_family_writes(name):
    assert load_rules(Path(presets.__file__).with_name(f"{name}.toml")) == preset(name)


def test_a_file_changes_only_what_it_says_and_is_named_after_itself(tmp_path):
    changes = {"hands": ("TT", "T+E7", "Esu"), "scoring": "points", "joker_swap": True}
    values = (15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 50)
    expected = structs.replace(preset("clasica"), name="home", buys="any", values=values, **changes)
    assert loaded(tmp_path, CLEAN) == expected


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r"),
        CLEAN.lower().replace("clasica", "Clásica"),
        CLEAN.replace("clasica", "Cla\u0301sica"),
        CLEAN.upper(),
        CLEAN.replace('"TT", "T+E7", "Esu"', "2 tríos, un trío y una escala de 7, escala sucia"),
        CLEAN.replace("[values]", "").replace("A =", "as =").replace("JK", "Comodín"),
        CLEAN.replace('"', ""),
        CLEAN.replace('"clasica"', "“clasica”").replace(" = ", "\u00a0=\t"),
        CLEAN.replace('["TT", "T+E7", "Esu"]', '"tt, t + e7, esu" # it\'s "ours'),
        "Base = Clásica\nmanos = [tt, t+e7, esu]\npuntuación = Puntos\ncambiar-comodín = sí\n"
        'compras = "sin límite"\nvalores.as = 15\nvalores.comodín = "50"',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rules(tmp_path, saved):
    assert loaded(tmp_path, saved) == loaded(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("text", "why", "details"),
    [
        ("joker_swop = true", "unknown_setting", {"key": "joker_swop", "suggestion": "joker_swap"}),
        ("jokers = 3", "unknown_setting", {"suggestion": "jokers_per_deck"}),
        ("Comodines = 3", "unknown_setting", {"suggestion": "jokers_per_deck"}),
        ("repato = 11", "unknown_setting", {"suggestion": "deal"}),
        ('extends = "clasico"', "unknown_preset", {"suggestion": "clasica"}),
        ("extends = []", "needs_a_name", {"key": "extends"}),
        ('ace = "wrap"', "not_a_choice", {"key": "ace", "suggestion": "wraps"}),
        ('as = "da vuelta"', "not_a_choice", {"suggestion": "wraps"}),
        ("joker_swap = 1", "not_a_choice", {"choices": "yes, no"}),
        ("deal = true", "not_a_number", {"least": 3, "most": 20}),
        ("deal = 12.5", "not_a_number", {"text": "12.5"}),
        ("max_turns = 1.000", "not_a_number", {"text": "1.000"}),
        ("decks = [[2]]", "not_a_number_or_choice", {"choices": "auto"}),
        ("deal = 40", "out_of_bounds", {"most": 20, "suggestion": ""}),
        ("bonus = 25", "out_of_bounds", {"suggestion": "-25"}),
        ('hands = ["TT", "Eree"]', "unknown_hand", {"key": "hands", "suggestion": "Ere"}),
        ("hands = []", "list_length", {"listed": 0}),
        ("values = 5", "needs_a_table", {}),
        ("values.jokr = 5", "unknown_valued_card", {"suggestion": "JK"}),
        ("[values]\nA = 1\ndeal = 11", "setting_among_values", {"key": "deal"}),
        ("values = { 2-9 = 5, 8 = 10 }", "setting_twice", {"key": "values.8"}),
        ("deal = 12\nreparto = 13", "setting_twice", {"key": "reparto"}),
        ("deal = 12\ndeal = 13", "line_repeats", {"line": 2}),
        ("deal = 12\n\ndecks: 2\n", "line_unreadable", {"line": 3, "text": "decks: 2"}),
        ('hands = ["TT"', "line_unreadable", {"line": 1}),
        ("deal = " + "[" * 9000, "line_unreadable", {}),
        ("# nothing", "rules_file_empty", {}),
        ('name = "\\u001b[2J"', "bad_rules_name", {}),
        ("#" * (MAX_FILE_BYTES + 1), "rules_file_too_large", {}),
        ('extends = "clásica"'.encode("cp1252"), "rules_file_not_utf8", {}),
        ("deal = 12".encode("utf-16"), "rules_file_not_utf8", {}),
        ("penalty_cards = 2", "needs_buys", {"key": "penalty_cards"}),
        ("own_turn_buying = true", "needs_buys", {}),
        ('extends = "clasica"\nvalues.JK = 50', "needs_points", {"key": "values"}),
        ("jokers_per_deck = 0\njoker_swap = true", "needs_jokers", {"key": "joker_swap"}),
        ("scoring = wins\nbonus = -10", "bonus_needs_points", {}),
        ("draw_hands = 10", "too_few_to_draw", {"listed": 9}),
        ("deal = [12, 13]", "one_for_each_hand", {"listed": 2, "hands": 9}),
        ("buys = [1, 2]", "one_for_each_hand", {"setting": "buys"}),
        ("wild = [2, 14]", "not_a_wild_card", {"text": "14"}),
        ("otros_comodines = as", "ace_or_spade", {}),
        ("wild = [2, 3, 4, 5]", "too_many_wild", {}),
        ("wild_cost = 20", "needs_wild", {}),
        ("swap_before_down = true", "needs_joker_swap", {"key": "swap_before_down"}),
        ("buys_per_game = 3", "needs_buys", {}),
        ("all_at_once = [true, false]", "one_for_each_hand", {"setting": "all_at_once"}),
        ("wild = 2\nwild_natural = no\njokers_in_13 = 0", "wild_breaks_contract", {}),
        ("hands = [E]\ndeal = 13\nall_at_once = yes", "hand_exceeds_contract", {"size": 14}),
        ("hands = [5Co+T]\nall_at_once = yes", "too_large_to_stretch", {}),
        ("extends = shanghai-us\nbuys_per_game = 2", "too_few_buys", {"needed": 3}),
        ("extends = mix\nwild = 2\njokers_per_meld = [0, 1, 2, 3, 4, 5, 6]", "too_many_cases", {}),
        ("comodín = 40\nvalues.JK = 50", "setting_twice", {}),
        ("deal = 11", "contract_exceeds_hand", {"contract": "Ere", "size": 13, "most": 12}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_in_a_file_is_refused_with_its_place_and_a_way_out(tmp_path, text, why, details):
    with refused(why, **details):
        loaded(tmp_path, text)


def test_rules_are_checked_again_for_the_players_seated():
    one_deck = with_settings(preset("chilena"), {"decks": 1})
    check_playable(one_deck, 4)
    with refused("deck_too_small", players=5):
        check_playable(one_deck, 5)
    with refused("player_count"):
        check_playable(one_deck, 1)
    out_of_turn_only = with_settings(preset("shanghai-us"), {"own_turn_buying": False})
    check_playable(out_of_turn_only, 3)
    with refused("contract_exceeds_hand", players=2):
        check_playable(out_of_turn_only, 2)


@pytest.mark.parametrize(
    ("key", "text", "field", "value"),
    [
        ("manos", "tt TE, t + e7", "hands", ("TT", "TE", "T+E7")),
        ("cambiar_comodín", "Sí", "joker_swap", True),
        ("deal", "= 13", "deal", 13),
        ("compras", "sin límite", "buys", "any"),
        ("buys", "1 1 1 2 2 2 any", "buys", (1, 1, 1, 2, 2, 2, "any")),
        ("comodines_por_juego", "no", "jokers_per_meld", 0),
        ("as", "alto o bajo", "ace", "high-or-low"),
        ("values.JK", "50", "values", (20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 50)),
        ("comodin", "50", "values", (20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 50)),
        ("valor", "del comodín 50", "values", (20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 50)),
        ("as", "15", "values", (15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 30)),
        ("as", "alto", "ace", "high"),
        ("cambiar", "comodin si", "joker_swap", True),
        ("manos", "2 trios, 1 trio y 1 escala", "hands", ("TT", "TE")),
        ("manos", "Primero 2 tríos y después 2 escalas.", "hands", ("TT", "EE")),
        ("manos", "2 tríos, luego 1 trío y 1 escala y al final EE", "hands", ("TT", "TE", "EE")),
        ("hands", "two trios and then a trio and a run", "hands", ("TT", "TE")),
        (
            "hands",
            "two runs of 5; a pair and a flush, TT EE",
            "hands",
            ("2E5", "P+5Co", "TT", "EE"),
        ),
        ("manos", "Escala Real, sucia, 3 escalas de 3 cartas", "hands", ("Ere", "Esu", "3sE")),
        ("otros_comodines", "los dos rojos", "wild", ("2H", "2D")),
        ("monos", "2 de picas y tréboles, J♥", "wild", ("2S", "2C", "JH")),
        ("wild", "black threes and 2h 2d 2s 2c", "wild", ("2", "3S", "3C")),
        ("wild", "jokers, AS", "wild", ("AS",)),
        ("valores", "2-7 5, 8-K 10", "values", (20, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 10, 30)),
        ("valores", "2-9 5", "values", (20, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10, 30)),
    ],
)
def test_a_setting_typed_in_the_lobby_changes_that_setting_and_the_name(key, text, field, value):
    expected = structs.replace(preset("corta"), name="corta*", **{field: value})
    assert with_typed_setting(preset("corta"), key, text) == expected


def test_rules_changed_back_are_the_preset_again():
    changed = with_typed_setting(preset("corta"), "deal", "13")
    assert with_typed_setting(changed, "deal", "12") == preset("corta")


def test_a_file_cannot_borrow_a_presets_name():
    assert read_rules("deal = 13", "Chilena").name == "chilena*"
    assert read_rules('name = "chilena."\ndeal = 13', "home").name == "chilena*"


def test_picking_the_hands_of_mix_stops_the_draw_and_buys_off_stops_own_turn_buying():
    assert with_typed_setting(preset("mix"), "hands", "TT 5Co 6P mEs TPk Esu").hand_count == 6
    simpler = with_settings(preset("shanghai-us"), {"hands": "TT TE", "buys": "no"})
    assert not simpler.own_turn_buying


def test_settings_go_with_the_one_that_they_depend_on():
    rules = with_settings(example("wikipedia"), {"wild": "no", "joker_swap": "no"})
    assert (rules.wild_cost, rules.swaps_go_to_hand) == ("rank", False)


def test_settings_that_no_hand_calls_on_are_known():
    assert unused_settings(preset("chilena")) == []
    assert unused_settings(with_settings(preset("corta"), {"hands": "T"})) == [
        *("ace", "joker_swap", "jokers_in_13", "ban_twin_trios"),
        *("jokers_apart", "run_gap", "joker_slides"),
    ]


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_completion_offered_can_be_read(language):
    keys = setting_keys(language)
    assert {read_key(key.partition(".")[0]) for key in keys} == set(KEYS)
    for key in keys:
        name, _, card = key.partition(".")
        choices = setting_choices(key, language)
        assert choices
        for choice in choices:
            read_settings({name: {card: choice} if card else choice})
    assert setting_choices("nonsense", language) == []


def test_every_setting_has_a_spanish_name():
    assert not {spelled(key, "es") for key in KEYS} & set(KEYS)


@pytest.mark.parametrize("seed", range(30))
def test_any_rules_can_be_written_read_back_and_sent(seed):
    rng = Random(seed)
    rules = named(any_rules(rng), rng.choice(["Los Ñandúes", "loca"]))
    check_received(rules)
    check_received(rules.with_hands_drawn(rng))
    again = read_rules(rules_as_toml(rules, rng.choice(["es", "en"])), "other")
    idle = {key: getattr(rules, key) for key in idle_settings(rules)}
    assert structs.replace(again, **idle) == rules


def test_rules_are_written_as_their_preset_and_what_differs():
    rules = with_settings(preset("loca"), {"deal": 14})
    assert rules_as_toml(rules) == 'extends = "loca"\nname = "loca*"\ndeal = 14\n'


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"deal": 13}, "not_that_preset"),
        ({"name": "mix"}, "not_that_preset"),
        ({"name": "Chilena"}, "rules_misspelt"),
        ({"name": "chilena ", "deal": 13}, "rules_misspelt"),
        ({"name": "chilen\u0430", "deal": 13}, "rules_misspelt"),
        ({"name": "\x1b[2J"}, "rules_misspelt"),
        ({"name": "x", "hands": ("tt",)}, "rules_misspelt"),
        ({"name": "x", "hands": ("9E",)}, "contract_too_large"),
        ({"name": "x", "max_turns": 10**9}, "rules_out_of_bounds"),
        ({"name": "x", "hands": ("TT",) * 31}, "rules_out_of_bounds"),
        ({"name": "x", "wild": ("2D", "2H")}, "rules_misspelt"),
        ({"name": "x", "wild": ("JK",)}, "rules_out_of_bounds"),
        ({"name": "x", "swap_before_down": True}, "needs_joker_swap"),
        ({"name": "x", "deal": 3}, "contract_exceeds_hand"),
    ],
)
def test_rules_from_a_peer_must_be_bounded_playable_and_honestly_named(changes, why):
    with refused(why):
        check_received(structs.replace(preset("chilena"), **changes))


def test_mix_keeps_its_name_once_its_hands_are_drawn():
    drawn = preset("mix").with_hands_drawn(Random(1))
    check_received(drawn)
    assert (drawn.name, len(set(drawn.hands))) == ("mix", 7)


TOKENS = st.sampled_from(
    [*setting_keys("es"), *KEYS, "extends", "name", *"[]{}=,.\"'#\n\\-", "TT", "sí", "any", "12"]
)
SCRAPS = st.lists(TOKENS | st.text(max_size=3), max_size=6).map("".join)


@settings(max_examples=150)
@given(st.lists(st.tuples(TOKENS, SCRAPS), max_size=2))
def test_whatever_is_written_gives_playable_rules_or_a_refusal(lines):
    results = []
    with suppress(Refusal):
        results.append(read_rules("\n".join(f"{key} = {text}" for key, text in lines), "any"))
    for key, text in lines:
        with suppress(Refusal):
            results.append(with_typed_setting(preset("shanghai-us"), key, text))
    for rules in results:
        check_received(rules)
