"""The game told in words: moves, the summary of a hand, and the score sheet.

`names` are the seats' names. Where `me` is a seat, that seat is spoken to as "you".
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from carioca_client.words.rules_words import contract_words
from carioca_client.words.sheet_columns import in_columns, sheet_rows
from carioca_client.words.wording import Words, capitalised, card_text, cards_text, melds_text
from carioca_engine.cards import JOKER, RANKS, Card, rank_of
from carioca_engine.levels import LEVEL_NAMES
from carioca_engine.melds import has_two_ends
from carioca_engine.moves import (
    Buy,
    Discard,
    Draw,
    LayDown,
    LayOff,
    Move,
    NewMeld,
    OnMeld,
    Pass,
    Swap,
    SwapToHand,
    Take,
)
from carioca_engine.public import PublicHand, Step
from carioca_engine.rules.ruleset import Rules
from carioca_engine.sheet import Ending, HandResult, ScoreSheet
from carioca_engine.spelling import folded

MOVE_NAMES: dict[type[Move], str] = {
    Draw: "draw",
    Take: "take",
    Discard: "discard",
    LayDown: "lay_down",
    NewMeld: "new_meld",
    LayOff: "lay_off",
    Swap: "swap",
    SwapToHand: "swap_to_hand",
    Buy: "buy",
    Pass: "pass",
}
_TYPED_AS: dict[type[Move], str] = {SwapToHand: "swap", NewMeld: "lay_down"}


def listed(words: Words, items: Iterable[str], last: str = "story.and") -> str:
    """`a, b and c`."""
    *others, final = items
    if not others:
        return final
    # Spanish says «e Inés» and «u Óscar», to keep a vowel from running into itself.
    sound = words.say(f"{last}_sound")
    key = f"{last}_before_it" if sound and re.match(sound, folded(final)) else last
    return words.say(key, first=", ".join(others), last=final)


def step_sentence(
    words: Words,
    step: Step,
    names: Sequence[str],
    me: int | None = None,
    drawn: Sequence[Card] = (),
    name_contract: bool = False,
) -> str:
    """One entry of a hand's history. `drawn` is what the mover got from the stock, if known."""
    return steps_sentence(words, [step], names, me, drawn, name_contract)


def steps_sentence(
    words: Words,
    steps: Sequence[Step],
    names: Sequence[str],
    me: int | None = None,
    drawn: Sequence[Card] = (),
    name_contract: bool = False,
) -> str:
    """Several steps that one seat made in a row."""
    seat, move, offered = steps[0]
    if isinstance(move, Pass) and offered is not None:
        return words.say("story.nobody_bought", card=card_text(offered))
    person = "you" if seat == me else "they"
    deeds, laying_off = [], False
    for step in steps:
        _, move, _ = step
        if laying_off and isinstance(move, LayOff):
            deeds.append(words.say("story.also", card=card_text(move.card), meld=move.meld + 1))
        else:
            deeds.append(_deed(words, step, person, drawn, name_contract))
        laying_off = isinstance(move, LayOff)
    sentence = words.say(f"story.{person}", name=names[seat], deeds=listed(words, deeds))
    return capitalised(sentence) if seat == me else sentence


def _deed(words: Words, step: Step, person: str, drawn: Sequence[Card], name_contract: bool) -> str:
    _, move, offered = step
    details: dict[str, object] = {"drawn": cards_text(drawn)}
    if offered is not None:
        details["card"] = card_text(offered)
    if isinstance(move, Discard | OnMeld):
        details["card"] = card_text(move.card)
    if isinstance(move, OnMeld):
        details["meld"] = move.meld + 1
    if isinstance(move, Swap):
        details["onto"] = move.onto + 1
    if isinstance(move, SwapToHand):
        details["joker"] = card_text(move.joker)
    if isinstance(move, LayDown):
        details["melds"] = melds_text(move.melds)
        if name_contract:
            details["melds"] = f"{contract_words(words, move.contract)}: {details['melds']}"
    if isinstance(move, NewMeld):
        details["melds"] = cards_text(move.cards)
    seen = "_seen" if drawn and isinstance(move, Draw | Buy) else ""
    return words.say(f"story.{person}_{MOVE_NAMES[type(move)]}{seen}", **details)


def command_word(words: Words, command: str) -> str:
    """The word that the screen teaches for a command."""
    return words.say(f"words.{command}").split()[0]


def level_word(words: Words, level: str) -> str:
    """A bot's level. One from another program has no translation."""
    return command_word(words, level) if level in LEVEL_NAMES else level


def move_command(words: Words, move: Move, public: PublicHand | None = None) -> str:
    """The line that makes exactly this move. Given the table, it names any choice that is open."""
    command = _TYPED_AS.get(type(move)) or MOVE_NAMES[type(move)]
    parts = [command_word(words, command)]
    if isinstance(move, LayDown):
        if public and len(public.contracts) > 1:
            parts.append(move.contract)
        parts.append(" / ".join(map(cards_text, move.melds)))
    elif isinstance(move, NewMeld):
        parts.append(cards_text(move.cards))
    elif isinstance(move, Discard):
        parts.append(card_text(move.card))
    elif isinstance(move, OnMeld):
        parts += [card_text(move.card), str(move.meld + 1), *_particulars(words, move, public)]
    return " ".join(parts)


def _particulars(words: Words, move: OnMeld, public: PublicHand | None) -> Iterator[str]:
    if isinstance(move, SwapToHand):
        if move.joker != JOKER:
            yield card_text(move.joker)
        return
    if isinstance(move, Swap):
        yield str(move.onto + 1)
    elif public and has_two_ends(public.melds[move.meld], move.card, public.meld_rules):
        yield command_word(words, "low" if move.low else "high")
        return
    if move.low and (isinstance(move, Swap) or move.card == JOKER):
        yield command_word(words, "low")


def hand_goal(words: Words, public: PublicHand) -> str:
    if len(public.contracts) > 1:
        return words.say("table.any_contract", count=len(public.contracts))
    return contract_words(words, public.contracts[0])


def hand_title(words: Words, public: PublicHand, hands_before: int = 0) -> str:
    number, hands = hands_before + public.number + 1, hands_before + public.rules.hand_count
    return words.say("table.hand", number=number, hands=hands, contract=hand_goal(words, public))


def result_headline(
    words: Words, result: HandResult, names: Sequence[str], me: int | None = None
) -> str:
    """Who went out, or why the hand was blocked and who gets it."""
    person = "you" if result.winner == me else "they"
    name = "" if result.winner is None else names[result.winner]
    if result.ending is Ending.OUT:
        return words.say(f"story.{person}_went_out", name=name)
    blocked = words.say("story.blocked", reason=words.say(f"story.blocked_{result.ending}"))
    return f"{blocked} {words.say(f'story.{person}_get_it', name=name)}" if name else blocked


def points_sum(words: Words, cards: Sequence[Card], rules: Rules) -> str:
    """`K 10 + A 20 = 30`. A number card, or any card on a page that draws it, is just its cost."""
    terms = []
    for card in cards:
        rank, value = "JK" if card == JOKER else RANKS[rank_of(card)], rules.value_of(card)
        is_plain = rank.isdigit() or words.front_end.draws_cards
        terms.append(str(value) if is_plain else f"{rank} {value}")
    total = str(rules.cost_of(cards))
    return total if terms == [total] else f"{' + '.join(terms)} = {total}"


def leftover_parts(words: Words, result: HandResult, rules: Rules, seat: int) -> tuple[str, str]:
    """What a seat was left with, and the sum of it where the table scores points."""
    cards = sorted(result.leftovers[seat], key=lambda card: (card == JOKER, rank_of(card), card))
    if not cards:
        bonus = result.bonus and seat == result.winner
        reward = words.say("story.bonus", points=result.bonus) if bonus else ""
        return words.say("story.no_cards"), reward
    return cards_text(cards), points_sum(words, cards, rules) if rules.scoring == "points" else ""


def result_lines(
    words: Words, result: HandResult, rules: Rules, names: Sequence[str], me: int | None = None
) -> list[str]:
    """The headline, then a line a seat: its leftover cards and their sum."""
    lines = [result_headline(words, result, names, me)]
    for seat, name in enumerate(names):
        cards, points = leftover_parts(words, result, rules, seat)
        lines.append(f"{name}: {cards} ({points})" if points else f"{name}: {cards}")
    return lines


def sheet_lines(
    words: Words, sheet: ScoreSheet, names: Sequence[str], width: int = 80
) -> list[str]:
    """The score sheet in columns. Players who do not fit across go in a second block."""
    blocks = in_columns(sheet_rows(words, sheet, names), width)
    return [line for block in blocks for line in ("", *block)][1:]
