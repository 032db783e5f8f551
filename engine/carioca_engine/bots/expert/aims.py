"""A hand's prospects over all that it could aim for, and every use of its wild cards."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import exp
from typing import NamedTuple

from carioca_engine.bots.expert.fitting import wins_a_joker
from carioca_engine.bots.expert.layouts import Prospects, prospects_of
from carioca_engine.cards import JOKER, Card
from carioca_engine.contracts import Contract
from carioca_engine.melds import FULL_RUN, RUN_KINDS, Kind, Shape
from carioca_engine.view import SeatView

CONTRACTS_WEIGHED = 2
STRETCHES_WEIGHED = 4
CARDS_TRIED_BOTH_WAYS = 3
SPARE_CARD = 0.45  # the nearness that each card left over after laying down costs
MISSING_FROM_RUNS, MISSING_FROM_SETS = 1.7, 1.2  # and that each missing card costs
CLOSE = 1.5  # a contract this much further off than the best is not worth weighing


class Aim(NamedTuple):
    shapes: tuple[Shape, ...]
    share: float = 1.0  # how good it is, beside an aim that leaves no card over


def prospects(view: SeatView, cards: Sequence[Card], supply: Sequence[float]) -> Prospects:
    """Those of the best way to use the wild cards, before and after parting with each card."""
    aims = _aims(view, cards)
    found = [_summed(view, aims, played_as, supply) for played_as in _ways_to_play(view, cards)]
    if len(found) == 1:
        return found[0]
    without = [max(left) for left in zip(*(each.without for each in found), strict=True)]
    return max(found)._replace(without=without)


def _summed(
    view: SeatView, aims: list[Aim], cards: Sequence[Card], supply: Sequence[float]
) -> Prospects:
    rules, cards, supply = view.public.meld_rules, tuple(cards), tuple(supply)
    if len(aims) == 1 and aims[0].share == 1:
        return prospects_of(cards, aims[0].shapes, rules, supply)
    weighed = []
    for shapes, share in aims:
        odds, without, followers = prospects_of(cards, shapes, rules, supply)
        weighed.append(Prospects(share * odds, [share * left for left in without], followers))
    without = [sum(lefts) for lefts in zip(*(each.without for each in weighed), strict=True)]
    return Prospects(sum(each.odds for each in weighed), without, max(weighed).followers)


def _ways_to_play(view: SeatView, cards: Sequence[Card]) -> Iterator[Sequence[Card]]:
    """The cards with a joker for each that is as good as one, then with some of those as they are.

    A card that can be swapped for a joker on the table is as good as that joker.
    """
    public, rules = view.public, view.public.meld_rules
    if len(rules.wild) == 1 and not public.rules.swap_before_down:
        yield cards
        return
    as_jokers = [JOKER if card in rules.wild else card for card in cards]
    for card in set(cards) - rules.wild:
        if wins_a_joker(view, card):
            as_jokers[cards.index(card)] = JOKER
    yield as_jokers
    either_way = [
        position
        for position, card in enumerate(cards)
        if as_jokers[position] == JOKER and rules.can_be_natural(card)
    ]
    for position in either_way[:CARDS_TRIED_BOTH_WAYS]:
        yield [*as_jokers[:position], cards[position], *as_jokers[position + 1 :]]
    if len(either_way) > 1:
        yield [card if rules.can_be_natural(card) else JOKER for card in cards]


def _aims(view: SeatView, cards: Sequence[Card]) -> list[Aim]:
    public = view.public
    is_chosen = len(public.contracts) > 1
    contracts = _likeliest_contracts(view, cards) if is_chosen else public.contracts
    if public.all_at_once:
        return [
            Aim(shapes)
            for contract in contracts
            for shapes in _stretched(
                contract, public.rules.cards_laid_at_once(contract, len(cards))
            )
        ]
    if not is_chosen:
        return [Aim(contracts[0].shapes)]
    return [Aim(it.shapes, exp(-SPARE_CARD * _left_over(it, cards))) for it in contracts]


@lru_cache(maxsize=256)
def _stretched(contract: Contract, size: int) -> list[tuple[Shape, ...]]:
    """The contract's melds made longer, to take so many cards. The most even ways come first."""
    melds = range(len(contract.shapes))
    ways = set()
    for longer in combinations_with_replacement(melds, size - contract.size):
        shapes = [
            Shape(kind, length + longer.count(index))
            for index, (kind, length) in enumerate(contract.shapes)
        ]
        if all(shape.size <= FULL_RUN or shape.kind not in RUN_KINDS for shape in shapes):
            ways.add(tuple(sorted(shapes)))
    by_evenness = sorted(ways, key=lambda shapes: (sum(it.size**2 for it in shapes), shapes))
    return by_evenness[:STRETCHES_WEIGHED] or [contract.shapes]


def _likeliest_contracts(view: SeatView, cards: Sequence[Card]) -> list[Contract]:
    found = []
    limit = 99.0
    for solver in view.solvers:
        contract = solver.contract
        has_run = any(shape.kind is Kind.RUN for shape in contract.shapes)
        each = MISSING_FROM_RUNS if has_run else MISSING_FROM_SETS
        spare = SPARE_CARD * _left_over(contract, cards)
        too_many = max(1, int((limit - spare) / each) + 1)
        distance = spare + each * solver.missing(cards, too_many)
        found.append((distance, contract))
        limit = min(limit, distance + CLOSE)
    return [contract for far, contract in sorted(found)[:CONTRACTS_WEIGHED] if far <= limit]


def _left_over(contract: Contract, cards: Sequence[Card]) -> int:
    """After laying down and discarding."""
    return max(0, len(cards) - 1 - contract.size)
