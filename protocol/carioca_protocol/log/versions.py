"""The versions of the log, and all in which the first differs. A game ends in its own version."""

from typing import NamedTuple


class LogVersion(NamedTuple):
    number: int
    # By a record's tag, how many of its fields this version holds, where that is not all of them.
    short_records: dict[int, int]
    signs_decisions: bool  # a vote or a retirement has an id, and its people's signatures
    states_its_terms: bool  # the header has the grace, and the seats whose keys a gateway holds
    draws_contracts: bool  # the first deal can draw them by lot
    vouches_for_part: bool  # a countersignature can leave out the first hands
    guards_seats: bool  # a seat passes only between hands, and no key ever holds a second one


# Header, Deal, Countersigned, Retired, SeatVoted, HandVoted and GameVoted.
_SHORT_IN_LOG_1 = {0: 6, 2: 3, 6: 2, 11: 2, 12: 3, 13: 1, 14: 1}

LOG_1 = LogVersion(
    number=1,
    short_records=_SHORT_IN_LOG_1,
    signs_decisions=False,
    states_its_terms=False,
    draws_contracts=False,
    vouches_for_part=False,
    guards_seats=False,
)
LOG_2 = LogVersion(
    number=2,
    short_records={},
    signs_decisions=True,
    states_its_terms=True,
    draws_contracts=True,
    vouches_for_part=True,
    guards_seats=True,
)
LATEST = LOG_2
VERSIONS = {version.number: version for version in (LOG_1, LOG_2)}
