"""The gateway's end of the pipe to the process that started it.

Orders come down the pipe, or None when the gateway is to stop. Up go the desk's view whenever it
changes, the answer to each order, and the host's order to stop if it was given on their page.
"""

import math
from contextlib import suppress

import trio

from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.web.guests.roster import Roster
from carioca_client.web.host.desk import GatewayDesk
from carioca_client.web.host.messages import OrderAnswer, PipeEnd, Stopping
from carioca_engine.refusal import Refusal

GOODBYE_SECONDS = 0.2  # for the last event of each stream to go out
WRITING_SECONDS = 1


async def serve_pipe(pipe: PipeEnd, desk: GatewayDesk, roster: Roster) -> None:
    """Returns once the guests have been told that the host has stopped, or the host is gone."""
    outbox, unsent = trio.open_memory_channel[object](math.inf)
    sent_view = None
    goodbye = Refusal("web_host_quit")

    def send_view() -> None:
        nonlocal sent_view
        if desk.view is not sent_view:
            sent_view = desk.view
            outbox.send_nowait(sent_view)

    def stop(stopping: Stopping) -> None:
        nonlocal goodbye
        if stopping.backup:
            goodbye = Refusal("web_restoring")
        outbox.send_nowait(stopping)

    async def write() -> None:
        with suppress(OSError):  # the reading side finds out too
            async for message in unsent:
                await trio.to_thread.run_sync(pipe.send, message, abandon_on_cancel=True)

    desk.listeners.append(send_view)
    desk.on_stop = stop
    desk.changed()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(write)
        with suppress(EOFError, OSError):
            while asked := await trio.to_thread.run_sync(pipe.recv, abandon_on_cancel=True):
                answer = _answer(desk, *asked)
                send_view()
                outbox.send_nowait(answer)
        nursery.cancel_scope.cancel()
    roster.close_pages(goodbye)
    if roster.present:
        await trio.sleep(GOODBYE_SECONDS)
    with trio.move_on_after(WRITING_SECONDS):
        await roster.written()


def _answer(desk: GatewayDesk, number: int, order: HostAction) -> OrderAnswer:
    try:
        return OrderAnswer(number, desk.do(order))
    except (Refusal, OSError) as error:
        return OrderAnswer(number, error)
