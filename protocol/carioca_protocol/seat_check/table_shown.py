"""Holding what a server says of a table to what the game's log says, which is the only truth."""

from carioca_protocol.log.records import Seat
from carioca_protocol.log.referee import Referee
from carioca_protocol.wire.messages import TableInfo


def same_terms(one: TableInfo, other: TableInfo) -> bool:
    """Whether a game would be the same at either, whoever happens to be connected."""
    return _terms(one) == _terms(other)


def _terms(table: TableInfo) -> tuple[object, ...]:
    seats = [(each.name, each.key, each.bot, each.timed, each.browser) for each in table.seats]
    return table.name, table.rules, table.options, table.seat, seats


def is_table_of(table: TableInfo, referee: Referee) -> bool:
    """Whether the rules, names, keys and clocks that the player is shown are those of the log."""
    header, options = referee.header, table.options
    seats = [
        Seat(each.name, each.key, each.bot, options.turn_clock if each.key and each.timed else 0)
        for each in table.seats
    ]
    in_browsers = [each.key in referee.seating.browsers for each in table.seats]
    shown_terms = options.grace, [each.browser for each in table.seats]
    return (
        (table.game_id, table.name, table.rules) == (header.game_id, header.table, header.rules)
        and seats == referee.seats
        and (not header.version.states_its_terms or shown_terms == (header.grace, in_browsers))
    )
