"""The exact solver: can these cards lay down, how, and how many cards are they missing.

It asks three questions, each inside the one before:

    how long is each meld?                  `forms`, and `slots` for what a form is
    which wild cards are played as natural? `wild`
    where does each natural card go?        `form` and `search`, with `runs` and `sets`

Under most rules the first two have one answer, and only the last is asked.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from carioca_engine.cards import Card
from carioca_engine.contracts import Contract
from carioca_engine.melds import MeldRules
from carioca_engine.moves import LayDown
from carioca_engine.solver.form import Form, PartialMeld
from carioca_engine.solver.forms import Forms
from carioca_engine.solver.search import Found
from carioca_engine.solver.wild import as_played

__all__ = ["NO_CAP", "Layout", "PartialMeld", "Solver", "solver_for"]

NO_CAP = 999  # more cards than any hand can be missing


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
        self._forms = Forms(contract, rules, total)

    @property
    def is_possible(self) -> bool:
        """Whether any cards at all would lay down."""
        return not self._forms.too_many and self._forms.has_a_layout()

    def missing(self, cards: Sequence[Card], cap: int = NO_CAP, floor: int = 0) -> int:
        """The fewest natural cards that would let these lay down.

        It answers sooner with a low `cap`, or with a `floor` that the answer is known to reach.
        A place that only a joker can take counts as one card too.
        """
        forms = self._forms
        best = forms.best(cards, cap - forms.too_many, max(0, floor - forms.too_many))
        return best[1].missing + forms.too_many if best else cap

    def layout(self, cards: Sequence[Card]) -> Layout:
        best = self._forms.best(cards, NO_CAP)
        assert best, "rules that allow no layout are refused"
        return self._lay_out(cards, *best)

    def lay_down(self, cards: Sequence[Card]) -> LayDown | None:
        """One way to lay these cards down, if there is any."""
        best = None if self._forms.too_many else self._forms.best(cards, 1)
        if not best:
            return None
        melds = self._lay_out(cards, *best).melds
        whole = tuple(tuple(card for card in meld if card is not None) for meld in melds)
        return LayDown(self.contract.code, whole)

    def _lay_out(self, cards: Sequence[Card], form: Form, found: Found) -> Layout:
        played, jokers = as_played(cards, found.wild_naturals, self._rules)
        melds, spare = form.lay_out(played, found, jokers)
        return Layout(self.contract, found.missing + self._forms.too_many, melds, tuple(spare))


@lru_cache(maxsize=256)
def solver_for(contract: Contract, rules: MeldRules, total: int = 0) -> Solver:
    return Solver(contract, rules, total)
