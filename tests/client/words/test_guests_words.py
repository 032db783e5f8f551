"""A guest in a browser is told nothing in the words that only we use."""

import re

import pytest

from carioca_client.words.wording import Words

AREAS_THAT_GUESTS_MEET = (
    *("news", "status", "rooms", "talk", "pages", "offers", "page", "tutorial", "options"),
    *("club", "refused", "finding", "illegal"),
)
# These come of connecting or auditing from a terminal.
NEVER_IN_A_BROWSER = {
    "damaged_key",
    "no_servers_found",
    "several_servers",
    "unreachable",
    "not_carioca",
    "key_changed",
    "key_declined",
    "wrong_fingerprint",
    "own_server_died",
    "client_too_old",
    "server_too_old",
    "needs_password",
    "wrong_server_key",
    "bad_server_signature",
}
OUR_WORDS = {"es": r"\b(servidor|llave)", "en": r"\bserver"}


@pytest.mark.parametrize("language", OUR_WORDS)
def test_no_word_of_ours_meets_a_guest(language):
    found = []
    for area in AREAS_THAT_GUESTS_MEET:
        entries = Words(language).area(area)
        for key in entries.keys() - NEVER_IN_A_BROWSER:
            if re.search(OUR_WORDS[language], str(entries.get(f"{key}_touch", entries[key]))):
                found.append(f"{area}.{key}")
    assert found == []
