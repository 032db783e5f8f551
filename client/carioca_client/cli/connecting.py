"""Keeping a session connected, as a job for whichever front end shows it."""

from functools import partial

from carioca_client.cli.own_server import OwnServer
from carioca_client.files.console_file import CONSOLE_FILE
from carioca_client.net.destination import Destination
from carioca_client.session.session import Session
from carioca_client.session.state import Drive
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home


def connecting(session: Session, destination: Destination) -> Drive:
    async def drive() -> None:
        from carioca_client.net.connection import stay_connected  # slow, so after the first screen

        _keep_complaints_in_a_file()
        await stay_connected(session, destination)

    return drive


def connecting_to_own(session: Session, server: OwnServer, ready: Destination | None) -> Drive:
    """Like `connecting`, and ends with the server's own words if it stops."""

    async def drive() -> None:
        import trio

        from carioca_client.net.connection import stay_connected
        from carioca_client.net.side_tasks import run_beside

        _keep_complaints_in_a_file()
        destination = ready or await trio.to_thread.run_sync(server.wait_until_ready)
        failures: list[Exception] = []

        async def watch() -> None:
            wait = server.wait_for_failure
            failures.append(await trio.to_thread.run_sync(wait, abandon_on_cancel=True))
            session.close()

        try:
            await run_beside(partial(stay_connected, session, destination), watch)
        except (Refusal, OSError) as error:
            failures.append(error)
        if failures:
            raise failures[0]

    return drive


def _keep_complaints_in_a_file() -> None:
    """What the connection says against a server must not be written across the table."""
    import logging  # trio has paid for it by now

    logger = logging.getLogger("carioca_client.net")
    if not logger.handlers:
        file = logging.FileHandler(home() / CONSOLE_FILE, encoding="utf-8", delay=True)
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger.addHandler(file)
