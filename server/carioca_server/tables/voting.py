"""A game's votes, and its retirements: gathering the signatures that the log will carry."""

from collections import deque

from msgspec import Struct

from carioca_engine.refusal import Refusal
from carioca_engine.rules.playability import check_playable
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_protocol.keys import is_signed
from carioca_protocol.log import records
from carioca_protocol.log.ballots import Matter
from carioca_protocol.log.records import Consent
from carioca_protocol.log.referee import Due
from carioca_protocol.log.seating import MOST_SEAT_CHANGES
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.names import likeness
from carioca_protocol.wire.terms import CHAIR_MARK, Motion
from carioca_server.storage.setup import SeatSetup, Setup
from carioca_server.tables.bot_seats import STAND_IN_LEVEL
from carioca_server.tables.game import RunningGame
from carioca_server.tables.guest import Guest
from carioca_server.tables.presence import Presence

VOTES_REMEMBERED = 1000  # more than can be proposed while one ballot is on its way


class _OpenVote(Struct):
    motion: Motion
    matter: Matter
    message: bytes  # what a yes must be a signature of
    proposer: int | None
    signatures: dict[bytes, bytes] = {}  # by key


def _clash(promised: Matter, proposed: Matter) -> bool:
    """Whether one deal could not seat both newcomers. A deal that adds a chair passes no seat."""
    if not proposed.newcomer:
        return False
    is_the_same = promised.seat == proposed.seat or promised.newcomer_key == proposed.newcomer_key
    return is_the_same or promised.adds_a_chair or proposed.adds_a_chair


class Voting:
    """A vote passes with a majority, once all have agreed but those whose grace has run out.

    One no ends it. People are asked about one at a time. A seat or a chair that they have agreed
    to give waits for the next deal.
    """

    def __init__(self, game: RunningGame, presence: Presence, setup: Setup) -> None:
        self._referee, self._graces = game.referee, game.graces
        self._presence, self._setup = presence, setup
        self.open: list[_OpenVote] = []
        # A ballot lapses with its vote, so a late one must not find another under the same id.
        self._proposed: deque[bytes] = deque(maxlen=VOTES_REMEMBERED)

    def infos(self) -> tuple[messages.VoteInfo | None, tuple[messages.VoteInfo, ...]]:
        """The vote that people are being asked about, and those that wait."""
        asked = self._asked()
        waiting = tuple(self._info(vote) for vote in self.open if vote is not asked)
        return self._info(asked) if asked else None, waiting

    def awaited(self) -> set[bytes]:
        """The people whose ballots are missing. A seat's own player counts, to get their grace."""
        asked = self._asked()
        return self._missing(asked) if asked else set()

    def propose(self, guest: Guest, request: requests.Propose) -> None:
        matter = self._matter(request)
        if guest.seat is None and guest.key != matter.newcomer_key:
            raise Refusal("only_watching")
        self._check(matter)
        if self._asked() or any(vote.matter.vote == matter.vote for vote in self.open):
            raise Refusal("vote_open")
        if matter.vote in self._proposed:
            raise Refusal("ballot_too_late")
        for promised in (vote.matter for vote in self.open):
            if _clash(promised, matter):
                raise Refusal("seat_promised", name=promised.newcomer)
        message = self._signed_message(guest, matter, request.signature)
        signatures = {guest.key: request.signature}
        self._proposed.append(matter.vote)
        self.open.append(_OpenVote(request.motion, matter, message, guest.seat, signatures))

    def cast(self, guest: Guest, ballot: requests.Ballot) -> None:
        vote = next((vote for vote in self.open if vote.matter.vote == ballot.vote), None)
        if vote is None:
            raise Refusal("no_vote")
        if guest.seat is None and guest.key != vote.matter.newcomer_key:
            raise Refusal("only_watching")
        if ballot.signature is None:
            self.open.remove(vote)
        else:
            self._signed_message(guest, vote.matter, ballot.signature)
            vote.signatures[guest.key] = ballot.signature

    def retirement(self, guest: Guest, seat: int, request: requests.Retire) -> records.Retired:
        matter = Matter(request.vote, "retire")
        self._check(matter)
        if self._referee.people() == [seat]:
            raise Refusal("last_person")
        self._signed_message(guest, matter, request.signature)
        return records.Retired(seat, STAND_IN_LEVEL, Consent(request.vote, (request.signature,)))

    def drop_lapsed(self) -> bool:
        """Drop each vote that has lost its point, such as one to end a hand that has ended."""
        before = len(self.open)
        self.open = [vote for vote in self.open if self._stands(vote)]
        return len(self.open) < before

    def drop_hopeless(self) -> list[str]:
        """Drop the open vote if too few people are here to pass it. Returns those who are not."""
        asked = self._asked()
        if asked is None or self._missing(asked) - self._graces.stand_ins:
            return []
        if self._has_a_majority(asked):
            return []
        self.open.remove(asked)
        return [seat.name for seat in self._referee.seats if seat.key in self._missing(asked)]

    def take_passed(self) -> tuple[records.Vote, Matter] | None:
        """A vote that is to be carried out now."""
        between_hands = self._referee.due is Due.COMMITMENTS
        for vote in self.open:
            if self._is_agreed(vote) and (between_hands or not vote.matter.newcomer):
                self.open.remove(vote)
                return self._record(vote), vote.matter
        return None

    def place_for(self, seat: int | None, newcomer_key: bytes) -> SeatSetup:
        """A seat that passes keeps its clock and its hints. An added chair has the usual ones."""
        newcomer = self._presence.guests[newcomer_key]
        place = SeatSetup(newcomer.name, newcomer.key, browser=newcomer.browser)
        if seat is not None:
            old = self._setup.places[seat]
            place.timed, place.hints = old.timed, old.hints
        return place

    def _matter(self, request: requests.Propose) -> Matter:
        seat, name, key = None, "", b""
        if request.vote.startswith(CHAIR_MARK) != (request.motion == "add_chair"):
            raise Refusal("ballot_too_late")
        if request.motion == "pass_seat":
            seat = request.seat
            if seat is None or seat >= len(self._referee.seats):
                raise Refusal("no_such_seat")
        if request.motion in ("pass_seat", "add_chair"):
            name, key = request.newcomer, self._spectator(request.newcomer).key
        return Matter.moved(request.vote, request.motion, seat, name, key)

    def _asked(self) -> _OpenVote | None:
        """The vote that people are being asked about: any but an agreed seat or chair.

        A promise can lose its agreement, when a sleeper wakes. Then a vote to end comes first.
        """
        unsettled = (it for it in self.open if not (it.matter.newcomer and self._is_agreed(it)))
        return max(unsettled, key=lambda vote: not vote.matter.newcomer, default=None)

    def _voters(self, vote: _OpenVote) -> tuple[int, ...]:
        seats = self._referee.seats
        agreed = (seat for seat in self._referee.people() if seats[seat].key in vote.signatures)
        return tuple(seat for seat in agreed if seat != vote.matter.seat)

    def _missing(self, vote: _OpenVote) -> set[bytes]:
        electors, voters = self._referee.seating.electors(vote.matter.seat), self._voters(vote)
        return {self._referee.seats[seat].key or b"" for seat in electors if seat not in voters}

    def _has_a_majority(self, vote: _OpenVote) -> bool:
        return self._referee.seating.is_a_majority(self._voters(vote), vote.matter.seat)

    def _is_agreed(self, vote: _OpenVote) -> bool:
        newcomer_is_willing = (
            not vote.matter.newcomer or vote.matter.newcomer_key in vote.signatures
        )
        all_are_heard = self._missing(vote) <= self._graces.stand_ins
        return newcomer_is_willing and all_are_heard and self._has_a_majority(vote)

    def _info(self, vote: _OpenVote) -> messages.VoteInfo:
        return messages.VoteInfo(
            id=vote.matter.vote,
            motion=vote.motion,
            seat=vote.matter.seat,
            newcomer=vote.matter.newcomer,
            proposer=vote.proposer,
            agreed=self._voters(vote),
            newcomer_agreed=vote.matter.newcomer_key in vote.signatures,
        )

    def _record(self, vote: _OpenVote) -> records.Vote:
        matter, voters = vote.matter, self._voters(vote)
        signatures = [vote.signatures[self._referee.seats[seat].key or b""] for seat in voters]
        if matter.seat is None:
            ending = records.HandVoted if vote.motion == "end_hand" else records.GameVoted
            return ending(voters, Consent(matter.vote, tuple(signatures)))
        consent = Consent(matter.vote, (*signatures, vote.signatures[matter.newcomer_key]))
        place = self.place_for(matter.seat, matter.newcomer_key)
        newcomer = self._setup.logged_seat(place)
        return records.SeatVoted(voters, matter.seat, newcomer, place.browser, consent)

    def _signed_message(self, guest: Guest, matter: Matter, signature: bytes) -> bytes:
        message = self._referee.ballot_message(matter)
        if not is_signed(guest.key, signature, message):  # it was signed for an earlier hand
            raise Refusal("ballot_too_late")
        return message

    def _stands(self, vote: _OpenVote) -> bool:
        try:
            self._check(vote.matter)
        except Refusal:
            return False
        return vote.message == self._referee.ballot_message(vote.matter)

    def _check(self, matter: Matter) -> None:
        referee = self._referee
        if not referee.in_play:
            raise Refusal("game_over")
        if matter.vote in referee.vote_ids:
            raise Refusal("ballot_too_late")
        if matter.motion == "end_hand" and referee.due is not Due.MOVE:
            raise Refusal("no_hand_in_play")
        reseats = matter.motion in ("retire", "pass_seat")
        if reseats and referee.seating.changes == MOST_SEAT_CHANGES:
            raise Refusal("too_many_seat_changes")
        if matter.newcomer:
            self._check_newcomer(matter)

    def _check_newcomer(self, matter: Matter) -> None:
        referee = self._referee
        if matter.seat is None:
            self._check_room_for_a_chair()
        elif self._presence.is_looking(referee.seats[matter.seat].key):
            raise Refusal("seat_in_use", seat=matter.seat)
        if self._spectator(matter.newcomer).key != matter.newcomer_key:
            raise Refusal("no_such_spectator")
        if (own := referee.seating.once_held.get(matter.newcomer_key)) not in (None, matter.seat):
            raise Refusal("only_own_seat", name=matter.newcomer, seat=own or 0)
        others = (each for seat, each in enumerate(referee.seats) if seat != matter.seat)
        if any(likeness(other.name) == likeness(matter.newcomer) for other in others):
            raise Refusal("name_taken", name=matter.newcomer)
        in_last_hand = referee.hand_in_question() >= referee.sheet.rules.hand_count
        if in_last_hand and referee.due is not Due.COMMITMENTS:
            raise Refusal("no_deal_left")

    def _check_room_for_a_chair(self) -> None:
        referee = self._referee
        if self._setup.waits_for_host:
            raise Refusal("no_chair_in_an_evening")
        if not referee.version.signs_decisions:  # so its votes have no id to carry the mark
            raise Refusal("no_chair_in_an_old_game")
        if len(referee.seats) == MAX_PLAYERS:
            raise Refusal("table_full")
        check_playable(referee.sheet.rules, len(referee.seats) + 1)

    def _spectator(self, name: str) -> Guest:
        for guest in self._presence.spectators():
            if guest.name == name:
                return guest
        raise Refusal("no_such_spectator")
