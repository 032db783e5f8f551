"""What those who write on a scorepad may do to it. Each function returns the changed scorepad."""

from msgspec.structs import replace

from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS
from carioca_protocol.standings.counting import key_for_name
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.pad_requests import EraseFigure, WriteFigure
from carioca_protocol.wire.scorepad import MOST_ENTRIES, PadEntry, PadPlayer, Scorepad
from carioca_server.club.pad_doubts import doubts_about


def seat_named(pad: Scorepad, name: str) -> int | None:
    wanted = likeness(name)
    return next((at for at, it in enumerate(pad.players) if likeness(it.name) == wanted), None)


def with_figure(
    pad: Scorepad, request: WriteFigure, by: str, just_now: PadEntry | None
) -> Scorepad:
    sheet = PadSheet(pad)
    last_writable = sheet.hand - 1 if pad.finished else sheet.hand
    if request.hand > last_writable:
        raise Refusal("pad_no_such_hand", hand=request.hand + 1)
    entry = _entry(sheet, request, by)
    written = sheet.figure(entry.hand, entry.seat)
    if written and replace(written, by=by, cards=entry.cards) == entry:
        return pad  # two people wrote the same
    for doubt in doubts_about(entry, sheet, just_now):
        if doubt.code not in request.despite:
            raise doubt
    hands_to_come = pad.rules.hand_count - sheet.hand if written else 0
    return _with_entry(pad, entry, hands_to_come)


def without_figure(pad: Scorepad, request: EraseFigure, by: str) -> Scorepad:
    """If the hand was complete, it is in play again."""
    sheet, seat = PadSheet(pad), _seat(pad, request.player) if request.player else None
    written = sheet.figure(request.hand, seat)
    if written is None or seat not in (None, written.seat):
        raise Refusal("pad_nothing_to_erase", hand=request.hand + 1)
    if written not in sheet.erasable():
        raise Refusal("pad_too_late_to_erase")
    erasure = PadEntry(written.hand, written.seat, 0, by, erased=True)
    return _with_entry(pad, erasure, hands_to_come=pad.rules.hand_count - written.hand)


def _with_entry(pad: Scorepad, entry: PadEntry, hands_to_come: int) -> Scorepad:
    """A correction must leave room for the figures of the hands to come."""
    if len(pad.entries) + hands_to_come * MAX_PLAYERS >= MOST_ENTRIES:
        raise Refusal("pad_too_many_corrections")
    return replace(pad, entries=(*pad.entries, entry))


def _entry(sheet: PadSheet, request: WriteFigure, by: str) -> PadEntry:
    hand, rules = request.hand, sheet.rules
    if sheet.counts_wins and not request.player:
        return PadEntry(hand, None, 0, by)
    seat = _seat(sheet.pad, request.player)
    if seat not in sheet.seats_in(hand):
        raise Refusal("pad_not_in_hand", name=sheet.names[seat], hand=hand + 1)
    if sheet.counts_wins and (request.points or request.cards):
        raise Refusal("pad_counts_wins")
    points = rules.cost_of(request.cards) if request.cards else request.points
    entry = PadEntry(hand, seat, points, by, request.cards)
    if rules.order == "fixed" or not entry.went_out:
        return entry
    if request.contract not in sheet.contracts_open_in(hand).values():
        raise Refusal("pad_contract_crossed_off")
    return replace(entry, contract=request.contract)


def with_device(pad: Scorepad, seat: int, device: bytes) -> Scorepad:
    """A player who was only a name becomes the person with that key, except in an evening."""
    player = replace(pad.players[seat], device=device)
    is_free = all(other.key != device for other in pad.players)
    if player.key == key_for_name(player.name) and is_free and not pad.evening:
        player = replace(player, key=device)
    return _with_player(pad, seat, player)


def with_newcomer(pad: Scorepad, newcomer: PadPlayer) -> Scorepad:
    """They join this hand, or the next if this one is being written down."""
    sheet = PadSheet(pad)
    if (seat := seat_named(pad, newcomer.name)) is not None:
        player = pad.players[seat]
        if player.left is None:
            raise Refusal("pad_name_twice", name=player.name)
        if player.left < sheet.hand:
            raise Refusal("pad_left_for_good", name=player.name)
        return _with_player(pad, seat, replace(player, left=None))
    if pad.evening:
        raise Refusal("table_of_an_evening")
    check_playable(pad.rules, len(pad.players) + 1)
    joined = sheet.hand + bool(sheet.figures_in(sheet.hand))
    if joined == pad.rules.hand_count:
        raise Refusal("pad_last_hand_is_over")
    return replace(pad, players=(*pad.players, replace(newcomer, joined=joined)))


def without_player(pad: Scorepad, name: str) -> Scorepad:
    """Someone who has played stays on the sheet, in last place. Anyone else is rubbed out."""
    sheet, seat = PadSheet(pad), _seat(pad, name)
    player = pad.players[seat]
    if player.left is not None:
        return pad
    if len(pad.players) - len(sheet.retired) <= MIN_PLAYERS:
        raise Refusal("pad_too_few_left")
    left = sheet.hand + (sheet.figure(sheet.hand, seat) is not None)
    if left > player.joined:
        return _with_player(pad, seat, replace(player, left=left))
    if sheet.seats_in(sheet.hand) == [seat]:  # the others all join at a later hand
        raise Refusal("pad_too_few_left")
    # Any entry of theirs was erased, and goes with the rest of the erased ones.
    kept = (it for it in pad.entries if sheet.figure(it.hand, it.seat) and it.seat != seat)
    entries = (replace(it, seat=it.seat - 1) if it.seat and it.seat > seat else it for it in kept)
    starts = pad.rules.starting_scores[:seat] + pad.rules.starting_scores[seat + 1 :]
    return replace(
        pad,
        rules=replace(pad.rules, starting_scores=starts if any(starts) else ()),
        players=pad.players[:seat] + pad.players[seat + 1 :],
        entries=tuple(entries),
    )


def _seat(pad: Scorepad, name: str) -> int:
    if (seat := seat_named(pad, name)) is None:
        raise Refusal("no_such_seat")
    return seat


def _with_player(pad: Scorepad, seat: int, player: PadPlayer) -> Scorepad:
    return replace(pad, players=(*pad.players[:seat], player, *pad.players[seat + 1 :]))
