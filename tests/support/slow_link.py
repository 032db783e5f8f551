"""A distant link on loopback: it carries bytes late, counts them, and can be cut."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from tests.support.players import LOOPBACK


class SlowLink:
    """Opening a connection costs a round trip, as it would on a real link."""

    def __init__(self, to_port, round_trip):
        self.to_port, self.round_trip = to_port, round_trip
        self.port = None
        self.bytes_down = 0  # to the browser
        self.is_down = False  # so that new connections fail too
        self._loop, self._carrying = None, set()

    def cut(self):
        self._loop.call_soon_threadsafe(lambda: [each.cancel() for each in self._carrying])

    async def run(self, listening, stopped):
        self._loop = asyncio.get_running_loop()
        server = await asyncio.start_server(self._carry, LOOPBACK, 0)
        self.port = server.sockets[0].getsockname()[1]
        listening.set()
        await asyncio.to_thread(stopped.wait)
        server.close()

    async def _carry(self, from_near, to_near):
        self._carrying.add(asyncio.current_task())
        ends = [to_near]
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_down:
                await asyncio.sleep(self.round_trip)
                from_far, to_far = await asyncio.open_connection(LOOPBACK, self.to_port)
                ends.append(to_far)
                await asyncio.gather(
                    self._pump(from_near, to_far, down=False),
                    self._pump(from_far, to_near, down=True),
                )
        self._carrying.discard(asyncio.current_task())
        for end in ends:
            end.transport.abort()

    async def _pump(self, source, sink, down):
        def deliver(data):
            if not sink.is_closing():
                sink.write(data) if data else sink.close()

        while data := await source.read(2**16):
            self.bytes_down += len(data) * down
            self._loop.call_later(self.round_trip / 2, deliver, data)
        await asyncio.sleep(self.round_trip / 2)
        deliver(b"")


@contextmanager
def slow_link(to_port=None, round_trip=0.0):
    link, listening, stopped = SlowLink(to_port, round_trip), threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(link.run(listening, stopped)))
    thread.start()
    try:
        assert listening.wait(10)
        yield link
    finally:
        stopped.set()
        thread.join()
