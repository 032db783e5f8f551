"""What has been said to one player and is still to be shown: news, a reply, a page, a question."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from msgspec import structs

from carioca_client.presenter.seam.actions import AnswerQuestion
from carioca_client.presenter.seam.pages import CardGroups, Offer, Page, Tone
from carioca_client.presenter.seam.scene import ChatLine, Cue, CueName, Question, Remark
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal

NEWS_KEPT = 500
CHAT_KEPT = 40

Consequence = Callable[[], object]


def _nothing() -> None:
    pass


class _OpenPage(NamedTuple):
    make: Callable[[], Page]
    serial: int
    back: Callable[[], Page] | None


class Dialogue:
    def __init__(self, words: Words, serials: Iterator[int] | None = None) -> None:
        self.words = words
        self.news: deque[Remark] = deque(maxlen=NEWS_KEPT)
        self.chat: deque[ChatLine] = deque(maxlen=CHAT_KEPT)
        self.last_reply: Remark | None = None
        self.question: Question | None = None
        self.cue: Cue | None = None
        self.serials = serials or count(1)
        self._consequences: Sequence[Consequence] = ()
        self._page: _OpenPage | None = None
        self._printed: dict[str, Callable[[], Page]] = {}  # by name, the latest last

    def tell(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.news.append(Remark(text, tone, next(self.serials)))

    def tell_chat(self, name: str, text: str, spectator: bool, mine: bool) -> None:
        key = "news.spectator_said" if spectator else "news.said"
        self.tell(self.words.say(key, name=name, text=text), Tone.CHAT)
        self.chat.append(ChatLine(self.news[-1].serial, name, text, spectator, mine))

    def ring(self, name: CueName) -> None:
        self.cue = Cue(next(self.serials), name)

    def reply(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.last_reply = Remark(text, tone, next(self.serials))

    def refuse(self, refusal: Refusal, names: Sequence[str] = ()) -> None:
        self.reply(self.words.explain(refusal, names), Tone.WARNING)

    def dismiss(self) -> None:
        self.last_reply = self.question = None

    def start_afresh(self) -> None:
        """Nothing that was said at one table is carried to the next place."""
        self.news.clear()
        self.chat.clear()
        self.question = self._page = None
        self.forget_printed()

    def confirm(
        self, text: str, on_yes: Consequence, likely: bool = False, on_no: Consequence = _nothing
    ) -> None:
        """Ask for a yes or a no. Unless yes is `likely`, no is the safe answer."""
        serial = next(self.serials)
        answers = ("yes", "no") if likely else ("no", "yes")
        choices = tuple(
            Offer(
                answer,
                self.words.say(f"offers.{answer}"),
                AnswerQuestion(serial, place),
                primary=not place,
            )
            for place, answer in enumerate(answers)
        )
        self.question = Question(serial, text, choices)
        self._consequences = [on_yes if answer == "yes" else on_no for answer in answers]

    def ask_which(self, text: str, ways: Sequence[tuple[str, CardGroups, Consequence]]) -> None:
        """Each way is a label, the cards that it would leave on the table, and what it does."""
        serial = next(self.serials)
        choices = [
            Offer("choice", label, AnswerQuestion(serial, place), str(place + 1), cards=cards)
            for place, (label, cards, _) in enumerate(ways)
        ]
        cancel = AnswerQuestion(serial, len(ways))
        choices.append(Offer("no", self.words.say("offers.cancel"), cancel, primary=True))
        self.question = Question(serial, text, tuple(choices))
        self._consequences = [*(consequence for _, _, consequence in ways), _nothing]

    def answer(self, answer: AnswerQuestion) -> None:
        question = self.question
        if question and question.serial == answer.serial and answer.choice < len(question.choices):
            self.dismiss()
            self._consequences[answer.choice]()

    def open(self, make: Callable[[], Page], back: Callable[[], Page] | None = None) -> None:
        """The page is made anew for each scene, so that it stays true while it is open.

        `back` is the page to return to when the player closes this one.
        """
        self._page = _OpenPage(make, next(self.serials), back)

    def go_back(self) -> None:
        if self._page and self._page.back:
            self.open(self._page.back)
        else:
            self.close_page()

    def close_page(self) -> None:
        self._page = None

    def page(self) -> Page | None:
        if self._page is None:
            return None
        try:
            return structs.replace(self._page.make(), serial=self._page.serial)
        except Refusal:  # what it showed is gone
            self._page = None
            return None

    def close_as_printed(self) -> None:
        """In plain mode a page covers nothing, and what it offers can be typed from then on."""
        if self._page and (page := self.page()):
            self._printed.pop(page.name, None)
            self._printed[page.name] = self._page.make
        self.close_page()

    def printed_offers(self) -> Iterator[Offer]:
        """What the printed pages would offer if they were made now, the latest page first."""
        for make in reversed(self._printed.values()):
            with suppress(Refusal):  # what it showed is gone
                yield from make().offers()

    def forget_printed(self) -> None:
        self._printed.clear()
