"""The controls with which a hand's figures are written: a keypad, buttons or typed commands."""

from collections.abc import Iterator

from carioca_client.presenter.offers import offer
from carioca_client.presenter.scorepad.typed import ERASE
from carioca_client.presenter.seam.club_actions import WritePoints
from carioca_client.presenter.seam.club_blocks import Keypad, KeypadKey, KeypadPlayer
from carioca_client.presenter.seam.pages import Blank, Block, Buttons, Heading, Offer, Topic
from carioca_client.words.pad_words import figure_words, rank_label
from carioca_client.words.wording import SUIT_SYMBOLS, Words
from carioca_engine.cards import JOKER, RANKS, card_of
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.standings.pad_sheet import PadSheet


def writing_blocks(words: Words, pad: PadSheet, hand: int, me: int | None) -> list[Block]:
    """For a touch screen. Where only wins are counted, a hand takes one button."""
    if not pad.counts_wins:
        return [_keypad(words, pad, hand, me)]
    written = pad.figure(hand, None)
    labels = {seat: pad.names[seat] for seat in pad.seats_in(hand)}
    winners = (
        Offer(
            "winner",
            label,
            _writing(pad, hand, seat, "" if seat is None else "0"),
            label,
            chosen=written is not None and written.seat == seat,
        )
        for seat, label in (*labels.items(), (None, words.say("scorepad.nobody")))
    )
    return [Heading(words.say("scorepad.who_won")), Buttons(tuple(winners))]


def erasing_blocks(words: Words, pad: PadSheet) -> list[Block]:
    """For a touch screen: a button for each figure that can be erased."""
    figures = pad.erasable()
    if not figures:
        return []
    labels = {entry: figure_words(words, pad, entry) for entry in figures}
    offers = (
        Offer("erase_figure", label, _writing(pad, entry.hand, entry.seat, ERASE), label)
        for entry, label in labels.items()
    )
    title = words.say("scorepad.erase_from", hand=figures[0].hand + 1)
    return [Topic(title, (Buttons(tuple(offers)),), folded=True)]


def typed_offers(words: Words, pad: PadSheet) -> Iterator[Offer]:
    """For a terminal. Each missing player is a subject, so that their name is completed."""
    text = [Blank("text", words.say("usage.points"))]
    if not pad.pad.finished:
        anyone = WritePoints(pad.pad.id.hex(), pad.hand + 1)
        yield offer(words, "points", anyone, blanks=text)
        for seat in pad.missing(pad.hand):
            name = pad.names[seat]
            if not any(other.startswith(f"{name} ") for other in pad.names):
                yield offer(words, "points", _writing(pad, pad.hand, seat), name, blanks=text)
    yield offer(words, "correct", WritePoints(pad.pad.id.hex(), 0, correcting=True), blanks=text)


def _writing(pad: PadSheet, hand: int, seat: int | None, text: str = "") -> WritePoints:
    name, is_written = "" if seat is None else pad.names[seat], pad.figure(hand, seat) is not None
    return WritePoints(pad.pad.id.hex(), hand + 1, name, text, correcting=is_written)


def _keypad(words: Words, pad: PadSheet, hand: int, me: int | None) -> Keypad:
    seats, players = pad.seats_in(hand), []
    for seat in seats:
        name, entry = pad.names[seat], pad.figure(hand, seat)
        key = (
            "scorepad.tap_again" if entry else "scorepad.tap_own" if seat == me else "scorepad.tap"
        )
        written = str(entry.points) if entry else ""
        prompt = words.say(key, name=name)
        players.append(KeypadPlayer(name, written, prompt, _writing(pad, hand, seat)))
    # One's own hand comes first, and then those of the players who have no phone to write on.
    missing = pad.missing(hand) or seats
    first = min(missing, key=lambda seat: (seat != me, pad.pad.players[seat].device is not None))
    ways_out = [(words.say("scorepad.out"), "0")]
    if bonus := pad.rules.bonus_in(hand):
        ways_out.append((words.say("scorepad.out_at_once", bonus=bonus), str(bonus)))
    return Keypad(
        name=f"{pad.pad.id.hex()} {hand} {'scored' if hand < pad.hand else 'in play'}",
        players=tuple(players),
        first=seats.index(first),
        keys=tuple(_keys(words, pad.rules)),
        ways_out=tuple(ways_out),
        write_label=words.area("scorepad")["write"],
        erase_label=words.say("scorepad.erase"),
        number_label=words.say("scorepad.number"),
    )


def _keys(words: Words, rules: Rules) -> Iterator[KeypadKey]:
    """A key for each rank, or two if some of its suits are wild and cost more."""
    spoken_ranks = words.say("drawn.ranks").split(",")
    for rank in range(len(RANKS)):
        suits_by_cost: dict[int, list[int]] = {}
        for suit in range(len(SUIT_SYMBOLS)):
            suits_by_cost.setdefault(rules.value_of(card_of(rank, suit)), []).append(suit)
        for cost, suits in suits_by_cost.items():
            marks = "".join(SUIT_SYMBOLS[suit] for suit in suits) if len(suits_by_cost) > 1 else ""
            spoken = f"{spoken_ranks[rank]} {marks}".rstrip()
            yield KeypadKey(RANKS[rank] + marks, spoken, card_of(rank, suits[0]), cost)
    if rules.jokers_per_deck:
        yield KeypadKey(rank_label(JOKER), words.say("drawn.joker"), JOKER, rules.value_of(JOKER))
