"""Who may come to a table: its code, its room, and names that can be told apart."""

import secrets

from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import likeness
from carioca_server.tables.guest import Guest
from carioca_server.tables.table import Table


def typed_code(text: str) -> str:
    return "".join(text[:20].upper().replace("-", "").split())


def check_guesses(guest: Guest) -> None:
    if not guest.origin.guesses.has():
        raise Refusal("too_many_guesses")


def check_code(table: Table, guest: Guest, code: str) -> None:
    wanted = table.setup.code
    if not wanted or table.has_played(guest.key) or guest.game_id == table.setup.game_id:
        return
    if guest.key == table.setup.prepared_by:
        return
    if not code:
        raise Refusal("needs_code")
    check_guesses(guest)
    if not secrets.compare_digest(typed_code(code).encode(), wanted.encode()):
        guest.origin.guesses.spend()
        raise Refusal("wrong_code")


def check_room(table: Table, guest: Guest, watch: bool, most_spectators: int) -> None:
    """Refuse a guest for whom there is no place, or whose name is taken.

    Whoever has played in a game is always let back, or their computer would report it as dropped.
    """
    setup = table.setup
    if table.game and table.has_played(guest.key):
        return
    watching = [other for other in table.presence.spectators() if other is not guest]
    names = [place.name for place in setup.places if place.key != guest.key]
    names += [other.name for other in watching]
    if likeness(guest.name) in map(likeness, names):
        raise Refusal("name_taken", name=guest.name)
    if table.has_played(guest.key):
        return
    if watch or table.game:
        if len(watching) >= most_spectators:
            raise Refusal("too_many_spectators")
    elif setup.waits_for_host:
        raise Refusal("table_of_an_evening")
    elif setup.is_full:
        raise Refusal("table_full")
