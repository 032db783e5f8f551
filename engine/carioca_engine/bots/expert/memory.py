"""What the whole table has seen of each player's cards in this hand."""

from weakref import WeakKeyDictionary

from carioca_engine.cards import Card
from carioca_engine.moves import (
    Discard,
    Draw,
    LayDown,
    LayOff,
    Move,
    NewMeld,
    Pass,
    Swap,
    SwapToHand,
)
from carioca_engine.public import PublicHand


class Memory:
    def __init__(self, players: int) -> None:
        self.held: list[list[Card]] = [[] for _ in range(players)]  # seen going into a hand
        self.refused = [0] * players  # masks of the cards thrown or passed over
        self.takes = [0] * players
        self.newly_down: set[int] = set()  # those who have not had a turn since laying down
        self.steps = 0

    def note(self, seat: int, move: Move, offered: Card | None) -> None:
        self.steps += 1
        if offered is not None:
            self.newly_down.discard(seat)
            if isinstance(move, Draw):
                self.refused[seat] |= 1 << offered
            elif not isinstance(move, Pass):
                self.held[seat].append(offered)
                self.takes[seat] += 1
        elif isinstance(move, Discard):
            self.refused[seat] |= 1 << move.card
            self._forget(seat, move.card)
        elif isinstance(move, LayDown | NewMeld):
            if isinstance(move, LayDown):
                self.newly_down.add(seat)
            for card in move.cards:
                self._forget(seat, card)
        elif isinstance(move, LayOff | Swap | SwapToHand):
            self._forget(seat, move.card)
            if isinstance(move, SwapToHand):
                self.held[seat].append(move.joker)

    def _forget(self, seat: int, card: Card) -> None:
        if card in self.held[seat]:
            self.held[seat].remove(card)


# A history only grows, so each hand is read on from where it was left, and not from its start.
_MEMORIES: WeakKeyDictionary[PublicHand, Memory] = WeakKeyDictionary()


def memory_of(public: PublicHand) -> Memory:
    """It is good until the hand advances."""
    memory = _MEMORIES.pop(public, None) or Memory(public.players)
    for step in public.history[memory.steps :]:
        memory.note(*step)
    _MEMORIES[public] = memory
    return memory
