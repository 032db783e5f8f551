"""Any place on a server, with what the club adds to it."""

from collections.abc import Iterator

from carioca_client.presenter.club.club_dealings import ClubDealings
from carioca_client.presenter.club.organising import planning_offer, preparing_offer
from carioca_client.presenter.club.past_pages import ending_blocks
from carioca_client.presenter.club.standings_pages import (
    person_offer,
    standings_offer,
    tally_blocks,
)
from carioca_client.presenter.offers import offer
from carioca_client.presenter.places.at_scorepad import AtScorepad
from carioca_client.presenter.places.place import Place, PlaceWithExtras, Slots
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.scorepad.finding import opening_offer, pad_items
from carioca_client.presenter.seam import actions, club_actions
from carioca_client.presenter.seam.pages import Block, Buttons, Items, Offer, Page, Tone
from carioca_client.presenter.seam.scene import PlaceName, Remark
from carioca_client.session.session import Session
from carioca_protocol.wire.club_messages import Counted, Tally


class InClub(PlaceWithExtras):
    def __init__(
        self, place: Place, club: ClubDealings, session: Session, shelf: RulesShelf
    ) -> None:
        super().__init__(place)
        self._club, self._session, self._shelf = club, session, shelf
        table, own, pad = session.table, club.own_evening(), session.club.shown_pad.pad
        self._pad = pad if isinstance(place, AtScorepad) else None
        game_id = self._pad.id if self._pad else table.game_id if table else b""
        was_drawn = session.club.evening_at(game_id) is not None
        # At a table of an evening's round that has yet to start.
        self._seating = was_drawn and not self._pad and table is not None and not table.started
        # An evening takes the foreground between games, and not at a table of the player's own.
        between_games = place.name == "lobby" or (
            place.name == "game_over" and own is not None and (was_drawn or not own.evening.ended)
        )
        self._evening = own if between_games or self._seating else None

    @property
    def name(self) -> PlaceName:
        return "waiting_room" if self._seating else self._place.name

    def status(self, options: TurnOptions | None) -> Remark:
        if self._seating and (table := self._session.table):
            absent = ", ".join(seat.name for seat in table.seats if not seat.present)
            key = "club.awaiting" if absent else "club.awaiting_others"
            return Remark(self.words.say(key, names=absent))
        if self._evening and not (self._evening.evening.ended and self.name == "lobby"):
            return Remark(self._evening.status(), Tone.TURN if self.steps() else Tone.PLAIN)
        return self._place.status(options)

    def steps(self) -> list[Offer]:
        if self._evening and not self._evening.evening.ended:
            return self._evening.steps()
        return self._place.steps()

    def menu(self) -> list[Offer]:
        words, offers = self.words, self._club.menu()
        if self.name == "lobby":
            offers += [
                planning_offer(words, self._shelf, at_a_table=False),
                preparing_offer(words, self._shelf),
            ]
        elif self.name == "game_over":
            offers.append(standings_offer(words))
        elif self.table_in_charge() and not self._pad:
            offers.append(planning_offer(words, self._shelf, at_a_table=True))
        if self.name == "waiting_room" and not self._seating:
            offers.append(opening_offer(words, self._session))
        if words.front_end.takes_commands:
            offers += self._only_typed()
        return [*self._place.menu(), *offers]

    def room(self, slots: Slots) -> Page | None:
        words = self.words
        if self._seating and self._evening:
            blocks = *slots.featured, *self._evening.blocks(), *slots.closing
            return Page("waiting_room", self._evening.title, blocks)
        evening = self._evening.room_blocks() if self._evening else ()
        if self.name == "lobby":
            looking = standings_offer(words), offer(words, "results", club_actions.ShowResults())
            featured = [*evening, *self._other_evenings(), *pad_items(words, self._session)]
            slots = slots.adding(
                featured, [Buttons((opening_offer(words, self._session), *looking))]
            )
        elif self._pad:
            slots = slots.adding(evening)
        elif self.name == "game_over":
            slots = slots.adding([*self._ending(), *self._tally(), *evening])
        else:
            slots = slots.adding(
                [*self._other_evenings(), *pad_items(words, self._session), *self._tally()]
            )
        return self._place.room(slots)

    def page(self, action: actions.OpenPage) -> Page | None:
        return self._club.page(action) or self._place.page(action)

    def act(self, action: actions.Action) -> None:
        if isinstance(action, club_actions.ClubAction):
            self._club.act(action)
        else:
            self._place.act(action)

    def _only_typed(self) -> Iterator[Offer]:
        """Commands for what a touch screen reaches through another page."""
        words, own = self.words, self._club.own_evening()
        is_waiting = self.name == "waiting_room" and not self._seating  # where a host begins
        if is_waiting or self.name in ("lobby", "game_over"):
            yield standings_offer(words, this_year=True)
            yield standings_offer(words, evenings=True)
            yield standings_offer(words, this_year=True, evenings=True)
            yield person_offer(words)
        if is_waiting:
            yield standings_offer(words)
            yield offer(words, "results", club_actions.ShowResults())
        if is_waiting and own and not own.evening.ended:
            yield from own.offers()

    def _other_evenings(self) -> list[Block]:
        shown = self._evening and self._evening.evening
        in_lobby = self.name == "lobby"
        views = [view for view in self._club.evenings() if in_lobby or not view.evening.ended]
        items = tuple(view.item(not views[1:]) for view in views if view.evening is not shown)
        return [Items(items)] if items else []

    def _ending(self) -> list[Block]:
        result, counted = self.position().result, self._session.club.latest(Counted)
        if result is None:
            return []
        why_not = counted.why_not if counted and counted.game_id == result.game_id else None
        return ending_blocks(self.words, result, why_not)

    def _tally(self) -> list[Block]:
        tally, table = self._session.club.latest(Tally), self._session.table
        current = tally and table and tally.game_id == table.game_id
        return tally_blocks(self.words, tally) if tally and current else []
