"""The exact solver: can these cards lay down, how, and how many cards are they missing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card, rank_of, suit_of, without
from carioca_engine.contracts import Contract
from carioca_engine.melds import RUN_KINDS, Kind, MeldRules, Shape
from carioca_engine.moves import LayDown
from carioca_engine.solver.runs import cards_in_window
from carioca_engine.solver.search import Found, Search

PartialMeld = tuple[Card | None, ...]  # None is a card still to find


class Layout(NamedTuple):
    contract: Contract
    missing: int
    melds: tuple[PartialMeld, ...]  # in the contract's order
    spare: tuple[Card, ...]


class Solver:
    """Solves one contract under one set of meld rules. Get it from `solver_for`."""

    def __init__(self, contract: Contract, rules: MeldRules) -> None:
        self.contract = contract
        self._size = contract.size
        self._rules = rules
        self._flush = next((s for s in contract.shapes if s.kind is Kind.FLUSH), None)
        self._search = Search([s for s in contract.shapes if s != self._flush], rules)

    def missing(self, cards: Sequence[Card], cap: int = 99) -> int:
        """The fewest natural cards that would let these lay down. A low `cap` answers sooner."""
        found = self._best(cards, cap)
        return found.missing if found else cap

    def layout(self, cards: Sequence[Card]) -> Layout:
        found = self._best(cards, self._size + 1)
        assert found
        return self._lay_out(cards, found)

    def lay_down(self, cards: Sequence[Card]) -> LayDown | None:
        """One way to lay these cards down, if there is any."""
        found = self._best(cards, 1)
        if not found:
            return None
        melds = self._lay_out(cards, found).melds
        whole = tuple(tuple(card for card in meld if card is not None) for meld in melds)
        return LayDown(self.contract.code, whole)

    def _best(self, cards: Sequence[Card], below: int) -> Found | None:
        if self._flush is None:
            return self._search.best(cards, below)
        best = None
        limit = self._rules.joker_limit(self._flush, self._flush.size)
        for suited, length in self._flush_lengths(cards, self._flush.size, limit):
            gaps = self._flush.size - length
            hard = max(0, gaps - limit)
            # The other melds can do no better than when the flush takes none of their cards.
            ideal = self._search.best(cards, below, gaps, hard)
            if ideal is None:
                continue
            spare = self._take_naturals(cards, ideal)[1]
            unwanted = [card for card in spare if card in suited]
            for flush in _choices(unwanted + without(suited, unwanted), length):
                if found := self._search.best(without(cards, flush), below, gaps, hard):
                    best, below = found._replace(flush=flush), found.missing
                if below == ideal.missing:
                    break
        return best

    def _flush_lengths(
        self, cards: Sequence[Card], size: int, limit: int
    ) -> Iterator[tuple[list[Card], int]]:
        """Each suit's cards, with how many a flush may take: all it can, or fewer and jokers."""
        limit = min(limit, cards.count(JOKER))
        for suit in range(4):
            suited = sorted(card for card in cards if suit_of(card) == suit)
            most = min(size, len(suited))
            for length in range(most, min(most, size - limit) - 1, -1):
                yield suited, length

    def _take_naturals(
        self, cards: Sequence[Card], found: Found
    ) -> tuple[list[tuple[Shape, list[Card | None]]], list[Card]]:
        melds: list[tuple[Shape, list[Card | None]]] = []
        for shape, (start, taken) in zip(self._search.runs, found.runs, strict=True):
            melds.append((shape, cards_in_window(taken, start, shape.size)))
        spare = without(cards, [card for _, run in melds for card in run if card is not None])
        of_rank = [[c for c in spare if c != JOKER and rank_of(c) == rank] for rank in range(13)]
        of_rank.sort(key=len, reverse=True)
        for shape, (pile, count) in zip(self._search.sets, found.sets, strict=True):
            group = [of_rank[pile].pop() for _ in range(count)]
            spare = without(spare, group)
            melds.append((shape, [*sorted(group), *[None] * (shape.size - count)]))
        return melds, spare

    def _lay_out(self, cards: Sequence[Card], found: Found) -> Layout:
        melds, spare = self._take_naturals(without(cards, found.flush), found)
        if self._flush:
            gaps = [None] * (self._flush.size - len(found.flush))
            melds.append((self._flush, [*sorted(found.flush), *gaps]))
        for shape, meld in sorted(melds, key=lambda each: each[1].count(None)):
            self._place_jokers(shape, meld, spare)
        ordered = []
        for shape in self.contract.shapes:
            index = next(index for index, each in enumerate(melds) if each[0] == shape)
            ordered.append(tuple(melds.pop(index)[1]))
        return Layout(self.contract, found.missing, tuple(ordered), tuple(spare))

    def _place_jokers(self, shape: Shape, meld: list[Card | None], spare: list[Card]) -> None:
        room = self._rules.joker_limit(shape, shape.size)
        for place, card in enumerate(meld):
            beside_joker = shape.kind in RUN_KINDS and place > 0 and meld[place - 1] == JOKER
            if card is None and room and JOKER in spare and not beside_joker:
                meld[place] = JOKER
                spare.remove(JOKER)
                room -= 1


def _choices(cards: Sequence[Card], count: int) -> Iterator[tuple[Card, ...]]:
    """Each different choice of so many cards, lazily, since the first is nearly always the best."""
    seen = set()
    for choice in combinations(cards, count):
        if (same := tuple(sorted(choice))) not in seen:
            seen.add(same)
            yield choice


@lru_cache(maxsize=256)
def solver_for(contract: Contract, rules: MeldRules) -> Solver:
    return Solver(contract, rules)
