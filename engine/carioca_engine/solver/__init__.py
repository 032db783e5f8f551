"""The exact solver: can these cards lay down, how, and how many cards are they missing."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from carioca_engine.cards import Card
from carioca_engine.contracts import Contract
from carioca_engine.melds import MeldRules
from carioca_engine.moves import LayDown
from carioca_engine.solver.form import PartialMeld, form_for
from carioca_engine.solver.search import Found, Naturals
from carioca_engine.solver.slots import Slot, forms_of
from carioca_engine.solver.wild import as_played, best_with_wilds

__all__ = ["NO_CAP", "Layout", "PartialMeld", "Solver", "solver_for"]

NO_CAP = 99  # more cards than any hand can be missing


class Layout(NamedTuple):
    contract: Contract
    missing: int
    melds: tuple[PartialMeld, ...]  # in the contract's order
    spare: tuple[Card, ...]


class Solver:
    """Solves one contract under one set of meld rules. Get it from `solver_for`.

    With a `total`, the melds stretch to hold exactly so many cards, as when all go down at once.
    """

    def __init__(self, contract: Contract, rules: MeldRules, total: int = 0) -> None:
        self.contract = contract
        self.total = total
        self._rules = rules
        self._too_many = 0  # cards of the total that no form of the contract has room for
        self._forms = forms_of(contract, rules, total)
        while total > contract.size and not self._has_a_layout():
            total -= 1
            self._too_many += 1
            self._forms = forms_of(contract, rules, total)
        self._size = sum(slot.size for slot in self._forms[-1])
        self._best: Callable[[Sequence[Card], int], Found | None]
        if len(self._forms) > 1 or len(rules.wild) > 1:
            self._best = partial(_best_of_forms, self._forms, rules)
        else:
            self._best = form_for(self._forms[0], rules).best

    @property
    def is_possible(self) -> bool:
        """Whether any cards at all would lay down."""
        return not self._too_many and self._has_a_layout()

    def _has_a_layout(self) -> bool:
        forms = (form_for(slots, self._rules) for slots in self._forms)
        return any(form.best((), form.size + 1) for form in forms)

    def missing(self, cards: Sequence[Card], cap: int = NO_CAP) -> int:
        """The fewest natural cards that would let these lay down. A low `cap` answers sooner.

        A place that only a joker can take counts as one card too.
        """
        found = self._best(cards, cap - self._too_many)
        return found.missing + self._too_many if found else cap

    def layout(self, cards: Sequence[Card]) -> Layout:
        found = self._best(cards, self._size + 1)
        assert found, "rules that allow no layout are refused"
        return self._lay_out(cards, found)

    def lay_down(self, cards: Sequence[Card]) -> LayDown | None:
        """One way to lay these cards down, if there is any."""
        found = self._best(cards, 1)
        if not found or self._too_many:
            return None
        melds = self._lay_out(cards, found).melds
        whole = tuple(tuple(card for card in meld if card is not None) for meld in melds)
        return LayDown(self.contract.code, whole)

    def _lay_out(self, cards: Sequence[Card], found: Found) -> Layout:
        played, jokers = as_played(cards, found.wild_naturals, self._rules)
        melds, spare = form_for(found.slots, self._rules).lay_out(played, found, jokers)
        return Layout(self.contract, found.missing + self._too_many, melds, tuple(spare))


def _best_of_forms(
    forms: Sequence[tuple[Slot, ...]], rules: MeldRules, cards: Sequence[Card], below: int
) -> Found | None:
    """The first form gives a result to beat. The others follow, the most promising first."""
    best = best_with_wilds(form_for(forms[0], rules), rules, cards, below) if forms else None
    below = best.missing if best else below
    if not below or len(forms) <= 1:
        return best
    plain = Naturals.of([card for card in cards if card not in rules.wild])
    naturals = Naturals.of(list(filter(rules.can_be_natural, cards)))
    hopeful = []
    for slots in forms[1:]:
        form = form_for(slots, rules)
        if form.size - len(cards) >= below:
            break
        gaps, hard = form.promise(plain)
        least = gaps - (len(cards) - plain.cards)
        if least < below:
            hard = hard if naturals == plain else form.promise(naturals)[1]
            hopeful.append((max(least, hard), form))
    for least, form in sorted(hopeful, key=itemgetter(0)):
        if least >= below:
            break
        if found := best_with_wilds(form, rules, cards, below):
            best, below = found, found.missing
    return best


@lru_cache(maxsize=256)
def solver_for(contract: Contract, rules: MeldRules, total: int = 0) -> Solver:
    return Solver(contract, rules, total)
