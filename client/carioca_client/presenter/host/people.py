"""The host's list of people: a link to someone's seat, renaming, and merging."""

from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.host.desk import HostDesk, ListedPerson
from carioca_client.presenter.host.far_guests import far_view, removal_offers
from carioca_client.presenter.host.person_words import (
    about_person,
    by_name,
    labels_of,
    person_with,
)
from carioca_client.presenter.host.section import HostSection, subject_of
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam import host_actions
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.pages import (
    Blank,
    Block,
    Item,
    Offer,
    Page,
    Paragraph,
    QrCode,
    SharedLink,
    Tone,
)
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import MAX_NAME, clean_player_name, likeness

PEOPLE_PAGE = "host_people"
MERGE_PAGE = "host_merge"
LINK_PAGE = "host_link"


class PeopleList(HostSection):
    def __init__(self, dialogue: Dialogue, desk: HostDesk) -> None:
        super().__init__(dialogue, desk)
        self._typed_links: list[Offer] = []
        self._people_linked: tuple[ListedPerson, ...] = ()

    def offers(self) -> list[Offer]:
        note = self.words.say("host.about_people")
        return [offer(self.words, "people", host_actions.ListPeople(), note=note)]

    def typed_offers(self) -> list[Offer]:
        """`phones NAME`. They are kept, since every scene has them and a club has many people."""
        people = self.view.people
        if people != self._people_linked:
            labels = labels_of(people)
            self._typed_links = [
                link for person in people for link in self._link_offers(person, labels[person.id])
            ]
            self._people_linked = people
        return self._typed_links

    def page(self, action: OpenPage) -> Page | None:
        if action.name == PEOPLE_PAGE:
            return self._people_page(action)
        return self._merge_page(action) if action.name == MERGE_PAGE else None

    def act(self, action: host_actions.HostAction) -> bool:
        match action:
            case host_actions.ListPeople():
                self.desk.do(host_actions.ReadGames())
                self.open_when(lambda: self.view.games is not None, PEOPLE_PAGE)
            case host_actions.GiveLink():
                self._give_link(person_with(self.view, action.person))
            case host_actions.RenamePerson():
                self._rename(person_with(self.view, action.person), action.name)
            case host_actions.MergePeople():
                self._confirm_merge(action)
            case _:
                return False
        return True

    def _offers_about(self, person: ListedPerson, label: str) -> tuple[Offer, ...]:
        words, view = self.words, self.view
        name = Blank("name", words.say("host.new_name"), person.name, longest=MAX_NAME)
        offers = [
            *self._link_offers(person, label),
            offer(words, "rename", host_actions.RenamePerson(person.id), label, blanks=[name]),
        ]
        if view.has_server_folder and len(view.people) > 1:
            offers.append(offer(words, "merge", OpenPage(MERGE_PAGE, person.id), label))
        return *offers, *removal_offers(words, view, person, label)

    def _link_offers(self, person: ListedPerson, label: str) -> list[Offer]:
        """One, unless the person's seat is in a terminal."""
        at_a_terminal = person.is_host and not self.view.host_in_browser
        if at_a_terminal or person.plays_on == "terminal":
            return []
        text, action = self.words.say("host.give_link"), host_actions.GiveLink(person.id)
        note = about_person(self.words, person) if self.words.front_end.takes_commands else ""
        return [Offer("phones", text, action, label, note)]

    def _people_page(self, action: OpenPage) -> Page:
        words, people = self.words, self.view.people
        labels = labels_of(people)

        def item(person: ListedPerson) -> Item:
            label = labels[person.id]
            return Item(label, about_person(words, person), self._offers_about(person, label))

        groups = by_name(people).values()
        namesakes = [person for group in groups if len(group) > 1 for person in group]
        namesakes_first = list(dict.fromkeys((*namesakes, *people)))
        blocks: list[Block] = self.paged(namesakes_first, item, action)
        if namesakes:
            blocks.insert(0, Paragraph(words.say("host.namesakes"), Tone.WARNING))
        if not people:
            blocks = [Paragraph(words.say("host.no_people"))]
        return Page(PEOPLE_PAGE, words.say("offers.people"), tuple(blocks))

    def _merge_page(self, action: OpenPage) -> Page:
        words, labels = self.words, labels_of(self.view.people)
        person = person_with(self.view, subject_of(action))

        def item(other: ListedPerson) -> Item:
            merging = host_actions.MergePeople(person.id, other.id)
            choice = offer(words, "same_person", merging, labels[other.id])
            return Item(labels[other.id], about_person(words, other), (choice,))

        others = [other for other in self.view.people if other is not person]
        own_name = likeness(person.name)
        others.sort(key=lambda other: likeness(other.name) != own_name)  # namesakes go first
        title = words.say("host.merge_with", name=labels[person.id])
        return Page(MERGE_PAGE, title, tuple(self.paged(others, item, action)))

    def _give_link(self, person: ListedPerson) -> None:
        def renew() -> None:
            self.desk.do(host_actions.RenewKey(person.id))
            self._show_link(person)

        if person.key_is_lost:
            self.dialogue.confirm(self.words.say("host.confirm_new_key", name=person.name), renew)
        else:
            self._show_link(person)

    def _show_link(self, person: ListedPerson) -> None:
        link = self.desk.do(host_actions.GiveLink(person.id))

        def page() -> Page:
            if not person_with(self.view, person.id).has_link:
                raise Refusal("web_link_used")
            key = "host.own_link" if person.is_host else "web.link"
            text = self.words.say(key, name=person.name, minutes=self.view.link_minutes)
            far = far_view(self.view)
            if far and far.address and link.startswith(far.address):  # nobody there can scan it
                note = Paragraph(self.words.say("host.far_link"))
                return Page(LINK_PAGE, person.name, (Paragraph(text), SharedLink(link), note))
            return Page(LINK_PAGE, person.name, (Paragraph(text), QrCode(link)))

        self.dialogue.open(page)

    def _rename(self, person: ListedPerson, typed: str) -> None:
        name = clean_player_name(typed)
        self.desk.do(host_actions.RenamePerson(person.id, name))
        key = "host.renamed_later" if person.table or person.is_host else "host.renamed"
        self.dialogue.reply(self.words.say(key, old=person.name, name=name))

    def _confirm_merge(self, action: host_actions.MergePeople) -> None:
        person, other = (person_with(self.view, it) for it in (action.person, action.other))
        if other.is_host:  # the host's name also finds their key, so it stays
            person, other = other, person
        labels = labels_of(self.view.people)
        question = self.words.say(
            "host.confirm_merge", one=labels[person.id], other=labels[other.id], name=person.name
        )
        self.dialogue.confirm(question, partial(self._merge, person, other))

    def _merge(self, person: ListedPerson, other: ListedPerson) -> None:
        self.desk.do(host_actions.MergePeople(person.id, other.id))
        self.open(PEOPLE_PAGE)
        self.dialogue.reply(self.words.say("host.merged", name=person.name))
