"""Sets care only for how many cards each rank has, so few hands differ and a cache holds them."""

from functools import lru_cache

Share = tuple[int, int]  # which pile of one rank, largest first, and how many cards from it
Sharing = tuple[int, int, tuple[Share, ...]]  # gaps, hard gaps, and a share for each set
SetNeed = tuple[int, int]  # a set's size, and how many jokers it may hold


def piles_of(rank_units: int, count: int) -> bytes:
    """The sizes of the `count` largest piles of one rank."""
    return bytes(sorted(rank_units.to_bytes(13), reverse=True)[:count])


@lru_cache(maxsize=1 << 14)
def sharings(piles: bytes, needs: tuple[SetNeed, ...], twins: bool) -> tuple[Sharing, ...]:
    """The best ways to share the piles among the sets: fewest gaps first, fewest hard last."""
    if not needs:
        return ((0, 0, ()),)
    size, jokers = needs[0]
    options = []
    for pile, held in enumerate(piles):
        if piles.index(held) != pile:
            continue
        most = min(size, held)
        for count in range(most, min(most, size - jokers) - 1, -1) if twins else (most,):
            left = [*piles[:pile], held - count if twins else 0, *piles[pile + 1 :]]
            order = sorted(range(len(left)), key=left.__getitem__, reverse=True)[: len(needs) - 1]
            gaps, hard = size - count, max(0, size - count - jokers)
            for rest in sharings(bytes(left[index] for index in order), needs[1:], twins):
                shares = ((pile, count), *((order[index], taken) for index, taken in rest[2]))
                options.append((gaps + rest[0], hard + rest[1], shares))
    best: list[Sharing] = []
    for option in sorted(options, key=lambda option: option[:2]):
        if not best or option[1] < best[-1][1]:
            best.append(option)
    return tuple(best)
