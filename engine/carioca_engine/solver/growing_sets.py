"""Sets that must hold some number of cards between them, as when all cards go down at once.

Six sets can share 60 places in thousands of ways, so their lengths are not searched. Only their
piles are. The lengths then follow, since each further place goes where it is cheapest to fill.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from carioca_engine.melds import Kind, MeldRules, Shape
from carioca_engine.solver.piles import Pile, Share, Sharing, best_of
from carioca_engine.solver.slots import Slot


@lru_cache(maxsize=1 << 14)
def grown_sharings(
    piles: tuple[Pile, ...], slots: tuple[Slot, ...], growth: int, rules: MeldRules
) -> tuple[Sharing, ...]:
    """The best ways to share the piles among sets that grow by so many places in all."""
    sizes = tuple(slot.size for slot in slots)
    total = sum(sizes) + growth
    options = (
        _grown(piles, shares, sizes, total, rules)
        for shares in _every_share(piles, sizes, rules.twin_sets)
    )
    return best_of([option for option in options if option])


@lru_cache(maxsize=1024)
def _every_share(
    piles: tuple[Pile, ...], sizes: tuple[int, ...], twins: bool
) -> list[tuple[Share, ...]]:
    """Each choice of a pile for each set, with each way to split a pile among its sets."""
    found = []
    for chosen in _choices_of_piles(piles, sizes, twins):
        users = {pile: [n for n, it in enumerate(chosen) if it == pile] for pile in chosen}
        splits = (_splits(piles[pile], [sizes[n] for n in users[pile]]) for pile in users)
        for split in product(*splits):
            counts = {
                user: count
                for pile, counts in zip(users, split, strict=True)
                for user, count in zip(users[pile], counts, strict=True)
            }
            found.append(tuple((pile, counts[n]) for n, pile in enumerate(chosen)))
    return found


def _choices_of_piles(
    piles: Sequence[Pile], sizes: Sequence[int], twins: bool, chosen: tuple[int, ...] = ()
) -> Iterator[tuple[int, ...]]:
    """Like sets take their piles in order, and a pile is used only after any that is as good."""
    done = len(chosen)
    if done == len(sizes):
        yield chosen
        return
    follows_its_like = done and sizes[done] == sizes[done - 1]
    all_alike = len(set(sizes)) == 1
    for index in range(chosen[-1] if follows_its_like else 0, len(piles)):
        if index in chosen:
            is_worth_trying = twins
        else:
            unused = (piles[other] for other in range(index) if other not in chosen)
            is_worth_trying = not any(
                other == piles[index] or (all_alike and _covers(other, piles[index]))
                for other in unused
            )
        if is_worth_trying:
            yield from _choices_of_piles(piles, sizes, twins, (*chosen, index))


def _covers(pile: Pile, other: Pile) -> bool:
    """Whether a pile can give any number of sets all that the other could."""
    offers_as_many = all(pile.offered_to(sets) >= other.offered_to(sets) for sets in range(1, 7))
    return offers_as_many and pile.naturals >= other.naturals


def _splits(pile: Pile, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """How many of the pile's cards each of its sets takes. Like sets do best to share evenly."""
    cards = pile.offered_to(len(sizes))
    alike = sizes.count(sizes[0])
    if alike == len(sizes):
        yield _evenly(cards, alike)
        return
    for own in range(min(cards, pile.offered_to(alike)) + 1):
        first, left = _evenly(own, alike), pile
        for count in first:
            left = left.less(count)
        yield from ((*first, *rest) for rest in _splits(left, sizes[alike:]))


def _evenly(cards: int, sets: int) -> tuple[int, ...]:
    return tuple((cards + n) // sets for n in reversed(range(sets)))


def _grown(
    piles: Sequence[Pile],
    shares: Sequence[Share],
    sizes: Sequence[int],
    total: int,
    rules: MeldRules,
) -> Sharing | None:
    """The sets at the lengths that leave the fewest hard gaps, or None if they cannot get there.

    `paid` is how many natural cards each set is reckoned to have, held or still to find.
    """
    needs = _naturals_needed(rules, total)
    counts = [count for _, count in shares]
    most = [piles[pile].naturals for pile, _ in shares]
    if any(needs[size] > naturals for size, naturals in zip(sizes, most, strict=True)):
        return None
    # First each set grows for nothing: by its own cards, and then by the jokers that they allow.
    lengths, left = list(sizes), total - sum(sizes)
    for n, count in enumerate(counts):
        grows = min(left, max(0, count - lengths[n]))
        lengths[n], left = lengths[n] + grows, left - grows
    paid = [max(count, needs[size]) for count, size in zip(counts, sizes, strict=True)]
    for n, naturals in enumerate(paid):
        grows = min(left, max(0, bisect_right(needs, naturals) - 1 - lengths[n]))
        lengths[n], left = lengths[n] + grows, left - grows
    # Then each hard gap buys a place, or two in a set where it makes room for another joker.
    for places in (2, 1):
        for n in range(len(sizes)):
            while left and paid[n] < most[n]:
                longest = bisect_right(needs, paid[n] + 1) - 1
                if longest - lengths[n] < min(places, left):
                    break
                grows = min(left, longest - lengths[n])
                lengths[n], left, paid[n] = lengths[n] + grows, left - grows, paid[n] + 1
    if left:
        return None
    taken = list(map(min, counts, lengths))
    hard = sum(max(0, needs[length] - count) for length, count in zip(lengths, taken, strict=True))
    grown = tuple((pile, count) for (pile, _), count in zip(shares, taken, strict=True))
    return Sharing(total - sum(taken), hard, grown, tuple(lengths))


@lru_cache(maxsize=256)
def _naturals_needed(rules: MeldRules, longest: int) -> list[int]:
    """By length, the fewest natural cards that a set must have."""
    return [0, *(n - rules.joker_limit(Shape(Kind.SET, n), n) for n in range(1, longest + 1))]
