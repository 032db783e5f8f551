"""Sharing out the tables, scorepads and evenings that the server lets one address open."""

from carioca_client.presenter.seam.actions import Action, ChangeSetting, CreateTable, PlayAgain
from carioca_client.presenter.seam.club_actions import (
    OpenScorepad,
    PlanEvening,
    PrepareTable,
    StartRound,
)
from carioca_client.web.guests.rates import Rate, is_far_address
from carioca_client.words.table_settings import names_option
from carioca_engine.refusal import Refusal

# These stay for weeks with nobody at them, and the server keeps only so many. If far guests could
# open them, they could leave none for the home network.
_LASTING = PlanEvening | PrepareTable | OpenScorepad
_OPENING = CreateTable | PlayAgain | StartRound | _LASTING


class Openings:
    def __init__(self) -> None:
        self._rate = Rate(each=20, together=96)  # and 24 from far away: the server allows 120

    def count(self, action: Action, address: str) -> None:
        """Refuses an action that would open more than that address's share."""
        keeps_a_table = isinstance(action, ChangeSetting) and names_option(action.setting, "kept")
        if (keeps_a_table or isinstance(action, _LASTING)) and is_far_address(address):
            raise Refusal("far_only_at_home")
        if isinstance(action, _OPENING) and not self._rate.spend(address):
            raise Refusal("web_busy")
