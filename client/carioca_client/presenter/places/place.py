"""What every place where a player can be tells the presenter."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import Action, OpenPage
from carioca_client.presenter.seam.pages import Block, Offer, Page
from carioca_client.presenter.seam.scene import Countdown, PlaceName, Remark
from carioca_client.words.wording import Words
from carioca_engine.moves import Move
from carioca_engine.refusal import Refusal
from carioca_protocol.wire.messages import TableInfo


class Slots(NamedTuple):
    """Blocks that others add to a room. The room decides where each slot goes."""

    featured: tuple[Block, ...] = ()  # to be seen early: after the greeting, or after a result
    closing: tuple[Block, ...] = ()

    def adding(self, featured: Iterable[Block] = (), closing: Iterable[Block] = ()) -> "Slots":
        return Slots((*self.featured, *featured), (*closing, *self.closing))


class Place(ABC):
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue

    @property
    def words(self) -> Words:
        return self.dialogue.words

    @property
    @abstractmethod
    def name(self) -> PlaceName: ...

    @abstractmethod
    def status(self, options: TurnOptions | None) -> Remark:
        """What is being waited for. `options` are given if that is the player's move."""

    def position(self) -> Position:
        return Position()

    def room(self, slots: Slots) -> Page | None:
        """What is shown when there is no hand on the table."""
        return None

    def page(self, action: OpenPage) -> Page | None:
        """A page that only this place has."""
        return None

    def table_in_charge(self) -> TableInfo | None:
        """The table, while it has not started and the player is its creator."""
        return None

    def steps(self) -> list[Offer]:
        return []

    def menu(self) -> list[Offer]:
        return []

    def awaited(self) -> bool:
        """Whether others cannot go on without this player."""
        return False

    def countdown(self) -> Countdown | None:
        return None

    def act(self, action: Action) -> None:
        raise Refusal("not_on_offer")

    def play(self, moves: Sequence[Move]) -> None:
        raise Refusal("no_hand_in_play")


class PlaceWithExtras(Place):
    """Another place, to which a subclass adds something, such as the club's offers."""

    def __init__(self, place: Place) -> None:
        super().__init__(place.dialogue)
        self._place = place

    @property
    def name(self) -> PlaceName:
        return self._place.name

    def status(self, options: TurnOptions | None) -> Remark:
        return self._place.status(options)

    def position(self) -> Position:
        return self._place.position()

    def room(self, slots: Slots) -> Page | None:
        return self._place.room(slots)

    def page(self, action: OpenPage) -> Page | None:
        return self._place.page(action)

    def table_in_charge(self) -> TableInfo | None:
        return self._place.table_in_charge()

    def steps(self) -> list[Offer]:
        return self._place.steps()

    def menu(self) -> list[Offer]:
        return self._place.menu()

    def awaited(self) -> bool:
        return self._place.awaited()

    def countdown(self) -> Countdown | None:
        return self._place.countdown()

    def act(self, action: Action) -> None:
        self._place.act(action)

    def play(self, moves: Sequence[Move]) -> None:
        self._place.play(moves)


class Connecting(Place):
    @property
    def name(self) -> PlaceName:
        return "connecting"

    def status(self, options: TurnOptions | None) -> Remark:
        return Remark(self.words.say("status.connecting"))
