"""What a seat can do at one moment, worked out once however many keys are pressed."""

from collections.abc import Sequence
from functools import cached_property

from carioca_engine.cards import Card, without
from carioca_engine.contracts import read_contract
from carioca_engine.lay_downs import ranked_lay_downs, typed_lay_down
from carioca_engine.legality import (
    allowed_discards,
    check_keeps_a_discard,
    check_may_lay_down,
    check_may_lay_off,
    check_may_put_new_meld,
    may_lay_down,
)
from carioca_engine.melds import openings
from carioca_engine.moves import (
    BUY,
    DRAW,
    PASS,
    TAKE,
    LayDown,
    LayOff,
    Move,
    NewMeld,
    OnMeld,
    Swap,
    SwapToHand,
)
from carioca_engine.public import PLAYING
from carioca_engine.refusal import Refusal
from carioca_engine.shedding import Shed, cards_shed, shedding_plan, typed_new_melds
from carioca_engine.solver import Layout
from carioca_engine.view import SeatView

SIMPLE_MOVES: dict[str, Move] = {"draw": DRAW, "take": TAKE, "buy": BUY, "pass": PASS}


class TurnOptions:
    """Make a new one after every move at the table. With no `aids`, nothing is pointed out."""

    def __init__(self, view: SeatView, moment: str = "", aids: bool = True) -> None:
        self.view, self.moment, self.aids = view, moment, aids
        self.playing = view.public.phase is PLAYING and view.public.turn == view.seat
        self._regrets: dict[Card, str | None] = {}

    def adopt(self, copy: "TurnOptions") -> None:
        """Take all that a copy of these options has worked out in another process."""
        vars(self).update(vars(copy) | {"view": self.view})

    @cached_property
    def commands(self) -> list[str]:
        """The kinds of move that are legal now, the most wanted first."""
        if not self.playing:
            legal = self.view.legal_moves()
            return [command for command, move in SIMPLE_MOVES.items() if move in legal]
        laying_down = self.lay_downs or self.new_melds
        open_now = {"lay_down": laying_down, "lay_off": self.lay_offs, "swap": self.swaps}
        return [*(command for command, moves in open_now.items() if moves), "discard"]

    @property
    def foremost(self) -> str:
        """The kind of move to point out: the first command, or "new_meld" if the plan has one."""
        if any(isinstance(move, NewMeld) for move in self.every_lay_off):
            return "new_meld"
        return "lay_off" if self.every_lay_off else self.commands[0]

    @cached_property
    def layout(self) -> Layout:
        """The closest that the cards come to a contract: if they can lay down, the best way."""
        if not self.lay_downs:
            return self.view.layout()
        best = self.lay_downs[0]
        spare = tuple(without(self.view.cards, best.cards))
        return Layout(read_contract(best.contract), 0, best.melds, spare)

    @cached_property
    def lay_downs(self) -> list[LayDown]:
        view = self.view
        return ranked_lay_downs(view) if may_lay_down(view.public, view.seat) else []

    @cached_property
    def new_melds(self) -> list[NewMeld]:
        """The new melds of the turn's best plan, then the others of the shortest size."""
        planned = [move for move in self.every_lay_off if isinstance(move, NewMeld)]
        return list(dict.fromkeys([*planned, *self.view.new_melds()])) if self.playing else []

    @property
    def may_choose_cards(self) -> bool:
        """Whether it is the moment to put down the contract or a new meld, whatever the cards."""
        public, seat = self.view.public, self.view.seat
        return may_lay_down(public, seat) or (self.playing and public.may_put_new_meld(seat))

    @property
    def lays_new_melds(self) -> bool:
        """Whether cards that the player puts down are meant as new melds, not as the contract."""
        return self.view.is_down and self.view.public.rules.new_melds

    def putting_down(self, cards: Sequence[Card]) -> Sequence[Move]:
        """The moves that put down exactly these cards, given in any order. Refuses if none do."""
        view = self.view
        check = check_may_put_new_meld if self.lays_new_melds else check_may_lay_down
        check(view.public, view.seat)
        if not cards:
            raise Refusal("choose_cards")
        if self.lays_new_melds:
            return typed_new_melds(view, [cards])
        return [typed_lay_down(view, [cards])]

    @cached_property
    def lay_offs(self) -> list[LayOff]:
        return [move for move in self.on_melds if isinstance(move, LayOff)]

    @cached_property
    def swaps(self) -> list[Swap | SwapToHand]:
        return [move for move in self.on_melds if not isinstance(move, LayOff)]

    @cached_property
    def every_lay_off(self) -> list[Shed]:
        """The plan that gets rid of most cards: any new melds, then lay-offs."""
        return shedding_plan(self.view) if self.playing else []

    @cached_property
    def discards(self) -> set[Card]:
        return allowed_discards(self.view.public, self.view.cards) if self.playing else set()

    @cached_property
    def on_melds(self) -> list[OnMeld]:
        return [*self.view.lay_offs(), *self.view.swaps_to_hand()] if self.playing else []

    @cached_property
    def openings(self) -> dict[Card, list[LayOff]]:
        """Where each card fits, whether or not it may be laid off yet."""
        public = self.view.public
        found: dict[Card, list[LayOff]] = {}
        for index, meld in enumerate(public.melds):
            for card, low in openings(meld, public.meld_rules):
                found.setdefault(card, []).append(LayOff(index, card, low))
        return found

    def melds_taking(self, card: Card) -> list[int]:
        return list(dict.fromkeys(move.meld for move in self.openings.get(card, ())))

    def swaps_for(self, card: Card) -> list[Swap | SwapToHand]:
        public = self.view.public
        return [*public.swaps(card), *public.swaps_to_hand(card)]

    def check_lay_offs(self, moves: Sequence[Move]) -> None:
        """Refuses unless they are all lay-offs or new melds, each legal after those before it."""
        view = self.view
        for move in moves:
            if not isinstance(move, Shed):
                raise Refusal("not_on_offer")
            view.check(move)
            view = view.after(move)

    def lay_off_plan(self) -> list[Shed]:
        """Everything that can be laid off now. Refuses if nothing can."""
        check_may_lay_off(self.view.public, self.view.seat)
        check_keeps_a_discard(self.view.public, self.view.seat)
        if not self.every_lay_off:
            raise Refusal("nothing_to_add")
        return self.every_lay_off

    def chance(self) -> str | None:
        """What any discard would pass up, if it is more than an ordinary turn offers."""
        if not self.aids:
            return None
        if self.lay_downs:
            return "not_laying_down"
        held = len(self.view.cards)
        left = held - len(cards_shed(self.every_lay_off))
        return "not_going_out" if held > 1 and left <= 1 else None

    def regret(self, card: Card) -> str | None:
        """Why discarding this card, and not another, is probably a slip."""
        if card not in self._regrets:
            self._regrets[card] = self._regret(card)
        return self._regrets[card]

    def _regret(self, card: Card) -> str | None:
        view = self.view
        if len(view.cards) == 1 or self.discards == {card}:
            return None
        if card in view.public.meld_rules.wild:
            return "joker"
        if not self.aids:
            return None
        if view.is_down:
            if self.melds_taking(card) or view.public.swaps(card):
                return "fits"
            kept = without(view.cards, cards_shed(self.every_lay_off))
            in_a_new_meld = any(card in move.cards for move in self.new_melds)
            return "breaks" if in_a_new_meld and card not in kept else None
        return "breaks" if self._breaks_a_meld(card) else None

    def _breaks_a_meld(self, card: Card) -> bool:
        layout = self.layout
        if card in layout.spare or not self.discards.intersection(layout.spare):
            return False
        if not any(card in meld and None not in meld for meld in layout.melds):
            return False
        # Another card may well take its place.
        return not (self.view.can_try_every_card and self.view.can_spare(card, layout.missing))
