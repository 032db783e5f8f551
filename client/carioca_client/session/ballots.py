"""The player's part in a table's votes: signing for one, and taking that back if it fails."""

import os

from carioca_client.session.state import Breach
from carioca_engine.refusal import Refusal
from carioca_protocol.log.ballots import Matter
from carioca_protocol.seat_check.own_acts import newcomer_in
from carioca_protocol.seat_check.witness import Witness
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import TableInfo, VoteInfo
from carioca_protocol.wire.terms import CHAIR_MARK, VOTE_ID_BYTES, Motion


class Ballots:
    def __init__(self, witness: Witness, player_key: bytes) -> None:
        self._witness, self._key = witness, player_key
        self._signed: set[bytes] = set()  # on this connection: an earlier ballot may be lost
        # What the player had agreed to, in votes that lapsed before this connection:
        self.left_unseated: list[str] = []  # the newcomers who did not get a seat
        self.lost_a_chair = False

    def awaited(self, table: TableInfo) -> bool:
        """Whether the open vote is waiting for this player."""
        vote, seat = table.vote, self._witness.seat
        if vote is None or vote.id in self._signed:
            return False
        if seat is None:
            return not vote.newcomer_agreed and _key_of(table, vote.newcomer) == self._key
        electors = self._witness.referee.seating.electors(vote.seat)
        return seat in electors and seat not in vote.agreed

    def retire(self) -> requests.Retire:
        matter = Matter(os.urandom(VOTE_ID_BYTES), "retire")
        return requests.Retire(matter.vote, self._sign(matter))

    def propose(
        self, table: TableInfo, motion: Motion, seat: int | None, newcomer: str
    ) -> requests.Propose:
        if table.vote:
            raise Refusal("vote_open")
        if motion != "pass_seat":
            seat = None
        elif seat is None or not 0 <= seat < len(table.seats):
            raise Refusal("no_such_seat")
        if motion not in ("pass_seat", "add_chair"):
            newcomer = ""
        elif not _key_of(table, newcomer):
            raise Refusal("no_such_spectator")
        mark = CHAIR_MARK if motion == "add_chair" else b""
        vote = mark + os.urandom(VOTE_ID_BYTES - len(mark))
        matter = Matter.moved(vote, motion, seat, newcomer, _key_of(table, newcomer))
        signature = self._sign(matter)
        return requests.Propose(matter.vote, signature, motion, matter.seat, matter.newcomer)

    def cast(self, table: TableInfo, agree: bool) -> requests.Ballot:
        if (vote := table.vote) is None:
            raise Refusal("no_vote")
        return requests.Ballot(vote.id, self._sign(_matter(table, vote)) if agree else None)

    def came_back(self, table: TableInfo) -> None:
        """Take back the ballots of votes that closed meanwhile. Log 1 does not say which passed."""
        referee, ballots = self._witness.referee, self._witness.notes.ballots
        if referee.version.signs_decisions:
            for vote in ballots.keys() - _open_votes(table):
                lapsed = vote not in referee.vote_ids
                if lapsed and (newcomer := newcomer_in(ballots[vote])):
                    self.left_unseated.append(newcomer)
                elif lapsed and vote.startswith(CHAIR_MARK):
                    self.lost_a_chair = True
                self._take_back(vote)

    def table_changed(self, before: TableInfo, table: TableInfo) -> None:
        still_open = _open_votes(table)
        for vote, matter in _open_votes(before).items():
            if vote not in still_open:
                self._take_back(vote)
            elif still_open[vote] != matter:
                raise Breach("an open vote has become a vote on something else")

    def answered(self, table: TableInfo, request: requests.Request, done: bool) -> None:
        """A yes stands only while its vote is shown, and until the player has said no."""
        if isinstance(request, requests.Propose | requests.Ballot | requests.Retire):
            said_no = done and request.signature is None
            if said_no or (request.vote in self._signed and request.vote not in _open_votes(table)):
                self._take_back(request.vote)

    def _take_back(self, vote: bytes) -> None:
        self._signed.discard(vote)
        self._witness.withdraw(vote)

    def _sign(self, matter: Matter) -> bytes:
        if self._witness.seat is None and matter.newcomer_key != self._key:
            raise Refusal("only_watching")
        self._signed.add(matter.vote)
        return self._witness.ballot(matter)


def _open_votes(table: TableInfo) -> dict[bytes, Matter]:
    return {vote.id: _matter(table, vote) for vote in table.votes}


def _key_of(table: TableInfo, spectator: str) -> bytes:
    return next((each.key for each in table.watching if each.name == spectator), b"")


def _matter(table: TableInfo, vote: VoteInfo) -> Matter:
    return Matter.moved(
        vote.id, vote.motion, vote.seat, vote.newcomer, _key_of(table, vote.newcomer)
    )
