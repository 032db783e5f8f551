"""Getting rid of cards once down: by lay-offs and, where the rules allow them, by new melds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from carioca_engine.cards import Card, check_held, without, write_cards
from carioca_engine.contracts import RUN, TRIO
from carioca_engine.lay_offs import PLANS_COMPARED, all_lay_offs, best_lay_offs
from carioca_engine.legality import check_may_put_new_meld
from carioca_engine.melds import Meld, MeldRules
from carioca_engine.moves import LayOff, NewMeld
from carioca_engine.new_melds import is_legal, new_meld, shortest_new_melds
from carioca_engine.public import PublicHand
from carioca_engine.readings import arrangements
from carioca_engine.refusal import Refusal
from carioca_engine.swaps import change_melds
from carioca_engine.view import SeatView

Shed = LayOff | NewMeld

# These bound the work in a large hand. One of the usual size has fewer choices.
CHOICES_COMPARED = 40
PLANS_FOR_EACH_CHOICE = 6
CHOICES_FOR_TYPED_CARDS = 400


def cards_shed(plan: Iterable[Shed]) -> list[Card]:
    return [
        card for move in plan for card in (move.cards if isinstance(move, NewMeld) else [move.card])
    ]


def shedding_plan(view: SeatView) -> list[Shed]:
    """The moves, in order, that rid the seat of most cards in this turn. Swaps are left out."""
    public = view.public
    if not public.may_put_new_meld(view.seat):
        return [*all_lay_offs(view)]
    return _with_new_melds(public, public.melds, view.cards, PLANS_COMPARED)


def best_shedding(
    public: PublicHand, melds: Sequence[Meld], cards: Sequence[Card], plans: int = PLANS_COMPARED
) -> list[Shed]:
    """The moves that shed most of these cards at a table with these melds, on anyone's turn."""
    if public.rules.new_melds:
        return _with_new_melds(public, melds, cards, plans)
    return [*best_lay_offs(public, melds, cards, plans)]


def makes_a_new_meld(view: SeatView, card: Card) -> bool:
    """Whether a seat that is down could, on taking the card, put it down in a new meld."""
    public = view.public
    if not (public.rules.new_melds and view.is_down):
        return False
    plan = best_shedding(public, public.melds, [*view.cards, card])
    without_it = best_shedding(public, public.melds, view.cards)
    in_a_new_meld = any(isinstance(move, NewMeld) and card in move.cards for move in plan)
    return in_a_new_meld and len(cards_shed(plan)) > len(cards_shed(without_it))


def _with_new_melds(
    public: PublicHand, melds: Sequence[Meld], cards: Sequence[Card], plans: int
) -> list[Shed]:
    """Try each choice of new melds, and lay off what it leaves. Most cards wins, then points."""
    rules = public.meld_rules
    most = len(cards) - 1 if public.rules.out_by_discarding else len(cards)
    best: tuple[Sequence[NewMeld], list[LayOff]] = (), []
    best_gain = 0, 0
    for new, rest in islice(_choices(cards, rules), min(plans + 1, CHOICES_COMPARED)):
        room = most - (len(cards) - len(rest))  # for lay-offs, after the new melds' cards
        if room < 0:
            continue
        table = [*melds, *(new_meld(move, rules) for move in new)]
        lay_offs = best_lay_offs(
            public, table, rest, min(plans, PLANS_FOR_EACH_CHOICE) if new else plans
        )[:room]
        shed = cards_shed([*new, *lay_offs])
        if (gain := (len(shed), public.rules.cost_of(shed))) > best_gain:
            best, best_gain = (new, lay_offs), gain
        if len(shed) == most:
            break
    return _at_full_length(rules, melds, *best)


def _choices(
    cards: Sequence[Card], rules: MeldRules
) -> Iterator[tuple[tuple[NewMeld, ...], list[Card]]]:
    """Each choice of new melds with the cards that it leaves: none first, then the greediest."""
    seen: set[frozenset[tuple[NewMeld, int]]] = set()

    def adding_to(
        chosen: tuple[NewMeld, ...], rest: list[Card]
    ) -> Iterator[tuple[tuple[NewMeld, ...], list[Card]]]:
        moves = shortest_new_melds(rest, rules)
        moves.sort(key=lambda move: (sum(it in rules.wild for it in move.cards), not move.run))
        for move in moves:
            more, left = (*chosen, move), without(rest, move.cards)
            if (in_any_order := frozenset((it, more.count(it)) for it in more)) not in seen:
                seen.add(in_any_order)
                yield from adding_to(more, left)
                yield more, left

    yield (), list(cards)
    yield from adding_to((), list(cards))


def _at_full_length(
    rules: MeldRules, melds: Sequence[Meld], new: Sequence[NewMeld], lay_offs: list[LayOff]
) -> list[Shed]:
    """The plan as a person plays it: each new meld goes down with the cards meant to follow it."""
    table = [*melds, *(new_meld(move, rules) for move in new)]
    for lay_off in lay_offs:
        change_melds(table, lay_off, rules)
    plan: list[Shed] = []
    for index, move in enumerate(new, len(melds)):
        whole = NewMeld(table[index].cards, move.run)
        if is_legal(whole, rules):
            lay_offs = [lay_off for lay_off in lay_offs if lay_off.meld != index]
            plan.append(whole)
        else:  # a lay-off may be freer about jokers and suits
            plan.append(move)
    return [*plan, *lay_offs]


def typed_new_melds(view: SeatView, groups: Sequence[Sequence[Card]]) -> list[Shed]:
    """The legal moves that put down exactly these cards, given as melds or all in one group."""
    check_may_put_new_meld(view.public, view.seat)
    check_held(view.cards, (card for group in groups for card in group))
    plan: list[Shed] = []
    for group in groups:
        try:
            moves: list[Shed] = [_one_meld(view, group)]
        except Refusal:
            if not (moves := _several_melds(view.public, group)):
                raise
        for move in moves:
            view.check(move)
            view = view.after(move)
        plan += moves
    return plan


def _one_meld(view: SeatView, cards: Sequence[Card]) -> NewMeld:
    """A run in a valid order keeps it. Otherwise its jokers go where most cards can follow."""
    public, rules = view.public, view.public.meld_rules
    if len(cards) < TRIO.size:
        raise Refusal("new_meld_too_short", cards=write_cards(cards))
    if is_legal(as_a_set := NewMeld(tuple(cards)), rules):
        return as_a_set
    try:
        orders = arrangements(RUN, cards, rules)
    except Refusal as refusal:
        if rules.are_of_one_rank(cards):
            return as_a_set  # its check says what is wrong with it
        if refusal.code == "not_a_run":
            raise Refusal("not_a_new_meld", cards=write_cards(cards)) from None
        raise
    moves = [NewMeld(order, run=True) for order in orders]
    if orders[0] == tuple(cards):
        return moves[0]
    rest = without(view.cards, cards)
    return max(
        moves, key=lambda it: len(best_lay_offs(public, [*public.melds, new_meld(it, rules)], rest))
    )


def _several_melds(public: PublicHand, cards: Sequence[Card]) -> list[Shed]:
    """New melds that take all of these cards, or none if there are no such melds."""
    rules, first = public.meld_rules, len(public.melds)
    for new, rest in islice(_choices(cards, rules), CHOICES_FOR_TYPED_CARDS):
        lay_offs = best_lay_offs(public, [new_meld(move, rules) for move in new], rest)
        if len(lay_offs) == len(rest):
            renumbered = [LayOff(first + it.meld, it.card, it.low) for it in lay_offs]
            return _at_full_length(rules, public.melds, new, renumbered)
    return []
