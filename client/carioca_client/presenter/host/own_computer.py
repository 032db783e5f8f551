"""For a host in a browser: moving their cards between the computer and a phone, and quitting."""

from functools import partial

from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.host_actions import (
    GiveLink,
    HostAction,
    PlayOnComputer,
    StopHosting,
)
from carioca_client.presenter.seam.pages import Block, Buttons, Offer, Paragraph, Tone


class OwnComputer(HostSection):
    def offers(self) -> list[Offer]:
        words = self.words
        if not (self.view.host_in_browser and words.front_end.is_tapped):
            return []
        stop = offer(words, "stop_hosting", StopHosting(), note=words.say("host.about_stopping"))
        return [*self._moving_seat(noted=True), stop]

    def room_blocks(self) -> list[Block]:
        if self.view.host_on_phone:
            return [Paragraph(self.words.say("host.on_phone"), Tone.FAINT)]
        return [Buttons(offers)] if (offers := tuple(self._moving_seat(noted=False))) else []

    def act(self, action: HostAction) -> bool:
        if isinstance(action, PlayOnComputer):
            question = self.words.say("host.confirm_play_here")
        elif isinstance(action, StopHosting):
            question = self._stopping_question()
        else:
            return False
        self.dialogue.confirm(question, partial(self.desk.do, action))
        return True

    def _moving_seat(self, noted: bool) -> list[Offer]:
        words, view = self.words, self.view
        if view.host_on_phone:
            note = words.say("host.about_play_here") if noted else ""
            return [offer(words, "play_here", PlayOnComputer(), note=note)]
        note = words.say("host.about_own_phone") if noted else ""
        hosts = [person for person in view.people if person.is_host and view.addresses]
        return [offer(words, "own_phone", GiveLink(host.id), note=note) for host in hosts]

    def _stopping_question(self) -> str:
        names = [it.name for it in self.view.people if it.is_playing and not it.is_host]
        if not names:
            return self.words.say("host.confirm_stop")
        return self.words.say("host.confirm_stop_in_play", names=", ".join(sorted(names)))
