"""The host's page for far guests: the public address, the invitation, and who has come by it."""

from collections.abc import Iterator
from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.host.desk import DeskView, HostDesk, ListedPerson
from carioca_client.presenter.host.person_words import about_person, labels_of, person_with
from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam import far_actions
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.far_actions import FAR_DETAILS, FarView, Reach
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.presenter.seam.pages import (
    Blank,
    Block,
    Bullets,
    Buttons,
    Heading,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    SharedLink,
    Tone,
)
from carioca_client.words.wording import Words

FAR_PAGE = "host_far"


def far_view(view: DeskView) -> FarView | None:
    """None where there can be no far guests, as in a game against bots."""
    return view.details.get(FAR_DETAILS)


def invitation_blocks(words: Words, view: DeskView) -> list[SharedLink]:
    far = far_view(view)
    return [SharedLink(far.invitation, words.say("far.send_this"))] if far and far.address else []


def removal_offers(words: Words, view: DeskView, person: ListedPerson, label: str) -> list[Offer]:
    """One, if the person came by the public address. `label` is how they are typed."""
    far = far_view(view)
    if far is None or person.id not in far.guests:
        return []
    return [offer(words, "far_remove", far_actions.RemoveFarGuest(person.id), label)]


class FarGuests(HostSection):
    def __init__(self, dialogue: Dialogue, desk: HostDesk) -> None:
        super().__init__(dialogue, desk)
        self._told = Reach.UNTRIED

    @property
    def _far(self) -> FarView:
        return far_view(self.view) or FarView(port=0)

    def offers(self) -> list[Offer]:
        if far_view(self.view) is None:
            return []
        return [offer(self.words, "far", OpenPage(FAR_PAGE), note=self.words.say("far.about"))]

    def typed_offers(self) -> list[Offer]:
        if far_view(self.view) is None:
            return []
        removals = [each for item in self._guests() for each in item.offers]
        return [*self._about_the_invitation(), *self._about_the_address(), *removals]

    def room_blocks(self) -> list[Block]:
        return [Buttons(tuple(self.offers()))] if self._far.address else []

    def page(self, action: OpenPage) -> Page | None:
        if action.name != FAR_PAGE:
            return None
        blocks = self._while_open() if self._far.address else self._while_closed()
        return Page(FAR_PAGE, self.words.say("offers.far"), tuple(blocks))

    def act(self, action: HostAction) -> bool:
        say, carry_out = self.words.say, partial(self._carry_out, action)
        match action:
            case far_actions.SetPublicAddress() if self._far.address and self._far.guests:
                self.dialogue.confirm(say("far.confirm_move"), carry_out)
            case far_actions.SetPublicAddress() | far_actions.CheckPublicAddress():
                carry_out()
            case far_actions.ReplaceInvitation():
                self.dialogue.confirm(say("far.confirm_replace"), carry_out)
            case far_actions.CloseToFarGuests():
                self.dialogue.confirm(say("far.confirm_close"), carry_out)
            case far_actions.RemoveFarGuest():
                name = person_with(self.view, action.person).name
                self.dialogue.confirm(say("far.confirm_remove", name=name), carry_out)
            case _:
                return False
        return True

    def follow(self, before: DeskView) -> None:
        """Where the address leads is news each time that it changes."""
        reach = self._far.reach
        if reach not in (Reach.UNTRIED, self._told):
            self._told, verdict = reach, self._verdict()
            self.dialogue.tell(verdict.text, verdict.tone)

    def _carry_out(self, action: HostAction) -> None:
        self.desk.do(action)
        if isinstance(action, far_actions.SetPublicAddress | far_actions.CheckPublicAddress):
            self._told = Reach.UNTRIED
        self.open(FAR_PAGE)

    def _while_closed(self) -> Iterator[Block]:
        say = self.words.say
        yield Paragraph(say("far.what_it_takes"))
        yield Bullets(tuple(say(f"far.step_{step}", port=self._far.port) for step in (1, 2, 3)))
        yield Buttons(self._about_the_address())
        yield from self._guest_list()

    def _while_open(self) -> Iterator[Block]:
        yield self._verdict()
        yield from invitation_blocks(self.words, self.view)
        yield Buttons((*self._about_the_invitation(), *self._about_the_address()))
        yield from self._guest_list()

    def _verdict(self) -> Paragraph:
        far = self._far
        text = self.words.say(f"far.reach_{far.reach}", address=far.address, port=far.port)
        tones = {Reach.HERE: Tone.GOOD, Reach.UNTRIED: Tone.FAINT}
        return Paragraph(text, tones.get(far.reach, Tone.WARNING))

    def _about_the_invitation(self) -> tuple[Offer, ...]:
        replace = offer(self.words, "far_replace", far_actions.ReplaceInvitation())
        return (replace,) if self._far.address else ()

    def _about_the_address(self) -> tuple[Offer, ...]:
        words, address = self.words, self._far.address
        blank = Blank("address", words.say("far.address"), address)
        setting = far_actions.SetPublicAddress()
        give = offer(words, "far_address", setting, blanks=[blank], primary=not address)
        if not address:
            return (give,)
        check = offer(words, "far_check", far_actions.CheckPublicAddress())
        return check, give, offer(words, "far_close", far_actions.CloseToFarGuests())

    def _guests(self) -> list[Item]:
        words, view, far_ids = self.words, self.view, set(self._far.guests)
        admitted = [person for person in view.people if person.id in far_ids]
        labels = labels_of(view.people) if admitted else {}
        return [
            Item(
                labels[person.id],
                about_person(words, person),
                tuple(removal_offers(words, view, person, labels[person.id])),
            )
            for person in admitted
        ]

    def _guest_list(self) -> list[Block]:
        items = tuple(self._guests())
        return [Heading(self.words.say("far.admitted")), Items(items)] if items else []
