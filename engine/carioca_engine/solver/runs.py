"""Runs as bit masks: bit n is card n, and a row is the 13 ranks of one suit or of several."""

from functools import cache, lru_cache

from carioca_engine.cards import Card, card_of
from carioca_engine.melds import Kind, MeldRules, Shape, followers

ROW = (1 << 13) - 1
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
# Added up over a hand, these count each rank in a byte of its own.
RANK_UNITS = (*(1 << 8 * (card % 13) for card in range(52)), 0)
_UNKNOWN = 255

Window = tuple[int, int]  # the cards that may take part in a run, and its lowest rank
Filling = tuple[int, int, int, int]  # gaps, hard gaps, cards kept (in every suit), their rank units


class Run:
    """One run of a contract, with what the search needs ready."""

    def __init__(self, shape: Shape, rules: MeldRules) -> None:
        self.size = shape.size
        self.joker_limit = rules.joker_limit(shape, shape.size)
        self._one_suit = shape.kind is Kind.RUN
        self._windows = _windows(shape, rules)
        self._row_masks = [mask for mask, _ in self._windows if mask <= ROW]
        self._row_gaps = bytearray([_UNKNOWN]) * (ROW + 1)

    def fewest_gaps(self, cards: int) -> int:
        """The gaps of the fullest window. Each row of one suit is worked out only once."""
        if not self._one_suit:
            return self.size - max(ranks_in(cards & mask).bit_count() for mask, _ in self._windows)
        known = self._row_gaps
        rows = cards & ROW, cards >> 13 & ROW, cards >> 26 & ROW, cards >> 39
        gaps = known[rows[0]], known[rows[1]], known[rows[2]], known[rows[3]]
        if _UNKNOWN not in gaps:
            return min(gaps)
        for row in rows:
            known[row] = self.size - max((row & mask).bit_count() for mask in self._row_masks)
        return self.fewest_gaps(cards)

    def ranked(self, cards: int, most: int) -> list[tuple[int, int, int]]:
        """Gaps, mask and start of each window with at most so many gaps, fullest first."""
        size = self.size
        if self._one_suit:
            found = [
                (gaps, mask, start)
                for mask, start in self._windows
                if (gaps := size - (cards & mask).bit_count()) <= most
            ]
        else:
            found = [(size - ranks_in(cards & m).bit_count(), m, s) for m, s in self._windows]
        found.sort()
        return found


def _windows(shape: Shape, rules: MeldRules) -> tuple[Window, ...]:
    """Every place where a run of the shape could lie."""
    found: dict[Window, None] = {}
    for start in rules.run_starts(shape.size):
        for suit in range(4):
            first = card_of(start, suit)
            places = (followers(shape.kind, first, step) for step in range(shape.size))
            found[sum(1 << card for place in places for card in place), start] = None
    return tuple(found)


def ranks_in(cards: int) -> int:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & ROW


@lru_cache(maxsize=1 << 14)
def fillings(row: int, start: int, size: int, jokers: int, wanted: int) -> tuple[Filling, ...]:
    """The ways worth trying to fill a window with the ranks held in it, fewest gaps first.

    A gap is hard if no joker may fill it. Using every card is best, except that as many as are
    `wanted` by other melds may be left to them, if jokers can take their places.
    """
    window = (1 << size) - 1
    gaps = ~((row | row << 13) >> start) & window  # bit n is the window's place n
    hard = _hard_gaps(gaps, jokers)
    ways, latest = [gaps], [gaps]
    for _ in range(min(jokers, wanted)):
        latest = [
            more
            for way in latest
            for place in range((way ^ gaps).bit_length(), size)
            if (more := way | 1 << place) != way and _hard_gaps(more, jokers) == hard
        ]
        ways += latest
    found = []
    for way in ways:
        kept = (window ^ way) << start
        kept = (kept | kept >> 13) & ROW
        found.append((way.bit_count(), hard, kept * EVERY_SUIT, _rank_units(kept)))
    return tuple(found)


def _hard_gaps(gaps: int, jokers: int) -> int:
    return gaps.bit_count() - min(_most_apart(gaps), jokers)


@cache
def _most_apart(places: int) -> int:
    """The most of these places that jokers could take with no two side by side."""
    lowest = places & -places
    return 1 + _most_apart(places & ~(lowest | lowest << 1)) if places else 0


@cache
def _rank_units(row: int) -> int:
    return sum(RANK_UNITS[rank] for rank in range(13) if row >> rank & 1)


def cards_in_window(taken: int, start: int, size: int) -> list[Card | None]:
    by_rank = {}
    while taken:
        card = taken.bit_length() - 1
        by_rank[card % 13] = card
        taken ^= 1 << card
    return [by_rank.get((start + step) % 13) for step in range(size)]
