"""One form of a contract: its best layout, for cards whose only joker is the printed one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card, suit_of, without
from carioca_engine.melds import RUN_KINDS, Kind, MeldRules, Shape
from carioca_engine.solver.piles import shared_out
from carioca_engine.solver.runs import cards_in_window
from carioca_engine.solver.search import Found, Search
from carioca_engine.solver.slots import Lengths, Slot

PartialMeld = tuple[Card | None, ...]  # None is a card still to find


class _Draft(NamedTuple):
    """A meld while its cards are put in."""

    slot: Slot  # as the form has it. A set may have grown since
    cards: list[Card | None]
    jokers: int  # the most that it may hold
    joker_only: int = 0  # a bit for each place that no natural card can take


class Form:
    def __init__(self, lengths: Lengths, rules: MeldRules) -> None:
        slots, growth = lengths
        self._slots = slots
        self._rules = rules
        self._flush = next((slot for slot in slots if slot.kind is Kind.FLUSH), None)
        self.search = Search(slots, rules, growth)
        self.size = lengths.size
        self.best = self._best_with_flush if self._flush else self.search.best

    def _best_with_flush(self, cards: Sequence[Card], below: int, floor: int = 0) -> Found | None:
        """The search knows no flush, so try each one, and search the cards that it leaves."""
        assert self._flush
        _, size, limit = self._flush
        best = None
        for suited, length in _flush_lengths(cards, size, limit):
            gaps = size - length
            hard = max(0, gaps - limit)
            # The other melds can do no better than when the flush takes none of their cards.
            ideal = self.search.best(cards, below, floor, gaps, hard)
            if ideal is None:
                continue
            unwanted = [card for card in self.unused(cards, ideal) if card in suited]
            for flush in _choices(unwanted + without(suited, unwanted), length):
                if found := self.search.best(without(cards, flush), below, floor, gaps, hard):
                    best, below = found._replace(flush=flush), found.missing
                if below <= ideal.missing:
                    break
        return best

    def unused(self, cards: Sequence[Card], found: Found) -> list[Card]:
        """The jokers, and the natural cards that the layout leaves out."""
        return self._take_naturals(cards, found)[1]

    def _take_naturals(
        self, cards: Sequence[Card], found: Found
    ) -> tuple[list[_Draft], list[Card]]:
        """The melds with their natural cards in place, and the cards that are left."""
        search, rules = self.search, self._rules
        melds = [
            _Draft(slot, cards_in_window(taken, start, slot.size), slot.jokers, joker_only)
            for slot, (taken, _, start, joker_only) in zip(
                search.run_slots, found.runs, strict=True
            )
        ]
        in_runs = [card for run in melds for card in run.cards if card is not None]
        spare = without(cards, [*found.flush, *in_runs])
        if sets := search.sets.slots:
            groups = shared_out(spare, found.sets.shares, rules)
            spare = without(spare, [card for group in groups for card in group])
            lengths = found.sets.lengths or [slot.size for slot in sets]
            for slot, group, length in zip(sets, groups, lengths, strict=True):
                jokers = rules.joker_limit(Shape(Kind.SET, slot.size), length)
                melds.append(_Draft(slot, _padded(group, length), jokers))
        if flush := self._flush:
            melds.append(_Draft(flush, _padded(found.flush, flush.size), flush.jokers))
        return melds, spare

    def lay_out(
        self, cards: Sequence[Card], found: Found, jokers: Sequence[Card]
    ) -> tuple[tuple[PartialMeld, ...], list[Card]]:
        """The melds in the contract's order, and the spare cards. `jokers` are the real cards."""
        melds, spare = self._take_naturals(cards, found)
        unplaced = list(jokers)
        for meld in sorted(melds, key=lambda meld: meld.cards.count(None)):
            if not unplaced or None not in meld.cards:
                continue
            for place in self._joker_places(meld)[: len(unplaced)]:
                meld.cards[place] = unplaced.pop(0)
                spare.remove(JOKER)
        ordered = []
        for slot in self._slots:
            index = next(index for index, meld in enumerate(melds) if meld.slot == slot)
            ordered.append(tuple(melds.pop(index).cards))
        return tuple(ordered), [unplaced.pop() if card == JOKER else card for card in spare]

    def _joker_places(self, meld: _Draft) -> list[int]:
        """Those that only a joker can take, then each gap that is far enough from the others."""
        apart = self._rules.jokers_apart if meld.slot.kind in RUN_KINDS else 0
        gaps = [place for place, card in enumerate(meld.cards) if card is None]
        places = [gap for gap in gaps if meld.joker_only >> gap & 1]
        for gap in gaps:
            if len(places) == meld.jokers:
                break
            if all(abs(gap - place) > apart for place in places):
                places.append(gap)
        return places


def _padded(cards: Sequence[Card], length: int) -> list[Card | None]:
    return [*sorted(cards), *[None] * (length - len(cards))]


def _flush_lengths(
    cards: Sequence[Card], size: int, limit: int
) -> Iterator[tuple[list[Card], int]]:
    """Each suit's cards, with how many a flush may take: all it can, or fewer and jokers."""
    limit = min(limit, cards.count(JOKER))
    for suit in range(4):
        suited = sorted(card for card in cards if suit_of(card) == suit)
        most = min(size, len(suited))
        for length in range(most, min(most, size - limit) - 1, -1):
            yield suited, length


def _choices(cards: Sequence[Card], count: int) -> Iterator[tuple[Card, ...]]:
    """Each different choice of so many cards, lazily, since the first is nearly always the best."""
    seen = set()
    for choice in combinations(cards, count):
        if (same := tuple(sorted(choice))) not in seen:
            seen.add(same)
            yield choice


@lru_cache(maxsize=4096)
def form_for(lengths: Lengths, rules: MeldRules) -> Form:
    return Form(lengths, rules)
