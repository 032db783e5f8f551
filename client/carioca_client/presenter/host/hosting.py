"""The host's powers, added to every place that their presenter shows."""

from carioca_client.presenter.host.arrivals import Arrivals
from carioca_client.presenter.host.backups import BackupsSection
from carioca_client.presenter.host.claims import NewPhones
from carioca_client.presenter.host.desk import HostDesk
from carioca_client.presenter.host.far_guests import FarGuests
from carioca_client.presenter.host.marks import GameMarks
from carioca_client.presenter.host.own_computer import OwnComputer
from carioca_client.presenter.host.people import PeopleList
from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.host.stuck_phone import StuckPhone
from carioca_client.presenter.offers import offer
from carioca_client.presenter.places.place import Place, PlaceWithExtras, Slots
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.seam.actions import Action, OpenPage
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.presenter.seam.pages import Block, Buttons, Offer, Page, Paragraph, Tone, Topic
from carioca_engine.refusal import Refusal

HOST_PAGE = "host"


class Hosting:
    """Making one gives a presenter the host's powers. No other presenter has any."""

    def __init__(self, presenter: Presenter, desk: HostDesk, is_screen: bool = False) -> None:
        self._presenter, self._desk = presenter, desk
        self._shown = desk.view
        dialogue = presenter.dialogue
        self._new_phones = NewPhones(dialogue, desk)
        self._sections = [
            self._new_phones,
            Arrivals(dialogue, desk, is_screen),
            PeopleList(dialogue, desk),
            FarGuests(dialogue, desk),
            StuckPhone(dialogue, desk),
            GameMarks(dialogue, desk),
            BackupsSection(dialogue, desk),
            OwnComputer(dialogue, desk),
        ]
        presenter.extras.append(lambda place: _WithHostsPowers(place, desk, self._sections))

    def refresh(self) -> None:
        """To be called often. It redraws only if there is something new."""
        presenter = self._presenter
        before, self._shown = self._shown, self._desk.view
        if self._shown is not before:
            for section in self._sections:
                section.follow(before)
            presenter.changed()
        if self._new_phones.has_unseen and self._may_interrupt():
            presenter.attempt(self._new_phones.show)

    def _may_interrupt(self) -> bool:
        """Only a game has no room to show a request in. It waits for the host's turn to end."""
        scene = self._presenter.scene()
        is_occupied = scene.decision or scene.page or scene.question
        return self._presenter.words.front_end.is_tapped and not (scene.room or is_occupied)


class _WithHostsPowers(PlaceWithExtras):
    def __init__(self, place: Place, desk: HostDesk, sections: list[HostSection]) -> None:
        super().__init__(place)
        self._desk, self._sections = desk, sections

    def menu(self) -> list[Offer]:
        offers = [offer(self.words, "host", OpenPage(HOST_PAGE))]
        if self.words.front_end.takes_commands:
            for section in self._sections:
                offers += [*section.offers(), *section.typed_offers()]
        return [*self._place.menu(), *offers]

    def room(self, slots: Slots) -> Page | None:
        blocks, closing = self._urgent_blocks(), []
        if self.words.front_end.is_tapped and self.name in ("lobby", "waiting_room"):
            blocks += [block for section in self._sections for block in section.room_blocks()]
            if self._desk.view.may_sleep:
                closing.append(Paragraph(self.words.say("hosting.cannot_keep_awake"), Tone.TIP))
        return self._place.room(slots.adding(blocks, closing))

    def page(self, action: OpenPage) -> Page | None:
        if action.name == HOST_PAGE:
            return self._host_page()
        pages = (section.page(action) for section in self._sections)
        return next(filter(None, pages), None) or self._place.page(action)

    def act(self, action: Action) -> None:
        if not isinstance(action, HostAction):
            self._place.act(action)
        elif not any(section.act(action) for section in self._sections):
            raise Refusal("not_on_offer")

    def _urgent_blocks(self) -> list[Block]:
        return [block for section in self._sections for block in section.urgent_blocks()]

    def _host_page(self) -> Page:
        offers = tuple(each for section in self._sections for each in section.offers())
        blocks = [*self._urgent_blocks(), Buttons(offers)]
        if about := tuple(map(Paragraph, self._desk.view.about_server)):
            blocks.append(Topic(self.words.say("host.for_terminals"), about, folded=True))
        return Page(HOST_PAGE, self.words.say("offers.host"), tuple(blocks))
