"""A slow and obvious solver, which shares no logic with the engine's."""

from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

JOKER = 52
BLACK, RED, ANY = (0, 3), (1, 2), (0, 1, 2, 3)


class Shape(NamedTuple):
    kind: str
    size: int


class Row(NamedTuple):
    places: tuple  # the cards that belong in each
    claim: tuple  # what other melds must keep clear of: a set's rank, or a run's suit and ranks


@cache
def rows(kind, length, ace):
    """Every way to write the meld out."""
    if kind == "set":
        return [Row((frozenset(range(rank, 52, 13)),) * length, (kind, rank)) for rank in range(13)]
    if kind == "flush":
        return [Row((frozenset(range(s * 13, s * 13 + 13)),) * length, ()) for s in ANY]
    suits_by_parity = {
        "run": [((suit,), (suit,)) for suit in ANY],
        "mixed_run": [(ANY, ANY)],
        "colour_run": [(BLACK, BLACK), (RED, RED)],
        "alternating_run": [(BLACK, RED), (RED, BLACK)],
    }[kind]
    return [
        Row(
            tuple(
                frozenset(s * 13 + (start + n) % 13 for s in suits[n % 2]) for n in range(length)
            ),
            (kind, suits[0], start, length) if kind == "run" else (),
        )
        for start in range(ace == "high", 13)
        if length <= 13 and (ace == "wraps" or start + length <= 14)
        for suits in suits_by_parity
    ]


def joker_limit(shape, length, rules):
    limit = rules.jokers_in_full_run if shape.size == 13 else rules.jokers_per_meld
    limit = rules.jokers_in_sets if shape.kind == "set" else limit
    return {"any": length - 1, "half": length // 2}.get(limit) or min(limit, length // 2)


def are_apart(kind, places, between):
    return kind in ("set", "flush") or all(b - a > between for a, b in pairwise(sorted(places)))


def is_natural(card, rules):
    return card != JOKER and (rules.wild_natural or card not in rules.wild)


@cache
def room_for_jokers(kind, gaps, forced, limit, between):
    """The most gaps that jokers could take, the forced ones among them; or None."""
    free = [gap for gap in gaps if gap not in forced]
    for count in range(min(limit - len(forced), len(free)), -1, -1):
        if any(are_apart(kind, forced + more, between) for more in combinations(free, count)):
            return count + len(forced)
    return None


def clash(one, other, rules):
    if one[0] != other[0] or one[1] != other[1]:
        return False
    if one[0] == "set":
        return True
    ranks, others = (range(start, start + length) for _, _, start, length in (one, other))
    distances = [abs(a - b) for a in ranks for b in others]
    if rules.ace == "wraps":
        distances = [min(each % 13, -each % 13) for each in distances]
    return 0 < min(distances) <= rules.run_gap


@cache
def uses(shape, length, cards, rules):
    """Each choice of natural cards that the meld could hold, with its claim and its joker room."""
    found, kind = {}, shape.kind
    for row in rows(kind, length, rules.ace):
        naturals = [{card for card in place if is_natural(card, rules)} for place in row.places]
        fits = [[n for n, card in enumerate(cards) if card in place] for place in naturals]
        forced = tuple(n for n, place in enumerate(naturals) if not place)
        distinct = kind == "set" and rules.distinct_suits
        if distinct:
            forced = tuple(range(len(naturals[0]), length))
        if kind in ("set", "flush"):
            choices = (
                (*some, *[None] * (length - count))
                for count in range(length + 1)
                for some in combinations(fits[0], count)
                if not distinct or len({cards[n] for n in some}) == count
            )
        else:
            choices = product(*([None, *each] for each in fits))
        matters = not rules.twin_sets if kind == "set" else rules.run_gap
        for choice in choices:
            gaps = tuple(place for place, n in enumerate(choice) if n is None)
            limit = joker_limit(shape, length, rules)
            room = room_for_jokers(kind, gaps, forced, limit, rules.jokers_apart)
            if room is not None:
                key = sum(1 << n for n in choice if n is not None), row.claim if matters else ()
                found[key] = max(room, found.get(key, 0))
    return found


def missing_at(shapes, lengths, cards, rules, most):
    """None if that is over `most`, which only spares looking at layouts too empty to matter."""
    wild = sum(1 << n for n, card in enumerate(cards) if card in rules.wild)
    states, so_far = {(0, frozenset()): 0}, 0
    for shape, length in zip(shapes, lengths, strict=True):
        so_far += length
        least = so_far - most - wild.bit_count()
        options = sorted(
            uses(shape, length, cards, rules).items(), key=lambda it: -it[0][0].bit_count()
        )
        grown = {}
        for (used, claims), room in states.items():
            for (more, claim), more_room in options:
                if used.bit_count() + more.bit_count() < least:
                    break
                if not (used & more or (claim and any(clash(claim, it, rules) for it in claims))):
                    state = used | more, claims | {claim} if claim else claims
                    grown[state] = max(room + more_room, grown.get(state, 0))
        states = grown
    filled = [
        used.bit_count() + min((wild & ~used).bit_count(), room)
        for (used, _), room in states.items()
    ]
    return so_far - max(filled) if filled and so_far - max(filled) <= most else None


def missing(contract, cards, rules, total=0, most=99):
    """The fewest cards to add, or None if over `most`. With a `total`, the melds hold so many."""
    shapes, cards = contract.shapes, tuple(cards)
    extra = (total or len(cards) + most) - contract.size if total or rules.longer_melds else 0
    results = []
    for lengths in product(*(range(it.size, it.size + max(extra, 0) + 1) for it in shapes)):
        if sum(lengths) == total or (not total and sum(lengths) <= len(cards) + most):
            results.append(missing_at(shapes, lengths, cards, rules, most))
    return min((result for result in results if result is not None), default=None)


def is_start_of_meld(shape, meld, rules):
    """Whether cards in the places marked None could make it a meld of the shape."""
    for row in rows(shape.kind, len(meld), rules.ace):
        held = [(n, card) for n, card in enumerate(meld) if card is not None]
        jokers = [n for n, card in held if card not in row.places[n] or not is_natural(card, rules)]
        if shape.kind == "set" and rules.distinct_suits:
            jokers = {*jokers, *(n for n, card in held if card in meld[:n])}
        if (
            all(meld[n] in rules.wild for n in jokers)
            and len(jokers) <= joker_limit(shape, len(meld), rules)
            and are_apart(shape.kind, jokers, rules.jokers_apart)
        ):
            return True
    return False


def is_new_meld(cards, rules):
    """Whether the cards, in some order, are a set of 3 or more or a run of 4 or more."""
    for shape in (Shape("set", 3), Shape("run", 4)):
        if len(cards) >= shape.size and missing_at([shape], [len(cards)], cards, rules, 0) == 0:
            return True
    return False
