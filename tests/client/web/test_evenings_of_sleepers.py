"""A short run of `scripts.evenings`."""

import pytest

from tests.support.evenings import ROUNDS, simulate_evening


@pytest.mark.parametrize("seed", range(2))
def test_an_evening_of_naps_departures_votes_and_restarts_has_no_fault(seed, caplog):
    evening = simulate_evening(seed)
    assert (evening.faults, caplog.messages) == ([], [])
    assert evening.counts["games"] >= ROUNDS
    assert min(evening.counts[it] for it in ("naps", "moves by seat", "waits looked at")) > 10
