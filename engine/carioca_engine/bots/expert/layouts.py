"""How near a hand is to a contract, counting every good layout by the odds of filling its gaps.

Missing cards alone would rate 5-6-7 no higher than 5-6-8, nor notice that both 7s are gone.
Sets of the hand's cards are bit masks here: bit n is the nth card held.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from math import prod
from operator import itemgetter
from typing import NamedTuple

from carioca_engine.bots.expert.targets import PLACES, Target, places_of, targets
from carioca_engine.cards import JOKER, Card
from carioca_engine.contracts import Contract
from carioca_engine.melds import RUN_KINDS, MeldRules, Shape

# These bound the work, whatever the contract and however many cards are held.
WIDTH = 24  # layouts kept after each meld
TARGETS_TRIED = 24
JOKER_PLANS = 8
NEGLIGIBLE = 0.025  # of the best layout's odds

JOKER_SHARE = 0.35  # several gaps hope for the same unseen joker
HELD_JOKER = 0.3  # what a joker in hand counts for, until it is given a place
WITHOUT_A_JOKER = 0.15  # what is left of a layout's odds when its joker goes
_NEEDS = [1 << 3 * place for place in range(len(PLACES))]  # summed, they count the cards needed
_FIRST = itemgetter(0)

Plan = tuple[float, int, int]  # odds, the cards needed, and the jokers used


class Part(NamedTuple):
    """What some of the hand's cards make of one target."""

    odds: float  # roughly, before jokers are placed
    taken: int
    alike: tuple[int, ...]  # groups of cards that could stand in for each other
    gaps: int
    plans: list[Plan]  # fewest jokers first
    shape: Shape
    target: Target


# Its odds with the best that could follow, its odds, spare cards, next target to try, and parts.
Layout = tuple[float, float, int, int, tuple[Part, ...]]


class Prospects(NamedTuple):
    odds: float
    without: list[float]  # the odds left after parting with each card
    followers: int  # spare cards that could be laid off on the likeliest layout


class Layouts:
    def __init__(
        self, cards: Sequence[Card], contract: Contract, rules: MeldRules, supply: Sequence[float]
    ) -> None:
        """`supply` is the odds of being offered each card, and a joker, in the time left."""
        self._cards = cards
        self._rules = rules
        self._shapes = sorted(contract.shapes, key=lambda it: (it.kind not in RUN_KINDS, it))
        self._jokers = cards.count(JOKER)
        self._joker_odds = JOKER_SHARE * supply[JOKER] / (1 + supply[JOKER])
        self._holders = holders = [0] * len(PLACES)
        self._supply = [0.0] * len(PLACES)
        for kind in {shape.kind for shape in self._shapes}:
            totals = [0.0] * len(PLACES)
            places = places_of(kind)
            for place, amount in zip(places, supply, strict=False):
                totals[place] += amount
            self._supply = [new or old for new, old in zip(totals, self._supply, strict=True)]
            for position, card in enumerate(cards):
                if card != JOKER:
                    holders[places[card]] |= 1 << position
        # What jokers, held or unseen, add to the supply for each gap of a meld.
        jokers = supply[JOKER] + (HELD_JOKER if self._jokers else 0)
        self._limits = {shape: rules.joker_limit(shape, shape.size) for shape in self._shapes}
        self._help = {it: jokers / it.size if self._limits[it] else 0 for it in self._shapes}

    def prospects(self) -> Prospects:
        layouts = self._search()
        joker_bits = sum(1 << at for at, card in enumerate(self._cards) if card == JOKER)
        # Layouts that wait for the same cards are one chance, and need only what all of them need.
        chances: dict[int, tuple[float, int]] = {}
        for _, _, spare, _, parts in layouts:
            free = spare & ~joker_bits
            for part in parts:
                for alike in part.alike:
                    if alike & spare:
                        free |= alike
            for odds, needs, jokers in self._plans(parts):
                unneeded = free | joker_bits if jokers < self._jokers else free
                if known := chances.get(needs):
                    odds, unneeded = max(odds, known[0]), unneeded | known[1]
                chances[needs] = odds, unneeded
        total = 0.0
        unharmed = [0.0] * len(self._cards)
        for odds, free in chances.values():
            total += odds
            while free:
                position = free.bit_length() - 1
                unharmed[position] += odds
                free ^= 1 << position
        refills = self._refill_odds([layout[4] for layout in layouts])
        without = [
            kept + (total - kept) * refill for kept, refill in zip(unharmed, refills, strict=True)
        ]
        _, _, spare, _, parts = layouts[0]
        followers = 0
        for part in parts:
            for place in part.target.beside if part.gaps <= (self._jokers > 0) else ():
                followers |= self._holders[place] & spare
        return Prospects(total, without, followers)

    def _search(self) -> list[Layout]:
        """A beam search, a meld at a time."""
        everything = (1 << len(self._cards)) - 1
        beam: list[Layout] = [(1, 1, everything, 0, ())]
        for depth, shape in enumerate(self._shapes):
            if depth == 0 or shape != self._shapes[depth - 1]:
                ranked = self._ranked(shape)
                made: dict[tuple[int, int], Part] = {}
                beam = [(promise, odds, spare, 0, parts) for promise, odds, spare, _, parts in beam]
            # Like melds take targets in ranked order, so those to come do no better than this one.
            to_come = self._shapes[depth + 1 :].count(shape)
            repeats = self._rules.twin_sets or shape.kind in RUN_KINDS
            last = len(ranked) - 1 - (0 if repeats else to_come)
            hopes = [it[0] ** to_come for it in ranked[to_come:] + ranked[-1:] * to_come]
            grown = []
            least = 0.0
            for _, odds, spare, first, parts in beam:
                for index in range(first, last + 1):
                    most, reach, target = ranked[index]
                    hope = hopes[index]
                    if odds * most * hope < least:
                        break
                    key = index, spare & reach
                    part = made.get(key)
                    if part is None:
                        part = made[key] = self._part(shape, target, spare)
                    both = odds * part.odds
                    promise = both * hope
                    if promise >= least:
                        if promise * NEGLIGIBLE > least:
                            least = promise * NEGLIGIBLE
                        left = spare ^ part.taken
                        again = repeats and (left & reach or index == last)
                        grown.append((promise, both, left, index + (not again), (*parts, part)))
            grown.sort(key=_FIRST, reverse=True)
            beam = grown[:WIDTH]
        return beam

    def _ranked(self, shape: Shape) -> list[tuple[float, int, Target]]:
        """The likeliest targets, with their odds if no other meld wanted their cards."""
        holders, every = self._holders, targets(shape, self._rules)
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
        rated.sort(key=_FIRST, reverse=True)
        return [(most, sum(set(it.pick(holders))), it) for most, it in rated[:TARGETS_TRIED]]

    def _part(self, shape: Shape, target: Target, spare: int) -> Part:
        is_run = shape.kind in RUN_KINDS
        extra = self._help[shape]
        rough, taken = 1.0, 0
        alike: tuple[int, ...] = ()
        gaps: list[tuple[float, int, int]] = []  # odds, step and need
        for step, place in enumerate(target.places):
            if held := self._holders[place] & spare & ~taken:
                card = held & -held
                taken |= card
                if held != card and (is_run or not step):
                    alike += (held,)
            else:
                amount = self._supply[place]
                nth = 1 if is_run else len(gaps) + 1  # a second card of one kind is harder to get
                rough *= (amount + extra) / (nth + amount + extra)
                gaps.append((amount / (nth + amount), step, _NEEDS[place]))
        limit = self._limits[shape]
        plans = [self._plan(gaps, 0, limit)]
        for jokers in range(1, min(limit, self._jokers, len(gaps)) + 1):
            if not is_run:
                plans.append(self._plan(gaps[:-jokers], jokers, limit))
                continue
            hardest = sorted(sorted(gaps)[: jokers + 3], key=itemgetter(1))
            for filled in combinations(hardest, jokers):
                if all(low[1] + 1 < high[1] for low, high in pairwise(filled)):
                    plans.append(self._plan([g for g in gaps if g not in filled], jokers, limit))
        return Part(rough, taken, alike, len(gaps), plans, shape, target)

    def _plan(self, gaps: list[tuple[float, int, int]], jokers: int, limit: int) -> Plan:
        odds, needs, by_joker = 1.0, 0, 0.0
        for gap, _, need in gaps:
            odds *= gap
            needs += need
            by_joker += (1 - gap) / gap
        return odds * (1 + by_joker * self._joker_odds) if jokers < limit else odds, needs, jokers

    def _plans(self, parts: Sequence[Part]) -> list[Plan]:
        """The best ways to share the jokers held among the parts."""
        held = self._jokers
        if not held:
            odds, needs = 1.0, 0
            for part in parts:
                plan = part.plans[0]
                odds, needs = odds * plan[0], needs + plan[1]
            return [(odds, needs, 0)]
        room = sum(part.plans[-1][2] for part in parts)
        wanted = min(held, room)
        plans: list[Plan] = [(1.0, 0, 0)]
        for part in parts:
            room -= part.plans[-1][2]
            plans = [
                (odds * more_odds, needs + more_needs, used + more)
                for odds, needs, used in plans
                for more_odds, more_needs, more in part.plans
                if wanted - room <= used + more <= held
            ]
            if len(plans) > JOKER_PLANS:
                plans.sort(key=lambda plan: -plan[0] * WITHOUT_A_JOKER ** plan[2])
                del plans[JOKER_PLANS:]
        return plans

    def _refill_odds(self, layouts: Sequence[Sequence[Part]]) -> list[float]:
        """For each card, the odds of filling the gap that it would leave in its likeliest meld."""
        refills = [WITHOUT_A_JOKER] * len(self._cards)
        known = 0
        for parts in layouts:
            for part in parts:
                new = part.taken & ~known
                known |= new
                while new:
                    position = new.bit_length() - 1
                    new ^= 1 << position
                    place = places_of(part.shape.kind)[self._cards[position]]
                    amount = self._supply[place] + self._help[part.shape]
                    nth = 1 if part.shape.kind in RUN_KINDS else part.gaps + 1
                    refills[position] = amount / (nth + amount)
        return refills
