"""What the public history tells a seat: which cards are still about, and what rivals are after."""

from collections.abc import Iterable

from carioca_engine.bots.expert.memory import memory_of
from carioca_engine.cards import JOKER, Card, suit_of
from carioca_engine.view import SeatView

# How much likelier a suit is to be a player's own, for each card of it taken or refused.
_TAKEN, _REFUSED = 6.0, 0.5
_SUIT_MASKS = [sum(1 << card for card in range(JOKER) if suit_of(card) == it) for it in range(4)]


class Reading:
    """`rivals` are in order of play, so the first plays next and the last played just before."""

    def __init__(self, view: SeatView) -> None:
        public, memory = view.public, memory_of(view.public)
        self.held, self.refused, self.takes = memory.held, memory.refused, memory.takes
        self.yet_to_lay_off = set() if public.rules.lay_off_at_once else memory.newly_down
        self.rivals = [(view.seat + step) % public.players for step in range(1, public.players)]
        self._wild = public.meld_rules.wild
        unseen = [public.decks] * JOKER + [public.decks * public.rules.jokers_per_deck]
        seen = [view.cards, public.discards, *(meld.cards for meld in public.melds)]
        seen += [self.held[seat] for seat in self.rivals]
        for cards in seen:
            for card in cards:
                unseen[card] -= 1
        self.unseen = [count if count > 0 else 0 for count in unseen]  # copies of each card
        self.unseen_count = sum(self.unseen)

    def collected(self, seat: int) -> list[Card]:
        """The cards that the seat took and that show its aim. Anyone takes a wild card."""
        return [card for card in self.held[seat] if card not in self._wild]

    def suit_chances(self, seat: int) -> list[float]:
        """How likely the seat is to be collecting each suit, if it collects just one."""
        taken = [suit_of(card) for card in self.collected(seat)]
        refused = [(self.refused[seat] & mask).bit_count() for mask in _SUIT_MASKS]
        odds = [_TAKEN ** taken.count(suit) * _REFUSED ** refused[suit] for suit in range(4)]
        total = sum(odds)
        return [each / total for each in odds]

    def share_of(self, cards: Iterable[Card]) -> float:
        """The chance that an unseen card is one of these."""
        return sum(self.unseen[card] for card in cards) / max(1, self.unseen_count)

    def share_of_rank(self, rank: int) -> float:
        """How common the rank is among the unseen cards, where 1 is as common as any."""
        return sum(self.unseen[rank:JOKER:13]) * 13 / (self.unseen_count + 1)
