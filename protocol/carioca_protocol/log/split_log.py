"""A log cut into its records once, in a time that no file can make much longer than a game's."""

from itertools import islice
from typing import NamedTuple

from carioca_engine.refusal import Refusal
from carioca_protocol.log.records import Header, open_log

_MOST_ITEMS = 1_000_000  # more than the longest game's moves and pauses


class SplitLog(NamedTuple):
    header: Header
    items: list[bytes]  # after the header
    stop: Refusal | None  # why the rest cannot be read


def split_log(log: bytes) -> SplitLog:
    """Refuses a file with no readable header."""
    header, stored = open_log(log)
    items: list[bytes] = []
    try:
        items.extend(islice(stored, _MOST_ITEMS))
    except Refusal as refusal:
        return SplitLog(header, items, refusal)
    return SplitLog(header, items, None)
