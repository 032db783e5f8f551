"""What a client may ask about standings, past games and evenings."""

from typing import Annotated

from msgspec import Meta

from carioca_engine.rules.ruleset import Rules
from carioca_protocol.wire.names import MAX_TABLE_NAME
from carioca_protocol.wire.pad_requests import PadRequest, PlayerName
from carioca_protocol.wire.parts import Tagged
from carioca_protocol.wire.standings import Amount, KeyTag
from carioca_protocol.wire.terms import GameId, TableOptions, TableSize

MAX_ROUNDS = 12
MOST_REAL_TABLES = 36

EveningId = GameId
Round = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]


class AskStandings(Tagged, frozen=True):
    this_year: bool = False
    evenings: bool = False  # the season's stars, in place of the ratings


class AskPerson(Tagged, frozen=True):
    """A person's record, by their name and tag in the standings. With no name, the sender's."""

    name: Annotated[str, Meta(max_length=MAX_TABLE_NAME)] = ""
    tag: KeyTag = ""
    this_year: bool = False


class AskEvening(Tagged, frozen=True):
    """The result of an evening, however long ago it was."""

    evening: EveningId


class AskResults(Tagged, frozen=True):
    """A page of this person's finished games and evenings, the latest first."""

    skip: Amount = 0


class OpenEvening(Tagged, frozen=True):
    """The sender is its organiser, and is signed up."""

    name: str
    rules: Rules
    size: TableSize
    rounds: Round
    options: TableOptions = TableOptions()


class SignUp(Tagged, frozen=True):
    evening: EveningId
    is_bot: bool = False  # the sender is a program, which cannot hold real cards


class Withdraw(Tagged, frozen=True):
    """From the rounds to come. The organiser may name someone else."""

    evening: EveningId
    name: str = ""


class Enrol(Tagged, frozen=True):
    """The organiser signs up someone who has no device, and so plays with real cards."""

    evening: EveningId
    name: PlayerName


class SetRealTables(Tagged, frozen=True):
    """How many tables of each round have real cards, or more if those with no device need them."""

    evening: EveningId
    tables: Annotated[int, Meta(ge=0, le=MOST_REAL_TABLES)]


class DrawRound(Tagged, frozen=True):
    evening: EveningId
    round: Round  # so that asking twice draws once


class EndEvening(Tagged, frozen=True):
    evening: EveningId


ClubQuestion = AskStandings | AskPerson | AskEvening | AskResults
_OfEvenings = OpenEvening | SignUp | Withdraw | Enrol | SetRealTables | DrawRound | EndEvening
ClubRequest = ClubQuestion | _OfEvenings | PadRequest
