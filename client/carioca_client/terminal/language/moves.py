"""A move command and its arguments, read into checked moves."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from carioca_client.presenter.play.options import SIMPLE_MOVES, TurnOptions
from carioca_client.presenter.seam.actions import MakeMoves, MoveAction, TryLayOffAll
from carioca_client.terminal.language.command import usage
from carioca_client.words.narration import command_word, move_command
from carioca_client.words.typed_cards import TypedCard, scan_cards
from carioca_client.words.vocabulary import first_word, named, which_of
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import JOKER, NAMES, Card, without
from carioca_engine.lay_downs import typed_lay_down
from carioca_engine.lay_offs import best_lay_offs, lay_offs_onto
from carioca_engine.legality import (
    check_may_lay_down,
    check_may_lay_off,
    check_may_put_new_meld,
    check_may_swap,
    check_playing,
    meld_at,
)
from carioca_engine.moves import Discard, LayDown, LayOff, Move, Swap, SwapToHand
from carioca_engine.refusal import Refusal
from carioca_engine.shedding import Shed, typed_new_melds
from carioca_engine.spelling import bare, folded, quoted
from carioca_engine.view import SeatView

BETWEEN_MELDS = re.compile(r"[/|·+]")
_NUMBER = re.compile(r"#?([0-9]{1,3}):?")


class _OntoMelds(NamedTuple):
    """`4h 3h al 2 inicio` is the cards `4h 3h`, the meld of index 1, and its low end."""

    cards: str
    melds: list[int]
    end: str | None  # "low" or "high"


def read_move_action(
    words: Words, command: str, text: str, options: TurnOptions, spanish: bool = False
) -> MoveAction:
    if command == "lay_off" and not text:
        return TryLayOffAll(options.moment)
    return MakeMoves(options.moment, tuple(read_moves(words, command, text, options, spanish)))


def read_moves(
    words: Words, command: str, text: str, options: TurnOptions, spanish: bool = False
) -> list[Move]:
    """The moves that a command makes, in order. Refuses unless every one of them is legal."""
    view = options.view
    if command in SIMPLE_MOVES:
        return [_simple(words, command, text, view, spanish)]
    check_playing(view.public, view.seat)
    if command == "discard":
        move = Discard(_one_card(words, text, view, spanish))
        view.check(move)
        return [move]
    if command == "lay_down" and options.lays_new_melds:
        return [*_new_melds(words, text, options, spanish)]
    if command == "lay_down":
        return [_lay_down(words, text, options, spanish)]
    if command == "swap":
        check_may_swap(view.public, view.seat)
        read_swap = _swap_to_hand if view.public.rules.swaps_go_to_hand else _swap
        return [read_swap(words, text, options, spanish)]
    check_may_lay_off(view.public, view.seat)
    return [*_lay_offs(words, text, options, spanish)]


def _simple(words: Words, command: str, text: str, view: SeatView, spanish: bool) -> Move:
    """`robar`, and also `robar del descarte` or `tomar K♣`."""
    parts = [word for word in text.split() if not named(word, ["filler"])]
    if command in ("draw", "take") and len(parts) == 1:
        piles = {"draw": "draw", "take": "take", "discard": "take"}
        if pile := named(parts[0], piles):
            command, parts = piles[pile], []
    view.check(SIMPLE_MOVES[command])
    if parts:
        top = view.public.discards[-1]
        if command not in ("take", "buy"):
            raise Refusal(
                "nothing_follows", command=command_word(words, command), text=quoted(text)
            )
        typed = scan_cards(words, text, spanish=spanish)
        if len(typed) != 1 or top not in typed[0].readings:
            raise Refusal("not_the_top_discard", card=NAMES[top])
    return SIMPLE_MOVES[command]


def held_cards(words: Words, typed: Sequence[TypedCard], held: Sequence[Card]) -> list[Card]:
    """The cards meant. `7 7 7` is not ambiguous in a hand with just three sevens."""
    rest = without(held, (each.readings[0] for each in typed if len(each.readings) == 1))
    repeats = Counter(each.readings for each in typed)
    cards = []
    for each in typed:
        if len(each.readings) == 1:
            cards.append(each.readings[0])
            continue
        possible = [card for card in rest if card in each.readings]
        cards.append(
            possible[0] if len(possible) == repeats[each.readings] else each.chosen(words, rest)
        )
        repeats[each.readings] -= 1
        rest.remove(cards[-1])
    return cards


def _one_card(words: Words, text: str, view: SeatView, spanish: bool) -> Card:
    typed = scan_cards(words, text, spanish=spanish)
    if len(typed) != 1:
        raise Refusal("one_card_only" if typed else "name_a_card", card=NAMES[view.cards[-1]])
    return typed[0].chosen(words, view.cards)


def _lay_down(words: Words, text: str, options: TurnOptions, spanish: bool) -> LayDown:
    view = options.view
    check_may_lay_down(view.public, view.seat)
    first, rest = first_word(text)
    contract = next((c for c in view.public.contracts if bare(c.code) == bare(first)), None)
    if not text or (contract and not rest):
        for move in options.lay_downs:
            if not contract or move.contract == contract.code:
                return move
        if not options.aids:
            raise Refusal("cannot_lay_down_yet")
        solvers = [each for each in view.solvers if contract in (None, each.contract)]
        raise Refusal("cannot_lay_down", count=min(each.missing(view.cards) for each in solvers))
    if contract:
        try:
            return typed_lay_down(view, _groups(words, rest, view, spanish), contract)
        except Refusal:
            if not could_be_cards(words, first):  # `6P` and `5Co` are cards as well as contracts
                raise
    return typed_lay_down(view, _groups(words, text, view, spanish))


def _new_melds(words: Words, text: str, options: TurnOptions, spanish: bool) -> list[Shed]:
    view = options.view
    check_may_put_new_meld(view.public, view.seat)
    if groups := _groups(words, text, view, spanish):
        return typed_new_melds(view, groups)
    if not options.new_melds:
        raise Refusal("no_new_meld")
    return [options.new_melds[0]]


def _groups(words: Words, text: str, view: SeatView, spanish: bool) -> list[list[Card]]:
    """The cards typed for each meld."""
    parts = (scan_cards(words, part, spanish=spanish) for part in BETWEEN_MELDS.split(text))
    groups = [part for part in parts if part]
    cards = iter(held_cards(words, [typed for group in groups for typed in group], view.cards))
    return [[next(cards) for _ in group] for group in groups]


def could_be_cards(words: Words, text: str) -> bool:
    try:
        return bool(scan_cards(words, text))
    except Refusal:
        return False


def _read_onto_melds(words: Words, text: str, most_melds: int) -> _OntoMelds:
    """A number is a meld's if cards come before it or, as in `2 4h`, only after it."""
    parts = text.replace(",", " ").split()
    end = named(parts[-1], ("low", "high")) if parts else None
    parts = parts[:-1] if end else parts
    melds: list[int] = []
    while len(melds) < most_melds and len(parts) > 1 and (number := _NUMBER.fullmatch(parts[-1])):
        before = parts[:-1]
        while len(before) > 1 and (named(before[-1], ["onto"]) or folded(before[-1]) == "a"):
            before.pop()
        if not could_be_cards(words, " ".join(before)):
            break
        parts, melds = before, [int(number[1]) - 1, *melds]
    number = _NUMBER.fullmatch(parts[0]) if parts and not melds else None
    if number and could_be_cards(words, " ".join(parts[1:])):
        parts, melds = parts[1:], [int(number[1]) - 1]
    return _OntoMelds(" ".join(parts), melds, end)


def _lay_offs(words: Words, text: str, options: TurnOptions, spanish: bool) -> Sequence[Shed]:
    view = options.view
    public = view.public
    if not text or named(text, ["all"]):
        return options.lay_off_plan()
    named_cards, melds, end = _read_onto_melds(words, text, most_melds=1)
    cards = held_cards(words, scan_cards(words, named_cards, spanish=spanish), view.cards)
    if not cards:
        raise Refusal("name_a_card", card=NAMES[view.cards[-1]])
    if not melds and len(cards) == 1:
        melds = options.melds_taking(cards[0])
        if len(melds) > 1:
            start = f"{command_word(words, 'lay_off')} {card_text(cards[0])}"
            raise which_of(words, (f"{start} {index + 1}" for index in melds))
    if melds and end and len(cards) == 1:
        move = LayOff(melds[0], cards[0], end == "low")
        view.check(move)
        return [move]
    if melds:
        return lay_offs_onto(view, melds[0], cards, end == "low" if end else None)
    if end and len(cards) > 1:
        raise Refusal("more_needed", usage=usage(words, "lay_off"))
    plan = best_lay_offs(public, public.melds, cards)
    if stuck := without(cards, (move.card for move in plan)):
        if public.rules.new_melds and len(cards) > 2:  # someone may well `add` a new meld
            with suppress(Refusal):
                return typed_new_melds(view, [cards])
        raise Refusal("fits_nowhere", card=NAMES[stuck[0]])
    if len(plan) == len(view.cards) and public.rules.out_by_discarding:
        raise Refusal("keep_a_discard")
    return plan


def _swap(words: Words, text: str, options: TurnOptions, spanish: bool) -> Swap:
    view = options.view
    if not view.public.rules.joker_swap:
        raise Refusal("no_joker_swap")
    named_card, melds, end = _read_onto_melds(words, text, most_melds=2)
    card = _one_card(words, named_card, view, spanish) if text else None
    for index in melds:
        meld_at(view.public, index)
    found = [
        move
        for move in options.swaps
        if isinstance(move, Swap)
        if card in (None, move.card) and [move.meld, move.onto][: len(melds)] == melds
        if move.low == (end == "low") or not end
    ]
    if len(melds) == 2:  # the line that `move_command` writes names only the low end
        found = [move for move in found if not move.low] or found
    if len(found) > 1:
        raise which_of(words, (move_command(words, each) for each in found[:4]))
    if not found and card is not None and melds:
        view.check(Swap(melds[0], card, melds[-1], end == "low"))
    if not found:
        raise Refusal("nothing_to_swap")
    return found[0]


def _swap_to_hand(words: Words, text: str, options: TurnOptions, spanish: bool) -> SwapToHand:
    """`7h`, `7h 2`, or `7h 2 2d` to choose among the jokers of a set."""
    view = options.view
    *before, last = text.split() or [""]
    wanted: Sequence[Card] = sorted(view.public.meld_rules.wild, reverse=True)
    if len(before) > 1 and _NUMBER.fullmatch(before[-1]) and not _NUMBER.fullmatch(last):
        wanted = [it for each in scan_cards(words, last, spanish=spanish) for it in each.readings]
        text = " ".join(before)
    named_card, melds, _ = _read_onto_melds(words, text, most_melds=1)
    card = _one_card(words, named_card, view, spanish) if text else None
    found: dict[tuple[Card, int], SwapToHand] = {}
    for move in view.swaps_to_hand():
        if card in (None, move.card) and melds in ([], [move.meld]) and move.joker in wanted:
            found.setdefault((move.card, move.meld), move)
    if not found and card is not None and melds:
        view.check(SwapToHand(melds[0], card, wanted[0] if wanted else JOKER))
    if not found:
        raise Refusal("nothing_to_swap_for")
    first, *others = found.values()
    if others:
        raise which_of(words, (move_command(words, each) for each in (first, *others[:3])))
    return first
