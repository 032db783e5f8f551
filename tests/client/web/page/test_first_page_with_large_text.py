"""The pages before the game, for a reader who chose large text."""

import pytest

from carioca_client.web.http import guard
from tests.client.web.test_first_page import SAFARI
from tests.support.phones import new_phone
from tests.support.staged_page import SMALLEST

__all__ = ["new_phone"]


@pytest.mark.parametrize("agent", [SAFARI, f"{SAFARI} Instagram 350"], ids=["Safari", "in an app"])
def test_with_large_text_nothing_is_wider_than_the_smallest_phone(
    served, new_phone, monkeypatch, agent
):
    monkeypatch.setattr(guard, "is_this_computer", lambda connection: False)
    address, (width, height) = f"http://127.0.0.1:{served.start().port}", SMALLEST
    screen = {"viewport": {"width": width, "height": height}, "ignore_https_errors": False}
    page = new_phone(locale="es", user_agent=agent, **screen)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    for path in ("/", "/unencrypted#used"):
        page.goto(address + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
