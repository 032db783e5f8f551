"""`--autoplay`: a bot plays the seat, and the game is told a line for each hand."""

from random import Random

from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_client.words import narration
from carioca_client.words.findings import finding_text
from carioca_client.words.result_words import winners_sentence
from carioca_client.words.wording import Words
from carioca_engine.bots import Bot
from carioca_engine.refusal import Refusal
from carioca_protocol.log.records import HandEnd
from carioca_protocol.standings.results import result_of


class Autoplayer:
    """Closes the session when the game ends. `failure` then says if it ended badly."""

    def __init__(self, words: Words, session: Session, bot: type[Bot]) -> None:
        self._words = words
        self.failure: Refusal | None = None
        self._session = session
        self._bot = bot(Random())
        session.listeners.append(self._hear)

    def _hear(self, notice: notices.Notice) -> None:
        session, game = self._session, self._session.game
        if session.closed:
            return
        try:
            self._tell(notice)
            if isinstance(notice, notices.LeftTable):
                raise notice.why
            if isinstance(notice, notices.Declined) and session.table is None:
                raise notice.why
            if session.table and session.table.seat is None:
                raise Refusal("no_seat_for_autoplay")
            if game and game.alarm and (game.broken or game.finished):
                raise Refusal("game_in_doubt")
            if game and game.finished and isinstance(notice, notices.LogSaved | notices.Declined):
                session.close()
            elif session.ready and game and game.view and game.my_decision:
                session.play(self._bot.choose(game.view))
        except Refusal as refusal:
            self.failure = refusal
            session.close()

    def _tell(self, notice: notices.Notice) -> None:
        session, names = self._session, self._session.names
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
                headline = narration.result_headline(self._words, result, names)
                line = self._words.say("visit.hand", number=len(referee.hands), headline=headline)
            case notices.LogSaved(fetched=False) if session.game and referee:
                line = winners_sentence(self._words, result_of(referee, confirmed=False))
        if line:
            print(line, flush=True)
