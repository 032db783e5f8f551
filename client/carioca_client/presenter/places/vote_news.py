"""Telling a player that a vote has opened, and why one has closed without passing."""

from collections.abc import Iterable

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.places.votes import vote_sentence
from carioca_client.presenter.seam.pages import Tone
from carioca_client.session.session import Session
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.messages import VoteInfo

_WHY_A_VOTE_FAILS = ("vote_rejected", "no_majority", "vote_lost_in_a_restart")


class VoteNews:
    """One table's votes. One that passes is told by its record, or as a promised seat."""

    def __init__(self, dialogue: Dialogue, session: Session) -> None:
        self._dialogue, self._session = dialogue, session
        self._asked: VoteInfo | None = None
        self._promised: tuple[VoteInfo, ...] = ()

    def heard(self, news: Refusal) -> None:
        """The reason for a failure comes just before the table is shown without that vote."""
        dialogue, words, table = self._dialogue, self._dialogue.words, self._session.table
        text, asked = words.explain(news, self._session.names), self._asked
        if news.code not in _WHY_A_VOTE_FAILS:
            dialogue.tell(text)
            return
        if asked and asked.newcomer == self._session.name:
            text = words.say("news.not_seated", why=text)
        self._asked = None
        dialogue.tell(text, Tone.STRONG)
        asked_for_it = asked and table and asked.proposer == table.seat
        if asked_for_it and words.front_end.redraws:  # the next move would push it out of sight
            dialogue.reply(text)

    def follow(self) -> None:
        """To be called when the table has changed, and the log has been followed up to then."""
        dialogue, table, game = self._dialogue, self._session.table, self._session.game
        if not (table and game and game.referee):
            return
        asked, promised = self._asked, self._promised
        self._asked, self._promised = table.vote, table.promised
        accounted_for = {vote.id for vote in table.votes} | game.referee.vote_ids
        self.tell_of_lapsed_seats(it.newcomer for it in promised if it.id not in accounted_for)
        could_have_passed = not game.referee.version.signs_decisions  # so its votes have no ids
        if asked and asked.id not in accounted_for and not could_have_passed:
            dialogue.tell(dialogue.words.say("news.vote_lapsed"))
        if table.vote and not (asked and asked.id == table.vote.id):
            dialogue.tell(vote_sentence(dialogue.words, table), Tone.STRONG)
            if self._session.must_vote:
                dialogue.ring("vote")

    def tell_of_lapsed_seats(self, newcomers: Iterable[str]) -> None:
        """Tell that these promises came to nothing, unless they were kept or the game is ending."""
        dialogue, game, table = self._dialogue, self._session.game, self._session.table
        if table is None or (game and game.referee and not game.referee.in_play):
            return
        seated = {seat.name for seat in table.seats if not seat.bot}
        for newcomer in newcomers:
            if newcomer not in seated:
                text = dialogue.words.say("news.seat_lapsed", newcomer=newcomer)
                dialogue.tell(text, Tone.WARNING)
