"""`--autoplay`: a bot plays a game or a whole evening, which is told a line for each hand."""

from random import Random

from carioca_client.presenter.club.evening_pages import EveningView
from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_client.words import narration
from carioca_client.words.findings import finding_text
from carioca_client.words.result_words import winners_sentence
from carioca_client.words.wording import Words
from carioca_engine.bots import Bot
from carioca_engine.refusal import Refusal
from carioca_protocol.log.records import HandEnd
from carioca_protocol.wire.club_requests import SignUp


class Autoplayer:
    """Closes the session when its game ends. `failure` then says if it ended badly.

    With no table to go to, it signs up for an evening, and stays until that has ended.
    """

    def __init__(self, words: Words, session: Session, bot: type[Bot]) -> None:
        self._words = words
        self.failure: Refusal | None = None
        self._session = session
        self._bot = bot(Random())
        self._plays_an_evening = not (session.where.first_table or session.table)
        self._evening: bytes | None = None  # once it has asked to sign up
        self._said_of_evening = ""
        session.listeners.append(self._hear)

    def _hear(self, notice: notices.Notice) -> None:
        session, game = self._session, self._session.game
        if session.closed:
            return
        try:
            self._tell(notice)
            if game and game.alarm and (game.broken or game.finished):
                raise Refusal("game_in_doubt")
            is_done = (
                self._attend_evening(notice) if self._plays_an_evening else self._is_over(notice)
            )
            if is_done:
                session.close()
            elif session.ready and game and game.view and game.my_decision:
                session.play(self._bot.choose(game.view))
            elif session.ready and self._is_asked_to_go_along():
                session.vote(agree=True)
        except Refusal as refusal:
            self.failure = refusal
            session.close()

    def _is_asked_to_go_along(self) -> bool:
        """A bot must not hold up a vote, nor pass one that no other player has agreed to."""
        vote = self._session.table.vote if self._session.table else None
        return self._session.must_vote and vote is not None and bool(vote.agreed)

    def _is_over(self, notice: notices.Notice) -> bool:
        table, stay = self._session.table, self._session.where.stay
        if isinstance(notice, notices.LeftTable):
            raise notice.why
        if isinstance(notice, notices.Declined) and table is None:
            raise notice.why
        if table and table.seat is None:
            raise Refusal("no_seat_for_autoplay")
        log_is_dealt_with = isinstance(notice, notices.LogSaved | notices.Declined)
        return stay is not None and stay.is_over and log_is_dealt_with

    def _attend_evening(self, notice: notices.Notice) -> bool:
        """Sign up for the first evening that is open. Returns whether there is no more to play."""
        session, game = self._session, self._session.game
        evenings = {evening.id: evening for evening in session.club.evenings}
        evening = evenings.get(self._evening or b"")
        if isinstance(notice, notices.Declined) and not (evening and evening.signed_up):
            raise notice.why
        if not session.ready or session.busy:
            return False
        if self._evening is None:
            self._evening = next((it.id for it in evenings.values() if not it.ended), None)
            if self._evening:
                session.send(SignUp(self._evening, is_bot=True))
            else:
                self._say_once(self._words.say("club.awaiting_an_evening"))
            return False
        if game and not game.finished:
            return False
        if evening:
            view = EveningView(self._words, evening, None, follows_draws=True)
            self._say_once(f"{view.title}: {view.progress()}")
        return evening is None or evening.ended or not evening.signed_up

    def _say_once(self, line: str) -> None:
        if line != self._said_of_evening:
            self._said_of_evening = line
            print(line, flush=True)

    def _tell(self, notice: notices.Notice) -> None:
        session, names, stay = self._session, self._session.names, self._session.where.stay
        referee = session.game.referee if session.game else None
        line = None
        match notice:
            case notices.FirstContact(fingerprint):
                line = self._words.say("visit.first_contact", fingerprint=fingerprint)
            case notices.Alarm(finding):
                line = finding_text(self._words, finding, names)
            case notices.Declined(why) | notices.LinkChanged(Refusal() as why):
                line = self._words.explain(why, names)
            case notices.LinkChanged() if not session.online:
                line = self._words.say("visit.reconnecting")
            case notices.Recorded(HandEnd()) if referee and (result := referee.hands[-1].result):
                assert stay
                headline = narration.result_headline(self._words, result, names)
                number = stay.table.hands_before + len(referee.hands)
                line = self._words.say("visit.hand", number=number, headline=headline)
            case notices.LogSaved(fetched=False) if stay and stay.game and stay.is_over:
                line = winners_sentence(self._words, stay.game.result)
        if line:
            print(line, flush=True)
