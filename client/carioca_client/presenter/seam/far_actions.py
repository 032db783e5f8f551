"""What the host can ask, and is shown, about guests who cannot come in the usual way."""

from enum import StrEnum, auto

from msgspec import Struct

from carioca_client.presenter.seam.action_fields import BaseAction, Typed

FAR_DETAILS = "far"  # the name of the `FarView` among the details of the host's desk


class SetPublicAddress(BaseAction, frozen=True):
    address: Typed = ""


class CloseToFarGuests(BaseAction, frozen=True):
    pass


class CheckPublicAddress(BaseAction, frozen=True):
    pass


class ReplaceInvitation(BaseAction, frozen=True):
    pass


class RemoveFarGuest(BaseAction, frozen=True):
    person: Typed


class AllowUnencrypted(BaseAction, frozen=True):
    """Make a link that lets one phone, which cannot pass the warning, play on the plain port."""


_AboutTheAddress = SetPublicAddress | CloseToFarGuests | CheckPublicAddress
FarAction = _AboutTheAddress | ReplaceInvitation | RemoveFarGuest | AllowUnencrypted


class Reach(StrEnum):
    """Where the public address led, when it was last tried."""

    UNTRIED = auto()
    HERE = auto()
    PORT_TAKEN = auto()  # the gateway could not open the port that the proxy should call
    UNKNOWN_NAME = auto()
    NO_ANSWER = auto()
    BAD_CERTIFICATE = auto()
    STOPS_SHORT = auto()  # at a proxy, which found nobody behind it
    ELSEWHERE = auto()


class FarView(Struct, frozen=True):
    port: int  # on loopback, for the tunnel or proxy
    address: str = ""
    invitation: str = ""
    reach: Reach = Reach.UNTRIED
    guests: tuple[str, ...] = ()  # the ids of those who have been admitted
