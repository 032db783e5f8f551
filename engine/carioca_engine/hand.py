"""A whole hand, hidden cards included. Only a dealer or an auditor holds one."""

from collections.abc import Callable

from carioca_engine.cards import Card
from carioca_engine.legality import check_move
from carioca_engine.moves import Move
from carioca_engine.public import PublicHand
from carioca_engine.rules.presets import DEFAULT_PRESET, preset
from carioca_engine.sheet import Ending, HandResult, ScoreSheet
from carioca_engine.view import SeatView

# Shuffles a list in place: first the deck, then each pile of discards that refills the stock.
Shuffle = Callable[[list[Card]], None]


class Hand:
    def __init__(self, sheet: ScoreSheet, starter: int, shuffle: Shuffle) -> None:
        """Deal from the end of the shuffled deck: all of seat 0's cards, and so on; then one up."""
        self._shuffle = shuffle
        self._reshuffles = 0
        number = len(sheet.results)
        self.stock = sheet.rules.deck_for(sheet.players, number)
        shuffle(self.stock)
        deal = sheet.rules.deal_in(number)
        dealt = [[self.stock.pop() for _ in range(deal)] for _ in range(sheet.players)]
        self.public = PublicHand(sheet, starter, self.stock.pop())
        self.views = [SeatView(self.public, seat, cards) for seat, cards in enumerate(dealt)]
        self.shown = [bytearray(cards) for cards in dealt]  # all that each seat got face down

    def play(self, seat: int, move: Move) -> tuple[int, ...]:
        """Check and apply a move. Returns who got each card that it drew from the stock."""
        public, view = self.public, self.views[seat]
        check_move(public, seat, move, view.cards)
        drawers = public.advance(seat, move)
        view.follow(move)
        if public.reshuffles != self._reshuffles:
            self._reshuffles = public.reshuffles
            refill = list(public.reshuffled)
            self._shuffle(refill)
            self.stock[:0] = refill
        for drawer in drawers:
            card = self.stock.pop()
            self.views[drawer].cards.append(card)
            self.shown[drawer].append(card)
        return drawers

    def result(self) -> HandResult:
        public, rules = self.public, self.public.rules
        assert public.ending, "the hand is still in play"
        points = [rules.cost_of(view.cards) for view in self.views]
        winner = public.turn if public.ending is Ending.OUT else None
        bonus = 0
        if rules.scoring == "wins":
            if winner is None and public.down:
                winner = min(public.down, key=self._burden)  # a tie goes to the earliest down
            points = [int(seat == winner) for seat in range(public.players)]
        elif winner is not None and self._earns_bonus(winner):
            bonus = points[winner] = rules.bonus_in(public.number)
        contract = public.contracts[0].code if rules.order == "fixed" else None
        if winner is not None:
            contract = public.down[winner].code
        leftovers = tuple(tuple(view.cards) for view in self.views)
        return HandResult(
            ending=public.ending,
            winner=winner,
            contract=contract,
            leftovers=leftovers,
            scores=tuple(points),
            bonus=bonus,
            buys=tuple(public.buys_made),
        )

    def _earns_bonus(self, winner: int) -> bool:
        """Where cards can be laid off at once, the bonus is for hands whose deal leaves some."""
        public = self.public
        leaves_cards = public.deal > public.down[winner].size
        return public.just_down and (leaves_cards or not public.rules.lay_off_at_once)

    def _burden(self, seat: int) -> tuple[int, int]:
        """Rules that count wins put no value on cards, so the default's values break a tie."""
        cards = self.views[seat].cards
        return len(cards), preset(DEFAULT_PRESET).cost_of(cards)
