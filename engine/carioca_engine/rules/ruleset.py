"""A ruleset: every setting, its bounds, and what it means for each hand."""

import sys
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Annotated, Literal, Protocol, TypeVar

from msgspec import Meta, Struct, structs

from carioca_engine.cards import JOKER, RANKS, Card, new_deck, rank_of
from carioca_engine.contracts import (
    MAX_CODE_LENGTH,
    NAMED,
    RUN,
    TRIO,
    Contract,
    read_contract,
)
from carioca_engine.melds import Ace, Kind, MeldRules, Shape
from carioca_engine.solver.slots import length_can_help
from carioca_engine.wilds import MAX_WILD, wild_cards

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_HANDS = 30
MAX_RULES_NAME = 40
MAX_STARTING_SCORE = 99_999
VALUE_KEYS = (*RANKS, "JK")
ANY_BUYS = 999  # more than any deck could pay the penalties for

_Code = Annotated[str, Meta(max_length=MAX_CODE_LENGTH)]
_Deal = Annotated[int, Meta(ge=3, le=20)]
_Buys = Annotated[int, Meta(ge=0, le=20)] | Literal["any"]
_Decks = Annotated[int, Meta(ge=1, le=6)] | Literal["auto"]
_Penalty = Annotated[int, Meta(ge=0, le=3)]
_Jokers = Annotated[int, Meta(ge=0, le=6)] | Literal["half", "any"]
_JokersOrSame = Annotated[int, Meta(ge=0, le=6)] | Literal["same", "half", "any"]
_WildName = Annotated[str, Meta(pattern=r"\A([2-9AJQK]|10)[SHDC]?\Z")]
_Value = Annotated[int, Meta(ge=0, le=500)]
_Bonus = Annotated[int, Meta(ge=-500, le=0)]
_StartingScore = Annotated[int, Meta(ge=-MAX_STARTING_SCORE, le=MAX_STARTING_SCORE)]
_EACH_HAND = Meta(min_length=1, max_length=MAX_HANDS)

# The settings that may be a list with one value for each hand.
BY_HAND = (
    "deal",
    "decks",
    "buys",
    "penalty_cards",
    "all_at_once",
    "ban_discarding_joker",
    "jokers_per_meld",
    "jokers_in_13",
    "jokers_in_sets",
    "jokers_laid_off",
    "bonus",
)
_WORD_DEFAULTS = ("wild_cost", "jokers_in_sets", "jokers_laid_off", "buys_per_game")

_Setting = TypeVar("_Setting", bound=int | str)


def in_hand(setting: _Setting | tuple[_Setting, ...], hand: int) -> _Setting:
    """A setting's value in one hand, counted from 0."""
    return setting[hand] if isinstance(setting, tuple) else setting


class Lot(Protocol):
    """Something to draw lots with, such as a `Random`."""

    def sample(self, population: Sequence[str], k: int, /) -> Sequence[str]: ...


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """docs/rules.md explains each setting. Decoding checks the bounds; `check` the rest.

    Signed logs hold these bytes. So a new setting goes last, with a default that leaves play as it
    was, and is written only when it is not at that default.
    """

    name: Annotated[str, Meta(max_length=MAX_RULES_NAME)]
    hands: Annotated[tuple[_Code, ...], _EACH_HAND]
    order: Literal["fixed", "free"]
    draw_hands: Annotated[int, Meta(ge=0, le=MAX_HANDS)]
    deal: _Deal | Annotated[tuple[_Deal, ...], _EACH_HAND]
    decks: _Decks | Annotated[tuple[_Decks, ...], _EACH_HAND]
    jokers_per_deck: Annotated[int, Meta(ge=0, le=4)]
    ace: Ace
    jokers_per_meld: _Jokers | Annotated[tuple[_Jokers, ...], _EACH_HAND]
    jokers_in_13: _Jokers | Annotated[tuple[_Jokers, ...], _EACH_HAND]
    scoring: Literal["points", "wins"]
    values: Annotated[tuple[_Value, ...], Meta(min_length=14, max_length=14)]  # as VALUE_KEYS
    bonus: _Bonus | Annotated[tuple[_Bonus, ...], _EACH_HAND]
    out_by_discarding: bool
    lay_off_at_once: bool
    longer_melds: bool
    joker_swap: bool
    buys: _Buys | Annotated[tuple[_Buys, ...], _EACH_HAND]
    penalty_cards: _Penalty | Annotated[tuple[_Penalty, ...], _EACH_HAND]
    own_turn_buying: bool
    ban_twin_trios: bool
    ban_first_turn_lay_down: bool
    ban_taking_once_down: bool
    ban_discarding_joker: bool | Annotated[tuple[bool, ...], _EACH_HAND]
    ban_discarding_taken: bool
    max_reshuffles: Annotated[int, Meta(ge=0, le=50)]
    max_turns: Annotated[int, Meta(ge=10, le=5000)]
    wild: Annotated[tuple[_WildName, ...], Meta(max_length=MAX_WILD)] = ()
    wild_natural: bool = True
    wild_cost: _Value | Literal["rank"] = "rank"
    jokers_in_sets: _JokersOrSame | Annotated[tuple[_JokersOrSame, ...], _EACH_HAND] = "same"
    jokers_laid_off: _JokersOrSame | Annotated[tuple[_JokersOrSame, ...], _EACH_HAND] = "same"
    jokers_apart: Annotated[int, Meta(ge=0, le=4)] = 1
    distinct_suits: bool = False
    run_gap: Annotated[int, Meta(ge=0, le=3)] = 0
    all_at_once: bool | Annotated[tuple[bool, ...], _EACH_HAND] = False
    swap_to_hand: bool = False
    swap_before_down: bool = False
    swap_from_sets: bool = False
    joker_slides: bool = False
    buys_per_game: Annotated[int, Meta(ge=0, le=50)] | Literal["any"] = "any"
    starting_scores: Annotated[tuple[_StartingScore, ...], Meta(max_length=MAX_PLAYERS)] = ()
    new_melds: bool = False

    def __post_init__(self) -> None:
        # msgspec knows a default by identity, which a word loses on its way to a worker process.
        for key in _WORD_DEFAULTS:
            if isinstance(word := getattr(self, key), str):
                structs.force_setattr(self, key, sys.intern(word))

    @property
    def hand_count(self) -> int:
        return self.draw_hands or len(self.hands)

    @property
    def has_buying(self) -> bool:
        return any(self.buys) if isinstance(self.buys, tuple) else bool(self.buys)

    @property
    def has_bonus(self) -> bool:
        return any(self.bonus) if isinstance(self.bonus, tuple) else bool(self.bonus)

    @property
    def may_think_long(self) -> bool:
        """Whether solving a hand may take tens of milliseconds, too long for a shared loop."""
        stretches = any(map(self.stretches_melds_in, range(self.hand_count)))
        unnamed = [read_contract(code).shapes for code in self.hands if code not in NAMED]
        runs = [sum(shape.kind is not Kind.SET for shape in shapes) for shapes in unnamed]
        has_many_melds = max(map(len, unnamed), default=0) > 4 or max(runs, default=0) > 3
        return bool(self.wild) or self.new_melds or stretches or has_many_melds

    @property
    def wild_cards(self) -> frozenset[Card]:
        """Every card that may stand for another, the joker included."""
        return wild_cards(self.wild)

    @property
    def swaps_go_to_hand(self) -> bool:
        return self.swap_to_hand or self.swap_before_down

    def meld_rules_in(self, hand: int) -> MeldRules:
        per_meld = in_hand(self.jokers_per_meld, hand)
        in_sets = in_hand(self.jokers_in_sets, hand)
        laid_off = in_hand(self.jokers_laid_off, hand)
        return MeldRules(
            ace=self.ace,
            wild=self.wild_cards,
            wild_natural=self.wild_natural,
            jokers_per_meld=per_meld,
            jokers_in_sets=per_meld if in_sets == "same" else in_sets,
            jokers_in_full_run=in_hand(self.jokers_in_13, hand),
            jokers_laid_off=None if laid_off == "same" else laid_off,
            jokers_apart=self.jokers_apart,
            joker_slides=self.joker_slides,
            swap_from_sets=self.swap_from_sets,
            twin_sets=not self.ban_twin_trios,
            distinct_suits=self.distinct_suits,
            run_gap=self.run_gap,
            longer_melds=self.longer_melds or in_hand(self.all_at_once, hand),
        )

    def stretches_melds_in(self, hand: int) -> bool:
        """Whether a lay-down may need longer melds than its contract's, which are slow to find."""
        return in_hand(self.all_at_once, hand) or length_can_help(self.meld_rules_in(hand))

    def cards_laid_at_once(self, contract: Contract, held: int) -> int:
        """How many cards an all-at-once lay-down takes from a player who has drawn."""
        return max(contract.size, held - 1 if self.out_by_discarding else held)

    def deal_in(self, hand: int) -> int:
        return in_hand(self.deal, hand)

    def buys_in(self, hand: int) -> int:
        buys = in_hand(self.buys, hand)
        return ANY_BUYS if buys == "any" else buys

    def bonus_in(self, hand: int) -> int:
        return in_hand(self.bonus, hand)

    def starting_score(self, seat: int) -> int:
        """Where a seat's total starts. A seat past the end of the list starts from 0."""
        return self.starting_scores[seat] if seat < len(self.starting_scores) else 0

    def decks_for(self, players: int, hand: int) -> int:
        decks = in_hand(self.decks, hand)
        return max(2, (players + 1) // 2) if decks == "auto" else decks

    def deck_for(self, players: int, hand: int) -> list[Card]:
        return new_deck(self.decks_for(players, hand), self.jokers_per_deck)

    def codes_in(self, hand: int) -> tuple[str, ...]:
        """The contracts that a hand may turn out to ask for."""
        any_order = self.order == "free" or self.draw_hands
        return self.hands if any_order else self.hands[hand : hand + 1]

    def shapes_in(self, hand: int) -> set[Shape]:
        """The melds that may reach the table in a hand."""
        shapes = {shape for code in self.codes_in(hand) for shape in read_contract(code).shapes}
        return shapes | {TRIO, RUN} if self.new_melds else shapes

    @property
    def shapes(self) -> set[Shape]:
        """The melds that may reach the table in any hand."""
        return set().union(*map(self.shapes_in, range(self.hand_count)))

    def buys_needed_from(self, first: int) -> int:
        """How often a player must buy, from a hand on, to hold as many cards as each contract."""
        needed = 0
        for hand in range(first, self.hand_count):
            size = min(read_contract(code).size for code in self.codes_in(hand))
            short = max(0, size - self.deal_in(hand) - 1)
            needed += ceil(short / (1 + in_hand(self.penalty_cards, hand)))
        return needed

    def value_of(self, card: Card) -> int:
        if card == JOKER:
            return self.values[-1]
        if self.wild and self.wild_cost != "rank" and card in self.wild_cards:
            return self.wild_cost
        return self.values[rank_of(card)]

    def cost_of(self, cards: Iterable[Card]) -> int:
        return sum(map(self.value_of, cards))

    def with_hands_drawn(self, lot: Lot) -> "Rules":
        """Fix the contracts of rules that draw theirs by lot. A game needs them fixed."""
        if not self.draw_hands:
            return self
        hands = tuple(lot.sample(self.hands, self.draw_hands))
        return structs.replace(self, hands=hands, draw_hands=0)
