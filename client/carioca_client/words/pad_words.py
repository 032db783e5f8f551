"""A scorepad in words: its sheet, its figures, and who changed what."""

from carioca_client.words.rules_words import contract_words
from carioca_client.words.sheet_columns import SheetLine, sheet_rows
from carioca_client.words.wording import Words
from carioca_engine.cards import JOKER, RANKS, Card, rank_of
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire.scorepad import PadEntry

NOT_PLAYING = "·"


def rank_label(card: Card) -> str:
    return "★" if card == JOKER else RANKS[rank_of(card)]


def pad_rows(words: Words, pad: PadSheet) -> list[SheetLine]:
    """The score sheet, with the figures so far of the hand being written."""
    rows = sheet_rows(words, pad.sheet, pad.names)
    for at, row in enumerate(rows):
        if row.number is not None and row.number - 1 <= pad.hand:
            cells = (_cell(pad, row.number - 1, seat, it) for seat, it in enumerate(row.cells))
            rows[at] = row._replace(cells=tuple(cells))
    return rows


def _cell(pad: PadSheet, hand: int, seat: int, scored: str) -> str:
    if seat not in pad.seats_in(hand):
        return NOT_PLAYING
    if hand < pad.hand or pad.pad.finished:
        return scored
    entry = pad.figure(hand, seat)
    return str(entry.points) if entry else ""


def figure_words(words: Words, pad: PadSheet, entry: PadEntry) -> str:
    """`Sur 25`, or who went out and with which contract."""
    if entry.seat is None:
        return words.say("scorepad.nobody_won")
    name = pad.names[entry.seat]
    if entry.cards:
        cards = " ".join(map(rank_label, entry.cards))
        return words.say("scorepad.left_cards", name=name, points=entry.points, cards=cards)
    if not entry.went_out:
        return words.say("scorepad.left_points", name=name, points=entry.points)
    details = [str(entry.points)] if entry.points else []
    if entry.contract is not None:
        details.append(contract_words(words, pad.rules.hands[entry.contract]))
    went_out = words.say("scorepad.went_out", name=name)
    return f"{went_out} ({', '.join(details)})" if details else went_out


def entry_sentence(words: Words, pad: PadSheet, entry: PadEntry, before: PadEntry | None) -> str:
    details = {"hand": entry.hand + 1, "by": entry.by, "figure": figure_words(words, pad, entry)}
    if before is None:
        return words.say("scorepad.wrote", **details)
    key = "scorepad.erased" if entry.erased else "scorepad.corrected"
    return words.say(key, before=figure_words(words, pad, before), **details)


def player_notes(words: Words, pad: PadSheet) -> list[str]:
    """Who came late and who left, and any hand that has two winners."""
    notes = []
    for seat, player in enumerate(pad.pad.players):
        if player.joined:
            details = {"hand": player.joined + 1, "start": pad.sheet.rules.starting_score(seat)}
            notes.append(words.say("scorepad.came_late", name=player.name, **details))
        if player.left is not None:
            notes.append(words.say("scorepad.left", name=player.name, hand=player.left))
    for hand in range(pad.hand):
        if sum(entry.went_out for entry in pad.figures_in(hand)) > 1:
            notes.append(words.say("scorepad.two_went_out", hand=hand + 1))
    return notes
