"""The tabs in which one guest has the page open, and whether anyone is looking at them."""

import asyncio
import math
from dataclasses import dataclass, field

from carioca_client.session import clock
from carioca_engine.refusal import Refusal

MOST_TABS = 4
SILENT_SECONDS = 12  # a page says that it is there every four


@dataclass(eq=False)
class BrowserTab:
    page: str = ""  # made up by the page as it loads
    in_sight_at: float = -math.inf  # when it last said that it was in sight, unless hidden since
    news: asyncio.Event = field(default_factory=asyncio.Event)  # of a new scene, or of its end
    ended: bool = False
    why: Refusal | None = None  # with none, the page just opens its stream again

    def end(self, why: Refusal | None) -> None:
        self.ended, self.why = True, why
        self.news.set()


class BrowserTabs:
    """A locked phone's connection looks open, so only a page that speaks counts as awake."""

    def __init__(self) -> None:
        self._tabs: list[BrowserTab] = []
        self._heard_at = clock.now()

    @property
    def silent_for(self) -> float:
        return clock.now() - self._heard_at

    @property
    def awake(self) -> bool:
        """Whether a page is running, though it may be hidden behind another."""
        return bool(self._tabs) and self.silent_for < SILENT_SECONDS

    @property
    def any_in_sight(self) -> bool:
        lately = clock.now() - SILENT_SECONDS
        return any(tab.in_sight_at > lately for tab in self._tabs)

    def heard(self, page: str | None, looking: bool) -> None:
        """With no `page`, as for a tap, it is taken to be the one opened last."""
        self._heard_at = clock.now()
        named = [tab for tab in self._tabs if page in (None, tab.page)]
        if named:
            named[-1].in_sight_at = self._heard_at if looking else -math.inf

    def add(self, page: str) -> BrowserTab:
        """A page that opens its stream again takes the place of its earlier tab."""
        for dead in [tab for tab in self._tabs if page and tab.page == page]:
            self.remove(dead)
            dead.end(None)
        if len(self._tabs) == MOST_TABS:
            self._tabs.pop(0).end(Refusal("web_too_many_pages"))
        self._tabs.append(BrowserTab(page))
        return self._tabs[-1]

    def remove(self, tab: BrowserTab) -> None:
        if tab in self._tabs:
            self._tabs.remove(tab)

    def wake(self) -> None:
        for tab in self._tabs:
            tab.news.set()

    def end(self, why: Refusal | None) -> None:
        while self._tabs:
            self._tabs.pop().end(why)
