"""What makes a figure on a scorepad unlikely, so that its writer is asked before it stands."""

from collections import Counter
from collections.abc import Iterator

from carioca_engine.cards import JOKER, RANKS, Card, rank_of
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules, in_hand
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire.scorepad import MOST_LEFTOVERS, PadEntry


def doubts_about(entry: PadEntry, sheet: PadSheet, just_now: PadEntry | None) -> Iterator[Refusal]:
    """`just_now` is the entry before it, if that was written only moments ago."""
    if just_now and _repeats(entry, just_now) and not sheet.figures_in(entry.hand):
        yield Refusal("pad_just_written", by=just_now.by, hand=entry.hand, next=entry.hand + 1)
    if written := sheet.figure(entry.hand, entry.seat):
        yield Refusal("pad_already_written", by=written.by, hand=entry.hand + 1)
    if sheet.counts_wins or entry.seat is None:
        return
    rules, name = sheet.rules, sheet.names[entry.seat]
    others = [it for it in sheet.figures_in(entry.hand) if it.seat != entry.seat]
    out = [sheet.names[it.seat] for it in others if it.went_out and it.seat is not None]
    is_last = len(others) + 1 == len(sheet.seats_in(entry.hand))
    most = _most_cards_held(rules, entry.hand)
    if entry.went_out and out:
        yield Refusal("pad_two_went_out", name=name, other=out[0])
    if len(entry.cards) > most:
        yield Refusal("pad_too_many_cards", name=name, held=len(entry.cards), most=most)
    in_hands = Counter(_rank(card) for it in (entry, *others) for card in it.cards)
    in_deck = Counter(map(_rank, rules.deck_for(len(sheet.seats_in(entry.hand)), entry.hand)))
    for rank in dict.fromkeys(map(_rank, entry.cards)):
        if in_hands[rank] > in_deck[rank]:
            yield Refusal("pad_too_many_alike", rank=rank, held=in_hands[rank], most=in_deck[rank])
    if not (entry.cards or _is_possible(entry.points, rules, entry.hand, most)):
        yield Refusal("pad_impossible_sum", name=name, points=entry.points)
    if is_last and not (out or entry.went_out):
        yield Refusal("pad_nobody_went_out", hand=entry.hand + 1)


def _repeats(entry: PadEntry, earlier: PadEntry) -> bool:
    """When two people write a hand's last figure, the slower one's falls in the next hand."""
    is_alike = (entry.seat, entry.points) == (earlier.seat, earlier.points) and not earlier.erased
    return is_alike and entry.hand == earlier.hand + 1 and entry.by != earlier.by


def _rank(card: Card) -> str:
    return "★" if card == JOKER else RANKS[rank_of(card)]


def _most_cards_held(rules: Rules, hand: int) -> int:
    bought = rules.buys_in(hand) * (1 + in_hand(rules.penalty_cards, hand))
    return min(MOST_LEFTOVERS, rules.deal_in(hand) + 1 + bought)


def _is_possible(points: int, rules: Rules, hand: int, most_cards: int) -> bool:
    if points < 0:
        return points == rules.bonus_in(hand)
    values = set(map(rules.value_of, range(JOKER + 1)))
    sums = 1  # bit n is set if some cards add up to n
    for _ in range(most_cards):
        before = sums
        for value in values:
            sums |= before << value
    return bool(sums >> points & 1)
