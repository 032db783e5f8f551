"""The computer's screen, while the host plays from a phone: it shows tables, and sits at none."""

from carioca_client.presenter.places.place import PlaceWithExtras
from carioca_client.presenter.seam import actions, club_actions
from carioca_client.presenter.seam.pages import Offer
from carioca_engine.refusal import Refusal

_TAKING_A_SEAT = (
    actions.CreateTable,
    actions.ProposeMotion,
    actions.PlayAgain,
    club_actions.JoinEvening,
)


class OnlyWatching(PlaceWithExtras):
    def steps(self) -> list[Offer]:
        return [offer for offer in self._place.steps() if not _takes_a_seat(offer.action)]

    def menu(self) -> list[Offer]:
        return [offer for offer in self._place.menu() if not _takes_a_seat(offer.action)]

    def act(self, action: actions.Action) -> None:
        if _takes_a_seat(action):
            raise Refusal("host_screen_only_watches")
        self._place.act(action)


def _takes_a_seat(action: actions.Action) -> bool:
    is_joining = isinstance(action, actions.JoinTable) and not action.watch
    return is_joining or isinstance(action, _TAKING_A_SEAT)
