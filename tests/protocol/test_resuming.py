"""A game that is resumed from its log stands just as one that never stopped."""

from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from carioca_engine.refusal import Refusal
from carioca_protocol.log import records
from carioca_protocol.log.confirmation import players_of
from carioca_protocol.log.dealer import Dealer, Secrets
from carioca_protocol.log.referee import Due
from tests.support.log_writer import LogWriter
from tests.support.signed_games import SERVER_KEY, log_of, place_of, records_of, rules_with

HANDS = ["TT", "TE", "TT", "TE"]
STORED = Path(__file__).parents[1] / "fixtures" / "0.2.0" / "checkpoint"


def resumed(writer, log=None):
    secrets = writer.dealer.secrets
    return Dealer.resume(log or bytes(writer.referee.log), SERVER_KEY, lambda *event: None, secrets)


def standing(dealer):
    referee = dealer.referee
    plain = ("log", "count", "decision", "due", "sheet", "seats", "paused", "head", "decided")
    return {name: getattr(referee, name) for name in plain} | {
        "shown": [dealer.shown_to(seat) for seat in range(2)],
        "awaited": referee.public.deciders(),
        "players": players_of(referee),
        "cards": [view.cards for view in dealer.hand.views] if referee.due is Due.MOVE else None,
    }


@pytest.mark.parametrize(
    "rules",
    [
        rules_with(hands=HANDS),
        rules_with("loca", hands=HANDS),
        rules_with("may-i", hands=HANDS, deal=10, buys_per_game=2),
        rules_with("mix", hands=[*HANDS, "EE"], draw_hands=4),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_at_every_stage(rules, version):
    if rules.draw_hands and version == 1:
        rules = replace(rules, draw_hands=0, hands=rules.hands[:4])
    writer = LogWriter(version, rules=rules).hand().commit().deal()
    writer.dealer.append(records.Paused(0))
    writer.dealer.append(records.Resumed(1))
    writer.decide(records.HandVoted((0, 1)))
    for _ in range(2):
        for step in (writer.countersign, writer.commit, writer.deal, writer.play):
            step()
            assert standing(resumed(writer)) == standing(writer.dealer)


def test_damage_to_a_finished_hand_is_not_skipped_over():
    writer = LogWriter(2).hand().commit().deal()
    listed = records_of(bytes(writer.referee.log))
    first = place_of(listed, records.Played)
    listed[first] = replace(listed[first], seat=1 - listed[first].seat)
    with pytest.raises(Refusal, match="illegal_move"):
        resumed(writer, log_of(listed))


def test_secrets_stored_by_release_0_2_0_still_deal_their_hand():
    log = (STORED / "second-hand.carioca").read_bytes()
    stored = msgspec.msgpack.decode((STORED / "secrets").read_bytes(), type=Secrets)
    dealer = Dealer.resume(log, SERVER_KEY, lambda *event: None, stored)
    assert (bytes(dealer.referee.log), len(dealer.referee.sheet.results)) == (log, 1)
    assert [len(view.cards) for view in dealer.hand.views] == list(dealer.referee.public.counts)
