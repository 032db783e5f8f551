"""From the reckoning to the lines that people read."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from carioca_protocol.standings.reckoning import Ranked, Reckoning
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import Stars
from carioca_protocol.wire.club_messages import TallyLine
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.standings import Placing, StandingsLine, StandingsTable

_likeness = lru_cache(maxsize=4096)(likeness)


def table_of(reckoning: Reckoning, most: int | None = None, reader: bytes = b"") -> StandingsTable:
    """The first `most` people, and the one with the `reader`'s key wherever they are."""
    me, ranked = reckoning.lists.person_with(reader), reckoning.ranked()
    listed = ranked[:most]
    listed += [line for line in ranked[len(listed) :] if line.totals.who == me]
    names = Counter(_likeness(line.totals.name) for line in ranked)
    bots = sorted(reckoning.bots.values(), key=lambda level: (level.average_place or 0, level.who))
    return StandingsTable(
        games=reckoning.games,
        unconfirmed=reckoning.unconfirmed,
        people=tuple(
            _line(line, names[_likeness(line.totals.name)] > 1, line.totals.who == me)
            for line in listed
        ),
        bots=tuple(_line(Ranked(0, level), False, False) for level in bots),
        unlisted=len(ranked) - len(listed),
        real_cards=reckoning.real_cards,
        lead_is_real=_chance_that_the_lead_is_real(ranked),
    )


def placings_of(game: GameResult) -> tuple[Placing, ...]:
    """From first to last. There are none unless the game was decided."""
    placed = sorted(game.shares, key=lambda it: it.place) if game.is_decided else []
    return tuple(
        Placing(
            name=it.name,
            place=it.place,
            total=None if it.retired else game.totals[it.seat],
            successor=it.successors[-1] if it.successors else "",
        )
        for it in placed
    )


def star_placings(evening: Stars) -> tuple[Placing, ...]:
    """An evening's people from first to last, with their stars. There are none if nobody won."""
    ranked = evening.ranked() if evening.winners() else []
    return tuple(Placing(it.totals.name, it.rank, it.totals.stars) for it in ranked)


def tally_of(games: Sequence[GameResult]) -> tuple[TallyLine, ...]:
    """For those who finished the latest game, bots too. The one who has won most is first."""
    lines: dict[bytes | str, TallyLine] = {}
    latest_first = sorted(games, key=lambda game: game.order, reverse=True)
    for game in latest_first:
        for share in (it for it in game.shares if not it.retired):
            who = share.key or share.name
            if game is latest_first[0] or who in lines:
                line = lines.get(who, TallyLine(share.name, 0, 0))
                total = line.total + game.totals[share.seat]
                lines[who] = TallyLine(line.name, line.wins + share.won, total)
    return tuple(sorted(lines.values(), key=lambda line: -line.wins))


def _chance_that_the_lead_is_real(ranked: Sequence[Ranked]) -> int | None:
    """As a percentage, which is never rounded up to a certainty."""
    ratings = [line.rating for line in ranked[:2] if line.rating and not line.provisional]
    if len(ratings) < 2:
        return None
    return min(99, round(100 * ratings[0].chance_of_being_above(ratings[1])))


def _line(ranked: Ranked, has_namesake: bool, mine: bool) -> StandingsLine:
    totals, rating = ranked.totals, ranked.rating
    return StandingsLine(
        rank=ranked.rank,
        name=totals.name,
        tag=totals.fingerprints[0][:4] if has_namesake else "",
        mine=mine,
        games=totals.games,
        wins=totals.wins,
        average_place=totals.average_place,
        points_a_hand=totals.points_a_hand,
        rating=rating.value if rating else None,
        stars=totals.stars,
        unconfirmed=totals.unconfirmed,
        margin=rating.margin if rating else None,
        provisional=ranked.provisional,
        evenings=totals.evenings,
        evenings_won=totals.evenings_won,
        tie_break=ranked.tie_break,
    )
