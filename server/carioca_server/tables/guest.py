"""Someone connected, as the lobby and the tables know them."""

from functools import partial

import trio

from carioca_engine.refusal import Detail, Refusal
from carioca_protocol.wire import messages
from carioca_protocol.wire.frames import frame
from carioca_server.limits import Allowance, Origin
from carioca_server.storage.outbox import Recipient
from carioca_server.tables.services import Services


class Guest:
    def __init__(self, services: Services, link: Recipient, origin: Origin) -> None:
        self.send = partial(services.outbox.send, link)  # frames, once all before them is saved
        self.link = link
        self.origin = origin
        self.name = ""
        self.key = b""  # empty until they have proved one
        self.window = b""
        self.browser = False
        self.asleep_since: float | None = None  # since when no screen of theirs is looked at
        self.game_id: bytes | None = None  # of the table that they are at
        self.seat: int | None = None
        self.chats = Allowance(services.limits.chats_per_minute)
        self.heard = services.timers.now()
        self.scope = trio.CancelScope()
        self.farewell: Refusal | None = None

    @property
    def asleep(self) -> bool:
        return self.asleep_since is not None

    def tell(self, message: messages.Message) -> None:
        self.send(frame(message))

    def dismiss(self, code: str, /, **details: Detail) -> None:
        """Say why, and end the connection."""
        if self.farewell is None:
            self.farewell = Refusal(code, **details)
            self.tell(messages.Goodbye(code, details))
            self.scope.cancel()
