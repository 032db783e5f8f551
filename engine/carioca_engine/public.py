"""The part of a hand that the whole table sees, and the one function that advances it."""

from copy import copy
from enum import Enum, auto

from carioca_engine.cards import JOKER, Card, without
from carioca_engine.contract_melds import contract_melds
from carioca_engine.contracts import Contract, read_contract
from carioca_engine.melds import Meld, openings
from carioca_engine.moves import (
    Buy,
    Discard,
    Draw,
    LayDown,
    Move,
    NewMeld,
    OnMeld,
    Swap,
    SwapToHand,
    Take,
)
from carioca_engine.new_melds import new_meld, shortest_new_melds
from carioca_engine.rules.ruleset import in_hand
from carioca_engine.sheet import Ending, ScoreSheet
from carioca_engine.swaps import change_melds, swaps_into_hand, swaps_on_table


class Phase(Enum):
    DRAW = auto()  # the player on turn draws, takes or buys
    BUY = auto()  # they passed over the discard, and `buyers` are asked
    PLAY = auto()  # they lay down, lay off and discard
    OVER = auto()


# These are read at every move, and looking them up on their Enum slows random play by an eighth.
DRAWING = Phase.DRAW
BUYING = Phase.BUY
PLAYING = Phase.PLAY
OVER = Phase.OVER

# Who moved, the move, and the discard that was on offer or None if the move was not a draw.
Step = tuple[int, Move, Card | None]


class PublicHand:
    """Read its fields freely. Change it only through `advance` and `block`."""

    def __init__(self, sheet: ScoreSheet, starter: int, upcard: Card) -> None:
        rules, players = sheet.rules, sheet.players
        self.sheet = sheet
        self.rules = rules
        self.players = players
        self.number = number = len(sheet.results)  # from 0
        self.meld_rules = rules.meld_rules_in(number)
        self.contracts = sheet.open_contracts()
        self.deal = rules.deal_in(number)
        self.all_at_once = in_hand(rules.all_at_once, number)
        self.ban_discarding_joker = in_hand(rules.ban_discarding_joker, number)
        self.penalty_cards = in_hand(rules.penalty_cards, number)
        self.turn = starter
        self.turns = 0  # completed, by all seats together
        self.phase = DRAWING
        self.ending: Ending | None = None
        self.counts = [self.deal] * players
        self.stock = len(rules.deck_for(players, number)) - self.deal * players - 1
        self.discards = [upcard]
        self.reshuffles = 0
        self.reshuffled: list[Card] = []  # the discards that last went into the stock
        self.melds: list[Meld] = []
        self.down: dict[int, Contract] = {}  # in the order that they laid down
        self.just_down = False
        self.just_taken: Card | None = None
        buys = rules.buys_in(number)
        self.buying = buys > 0
        self.buys_left = [min(buys, sheet.buys_left(seat)) for seat in range(players)]
        self.buys_made = [0] * players
        self.buyers: tuple[int, ...] = ()  # nearest first
        self.history: list[Step] = []
        self._melds_changed = False

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.players, self.number)

    @property
    def in_first_round(self) -> bool:
        """Whether the player on turn has had no turn before."""
        return self.turns < self.players

    def copy(self) -> "PublicHand":
        """One that can advance without changing this."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(twin, name, value.copy())
        return twin

    def deciders(self) -> tuple[int, ...]:
        """The seats that the table is waiting for."""
        return () if self.phase is OVER else self.buyers or (self.turn,)

    def may_take(self, seat: int) -> bool:
        return not (self.rules.ban_taking_once_down and seat in self.down)

    def may_buy(self, seat: int) -> bool:
        if not self.buys_left[seat] or seat in self.down:
            return False
        made_the_discard = self.turns > 0 and seat == (self.turn - 1) % self.players
        if made_the_discard:
            return False
        # One discard is bought and one stays face up; the rest can refill the stock.
        refill = len(self.discards) - 2 if self.reshuffles < self.rules.max_reshuffles else 0
        return self.stock + max(refill, 0) > self.penalty_cards

    def may_lay_off(self, seat: int) -> bool:
        return seat in self.down and (self.rules.lay_off_at_once or not self.just_down)

    def may_put_new_meld(self, seat: int) -> bool:
        return self.rules.new_melds and self.may_lay_off(seat)

    def may_swap(self, seat: int) -> bool:
        return self.may_lay_off(seat) or (self.rules.swap_before_down and seat not in self.down)

    def swaps(self, card: Card) -> list[Swap]:
        """The card's swaps, at a table where the freed joker must be laid off."""
        allowed = self.rules.joker_swap and not self.rules.swaps_go_to_hand
        return swaps_on_table(self.melds, card, self.meld_rules) if allowed else []

    def swaps_to_hand(self, card: Card) -> list[SwapToHand]:
        """The card's swaps, at a table where the freed joker is kept."""
        allowed = self.rules.swaps_go_to_hand
        return swaps_into_hand(self.melds, card, self.meld_rules) if allowed else []

    def advance(self, seat: int, move: Move) -> tuple[int, ...]:
        """Apply a checked move. Returns who gets each card that it draws from the stock."""
        if isinstance(move, Discard):
            self.history.append((seat, move, None))
            self.discards.append(move.card)
            self.counts[seat] -= 1
            if self.counts[seat]:
                self._next_turn()
            else:
                self._end(Ending.OUT)
            return ()
        if self.phase is PLAYING:
            self.history.append((seat, move, None))
            self._lay(seat, move)
            return ()
        self.history.append((seat, move, self.discards[-1]))
        if isinstance(move, Take):
            self._take(seat)
            self.phase = PLAYING
            return ()
        if self.buying:
            return self._draw_or_sell(seat, move)
        return self._draw()

    def block(self, ending: Ending) -> None:
        """End the hand with nobody out."""
        self._end(ending)

    def _end(self, ending: Ending) -> None:
        self.phase, self.ending, self.buyers = OVER, ending, ()

    def _take(self, seat: int) -> None:
        card = self.discards.pop()
        self.counts[seat] += 1
        if seat == self.turn:
            self.just_taken = card

    def _draw(self) -> tuple[int, ...]:
        self.stock -= 1
        self.counts[self.turn] += 1
        self.phase = PLAYING
        return (self.turn,)

    def _draw_or_sell(self, seat: int, move: Move) -> tuple[int, ...]:
        """Where there is buying, a Draw first offers the discard, and a Buy or a Pass follows."""
        self.buyers = ()
        if isinstance(move, Draw):
            others = ((seat + step) % self.players for step in range(1, self.players))
            self.buyers = tuple(filter(self.may_buy, others))
            if self.buyers:
                self.phase = BUYING
                return ()
        if not isinstance(move, Buy):
            return self._draw()
        penalty = self.penalty_cards
        self._take(seat)
        self.buys_left[seat] -= 1
        self.buys_made[seat] += 1
        if self.stock <= penalty:
            self._reshuffle()
        self.stock -= penalty
        self.counts[seat] += penalty
        return (seat,) * penalty + self._draw()

    def _lay(self, seat: int, move: Move) -> None:
        melds = self.melds
        if isinstance(move, LayDown):
            contract = self.down[seat] = read_contract(move.contract)
            melds += contract_melds(contract, move.melds, self.meld_rules, seat)
            self.just_down = True
            laid = move.cards
        elif isinstance(move, NewMeld):
            melds.append(new_meld(move, self.meld_rules, seat))
            laid = list(move.cards)
        else:
            assert isinstance(move, OnMeld)
            change_melds(melds, move, self.meld_rules)
            laid = [move.card]
        if self.just_taken in laid:
            self.just_taken = None
        self._melds_changed = True
        if not isinstance(move, SwapToHand):
            self.counts[seat] -= len(laid)
        if not self.counts[seat]:
            self._end(Ending.OUT)

    def _next_turn(self) -> None:
        self.turn = (self.turn + 1) % self.players
        self.turns += 1
        self.phase = DRAWING
        self.just_down = False
        self.just_taken = None
        if self._melds_changed and len(self.down) == self.players and not self._anything_fits():
            self._end(Ending.NOTHING_FITS)
        elif self.turns >= self.rules.max_turns:
            self._end(Ending.TURNS)
        elif not self.stock:
            self._refill()
        self._melds_changed = False

    def _refill(self) -> None:
        if self.reshuffles >= self.rules.max_reshuffles:
            self._end(Ending.RESHUFFLES)
        elif len(self.discards) > 1:
            self._reshuffle()
        elif not self.may_take(self.turn):
            self._end(Ending.NO_DRAW)

    def _reshuffle(self) -> None:
        self.reshuffled = self.discards[:-1]
        del self.discards[:-1]
        self.stock += len(self.reshuffled)
        self.reshuffles += 1

    def _anything_fits(self) -> bool:
        """Whether any card that is off the table could still get onto it."""
        laid = [card for meld in self.melds for card in meld.cards]
        decks = self.decks
        jokers = decks * self.rules.jokers_per_deck
        for meld in self.melds:
            for card, _ in openings(meld, self.meld_rules):
                if laid.count(card) < (jokers if card == JOKER else decks):
                    return True
        if self.rules.new_melds and self._a_new_meld_could_come(laid):
            return True
        if not self.rules.joker_swap:
            return False
        off_table = (card for card in range(JOKER) if laid.count(card) < decks)
        return any(self.swaps(card) or self.swaps_to_hand(card) for card in off_table)

    def _a_new_meld_could_come(self, laid: list[Card]) -> bool:
        """Whether the cards off the table make a meld that some hand is large enough for."""
        longest = max(self.counts) + (0 if self.rules.out_by_discarding else 1)
        off_table = without(self.rules.deck_for(self.players, self.number), laid)
        possible = shortest_new_melds(off_table, self.meld_rules)
        return any(len(move.cards) <= longest for move in possible)
