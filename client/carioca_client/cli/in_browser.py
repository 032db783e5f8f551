"""Keeping a server and a gateway running for a player whose own seat is in a browser."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

from carioca_client.cli.own_gateway import OwnGateway
from carioca_client.cli.own_page import OwnPage, announce_page, is_asked_to_stop
from carioca_client.cli.own_server import OwnServer
from carioca_client.files.open_windows import playing_as
from carioca_client.web.host.messages import Stopping
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

POLL_SECONDS = 0.1
IDLE_SECONDS = 15 * 60


def attend_in_terminal(
    words: Words, server: OwnServer, gateway: OwnGateway, tips: Sequence[str] = ()
) -> Stopping:
    """Serve until the host stops, here or on their page. Raises if the server fails."""
    with _holding(gateway):
        link = _open_own_page(gateway, on_failure=lambda link: None)

        from carioca_client.cli.gateway_screen import GatewayScreen  # the browser goes first

        lines = [*tips, words.say("web.your_browser", address=link)]
        screen = GatewayScreen(words, gateway, lines)
        while not (_must_stop(gateway) or screen.has_quit):
            server.check_running()
            screen.attend(POLL_SECONDS)
    return gateway.stopping or Stopping()


def attend_unseen(
    server: OwnServer, gateway: OwnGateway, on_no_browser: Callable[[str], None]
) -> Stopping:
    """Serve with no window to close: until the host stops, or nobody has used it for a while."""
    with _holding(gateway):
        _open_own_page(gateway, on_no_browser)
        last_used = time.monotonic()
        while not _must_stop(gateway):
            server.check_running()
            if gateway.view.broken:
                raise Refusal("web_keeps_failing", path=gateway.view.broken)
            if _is_in_use(gateway):
                last_used = time.monotonic()
            elif time.monotonic() - last_used > IDLE_SECONDS:
                if not _has_terminals(server, gateway):
                    break
                last_used = time.monotonic()
            time.sleep(POLL_SECONDS)
    return gateway.stopping or Stopping()


def open_in_browser(link: str) -> bool:
    """Some browsers hold the call for as long as their window is open."""
    import webbrowser  # slow to import, and a host at the terminal never needs it

    return webbrowser.open(link)


def _holding(gateway: OwnGateway) -> ExitStack:
    held = ExitStack()
    held.enter_context(closing(gateway))
    if gateway.settings.owner and gateway.settings.owner.name:
        held.enter_context(playing_as(gateway.settings.owner.name))
    return held


def _open_own_page(gateway: OwnGateway, on_failure: Callable[[str], None]) -> str:
    settings = gateway.settings
    page = OwnPage(str(settings.folder.absolute()), settings.site.for_this_computer())
    link = page.new_link()
    if settings.hosted:
        announce_page(settings.hosted.folder, page)

    def open_it() -> None:
        if not open_in_browser(link):
            on_failure(link)

    threading.Thread(target=open_it, daemon=True).start()
    return link


def _must_stop(gateway: OwnGateway) -> bool:
    hosted = gateway.settings.hosted
    return gateway.stopping is not None or (hosted is not None and is_asked_to_stop(hosted.folder))


def _is_in_use(gateway: OwnGateway) -> bool:
    view = gateway.view
    return view.has_a_page_open or any(person.is_playing for person in view.people)


def _has_terminals(server: OwnServer, gateway: OwnGateway) -> bool:
    return not set(server.connected_names()) <= set(gateway.view.names_logged_in)
