"""Runs as bit masks: bit n is card n, and a row is the 13 ranks of one suit or of several."""

from functools import lru_cache
from itertools import combinations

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


@lru_cache(maxsize=1 << 15)
def fillings(row: int, start: int, size: int, jokers: int, sharing: bool) -> tuple[Filling, ...]:
    """The ways worth trying to fill a window with the ranks held in it.

    A gap is hard if no joker may fill it. Using every card is best, except that when `sharing`
    with other melds a card may be left to them, if a joker can take its place.
    """
    held = [step for step in range(size) if row >> (start + step) % 13 & 1]
    gaps = frozenset(range(size)) - frozenset(held)
    found = []
    for count in range(min(jokers, len(held)) + 1 if sharing else 1):
        for left in combinations(held, count):
            if any(step + 1 in left for step in left):
                continue
            opened = gaps.union(left)
            hard = _hard_gaps(opened, jokers)
            if all(_hard_gaps(opened - {step}, jokers) == hard for step in left):
                ranks = [(start + step) % 13 for step in held if step not in left]
                kept = sum(1 << rank for rank in ranks) * EVERY_SUIT
                found.append((len(opened), hard, kept, sum(RANK_UNITS[rank] for rank in ranks)))
    return tuple(found)


@lru_cache(maxsize=1 << 12)
def _hard_gaps(gaps: frozenset[int], jokers: int) -> int:
    filled, last = 0, -2
    for gap in sorted(gaps):
        if gap > last + 1:
            filled, last = filled + 1, gap
    return len(gaps) - min(filled, jokers)


def cards_in_window(taken: int, start: int, size: int) -> list[Card | None]:
    by_rank = {}
    while taken:
        card = taken.bit_length() - 1
        by_rank[card % 13] = card
        taken ^= 1 << card
    return [by_rank.get((start + step) % 13) for step in range(size)]
