"""Reading cards as a meld: which of them stand for another, and in what order they go."""

from collections.abc import Iterator, Sequence

from carioca_engine.cards import JOKER, Card, rank_of, write_cards
from carioca_engine.melds import (
    FULL_RUN,
    RUN_KINDS,
    Kind,
    Meld,
    MeldRules,
    Shape,
    fault_of,
    followers,
)
from carioca_engine.refusal import Refusal


def readings(shape: Shape, cards: Sequence[Card], rules: MeldRules, owner: int = 0) -> list[Meld]:
    """The ways to read the cards in this order, fewest jokers first, whether legal or not.

    There is just one, unless every card is wild and several could be the natural one.
    """
    meld = Meld(shape, tuple(cards), owner)
    if len(rules.wild) == 1:
        return [meld]
    found = [_read_from(at, shape.kind, cards, rules) for at, _ in _anchors(cards, rules)]
    found = found or [(JOKER,) * len(cards)]
    if shape.kind is Kind.SET and rules.distinct_suits:
        found += [_twins_as_jokers(reading, rules) for reading in found]
    ordered = sorted(dict.fromkeys(found), key=lambda reading: reading.count(JOKER))
    return [meld.holding(meld.cards, reading) for reading in ordered]


def _read_from(
    anchor: int, kind: Kind, cards: Sequence[Card], rules: MeldRules
) -> tuple[Card, ...]:
    """The reading in which the card at place `anchor` is natural, and so fixes the others."""

    def is_natural(place: int, card: Card) -> bool:
        belongs = card in followers(kind, cards[anchor], place - anchor)
        return card not in rules.wild or (belongs and rules.can_be_natural(card))

    return tuple(card if is_natural(place, card) else JOKER for place, card in enumerate(cards))


def _anchors(cards: Sequence[Card], rules: MeldRules) -> list[tuple[int, Card]]:
    """The cards that could fix the meld's rank or suit, with their places."""
    possible = [(place, card) for place, card in enumerate(cards) if rules.can_be_natural(card)]
    return [(place, card) for place, card in possible if card not in rules.wild][:1] or possible


def _twins_as_jokers(reading: tuple[Card, ...], rules: MeldRules) -> tuple[Card, ...]:
    """Where suits may not repeat, a wild card whose twin has its place can stand for another."""
    return tuple(
        JOKER if card in rules.wild and card in reading[:place] else card
        for place, card in enumerate(reading)
    )


def _lay_down_fault(meld: Meld, rules: MeldRules) -> Refusal | None:
    if fault := fault_of(meld, rules, rules.joker_limit(meld.shape, len(meld.cards))):
        return fault
    if rules.distinct_suits and meld.shape.kind is Kind.SET:
        naturals = [card for card in meld.reading if card != JOKER]
        if len(set(naturals)) < len(naturals):
            return Refusal("suits_repeat", cards=write_cards(meld.cards))
    return None


def legal_readings(
    shape: Shape, cards: Sequence[Card], rules: MeldRules, owner: int = 0
) -> list[Meld]:
    """The readings with which the cards, in this order, may be laid down. Refuses if none."""
    melds = readings(shape, cards, rules, owner)
    faults = [_lay_down_fault(meld, rules) for meld in melds]
    if faults[-1] and all(faults):
        raise faults[-1]
    return [meld for meld, fault in zip(melds, faults, strict=True) if not fault]


def arrangements(shape: Shape, cards: Sequence[Card], rules: MeldRules) -> list[tuple[Card, ...]]:
    """Every order in which the cards may be laid down, the given one first. Refuses if none."""
    valid, refusals = [], []
    for order in orders(shape, cards, rules):
        try:
            legal_readings(shape, order, rules)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            valid.append(order)
    if not valid:
        raise refusals[-1]  # an order by rank fails for the true reason, not for its order
    return valid


def orders(shape: Shape, cards: Sequence[Card], rules: MeldRules) -> list[tuple[Card, ...]]:
    """The order given, then each that puts a run's natural cards in their places."""
    found = [tuple(cards)]
    if shape.kind in RUN_KINDS and len(cards) <= FULL_RUN:
        for _, anchor in _anchors(cards, rules):
            found += _by_rank(shape.kind, cards, anchor, rules)
    return list(dict.fromkeys(found))


def _by_rank(
    kind: Kind, cards: Sequence[Card], anchor: Card, rules: MeldRules
) -> Iterator[tuple[Card, ...]]:
    """For each rank that the run could start on: its cards in their places, jokers in the gaps."""
    plain_first = sorted(cards, key=lambda card: card in rules.wild)
    for start in range(13):
        at = (rank_of(anchor) - start) % 13
        if at >= len(cards):
            continue
        placed: dict[int, Card] = {}
        jokers = []
        for card in plain_first:
            place = (rank_of(card) - start) % 13
            is_free = place < len(cards) and place not in placed
            belongs = rules.can_be_natural(card) and card in followers(kind, anchor, place - at)
            if is_free and (belongs or card not in rules.wild):
                placed[place] = card
            else:
                jokers.append(card)
        if at in placed and rules.wild.issuperset(jokers):
            yield tuple(placed[n] if n in placed else jokers.pop(0) for n in range(len(cards)))
