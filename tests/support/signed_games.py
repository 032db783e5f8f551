"""Whole logs with people's signatures, and logs rewritten by someone with the server's key."""

from functools import cache
from hashlib import sha256
from random import Random

from msgspec import structs

from carioca_engine.bots import LEVELS
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from carioca_engine.self_play import next_move
from carioca_protocol.keys import SigningKey, labelled, public_key
from carioca_protocol.log import records
from carioca_protocol.log.ballots import matter_of
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.fair_deal import commitment, hand_id
from carioca_protocol.log.records import Header, Played, Seat, decode_record, encode_record
from carioca_protocol.log.referee import Due, Referee

NAMES = ("Norte", "Sur", "Este", "Oeste")


def key_of(name):
    return SigningKey.from_private_bytes(sha256(name.encode()).digest())


SERVER_KEY = key_of("server")


def person(name, clock=0):
    return Seat(name, public_key(key_of(name)), None, clock)


def rules_with(name="chilena", **settings):
    return with_settings(preset(name), settings)


def new_header(rules, seats, rng, key=SERVER_KEY, table="domingo"):
    about = rng.randbytes(16), table, 1_790_000_000, public_key(key)
    return Header(*about, rules, tuple(seats), browsers=())


def with_consent(referee, record, vote=b"one vote"):
    """A vote or a retirement, signed by everyone whom it names. Their keys come from `key_of`."""
    record = structs.replace(record, consent=records.Consent(vote, ()))
    seats = [record.seat] if isinstance(record, records.Retired) else record.voters
    names = [referee.seats[seat].name for seat in seats]
    names += [record.newcomer.name] if isinstance(record, records.SeatVoted) else []
    message = referee.ballot_message(matter_of(record))
    signatures = tuple(key_of(name).sign(message) for name in names)
    return structs.replace(record, consent=records.Consent(vote, signatures))


def signed_game(rules, names=NAMES, seed=1, level="medium", key=SERVER_KEY, table="domingo"):
    """The log of a game in which everyone gave a secret and countersigned every hand."""
    rng = Random(seed)
    referee = Referee(new_header(rules, map(person, names), rng, key, table), trusted=True)
    dealer = Dealer(referee, key, lambda *event: None)
    bots = [LEVELS[level](rng) for _ in names]
    while referee.due is Due.COMMITMENTS:
        secrets = {seat: rng.randbytes(32) for seat in range(len(names))}
        promises = {
            seat: commitment(referee.next_hand_id, seat, referee.seats[seat].key, secret)
            for seat, secret in secrets.items()
        }
        dealer.commit(rng.randbytes(32), promises)
        dealer.deal(secrets)
        while referee.due is Due.MOVE:
            dealer.append(Played(*next_move(dealer.hand, bots)))
        for seat, name in enumerate(names):
            signature = key_of(name).sign(referee.countersign_message())
            dealer.append(records.Countersigned(seat, signature, 0))
    dealer.close()
    return bytes(referee.log)


@cache
def short_game(seed=3):
    """Two people, two hands."""
    return signed_game(rules_with(hands=["TT", "TT"], deal=7), NAMES[:2], seed)


def records_of(log):
    header, stored = records.open_log(bytes(log))
    return [header, *(decode_record(raw, header.version) for raw in stored)]


def log_of(listed):
    return listed[0].magic + b"".join(encode_record(it, listed[0].version) for it in listed)


def place_of(listed, kind, nth=0):
    return [place for place, record in enumerate(listed) if isinstance(record, kind)][nth]


def resigned(listed, key=SERVER_KEY, signers=()):
    """These records under fresh signatures by the server. `signers` sign for the first seats."""
    header, *rest = listed
    log = log_of([header])
    game, scored, signed = sha256(log).digest(), 0, b""
    for record in rest:
        head = hand_id(game, scored) + sha256(log).digest()
        match record:
            case records.Countersigned(seat, _, after) if seat < len(signers):
                message = labelled("countersign", signed, after.to_bytes(2))
                record = structs.replace(record, signature=key_of(signers[seat]).sign(message))
            case records.Countersigned():
                continue
            case records.HandEnd():
                scored += bool(record.scores)
            case records.Head():
                record, signed = records.Head(key.sign(labelled("head", head))), head
            case records.Closing():
                record = records.Closing(
                    tuple(n for n, seat in enumerate(header.seats) if seat.key)[len(signers) :]
                )
            case records.Seal():
                record = records.Seal(key.sign(labelled("seal", head)))
        log += encode_record(record)
    return log
