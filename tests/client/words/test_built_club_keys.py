"""The club's catalogue keys that the code puts together as it runs."""

from itertools import product
from typing import get_args

import pytest

from carioca_client.words.standings_words import BY_RATING, OF_A_SEASON
from carioca_protocol.log.audit import Verdict
from carioca_protocol.wire.standings import TieBreak, WhyNotCounted
from tests.test_translations import CLIENT, entries

KNOWN = entries(CLIENT, "es")
FAMILIES = [
    ("audit.{}", Verdict),
    ("club.{}_blank", ("size", "rounds")),
    ("club.left_out_{}", ("playing", "offline")),
    ("standings.column_{}", ("name", "bot", "total", *BY_RATING, *OF_A_SEASON)),
    ("standings.column_{}", ("rival", "ahead", "behind")),
    ("standings.not_counted_{}", get_args(WhyNotCounted)),
    ("standings.tie_{}", [it.name.lower() for it in TieBreak]),
    ("standings.person_{}", ("best", "worst")),
    ("club.{}", ("this_year", "all_time", "by_rating", "by_evenings", "no_device")),
    ("standings.left_out_{}", ("damaged", "evening_lacks_games")),
    ("standings.left_out_{}", ("invalid", "unfinished", "conflicting", "other_server")),
]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family[0])
def test_every_key_of_a_family_is_in_the_catalogue(family):
    form, *gaps = family
    assert {form.format(*values) for values in product(*gaps)} - KNOWN.keys() == set()
