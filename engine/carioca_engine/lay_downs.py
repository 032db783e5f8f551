"""Choosing a lay-down: the best of the many that a hand allows, or the one that was typed."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice, permutations, product

from carioca_engine.cards import Card, check_held, without
from carioca_engine.contract_melds import contract_melds
from carioca_engine.contracts import Contract, can_stretch, read_contract
from carioca_engine.lay_offs import PLANS_COMPARED, best_lay_offs
from carioca_engine.melds import Meld, openings
from carioca_engine.moves import LayDown
from carioca_engine.readings import arrangements
from carioca_engine.refusal import Refusal
from carioca_engine.shedding import best_shedding, cards_shed
from carioca_engine.solver import Solver, solver_for
from carioca_engine.swaps import change_melds
from carioca_engine.view import SeatView

SEARCHES = 48  # for a usual hand; they are shared among the open contracts
USUAL_HAND = 14
ORDERS_COMPARED = 8
FEW_CARDS = 6  # with more than these left over, the first plan of lay-offs has to do


def ranked_lay_downs(view: SeatView) -> list[LayDown]:
    """Different ways in which the seat's cards make an open contract, best first.

    The best leaves the fewest cards, then the fewest points, after all that can be laid off.
    """
    solvers = [solver for solver in view.solvers if not solver.missing(view.cards, 1)]
    if view.public.all_at_once:  # any one wins the hand
        return [move for solver in solvers if (move := solver.lay_down(view.cards))]
    searches = _searches_for(view)
    left_after = cache(partial(_left_after, view))
    moves = [
        min(_either_end(view, move), key=left_after)
        for solver in solvers
        for move in _variations(view, solver, max(2, searches // len(solvers)))
    ]
    if view.public.meld_rules.longer_melds:
        moves = [_lengthened(view, move, view.cards) for move in moves]
    return sorted(dict.fromkeys(moves), key=left_after)


def _searches_for(view: SeatView) -> int:
    """Fewer where each costs more: in a large hand, or with many cards that are wild or natural."""
    rules = view.public.meld_rules
    either_way = sum(card in rules.wild and rules.can_be_natural(card) for card in view.cards)
    for_its_size = min(SEARCHES, SEARCHES * USUAL_HAND**2 // max(len(view.cards), 1) ** 2)
    return for_its_size // max(1, either_way - 1)


def typed_lay_down(
    view: SeatView, groups: Sequence[Sequence[Card]], contract: Contract | None = None
) -> LayDown:
    """The legal lay-down of exactly these cards, given as melds or all in one group.

    A run typed in a valid order keeps it: that is how a player names the joker's end.
    """
    cards = [card for group in groups for card in group]
    check_held(view.cards, cards)
    contracts = [contract] if contract else _contracts_for(view, len(cards))
    refusals = []
    for each in contracts:
        for melds in _splits(each, groups):
            try:
                move = _arranged(view, each, melds)
                view.check(move)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return move
    if len(groups) == 1:
        for each in contracts:
            if found := _using_all(view, each, cards):
                view.check(found)
                return min(_either_end(view, found), key=partial(_left_after, view))
    if refusals:
        raise refusals[0]
    if len(contracts) != 1:
        raise Refusal("not_an_open_contract")
    raise Refusal("not_the_contract", contract=contracts[0].code)


def _using_all(view: SeatView, contract: Contract, cards: Sequence[Card]) -> LayDown | None:
    """The contract out of exactly these cards, however they were typed."""
    rules = view.public.meld_rules
    stretch = rules.longer_melds and can_stretch(contract) and len(cards) >= contract.size
    found = solver_for(contract, rules, len(cards) if stretch else 0).lay_down(cards)
    if found and rules.longer_melds:
        found = _lengthened(view, found, cards)
    return found if found and len(found.cards) == len(cards) else None


def _contracts_for(view: SeatView, cards: int) -> Sequence[Contract]:
    """Given a choice, the contracts that so many cards could be meant for, the largest first."""
    contracts, longer = view.public.contracts, view.public.meld_rules.longer_melds
    if len(contracts) == 1:
        return contracts
    possible = [each for each in contracts if each.size == cards or (longer and each.size < cards)]
    return sorted(possible, key=lambda each: -each.size)


def _splits(
    contract: Contract, groups: Sequence[Sequence[Card]]
) -> Iterator[Sequence[Sequence[Card]]]:
    """The ways to read the groups as the contract's melds, those of the right sizes first."""
    sizes = [shape.size for shape in contract.shapes]
    if len(groups) == len(sizes):
        orders = dict.fromkeys(permutations(map(tuple, groups)))
        yield from sorted(orders, key=lambda order: list(map(len, order)) != sizes)
    elif len(groups) == 1 and len(groups[0]) == contract.size:
        for order in dict.fromkeys(permutations(sizes)):
            cards = iter(groups[0])
            yield from _splits(contract, [list(islice(cards, size)) for size in order])


def _arranged(view: SeatView, contract: Contract, melds: Sequence[Sequence[Card]]) -> LayDown:
    choices = []
    for shape, cards in zip(contract.shapes, melds, strict=True):
        if len(cards) < shape.size:
            return LayDown(contract.code, tuple(map(tuple, melds)))  # the check names the size
        orders = arrangements(shape, cards, view.public.meld_rules)
        choices.append(orders[:1] if orders[0] == tuple(cards) else orders)
    moves = _combined(view, contract.code, choices)
    return min(moves, key=partial(_left_after, view)) if moves[1:] else moves[0]


def _either_end(view: SeatView, move: LayDown) -> list[LayDown]:
    """The same melds, with their jokers in each place that they could take."""
    shapes = read_contract(move.contract).shapes
    rules = view.public.meld_rules
    choices = [
        [cards] if rules.wild.isdisjoint(cards) else arrangements(shape, cards, rules)
        for shape, cards in zip(shapes, move.melds, strict=True)
    ]
    return _combined(view, move.contract, choices)


def _combined(view: SeatView, code: str, choices: list[list[tuple[Card, ...]]]) -> list[LayDown]:
    """The lay-downs that take one of the orders given for each meld."""
    moves = [LayDown(code, melds) for melds in islice(product(*choices), ORDERS_COMPARED)]
    if len(moves) > 1 and view.public.meld_rules.run_gap:
        # A joker at the other end may bring two runs too close.
        moves = [move for move in moves if _makes_contract(view, move)] or moves[:1]
    return moves


def _variations(view: SeatView, solver: Solver, searches: int) -> Iterator[LayDown]:
    """Find other lay-downs by holding back, in turn, each card that a known one uses."""
    hands = [tuple(sorted(view.cards))]
    seen = set()
    for cards in islice(hands, searches):  # `hands` is a queue, and the loop adds to it
        move = solver.lay_down(cards)
        if move is None:
            continue
        used = tuple(sorted(move.cards))
        if used not in seen:
            seen.add(used)
            yield move
        for card in sorted(set(used), reverse=True):
            fewer = tuple(without(cards, [card]))
            if fewer not in hands:
                hands.append(fewer)


def _melds_of(view: SeatView, move: LayDown) -> list[Meld]:
    return contract_melds(read_contract(move.contract), move.melds, view.public.meld_rules)


def _makes_contract(view: SeatView, move: LayDown) -> bool:
    try:
        _melds_of(view, move)
    except Refusal:
        return False
    return True


def _plans_for(kept: Sequence[Card]) -> int:
    """How many plans of lay-offs are worth comparing for these cards."""
    return PLANS_COMPARED if len(kept) <= FEW_CARDS else 1


def _lengthened(view: SeatView, move: LayDown, cards: Sequence[Card]) -> LayDown:
    """With as many more of the cards as a lay-down, which is stricter than a lay-off, allows."""
    rules, melds = view.public.meld_rules, _melds_of(view, move)
    kept = without(cards, move.cards)
    for lay_off in best_lay_offs(view.public, melds, kept, _plans_for(kept)):
        if (lay_off.card, lay_off.low) in openings(melds[lay_off.meld], rules):
            grown = list(melds)
            change_melds(grown, lay_off, rules)
            longer = LayDown(move.contract, tuple(meld.cards for meld in grown))
            if _makes_contract(view, longer):
                melds, move = grown, longer
    return move


def _left_after(view: SeatView, move: LayDown) -> tuple[int, int, int]:
    """A lay-down's rank: the cards that could not follow it, their cost, and that of all kept."""
    public = view.public
    kept = without(view.cards, move.cards)
    plan = best_shedding(public, public.melds + _melds_of(view, move), kept, _plans_for(kept))
    stuck = without(kept, cards_shed(plan))
    return len(stuck), public.rules.cost_of(stuck), public.rules.cost_of(kept)
