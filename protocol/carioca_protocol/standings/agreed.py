"""A game's result on the word of everyone in it, without replaying its moves.

A player's program checks each move before it countersigns. So to sign false scores takes the
server and all the players together, who could as well stage a legal game with those scores.
A game of bots alone is the server's to stage in any case, and counts as unconfirmed.
"""

from collections.abc import Sequence

from carioca_engine.sheet import Ending, HandResult, ScoreSheet
from carioca_protocol.keys import is_signed, labelled
from carioca_protocol.log import records
from carioca_protocol.log.histories import SignedHistory
from carioca_protocol.log.records import Countersigned, HandEnd, decode_record
from carioca_protocol.log.referee import Referee
from carioca_protocol.log.split_log import SplitLog
from carioca_protocol.standings.results import GameResult, result_from

_MOST_POINTS = 10_000  # for a hand, on anyone's word


def agreed_result(split: SplitLog, history: SignedHistory) -> GameResult | None:
    """None unless it was played to its end with no vote, and any people shuffled and signed.

    The seal in `history` must be the log's last record. Refuses what cannot be read.
    """
    header, referee = split.header, Referee(split.header)
    people = tuple(referee.people())
    listed = [decode_record(raw) for raw in split.items if raw[1] != records.MOVE_TAG]
    ends = [record for record in listed if isinstance(record, HandEnd)]
    is_plain = (
        len(ends) == header.rules.hand_count == len(history.heads) - 1
        and all(_is_in_bounds(end, len(header.seats)) for end in ends)
        and all(it.contributors == people for it in listed if isinstance(it, records.Deal))
        and not any(isinstance(record, records.Decision) for record in listed)
    )
    if not (is_plain and _all_signed(referee, history.heads[-2], split.items)):
        return None
    sheet = ScoreSheet(header.rules, len(header.seats), tuple(map(_as_result, ends)))
    return result_from(header, sheet, [header.seats] * len(ends), confirmed=bool(people))


def _all_signed(referee: Referee, last_head: bytes, items: Sequence[bytes]) -> bool:
    """Whether it ends with that head, each person's signature of the whole game, and the seal.

    Only the server has signed these records, so each is checked as the audit would.
    """
    people = referee.people()
    if len(items) < len(people) + 3:
        return False
    head, *signed, closing, _ = map(decode_record, items[-len(people) - 3 :])
    referee.head = last_head
    signers = [
        record.seat
        for record in signed
        if isinstance(record, Countersigned)
        and records.format_of(record) == referee.format
        and record.seat in people
        and not record.after
        and referee.is_countersignature(record)
    ]
    return (
        isinstance(head, records.Head)
        and is_signed(referee.header.server_key, head.signature, labelled("head", last_head))
        and sorted(signers) == people
        and closing == records.Closing(())
    )


def _is_in_bounds(end: HandEnd, seats: int) -> bool:
    return len(end.scores) == seats and all(abs(score) <= _MOST_POINTS for score in end.scores)


def _as_result(end: HandEnd) -> HandResult:
    """With only what the standings read."""
    return HandResult(Ending.OUT, end.winner, None, leftovers=(), scores=end.scores, bonus=0)
