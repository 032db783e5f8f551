"""The server's side of a game: makes each record as it falls due, and signs."""

from collections.abc import Callable, Mapping

from msgspec import Struct, structs

from carioca_engine.hand import Hand
from carioca_protocol.keys import SigningKey, labelled
from carioca_protocol.log import records
from carioca_protocol.log.fair_deal import SERVER, commitment
from carioca_protocol.log.records import (
    Record,
    decode_record,
    encode_record,
    in_version,
    open_log,
)
from carioca_protocol.log.referee import Due, Referee

# Told each new record and its bytes, with the cards that it shows to single seats.
Announce = Callable[[Record, bytes, Mapping[int, bytes]], None]


class Secrets(Struct, frozen=True, array_like=True):
    """What deals the hand in play. `seats` is empty until the players have sent theirs.

    Release 0.2.0 stored a third item, which is passed over when it is read.
    """

    server: bytes
    seats: tuple[bytes | None, ...] = ()


class Dealer:
    def __init__(
        self, referee: Referee, key: SigningKey, announce: Announce, secrets: Secrets | None = None
    ) -> None:
        self.referee = referee
        self.secrets = secrets
        self._key = key
        self._announce = announce

    @classmethod
    def resume(
        cls, log: bytes, key: SigningKey, announce: Announce, secrets: Secrets | None
    ) -> "Dealer":
        """Carry on from a log that this dealer wrote."""
        header, stored = open_log(log)
        referee = Referee(header, trusted=True)
        raws = list(stored)
        decoded = [decode_record(raw, header.version) for raw in raws]
        # Knowing each hand's secrets from its deal on spares playing it twice.
        ends = (record for record in decoded if isinstance(record, records.HandEnd))
        revealed = (Secrets(end.server_secret, end.secrets) for end in ends)
        for record, raw in zip(decoded, raws, strict=True):
            referee.accept(record, raw)
            if isinstance(record, records.Deal):
                known = next(revealed, secrets) or Secrets(b"")
                referee.open_cards(known.server, known.seats)
        return cls(referee, key, announce, secrets)

    @property
    def hand(self) -> Hand:
        """The hand in play."""
        cards = self.referee.hands[-1].cards
        assert cards
        return cards

    def shown_to(self, seat: int) -> bytes:
        """Every card that the seat was dealt or drew in this game, in order."""
        in_play = self.referee.due in (Due.MOVE, Due.HAND_END)
        return bytes(self.referee.shown[seat] + (self.hand.shown[seat] if in_play else b""))

    def commit(self, secret: bytes, commitments: Mapping[int, bytes]) -> None:
        referee = self.referee
        self.secrets = Secrets(secret)
        own = commitment(referee.next_hand_id, SERVER, referee.header.server_key, secret)
        self.append(records.Commitments(own, self._by_seat(commitments)))

    def deal(self, revealed: Mapping[int, bytes]) -> None:
        """Deal from the server's secret and these, each of which must keep its commitment."""
        assert self.secrets
        referee = self.referee
        self.secrets = secrets = structs.replace(self.secrets, seats=self._by_seat(revealed))
        hand = referee.hands[-1]
        dealt = hand.dealt_from(secrets.server, secrets.seats)
        record = in_version(
            referee.version, hand.deal_record(tuple(sorted(revealed)), dealt.public)
        )
        raw = encode_record(record, referee.version)
        referee.accept(record, raw)
        referee.open_cards(secrets.server, secrets.seats, dealt)
        self._announce(record, raw, dict(enumerate(map(bytes, self.hand.shown))))

    def append(self, record: Record) -> None:
        """Add a record, then the hand's end and the signature if it makes them due."""
        referee = self.referee
        record = in_version(referee.version, record)
        raw = encode_record(record, referee.version)
        drawers = referee.accept(record, raw)
        shown = {}
        for seat in drawers:
            shown[seat] = bytes(self.hand.shown[seat][-drawers.count(seat) :])
        self._announce(record, raw, shown)
        if referee.due is not Due.MOVE:
            self._wind_up()

    def close(self) -> None:
        self.append(records.Closing(self.referee.unsigned()))

    def _wind_up(self) -> None:
        referee = self.referee
        if referee.due is Due.HAND_END:
            assert self.secrets
            result = self.hand.result() if self.hand.public.ending else None
            scores, winner = (result.scores, result.winner) if result else ((), None)
            self.append(records.HandEnd(self.secrets.server, self.secrets.seats, scores, winner))
        elif referee.due is Due.HEAD:
            self.append(records.Head(self._key.sign(labelled("head", referee.chain()))))
        elif referee.due is Due.SEAL:
            self.append(records.Seal(self._key.sign(labelled("seal", referee.chain()))))

    def _by_seat(self, values: Mapping[int, bytes]) -> tuple[bytes | None, ...]:
        return tuple(map(values.get, range(len(self.referee.seats))))
