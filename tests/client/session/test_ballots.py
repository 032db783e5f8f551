"""A ballot counts for the vote that its player was shown, and only while that vote is open."""

from random import Random

import pytest
import trio
from msgspec.structs import replace

from carioca_protocol.keys import public_key
from carioca_protocol.log.ballots import Matter
from carioca_protocol.log.records import in_version
from carioca_protocol.log.versions import LOG_1
from carioca_protocol.seat_check import witness
from carioca_protocol.wire import messages, requests
from carioca_server.storage.setup import Setup
from carioca_server.tables.voting import Voting
from tests.support.lying_host import Stage


@pytest.fixture
def in_play(memory, monkeypatch):
    async def started():
        stage = await Stage(memory, monkeypatch, Random(1)).open()
        stage.norte.plays = stage.sur.plays = False
        stage.start()
        await trio.sleep(3)
        return stage

    return started


async def proposed_by_sur(stage):
    """The record that the host can make of it, by adding his own ballot."""
    stage.sur.session.propose("end_hand")
    await trio.sleep(1)
    voting = stage.table.proceedings.voting
    [vote] = voting.open
    key = stage.norte.session.key
    signatures = vote.signatures | {public_key(key): key.sign(vote.message)}
    return voting._record(replace(vote, signatures=signatures))


async def come_back(stage, restarts):
    if restarts:
        stage.sur.session.close()
        await stage.memory.connect(stage.sur.use(stage.memory.session("Sur")))
    else:
        stage.cut()
    await trio.sleep(3)


async def cash_in(stage, record):
    await trio.sleep(1)
    stage.append(record)
    await trio.sleep(1)
    return stage.sur.alarms


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("closes", ["while she is away", "once she is back"])
async def test_a_ballot_lapses_though_her_link_dropped(in_play, autojump_clock, closes, restarts):
    stage = await in_play()
    kept = await proposed_by_sur(stage)
    if closes == "while she is away":
        stage.table.proceedings.voting.open.clear()
    await come_back(stage, restarts)
    if closes == "once she is back":
        stage.norte.session.vote(False)
    assert await cash_in(stage, kept) == ["forged_request"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_ballot_stands_across_a_drop_while_its_vote_is_open(
    in_play, autojump_clock, restarts
):
    stage = await in_play()
    await proposed_by_sur(stage)
    await come_back(stage, restarts)
    stage.norte.session.vote(True)
    await trio.sleep(2)
    assert (len(stage.referee.sheet.results), stage.sur.alarms) == (1, [])


async def test_in_log_1_a_ballot_from_before_her_notes_were_lost_is_no_forgery(
    in_play, autojump_clock, memory, monkeypatch
):
    honest = Setup.header
    monkeypatch.setattr(Setup, "header", lambda *given: in_version(LOG_1, honest(*given)))
    monkeypatch.setattr(witness, "LATEST", LOG_1)  # as if both had begun it under the first release
    stage = await in_play()
    await proposed_by_sur(stage)
    memory.storage_of("Sur").written.clear()
    await come_back(stage, restarts=True)
    stage.norte.session.vote(True)
    await trio.sleep(2)
    assert (len(stage.referee.sheet.results), stage.sur.alarms) == (1, [])


async def test_a_proposal_that_is_never_put_to_the_table_lapses(in_play, autojump_clock):
    stage = await in_play()
    stage.tamper = lambda it: [replace(it, vote=None) if isinstance(it, messages.TableInfo) else it]
    assert await cash_in(stage, await proposed_by_sur(stage)) == ["forged_request"]


async def test_her_no_takes_back_her_yes_though_the_server_ignores_it(in_play, autojump_clock):
    stage = await in_play()
    kept = await proposed_by_sur(stage)
    stage.monkeypatch.setattr(Voting, "cast", lambda *_: None)
    stage.sur.session.vote(False)
    assert await cash_in(stage, kept) == ["forged_request"]


async def test_a_vote_cannot_become_another_while_she_thinks(in_play, autojump_clock):
    stage = await in_play()
    stage.norte.session.propose("end_hand")
    await trio.sleep(1)
    table = stage.sur.session.table
    stage.tell(replace(table, vote=replace(table.vote, motion="end_game")))
    await trio.sleep(3)
    assert {it.vote.motion for it in stage.sur.tables if it.vote} == {"end_hand"}


def propose_with_one_id(stage):
    session, vote = stage.norte.session, b"the same"
    signature = session.key.sign(stage.referee.ballot_message(Matter(vote, "end_hand")))
    session.send(requests.Propose(vote, signature, "end_hand"))


async def test_a_guest_cannot_frame_the_server_by_proposing_a_closed_vote_again(
    in_play, autojump_clock
):
    stage = await in_play()
    propose_with_one_id(stage)
    await trio.sleep(1)
    stage.memory.wires["Sur"].up.delay = lambda: 2
    stage.sur.session.vote(True)
    stage.norte.session.vote(False)
    propose_with_one_id(stage)
    await trio.sleep(5)
    assert (stage.referee.decided, stage.sur.alarms) == ([], [])


async def test_nor_after_the_server_has_forgotten_that_vote(in_play, autojump_clock, memory):
    stage = await in_play()
    propose_with_one_id(stage)
    await trio.sleep(1)
    stage.tamper = lambda message: []
    memory.wires["Sur"].up.put = lambda data: None
    stage.sur.session.vote(True)
    await memory.crash()
    memory.start()
    stage.tamper = None
    await trio.sleep(20)
    [stage.table] = memory.tables
    propose_with_one_id(stage)
    await trio.sleep(1)
    stage.sur.session.vote(True)
    await trio.sleep(2)
    assert (len(stage.referee.decided), stage.sur.alarms) == (1, [])
