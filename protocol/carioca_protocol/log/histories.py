"""What a server's key really signed of a game, whether or not the game makes sense.

A server has one history of each game. Two that part ways are proof against it.
"""

from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MAX_HANDS
from carioca_protocol.keys import is_signed, labelled
from carioca_protocol.log.fair_deal import hand_id
from carioca_protocol.log.records import (
    MAGIC,
    HandEnd,
    Head,
    Seal,
    decode_record,
    encode_record,
    tag_of,
)
from carioca_protocol.log.split_log import SplitLog, split_log

_MOST_SIGNATURES = MAX_HANDS + 1  # a head for each hand, and the seal
_TAGS = tag_of(HandEnd), tag_of(Head), tag_of(Seal)  # no other record needs decoding


class SignedHistory(NamedTuple):
    server_key: bytes
    game_id: bytes
    heads: tuple[bytes, ...]  # the chain's hash at each signature, up to the last true one
    size: int  # how many of the log's bytes that signature covers
    sealed: bool

    def contradicts(self, other: "SignedHistory") -> bool:
        same_game = (self.server_key, self.game_id) == (other.server_key, other.game_id)
        shared = min(len(self.heads), len(other.heads))
        return same_game and self.heads[:shared] != other.heads[:shared]


class _Claim(NamedTuple):
    """A signature that a log holds, which may be false."""

    record: Head | Seal
    head: bytes
    size: int  # of the log before it

    def is_true(self, server_key: bytes) -> bool:
        label = "seal" if isinstance(self.record, Seal) else "head"
        return is_signed(server_key, self.record.signature, labelled(label, self.head))


def signed_history(log: bytes) -> SignedHistory | None:
    """None for a file with no readable header."""
    try:
        return history_of(log, split_log(log))
    except Refusal:
        return None


def history_of(log: bytes, split: SplitLog) -> SignedHistory:
    header = split.header
    size = len(MAGIC + encode_record(header, header.version))
    chain = sha256(log[:size])
    game, scored, hashed = chain.digest(), 0, size
    claims: list[_Claim] = []
    with suppress(Refusal):
        for raw in split.items:
            if raw[1:2] in _TAGS:
                record = decode_record(raw)
                if isinstance(record, HandEnd) and record.scores:
                    scored = min(scored + 1, MAX_HANDS)
                elif isinstance(record, Head | Seal) and len(claims) < _MOST_SIGNATURES:
                    chain.update(log[hashed:size])
                    hashed = size
                    claims.append(_Claim(record, hand_id(game, scored) + chain.digest(), size))
            size += len(raw)
    # A true signature covers every earlier byte, so the last one is all that matters.
    while claims and not claims[-1].is_true(header.server_key):
        claims.pop()
    return SignedHistory(
        server_key=header.server_key,
        game_id=header.game_id,
        heads=tuple(claim.head for claim in claims),
        size=claims[-1].size if claims else 0,
        sealed=bool(claims) and isinstance(claims[-1].record, Seal),
    )
