"""The host's own sessions in the gateway: their seat, and the screen that follows it."""

from carioca_client.presenter.host.hosting import Hosting
from carioca_client.presenter.host.only_watching import OnlyWatching
from carioca_client.session.session import Session
from carioca_client.web.guests.guest import WebGuest
from carioca_client.web.guests.registry import SCREEN_ID, GuestRecord
from carioca_client.web.guests.roster import Roster
from carioca_client.web.host.desk import GatewayDesk
from carioca_client.web.settings import GatewaySettings
from carioca_protocol.wire import requests


class HostSessions:
    """The only place where a browser's presenter is given the host's menu."""

    def __init__(self, settings: GatewaySettings, roster: Roster, desk: GatewayDesk) -> None:
        self._settings, self._roster, self._desk = settings, roster, desk
        self._hostings: dict[str, Hosting] = {}
        self._followed: bytes | None = None  # the game that the screen was last sent to
        roster.on_start.append(self._prepare)
        desk.listeners.append(self._refresh)

    def _prepare(self, record: GuestRecord, guest: WebGuest) -> None:
        owner = self._settings.owner
        if not (owner and self._roster.host.has_powers(record)):
            return
        if record.is_screen:
            self._followed = None
            guest.session.only_watches = True
            guest.presenter.extras.append(OnlyWatching)
        else:
            guest.presenter.tips += owner.tips
            if self._roster.host.has_another_key:
                guest.presenter.tips.append(guest.presenter.words.say("host.own_key_lost"))
            for prepare in owner.prepare:
                prepare(guest.session)
        if self._settings.hosted:  # a game against bots alone has no guests to manage
            self._hostings[record.id] = Hosting(guest.presenter, self._desk, record.is_screen)

    def _refresh(self) -> None:
        for hosting in self._hostings.values():
            hosting.refresh()
        roster = self._roster
        if screen := roster.present.get(SCREEN_ID):
            seat = roster.present.get(roster.host.in_browser.id) if roster.host.in_browser else None
            if not roster.host.is_on_a_phone:
                screen.close(None)  # its page opens again, on the host's seat
            elif seat and seat.session.ready:
                self._follow(screen.session, seat.session)

    def _follow(self, screen: Session, host: Session) -> None:
        """Take the screen to the host's table when that changes. Until then it may watch any."""
        table = host.table
        wanted = table.game_id if table else None
        if wanted == self._followed or screen.busy or not screen.ready:
            return
        self._followed = wanted
        if table and not (screen.table and screen.table.game_id == wanted):
            screen.send(requests.Join(code=table.code, watch=True, game_id=wanted))
        elif screen.table and not table:
            screen.send(requests.Leave())
