"""Who came where, and why when the totals are equal."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from carioca_client.words.wording import Words
from carioca_engine.sheet import ScoreSheet
from carioca_protocol.standings.results import places_of


class Rank(NamedTuple):
    place: int  # from 1; players who cannot be told apart share one
    seat: int
    name: str
    total: int
    tie_break: str  # why they are ahead of the next player, if their totals are equal
    retired: bool


def ranking(
    words: Words, sheet: ScoreSheet, names: Sequence[str], retired: Collection[int] = ()
) -> list[Rank]:
    """The leader first, and the seats of those who `retired` last."""
    places, totals = places_of(sheet, retired), sheet.totals
    order = sorted(range(sheet.players), key=places.__getitem__)
    tie_breaks = {
        ahead: _tie_break(words, sheet, names, ahead, behind)
        for ahead, behind in pairwise(seat for seat in order if seat not in retired)
        if totals[ahead] == totals[behind] and places[ahead] != places[behind]
    }
    return [
        Rank(places[at], at, names[at], totals[at], tie_breaks.get(at, ""), at in retired)
        for at in order
    ]


def _tie_break(
    words: Words, sheet: ScoreSheet, names: Sequence[str], ahead: int, behind: int
) -> str:
    won, rival_won = (
        [number for number, hand in enumerate(sheet.results, 1) if hand.winner == seat]
        for seat in (ahead, behind)
    )
    pair = {"name": names[ahead], "rival": names[behind]}
    if len(won) > len(rival_won):
        return words.say("ranking.more_hands", **pair, won=len(won), rival_won=len(rival_won))
    return words.say("ranking.later_hand", **pair, hand=won[-1])
