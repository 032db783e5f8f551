"""A player's cards in the order that they are shown, and what they still need, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.seam.actions import Order
from carioca_client.words.narration import listed
from carioca_client.words.rules_words import contract_words
from carioca_client.words.wording import Words, card_text, cards_text
from carioca_engine.cards import JOKER, RANKS, SUITS, Card, card_of, rank_of, suit_of, without
from carioca_engine.melds import Kind, Meld, MeldRules, Shape, cards_for_place, fault_of
from carioca_engine.moves import NewMeld
from carioca_engine.shedding import best_shedding, cards_shed
from carioca_engine.solver import Layout, PartialMeld
from carioca_engine.view import SeatView

ORDERS: tuple[Order, ...] = ("groups", "rank", "suit")
_SUIT_PLACES = (0, 1, 3, 2, 4)  # black and red by turns, then jokers
_WANTS_NAMED = 4


class Arrangement(NamedTuple):
    groups: tuple[PartialMeld, ...]  # None is a gap in a meld that is not complete
    need: str = ""
    ready: bool = False

    @property
    def cards(self) -> list[Card]:
        return [card for group in self.groups for card in group if card is not None]


def by_rank(card: Card) -> tuple[bool, int, int]:
    return card == JOKER, rank_of(card), _SUIT_PLACES[suit_of(card)]


def by_suit(card: Card) -> tuple[int, int]:
    return _SUIT_PLACES[suit_of(card)], rank_of(card)


def arrange_hand(
    words: Words, options: TurnOptions, order: Order | Sequence[Card] = "groups", goal: str = ""
) -> Arrangement:
    """The hand in one of `ORDERS`, or as the player left it with newer cards at the end.

    Where there is a choice of contracts, the `goal` is the one to group for.
    """
    view = options.view
    if not options.aids:
        shown = Arrangement(())
    elif view.is_down:
        shown = _for_laying_off(words, options)
    else:
        aimed = (each.layout(view.cards) for each in view.solvers if each.contract.code == goal)
        shown = _for_laying_down(words, view, next(aimed, None) or options.layout)
    groups: list[Sequence[Card]]
    if order == "groups":
        return shown
    if order == "rank":
        groups = [sorted(view.cards, key=by_rank)]
    elif isinstance(order, str):
        cards = sorted(view.cards, key=by_suit)
        groups = [[card for card in cards if suit_of(card) == suit] for suit in _SUIT_PLACES]
    else:
        newer, kept = list(view.cards), []
        for card in order:
            if card in newer:
                newer.remove(card)
                kept.append(card)
        groups = [kept + newer]
    return shown._replace(groups=tuple(map(tuple, filter(None, groups))))


def _for_laying_off(words: Words, options: TurnOptions) -> Arrangement:
    view, public = options.view, options.view.public
    plan = options.every_lay_off or best_shedding(public, public.melds, view.cards)
    fitting = cards_shed(plan)
    new_melds = [move.cards for move in plan if isinstance(move, NewMeld)]
    lay_offs = [move.card for move in plan if not isinstance(move, NewMeld)]
    rest = sorted(without(view.cards, fitting), key=by_rank)
    if fitting:
        must_wait = options.playing and not public.may_lay_off(view.seat)
        if new_melds:
            key = "table.makes_melds_later" if must_wait else "table.makes_melds"
        else:
            key = "table.fits_later" if must_wait else "table.fits"
        need = words.say(key, cards=cards_text(fitting), count=len(fitting))
    elif swapping := [card for card in rest if options.swaps_for(card)]:
        need = words.say("table.frees_joker", cards=cards_text(swapping))
    else:
        need = words.say("table.none_fits")
    groups = tuple(map(tuple, filter(None, (*new_melds, lay_offs, rest))))
    return Arrangement(groups, need if view.cards else "", bool(fitting))


def _for_laying_down(words: Words, view: SeatView, layout: Layout) -> Arrangement:
    only_sets = all(shape.kind is Kind.SET for shape in layout.contract.shapes)
    spare = list(layout.spare)
    groups, wants = [], []
    melds = list(zip(layout.contract.shapes, layout.melds, strict=True))
    for shape, meld in sorted(melds, key=lambda shape_and_meld: shape_and_meld[1].count(None)):
        held = [card for card in meld if card is not None]
        if len(held) > 1 or (held and shape.size == 2):
            groups.append(meld)
            wants += _wants(words, shape, meld, view.public.meld_rules)
        else:  # one card alone is not yet the start of anything
            spare += held
    wild = view.public.meld_rules.wild
    spare.sort(key=by_rank if only_sets else by_suit)
    spare.sort(key=wild.__contains__)
    if any(shape.kind is Kind.SET and None in meld for shape, meld in melds):
        for rank in range(len(RANKS)):  # other pairs are as close to a set as those chosen
            alike = [card for card in spare if card not in wild and rank_of(card) == rank]
            if len(alike) > 1:
                groups.append(tuple(alike))
                spare = without(spare, alike)
    need = _need(words, view, layout, wants)
    return Arrangement(tuple(filter(None, (*groups, tuple(spare)))), need, not layout.missing)


def _any_of_rank(words: Words, rank: int) -> str:
    return words.say("table.any_of_rank").split(",")[rank]


def _wants(words: Words, shape: Shape, partial: PartialMeld, rules: MeldRules) -> list[str]:
    """What would fill each gap of a meld, such as "4♥/8♥" or "any 9"."""
    meld = [JOKER if card in rules.wild else card for card in partial]
    if shape.kind is Kind.RUN and meld.count(None) == 1 and None in (meld[0], meld[-1]):
        either = _ends(shape, tuple(card for card in meld if card is not None), rules)
        if either:
            return ["/".join(dict.fromkeys(map(card_text, either)))]
    wants = []
    for place, held in enumerate(meld):
        cards = cards_for_place(shape.kind, meld, place) if held is None else ()
        if len(cards) == len(SUITS):
            wants.append(_any_of_rank(words, rank_of(cards[0])))
        elif len(cards) > len(SUITS):
            wants.append(words.say("table.any_of_suit", suit=card_text(cards[0])[-1]))
        elif cards:
            wants.append("/".join(map(card_text, cards)))
    return wants


def _ends(shape: Shape, run: tuple[Card, ...], rules: MeldRules) -> list[Card]:
    """The natural cards that would lengthen a run, the low one first."""
    meld = Meld(shape, run)
    return [
        card
        for low in (True, False)
        for card in meld.stands_for(-1 if low else len(run))
        if rules.can_be_natural(card) and not fault_of(meld.grown(card, low), rules, len(run))
    ]


def _completing(words: Words, view: SeatView, layout: Layout) -> list[str]:
    """Every natural card that would make the contract, with whole ranks named once.

    It stops once there are too many to name.
    """
    solver = next(each for each in view.solvers if each.contract == layout.contract)
    # Where any joker would do, it goes without saying that a wild card would.
    jokers = () if solver.missing([*view.cards, JOKER], 1) else view.public.meld_rules.wild
    named: list[str] = []
    for rank in range(len(RANKS)):
        alike = (card for suit in range(len(SUITS)) if (card := card_of(rank, suit)) not in jokers)
        cards = [card for card in alike if not solver.missing([*view.cards, card], 1)]
        named += [_any_of_rank(words, rank)] if len(cards) == len(SUITS) else map(card_text, cards)
        if len(named) > _WANTS_NAMED:
            break
    return named or [card_text(JOKER)]


def _need(words: Words, view: SeatView, layout: Layout, wants: list[str]) -> str:
    goal = "_for" if len(view.solvers) > 1 else ""
    contract = contract_words(words, layout.contract)
    if not layout.missing:
        return words.say(f"table.complete{goal}", contract=contract)
    need = words.say(f"table.missing{goal}", count=layout.missing, contract=contract)
    is_worth_listing = layout.missing == 1 and view.can_try_every_card
    if is_worth_listing and len(any_of := _completing(words, view, layout)) <= _WANTS_NAMED:
        return words.say("table.any_of", need=need, cards=listed(words, any_of, "story.or"))
    if not wants or len(wants) > _WANTS_NAMED:
        return f"{need}."
    if unnamed := layout.missing - len(wants):
        wants = [*wants, words.say("table.more", count=unnamed)]
    return words.say("table.such_as", need=need, cards=listed(words, wants))
