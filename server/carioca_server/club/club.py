"""Where the club's requests, and the news that a game has ended, come in."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from carioca_protocol.standings.counting import key_for_name
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.table import tally_of
from carioca_protocol.wire import club_requests, pad_requests, requests
from carioca_protocol.wire.club_messages import Counted, Tally
from carioca_protocol.wire.names import likeness
from carioca_server.club.backlog import Audited
from carioca_server.club.club_store import ClubStore
from carioca_server.club.enquiries import Enquiries
from carioca_server.club.evening_news import EveningNews
from carioca_server.club.evenings import EveningsHeld
from carioca_server.club.ledger import Ledger
from carioca_server.club.pad_news import PadNews
from carioca_server.club.pads import Scorepads
from carioca_server.storage.setup import Setup
from carioca_server.tables.guest import Guest
from carioca_server.tables.lobby import Lobby
from carioca_server.tables.services import Services
from carioca_server.tables.table import Life, Table


class Club:
    def __init__(
        self, services: Services, lobby: Lobby, online: Mapping[bytes, Guest], folder: Path | None
    ) -> None:
        """`online` is kept up to date with everyone who is logged in, by key."""
        self._services, self._lobby, self._online = services, lobby, online
        self._club_store = ClubStore(services.store, services.outbox)
        self.ledger = Ledger(services, self._club_store, folder, self._audited)
        self._pads = Scorepads(services, self._club_store, self._key_of, self._count)
        self._evenings = EveningsHeld(services, lobby, self._club_store, self._pads, online)
        self._pad_news = PadNews(self._pads, online)
        self._evening_news = EveningNews(self._evenings, online)
        self._enquiries = Enquiries(services, self.ledger, self._evenings)
        self._open = True
        services.on_sealed.append(self._sealed)

    def handle(self, guest: Guest, request: club_requests.ClubRequest) -> None:
        try:
            self._carry_out(guest, request)
        finally:  # a refusal may come of a change that the guest has yet to hear of
            self.proceed()
            self._tell(guest)
        if isinstance(request, club_requests.OpenEvening | pad_requests.OpenPad):
            self._tell_those_between_games()

    def _carry_out(self, guest: Guest, request: club_requests.ClubRequest) -> None:
        match request:
            case club_requests.OpenEvening():
                self._evenings.open(guest, request)
            case club_requests.SignUp():
                self._evenings.sign_up(guest, request)
            case club_requests.Enrol():
                self._evenings.enrol(guest, request, self._key_of(request.name))
            case club_requests.SetRealTables():
                self._evenings.set_real_tables(guest, request)
            case club_requests.Withdraw():
                self._evenings.withdraw(guest, request)
            case club_requests.DrawRound():
                self._evenings.draw(guest, request)
            case club_requests.EndEvening():
                self._evenings.end(guest, request)
            case pad_requests.AskWhichPad():
                guest.tell(self._pad_news.shown_to(guest.key))
            case _ if isinstance(request, club_requests.ClubQuestion):
                self._enquiries.answer(guest, request)
            case _:
                self._pads.handle(guest, request)

    def follow(self, guest: Guest, request: requests.LobbyRequest) -> None:
        """Add the club's news to the lobby's answer."""
        if not isinstance(request, requests.ListTables):  # which everyone in the lobby repeats
            self.proceed()
        self._tell(guest)
        if isinstance(request, requests.Entry) and guest.game_id:
            self._tell_of_games_at(self._lobby.tables[guest.game_id], [guest])

    def tick(self) -> None:
        """Every second: people have come and gone, and not everyone asks for news."""
        self.ledger.read_lists()
        self.ledger.backlog.proceed()
        self._pads.put_away_the_idle()
        for key in list(self._pads.viewing):
            guest = self._online.get(key)
            if guest and guest.seat is not None and self._is_at_a_game(guest):
                self._pads.show(key, None)  # a player cannot be at a scorepad as well
        self.proceed()
        self._tell_those_between_games()

    def proceed(self) -> None:
        """Do what has fallen due in the evenings, and tell of any change."""
        if self._open:
            self._evenings.proceed(results_are_in=not self.ledger.backlog.size)
            self._evening_news.spread(self.ledger.lists)
            self._pad_news.spread(self.ledger.lists)

    def forget(self, guest: Guest) -> None:
        self._enquiries.forget(guest)
        self._evening_news.forget(guest)
        self._pad_news.forget(guest)

    def close(self) -> None:
        """The tables close as the server stops, which must not be taken for a round called off."""
        self._open = False

    def _tell(self, guest: Guest) -> None:
        self._evening_news.tell(guest)
        self._pad_news.tell(guest)

    def _tell_those_between_games(self) -> None:
        for guest in self._online.values():
            if not self._is_at_a_game(guest):
                self._tell(guest)

    def _is_at_a_game(self, guest: Guest) -> bool:
        table = self._lobby.table_of(guest)
        return table is not None and table.life is Life.PLAYING

    def _key_of(self, name: str) -> bytes:
        """Whose a typed name is, if only one person here has it. Otherwise it is only a name."""
        lists, wanted = self.ledger.lists, likeness(name)
        known = self.ledger.players | {(guest.name, guest.key) for guest in self._online.values()}
        keys = {key for called, key in known if likeness(called) == wanted} - {key_for_name(name)}
        return min(keys) if len(set(map(lists.person_with, keys))) == 1 else key_for_name(name)

    def _count(self, series: bytes, result: GameResult) -> None:
        self._evenings.count(series, result)
        self.ledger.count(result)

    def _audited(self, games: list[Audited]) -> None:
        for series, result in games:
            self._count(series, result)
        if not self.ledger.backlog.size:
            self._enquiries.answer_those_awaiting()

    def _sealed(self, number: int, setup: Setup, result: GameResult) -> None:
        self._club_store.save_result(number, setup, result)
        self._count(setup.series, result)
        self._services.outbox.when_saved(partial(self._saved, setup))

    def _saved(self, setup: Setup) -> None:
        self.proceed()
        if table := self._lobby.tables.get(setup.game_id):
            self._tell_of_games_at(table, list(table.presence.guests.values()))

    def _tell_of_games_at(self, table: Table, guests: list[Guest]) -> None:
        """Whether the table's game counts, once it has ended, and the tally of its rematches."""
        setup = table.setup
        news: list[Counted | Tally] = []
        if table.life is Life.FINISHED and (result := self._club_store.result(setup.game_id)):
            news.append(Counted(setup.game_id, self.ledger.lists.why_not_counted(result)))
        if setup.series and not setup.waits_for_host:
            games = [self._club_store.result(setup.series), *self._club_store.series(setup.series)]
            scored = [self.ledger.lists.settled(it) for it in games if it and it.is_decided]
            news.append(Tally(setup.game_id, len(scored), tally_of(scored)))
        for guest in guests:
            for message in news:
                guest.tell(message)
