"""Reviewing a log: each move is judged from its player's view, and credited to that player."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from carioca_engine.hand import Hand
from carioca_engine.moves import Pass
from carioca_engine.public import Step
from carioca_engine.review.assessment import Assessment
from carioca_engine.review.deals import DealLuck, UsualDeal, luck_of, usual_deal
from carioca_engine.review.judging import judge
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_protocol.log.audit import Audit, seats_at
from carioca_protocol.log.logged_hand import LoggedHand
from carioca_protocol.log.records import Seat
from carioca_protocol.system.workers import shared_out, workers_are_forked

WORST_SHOWN = 3  # of the certain mistakes, and as many matters of judgement
_MOVES_WORTH_FORKS = 600  # the usual game has about 900
_MOVES_WORTH_NEW_PROCESSES = 2000

_Who = tuple[int, str, bytes | None, str | None]  # a seat, and its holder's name, key and level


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

    def add(self, later: "PlayerReview") -> None:
        self.decisions += later.decisions
        self.stand_in_moves += later.stand_in_moves
        self.mistakes += later.mistakes
        self.dealt += later.dealt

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


class _PlayedHand(NamedTuple):
    """What the review needs of a logged hand, in a form that can be sent to another process."""

    number: int  # from 1
    deal: Callable[[], Hand]
    history: list[Step]
    stand_in_moves: Container[int]
    holders: list[Sequence[Seat]]  # of each seat, after each number of moves

    @classmethod
    def of(cls, audit: Audit, hand: LoggedHand) -> "_PlayedHand":
        assert hand.secrets
        assert hand.public
        history = hand.public.history
        holders = [seats_at(hand, moves, audit.incidents) for moves in range(len(history) + 1)]
        deal = hand.dealing(*hand.secrets)
        return cls(hand.number + 1, deal, history, hand.stand_in_moves, holders)


class GameReview:
    """The review of some seats, a hand at a time. Shared among `cores`, it starts at once."""

    def __init__(self, audit: Audit, seats: Container[int], cores: int = 1) -> None:
        hands = [_PlayedHand.of(audit, hand) for hand in reviewed_hands(audit)]
        if cores > 1 and not _is_worth_sharing(sum(len(hand.history) for hand in hands)):
            cores = 1
        # The longest hands go first, so that no core is left with one while the others wait.
        hands.sort(key=lambda hand: len(hand.history), reverse=True)
        reviews = shared_out(partial(_review_hand, seats), hands, cores)
        self._by_hand = zip((hand.number for hand in hands), reviews, strict=True)

    @cached_property
    def players(self) -> list[PlayerReview]:
        """Everyone who played in those seats, in the order of the seats."""
        whole: dict[_Who, PlayerReview] = {}
        for _, parts in sorted(self._by_hand):
            for part in parts:
                who = _who(part.seat, part.holder)
                whole.setdefault(who, PlayerReview(part.seat, part.holder)).add(part)
        return sorted(whole.values(), key=lambda review: review.seat)


def review_game(audit: Audit, seat: int | None = None, cores: int = 1) -> list[PlayerReview]:
    """A review for everyone who played, or who played in this seat."""
    return GameReview(audit, range(MAX_PLAYERS) if seat is None else [seat], cores).players


def _is_worth_sharing(moves: int) -> bool:
    if moves < _MOVES_WORTH_FORKS:
        return False
    return moves >= _MOVES_WORTH_NEW_PROCESSES or workers_are_forked()


def _review_hand(seats: Container[int], hand: _PlayedHand) -> list[PlayerReview]:
    reviews: dict[_Who, PlayerReview] = {}

    def review_of(seat: int, moves: int) -> PlayerReview:
        holder = hand.holders[moves][seat]
        return reviews.setdefault(_who(seat, holder), PlayerReview(seat, holder))

    cards = hand.deal()
    usual = usual_deal(cards.views[0])
    for view in cards.views:
        if view.seat in seats:
            review_of(view.seat, 0).dealt.append((view.missing(view.cards), usual))
    for index, (mover, move, _) in enumerate(hand.history):
        # The log has no answers to an offer, only that nobody bought, so no pass is judged.
        if mover in seats and not isinstance(move, Pass):
            review = review_of(mover, index)
            if index in hand.stand_in_moves:
                review.stand_in_moves += 1
            else:
                review.decisions += 1
                if (assessment := judge(cards.views[mover], move)).fault:
                    mistake = Mistake(hand.number, index + 1, mover, review.name, assessment)
                    review.mistakes.append(mistake)
        cards.play(mover, move)
    return list(reviews.values())


def _who(seat: int, holder: Seat) -> _Who:
    return seat, holder.name, holder.key, holder.bot


def reviewed_hands(audit: Audit) -> Iterator[LoggedHand]:
    """Those that passed the audit, that the server signed, and whose cards the log shows."""
    if referee := audit.referee:
        yield from (hand for hand in referee.hands[: referee.signed_hands] if hand.secrets)
