"""The set-up of the table that follows a finished game: a rematch, or the rest of that game."""

import os

from msgspec import structs

from carioca_engine.late_chair import rules_for_one_more
from carioca_engine.rules.starting_scores import with_starting_scores
from carioca_protocol.log.referee import Referee
from carioca_protocol.wire.terms import GAME_ID_BYTES
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.tables import controls


def rematch_of(was: Setup, seat: int) -> Setup:
    """A new table with the same bots, run by the player of that seat. Others join as they ask."""
    setup = _like(was, [structs.replace(was.places[seat])])
    setup.rules, setup.whole_rules = with_starting_scores(was.whole_rules or was.rules, ()), None
    setup.series = was.game_id if was.waits_for_host else was.series or was.game_id
    people = [place.name for place in was.places if place.key]
    for place in was.places:
        if place.bot:
            controls.add_bot(setup, place.bot, people)
    return setup


def rest_of(was: Setup, referee: Referee) -> Setup:
    """The hands that are left of a game that has voted to add a chair, with everyone seated."""
    assert was.added_chair
    setup = _like(was, [structs.replace(place) for place in (*was.places, was.added_chair)])
    setup.rules, setup.whole_rules = rules_for_one_more(referee.sheet), was.whole_rules or was.rules
    setup.size = len(setup.places)
    # The new log will not show who retired, so the bots that they left must give up their names.
    for seat in referee.seating.once_held.values():
        if setup.places[seat].bot:
            setup.places[seat].name = controls.unused_bot_name(setup.names)
    return setup


def _like(was: Setup, places: list[SeatSetup]) -> Setup:
    return structs.replace(
        was,
        game_id=os.urandom(GAME_ID_BYTES),
        options=structs.replace(was.options, kept=False),
        creator=next(place.key for place in places if place.key),
        places=places,
        waits_for_host=False,
        prepared_by=b"",
        successor=b"",
        held_for=set(),
        added_chair=None,
        has_open_vote=False,
    )
