"""`carioca check`: settle a dispute at a table with real cards."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from carioca_client.files.saved_rules import find_rules
from carioca_client.words.rules_words import contract_words, shape_words
from carioca_client.words.typed_cards import MAX_TYPED, read_typed_cards
from carioca_client.words.wording import Words, card_text, cards_text
from carioca_engine.cards import NAMES, Card, without
from carioca_engine.contracts import Contract
from carioca_engine.lay_offs import most_onto
from carioca_engine.melds import Kind, Meld, Shape, laid_off
from carioca_engine.recognition import recognised_meld
from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_contract
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_engine.rules.ruleset import Rules, in_hand
from carioca_engine.rules.typed_contracts import typed_contract
from carioca_engine.solver import solver_for

MAX_CARDS = 60
_GAP = "__"


class Ruling(NamedTuple):
    fields: dict[str, object]
    lines: list[str]


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", default=DEFAULT_PRESET, metavar="R", help=words.say("check.rules")
    )
    question = parser.add_mutually_exclusive_group(required=True)
    question.add_argument(
        "--contract", metavar=words.say("check.code"), help=words.say("check.contract")
    )
    question.add_argument("--onto", metavar=words.say("check.meld"), help=words.say("check.onto"))
    parser.add_argument("--hand", type=int, default=1, metavar="N", help=words.say("check.hand"))
    parser.add_argument("--json", action="store_true", help=words.say("check.json"))
    parser.add_argument(
        "cards", nargs="+", metavar=words.say("check.card"), help=words.say("check.cards")
    )


def run(words: Words, arguments: argparse.Namespace) -> int:
    rules = find_rules(words, arguments.rules)
    if not 1 <= arguments.hand <= rules.hand_count:
        raise Refusal("hand_to_check", most=rules.hand_count)
    hand = arguments.hand - 1
    asked: Contract | Meld
    if arguments.onto is None:
        asked = typed_contract(arguments.contract)
        check_contract(rules, asked, hand)
    else:
        given = tuple(_read(words, arguments.onto))
        asked = recognised_meld(given, rules, hand)
        if asked.cards not in (given, given[::-1]):
            print(words.say("check.reordered", cards=cards_text(asked.cards)), file=sys.stderr)
    piped = arguments.cards == ["-"]
    for cards in _piped_hands(words) if piped else [_read(words, " ".join(arguments.cards))]:
        if isinstance(asked, Meld):
            ruling = _judge_lay_off(words, rules, hand, asked, cards)
        else:
            ruling = _judge_hand(words, rules, hand, asked, cards)
        lines = [cards_text(cards), *ruling.lines, ""] if piped else ruling.lines
        print(json.dumps(ruling.fields) if arguments.json else "\n".join(lines), flush=True)
    return 0


def _read(words: Words, text: str) -> list[Card]:
    cards = read_typed_cards(words, text, notation=True)
    if not 0 < len(cards) <= MAX_CARDS:
        raise Refusal("cards_to_check", most=MAX_CARDS)
    return cards


def _piped_hands(words: Words) -> Iterator[list[Card]]:
    # A line is cut only where it is too long to be read in any case.
    lines = iter(lambda: sys.stdin.buffer.readline(8 * MAX_TYPED), b"")
    for number, line in enumerate(lines, 1):
        text = line.decode("utf-8-sig", "replace")
        try:
            if text.strip():
                yield _read(words, text)
        except Refusal as refusal:
            raise Refusal("in_line", line=number, fault=words.explain(refusal)) from refusal


def _judge_hand(
    words: Words, rules: Rules, hand: int, contract: Contract, cards: Sequence[Card]
) -> Ruling:
    at_once = in_hand(rules.all_at_once, hand)
    total = rules.cards_laid_at_once(contract, len(cards)) if at_once else 0
    layout = solver_for(contract, rules.meld_rules_in(hand), total).layout(cards)
    asked, points = contract_words(words, contract), rules.cost_of(cards)
    answer = "check.short" if layout.missing else "check.lays_down"
    lines = [words.say(answer, count=layout.missing, contract=asked)]
    if at_once:
        lines.append(words.say("check.all_but_one" if rules.out_by_discarding else "check.at_once"))
    for shape, meld in zip(contract.shapes, layout.melds, strict=True):
        places = (_GAP if card is None else card_text(card) for card in meld)
        lines.append(f"  {shape_words(words, shape)}: {' '.join(places)}")
    if layout.spare:
        lines.append(words.say("check.spare", cards=cards_text(layout.spare)))
    if rules.scoring == "points":
        lines.append(words.say("check.points", count=points))
    whole = () if layout.missing else layout.melds
    melds = [[NAMES[card] for card in meld if card is not None] for meld in whole]
    return Ruling({"missing": layout.missing, "melds": melds, "points": points}, lines)


def _judge_lay_off(
    words: Words, rules: Rules, hand: int, meld: Meld, cards: Sequence[Card]
) -> Ruling:
    meld_rules = rules.meld_rules_in(hand)
    plan = most_onto(meld_rules, meld, cards)
    grown = meld
    for move in plan:
        grown = laid_off(grown, move.card, move.low, meld_rules)
    stuck = without(cards, (move.card for move in plan))
    about = {"meld": cards_text(meld.cards), "kind": _kind_words(words, meld)}
    answer = "check.stuck" if stuck else "check.fits"
    lines = [
        words.say(answer, count=len(stuck or cards), cards=cards_text(stuck or cards), **about)
    ]
    if plan:
        lines.append(
            words.say("check.partly" if stuck else "check.grown", cards=cards_text(grown.cards))
        )
    return Ruling({"fits": not stuck}, lines)


def _kind_words(words: Words, meld: Meld) -> str:
    usual_size = {Kind.SET: min(len(meld.cards), 3), Kind.RUN: 4}
    kind, size = meld.shape
    return shape_words(words, Shape(kind, usual_size.get(kind, size)))
