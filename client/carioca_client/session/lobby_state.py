"""What the server last listed in its lobby."""

from collections.abc import Sequence

from carioca_protocol.wire.messages import GameSummary, TableSummary


class LobbyState:
    def __init__(self) -> None:
        self.tables: Sequence[TableSummary] = ()
        self.table_count = 0  # on the server; a long list is cut, so search it
        self.saved_games: Sequence[GameSummary] = ()  # the player's own, unfinished

    def list_games(self, games: Sequence[GameSummary]) -> None:
        self.saved_games = [game for game in games if not game.finished]
