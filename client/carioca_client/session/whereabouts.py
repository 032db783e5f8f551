"""Where a player is on a server, and where they are going. It outlasts each connection."""

from collections.abc import Callable

from carioca_client.session.state import State
from carioca_client.session.table_stay import TableStay, way_back_to
from carioca_protocol.wire import requests

Entry = requests.Create | requests.Join


class Whereabouts:
    def __init__(self, first_table: Entry | None) -> None:
        self.state = State.CONNECTING
        self.stay: TableStay | None = None  # while the link is down, as that link left it
        self.first_table = first_table  # until it is reached. A refusal of it ends the session
        self.saved_games_first = False  # go to `first_table` only if no game is unfinished
        self._heading_for: Entry | None = None  # from a login until it has been asked for

    @property
    def present_stay(self) -> TableStay | None:
        """The stay of this very connection, to which the server's messages belong."""
        return self.stay if self.state is State.AT_TABLE else None

    def logged_in(self) -> None:
        self.state = State.ARRIVING
        if self.stay and self.stay.is_over:
            self.stay = None

    def head_for_first_table(
        self, has_saved_games: bool, live_game: Callable[[], bytes | None]
    ) -> None:
        """At the first login: the table asked for, or else a game that was in play just now."""
        if self.saved_games_first and has_saved_games:
            self.first_table = None
        if self.first_table:
            self._heading_for = self.first_table
        elif game_id := live_game():
            self._heading_for = requests.Join(game_id=game_id)

    def head_back(self, interrupted: requests.Entry | None) -> None:
        """After a drop: to the player's table, or to the one that they were on their way to."""
        if self.stay:
            self._heading_for = way_back_to(self.stay.table)
        else:
            asked = self.first_table or self._heading_for or interrupted
            self._heading_for = None if isinstance(asked, requests.Rematch) else asked

    def take_destination(self) -> Entry | None:
        destination, self._heading_for = self._heading_for, None
        return destination

    def reach_table(self, stay: TableStay) -> None:
        self.state, self.stay, self.first_table = State.AT_TABLE, stay, None

    def reach_lobby(self) -> None:
        self.state, self.stay = State.IN_LOBBY, None
