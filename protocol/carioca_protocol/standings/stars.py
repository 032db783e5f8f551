"""The stars of one evening, or of a season of them."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.reckoning import Merit, Ranked, Reckoning, Totals
from carioca_protocol.standings.results import GameResult, Share
from carioca_protocol.wire.parts import check_names
from carioca_protocol.wire.standings import FIRST_PLACE_STARS, StandingsLine, TieBreak
from carioca_protocol.wire.terms import GameId, Timestamp

MIDDLE_STARS = FIRST_PLACE_STARS // 2


class LoneMember(Struct, frozen=True):
    """Someone who was the only one to sit down at their table of a round."""

    name: str
    key: bytes


class LaterKey(Struct, frozen=True):
    """Someone whom the organiser enrolled has signed up since this game, with their own key."""

    game: GameId
    in_game: bytes
    later: bytes


class EveningRecord(Struct, frozen=True):
    """Which games made up an evening. Its stars come from their results."""

    id: GameId
    server_key: bytes
    name: str
    started: Timestamp
    games: tuple[GameId, ...]
    ended: bool  # it has no more rounds
    updated: Timestamp  # of two copies, the later holds
    left_alone: tuple[LoneMember, ...] = ()  # their games against a bot are not among `games`
    later_keys: tuple[LaterKey, ...] = ()

    def __post_init__(self) -> None:
        check_names(self.name, *(member.name for member in self.left_alone))

    def results_among(self, results: Mapping[bytes, GameResult]) -> list[GameResult]:
        games = [results[game] for game in self.games if game in results]
        return list(map(self._with_later_keys, games)) if self.later_keys else games

    def is_decided(self, results: Mapping[bytes, GameResult]) -> bool:
        return self.ended and all(game in results for game in self.games)

    def _with_later_keys(self, game: GameResult) -> GameResult:
        later: dict[bytes | None, bytes] = {
            it.in_game: it.later for it in self.later_keys if it.game == game.game_id
        }
        shares = (replace(it, key=later.get(it.key, it.key)) for it in game.shares)
        return replace(game, shares=tuple(shares))


class Stars(Reckoning):
    """People ranked by stars, then evenings won, games won and the fewest points a hand.

    Its `results` are by game id, and may include other games than the evenings'.
    """

    def __init__(self, lists: ClubLists, count_all: bool = False) -> None:
        super().__init__(lists)
        self._count_all = count_all
        self.evenings = 0

    @classmethod
    def of_evening(
        cls,
        lists: ClubLists,
        evening: EveningRecord,
        results: Mapping[bytes, GameResult],
        count_all: bool = False,
    ) -> "Stars":
        stars = cls(lists, count_all)
        stars._add_stars(evening, results)
        return stars

    def add_to_season(self, evening: EveningRecord, results: Mapping[bytes, GameResult]) -> None:
        self._add_stars(evening, results)
        that_evening = Stars.of_evening(self.lists, evening, results, self._count_all)
        self.evenings += bool(that_evening.people)
        for who in that_evening.people:
            self.people[who].evenings += 1
        if evening.is_decided(results):
            for winner in that_evening.winners():
                self.people[winner.who].evenings_won += 1

    def winners(self) -> list[Totals]:
        """Those ranked first, if there is anyone to call a winner."""
        people = self.people.values()
        best = min(map(_merit, people)) if has_a_winner(people) else None
        return [person for person in people if _merit(person) == best]

    def ranked(self) -> list[Ranked]:
        ranked = self._in_order({who: _merit(person) for who, person in self.people.items()})
        told = [
            line._replace(tie_break=_tie_break(line.totals, behind.totals))
            for line, behind in pairwise(ranked)
        ]
        return told + ranked[-1:]  # the last has nobody behind

    def _add_stars(self, evening: EveningRecord, results: Mapping[bytes, GameResult]) -> None:
        for game in evening.results_among(results):
            self._add(self.lists.settled(game))
        for member in evening.left_alone:
            person = self._person(member.key, member.name, (evening.started, b""))
            person.stars += MIDDLE_STARS
            person.games += 1

    def _add(self, game: GameResult) -> None:
        counts = self.lists.why_not_counted(game) is None or (self._count_all and game.is_decided)
        for person, share in self._enter(game):
            person.stars += stars_for(game, share, counts)
            if counts:
                person.add(game, share)
            else:
                person.games += 1


def has_a_winner(lines: Iterable[Totals | StandingsLine]) -> bool:
    """Stars are given even for games that do not count, but those alone make nobody a winner."""
    return any(line.wins for line in lines)


def stars_for(game: GameResult, share: Share, counts: bool) -> int:
    """The first place is worth the same at a table of any size, and so is the last."""
    if not counts:
        return 0 if share.retired else MIDDLE_STARS
    seats = len(game.shares)
    return round(FIRST_PLACE_STARS * (seats - share.place) / (seats - 1))


def _merit(person: Totals) -> Merit:
    """After the stars, its parts are in the order of `TieBreak`."""
    points = math.inf if person.points_a_hand is None else person.points_a_hand
    return -person.stars, -person.evenings_won, -person.wins, points


def _tie_break(ahead: Totals, behind: Totals) -> TieBreak | None:
    if ahead.stars != behind.stars:
        return None
    compared = zip(TieBreak, _merit(ahead)[1:], _merit(behind)[1:], strict=True)
    return next((tie_break for tie_break, one, other in compared if one != other), None)
