"""Asking the host whether a new phone is the person it says it is."""

from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.host.desk import DeskView, HostDesk, ListedClaim, ListedPerson
from carioca_client.presenter.host.person_words import about_person, by_name, labels_of
from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.host_actions import AnswerClaim, ConsiderClaim, HostAction
from carioca_client.presenter.seam.pages import Block, Item, Items, Offer, Page, Tone
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.names import likeness

CLAIMS_PAGE = "host_claims"


class NewPhones(HostSection):
    def __init__(self, dialogue: Dialogue, desk: HostDesk) -> None:
        super().__init__(dialogue, desk)
        self._shown: set[ListedClaim] = set()

    @property
    def has_unseen(self) -> bool:
        return not self._shown.issuperset(self.view.claims)

    def show(self) -> None:
        self._shown = set(self.view.claims)
        self.open(CLAIMS_PAGE)

    def follow(self, before: DeskView) -> None:
        for claim in self.view.claims:
            if claim not in before.claims:
                how = self.words.say("host.claim_how", code=claim.code)
                self.dialogue.tell(f"{self._sentence(claim)} {how}".strip(), Tone.TURN)
                self.dialogue.ring("vote")

    def typed_offers(self) -> list[Offer]:
        return [answer for claim in self.view.claims for answer in self._answers(claim)]

    def urgent_blocks(self) -> list[Block]:
        items = tuple(
            Item(self._sentence(claim), offers=self._answers(claim), tone=Tone.TURN)
            for claim in self.view.claims
        )
        return [Items(items)] if items else []

    def page(self, action: OpenPage) -> Page | None:
        if action.name != CLAIMS_PAGE:
            return None
        if not self.view.claims:
            raise Refusal("host_claim_gone")
        return Page(CLAIMS_PAGE, self.words.say("host.claims"), tuple(self.urgent_blocks()))

    def act(self, action: HostAction) -> bool:
        if isinstance(action, ConsiderClaim):
            self._consider(self._claim(action.code))
        elif isinstance(action, AnswerClaim):
            self._answer(self._claim(action.code), action.person)
        else:
            return False
        return True

    def _sentence(self, claim: ListedClaim) -> str:
        key = "host.far_claim" if claim.is_far else "host.claim"
        return self.words.say(key, name=claim.name, code=claim.code)

    def _answers(self, claim: ListedClaim) -> tuple[Offer, Offer]:
        return (
            offer(self.words, "approve", ConsiderClaim(claim.code), claim.code, primary=True),
            offer(self.words, "turn_away", AnswerClaim(claim.code), claim.code),
        )

    def _claim(self, code: str) -> ListedClaim:
        for claim in self.view.claims:
            if claim.code == code:
                return claim
        raise Refusal("host_claim_gone")

    def _consider(self, claim: ListedClaim) -> None:
        """A yes hands over someone's cards, so it is asked for again, and never guessed."""
        words = self.words
        named = by_name(self.view.people).get(likeness(claim.name), [])
        people = [person for person in named if person.plays_on != "terminal"]
        if not people:
            raise Refusal("host_person_gone")
        if people[1:]:
            labels = labels_of(self.view.people)
            ways = [
                (f"{labels[it.id]}: {about_person(words, it)}", (), self._granting(claim, it))
                for it in people
            ]
            question = words.say("host.which_namesake", name=claim.name, code=claim.code)
            self.dialogue.ask_which(question, ways)
            return
        sentences = [words.say("host.confirm_claim", name=claim.name, code=claim.code)]
        if people[0].is_host:
            sentences.append(words.say("host.claim_of_host"))
        elif people[0].is_looking:
            sentences.append(words.say("host.claim_of_someone_looking", name=claim.name))
        self.dialogue.confirm(" ".join(sentences), self._granting(claim, people[0]))

    def _granting(self, claim: ListedClaim, person: ListedPerson) -> partial[None]:
        return partial(self._answer, claim, person.id)

    def _answer(self, claim: ListedClaim, person_id: str) -> None:
        self.desk.do(AnswerClaim(claim.code, person_id))
        key = "host.claim_granted" if person_id else "host.claim_refused"
        self.dialogue.reply(self.words.say(key, name=claim.name))
