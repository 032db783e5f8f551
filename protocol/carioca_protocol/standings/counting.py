"""Which games count, and whose each key is, according to the host's two lists."""

from functools import lru_cache
from hashlib import sha256

from carioca_protocol.keys import fingerprint
from carioca_protocol.standings.marks import Marks
from carioca_protocol.standings.people import People
from carioca_protocol.standings.results import GameResult
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.standings import WhyNotCounted

known_fingerprint = lru_cache(maxsize=4096)(fingerprint)


def key_for_name(name: str) -> bytes:
    """What stands for the key of someone who plays with real cards and has no device."""
    return sha256(f"carioca name {likeness(name)}".encode()).digest()


class ClubLists:
    """The list of people, and the marks on games."""

    def __init__(self, people: People | None = None, marks: Marks | None = None) -> None:
        self.people, self.marks = people or {}, marks or {}
        # A listed person also has the real-card games that were written under their bare name.
        by_name_alone = {fingerprint(key_for_name(name)): name for name in self.people.values()}
        self._names = by_name_alone | dict(self.people)

    def declared_name(self, key: bytes) -> str | None:
        return self._names.get(known_fingerprint(key))

    def person_with(self, key: bytes) -> str:
        """The same for all of one person's keys: their declared name, or else the fingerprint."""
        return self.declared_name(key) or known_fingerprint(key)

    def settled(self, game: GameResult) -> GameResult:
        """The result once it is known whose each key is: a person retires with any of theirs."""
        for retirement in game.later_retirements:
            owner = game.shares[retirement.seat]
            retiring = self.person_with(retirement.key)
            if owner.key and self.person_with(owner.key) == retiring and not owner.retired:
                game = game.with_owner_retired(retirement)
        return game

    def why_not_counted(self, game: GameResult) -> WhyNotCounted | None:
        mark, person = self.marks.get(game.game_id), self.person_with
        if game.continued:
            return "continued"
        if not game.contracts:
            return "no_hands"
        if mark == "friendly":
            return "friendly"
        if game.real_cards and mark == "counts":
            return None
        if game.real_cards and not game.in_an_evening:
            return "real_cards"
        if game.scores_carried:
            return "scores_carried"
        if len({person(share.key) for share in game.shares if share.key}) < 2:
            return "alone"
        if game.too_short:
            return "too_short"
        if any(person(before) != person(after) for before, after in game.handovers):
            return "seat_passed"
        return None
