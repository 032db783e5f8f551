"""One meld at a time: which of a hand's cards go into it, and the odds of filling its gaps.

An *attempt* is a target with the hand's cards put in, such as 5♥ __ 7♥ 8♥. Odds are relative, and
1 is certain. A card with a `supply` of s comes with odds of s / (1 + s), and the nth card of one
kind with odds of s / (n + s).

A set of the hand's cards is a bit mask, in which bit n is the nth card held.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import prod
from operator import itemgetter

from msgspec import Struct

from carioca_engine.bots.expert.targets import PLACES, Target, places_of, targets
from carioca_engine.cards import JOKER, Card
from carioca_engine.melds import RUN_KINDS, Kind, MeldRules, Shape

TARGETS_TRIED = 24  # for each meld; this bounds the work
JOKER_SHARE = 0.35  # several gaps hope for the same unseen joker
HELD_JOKER = 0.3  # what a joker in hand counts for, until it is given a place

# What a plan waits for is one number, with three bits that count the cards for each kind of place.
# So two plans wait for the same cards just if their numbers are equal.
_NEEDS = [1 << 3 * place for place in range(len(PLACES))]

# Thousands of these are made for each decision, so they are plain tuples.
# A gap: the odds of filling it, how far along the meld it is, and what it waits for.
Gap = tuple[float, int, int]
# A way to finish melds: its odds, what it waits for, and how many of the jokers held it uses.
Plan = tuple[float, int, int]
# A target's odds if no other meld wanted its cards, the cards that it could use, and the target.
Ranked = tuple[float, int, Target]


class Attempt(Struct, gc=False):
    odds: float  # roughly, before jokers are placed
    taken: int  # the cards put in
    alike: tuple[int, ...]  # each is some cards that could take one another's places in it
    gaps: list[Gap]
    shape: Shape
    target: Target
    plans: Sequence[Plan] = ()  # the ways to finish it, fewest jokers first
    most_jokers: int = 0  # that any of those plans uses


class Attempts:
    """Makes the attempts of one hand."""

    def __init__(
        self,
        cards: Sequence[Card],
        shapes: Sequence[Shape],
        rules: MeldRules,
        supply: Sequence[float],
    ) -> None:
        """`supply` is the odds of being offered each card, and a joker, in the time left."""
        self._rules = rules
        self.jokers = cards.count(JOKER)
        self._joker_odds = JOKER_SHARE * supply[JOKER] / (1 + supply[JOKER])
        self.holders = [0] * len(PLACES)  # the cards held that fill each place
        self._supply = [0.0] * len(PLACES)
        for kind in {shape.kind for shape in shapes}:
            self._count(kind, cards, supply)
        self._limits = {shape: rules.joker_limit(shape, shape.size) for shape in shapes}
        jokers = supply[JOKER] + (HELD_JOKER if self.jokers else 0)
        # What jokers, held or unseen, add to the supply for each gap of a meld.
        self._help = {it: jokers / it.size if self._limits[it] else 0 for it in shapes}

    def _count(self, kind: Kind, cards: Sequence[Card], supply: Sequence[float]) -> None:
        """For each place of this kind of meld, note the cards held for it and its supply."""
        places, totals = places_of(kind), [0.0] * len(PLACES)
        for place, amount in zip(places, supply, strict=False):
            totals[place] += amount
        self._supply = [new or old for new, old in zip(totals, self._supply, strict=True)]
        twins_clash = kind is Kind.SET and self._rules.distinct_suits
        for position, card in enumerate(cards):
            if card != JOKER and not (twins_clash and card in cards[:position]):
                self.holders[places[card]] |= 1 << position

    def ranked(self, shape: Shape) -> list[Ranked]:
        """The likeliest targets, with their odds if no other meld wanted their cards."""
        holders, every = self.holders, targets(shape, self._rules)
        extra = self._help[shape]
        if shape.kind in RUN_KINDS:
            odds = [
                1.0 if held else (amount + extra) / (1 + amount + extra)
                for held, amount in zip(holders, self._supply, strict=True)
            ]
            rated = [(prod(target.pick(odds)), target) for target in every]
        else:
            rated = []
            for target in every:
                place = target.places[0]
                gaps = shape.size - holders[place].bit_count()
                amount = self._supply[place] + extra
                rated.append((prod([amount / (nth + 1 + amount) for nth in range(gaps)]), target))
        rated.sort(key=itemgetter(0), reverse=True)
        return [(most, sum(set(it.pick(holders))), it) for most, it in rated[:TARGETS_TRIED]]

    def attempt(self, shape: Shape, target: Target, spare: int) -> Attempt:
        """Fill the target with the cards that other melds have left spare."""
        is_run = shape.kind in RUN_KINDS
        extra, holders = self._help[shape], self.holders
        rough, taken = 1.0, 0
        alike: tuple[int, ...] = ()
        gaps: list[Gap] = []
        for step, place in enumerate(target.places):
            if held := holders[place] & spare & ~taken:
                card = held & -held  # the first of them
                taken |= card
                if held != card and (is_run or not step):
                    alike += (held,)
            else:
                amount = self._supply[place]
                nth = 1 if is_run else len(gaps) + 1  # a second card of one kind is harder to get
                rough *= (amount + extra) / (nth + amount + extra)
                gaps.append((amount / (nth + amount), step, _NEEDS[place]))
        return Attempt(rough, taken, alike, gaps, shape, target)

    def make_plans(self, attempt: Attempt) -> None:
        """Fill in `plans` and `most_jokers`. Most attempts are dropped before they need them."""
        gaps, limit = attempt.gaps, self._limits[attempt.shape]
        is_run = attempt.shape.kind in RUN_KINDS
        attempt.plans = plans = [self._plan(gaps, 0, limit)]
        for jokers in range(1, min(limit, self.jokers, len(gaps)) + 1):
            for left in self._left_in_a_run(gaps, jokers) if is_run else [gaps[:-jokers]]:
                plans.append(self._plan(left, jokers, limit))
                attempt.most_jokers = jokers

    def refill_odds(self, attempt: Attempt, card: Card) -> float:
        """The odds of filling the gap that one of the attempt's cards would leave."""
        shape = attempt.shape
        amount = self._supply[places_of(shape.kind)[card]] + self._help[shape]
        nth = 1 if shape.kind in RUN_KINDS else len(attempt.gaps) + 1
        return amount / (nth + amount)

    def _left_in_a_run(self, gaps: list[Gap], jokers: int) -> list[list[Gap]]:
        """The gaps left by each good way to place so many jokers, far enough apart."""
        if jokers == len(gaps) == 1:
            return [[]]
        apart = self._rules.jokers_apart
        hardest = sorted(sorted(gaps)[: jokers + 3], key=itemgetter(1))
        return [
            [gap for gap in gaps if gap not in filled]
            for filled in combinations(hardest, jokers)
            if jokers == 1
            or all(high - low > apart for (_, low, _), (_, high, _) in pairwise(filled))
        ]

    def _plan(self, gaps: list[Gap], jokers: int, limit: int) -> Plan:
        """The plan that waits for these gaps, once so many held jokers have filled the others."""
        odds, needs, by_joker = 1.0, 0, 0.0
        for gap, _, need in gaps:
            odds *= gap
            needs += need
            by_joker += (1 - gap) / gap
        if jokers < limit:  # a joker yet to come could fill any one of the gaps
            odds *= 1 + by_joker * self._joker_odds
        return odds, needs, jokers
