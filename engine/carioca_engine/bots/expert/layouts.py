"""How near a hand is to a contract, as the odds of finishing it in any of its good layouts.

The number of cards missing is too blunt: 5-6-7 and 5-6-8 each miss one, but the first can be
finished by a 4 or an 8, and the second only by a 7, which may be gone. So each layout is rated by
the odds of filling its gaps, and the hand by the sum over its layouts. There are three steps:

1. Find the likeliest layouts, a meld at a time. `attempts` rates each meld.
2. Share the jokers held among each layout's melds. Each way to do so is a *plan*.
3. Add up the plans' odds. Plans that wait for the same cards are one chance, and count once.

A set of the hand's cards is a bit mask, in which bit n is the nth card held. The only wild card
here is the joker.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from carioca_engine.bots.expert.attempts import Attempt, Attempts, Plan, Ranked
from carioca_engine.cards import JOKER, Card
from carioca_engine.melds import RUN_KINDS, MeldRules, Shape

# These bound the work, whatever the contract and however many cards are held.
LAYOUTS_KEPT = 24  # after each meld
PLANS_KEPT = 8  # for each layout
NEGLIGIBLE = 0.025  # a layout is dropped if its odds are under this part of the best one's

WITHOUT_A_JOKER = 0.15  # the part of a layout's odds that is left when its joker goes

# A layout in the making. Thousands are made for each decision, so it is a plain tuple of:
#     promise     its odds, times the best that like melds still to come could have
#     odds        of filling the gaps of its melds so far
#     spare       the cards that those melds leave
#     first       the first target, in ranked order, that the next meld may try
#     attempts    its melds so far
Branch = tuple[float, float, int, int, tuple[Attempt, ...]]


class Prospects(NamedTuple):
    odds: float
    without: list[float]  # for each card held, the odds that are left after parting with it
    followers: int  # the spare cards that could be laid off on the likeliest layout


@lru_cache(maxsize=32)
def prospects_of(
    cards: tuple[Card, ...], shapes: tuple[Shape, ...], rules: MeldRules, supply: tuple[float, ...]
) -> Prospects:
    """`supply` is the odds of being offered each card. The review asks the same several times."""
    return _Layouts(cards, shapes, rules, supply).prospects()


class _Layouts:
    def __init__(
        self,
        cards: Sequence[Card],
        shapes: Sequence[Shape],
        rules: MeldRules,
        supply: Sequence[float],
    ) -> None:
        self._cards = cards
        self._rules = rules
        self._shapes = sorted(shapes, key=lambda shape: (shape.kind not in RUN_KINDS, shape))
        self._attempts = Attempts(cards, self._shapes, rules, supply)

    def prospects(self) -> Prospects:
        layouts = [(spare, attempts) for _, _, spare, _, attempts in self._likeliest()]
        total = 0.0
        unharmed = [0.0] * len(self._cards)  # for each card, the odds that do not depend on it
        for odds, unneeded in self._chances(layouts):
            total += odds
            for position in _positions(unneeded):
                unharmed[position] += odds
        # The odds that do depend on a card are not all lost with it, since another may come.
        refills = self._refill_odds([attempts for _, attempts in layouts])
        without = [
            kept + (total - kept) * refill for kept, refill in zip(unharmed, refills, strict=True)
        ]
        return Prospects(total, without, self._followers(*layouts[0]))

    def _likeliest(self) -> list[Branch]:
        """A beam search: add one meld to each layout, keep the best, and go on to the next meld."""
        every_card = (1 << len(self._cards)) - 1
        beam: list[Branch] = [(1, 1, every_card, 0, ())]
        for shape in dict.fromkeys(self._shapes):
            targets = self._attempts.ranked(shape)
            made: dict[tuple[int, int], Attempt] = {}
            beam = [(promise, odds, spare, 0, melds) for promise, odds, spare, _, melds in beam]
            for to_come in reversed(range(self._shapes.count(shape))):
                grown = self._with_one_more(beam, shape, targets, to_come, made)
                grown.sort(key=itemgetter(0), reverse=True)
                beam = grown[:LAYOUTS_KEPT] or beam  # none grows if every run would be too close
        return beam

    def _with_one_more(
        self,
        beam: Sequence[Branch],
        shape: Shape,
        targets: Sequence[Ranked],
        to_come: int,
        made: dict[tuple[int, int], Attempt],
    ) -> list[Branch]:
        """Each layout with one more meld of this shape, when `to_come` like melds will follow.

        Like melds take their targets in ranked order, so none does better than the one before.
        `made` keeps the attempts so far, by target and by the cards that each could use.
        """
        keeps_runs_apart = self._rules.run_gap
        may_repeat = self._rules.twin_sets or shape.kind in RUN_KINDS
        # If like melds may not share a target, one must be left for each of those to come.
        last = len(targets) - 1 - (0 if may_repeat else to_come)
        later_targets = [*targets[to_come:], *[targets[-1]] * to_come]
        # For each target, the best odds that the like melds still to come could have after it.
        hopes = [best_odds**to_come for best_odds, _, _ in later_targets]
        grown: list[Branch] = []
        least_promise = 0.0
        for _, odds, spare, first, melds in beam:
            for index in range(first, last + 1):
                best_odds, usable, target = targets[index]
                hope = hopes[index]
                if odds * best_odds * hope < least_promise:
                    break
                if keeps_runs_apart and any(target.is_too_close_to(it.target) for it in melds):
                    continue
                key = index, spare & usable
                attempt = made.get(key)
                if attempt is None:
                    attempt = made[key] = self._attempts.attempt(shape, target, spare)
                new_odds = odds * attempt.odds
                promise = new_odds * hope
                if promise >= least_promise:
                    if promise * NEGLIGIBLE > least_promise:
                        least_promise = promise * NEGLIGIBLE
                    left = spare ^ attempt.taken
                    is_worth_repeating = may_repeat and (left & usable or index == last)
                    following = index if is_worth_repeating else index + 1
                    grown.append((promise, new_odds, left, following, (*melds, attempt)))
        return grown

    def _chances(self, layouts: Sequence[tuple[int, Sequence[Attempt]]]) -> list[tuple[float, int]]:
        """The odds of each way to finish, with the cards that it does not need.

        Layouts that wait for the same cards are one chance, and need only what all of them need.
        """
        jokers = sum(1 << position for position, card in enumerate(self._cards) if card == JOKER)
        jokers_held = self._attempts.jokers
        chances: dict[int, tuple[float, int]] = {}
        for spare, attempts in layouts:
            free = spare & ~jokers
            for attempt in attempts:
                if not attempt.plans:
                    self._attempts.make_plans(attempt)
                for alike in attempt.alike:  # if one of these is spare, any of them could go
                    if alike & spare:
                        free |= alike
            # `needs` is the cards waited for, packed into one number as `attempts` describes.
            for odds, needs, jokers_used in self._plans(attempts):
                unneeded = free | jokers if jokers_used < jokers_held else free
                if needs in chances:
                    known_odds, known_unneeded = chances[needs]
                    odds, unneeded = max(odds, known_odds), unneeded | known_unneeded
                chances[needs] = odds, unneeded
        return list(chances.values())

    def _plans(self, attempts: Sequence[Attempt]) -> list[Plan]:
        """The best ways to share the jokers held among the melds."""
        held = self._attempts.jokers
        if not held:
            odds, needs = 1.0, 0
            for attempt in attempts:
                its_odds, its_needs, _ = attempt.plans[0]
                odds, needs = odds * its_odds, needs + its_needs
            return [(odds, needs, 0)]
        room = sum([attempt.most_jokers for attempt in attempts])
        to_place = min(held, room)  # a plan that leaves a joker idle is never the best
        plans: list[Plan] = [(1.0, 0, 0)]
        for attempt in attempts:
            room -= attempt.most_jokers
            plans = [
                (odds * more_odds, needs + more_needs, used + more)
                for odds, needs, used in plans
                for more_odds, more_needs, more in attempt.plans
                if to_place - room <= used + more <= held
            ]
            if len(plans) > PLANS_KEPT:
                plans.sort(key=_worth_of_plan, reverse=True)
                del plans[PLANS_KEPT:]
        return plans

    def _refill_odds(self, layouts: Sequence[Sequence[Attempt]]) -> list[float]:
        """For each card, the odds of filling the gap that it would leave in its likeliest meld."""
        refills = [WITHOUT_A_JOKER] * len(self._cards)
        known = 0
        for attempts in layouts:
            for attempt in attempts:
                new = attempt.taken & ~known
                known |= new
                for position in _positions(new):
                    refills[position] = self._attempts.refill_odds(attempt, self._cards[position])
        return refills

    def _followers(self, spare: int, attempts: Sequence[Attempt]) -> int:
        """The spare cards that lie beside a meld which is finished, or will be with a joker."""
        fillable = 1 if self._attempts.jokers else 0
        followers = 0
        for attempt in attempts:
            if len(attempt.gaps) <= fillable:
                for place in attempt.target.beside:
                    followers |= self._attempts.holders[place] & spare
        return followers


@lru_cache(maxsize=1 << 13)
def _positions(cards: int) -> tuple[int, ...]:
    """Where in the hand each of these cards is."""
    return tuple(position for position in range(cards.bit_length()) if cards >> position & 1)


def _worth_of_plan(plan: Plan) -> float:
    """A plan's odds, marked down for each joker that it denies to the melds that follow."""
    odds, _, jokers = plan
    return odds * WITHOUT_A_JOKER**jokers
