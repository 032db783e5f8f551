"""Choosing lay-offs: in what order, and at which end, the most cards leave a hand."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from carioca_engine.cards import JOKER, NAMES, Card, suit_of, without, write_cards
from carioca_engine.legality import meld_at
from carioca_engine.melds import (
    FULL_RUN,
    RUN_KINDS,
    Kind,
    Meld,
    MeldRules,
    has_two_ends,
    is_slide,
    laid_off,
    openings,
)
from carioca_engine.moves import LayOff
from carioca_engine.public import PublicHand
from carioca_engine.refusal import Refusal
from carioca_engine.swaps import change_melds
from carioca_engine.view import SeatView

PLANS_COMPARED = 40  # only jokers, and cards that two runs want, give more than one
PLANS_FOR_ONE_MELD = 2000


def best_lay_offs(
    public: PublicHand, melds: Sequence[Meld], cards: Sequence[Card], plans: int = PLANS_COMPARED
) -> list[LayOff]:
    """The lay-offs on these melds, in order, that shed the most cards and then the most points."""

    def shed(plan: list[LayOff]) -> tuple[int, int]:
        return len(plan), public.rules.cost_of(move.card for move in plan)

    best: list[LayOff] = []
    for plan in islice(_Planner(public.meld_rules, melds, cards).plans(), plans):
        if len(plan) == len(cards):
            return plan
        best = max(best, plan, key=shed) if best else plan
    return best


def all_lay_offs(view: SeatView) -> list[LayOff]:
    """Everything that the seat can lay off in this turn, in order. Swaps are left out."""
    public = view.public
    if not public.may_lay_off(view.seat):
        return []
    plan = best_lay_offs(public, public.melds, view.cards)
    return plan[: len(view.cards) - 1] if public.rules.out_by_discarding else plan


def lay_offs_onto(
    view: SeatView, index: int, cards: Sequence[Card], low: bool | None = None
) -> list[LayOff]:
    """Order the cards onto one meld, with jokers at the end named or where most cards can follow.

    Refuses, so that none need be sent, unless all of them can be laid off now.
    """
    public = view.public
    rest = without(view.cards, cards)
    meld = meld_at(public, index)

    def cards_that_follow(plan: list[LayOff]) -> int:
        melds = list(public.melds)
        for move in plan:
            change_melds(melds, move, public.meld_rules)
        return len(best_lay_offs(public, melds, rest))

    other_end = frozenset(
        LayOff(0, card, not low)
        for card in cards
        if low is not None and (card == JOKER or has_two_ends(meld, card, public.meld_rules))
    )
    plans = [
        [LayOff(index, move.card, move.low) for move in plan]
        for plan in islice(
            _Planner(public.meld_rules, [meld], cards, rest).plans(other_end), PLANS_COMPARED
        )
    ]
    best = max(plans, key=lambda plan: (len(plan), cards_that_follow(plan)))
    view.check(best[0] if best else LayOff(index, cards[0]))
    if stuck := without(cards, (move.card for move in best)):
        raise Refusal("does_not_fit", card=NAMES[stuck[0]], cards=write_cards(meld.cards))
    if not rest and public.rules.out_by_discarding:
        raise Refusal("keep_a_discard")
    return best


def most_onto(rules: MeldRules, meld: Meld, cards: Sequence[Card]) -> list[LayOff]:
    """As many of the cards as one meld takes, in order, whoever's turn it is."""
    best: list[LayOff] = []
    for plan in islice(_Planner(rules, [meld], cards).plans(), PLANS_FOR_ONE_MELD):
        best = max(best, plan, key=len)
        if len(best) == len(cards) or len(meld.cards) + len(best) == FULL_RUN:
            break
    return best


class _Planner:
    """The ways worth comparing to lay off some cards, given those that may follow `later`."""

    def __init__(
        self,
        rules: MeldRules,
        melds: Sequence[Meld],
        cards: Sequence[Card],
        later: Sequence[Card] = (),
    ) -> None:
        self._rules, self._melds, self._cards, self._later = rules, melds, cards, later
        self._runs: list[int] = []
        self._sets: list[tuple[int, frozenset[Card]]] = []  # and flushes, with what each takes
        for index, meld in enumerate(melds):
            # A meld that takes none of the cards stays as it is, so it never will.
            if not (taken := _cards_taken(meld, rules)).isdisjoint(cards):
                if meld.shape.kind in RUN_KINDS:
                    self._runs.append(index)
                else:
                    self._sets.append((index, taken))

    def plans(self, barred: frozenset[LayOff] = frozenset()) -> Iterator[list[LayOff]]:
        """The plans that make none of the `barred` moves."""
        return self._plans_from(self._melds, self._cards, barred)

    def _plans_from(
        self, melds: Sequence[Meld], cards: Sequence[Card], barred: frozenset[LayOff]
    ) -> Iterator[list[LayOff]]:
        """Make one move on a run, and go on from there. What no run takes then goes on the sets.

        Only real choices branch: a slide, a joker's place, or a card that two runs may want.
        """
        rules, held = self._rules, set(cards)
        slides: list[LayOff] = []
        on_runs: list[LayOff] = []
        jokers: list[LayOff] = []
        for index in self._runs:
            meld = melds[index]
            for card, low in openings(meld, rules):
                if card in held and (move := LayOff(index, card, low)) not in barred:
                    if rules.joker_slides and is_slide(meld, card, low, rules):
                        slides.append(move)
                    elif _is_joker(meld, move, rules):
                        jokers.append(move)
                    else:
                        on_runs.append(move)
        # Runs go before sets, and natural cards before jokers, since they may let others follow.
        choices = on_runs[:1]
        if jokers and not choices:
            choices = _jokers_to_try(rules, melds, jokers, [*cards, *self._later])
        if not choices and not slides:
            yield self._onto_sets(melds, cards)
        for move in slides + choices:
            grown = list(melds)
            change_melds(grown, move, rules)
            for rest in self._plans_from(grown, without(cards, [move.card]), barred):
                yield [move, *rest]
        if on_runs:  # also try keeping the first card, if it has another use
            first, others = on_runs[0], on_runs[1:] + jokers
            is_wild = first.card in rules.wild and any(it.card == first.card for it in jokers)
            if is_wild or any(_may_want_the_card(melds, first, other) for other in others):
                yield from self._plans_from(melds, cards, barred | {first})

    def _onto_sets(self, melds: Sequence[Meld], cards: Sequence[Card]) -> list[LayOff]:
        """Sets and flushes take the same cards however they grow: there is nothing to compare."""
        rules, left, plan = self._rules, list(cards), []
        for index, taken in self._sets:
            meld = melds[index]
            while not taken.isdisjoint(left):
                fitting = [card for card, _ in openings(meld, rules) if card in left]
                card = fitting[0]
                if len(fitting) > 1 and _is_joker(meld, LayOff(index, card), rules):
                    # Spend first a wild card that no meld could take as natural.
                    card = min(fitting, key=lambda each: _has_a_place(rules, melds, each))
                plan.append(LayOff(index, card))
                left.remove(card)
                meld = laid_off(meld, card, False, rules)
                taken = _cards_taken(meld, rules)
        return plan


@lru_cache(maxsize=4096)
def _cards_taken(meld: Meld, rules: MeldRules) -> frozenset[Card]:
    return frozenset(card for card, _ in openings(meld, rules))


def _is_joker(meld: Meld, move: LayOff, rules: MeldRules) -> bool:
    """Whether the card would stand for another."""
    if move.card not in rules.wild:
        return False
    place = -1 if move.low else len(meld.cards)
    return not (rules.can_be_natural(move.card) and move.card in meld.stands_for(place))


def _has_a_place(rules: MeldRules, melds: Sequence[Meld], card: Card) -> bool:
    """Whether a wild card could come to be natural in one of the melds."""
    return rules.can_be_natural(card) and any(
        card in meld.stands_for(place) for meld in melds for place in range(FULL_RUN)
    )


def _jokers_to_try(
    rules: MeldRules, melds: Sequence[Meld], moves: list[LayOff], cards: Sequence[Card]
) -> list[LayOff]:
    """The jokers that let a card follow, or else any one. Those with no other use go first."""
    wild = sorted({move.card for move in moves}, reverse=True)
    to_spend = [card for card in wild if not _has_a_place(rules, melds, card)][:1] or wild
    moves = [move for move in moves if move.card in to_spend]
    reach = 1 if rules.jokers_apart else sum(card in rules.wild for card in cards)
    bridges = [move for move in moves if _bridges(melds[move.meld], move, cards, reach)]
    return bridges or moves[:1]


def _bridges(meld: Meld, joker: LayOff, cards: Sequence[Card], reach: int) -> bool:
    """Whether one of the cards belongs within `reach` places beyond the joker."""
    places = (
        range(-1 - reach, -1)
        if joker.low
        else range(len(meld.cards) + 1, len(meld.cards) + 1 + reach)
    )
    return any(card in cards for place in places for card in meld.stands_for(place))


def _may_want_the_card(melds: Sequence[Meld], move: LayOff, other: LayOff) -> bool:
    """Whether another run that can grow might come to want the move's card."""
    meld = melds[other.meld]
    if other.meld == move.meld:
        return False
    return meld.shape.kind is not Kind.RUN or suit_of(min(meld.reading)) == suit_of(move.card)
