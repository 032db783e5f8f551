"""Logs that a holder of the server's key could write to keep an audit busy."""

from random import Random

from carioca_engine.moves import DRAW, PASS, Discard
from carioca_protocol.log import records
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.records import MAX_LOG_BYTES, Played, encode_record
from carioca_protocol.log.referee import MOST_PAUSES, Due, Referee
from carioca_protocol.log.seating import MOST_SEAT_CHANGES
from tests.support.signed_games import SERVER_KEY, new_header, person, rules_with, with_consent

NAMES = ("Norte", "Sur", "Este", "Oeste", "Alto", "Bajo", "Centro", "Costa")
PAUSE = encode_record(records.Paused(0)) + encode_record(records.Resumed(1))


def _dealer(hands, turns):
    rules = rules_with(
        hands=["Ere"] * hands, decks=6, buys="any", max_turns=turns, max_reshuffles=50, deal=12
    )
    header = new_header(rules, map(person, NAMES), Random(1))
    return Dealer(Referee(header, trusted=True), SERVER_KEY, lambda *event: None)


def _change_seats(dealer, times):
    """Each vote takes eight signatures to check."""
    for number in range(times):
        vote = records.SeatVoted(tuple(range(7)), 7, person(NAMES[7]))
        dealer.append(with_consent(dealer.referee, vote, number.to_bytes(8)))


def _play(dealer, pauses):
    """The most moves that a turn can take without shedding a card, and pauses before each."""
    referee = dealer.referee
    while referee.due is Due.COMMITMENTS:
        dealer.commit(bytes(32), {})
        dealer.deal({})
        while referee.due is Due.MOVE:
            seat = referee.public.turn
            cards = dealer.hand.views[seat].cards
            move = PASS if referee.public.buyers else Discard(cards[0]) if cards[12:] else DRAW
            referee.log += PAUSE * pauses
            dealer.append(Played(seat, move))
    dealer.close()
    return bytes(referee.log)


def only_pauses(size=MAX_LOG_BYTES):
    dealer = _dealer(hands=1, turns=10)
    dealer.referee.log += PAUSE * ((size - 5000) // len(PAUSE))
    return _play(dealer, pauses=0)


def only_junk():
    """The shortest things that look like records."""
    start = bytes(_dealer(hands=1, turns=10).referee.log)
    return start + b"\x91\x00" * ((MAX_LOG_BYTES - len(start)) // 2)


def everything(hands=30, turns=5000, pauses=0):
    """As many moves, votes and pauses as are allowed, or else so many pauses before each move."""
    dealer = _dealer(hands, turns)
    _change_seats(dealer, MOST_SEAT_CHANGES)
    dealer.referee.log += b"" if pauses else PAUSE * MOST_PAUSES
    return _play(dealer, pauses)
