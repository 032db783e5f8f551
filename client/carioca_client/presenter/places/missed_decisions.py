"""Asking a player who is back whether they accept the deals and votes that they missed."""

from collections import defaultdict
from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.session.session import Session
from carioca_client.words.narration import listed
from carioca_protocol.log import records

_KINDS = {
    records.Deal: "news.missed_deal",
    records.SeatVoted: "news.missed_seat_vote",
    records.HandVoted: "news.missed_hand_vote",
}


def ask_about_missed_decisions(dialogue: Dialogue, session: Session) -> None:
    """The question waits for any other, and comes back until it has been answered."""
    game, words = session.game, dialogue.words
    if dialogue.question or not (game and session.ready and (missed := game.missed)):
        return
    hands: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for each in missed:
        hands[_KINDS[type(each.record)]][str(game.table.hands_before + each.hand)] = None
    what = [
        words.say(kind, count=len(numbers), hands=listed(words, list(numbers)))
        for kind, numbers in hands.items()
    ]
    dialogue.confirm(
        words.say("news.accept_missed", what=listed(words, what)),
        partial(game.answer_for, missed, agree=True),
        on_no=partial(game.answer_for, missed, agree=False),
    )


def is_asked_about_this_deal(session: Session) -> bool:
    game = session.game
    deal = game.referee.hands[-1].deal if game and game.referee else None
    return game is not None and any(each.record is deal for each in game.missed)
