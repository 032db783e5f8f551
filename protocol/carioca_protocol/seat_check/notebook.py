"""What a player keeps of a game, so that a restarted client can still check the server."""

from collections import defaultdict
from collections.abc import Callable

import msgspec
from msgspec import Struct

from carioca_engine.moves import Move
from carioca_engine.refusal import Detail
from carioca_engine.rules.ruleset import MAX_HANDS
from carioca_protocol.log.finding import Finding


class _Note(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Joined(_Note, frozen=True):
    """From here on, all that the player does is noted. Notes without this one accuse nobody."""

    name: str
    before_the_start: bool


class Seen(_Note, frozen=True):
    """More of the log and of a seat's cards. The offsets make it harmless to note twice."""

    log_offset: int
    log: bytes
    seat: int
    cards_offset: int
    cards: bytes


class Rewound(_Note, frozen=True):
    """The game goes on from a history other than the one seen so far."""


class Sent(_Note, frozen=True):
    decision: int
    move: Move


class Secret(_Note, frozen=True):
    hand: int
    secret: bytes


class Asked(_Note, frozen=True):
    """A request, other than a move, that the log may come to show."""

    request: str
    count: int  # of the records seen when it was made, or of those before the one it is about
    vote: bytes = b""  # for a ballot


class Withdrawn(_Note, frozen=True):
    """A motion that the player had agreed to, and that did not pass."""

    request: str
    vote: bytes = b""


class Vouched(_Note, frozen=True):
    """Puts all that was seen on disk, before a secret or a signature is given for it."""


class Unchecked(_Note, frozen=True):
    """With no notes of that time, the player can neither vouch for these hands nor accuse."""

    hands: int


class Doubt(_Note, frozen=True):
    """Why this player signs no more of the game. In notes 1, no code meant missing notes."""

    code: str
    details: dict[str, Detail]
    hand: int | None
    move: int | None


Note = Joined | Seen | Rewound | Sent | Secret | Asked | Withdrawn | Vouched | Unchecked | Doubt
DECODER = msgspec.msgpack.Decoder(Note)


class Notebook:
    def __init__(self, keep: Callable[[Note], None] = lambda note: None) -> None:
        """`keep` stores a note. Any but `Seen` must be on disk before the next request leaves."""
        self._keep = keep
        self.joined: Joined | None = None
        self.log = bytearray()
        self.cards: defaultdict[int, bytearray] = defaultdict(bytearray)
        self.moves: set[tuple[int, Move]] = set()
        self.secrets: defaultdict[int, list[bytes]] = defaultdict(list)
        self.requests: defaultdict[str, list[int]] = defaultdict(list)
        self.ballots: dict[bytes, str] = {}  # the requests not taken back, by their vote
        self.withdrawn: set[tuple[bytes, str]] = set()
        self.vouched = False  # a secret or a signature has been given
        self.rewound = False
        self.unchecked_hands = 0
        self.alarm: Finding | None = None

    def write(self, note: Note) -> None:
        self._keep(note)
        self.recall(note)

    def raise_alarm(self, finding: Finding) -> None:
        """The first alarm stands for good."""
        if self.alarm is None:
            self.write(Doubt(finding.code, finding.details, finding.hand, finding.move))
            self.alarm = finding

    def recall(self, note: Note) -> None:
        match note:
            case Joined():
                self.joined = note
            case Seen(log_offset, log, seat, cards_offset, cards):
                self.log[log_offset : log_offset + len(log)] = log
                self.cards[seat][cards_offset : cards_offset + len(cards)] = cards
            case Rewound():
                self.log, self.rewound = bytearray(), True
                self.cards.clear()
            case Sent(decision, move):
                self.moves.add((decision, move))
            case Secret(hand, secret):
                self.secrets[hand].append(secret)
            case Asked(request, count, vote):
                self.requests[request].append(count)
                if vote:
                    self.ballots[vote] = request
                    self.withdrawn.discard((vote, request))
            case Withdrawn(request, vote):
                del self.requests[request][-1:]
                self.ballots.pop(vote, None)
                self.withdrawn.add((vote, request))
            case Vouched():
                self.vouched = True
            case Unchecked(hands):
                self.unchecked_hands = max(self.unchecked_hands, min(hands, MAX_HANDS))
            case Doubt(code=""):
                self.unchecked_hands = MAX_HANDS
            case Doubt(code, details, hand, move):
                self.alarm = Finding(code, **details)
                self.alarm.hand, self.alarm.move = hand, move
