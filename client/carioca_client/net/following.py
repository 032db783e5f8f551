"""Following a server whose computer has been given another address on the network."""

from collections.abc import Callable

import trio

from carioca_client.net.destination import Destination

LOOK_EVERY_SECONDS = 0.5


async def follow_the_server(
    destination: Destination,
    is_missed: Callable[[], object],
    moved: Callable[[], None] = lambda: None,
) -> None:
    """For ever: search for the server while it `is_missed`, and note where it says that it is."""
    if not destination.searches or destination.addresses[0].is_this_computer:
        await trio.sleep_forever()
    while True:
        await trio.sleep(LOOK_EVERY_SECONDS)
        if not is_missed():
            continue
        from carioca_client.net.discovery import find_servers  # slow to import

        for found in await trio.to_thread.run_sync(find_servers, abandon_on_cancel=True):
            if found.fingerprint == destination.fingerprint and destination.learn(found.addresses):
                moved()
