"""The host's way to let in, unencrypted, one phone that cannot pass the browser's warning."""

from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.far_actions import AllowUnencrypted
from carioca_client.presenter.seam.host_actions import HostAction
from carioca_client.presenter.seam.pages import Offer, Page, Paragraph, QrCode, Tone

STUCK_PHONE_PAGE = "host_unencrypted"


class StuckPhone(HostSection):
    def offers(self) -> list[Offer]:
        """Only where phones are shown a warning: they are sent to a plain page that explains it."""
        view, words = self.view, self.words
        if view.is_exposed or not any(each.startswith("http://") for each in view.addresses):
            return []
        return [offer(words, "unencrypted", AllowUnencrypted(), note=words.say("far.about_stuck"))]

    def act(self, action: HostAction) -> bool:
        if not (isinstance(action, AllowUnencrypted) and self.offers()):
            return False
        say, link = self.words.say, self.desk.do(action)
        blocks = (
            Paragraph(say("far.stuck_how", minutes=self.view.link_minutes)),
            QrCode(link),
            Paragraph(say("far.stuck_risk"), Tone.WARNING, apart=True),
        )
        self.dialogue.open(lambda: Page(STUCK_PHONE_PAGE, say("offers.unencrypted"), blocks))
        return True
