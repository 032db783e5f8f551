"""What one seat may know: the public part of a hand, and its own cards."""

from collections.abc import Iterable, Sequence

from carioca_engine.cards import JOKER, Card, without
from carioca_engine.legality import allowed_discards, check_move, may_lay_down
from carioca_engine.melds import openings
from carioca_engine.moves import (
    BUY,
    DISCARDS,
    DRAW,
    PASS,
    TAKE,
    Buy,
    Discard,
    LayDown,
    LayOff,
    Move,
    NewMeld,
    Swap,
    SwapToHand,
    Take,
)
from carioca_engine.new_melds import shortest_new_melds
from carioca_engine.public import BUYING, DRAWING, OVER, PLAYING, PublicHand
from carioca_engine.solver import NO_CAP, Layout, Solver, solver_for

# Up to so many cards held, and so many wild cards in a deck, any rules are quick to solve.
# The `hard_rules` benchmark checks that.
_QUICK_HAND = 14
_QUICK_WILD = 4
_HAND_FOR_EVERY_AID = 19


class SeatView:
    """A view has no field that could hold another seat's cards or the stock."""

    __slots__ = ("_solvers", "cards", "public", "seat")

    def __init__(self, public: PublicHand, seat: int, cards: Iterable[Card]) -> None:
        self.public = public
        self.seat = seat
        self.cards = list(cards)  # in the order that they came
        self._solvers = [solver_for(each, public.meld_rules) for each in public.contracts]

    def __reduce__(self) -> tuple[type["SeatView"], tuple[PublicHand, int, list[Card]]]:
        # The solvers and their caches stay behind when a view goes to a worker process.
        return SeatView, (self.public, self.seat, self.cards)

    @property
    def is_down(self) -> bool:
        return self.seat in self.public.down

    @property
    def may_think_long(self) -> bool:
        """Whether a bot's move or a scene for this seat may be too slow for a shared loop."""
        is_large = len(self.cards) > _QUICK_HAND
        has_many_wild = len(self.public.meld_rules.wild - {JOKER}) > _QUICK_WILD
        return (is_large or has_many_wild) and self.public.rules.may_think_long

    @property
    def can_try_every_card(self) -> bool:
        """Whether a search for each card of the hand or the deck is quick enough for an aid."""
        return len(self.cards) <= _HAND_FOR_EVERY_AID or not self.may_think_long

    @property
    def solvers(self) -> list[Solver]:
        """A solver for each open contract. Under `all_at_once`, its melds must empty the hand."""
        public = self.public
        if not public.all_at_once:
            return self._solvers
        has_drawn = public.phase is PLAYING and public.turn == self.seat
        held = len(self.cards) if has_drawn else len(self.cards) + 1
        return [
            solver_for(each, public.meld_rules, public.rules.cards_laid_at_once(each, held))
            for each in public.contracts
        ]

    def check(self, move: Move) -> None:
        check_move(self.public, self.seat, move, self.cards)

    def after(self, move: Move) -> "SeatView":
        """A new view, after a legal move that draws nothing from the stock."""
        imagined = SeatView(self.public.copy(), self.seat, self.cards)
        imagined.public.advance(self.seat, move)
        imagined.follow(move)
        return imagined

    def missing(self, cards: Sequence[Card], cap: int = NO_CAP) -> int:
        """How many cards these lack for the nearest open contract. A low `cap` answers sooner."""
        for solver in self.solvers:
            cap = solver.missing(cards, cap)
        return cap

    def can_spare(self, card: Card, missing: int) -> bool:
        """Whether the seat's cards, which are missing so many, miss no more without this one."""
        left = without(self.cards, [card])
        return any(each.missing(left, missing + 1, missing) == missing for each in self.solvers)

    def layout(self) -> Layout:
        """The closest that these cards come to an open contract."""
        return min((each.layout(self.cards) for each in self.solvers), key=lambda it: it.missing)

    def legal_moves(self) -> list[Move]:
        """Every legal move, but only one lay-down for each contract, and the shortest new melds."""
        public, seat = self.public, self.seat
        if public.phase is BUYING:
            return [BUY, PASS] if seat in public.buyers else []
        if seat != public.turn or public.phase is OVER:
            return []
        if public.phase is DRAWING:
            return self._draws()
        moves: list[Move] = [DISCARDS[card] for card in allowed_discards(public, self.cards)]
        if seat in public.down:
            moves += self.lay_offs()
            moves += self.new_melds()
        elif may_lay_down(public, seat):
            for solver in self.solvers:
                if lay_down := solver.lay_down(self.cards):
                    moves.append(lay_down)
        if public.rules.joker_swap:
            moves += self.swaps_to_hand()
        return moves

    def lay_offs(self) -> list[LayOff | Swap]:
        """The lay-offs open to this seat once it has drawn, and the swaps that shed a card."""
        public, cards = self.public, self.cards
        must_discard = public.rules.out_by_discarding and len(cards) <= 1
        if must_discard or not public.may_lay_off(self.seat):
            return []
        moves: list[LayOff | Swap] = [
            LayOff(index, card, low)
            for index, meld in enumerate(public.melds)
            for card, low in openings(meld, public.meld_rules)
            if card in cards
        ]
        if public.rules.joker_swap:
            moves += [swap for card in set(cards) for swap in public.swaps(card)]
        return moves

    def new_melds(self) -> list[NewMeld]:
        """The sets of 3 and runs of 4 that this seat may put down, once it has drawn."""
        public = self.public
        if not public.may_put_new_meld(self.seat):
            return []
        moves = shortest_new_melds(self.cards, public.meld_rules)
        if public.rules.out_by_discarding:
            return [move for move in moves if len(move.cards) < len(self.cards)]
        return moves

    def swaps_to_hand(self) -> list[SwapToHand]:
        """The swaps that would bring this seat a joker, once it has drawn."""
        public = self.public
        if not (public.rules.swaps_go_to_hand and public.may_swap(self.seat)):
            return []
        return [swap for card in sorted(set(self.cards)) for swap in public.swaps_to_hand(card)]

    def _draws(self) -> list[Move]:
        public = self.public
        moves: list[Move] = [DRAW] if public.stock else []
        if public.may_take(self.seat):
            moves.append(TAKE)
        if public.rules.own_turn_buying and public.may_buy(self.seat):
            moves.append(BUY)
        return moves

    def follow(self, move: Move) -> None:
        """Give up or gain the face-up cards of this seat's move, once the table has advanced."""
        if type(move) is Discard:
            self.cards.remove(move.card)
        elif type(move) is Take or type(move) is Buy:
            _, _, taken = self.public.history[-1]
            assert taken is not None
            self.cards.append(taken)
        elif type(move) is LayOff or type(move) is Swap:
            self.cards.remove(move.card)
        elif type(move) is LayDown or type(move) is NewMeld:
            for card in move.cards:
                self.cards.remove(card)
        elif type(move) is SwapToHand:
            self.cards.remove(move.card)
            self.cards.append(move.joker)
