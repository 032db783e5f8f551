"""A guest in a browser is told of rules in words, never by a code or a setting's name."""

import re

import pytest

from carioca_client.words.front_ends import Medium
from carioca_client.words.rules_words import rules_in_words
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.examples import example
from carioca_engine.rules.house_rules import with_typed_setting
from carioca_engine.rules.presets import preset

CODES = re.compile(r"TT|TE|Ere|JK|[0-9]E|T[56]|valores\.|values\.|_")
MISTAKES = [
    ("valores.JK", "mucho"),
    ("valores.JK", "900"),
    ("valores", "X 5"),
    ("manos", "dos triángulos"),
    ("manos", "5 escalas"),
    ("manos", "4 escalas de 5"),
    ("manos", "escala sucia y mini escala"),
    ("reparto", "3"),
    ("reparto", "11, 12"),
    ("cartas_de_castigo", "2"),
    ("otros_comodines", "azules"),
]


@pytest.mark.parametrize("language", ["es", "en"])
def test_a_refused_setting_is_explained_without_codes(language):
    for key, value in MISTAKES:
        with pytest.raises(Refusal) as raised:
            with_typed_setting(preset("chilena"), key, value)
        assert not CODES.search(Words(language, Medium.TOUCH).explain(raised.value))


def test_the_rules_say_what_a_leftover_wild_card_costs():
    words = Words("en", Medium.TOUCH)
    as_its_rank = " ".join(rules_in_words(words, with_typed_setting(preset("corta"), "wild", "2")))
    assert "costs the same as its rank, not as a joker (each 2 costs 2 points)" in as_its_rank
    at_a_price = " ".join(rules_in_words(words, example("wikipedia")))
    assert "wild card: 20" in at_a_price
    assert not CODES.search(as_its_rank + at_a_price)
