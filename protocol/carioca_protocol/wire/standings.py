"""Standings and results as they are sent and shown."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta

from carioca_engine.contracts import MAX_CODE_LENGTH, read_contract
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.parts import Named, Part, check_names

FIRST_PLACE_STARS = 12  # the last place gets none, and the rest are evenly between
GAMES_TO_BE_RANKED = 5  # with fewer, a person is provisional
RECENT_GAMES = 10
RIVALS_LISTED = 200

Amount = Annotated[int, Meta(ge=0, le=10**9)]
Total = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Average = Annotated[float, Meta(ge=-(10**6), le=10**6)]
Percentage = Annotated[int, Meta(ge=0, le=100)]
KeyTag = Annotated[str, Meta(pattern=r"\A[A-Z2-7]{0,4}\Z")]  # a fingerprint's start

WhyNotCounted = Literal[
    "continued",
    "no_hands",
    "friendly",
    "real_cards",
    "scores_carried",
    "alone",
    "too_short",
    "seat_passed",
]


class TieBreak(IntEnum):
    """What separates two people with as many stars, in the order that they are tried."""

    EVENINGS_WON = 1
    WINS = 2
    POINTS_A_HAND = 3


class Placing(Named, frozen=True):
    place: Amount
    total: Total | None  # their seat's, or None if they retired
    successor: str = ""  # the last person to take their seat

    def __post_init__(self) -> None:
        check_names(self.name, self.successor or self.name)

    @property
    def won(self) -> bool:
        return self.place == 1


class StandingsLine(Named, frozen=True):
    """A person's, or with rank 0, that of all the bots whose level is its name."""

    rank: Amount
    tag: KeyTag  # only if a name is shared
    mine: bool  # the receiver's own
    games: Amount
    wins: Amount
    average_place: Average | None
    points_a_hand: Average | None
    rating: Total | None
    stars: Amount
    unconfirmed: Amount
    margin: Amount | None = None  # of the rating
    provisional: bool = False
    evenings: Amount = 0
    evenings_won: Amount = 0
    tie_break: TieBreak | None = None  # what puts them ahead of the next, who has as many stars


class StandingsTable(Part, frozen=True):
    games: Amount = 0
    unconfirmed: Amount = 0
    people: tuple[StandingsLine, ...] = ()
    bots: tuple[StandingsLine, ...] = ()
    unlisted: Amount = 0  # people
    real_cards: Amount = 0  # games
    lead_is_real: Percentage | None = None  # the chance that the first is stronger than the second


class ContractRecord(Part, frozen=True):
    code: Annotated[str, Meta(max_length=MAX_CODE_LENGTH)]
    hands: Amount
    rivals_beaten: Percentage  # on average, in one of those hands

    def __post_init__(self) -> None:
        try:
            read_contract(self.code)
        except Refusal:
            raise ValueError("no such contract") from None


class RivalRecord(Named, frozen=True):
    games: Amount
    ahead: Amount  # how often the person finished ahead of this rival
    behind: Amount


class PersonRecord(Part, frozen=True):
    recent_places: Annotated[tuple[Amount, ...], Meta(max_length=RECENT_GAMES)]  # the latest last
    contracts: tuple[ContractRecord, ...]  # their best first
    rivals: tuple[RivalRecord, ...]  # the most often met first
