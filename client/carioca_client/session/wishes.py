"""What a player has asked for that cannot be done yet, and is done as soon as it can be."""

from collections.abc import Callable

from carioca_client.session.game import Game


class Wishes:
    def __init__(self) -> None:
        self.pause_of: bytes | None = None  # the id of a game, paused while the link was down
        self.departure: Callable[[], object] | None = None  # held back for a last signature

    @property
    def pending(self) -> bool:
        return bool(self.pause_of or self.departure)

    def depart(self, game: Game | None, go: Callable[[], object]) -> None:
        """Go, once the player has signed a game that is about to end. Asked twice, go now."""
        if game and game.is_about_to_end and self.departure is None:
            self.departure = go
        else:
            self.departure = None
            go()

    def grant(self, game: Game | None) -> None:
        """Carry out each wish that now can be. Call it only while the session is ready."""
        if self.pause_of:
            wanted, self.pause_of = self.pause_of, None
            if game and game.table.game_id == wanted and game.can_be_paused:
                game.pause(True)
        if self.departure and not (game and game.is_about_to_end):
            go, self.departure = self.departure, None
            go()
