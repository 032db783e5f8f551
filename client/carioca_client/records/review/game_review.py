"""Reviewing a log: each move is judged from its player's view, and credited to that player."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from carioca_engine.moves import Pass
from carioca_engine.review.assessment import Assessment
from carioca_engine.review.deals import DealLuck, UsualDeal, luck_of, usual_deal
from carioca_engine.review.judging import judge
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_protocol.log.audit import Audit, seats_at
from carioca_protocol.log.logged_hand import LoggedHand
from carioca_protocol.log.records import Seat

WORST_SHOWN = 3  # of the certain mistakes, and as many matters of judgement


class Mistake(NamedTuple):
    hand: int  # from 1
    move: int  # from 1, within the hand
    seat: int
    name: str
    assessment: Assessment


@dataclass
class PlayerReview:
    """Of one person or bot, for as long as they held one seat."""

    seat: int
    holder: Seat
    decisions: int = 0  # moves of their own
    stand_in_moves: int = 0  # made for them, and not judged
    mistakes: list[Mistake] = field(default_factory=list)  # in the order of play
    dealt: list[tuple[int, UsualDeal]] = field(default_factory=list)  # cards missing in each deal

    @property
    def name(self) -> str:
        return self.holder.name

    @property
    def is_bot(self) -> bool:
        return self.holder.bot is not None

    @property
    def total_cost(self) -> float:
        return sum(mistake.assessment.cost for mistake in self.mistakes)

    @property
    def deals(self) -> DealLuck | None:
        """None for someone who only finished a hand that was dealt to another."""
        return luck_of(self.dealt) if self.dealt else None

    @property
    def worst(self) -> list[Mistake]:
        """The dearest certain mistakes, then the dearest others. A fault counts once a hand."""
        dearest = {}
        for mistake in sorted(self.mistakes, key=lambda it: it.assessment.cost):
            dearest[mistake.hand, mistake.assessment.fault] = mistake
        ranked = sorted(dearest.values(), key=lambda it: -it.assessment.cost)
        certain = [mistake for mistake in ranked if mistake.assessment.certain]
        others = [mistake for mistake in ranked if not mistake.assessment.certain]
        return certain[:WORST_SHOWN] + others[:WORST_SHOWN]


def review_game(audit: Audit, seat: int | None = None) -> list[PlayerReview]:
    """A review for everyone who played, or who played in this seat, in the order of the seats."""
    return review_seats(audit, range(MAX_PLAYERS) if seat is None else [seat])


def review_seats(audit: Audit, seats: Container[int]) -> list[PlayerReview]:
    reviews: dict[tuple[int, str, bytes | None, str | None], PlayerReview] = {}

    def review_of(hand: LoggedHand, moves: int, seat: int) -> PlayerReview:
        holder = seats_at(hand, moves, audit.incidents)[seat]
        who = seat, holder.name, holder.key, holder.bot
        return reviews.setdefault(who, PlayerReview(seat, holder))

    for hand in reviewed_hands(audit):
        assert hand.secrets
        assert hand.public
        cards = hand.dealt_from(*hand.secrets)
        usual = usual_deal(cards.views[0])
        for view in cards.views:
            if view.seat in seats:
                review_of(hand, 0, view.seat).dealt.append((view.missing(view.cards), usual))
        for index, (mover, move, _) in enumerate(hand.public.history):
            # The log has no answers to an offer, only that nobody bought, so no pass is judged.
            if mover in seats and not isinstance(move, Pass):
                review, view = review_of(hand, index, mover), cards.views[mover]
                if index in hand.stand_in_moves:
                    review.stand_in_moves += 1
                else:
                    review.decisions += 1
                    if (assessment := judge(view, move)).fault:
                        mistake = Mistake(
                            hand.number + 1, index + 1, mover, review.name, assessment
                        )
                        review.mistakes.append(mistake)
            cards.play(mover, move)
    return sorted(reviews.values(), key=lambda review: review.seat)


def reviewed_hands(audit: Audit) -> Iterator[LoggedHand]:
    """Those that passed the audit, that the server signed, and whose cards the log shows."""
    if referee := audit.referee:
        yield from (hand for hand in referee.hands[: referee.signed_hands] if hand.secrets)
