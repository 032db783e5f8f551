"""What people sign to end a hand or a game, to retire, or to pass a seat on."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from carioca_protocol.keys import labelled
from carioca_protocol.log.fair_deal import hand_id
from carioca_protocol.log.records import Decision, GameVoted, HandVoted, Retired, Seat, SeatVoted
from carioca_protocol.wire.terms import CHAIR_MARK, Motion


class Matter(NamedTuple):
    """What is being decided."""

    vote: bytes  # empty in log 1, whose decisions are not signed
    motion: Literal["end_hand", "end_game", "pass_seat", "retire"]
    seat: int | None = None  # only for `pass_seat`
    newcomer: str = ""  # for that seat, or for a chair that is added
    newcomer_key: bytes = b""

    @classmethod
    def moved(
        cls, vote: bytes, motion: Motion, seat: int | None, newcomer: str, key: bytes
    ) -> "Matter":
        """To add a chair is to end this game, and play the hands that are left as another."""
        return cls(vote, "end_game" if motion == "add_chair" else motion, seat, newcomer, key)

    @property
    def adds_a_chair(self) -> bool:
        return self.motion == "end_game" and self.vote.startswith(CHAIR_MARK)

    def message(self, game: bytes, hands_scored: int) -> bytes:
        if self.seat is None:
            return labelled(self.motion, hand_id(game, hands_scored), self.vote)
        # A seat passes only at the next deal, so these ballots outlast the hand.
        newcomer = self.newcomer_key + self.newcomer.encode()
        return labelled(self.motion, game, self.vote, bytes([self.seat]), newcomer)


def matter_of(record: Decision) -> Matter:
    vote = record.consent.vote if record.consent else b""
    if isinstance(record, SeatVoted):
        newcomer = record.newcomer
        return Matter(vote, "pass_seat", record.seat, newcomer.name, newcomer.key or b"")
    if isinstance(record, Retired):
        return Matter(vote, "retire")
    return Matter(vote, "end_hand" if isinstance(record, HandVoted) else "end_game")


def ends_for_a_chair(record: Decision) -> bool:
    """Whether the game was ended only to go on with one more player."""
    return isinstance(record, GameVoted) and matter_of(record).adds_a_chair


def signers(record: Decision, seats: Sequence[Seat]) -> list[bytes | None]:
    """The keys that must have signed it, in the order of its signatures."""
    if isinstance(record, Retired):
        return [seats[record.seat].key]
    keys = [seats[voter].key for voter in record.voters]
    return [*keys, record.newcomer.key] if isinstance(record, SeatVoted) else keys
