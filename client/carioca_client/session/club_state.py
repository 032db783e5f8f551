"""What the server has said of its club, and when that takes this player to a table."""

from typing import TypeVar

from carioca_client.session.state import Breach
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire import club_messages, club_requests, pad_requests, requests
from carioca_protocol.wire.club_messages import ClubMessage, EveningInfo, PadShown, PadSummary

_TAKING_PART = club_requests.SignUp | club_requests.OpenEvening | club_requests.DrawRound
Kind = TypeVar("Kind", bound=ClubMessage)


class ClubState:
    def __init__(self, follows_draws: bool = False) -> None:
        # Whether the player wishes to be taken to each round's table. The server's word that they
        # signed up is not enough, since a client changes table only by its own wish. A gateway's
        # sessions always follow: they come and go while the person's phone sleeps.
        self.follows_draws = follows_draws
        self._latest: dict[type, ClubMessage] = {}
        self._joined: set[bytes] = set()  # so that someone who stands up is not sent back
        self._pad_is_stale = False  # it was shown on an earlier connection

    def latest(self, kind: type[Kind]) -> Kind | None:
        message = self._latest.get(kind)
        return message if isinstance(message, kind) else None

    def forget(self, kind: type[Kind]) -> None:
        self._latest.pop(kind, None)

    def receive(self, message: ClubMessage) -> None:
        if isinstance(message, PadShown) and message.pad and not PadSheet(message.pad).can_be_shown:
            raise Breach("a scorepad came that could not be played on")
        self._latest[type(message)] = message
        self._pad_is_stale &= not isinstance(message, PadShown)

    def logged_in(self) -> None:
        self.forget(club_messages.Evenings)
        self.forget(club_messages.PadsListed)
        self._pad_is_stale = True

    @property
    def evenings(self) -> tuple[EveningInfo, ...]:
        news = self.latest(club_messages.Evenings)
        return news.evenings if news else ()

    @property
    def pads(self) -> tuple[PadSummary, ...]:
        listed = self.latest(club_messages.PadsListed)
        return listed.pads if listed else ()

    @property
    def shown_pad(self) -> PadShown:
        return self.latest(PadShown) or PadShown(None)

    @property
    def has_an_evening(self) -> bool:
        """Whether the player has a part in one that goes on."""
        return any((it.signed_up or it.organising) and not it.ended for it in self.evenings)

    def evening_at(self, game_id: bytes) -> EveningInfo | None:
        """The one whose last round has this table."""
        for evening in self.evenings:
            if any(table.game_id == game_id for table in evening.tables):
                return evening
        return None

    def asked(self, request: requests.Request) -> None:
        if isinstance(request, _TAKING_PART):
            self.follows_draws = True
        elif isinstance(request, requests.Join) and self.evening_at(request.game_id or b""):
            self.follows_draws = True
            self._joined.add(request.game_id or b"")
        elif isinstance(request, pad_requests.AskWhichPad):
            self._pad_is_stale = False

    def table_to_join(self) -> requests.Join | pad_requests.AskWhichPad | None:
        """Their table in a round just drawn or, after a new login, their scorepad."""
        for evening in self.evenings if self.follows_draws else ():
            table = evening.my_table if evening.signed_up else None
            if table and table.state == "seating" and table.game_id not in self._joined:
                return requests.Join(game_id=table.game_id)
        if self.shown_pad.pad and self._pad_is_stale:
            return pad_requests.AskWhichPad()
        return None
