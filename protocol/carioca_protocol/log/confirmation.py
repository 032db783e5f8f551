"""How much of a game its people have confirmed, and how much is only the server's word."""

from typing import NamedTuple

from carioca_protocol.log.logged_hand import LoggedHand
from carioca_protocol.log.records import Decision, Retired, Seat
from carioca_protocol.log.referee import Decided, Referee


class Player(NamedTuple):
    """Someone who held a seat, and the hands in which they did."""

    seat: int
    holder: Seat
    hands: tuple[int, ...]
    unconfirmed: tuple[int, ...]  # those that a person has not countersigned


class UnsignedDecision(NamedTuple):
    """A vote or a retirement that lacks the signature of someone whom it concerns."""

    record: Decision
    hand: int  # from 1
    names: tuple[str, ...]


def is_confirmed(referee: Referee) -> bool:
    """Whether the people vouch for all that affects the result, as far as the server has signed."""
    people = [player for player in players_of(referee) if player.holder.key]
    return (
        bool(people)
        and not any(person.unconfirmed for person in people)
        and all(_is_a_confirmed_deal(referee, hand) for hand in _signed_hands(referee))
        and not unsigned_decisions(referee)
    )


def players_of(referee: Referee) -> list[Player]:
    players = []
    for seat, first in enumerate(referee.header.seats):
        played: dict[Seat, dict[int, None]] = {first: {}}
        for hand in _signed_hands(referee):
            for holder in hand.holders[seat]:
                played.setdefault(holder, {})[hand.number + 1] = None
        for holder, hands in played.items():
            vouched = referee.vouched.get((seat, holder.key), set())
            unconfirmed = tuple(hand for hand in hands if holder.key and hand not in vouched)
            players.append(Player(seat, holder, tuple(hands), unconfirmed))
    return players


def unsigned_decisions(referee: Referee) -> list[UnsignedDecision]:
    return [
        UnsignedDecision(decided.record, decided.hand, names)
        for decided in referee.decided
        if (names := _not_signed_by(referee, decided))
    ]


def left_out_of_the_deal(referee: Referee, hand: LoggedHand) -> tuple[str, ...]:
    """The people with no secret in a hand's shuffle, unless they accepted it afterwards.

    Nobody can accept that their promised secret went unused, since that gives the server a
    choice of decks against every player.
    """

    def is_left_out(seat: int, key: bytes) -> bool:
        accepted = referee.last_accepted.get((seat, key), 0) > hand.number
        is_excused = accepted and not hand.promised_a_secret(seat, key)
        return not (hand.gave_a_secret(seat, key) or is_excused)

    return tuple(
        holder.name
        for seat, holders in enumerate(hand.holders)
        for holder in dict.fromkeys(holders)
        if holder.key and is_left_out(seat, holder.key)
    )


def _not_signed_by(referee: Referee, decided: Decided) -> tuple[str, ...]:
    record = decided.record
    concerned: tuple[int, ...]
    named: tuple[int, ...]
    if isinstance(record, Retired):
        concerned = named = (record.seat,)
    else:
        concerned, named = decided.electors, record.voters

    def signed(seat: int) -> bool:
        signer = seat, decided.seats[seat].key
        if seat not in named:
            return referee.last_accepted.get(signer, 0) > decided.heads
        # In log 1 it takes a later countersignature to show that they had agreed.
        return record.consent is not None or referee.last_signed.get(signer, 0) > decided.heads

    return tuple(decided.seats[seat].name for seat in concerned if not signed(seat))


def _signed_hands(referee: Referee) -> list[LoggedHand]:
    return [hand for hand in referee.hands[: referee.signed_hands] if hand.deal]


def _is_a_confirmed_deal(referee: Referee, hand: LoggedHand) -> bool:
    assert hand.deal
    return bool(hand.deal.contributors) and not left_out_of_the_deal(referee, hand)
