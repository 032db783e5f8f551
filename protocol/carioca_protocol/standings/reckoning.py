"""Results added up into a line for each person, and one for each level of bot."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from carioca_protocol.standings.counting import ClubLists, known_fingerprint
from carioca_protocol.standings.ratings import Rating, Ratings
from carioca_protocol.standings.results import GameResult, Share
from carioca_protocol.wire.standings import GAMES_TO_BE_RANKED, TieBreak

Merit = tuple[float, ...]  # the lowest leads


class Totals(Struct):
    """One person's games, or one level of bot's."""

    who: str  # a declared name, a key's fingerprint or a level
    name: str = ""
    named_at: tuple[int, bytes] = (-1, b"")  # the `order` of the game that gave the name
    keys: set[bytes] = field(default_factory=set)
    games: int = 0
    wins: int = 0
    places: int = 0  # added up
    hands: int = 0
    points: int = 0
    unconfirmed: int = 0
    retired: int = 0
    stars: int = 0
    evenings: int = 0
    evenings_won: int = 0

    @property
    def fingerprints(self) -> list[str]:
        return sorted(map(known_fingerprint, self.keys))

    @property
    def average_place(self) -> float | None:
        return round(self.places / self.games, 2) if self.games else None

    @property
    def points_a_hand(self) -> float | None:
        return round(self.points / self.hands, 1) if self.hands else None

    def add(self, game: GameResult, share: Share) -> None:
        self.games += 1
        self.wins += share.won
        self.places += share.place
        self.hands += share.hands
        self.points += share.points
        self.unconfirmed += not (game.confirmed or game.real_cards)
        self.retired += share.retired


class Ranked(NamedTuple):
    rank: int  # from 1, and shared by those who are level
    totals: Totals
    rating: Rating | None = None  # None until they have played against another person
    provisional: bool = False
    tie_break: TieBreak | None = None  # what puts them ahead of the next, who has as many stars


class Reckoning(ABC):
    """What the standings and the evenings' stars have in common: a line for each person."""

    def __init__(self, lists: ClubLists) -> None:
        self.lists = lists
        self.games = self.unconfirmed = self.real_cards = 0
        self.people: dict[str, Totals] = {}
        self.bots: dict[str, Totals] = {}

    @abstractmethod
    def ranked(self) -> list[Ranked]:
        """Every person's line, the leader first."""

    def _enter(self, game: GameResult) -> list[tuple[Totals, Share]]:
        """Note a game, and return each of its people's line and share."""
        self.games += 1
        self.real_cards += game.real_cards
        self.unconfirmed += not (game.confirmed or game.real_cards)
        shares = shares_by_person(self.lists, game).values()
        return [(self._person(it.key, it.name, game.order), it) for it in shares if it.key]

    def _person(self, key: bytes, name: str, when: tuple[int, bytes]) -> Totals:
        """Their line, under their declared name or else the latest that they used."""
        who = self.lists.person_with(key)
        person = self.people.get(who) or self.people.setdefault(who, Totals(who))
        person.keys.add(key)
        if when > person.named_at:
            person.name, person.named_at = self.lists.declared_name(key) or name, when
        return person

    def _in_order(self, merits: Mapping[str, Merit]) -> list[Ranked]:
        people = sorted(self.people.values(), key=lambda it: (merits[it.who], it.name, it.who))
        ranks: dict[Merit, int] = {}
        return [
            Ranked(ranks.setdefault(merits[person.who], number), person)
            for number, person in enumerate(people, 1)
        ]


def shares_by_person(lists: ClubLists, game: GameResult) -> dict[str, Share]:
    """Of one person's two seats in a game, the worse is theirs: a second seat gains nothing."""
    best_first = sorted(game.shares, key=lambda share: share.place)
    return {lists.person_with(share.key): share for share in best_first if share.key}


class Standings(Reckoning):
    """The same games give the same standings in any order. Each must be added once."""

    def __init__(self, lists: ClubLists, games: Iterable[GameResult] = ()) -> None:
        super().__init__(lists)
        self.played: dict[str, list[GameResult]] = {}  # by person
        self._ratings = Ratings()
        self._ranked: list[Ranked] | None = None
        for game in games:
            self.add(game)

    def add(self, game: GameResult) -> None:
        """Whether it counts is for the caller to decide."""
        self._ranked, places = None, {}
        game = self.lists.settled(game)
        for person, share in self._enter(game):
            person.add(game, share)
            self.played.setdefault(person.who, []).append(game)
            places[person.who] = share.place
        self._ratings.add(places)
        for share in game.shares:
            if share.bot and not share.successors:
                self.bots.setdefault(share.bot, Totals(share.bot, share.bot)).add(game, share)

    def ranked(self) -> list[Ranked]:
        """By rating and then wins, with those who have played little after the others."""
        if self._ranked is None:
            ratings = self._ratings.fitted()
            merits = {who: _merit(person, ratings.get(who)) for who, person in self.people.items()}
            self._ranked = [
                Ranked(rank, person, ratings.get(person.who), person.games < GAMES_TO_BE_RANKED)
                for rank, person, *_ in self._in_order(merits)
            ]
        return self._ranked


def _merit(person: Totals, rating: Rating | None) -> Merit:
    provisional = person.games < GAMES_TO_BE_RANKED
    return provisional, rating is None, -rating.value if rating else 0, -person.wins
