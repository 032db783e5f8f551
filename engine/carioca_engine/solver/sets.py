"""Sharing the piles among a form's sets. Few hands differ in their piles, so caches hold them."""

from functools import lru_cache

from carioca_engine.melds import MeldRules
from carioca_engine.solver.growing_sets import grown_sharings
from carioca_engine.solver.layers import copies_by_suit
from carioca_engine.solver.piles import (
    Pile,
    Sharing,
    best_of,
    natural_suits,
    suited_pile,
    worth_trying,
)
from carioca_engine.solver.slots import Slot

_NO_SETS = (Sharing(0, 0, ()),)
_USED_UP = Pile(0, naturals=0)


class Sets:
    """The sets of a form, which together take `growth` more cards than their slots say."""

    def __init__(self, slots: tuple[Slot, ...], rules: MeldRules, growth: int) -> None:
        self.slots = slots
        self.suits_matter = rules.distinct_suits and bool(slots)
        self._rules = rules
        self._growth = growth
        self._by_sizes: dict[bytes, tuple[Sharing, ...]] = {}
        # An empty hand shows whether these sets can be made at all, and how many jokers they take.
        of_no_cards = self.sharings(0, 0)
        self.is_possible = bool(of_no_cards)
        self.joker_room = max((it.gaps - it.hard for it in of_no_cards), default=0)

    @classmethod
    @lru_cache(maxsize=1024)
    def of(cls, slots: tuple[Slot, ...], rules: MeldRules, growth: int) -> "Sets":
        return cls(slots, rules, growth)

    def sharings(self, held: int, ranks: int) -> tuple[Sharing, ...]:
        """The best ways to share these cards: fewest gaps first, fewest hard gaps last.

        `held` is the cards in layers, and is read only where suits matter. `ranks` is their counts.
        """
        if not self.slots:
            return _NO_SETS
        if self.suits_matter:
            return self._of_piles(_suited_piles(held, self._rules, len(self.slots)))
        fullest = bytes(sorted(ranks.to_bytes(13), reverse=True)[: len(self.slots)])
        if fullest not in self._by_sizes:
            self._by_sizes[fullest] = self._of_piles(tuple(map(Pile, fullest)))
        return self._by_sizes[fullest]

    def _of_piles(self, piles: tuple[Pile, ...]) -> tuple[Sharing, ...]:
        if self._growth:
            return grown_sharings(piles, self.slots, self._growth, self._rules)
        return _sharings(piles, self.slots, self._rules.twin_sets)


@lru_cache(maxsize=4096)
def _suited_piles(held: int, rules: MeldRules, sets: int) -> tuple[Pile, ...]:
    piles = list(map(suited_pile, copies_by_suit(held), natural_suits(rules)))
    return tuple(piles[rank] for rank in worth_trying(piles, sets))


@lru_cache(maxsize=1 << 14)
def _sharings(piles: tuple[Pile, ...], slots: tuple[Slot, ...], twins: bool) -> tuple[Sharing, ...]:
    """Give the first set each pile in turn, and share what it leaves among the others."""
    if not slots:
        return _NO_SETS
    _, size, jokers = slots[0]
    # What the other sets would lack even if each had the fullest pile to itself.
    fullest = max((pile.offered for pile in piles), default=0)
    others_gaps = sum(max(0, slot.size - fullest) for slot in slots[1:])
    others_hard = sum(max(0, slot.size - fullest - slot.jokers) for slot in slots[1:])
    options: list[Sharing] = []
    for index, pile in enumerate(piles):
        is_a_repeat = piles.index(pile) != index
        if is_a_repeat or pile.naturals < size - jokers:
            continue
        most = min(size, pile.offered)
        # A set may leave to a twin set the cards whose places jokers can take.
        fewest = min(most, size - jokers) if twins else most
        for count in range(most, fewest - 1, -1):
            gaps, hard = size - count, max(0, size - count - jokers)
            if any(
                it.gaps <= gaps + others_gaps and it.hard <= hard + others_hard for it in options
            ):
                break
            left = [*piles[:index], pile.less(count) if twins else _USED_UP, *piles[index + 1 :]]
            order = worth_trying(left, len(slots) - 1)
            for rest in _sharings(tuple(left[at] for at in order), slots[1:], twins):
                shares = ((index, count), *((order[at], taken) for at, taken in rest.shares))
                options.append(Sharing(gaps + rest.gaps, hard + rest.hard, shares))
    return best_of(options)
