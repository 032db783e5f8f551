"""The host's desk: it makes the view that their pages show, and carries out their orders."""

import sys
import time
from collections.abc import Callable
from typing import Any

import trio

from carioca_client.presenter.host.desk import DeskView, ListedClaim
from carioca_client.presenter.seam import host_actions
from carioca_client.presenter.seam.far_actions import FAR_DETAILS
from carioca_client.web.guests.registry import LINK_MINUTES
from carioca_client.web.guests.roster import Roster
from carioca_client.web.host.backups import Backups
from carioca_client.web.host.finished_games import FinishedGames
from carioca_client.web.host.messages import Stopping
from carioca_client.web.host.people import KnownPeople
from carioca_client.web.settings import GatewaySettings
from carioca_client.web.site import LINK_PATH
from carioca_engine.refusal import Refusal

REFRESH_SECONDS = 1
ADDRESSES_SECONDS = 3  # the computer's own can change, and listing them is not free
NOBODY_CAME_SECONDS = 90


class GatewayDesk:
    """Other parts of the gateway may add to `orders` and `details`."""

    def __init__(self, settings: GatewaySettings, roster: Roster, nursery: trio.Nursery) -> None:
        self._settings, self._roster = settings, roster
        self._games = FinishedGames(settings, nursery, self.changed)
        self._people = KnownPeople(settings, roster, self._games)
        self._backups = Backups(settings, roster, nursery, self.changed)
        self._addresses = settings.site.for_guests()
        self._chosen_address = ""
        self._opened = time.monotonic()
        self._someone_came = False
        self._stale = trio.Event()
        self.listeners: list[Callable[[], None]] = []  # called at least once a second
        self.on_stop: Callable[[Stopping], None] = lambda stopping: None
        self.details: dict[str, Callable[[], object]] = {}
        self.orders: dict[type, Callable[[Any], str | None]] = {
            host_actions.ShowNextAddress: self._show_next_address,
            host_actions.AnswerClaim: self._people.answer_claim,
            host_actions.GiveLink: self._give_link,
            host_actions.RenamePerson: self._people.rename,
            host_actions.MergePeople: self._people.merge,
            host_actions.RenewKey: self._people.renew_key,
            host_actions.PlayOnComputer: self._play_on_computer,
            host_actions.ReadGames: self._games.read,
            host_actions.MarkGame: self._games.mark,
            host_actions.FindBackups: self._backups.find,
            host_actions.MakeBackup: self._backups.make,
            host_actions.RestoreBackup: self._restore,
            host_actions.StopHosting: lambda order: self.on_stop(Stopping()),
        }
        self.view = self._new_view()
        roster.listeners.append(self.changed)

    @property
    def shown_address(self) -> str:
        """The address that the host is showing to phones, or else this computer's own."""
        return next(iter(self._addresses_in_order()), self.view.own_address)

    def do(self, order: host_actions.HostAction) -> str:
        """Carry out an order. Returns the link that it made, if it makes one."""
        if (carry_out := self.orders.get(type(order))) is None:
            raise Refusal("not_on_offer")
        made = carry_out(order)
        self._update_view()
        self.changed()
        return made or ""

    def changed(self) -> None:
        self._stale.set()

    async def run(self) -> None:
        addresses_listed = time.monotonic()
        while True:
            self._update_view()
            for listener in self.listeners:
                listener()
            with trio.move_on_after(REFRESH_SECONDS):
                await self._stale.wait()
            self._stale = trio.Event()
            if time.monotonic() - addresses_listed > ADDRESSES_SECONDS:
                self._addresses = await trio.to_thread.run_sync(self._settings.site.for_guests)
                addresses_listed = time.monotonic()

    def _update_view(self) -> None:
        """An unchanged view stays the same object, so that nothing is redrawn for it."""
        if (view := self._new_view()) != self.view:
            self.view = view

    def _new_view(self) -> DeskView:
        settings, roster, people = self._settings, self._roster, self._people.listed()
        on_other_devices = (it for it in people if roster.host.is_on_a_phone or not it.is_host)
        self._someone_came |= any(it.is_looking for it in on_other_devices)
        has_waited = time.monotonic() - self._opened > NOBODY_CAME_SECONDS
        return DeskView(
            addresses=self._addresses_in_order(),
            own_address=settings.site.for_this_computer(),
            port=settings.site.port,
            system=sys.platform,
            link_minutes=LINK_MINUTES,
            is_exposed=settings.site.is_exposed,
            nobody_came=has_waited and not self._someone_came,
            about_server=tuple(settings.hosted.details) if settings.hosted else (),
            may_sleep=settings.hosted is not None and not settings.hosted.keeps_awake,
            people=people,
            has_a_page_open=any(guest.tabs.awake for guest in roster.present.values()),
            names_logged_in=tuple(guest.session.name for guest in roster.present.values()),
            claims=tuple(
                ListedClaim(it.code, it.name, it.is_far) for it in roster.claims.waiting()
            ),
            has_server_folder=settings.hosted is not None,
            games=self._games.listed,
            backups=self._backups.state,
            host_in_browser=settings.owner is not None,
            host_on_phone=roster.host.is_on_a_phone,
            details={name: make() for name, make in self.details.items()},
        )

    def _addresses_in_order(self) -> tuple[str, ...]:
        addresses, chosen = self._addresses, self._chosen_address
        first = addresses.index(chosen) if chosen in addresses else 0
        return (*addresses[first:], *addresses[:first])

    def _show_next_address(self, order: host_actions.ShowNextAddress) -> None:
        self._chosen_address = next(iter(self._addresses_in_order()[1:]), "")

    def _give_link(self, order: host_actions.GiveLink) -> str:
        record = self._people.seat_of(order.person)
        far = self.view.details.get(FAR_DETAILS)
        public_address = far.address if far and record.far_token_hash else ""
        address = public_address or self.shown_address
        return f"{address}{LINK_PATH}#{self._people.new_link(record)}"

    def _play_on_computer(self, order: host_actions.PlayOnComputer) -> None:
        """Sign out the host's phone. The screen's browser then leads to their seat again."""
        if host := self._roster.host.in_browser:
            host.void_tokens()
            self._roster.save(host)
            if guest := self._roster.present.get(host.id):
                guest.tabs.end(Refusal("web_moved"))

    def _restore(self, order: host_actions.RestoreBackup) -> None:
        if self._settings.owner is None:
            raise Refusal("not_on_offer")
        self.on_stop(Stopping(self._backups.path_of(order.backup)))
