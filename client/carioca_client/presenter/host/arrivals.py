"""How people come in: the QR code, who has arrived, and what to check when nobody does."""

from collections.abc import Iterator

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.host.desk import DeskView, HostDesk
from carioca_client.presenter.host.far_guests import invitation_blocks
from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.host_actions import HostAction, ShowNextAddress
from carioca_client.presenter.seam.pages import (
    Block,
    Buttons,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    QrCode,
    Tone,
    Topic,
)
from carioca_client.words.wording import Words

PHONES_PAGE = "phones"
CHECKS_PAGE = "host_checks"
OTHER_ADDRESSES_SHOWN = 2


class Arrivals(HostSection):
    def __init__(self, dialogue: Dialogue, desk: HostDesk, is_screen: bool) -> None:
        super().__init__(dialogue, desk)
        self._is_screen = is_screen

    def offers(self) -> list[Offer]:
        note = self.words.say("host.about_phones")
        return [offer(self.words, "phones", OpenPage(PHONES_PAGE), note=note)]

    def typed_offers(self) -> list[Offer]:
        return [self._checks_offer(), *self._next_address()]

    def room_blocks(self) -> list[Block]:
        words, view = self.words, self.view
        if view.host_on_phone and not self._is_screen:  # the computer is showing the code
            return []
        if not view.addresses:
            return [Paragraph(words.say("host.no_network"), Tone.WARNING)]
        blocks: list[Block] = [QrCode(view.addresses[0]), self._arrived()]
        if view.nobody_came:
            blocks.append(Topic(words.say("offers.no_arrivals"), self._checks(), tone=Tone.TIP))
        return blocks

    def page(self, action: OpenPage) -> Page | None:
        if action.name == PHONES_PAGE:
            return Page(PHONES_PAGE, self.words.say("web.title"), tuple(self._invitation()))
        if action.name == CHECKS_PAGE:
            return Page(CHECKS_PAGE, self.words.say("offers.no_arrivals"), self._checks())
        return None

    def act(self, action: HostAction) -> bool:
        if not isinstance(action, ShowNextAddress):
            return False
        self.desk.do(action)
        self.open(PHONES_PAGE)
        return True

    def _invitation(self) -> Iterator[Block]:
        words, view = self.words, self.view
        if view.broken:
            yield Paragraph(words.say("web.broken", path=view.broken), Tone.WARNING)
            return
        if not view.addresses:
            yield Paragraph(words.say("web.only_here", address=view.own_address))
        else:
            yield Paragraph(words.say("web.scan"))
            yield QrCode(view.addresses[0])
        for other in view.addresses[1:][:OTHER_ADDRESSES_SHOWN]:
            yield Paragraph(words.say("web.or_try", address=other), apart=True)
        if view.is_exposed:
            yield Paragraph(words.say("web.exposed"), Tone.WARNING, apart=True)
        yield from invitation_blocks(words, view)
        if self._names_here():
            yield self._arrived()
        if words.front_end.is_tapped:
            yield Buttons((self._checks_offer(),))
        elif view.addresses:
            yield Paragraph(words.say("web.lost_phone"), apart=True)

    def _names_here(self) -> list[str]:
        return sorted(it.name for it in self.view.people if it.is_here and not it.is_host)

    def _arrived(self) -> Paragraph:
        if names := self._names_here():
            text = self.words.say("host.arrived", count=len(names), names=", ".join(names))
            return Paragraph(text, Tone.GOOD, apart=True)
        return Paragraph(self.words.say("host.scan_to_join"), Tone.STRONG)

    def _checks_offer(self) -> Offer:
        return offer(self.words, "no_arrivals", OpenPage(CHECKS_PAGE))

    def _next_address(self) -> list[Offer]:
        has_others = bool(self.view.addresses[1:])
        return [offer(self.words, "next_address", ShowNextAddress())] if has_others else []

    def _checks(self) -> tuple[Block, ...]:
        """The likeliest cause comes first."""
        say, others = self.words.say, tuple(self._next_address())
        address = say("host.check_address_how" if others else "host.check_only_address")
        checks = (
            Item(say("host.check_wifi"), say("host.check_wifi_how")),
            Item(say("host.check_firewall"), _firewall_advice(self.words, self.view)),
            Item(say("host.check_guest_network"), say("host.check_guest_network_how")),
            Item(say("host.check_address"), address, others),
        )
        return (Items(checks),)


def _firewall_advice(words: Words, view: DeskView) -> str:
    if view.system == "win32":
        return words.say("host.firewall_windows")
    if view.system == "darwin":
        return words.say("host.firewall_mac")
    return words.say("host.firewall_linux", first=view.port, last=view.port + 1)


def arrival_tips(words: Words, view: DeskView) -> list[str]:
    """For a terminal's lobby and waiting room."""
    far = [f"{link.text} {link.address}" for link in invitation_blocks(words, view)]
    if not view.addresses:
        return [words.say("web.only_here", address=view.own_address), *far]
    tip = words.say("web.tip", address=view.addresses[0])
    return [tip, words.say("web.exposed"), *far] if view.is_exposed else [tip, *far]
