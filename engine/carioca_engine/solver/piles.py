"""A hand as the sets see it: a pile of cards for each rank."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from carioca_engine.cards import JOKER, Card, rank_of
from carioca_engine.melds import MeldRules

NO_END = 999  # more than any count of cards

Share = tuple[int, int]  # one set's pile, counted from the fullest, and how many cards it takes


class Sharing(NamedTuple):
    """One way to share the piles among the sets."""

    gaps: int
    hard: int
    shares: tuple[Share, ...]  # one for each set
    lengths: tuple[int, ...] = ()  # of each set, if they have grown


class Pile(NamedTuple):
    """The cards of one rank. `copies` and `naturals` are set only where suits may not repeat."""

    offered: int  # the most that one set can take
    copies: tuple[int, ...] = ()  # of each suit, most first
    naturals: int = NO_END  # the most natural cards that a set of this rank could ever hold

    def less(self, count: int) -> "Pile":
        """What a set leaves when it takes so many cards."""
        if not self.copies:
            return Pile(self.offered - count, (), self.naturals)
        left = (*(copies - 1 for copies in self.copies[:count]), *self.copies[count:])
        return suited_pile(left, self.naturals)

    def offered_to(self, sets: int) -> int:
        """The most that so many sets can take between them."""
        return sum(min(copies, sets) for copies in self.copies) if self.copies else self.offered


@lru_cache(maxsize=4096)
def suited_pile(copies: tuple[int, ...], naturals: int) -> Pile:
    held = tuple(sorted(filter(None, copies), reverse=True))
    return Pile(len(held), held, naturals)


@lru_cache(maxsize=256)
def natural_suits(rules: MeldRules) -> tuple[int, ...]:
    """For each rank, how many of its suits can be natural."""
    return tuple(sum(map(rules.can_be_natural, range(rank, JOKER, 13))) for rank in range(13))


def worth_trying(piles: Sequence[Pile], sets: int) -> list[int]:
    """The piles that so many sets could want: the fullest, and each with suits that are wild.

    Such a pile may be fuller than another, and still be unable to make a long set.
    """
    order = sorted(range(len(piles)), key=piles.__getitem__, reverse=True)
    fullest = [index for index in order if piles[index].naturals >= 4][:sets]
    return fullest + [index for index in order if 0 < piles[index].naturals < 4]


def best_of(sharings: Sequence[Sharing]) -> tuple[Sharing, ...]:
    """Those that no other beats on both counts: fewest gaps first, fewest hard gaps last."""
    best: list[Sharing] = []
    for sharing in sorted(sharings, key=attrgetter("gaps", "hard")):
        if not best or sharing.hard < best[-1].hard:
            best.append(sharing)
    return tuple(best)


def shared_out(
    cards: Sequence[Card], shares: Sequence[Share], rules: MeldRules
) -> list[list[Card]]:
    """The cards that each set gets."""
    of_rank: list[list[Card]] = [[] for _ in range(13)]
    for card in cards:
        if card != JOKER:
            of_rank[rank_of(card)].append(card)
    if not rules.distinct_suits:
        of_rank.sort(key=len, reverse=True)
        return [[of_rank[pile].pop() for _ in range(count)] for pile, count in shares]
    held = [Counter(reversed(pile)) for pile in of_rank]
    piles = list(map(suited_pile, (tuple(it.values()) for it in held), natural_suits(rules)))
    ranks = worth_trying(piles, len(shares))
    groups = []
    for pile, count in shares:
        groups.append([card for card, _ in held[ranks[pile]].most_common(count)])
        held[ranks[pile]].subtract(groups[-1])
    return groups
