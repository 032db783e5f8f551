"""Whom a game is waiting for, how long it will wait, and asking it to wait longer."""

from collections.abc import Iterable

from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import WaitForPlayer
from carioca_client.presenter.seam.pages import Offer
from carioca_client.presenter.seam.scene import Countdown
from carioca_client.session.session import Session
from carioca_client.words.narration import listed
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.spelling import quoted
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import SeatInfo, TableInfo


class Waits:
    def __init__(self, words: Words, session: Session, table: TableInfo) -> None:
        self._words, self._session, self._table = words, session, table
        others = [seat for index, seat in enumerate(table.seats) if index != table.seat]
        self.absent = [seat for seat in others if seat.is_absent]
        self.in_grace = [seat for seat in self.absent if seat.grace_left is not None]

    def names(self, seats: Iterable[SeatInfo]) -> str:
        return listed(self._words, (seat.name for seat in seats))

    def notes(self) -> dict[int, str]:
        """A word for each absent seat. Phones sleep all evening, so that alone gets no mark."""
        notes = {}
        for index, seat in enumerate(self._table.seats):
            if seat in self.absent and seat.stand_in:
                notes[index] = self._words.say("rooms.seat_stand_in")
            elif seat in self.absent and not seat.present:
                notes[index] = self._words.say("rooms.seat_away")
            elif seat in self.in_grace:
                notes[index] = self._words.say("status.seat_asleep")
        return notes

    def countdowns(self) -> list[Countdown]:
        stay, table = self._session.where.stay, self._table
        seats = (index for index, seat in enumerate(table.seats) if seat in self.in_grace)
        return [
            Countdown(left, max(table.options.grace, table.seats[seat].grace_left or 1))
            for seat in seats
            if stay and (left := stay.seconds_to_stand_in(seat)) is not None
        ]

    def steps(self) -> list[Offer]:
        """One button, which waits for everyone whose grace is running."""
        label = self._words.say("offers.wait_longer")
        return [Offer("wait", label, WaitForPlayer(""))] if self.in_grace else []

    def menu(self) -> list[Offer]:
        """An offer for each stand-in: to stop it, and wait for its player again."""
        names = [seat.name for seat in self.absent if seat.stand_in]
        return [offer(self._words, "wait", WaitForPlayer(name), name) for name in names]

    def wait_longer(self, action: WaitForPlayer) -> None:
        seats = self._table.seats
        chosen = [it for it in seats if it.name == action.name] if action.name else self.in_grace
        if action.name and not chosen:
            raise Refusal("nobody_named", text=quoted(action.name))
        for seat in chosen:
            self._session.send(requests.WaitLonger(seats.index(seat)))
