"""The requests of one connection: those still to leave, and those still to be answered."""

from collections.abc import Callable

from carioca_client.session.state import SessionOver
from carioca_engine.refusal import Refusal
from carioca_protocol.wire import requests
from carioca_protocol.wire.frames import MAX_CLIENT_FRAME, FrameReader, frame


def check_sendable(request: requests.Request) -> None:
    try:  # the server would close the connection on a request that it cannot read
        FrameReader[requests.Request](requests.DECODER, MAX_CLIENT_FRAME).feed(frame(request))
    except (Refusal, UnicodeError, OverflowError):
        raise SessionOver("unsendable") from None


class RequestsSent:
    """Both ends number requests in order, which is how a refusal names its own."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.unsent: list[requests.Request] = []
        self._wake = wake  # tells the connection to look at `unsent`
        self._unanswered: dict[int, requests.Request] = {}
        self._count = 0

    def add(self, request: requests.Request) -> None:
        self._count += 1
        if not isinstance(request, requests.Answer):
            self._unanswered[self._count] = request
        self.unsent.append(request)
        self._wake()

    def take_unsent(self) -> list[requests.Request]:
        taken, self.unsent = self.unsent, []
        return taken

    @property
    def unanswered(self) -> list[requests.Request]:
        return list(self._unanswered.values())

    @property
    def oldest(self) -> requests.Request | None:
        """The one that the server answers next."""
        return next(iter(self._unanswered.values()), None)

    @property
    def entry(self) -> requests.Entry | None:
        """The latest request for a table, if one is unanswered."""
        latest_first = reversed(self._unanswered.values())
        return next((each for each in latest_first if isinstance(each, requests.Entry)), None)

    def answered(self, number: int | None = None) -> requests.Request | None:
        """The request of that number, or the oldest. None for a move, a secret or a signature."""
        return self._unanswered.pop(
            next(iter(self._unanswered)) if number is None else number, None
        )
