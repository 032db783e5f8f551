"""Answering what people ask of the past: standings, a person's record, games and evenings.

Going through a large club's games would delay the moves at every table. So a worker process keeps
a copy of the history and answers from it, one question at a time.
"""

import time
from datetime import datetime
from functools import partial

import msgspec

from carioca_engine.refusal import Refusal
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.results import GameResult
from carioca_protocol.wire.club_messages import ClubMessage
from carioca_protocol.wire.club_requests import AskEvening, AskResults, AskStandings, ClubQuestion
from carioca_server.club.evenings import EveningsHeld
from carioca_server.club.history import ClubHistory, Enquiry, LongQuestion
from carioca_server.club.ledger import Ledger
from carioca_server.tables.guest import Guest
from carioca_server.tables.services import Services

GAMES_WORTH_A_WORKER = 1000  # fewer are added up in about 20 ms


class Enquiries:
    def __init__(self, services: Services, ledger: Ledger, evenings: EveningsHeld) -> None:
        self._services, self._ledger, self._evenings = services, ledger, evenings
        # Those who were told standings with games still to be audited, and are to be told again.
        self._awaiting: dict[Guest, AskStandings] = {}
        self._queue: dict[Guest, LongQuestion] = {}  # each one's latest question for the worker
        self._worker_is_busy = False
        self._entries_sent = 0  # how many of the ledger's the worker has
        if self._is_large:  # so that the first to ask does not wait for the worker to catch up
            self._give_the_worker(self._enquiry(b"", AskStandings()), asker=None)

    def answer(self, guest: Guest, question: ClubQuestion) -> None:
        self._ledger.read_lists()
        history = self._ledger.history
        if isinstance(question, AskStandings):
            self._awaiting.pop(guest, None)
            if self._ledger.backlog.size:
                self._awaiting[guest] = question
        if isinstance(question, AskEvening):
            evenings = {evening.id: evening for evening in self._evenings.records()}
            if question.evening not in evenings:
                raise Refusal("no_such_game")
            guest.tell(history.evening_result(evenings[question.evening], guest.key))
        elif self._is_large:
            self._queue[guest] = question
            self._ask_the_next()
        else:
            guest.tell(history.answer(self._enquiry(guest.key, question)))

    def answer_those_awaiting(self) -> None:
        for guest, question in list(self._awaiting.items()):
            if guest not in self._queue:  # a later question of theirs must not be lost
                self.answer(guest, question)

    def forget(self, guest: Guest) -> None:
        self._awaiting.pop(guest, None)
        self._queue.pop(guest, None)

    @property
    def _is_large(self) -> bool:
        return len(self._ledger.history.games) >= GAMES_WORTH_A_WORKER

    def _enquiry(self, reader: bytes, question: LongQuestion) -> Enquiry:
        lists_games = isinstance(question, AskResults)
        of_evenings = isinstance(question, AskStandings) and question.evenings
        return Enquiry(
            question=question,
            reader=reader,
            this_year=datetime.fromtimestamp(time.time()).year,
            evenings=self._evenings.records() if lists_games or of_evenings else [],
            with_logs=self._services.store.finished_games(reader) if lists_games else [],
            unaudited=self._ledger.backlog.size,
        )

    def _ask_the_next(self) -> None:
        if self._queue and not self._worker_is_busy:
            guest = next(iter(self._queue))
            self._give_the_worker(self._enquiry(guest.key, self._queue.pop(guest)), guest)

    def _give_the_worker(self, enquiry: Enquiry, asker: Guest | None) -> None:
        """With the question go the results that the worker does not have yet."""
        ledger = self._ledger
        news = msgspec.msgpack.encode(ledger.entries[self._entries_sent :])
        job = partial(_answer_in_worker, self._entries_sent, news, ledger.lists, enquiry)
        self._services.thinkers.run_in_order(job, partial(self._answered, enquiry, asker))
        self._entries_sent, self._worker_is_busy = len(ledger.entries), True

    def _answered(self, enquiry: Enquiry, asker: Guest | None, answer: ClubMessage | None) -> None:
        self._worker_is_busy = False
        if answer is None:  # the worker was lost, and its copy with it
            self._entries_sent = 0
        try:
            if asker:
                asker.tell(answer or self._ledger.history.answer(enquiry))
            self._ask_the_next()
        except Exception as error:  # no conversation is here to contain a bug
            self._services.console.log_bug("standings", error)


_copy_in_worker = ClubHistory()


def _answer_in_worker(
    entries_before: int, news: bytes, lists: ClubLists, enquiry: Enquiry
) -> ClubMessage | None:
    """None from a new worker, if it was taken for one that had the earlier entries."""
    if entries_before and not _copy_in_worker.games:
        return None
    _copy_in_worker.use(lists)
    for result in msgspec.msgpack.decode(news, type=list[GameResult]):
        _copy_in_worker.count(result)
    return _copy_in_worker.answer(enquiry)
