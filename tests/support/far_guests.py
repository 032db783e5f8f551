"""A gateway with a public address, its host's desk, and guests who call as a proxy would."""

import multiprocessing
import random
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from carioca_client.presenter.host.desk import DeskView
from carioca_client.presenter.host.far_guests import far_view
from carioca_client.presenter.seam.far_actions import Reach, SetPublicAddress
from tests.support.http_guests import PATIENCE, HttpGuest
from tests.support.players import LOOPBACK


def three_free_ports():
    """The first of them. They are below those that the system gives to outgoing connections."""
    while True:
        first = random.SystemRandom().randrange(12_000, 30_000, 3)
        with suppress(OSError), ExitStack() as opened:
            for port in range(first, first + 3):
                opened.enter_context(socket.create_server((LOOPBACK, port)))
            return first


class FarGuest(HttpGuest):
    """It calls the public listener from this computer, with the headers that a proxy adds."""

    def __init__(self, port, origin, address="203.0.113.1"):
        super().__init__(port, secure=False, source=LOOPBACK)
        self.origin, self.address = origin, address

    def accept(self, invitation):
        return self.post("/invitation", {"secret": invitation.partition("#")[2]})

    def _headers(self, given):
        proxys = {"host": self.origin.removeprefix("https://"), "x_forwarded_for": self.address}
        return super()._headers(proxys | given)


class Household:
    """It gives the gateway orders through its pipe, as the host's terminal does."""

    def __init__(self, served, held):
        self.served, self._held = served, held
        self._port = three_free_ports()
        served.start_server()
        self.restart()

    def restart(self, **settings):
        self._pipe, theirs = multiprocessing.Pipe()
        self._held.callback(self._pipe.close)
        self.served.start_gateway(port=self._port, pipe=theirs, **settings)
        self.view = self._next()

    @property
    def far(self):
        return far_view(self.view)

    def do(self, order):
        self._pipe.send((0, order))
        while isinstance(message := self._next(), DeskView):
            self.view = message
        if isinstance(message.outcome, Exception):
            raise message.outcome
        return message.outcome

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.view = self._next()

    def reach_of(self, address):
        self.do(SetPublicAddress(address))
        return self.reach()

    def reach(self):
        self.wait_for(lambda: self.far.reach is not Reach.UNTRIED)
        return self.far.reach

    def open_with_no_proxy(self):
        """The public address is a port of the test's own, on which nothing listens."""
        deaf = self._held.enter_context(socket.socket())
        deaf.bind((LOOPBACK, 0))
        assert self.reach_of(f"https://{LOOPBACK}:{deaf.getsockname()[1]}") is Reach.NO_ANSWER
        return self

    def stranger(self, **more):
        guest = FarGuest(self.far.port, self.far.address, **more)
        self._held.callback(guest.close)
        return guest

    def invited(self, name=None, **more):
        guest = self.stranger(**more)
        assert guest.accept(self.far.invitation).status == 204
        return guest.enter(name) if name else guest

    def id_of(self, name):
        self.wait_for(lambda: any(it.name == name for it in self.view.people))
        return next(it.id for it in self.view.people if it.name == name)

    def _next(self):
        assert self._pipe.poll(PATIENCE)
        return self._pipe.recv()


@pytest.fixture
def household(served):
    with ExitStack() as held:
        yield Household(served, held)
        served.close()
