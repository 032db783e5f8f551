"""Where a run could lie, and the ways to fill it there. Cards are bit masks, as `layers` draws."""

from functools import cache, lru_cache
from itertools import filterfalse

from carioca_engine.cards import Card, card_of
from carioca_engine.melds import Kind, MeldRules, are_apart, followers
from carioca_engine.solver.layers import EVERY_SUIT, RANK_UNITS, ROW, ranks_in
from carioca_engine.solver.slots import Slot

_UNKNOWN = 255

# The search unpacks thousands of these for each hand, and plain tuples unpack fastest.
#
# A window is one place where a run could lie. For 5♥ 6♥ 7♥ 8♥ where sevens are never natural:
#     the cards that could lie in it      5♥ 6♥ 7♥ 8♥, as one layer
#     its lowest rank                     that of the 5
#     the places that only a joker fits   the third, as bit 2
Window = tuple[int, int, int]
# The number of a window's gaps in one hand, and then the window.
RankedWindow = tuple[int, int, int, int]
# One way to fill a window: its gaps; its hard gaps; every card of the ranks that it uses, as one
# layer; and those ranks as `rank_counts` would count them.
Filling = tuple[int, int, int, int]


class Run:
    """One run of a form: its windows, and tables of how well each row of a suit can fill it."""

    def __init__(self, slot: Slot, rules: MeldRules) -> None:
        self.size = slot.size
        far_enough_apart = len(range(0, slot.size, rules.jokers_apart + 1))
        self.joker_limit = min(slot.jokers, far_enough_apart)
        self.one_suit = slot.kind is Kind.RUN
        never_natural = frozenset(filterfalse(rules.can_be_natural, rules.wild))
        windows = _windows(slot.kind, slot.size, rules.run_starts(slot.size), never_natural)
        self._windows = [
            (mask, start, joker_only)
            for mask, start, joker_only in windows
            if not joker_only or _allows(joker_only, slot, rules)
        ]
        self._windows_by_suit = [
            [it for it in self._windows if it[0] >> 13 * suit & ROW] for suit in range(4)
        ]
        self._masks = list({mask for mask, _, _ in windows})
        self._row_masks = [mask for mask in self._masks if mask <= ROW]
        self._row_gaps = bytearray([_UNKNOWN]) * (ROW + 1)
        self.is_possible = bool(self._windows)
        self._apart = rules.jokers_apart
        # Whether a gap can be hard for lying too near another, although the limit allows it.
        self.spaces_its_jokers = self.one_suit and self.joker_limit > 1 and self._apart > 0
        self._starts = sorted({start for _, start, _ in windows})
        self._row_hard_gaps = bytearray([_UNKNOWN]) * (ROW + 1)

    def fewest_gaps(self, cards: int) -> int:
        """The gaps of the fullest window. Each row of one suit is worked out only once."""
        if not self.one_suit:
            return self.size - max(ranks_in(cards & mask).bit_count() for mask in self._masks)
        known, fewest = self._row_gaps, self.size
        for row in (cards & ROW, cards >> 13 & ROW, cards >> 26 & ROW, cards >> 39):
            gaps = known[row]
            if gaps == _UNKNOWN:
                held = max([(row & mask).bit_count() for mask in self._row_masks])
                gaps = known[row] = self.size - held
            if gaps < fewest:
                fewest = gaps
        return fewest

    def fewest_hard_gaps(self, cards: int) -> int:
        """The fewest hard gaps that any window has. Only for a run of one suit."""
        known, fewest = self._row_hard_gaps, self.size
        for row in (cards & ROW, cards >> 13 & ROW, cards >> 26 & ROW, cards >> 39):
            if known[row] == _UNKNOWN:
                known[row] = min(
                    gaps.bit_count() - min(_most_apart(gaps, self._apart), self.joker_limit)
                    for start in self._starts
                    for gaps in [_gaps_in(row, start, self.size)]
                )
            fewest = min(fewest, known[row])
        return fewest

    def ranked(self, cards: int, most: int) -> list[RankedWindow]:
        """Each window with at most so many gaps, fullest first."""
        size = self.size
        if self.one_suit:
            found = [
                (gaps, mask, start, joker_only)
                for suit, windows in enumerate(self._windows_by_suit)
                if (cards >> 13 * suit & ROW).bit_count() >= size - most
                for mask, start, joker_only in windows
                if (gaps := size - (cards & mask).bit_count()) <= most
            ]
        else:
            found = [(size - ranks_in(cards & it[0]).bit_count(), *it) for it in self._windows]
        found.sort()
        return found


@lru_cache(maxsize=512)
def run_for(slot: Slot, rules: MeldRules) -> Run:
    return Run(slot, rules)


@lru_cache(maxsize=256)
def _windows(
    kind: Kind, size: int, starts: range, never_natural: frozenset[Card]
) -> tuple[Window, ...]:
    """Every place where a run could lie."""
    found: dict[Window, None] = {}
    for start in starts:
        for suit in range(4):
            places = [followers(kind, card_of(start, suit), n) for n in range(size)]
            mask = sum(1 << card for place in places for card in place)
            joker_only = sum(1 << n for n, it in enumerate(places) if never_natural.issuperset(it))
            found[mask, start, joker_only] = None
    return tuple(found)


def _allows(jokers: int, slot: Slot, rules: MeldRules) -> bool:
    """Whether the run may have jokers in all these places."""
    places = [place for place in range(jokers.bit_length()) if jokers >> place & 1]
    return len(places) <= slot.jokers and are_apart(places, rules.jokers_apart)


def whole_suit_of(window: int) -> int:
    """All the cards of the suit that a window of one suit lies in."""
    return ROW << (window.bit_length() - 1) // 13 * 13


def _gaps_in(row: int, start: int, size: int) -> int:
    """The places of a window that the row has no card for. Bit n is the window's place n."""
    return ~((row | row << 13) >> start) & (1 << size) - 1


@lru_cache(maxsize=1 << 14)
def fillings(
    row: int, start: int, size: int, jokers: int, wanted: int, apart: int, joker_only: int
) -> tuple[Filling, ...]:
    """The ways worth trying to fill a window with the ranks held in it, fewest gaps first.

    A gap is hard if no joker may fill it. Using every card is best, except that as many as are
    `wanted` by other melds may be left to them, if jokers can take their places.
    """
    window = (1 << size) - 1
    gaps = _gaps_in(row, start, size)
    crowded = 0  # the places that are taken by, or too near, a joker that has to be there
    for distance in range(apart + 1):
        crowded |= joker_only << distance | joker_only >> distance

    def hard_among(gaps: int) -> int:
        room = joker_only.bit_count() + _most_apart(gaps & ~crowded, apart)
        return gaps.bit_count() - min(room, jokers)

    hard = hard_among(gaps)
    # Each round leaves out one more card, further along the window than the last one left out.
    ways, latest = [gaps], [gaps]
    for _ in range(min(jokers, wanted)):
        latest = [
            more
            for way in latest
            for place in range((way ^ gaps).bit_length(), size)
            if (more := way | 1 << place) != way and hard_among(more) == hard
        ]
        ways += latest
    found = []
    for way in ways:
        kept = (window ^ way) << start
        kept = (kept | kept >> 13) & ROW
        found.append((way.bit_count(), hard, kept * EVERY_SUIT, _rank_units(kept)))
    return tuple(found)


@cache
def _most_apart(places: int, between: int) -> int:
    """The most of these places that jokers could take, with so many others between any two."""
    lowest = places & -places
    return 1 + _most_apart(places & -(lowest << between + 1), between) if places else 0


@cache
def _rank_units(row: int) -> int:
    return sum(RANK_UNITS[rank] for rank in range(13) if row >> rank & 1)


def cards_in_window(taken: int, start: int, size: int) -> list[Card | None]:
    """A run's cards in their places, with None for each gap."""
    by_rank = {}
    while taken:
        card = taken.bit_length() - 1
        by_rank[card % 13] = card
        taken ^= 1 << card
    return [by_rank.get((start + step) % 13) for step in range(size)]
