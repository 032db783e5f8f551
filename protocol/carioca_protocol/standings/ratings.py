"""Ratings by openskill's Bradley-Terry model, whatever order the games arrive in."""

from collections import defaultdict
from functools import cache
from heapq import heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

START = 1000
LUCK = 25.0  # the model's beta. Its default suits games of skill, and overrates one good night
_SCALE = 20  # rating points for one of the model's units


@cache
def _model() -> "BradleyTerryFull":
    """Not Plackett-Luce, which gives two joint winners no more than whoever came third."""
    from openskill.models import BradleyTerryFull  # 25 ms that a server need not spend to start

    return BradleyTerryFull(beta=LUCK)


class Skill(NamedTuple):
    mu: float
    sigma: float
    when: int  # the start of the game that left it so

    @property
    def rating(self) -> int:
        """The cautious estimate, so that one lucky game does not head the table."""
        return round(START + _SCALE * (self.mu - 3 * self.sigma))


class _Contest(NamedTuple):
    order: tuple[int, bytes]
    people: tuple[str, ...]
    ranks: tuple[int, ...]


class Ratings:
    """A game that arrives late undoes those that it bears on. `step` does a little at a time."""

    def __init__(self) -> None:
        self.histories: dict[str, list[Skill]] = {}  # by person, after each of their games
        self._rated: defaultdict[str, list[_Contest]] = defaultdict(list)  # those games
        self._unrated: list[_Contest] = []  # a heap
        self._undoing: list[_Contest] = []  # each must be undone before the one below it

    def add(self, order: tuple[int, bytes], ranks: dict[str, int]) -> None:
        """The lowest rank wins. A game with one person in it says nothing of their skill."""
        if len(ranks) > 1:
            heappush(self._unrated, _Contest(order, tuple(ranks), tuple(ranks.values())))

    def step(self) -> bool:
        """Do one game's worth of work. False once there is none left."""
        if not self._unrated:
            return False
        if later := self._rated_after(self._undoing[-1] if self._undoing else self._unrated[0]):
            self._undoing.append(later)
        elif self._undoing:
            self._undo(self._undoing.pop())
        else:
            self._rate(heappop(self._unrated))
        return True

    def of(self, person: str) -> int | None:
        history = self.histories.get(person)
        return history[-1].rating if history else None

    def _rated_after(self, contest: _Contest) -> _Contest | None:
        """A later game of one of its people."""
        latest = (games[-1] for person in contest.people if (games := self._rated[person]))
        return next((game for game in latest if game.order > contest.order), None)

    def _undo(self, contest: _Contest) -> None:
        for person in contest.people:
            self.histories[person].pop()
            self._rated[person].pop()
        heappush(self._unrated, contest)

    def _rate(self, contest: _Contest) -> None:
        histories = [self.histories.setdefault(person, []) for person in contest.people]
        model = _model()
        newcomer = Skill(model.mu, model.sigma, 0)
        before = [history[-1] if history else newcomer for history in histories]
        teams = [[model.rating(skill.mu, skill.sigma)] for skill in before]
        rated = model.rate(teams, ranks=list(contest.ranks))
        for history, (after,) in zip(histories, rated, strict=True):
            history.append(Skill(after.mu, after.sigma, contest.order[0]))
        for person in contest.people:
            self._rated[person].append(contest)
