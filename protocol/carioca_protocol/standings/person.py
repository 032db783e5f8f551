"""One person's record: their recent form, their contracts, and how they stand with each rival."""

from collections import Counter, defaultdict

from carioca_protocol.standings.reckoning import Standings, shares_by_person
from carioca_protocol.wire.standings import (
    RECENT_GAMES,
    RIVALS_LISTED,
    ContractRecord,
    PersonRecord,
    RivalRecord,
)

HANDS_TO_JUDGE = 3  # of one contract
_MOST_CONTRACTS = 60


def record_of(standings: Standings, who: str) -> PersonRecord:
    places = []
    beaten: defaultdict[str, list[int]] = defaultdict(list)  # by contract
    met, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
    for game in sorted(standings.played[who], key=lambda game: game.order):
        shares = shares_by_person(standings.lists, game)
        own = shares.pop(who)
        places.append(own.place)
        for contract, percentage in zip(game.contracts, own.rivals_beaten, strict=False):
            if contract and percentage is not None:
                beaten[contract].append(percentage)
        for rival, share in shares.items():
            met[rival] += 1
            ahead[rival] += own.place < share.place
            behind[rival] += own.place > share.place
    most_played = sorted(beaten.items(), key=lambda it: -len(it[1]))[:_MOST_CONTRACTS]
    contracts = (
        ContractRecord(code, len(hands), round(sum(hands) / len(hands)))
        for code, hands in most_played
        if len(hands) >= HANDS_TO_JUDGE
    )
    return PersonRecord(
        recent_places=tuple(places[-RECENT_GAMES:]),
        contracts=tuple(sorted(contracts, key=lambda it: (-it.rivals_beaten, -it.hands))),
        rivals=tuple(
            RivalRecord(standings.people[rival].name, games, ahead[rival], behind[rival])
            for rival, games in met.most_common(RIVALS_LISTED)
        ),
    )
