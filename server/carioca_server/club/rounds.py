"""A round of an evening: its tables are drawn, people sit down, and all start together."""

import os
from collections.abc import Sequence
from random import Random

from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MIN_PLAYERS
from carioca_protocol.wire.names import MAX_TABLE_NAME
from carioca_protocol.wire.scorepad import PadPlayer
from carioca_protocol.wire.terms import GAME_ID_BYTES
from carioca_server.club.draw import RealCards, plan_rounds, real_cards_for
from carioca_server.club.evening import DrawnTable, Evening, Member
from carioca_server.club.pads import Scorepads
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.tables.lobby import Lobby
from carioca_server.tables.table import Life, Table

SEATING_SECONDS = 60


def draw_round(
    evening: Evening, people: Sequence[Member], lobby: Lobby, pads: Scorepads, rng: Random
) -> None:
    """Open its tables with the seats held. Each one's client asks to join, and is not moved."""
    people, real_cards = _who_plays(evening, people)
    _plan_for(evening, people, real_cards, rng)
    lobby.check_room(len(evening.planned[0]))
    members = {member.key: member for member in people}
    evening.drawn.append([])
    evening.seating = True
    for number, keys in enumerate(evening.planned.pop(0), 1):
        suffix = f" {len(evening.drawn)}.{number}"
        name = evening.name[: MAX_TABLE_NAME - len(suffix)].rstrip() + suffix
        seated = [members[key] for key in keys]
        if number <= real_cards.tables:
            evening.tables.append(_open_pad(evening, name, seated, pads))
        else:
            evening.tables.append(_open_table(evening, name, seated, lobby))
            for key in keys:
                pads.show(key, None)


def _who_plays(evening: Evening, ready: Sequence[Member]) -> tuple[Sequence[Member], RealCards]:
    """Everyone who is ready, but for a bot that real cards would leave with no rival."""
    no_device = [member.key for member in ready if not member.has_device]
    bots = [member.key for member in ready if member.is_bot]
    could_share_a_table = len(ready) - len(bots) if no_device else len(ready)
    if could_share_a_table < MIN_PLAYERS:
        raise Refusal("too_few_for_a_round")
    real_cards = real_cards_for(len(ready), evening.size, evening.real_tables, no_device, bots)
    if real_cards.bots_apart and len(bots) < MIN_PLAYERS:
        return _who_plays(evening, [member for member in ready if not member.is_bot])
    return ready, real_cards


def _plan_for(evening: Evening, people: Sequence[Member], real: RealCards, rng: Random) -> None:
    """The plan stands for as long as the same people play."""
    keys = [member.key for member in people]
    planned_for = {key for tables in evening.planned[:1] for table in tables for key in table}
    if planned_for != set(keys):
        earlier = [[table.keys for table in tables] for tables in evening.drawn]
        rounds_left = evening.rounds - len(earlier)
        evening.planned = plan_rounds(keys, evening.size, earlier, rounds_left, rng, real)


def _open_table(evening: Evening, name: str, seated: list[Member], lobby: Lobby) -> DrawnTable:
    setup = Setup(
        game_id=os.urandom(GAME_ID_BYTES),
        name=name,
        rules=evening.rules,
        options=evening.options,
        size=len(seated),
        creator=b"",
        places=[SeatSetup(member.name, member.key) for member in seated],
        waits_for_host=True,
        series=evening.id,
    )
    lobby.open(setup).await_players(save=True)
    return DrawnTable(setup.game_id, name, [member.key for member in seated])


def _open_pad(evening: Evening, name: str, seated: list[Member], pads: Scorepads) -> DrawnTable:
    """The organiser may write on it too, for a table where nobody has a device."""
    players = [PadPlayer(it.name, it.key, it.key if it.has_device else None) for it in seated]
    stored = pads.open(name, players, evening.rules, evening.organiser.key, evening.id)
    for member in seated:
        if member.has_device:
            pads.show(member.key, stored)
    return DrawnTable(stored.pad.id, name, [member.key for member in seated], real_cards=True)


def waiting_tables(evening: Evening, lobby: Lobby) -> list[Table]:
    tables = (lobby.tables.get(drawn.game_id) for drawn in evening.tables)
    return [table for table in tables if table and table.life is Life.WAITING]


def everyone_sits(evening: Evening, lobby: Lobby) -> bool:
    """But for those who have withdrawn, or have stood up again."""
    awaited = (key for table in waiting_tables(evening, lobby) for key in table.presence.away)
    return not any(map(evening.has_signed_up, awaited))


def start_round(evening: Evening, lobby: Lobby) -> None:
    """Whoever has not sat down sits this round out, and a table with nobody is dropped."""
    started = {table.game_id: table for table in evening.tables if table.real_cards}
    for table in waiting_tables(evening, lobby):
        if keys := [guest.key for guest in table.presence.players()]:
            try:
                table.start_with_those_present()
            except Exception as error:  # a bug at one table must not stop the others
                table.fail(error)
                continue
            started[table.setup.game_id] = DrawnTable(table.setup.game_id, table.setup.name, keys)
        else:
            lobby.dissolve(table, "round_called_off")
    evening.drawn[-1], evening.seating = list(started.values()), False
    if not started:
        evening.drawn.pop()  # so that it can be drawn again


def call_off_round(evening: Evening, lobby: Lobby, pads: Scorepads) -> None:
    for drawn in evening.tables:
        if (stored := pads.held.get(drawn.game_id)) and not stored.pad.entries:
            pads.discard(stored)
    for table in waiting_tables(evening, lobby):
        lobby.dissolve(table, "round_called_off")
    evening.drawn.pop()
    evening.seating = False
