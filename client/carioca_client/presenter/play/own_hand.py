"""The player's own cards: their order, which are new, and what can be done with them."""

from collections import Counter
from collections.abc import Callable, Sequence

from carioca_client.presenter.play.forethought import Thought, thinking_job
from carioca_client.presenter.play.hand_order import ORDERS, Arrangement, arrange_hand
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import Order, SortHand
from carioca_client.presenter.seam.pages import Offer
from carioca_client.presenter.seam.table import HeldCard, ShownHand
from carioca_client.words.narration import command_word
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words, cards_text
from carioca_engine.cards import Card


class OwnHand:
    def __init__(self) -> None:
        self.order: Order | tuple[Card, ...] = "groups"
        self.goal = ""  # the contract that the hand is grouped for, where there is a choice
        self.new_cards: list[Card] = []
        self.puts_off_laying_down = False  # they could have in this hand, and chose not to
        # The latest of each, after all that it was worked out from.
        self._options: tuple[object, TurnOptions] | None = None
        self._arranged: tuple[object, Arrangement] | None = None

    def dealt(self) -> None:
        self.new_cards, self.goal, self.puts_off_laying_down = [], "", False
        if not isinstance(self.order, str):
            self.order = "groups"

    def options(self, position: Position) -> TurnOptions | None:
        if (view := position.view) is None:
            return None
        state = view, position.moment, view.public.phase
        if self._options is None or self._options[0] != state:
            self._options = state, TurnOptions(view, position.moment, position.aids)
        return self._options[1]

    def sort(self, words: Words, options: TurnOptions, action: SortHand) -> str:
        """Returns what to tell the player."""
        goals, orders = _goals(words, options), _orders(options)
        self.goal = action.goal if action.goal in goals else ""
        if self.goal:
            self.order = "groups"
            return words.say("talk.sorted_for", contract=goals[self.goal])
        present = self._order_for(options)
        following = orders.index(present) + 1 if present in orders else 0
        self.order = action.order if action.order in orders else orders[following % len(orders)]
        return words.say(f"talk.sorted_by_{self.order}")

    def show(self, words: Words, options: TurnOptions) -> ShownHand:
        order = self._order_for(options)
        state = words, options, order, self.goal
        if self._arranged is None or self._arranged[0] != state:
            self._arranged = state, arrange_hand(words, options, order, self.goal)
        return show_arranged(
            self._arranged[1], options, self.new_cards, self._sorts(words, options)
        )

    def thinking_ahead(
        self, words: Words, options: TurnOptions | None
    ) -> tuple[Callable[[], Thought], Callable[[Thought], None]] | None:
        """A job that makes the next scene quick, and what to call with its result.

        It is None if the scene will be quick anyway.
        """
        if options is None or not options.view.may_think_long:
            return None
        order = self._order_for(options)
        state = words, options, order, self.goal
        if self._arranged and self._arranged[0] == state:
            return None

        def adopt(thought: Thought) -> None:
            options.adopt(thought.options)
            self._arranged = state, thought.arrangement

        return thinking_job(words, options, order, self.goal), adopt

    def _order_for(self, options: TurnOptions) -> Order | tuple[Card, ...]:
        return "rank" if self.order == "groups" and not options.aids else self.order

    def _sorts(self, words: Words, options: TurnOptions) -> tuple[Offer, ...]:
        present = self.goal or self._order_for(options)
        by_order = (
            Offer(
                "sort",
                words.say(f"offers.sort_{order}"),
                SortHand(order),
                command_word(words, order),
                chosen=order == present,
            )
            for order in _orders(options)
        )
        by_goal = (
            Offer("sort", name, SortHand(goal=code), code, name, chosen=code == present)
            for code, name in _goals(words, options).items()
        )
        return (*by_order, *by_goal)


def show_arranged(
    arranged: Arrangement, options: TurnOptions, new: Sequence[Card], sorts: tuple[Offer, ...] = ()
) -> ShownHand:
    copies, drawn = Counter[Card](), Counter(new)

    def held(card: Card) -> HeldCard:
        copies[card] += 1
        fits = options.melds_taking(card) if options.aids else []
        return HeldCard(card, new=copies[card] <= drawn[card], fits=tuple(fits))

    groups = tuple(
        tuple(None if card is None else held(card) for card in group) for group in arranged.groups
    )
    return ShownHand(groups, arranged.need, arranged.ready, sorts)


def hand_sentence(words: Words, hand: ShownHand) -> str:
    groups = (cards_text(held.card for held in group if held) for group in hand.groups)
    return words.say("talk.your_hand", cards=" / ".join(groups), need=hand.need).rstrip()


def _orders(options: TurnOptions) -> tuple[Order, ...]:
    return ORDERS if options.aids else ORDERS[1:]


def _goals(words: Words, options: TurnOptions) -> dict[str, str]:
    contracts = options.view.public.contracts
    if len(contracts) == 1 or not options.aids or options.view.is_down:
        return {}
    return {contract.code: contract_words(words, contract) for contract in contracts}
