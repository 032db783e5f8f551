"""One subject of the host's page, such as people or backups."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.host.desk import DeskView, HostDesk
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.presenter.seam.pages import Block, Buttons, Item, Items, Offer, Page
from carioca_client.words.wording import Words

Listed = TypeVar("Listed")
ITEMS_A_PAGE = 30


def subject_of(page: OpenPage) -> str:
    """What a page of a long list is about, whichever part of the list it shows."""
    return page.subject.partition(":")[0]


class HostSection:
    def __init__(self, dialogue: Dialogue, desk: HostDesk) -> None:
        self.dialogue, self.desk = dialogue, desk
        self._awaited: tuple[Callable[[], bool], str] | None = None

    @property
    def words(self) -> Words:
        return self.dialogue.words

    @property
    def view(self) -> DeskView:
        return self.desk.view

    def offers(self) -> list[Offer]:
        """Its lines on the host's page. In a terminal they are also commands, anywhere."""
        return []

    def typed_offers(self) -> list[Offer]:
        """Further commands that a terminal takes anywhere."""
        return []

    def urgent_blocks(self) -> list[Block]:
        """What the host must answer. It goes first in every room, and on the host's page."""
        return []

    def room_blocks(self) -> list[Block]:
        """What it adds to the lobby and the waiting room, where there is something to tap."""
        return []

    def page(self, action: OpenPage) -> Page | None:
        return None

    def act(self, action: HostAction) -> bool:
        """False if the action is not this section's."""
        return False

    def follow(self, before: DeskView) -> None:
        """The view has changed, which may be news."""
        if self._awaited:
            is_ready, name = self._awaited
            if is_ready():
                self.open(name)

    def open_when(self, is_ready: Callable[[], bool], name: str) -> None:
        """A page that is printed cannot be filled in later, so it waits for its contents."""
        if self.words.front_end.redraws or is_ready():
            self.open(name)
        else:
            self._awaited = is_ready, name
            self.dialogue.reply(self.words.say("host.working"))

    def open(self, name: str) -> None:
        def make() -> Page:
            page = self.page(OpenPage(name))
            assert page
            return page

        self._awaited = None
        self.dialogue.open(make)

    def paged(
        self, listed: Sequence[Listed], item: Callable[[Listed], Item], page: OpenPage
    ) -> list[Block]:
        """Part of a long list. The page's subject ends in how many to skip, after a colon."""
        subject, _, skipped = page.subject.partition(":")
        start = int(skipped) if skipped.isdecimal() else 0
        blocks: list[Block] = [Items(tuple(map(item, listed[start : start + ITEMS_A_PAGE])))]
        if listed[start + ITEMS_A_PAGE :]:
            onward = OpenPage(page.name, f"{subject}:{start + ITEMS_A_PAGE}")
            blocks.append(Buttons((offer(self.words, "older", onward),)))
        return blocks
