"""The public listener: opened while the host has an address, and tried from outside."""

import socket
from contextlib import ExitStack, closing, suppress

import trio

from carioca_client.presenter.seam import far_actions
from carioca_client.presenter.seam.far_actions import FAR_DETAILS, FarView, Reach
from carioca_client.web.far.address import public_origin
from carioca_client.web.far.gate import Gate
from carioca_client.web.far.invitation import FarInvitation
from carioca_client.web.far.round_trip import PATIENCE_SECONDS, RoundTrip
from carioca_client.web.guests.roster import Roster
from carioca_client.web.host.desk import GatewayDesk
from carioca_client.web.http.connections import Connections, Intake
from carioca_client.web.http.game_app import GameApp
from carioca_client.web.http.secret_links import SecretLinks
from carioca_client.web.ports import BACKLOG
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal

LOOPBACK = "127.0.0.1"
FAR_INTAKE = Intake(most=400, pause=1 / 100)
CHECK_AGAIN_SECONDS = 20  # while the address does not lead here: the tunnel may be starting
CHECK_STILL_SECONDS = 300


class PublicListener:
    """The port for far guests. It adds its view and its orders to the host's desk."""

    def __init__(
        self,
        settings: GatewaySettings,
        roster: Roster,
        desk: GatewayDesk,
        game: GameApp,
        links: SecretLinks,
    ) -> None:
        self._roster, self._desk, self._port = roster, desk, settings.site.public_port
        self._invitation, self._round_trip = FarInvitation(settings.folder), RoundTrip()
        self._gate = Gate(self._invitation, self._round_trip, game.app, game.cookies, links)
        self._listening: ExitStack | None = None
        self._reach, self._watching = Reach.UNTRIED, trio.CancelScope()
        desk.details[FAR_DETAILS] = self._view
        desk.orders |= {
            far_actions.SetPublicAddress: lambda order: self._move_to(public_origin(order.address)),
            far_actions.CloseToFarGuests: lambda order: self._move_to(""),
            far_actions.CheckPublicAddress: lambda order: self._check_afresh(),
            far_actions.ReplaceInvitation: lambda order: self._invitation.replace(),
            far_actions.RemoveFarGuest: self._remove,
        }

    async def run(self) -> None:
        try:
            while True:
                with trio.CancelScope() as self._watching:
                    await self._watch()
        finally:
            self._stop_listening()

    def _view(self) -> FarView:
        guests = tuple(each.id for each in self._roster.records.values() if each.came_from_far)
        invitation = self._invitation
        return FarView(self._port, invitation.address, invitation.link, self._reach, guests)

    def _move_to(self, address: str) -> None:
        """With no address, far pages are cut off. Their guests stay admitted for another day."""
        self._invitation.move_to(address)
        if not address:
            self._stop_listening()
        self._check_afresh()

    def _check_afresh(self) -> None:
        self._reach = Reach.UNTRIED
        self._watching.cancel()

    def _remove(self, order: far_actions.RemoveFarGuest) -> None:
        record = self._roster.records.get(order.person)
        if record is None or not record.came_from_far:
            raise Refusal("far_no_such_guest")
        self._invitation.replace()  # or they could come back under another name
        record.came_from_far = False
        self._roster.shut_out(record, Refusal("far_removed"))

    async def _watch(self) -> None:
        """Try the address, and wait until that is due again. `_check_afresh` cuts it short."""
        if not self._invitation.address:
            await trio.sleep_forever()
        reach = await self._try_the_address() if self._listen() else Reach.PORT_TAKEN
        await trio.lowlevel.checkpoint()  # the address may have changed meanwhile
        self._reach = reach
        self._desk.changed()
        await trio.sleep(CHECK_STILL_SECONDS if self._reach is Reach.HERE else CHECK_AGAIN_SECONDS)

    async def _try_the_address(self) -> Reach:
        with trio.move_on_after(2 * PATIENCE_SECONDS):
            trip, address = self._round_trip.make, self._invitation.address
            return await trio.to_thread.run_sync(trip, address, abandon_on_cancel=True)
        return Reach.NO_ANSWER

    def _listen(self) -> bool:
        if self._listening is None:
            try:
                listener = socket.create_server((LOOPBACK, self._port), backlog=BACKLOG)
            except (OSError, OverflowError):
                return False
            self._listening = ExitStack()
            connections = Connections(self._gate, FAR_INTAKE)
            self._listening.enter_context(closing(connections))
            self._listening.callback(_close_listener, listener)
            connections.serve(listener, None)
        return True

    def _stop_listening(self) -> None:
        if self._listening is not None:
            self._listening.close()
            self._listening = None


def _close_listener(listener: socket.socket) -> None:
    with listener, suppress(OSError):
        listener.shutdown(socket.SHUT_RDWR)  # on Linux, only this wakes the thread that accepts
