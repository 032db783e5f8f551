"""What only the host can ask for. A person, a game or a backup is named by its id in a list."""

from carioca_client.presenter.seam.action_fields import BaseAction, GameHex, Typed
from carioca_client.presenter.seam.far_actions import FarAction


class ShowNextAddress(BaseAction, frozen=True):
    """Put another of this computer's addresses in the QR code."""


class ListPeople(BaseAction, frozen=True):
    pass


class ConsiderClaim(BaseAction, frozen=True):
    """Be asked whom the browser that shows this code is to become."""

    code: Typed


class AnswerClaim(BaseAction, frozen=True):
    """Let the browser that shows this code be that person or, with no person, turn it away."""

    code: Typed
    person: Typed = ""


class GiveLink(BaseAction, frozen=True):
    """Make a one-time link to a person's seat."""

    person: Typed


class RenamePerson(BaseAction, frozen=True):
    person: Typed
    name: Typed = ""


class MergePeople(BaseAction, frozen=True):
    """Declare that two people are one, who keeps the name of `person`."""

    person: Typed
    other: Typed


class RenewKey(BaseAction, frozen=True):
    """Give a new key to a guest whose own is lost."""

    person: Typed


class ReadGames(BaseAction, frozen=True):
    """Bring the lists of finished games, and of those who played them, up to date."""


class MarkGame(BaseAction, frozen=True):
    game: GameHex
    counts: bool


class PlayOnComputer(BaseAction, frozen=True):
    """Bring the host's cards back from their phone to this computer's browser."""


class FindBackups(BaseAction, frozen=True):
    pass


class MakeBackup(BaseAction, frozen=True):
    place: Typed


class RestoreBackup(BaseAction, frozen=True):
    backup: Typed


class StopHosting(BaseAction, frozen=True):
    pass


_AboutClaims = ConsiderClaim | AnswerClaim
_AboutPeople = ListPeople | GiveLink | RenamePerson | MergePeople | RenewKey
_AboutGames = ReadGames | MarkGame
_AboutBackups = FindBackups | MakeBackup | RestoreBackup
_AboutThisComputer = ShowNextAddress | PlayOnComputer | StopHosting

HostAction = (
    FarAction | _AboutClaims | _AboutPeople | _AboutGames | _AboutBackups | _AboutThisComputer
)
