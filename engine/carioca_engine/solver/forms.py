"""All the forms of a contract, and which of them suits a hand best."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from carioca_engine.cards import Card
from carioca_engine.contracts import Contract
from carioca_engine.melds import FULL_RUN, RUN_KINDS, Kind, MeldRules
from carioca_engine.solver.form import Form, form_for
from carioca_engine.solver.layers import in_layers, rank_counts
from carioca_engine.solver.piles import NO_END
from carioca_engine.solver.search import Found
from carioca_engine.solver.slots import Lengths, SetLengths, forms_with, length_can_help, longest_of
from carioca_engine.solver.wild import best_with_wilds

# Up to the largest deal and a draw, forms are few. Their order decides which of several lay-downs
# `medium` makes, so it must not change.
LARGEST_WITHOUT_BUYING = 21


class Forms:
    """The forms that a contract may take.

    With a `total`, they are the forms of so many cards, or of as many as the melds can hold.
    Without one, they are the contract's own form, and any with longer runs that could help.
    """

    def __init__(self, contract: Contract, rules: MeldRules, total: int) -> None:
        self._contract = contract
        self._rules = rules
        self._sets = SetLengths.EACH if total else SetLengths.LEAST
        if total > LARGEST_WITHOUT_BUYING:
            self._sets = SetLengths.GROWING
        self._sizes = _sizes(contract, rules, total)
        while total and self._sizes[0] > contract.size and not self.has_a_layout():
            self._sizes = _sizes(contract, rules, self._sizes[0] - 1)
        self.too_many = total - self._sizes[0] if total else 0  # cards that no form has room for
        first, *others = islice(self._lengths(), 2)
        self._first = form_for(first, rules)
        self._has_others = bool(others)
        only_jokers_are_wild = len(rules.wild) == 1
        self._needs_one_search = only_jokers_are_wild and not others

    def _lengths(self, largest: int = NO_END) -> Iterator[Lengths]:
        """The forms of at most `largest` cards, smallest first."""
        for size in self._sizes:
            if size <= largest:
                yield from forms_with(self._contract, self._rules, size, self._sets)

    def has_a_layout(self) -> bool:
        forms = (form_for(lengths, self._rules) for lengths in self._lengths())
        return any(form.best((), form.size + 1) for form in forms)

    def best(self, cards: Sequence[Card], below: int, floor: int = 0) -> tuple[Form, Found] | None:
        """The best layout missing fewer than `below` cards, or any that reaches `floor`."""
        if self._needs_one_search:
            found = self._first.best(cards, below, floor)
            return found and (self._first, found)
        return _remembered(self, tuple(cards), below, floor)

    def searched(self, cards: Sequence[Card], below: int, floor: int) -> tuple[Form, Found] | None:
        """`best`, worked out afresh. The first form gives a result for the others to beat."""
        best = None
        if found := best_with_wilds(self._first, self._rules, cards, below, floor):
            best, below = (self._first, found), found.missing
        if self._has_others and below > floor:
            for least, lengths in self._hopeful(cards, below):
                if below <= max(least, floor):
                    break
                form = form_for(lengths, self._rules)
                if found := best_with_wilds(form, self._rules, cards, below, floor):
                    best, below = (form, found), found.missing
        return best

    def _hopeful(self, cards: Sequence[Card], below: int) -> list[tuple[int, Lengths]]:
        """The other forms that might do better, each with the least it could miss, best first."""
        bound = _LowerBound(cards, self._rules)
        others = islice(self._lengths(largest=len(cards) + below - 1), 1, None)
        rated = ((bound.least_missing(lengths), lengths) for lengths in others)
        return sorted((each for each in rated if each[0] < below), key=itemgetter(0))


# A hand stays the same while the others play, and each of their moves asks about it again.
_remembered = lru_cache(maxsize=4096)(Forms.searched)


def _sizes(contract: Contract, rules: MeldRules, total: int) -> range:
    """How many cards the forms take."""
    if total:
        room = min(total, sum(longest_of(shape, rules, total) for shape in contract.shapes))
        return range(room, room + 1)
    runs = [it for it in contract.shapes if it.kind in RUN_KINDS and length_can_help(rules)]
    return range(contract.size, contract.size + sum(FULL_RUN - run.size for run in runs) + 1)


class _LowerBound:
    """How well one hand could do in each form, if no meld wanted another's cards.

    Hundreds of forms are made of a few slots, so each slot is looked at once.
    """

    def __init__(self, cards: Sequence[Card], rules: MeldRules) -> None:
        self._rules = rules
        # A wild card in its own place spares no joker, so it counts only against the hard gaps.
        plain = [card for card in cards if card not in rules.wild]
        naturals = list(filter(rules.can_be_natural, cards))
        self._cards, self._jokers = len(cards), len(cards) - len(plain)
        self._plain = in_layers(plain), rank_counts(plain)
        self._naturals = in_layers(naturals), rank_counts(naturals)
        self._known: dict[Lengths, tuple[int, int]] = {}

    def least_missing(self, lengths: Lengths) -> int:
        gaps = hard = 0
        for part in _parts(lengths):
            if part not in self._known:
                self._known[part] = self._gaps_and_hard_gaps(part)
            its_gaps, its_hard = self._known[part]
            gaps, hard = gaps + its_gaps, hard + its_hard
        return max(gaps - self._jokers, hard, lengths.size - self._cards)

    def _gaps_and_hard_gaps(self, part: Lengths) -> tuple[int, int]:
        search = form_for(part, self._rules).search
        if not search.is_possible:
            return NO_END, NO_END
        return search.least(0, *self._plain)[0], search.least(0, *self._naturals)[1]


@lru_cache(maxsize=1 << 14)
def _parts(lengths: Lengths) -> tuple[Lengths, ...]:
    """A form for each run alone, and one for the sets together."""
    sets = tuple(slot for slot in lengths.slots if slot.kind is Kind.SET)
    runs = (Lengths((slot,)) for slot in lengths.slots if slot.kind in RUN_KINDS)
    return (*runs, Lengths(sets, lengths.growth))
