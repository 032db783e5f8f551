"""Results added up into a line for each person, and one for each level of bot."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, field

from carioca_protocol.keys import fingerprint
from carioca_protocol.standings.people import People
from carioca_protocol.standings.ratings import Ratings, Skill
from carioca_protocol.standings.results import GameResult, Share
from carioca_protocol.wire.standings import FIRST_PLACE_SCORE

_fingerprint = lru_cache(maxsize=4096)(fingerprint)


class Totals(Struct):
    """One person's games, or one level of bot's."""

    who: str  # a declared name, a key's fingerprint or a level
    name: str = ""
    named_at: tuple[int, bytes] = (-1, b"")
    keys: set[str] = field(default_factory=set)  # as fingerprints
    games: int = 0
    wins: int = 0
    places: int = 0
    score: int = 0  # for places, on a scale that is the same at tables of any size
    hands: int = 0
    points: int = 0
    unconfirmed: int = 0
    retired: int = 0

    @property
    def average_place(self) -> float | None:
        return round(self.places / self.games, 2) if self.games else None

    @property
    def points_a_hand(self) -> float | None:
        return round(self.points / self.hands, 1) if self.hands else None

    def add(self, game: GameResult, share: Share) -> None:
        self.hands += share.hands
        self.points += share.points
        if share.place is not None:
            seats = len(game.totals)
            self.games += 1
            self.wins += share.won
            self.places += share.place
            self.score += round(FIRST_PLACE_SCORE * (seats - share.place) / (seats - 1))
            self.unconfirmed += not game.confirmed
            self.retired += share.retired


class Ranked(NamedTuple):
    rank: int  # from 1, and shared by those who are level
    totals: Totals
    rating: int | None  # None until they have played against another person


class Standings:
    """The same games give the same standings in any order. Each must be added once."""

    def __init__(self, declared: People, games: Iterable[GameResult] = ()) -> None:
        self.games = 0
        self.unconfirmed = 0
        self._declared = declared
        self._people: dict[str, Totals] = {}
        self._bots: dict[str, Totals] = {}
        self._ratings = Ratings()
        for game in games:
            self.add(game)

    def person_with(self, key: bytes) -> str:
        return self._declared.get(_fingerprint(key)) or _fingerprint(key)

    def add(self, game: GameResult) -> None:
        if not game.shares:
            return
        self.games += 1
        self.unconfirmed += not game.confirmed
        ranks: dict[str, int] = {}
        # Of one person's two seats in a game, the worse is theirs: a second seat gains nothing.
        for share in sorted(game.shares, key=lambda share: -(share.place or 0)):
            if share.key is None:
                level = str(share.bot)
                self._bots.setdefault(level, Totals(level, level)).add(game, share)
            elif (who := self.person_with(share.key)) not in ranks:
                self._add_person(who, _fingerprint(share.key), game, share)
                if share.place is not None:
                    ranks[who] = share.place + share.retired
        self._ratings.add(game.order, ranks)

    def step(self) -> bool:
        """Do a little of the ratings' work ahead of time. False once there is none left."""
        return self._ratings.step()

    def by_rating(self) -> list[Ranked]:
        return self._ranked(lambda person, rating: (rating is None, -(rating or 0), -person.wins))

    def by_score(self) -> list[Ranked]:
        """For a few games, as in an evening, where a rating would say little."""
        return self._ranked(
            lambda person, rating: (-person.score, -person.wins, person.points_a_hand or 0)
        )

    def bots(self) -> list[Totals]:
        return sorted(self._bots.values(), key=lambda level: (level.average_place or 0, level.who))

    def history(self, person: Totals) -> list[Skill]:
        self._finish_rating()
        return self._ratings.histories.get(person.who, [])

    def _add_person(self, who: str, key: str, game: GameResult, share: Share) -> None:
        person = self._people.setdefault(who, Totals(who))
        person.add(game, share)
        person.keys.add(key)
        if game.order > person.named_at:
            person.name, person.named_at = self._declared.get(key, share.name), game.order

    def _finish_rating(self) -> None:
        while self.step():
            pass

    def _ranked(self, merit: Callable[[Totals, int | None], tuple[float, ...]]) -> list[Ranked]:
        self._finish_rating()
        ratings = {who: self._ratings.of(who) for who in self._people}
        merits = {who: merit(person, ratings[who]) for who, person in self._people.items()}
        people = sorted(self._people.values(), key=lambda it: (merits[it.who], it.name, it.who))
        ranks: dict[tuple[float, ...], int] = {}
        return [
            Ranked(ranks.setdefault(merits[person.who], number), person, ratings[person.who])
            for number, person in enumerate(people, 1)
        ]
