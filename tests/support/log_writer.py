"""A log written step by step, as a host would."""

from random import Random

from msgspec import structs

from carioca_engine.bots import LEVELS
from carioca_engine.self_play import next_move
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.fair_deal import commitment
from carioca_protocol.log.records import Played
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.log.versions import VERSIONS
from tests.support.signed_games import (
    SERVER_KEY,
    key_of,
    new_header,
    person,
    rules_with,
    with_consent,
)

KEYS = {public_key(key_of(name)): key_of(name) for name in ("Norte", "Sur", "Este", "host")}


class LogWriter:
    """Writes a log of two hands between Norte and Sur, with whatever a test puts in it."""

    def __init__(self, version, seats=None, browsers=(), rules=None):
        self.rng = Random(1)
        rules = rules or rules_with(hands=["TT", "TT"], deal=7)
        header = new_header(rules, seats or [person("Norte"), person("Sur")], self.rng)
        header = structs.replace(header, browsers=browsers)
        self.referee = Referee(records.in_version(VERSIONS[version], header), trusted=True)
        self.dealer = Dealer(self.referee, SERVER_KEY, lambda *event: None)

    def commit(self, without=()):
        referee = self.referee
        self.secrets = {it: self.rng.randbytes(32) for it in referee.people() if it not in without}
        promises = {
            seat: commitment(referee.next_hand_id, seat, referee.seats[seat].key, secret)
            for seat, secret in self.secrets.items()
        }
        self.dealer.commit(self.rng.randbytes(32), promises)
        return self

    def deal(self):
        self.dealer.deal(self.secrets)
        return self

    def play(self):
        bots = [LEVELS["medium"](self.rng)] * 3
        while self.referee.due is Due.MOVE:
            self.dealer.append(Played(*next_move(self.dealer.hand, bots)))
        return self

    def countersign(self, without=(), accepting=()):
        for seat in self.referee.people():
            if seat not in without:
                key = KEYS[self.referee.seats[seat].key]
                signature = key.sign(self.referee.countersign_message(0, seat in accepting))
                kind = records.Accepted if seat in accepting else records.Countersigned
                self.dealer.append(kind(seat, signature, 0))
        return self

    def hand(self):
        return self.commit().deal().play().countersign()

    def decide(self, record):
        vote = self.rng.randbytes(8)
        self.dealer.append(with_consent(self.referee, record, vote))
        return self

    def seal(self):
        self.dealer.close()
        audit = audit_log(bytes(self.referee.log))
        assert audit.verdict == "valid"
        return audit
