"""What could be typed next: only legal commands, cards that are held, and melds that they fit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from carioca_client.presenter.play.hand_order import by_rank
from carioca_client.presenter.play.move_offers import move_offer, plan_words
from carioca_client.presenter.play.options import SIMPLE_MOVES, TurnOptions
from carioca_client.terminal.language.command import Command, Suggestion, command_suggestion
from carioca_client.terminal.language.moves import BETWEEN_MELDS, could_be_cards
from carioca_client.words.narration import command_word, move_command
from carioca_client.words.rules_words import contract_words
from carioca_client.words.typed_cards import MAX_TYPED, cards_beginning, scan_cards
from carioca_client.words.vocabulary import (
    MOVES,
    is_spanish,
    named,
    split_line,
    starting,
)
from carioca_client.words.wording import Words, card_text
from carioca_engine.cards import Card
from carioca_engine.moves import Discard, LayDown, Move, NewMeld, OnMeld
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import bare, folded


def suggest(
    words: Words, line: str, options: TurnOptions | None, others: Mapping[str, Command]
) -> list[Suggestion]:
    """Suggestions for a line, given the seat's options and the other commands on offer."""
    if len(line) > MAX_TYPED:
        return []
    word, rest = split_line(line)
    if not word:
        return _moves_pointed_out(words, options) if options else []
    legal = options.commands if options else []
    whole = named(word, [*legal, *others])
    moves = [name for name in ([whole] if whole else starting(words, word, legal)) if name in MOVES]
    word_has_ended = bool(rest) or line[-1].isspace()
    if rest and line[-1].isspace():
        rest += " "
    found: list[Suggestion] = []
    if options:
        for move in moves:
            if word_has_ended or len(moves) == 1:
                found += _moves(words, move, rest, options, is_spanish(word, move))
            else:
                found += _first_steps(words, move, options)
    commands = [whole] if whole else starting(words, word, others)
    for name in () if moves and (whole or word_has_ended) else commands:
        if others[name].arguments and (whole or word_has_ended):
            found += _with_arguments(words, name, others[name], rest, word_has_ended)
        elif not word_has_ended:
            found.append(command_suggestion(words, name, others[name].needs_arguments))
    is_a_command = whole or (word_has_ended and (moves or commands))
    if options and not is_a_command:
        by_card = _for_cards_beginning(words, line, options)
        is_likely_a_card = could_be_cards(words, line) and word != "a"  # the short way to add
        found = by_card + found if is_likely_a_card else found + by_card
    return list(dict.fromkeys(found))


def _moves_pointed_out(words: Words, options: TurnOptions) -> list[Suggestion]:
    """With no aids, a player who has drawn is only reminded to discard."""
    moves = ["discard"] if options.playing and not options.aids else options.commands
    return [step for move in moves for step in _first_steps(words, move, options)]


def _with_arguments(
    words: Words, name: str, command: Command, typed: str, word_has_ended: bool
) -> list[Suggestion]:
    assert command.arguments
    start = command_word(words, name)
    lines = [Suggestion(f"{start} {each.line}", each.note) for each in command.arguments(typed)]
    is_past_the_command = typed or (lines and (word_has_ended or command.needs_arguments))
    alone = command_suggestion(words, name, command.needs_arguments)
    return lines if is_past_the_command else [alone, *lines]


def _for_cards_beginning(words: Words, line: str, options: TurnOptions) -> list[Suggestion]:
    cards = [card for card in cards_beginning(words, line) if card in options.discards]
    return [each for card in cards for each in for_card(words, card, options, discard_first=True)]


def for_card(
    words: Words, card: Card, options: TurnOptions, discard_first: bool = False
) -> list[Suggestion]:
    """All that can be done with one card."""
    discard: list[Move] = [Discard(card)] if card in options.discards else []
    laying: list[Move] = [move for move in options.on_melds if move.card == card]
    moves = discard + laying if discard_first else laying + discard
    return [move_suggestion(words, options, move) for move in moves]


def move_suggestion(words: Words, options: TurnOptions, move: Move) -> Suggestion:
    several = len(options.view.public.contracts) > 1
    offer, line = move_offer(words, options, move), move_command(words, move, options.view.public)
    note = contract_words(words, move.contract) if several and isinstance(move, LayDown) else ""
    return Suggestion(line, note or offer.note, offer.action)


def _first_steps(words: Words, command: str, options: TurnOptions) -> list[Suggestion]:
    if command == "discard":
        return [command_suggestion(words, command, more=True)]
    return list(islice(_moves(words, command, "", options, spanish=False), 1))


def _moves(
    words: Words, command: str, text: str, options: TurnOptions, spanish: bool
) -> Iterator[Suggestion]:
    if command in SIMPLE_MOVES:
        yield move_suggestion(words, options, SIMPLE_MOVES[command])
    elif command == "discard":
        cards = options.discards.intersection(cards_beginning(words, text, spanish))
        yield from (
            move_suggestion(words, options, Discard(card)) for card in _spare_first(cards, options)
        )
    elif command == "lay_down":
        yield from _lay_downs(words, text, options, spanish)
    else:
        plan = options.every_lay_off
        may_mean_all = not text or starting(words, folded(text), ["all"])
        if command == "lay_off" and len(plan) > 1 and may_mean_all:
            yield Suggestion(
                f"{command_word(words, command)} {command_word(words, 'all')}",
                plan_words(words, plan),
            )
        moves = options.lay_offs if command == "lay_off" else options.swaps
        yield from (
            move_suggestion(words, options, move) for move in _matching(words, moves, text, spanish)
        )


def _spare_first(cards: Iterable[Card], options: TurnOptions) -> list[Card]:
    view = options.view
    spare = view.cards if view.is_down or not options.aids else options.layout.spare
    value, wild = view.public.rules.value_of, view.public.meld_rules.wild

    def reasons_to_keep(card: Card) -> tuple[int, ...]:
        return card in wild, bool(options.regret(card)), card not in spare, -value(card), card

    return sorted(cards, key=reasons_to_keep)


def _matching(words: Words, moves: Sequence[OnMeld], text: str, spanish: bool) -> list[OnMeld]:
    """The moves whose card, and then whose meld and end, begin as typed."""
    parts = [word for word in text.split() if not named(word, ["onto"])]
    for cut in range(len(parts), -1, -1):  # the longest start that is a card
        if cards := cards_beginning(words, " ".join(parts[:cut]), spanish):
            break
    after = folded(" ".join(parts[cut:]))

    def after_the_card(move: OnMeld) -> str:
        _command, _card, rest = move_command(words, move).split(maxsplit=2)
        return rest

    found = [it for it in moves if it.card in cards and after_the_card(it).startswith(after)]
    return sorted(found, key=lambda move: (by_rank(move.card), move.meld))


def _lay_downs(
    words: Words, text: str, options: TurnOptions, spanish: bool
) -> Iterator[Suggestion]:
    """Whole lay-downs or new melds with the cards typed so far, or else the next card of one."""
    view = options.view
    several = len(view.public.contracts) > 1
    moves: Sequence[LayDown | NewMeld] = options.lay_downs or options.new_melds
    first, _, after = text.partition(" ")
    of_contract = [it for it in options.lay_downs if bare(it.contract).startswith(bare(first))]
    if several and of_contract and first[:1].isalpha():
        moves, text = of_contract, after
    done, _, last = BETWEEN_MELDS.sub(" ", text).rpartition(" ")
    try:
        wanted = [typed.readings for typed in scan_cards(words, done, spanish=spanish)]
    except Refusal:
        return
    begun = [cards_beginning(words, last, spanish)] if last else []
    moves = [move for move in moves if _has_all(move, [*wanted, *begun])]
    for move in moves:
        yield move_suggestion(words, options, move)
    if not moves:
        start = f"{command_word(words, 'lay_down')} {text.removesuffix(last)}"
        used = [readings[0] for readings in wanted]
        for card in sorted(
            set(view.cards).intersection(cards_beginning(words, last, spanish)), key=by_rank
        ):
            if view.cards.count(card) > used.count(card):
                yield Suggestion(f"{start}{card_text(card)} ")


def _has_all(move: LayDown | NewMeld, wanted: Iterable[Sequence[Card]]) -> bool:
    cards = list(move.cards)
    for readings in sorted(wanted, key=len):
        found = next((card for card in cards if card in readings), None)
        if found is None:
            return False
        cards.remove(found)
    return True
