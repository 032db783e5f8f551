"""The documents are exact: a reader written from them alone agrees with the product."""

import base64
import re
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import get_args

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from carioca_engine.moves import DRAW, Move
from carioca_engine.rules.presets import preset
from carioca_engine.rules.ruleset import Rules
from carioca_protocol import keys
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.ballots import Matter
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.fair_deal import commitment
from carioca_protocol.log.referee import Referee
from carioca_protocol.wire import club_messages, messages, requests, standings
from carioca_protocol.wire.frames import frame
from carioca_protocol.wire.terms import TableOptions
from tests.support.signed_games import NAMES, rules_with, signed_game

DOCS = Path(__file__).parents[2] / "docs"


def document(name):
    return (DOCS / name).read_text("utf-8")


def vectors(name):
    block = document(name).partition("## Test vectors")[2].split("```")[1]
    found = re.findall(r"^([a-z][\w ]*?) += (.+(?:\n +.+)*)", block, re.MULTILINE)
    return {label: " ".join(value.split()) for label, value in found}


# A reader that uses nothing of the product.


def hashed(label, *parts):
    return sha256(labelled(label, *parts)).digest()


def labelled(label, *parts):
    return b"carioca 1 " + label + b"\0" + b"".join(parts)


def words(label, hand, seed):
    for block in count():
        digest = hashed(label, hand, seed, block.to_bytes(4, "big"))
        yield from (digest[at] * 256 + digest[at + 1] for at in range(0, 32, 2))


def below(stream, bound):
    return next(word for word in stream if word < 65536 - 65536 % bound) % bound


def shuffled(stream, cards):
    for i in range(len(cards) - 1, 0, -1):
        j = below(stream, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def read_alone(log):
    """Check every commitment and signature, and give what it worked out, hand by hand."""
    reader = msgpack.Unpacker()
    reader.feed(log)
    assert next(reader) == ["carioca-log", 2]
    *_, server, rules, seats, _, _ = next(reader)
    game, end, scored, hands = sha256(log[: reader.tell()]).digest(), reader.tell(), 0, []
    for tag, *fields in reader:
        hand, chain = game + scored.to_bytes(2, "big"), sha256(log[:end]).digest()
        if tag == 1:
            own, promised = fields
        elif tag == 4:
            secret, secrets, scores, _ = fields
            assert own == hashed(b"commitment", hand, b"\xff", server, secret)
            for seat, each in enumerate(secrets):
                made = each and hashed(b"commitment", hand, bytes([seat]), seats[seat][1], each)
                assert made in (None, promised[seat])
            seed = hashed(b"seed", hand, secret, *(b"\1" + s if s else b"\0" for s in secrets))
            decks = max(2, (len(seats) + 1) // 2) if rules["decks"] == "auto" else rules["decks"]
            deck = [*range(52)] * decks + [52] * (decks * rules["jokers_per_deck"])
            stream = words(b"shuffle", hand, seed)
            starter = below(words(b"starter", hand, seed), len(seats))
            hands.append((game, seed, starter, shuffled(stream, deck), stream))
            scored += bool(scores)
        elif tag == 5:
            head = hand + chain
            Ed25519PublicKey.from_public_bytes(server).verify(fields[0], labelled(b"head", head))
        elif tag == 6:
            player = Ed25519PublicKey.from_public_bytes(seats[fields[0]][1])
            player.verify(fields[1], labelled(b"countersign", head, fields[2].to_bytes(2, "big")))
        elif tag == 14:
            voters, (vote, signatures) = fields
            for seat, signature in zip(voters, signatures, strict=True):
                voter = Ed25519PublicKey.from_public_bytes(seats[seat][1])
                voter.verify(signature, labelled(b"end_game", hand, vote))
        elif tag == 8:
            sealed = labelled(b"seal", hand, chain)
            Ed25519PublicKey.from_public_bytes(server).verify(fields[0], sealed)
        end = reader.tell()
    assert tag == 8
    return hands


def example_game():
    server, norte = (Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in (1, 2))
    seats = records.Seat("Norte", keys.public_key(norte), None), records.Seat("Bot 1", None, "easy")
    rules = preset("chilena")
    header = records.Header(bytes(16), "mesa", 0, keys.public_key(server), rules, seats, 60, ())
    dealer = Dealer(referee := Referee(header), server, lambda *event: None)
    dealer.commit(b"\3" * 32, {0: commitment(referee.next_hand_id, 0, seats[0].key, b"\4" * 32)})
    dealer.deal({0: b"\4" * 32})
    dealer.append(records.Played(referee.public.turn, DRAW))
    ballot = norte.sign(referee.ballot_message(Matter(b"\6" * 8, "end_game")))
    dealer.append(records.GameVoted((0,), records.Consent(b"\6" * 8, (ballot,))))
    dealer.append(records.Countersigned(0, norte.sign(referee.countersign_message()), 0))
    dealer.close()
    return referee


def test_the_example_log_is_what_the_product_writes_and_accepts():
    log = bytes.fromhex(vectors("log-format.md")["log"])
    assert log == example_game().log
    assert audit_log(log).verdict == "valid"


def test_a_reader_written_from_the_document_gets_its_vectors():
    given = vectors("log-format.md")
    log = bytes.fromhex(given["log"])
    [(game, seed, starter, deck, _)] = read_alone(log)
    assert (game.hex(), seed.hex(), str(starter)) == (
        given["game"],
        given["seed"],
        given["starter"],
    )
    assert deck == list(map(int, given["deck"].split()))
    stream = words(b"shuffle", game + b"\0\0", seed)
    assert [next(stream) for _ in range(4)] == list(map(int, given["first words"].split()))
    key = bytes.fromhex(given["server key"])
    letters = base64.b32encode(hashed(b"fingerprint", key)).decode()[:20]
    assert "-".join(re.findall("....", letters)) == given["fingerprint"] == keys.fingerprint(key)
    for label, signer in (("head", 1), ("countersign", 2), ("seal", 1)):
        private = Ed25519PrivateKey.from_private_bytes(bytes([signer]) * 32)
        signed = bytes.fromhex(given["sealed" if label == "seal" else "signed head"])
        after = b"\0\0" if label == "countersign" else b""
        signature = private.sign(labelled(label.encode(), signed, after))
        assert signature == bytes.fromhex(given[f"{label} signature"])
        assert signature in log


def test_that_reader_deals_and_reshuffles_the_same_cards_in_a_whole_game():
    log = signed_game(rules_with(hands=["Ere", "Ere"], max_turns=330), NAMES[:3], level="random")
    logged = audit_log(log).referee.hands
    assert read_alone(log)[0][2] == logged[0].deal.starter
    for (*_, stock, stream), hand in zip(read_alone(log), logged, strict=True):
        shown = [[stock.pop() for _ in range(12)] for _ in range(3)]
        discards = [stock.pop()]
        for seat, move, _ in hand.public.history:
            if hasattr(move, "card"):
                discards.append(move.card)
                if not stock:
                    stock, discards = shuffled(stream, discards[:-1]), discards[-1:]
            elif move == DRAW:
                shown[seat].append(stock.pop())
            else:
                discards.pop()
        assert hand.public.reshuffles
        assert shown == list(map(list, hand.cards.shown))


def test_that_reader_draws_the_same_contracts():
    log = signed_game(rules_with("mix", max_turns=10), NAMES[:2], level="random")
    game, seed, *_ = read_alone(log)[0]
    drawn = shuffled(words(b"contracts", game + b"\0\0", seed), list(preset("mix").hands))
    assert audit_log(log).sheet.rules.hands == tuple(drawn[:7])


def test_the_login_vector_is_what_a_client_sends():
    given = vectors("protocol.md")
    key = Ed25519PrivateKey.from_private_bytes(b"\2" * 32)
    signed = labelled(b"login", sha256(b"certificate").digest(), b"\5" * 32)
    assert signed == keys.login_message(b"certificate", b"\5" * 32)
    login = requests.Login("Norte", keys.public_key(key), key.sign(signed))
    sent = {"hello": requests.Hello(3, 3), "login": login, "play": requests.Play(7, DRAW)}
    assert {name: bytes.fromhex(it) for name, it in given.items()} == {
        name: frame(request) for name, request in sent.items()
    }


def written(kind):
    tag = kind.__struct_config__.tag
    start = [] if tag is None else [f'"{tag}"' if isinstance(tag, str) else str(tag)]
    return f"`[{', '.join([*start, *kind.__struct_fields__])}]`"


PARTS = (messages.TableSummary, messages.GameSummary, messages.SeatInfo, messages.VoteInfo)
PARTS += (messages.Spectator, standings.StandingsTable, standings.StandingsLine, standings.Placing)
PARTS += (club_messages.PastResult, club_messages.TallyLine, club_messages.EveningInfo)
PARTS += (club_messages.MemberInfo, club_messages.DrawnTableInfo)


@pytest.mark.parametrize(
    ("name", "kinds", "a_map"),
    [
        (
            "log-format.md",
            (*get_args(records.Record), *get_args(Move), records.Seat, records.Consent),
            Rules,
        ),
        (
            "protocol.md",
            (*get_args(requests.Request), *get_args(messages.Message), *PARTS),
            TableOptions,
        ),
    ],
)
def test_every_record_and_message_is_documented_with_its_fields_in_order(name, kinds, a_map):
    text = " ".join(document(name).split())
    assert [written(kind) for kind in kinds if written(kind) not in text] == []
    assert ", ".join(f"`{field}`" for field in a_map.__struct_fields__) in text
