"""The club's catalogue keys that the code puts together as it runs."""

from itertools import product

import pytest

from carioca_client.words.standings_words import BY_RATING, BY_SCORE
from carioca_protocol.log.audit import Verdict
from tests.test_translations import CLIENT, entries

KNOWN = entries(CLIENT, "es")
FAMILIES = [
    ("audit.{}", Verdict),
    ("club.{}_blank", ("size", "rounds")),
    ("club.left_out_{}", ("playing", "offline")),
    ("standings.column_{}", ("name", "bot", "total", *BY_RATING, *BY_SCORE)),
    ("standings.left_out_{}", ("invalid", "unfinished", "conflicting", "no_hands", "other_server")),
]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family[0])
def test_every_key_of_a_family_is_in_the_catalogue(family):
    form, *gaps = family
    assert {form.format(*values) for values in product(*gaps)} - KNOWN.keys() == set()
