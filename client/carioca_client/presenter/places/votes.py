"""Putting something to the table, and answering what others put."""

from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import CastVote, ProposeMotion
from carioca_client.presenter.seam.pages import Offer
from carioca_client.session.game import Game
from carioca_client.session.session import Session
from carioca_client.words.narration import command_word, listed
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_engine.spelling import quoted
from carioca_protocol.wire.messages import SeatInfo, TableInfo

NEWCOMERS_OFFERED = 3  # any other spectator can ask for themselves


def vote_sentence(words: Words, table: TableInfo) -> str:
    """Who proposes what, in the vote that is open."""
    vote = table.vote
    assert vote
    seat = "" if vote.seat is None else table.seats[vote.seat].name
    if vote.proposer is None:
        key = "news.asked_for_chair" if vote.seat is None else "news.asked_for_seat"
        return words.say(key, seat=seat, newcomer=vote.newcomer)
    motion = words.say(f"status.motion_{vote.motion}", seat=seat, newcomer=vote.newcomer)
    return words.say("news.proposed", name=table.seats[vote.proposer].name, motion=motion)


def _free_seats(table: TableInfo) -> list[str]:
    """The seats that a newcomer may ask for: bots' first, then those of people who have left."""
    if any(vote.motion == "add_chair" for vote in table.promised):
        return []  # no seat passes at the deal that adds a chair
    promised = {vote.seat for vote in table.promised}
    seats = [seat for index, seat in enumerate(table.seats) if index not in promised]
    bots = [seat.name for seat in seats if seat.bot]
    return [*bots, *(seat.name for seat in seats if _has_left(seat))]


def _has_left(seat: SeatInfo) -> bool:
    """A player whose phone is only asleep has left once a stand-in plays for them."""
    return seat.is_absent and (seat.stand_in or not seat.present)


def _may_be_dealt_in(table: TableInfo, position: Position) -> bool:
    """A seat changes hands, or a chair is added, only at a deal."""
    public = position.public
    has_a_deal_left = public is not None and public.number + 1 < public.rules.hand_count
    return table.seat is None and has_a_deal_left


def _has_room_for_a_chair(session: Session, table: TableInfo) -> bool:
    in_an_evening = session.club.evening_at(table.game_id) is not None
    return len(table.seats) < MAX_PLAYERS and not (in_an_evening or table.promised)


def welcome_for_a_latecomer(words: Words, session: Session, position: Position) -> str:
    """How to be dealt in or, if that cannot be, why not."""
    table = session.table
    assert table
    if not _may_be_dealt_in(table, position):
        return words.say("news.came_in_last_hand")
    if _free_seats(table) or _has_room_for_a_chair(session, table):
        return words.say("news.came_late")
    if table.promised:
        return words.say("news.came_after_another", newcomer=table.promised[0].newcomer)
    return words.say("news.came_to_no_room")


class Votes:
    def __init__(self, dialogue: Dialogue, session: Session, game: Game) -> None:
        self._dialogue, self._session, self._game = dialogue, session, game
        self._words, self._table = dialogue.words, game.table
        self.has_a_promise = any(vote.newcomer == session.name for vote in game.table.promised)

    def status(self) -> str:
        words, proposal = self._words, vote_sentence(self._words, self._table)
        if self._session.must_vote:
            return words.say("status.vote", proposal=proposal)
        if not (missing := self._yet_to_vote()):
            return proposal
        names = listed(words, missing)
        return words.say("status.voting", proposal=proposal, names=names, count=len(missing))

    def _yet_to_vote(self) -> list[str]:
        vote, seats, referee = self._table.vote, self._table.seats, self._game.referee
        if vote is None or referee is None:
            return []
        silent = (seat for seat in referee.seating.electors(vote.seat) if seat not in vote.agreed)
        names = [
            seats[it].name for it in silent if it != self._table.seat and not seats[it].stand_in
        ]
        return [*names, vote.newcomer] if vote.newcomer and not vote.newcomer_agreed else names

    def ballots(self) -> list[Offer]:
        """Yes and no, while this player's vote is awaited."""
        words, vote = self._words, self._table.vote
        if not (vote and self._session.must_vote):
            return []
        return [
            Offer(
                "vote",
                words.say(f"offers.{answer}"),
                CastVote(vote.id.hex(), answer == "yes"),
                command_word(words, answer),
            )
            for answer in ("yes", "no")
        ]

    def cast(self, action: CastVote) -> None:
        vote = self._table.vote
        if not vote or vote.id.hex() != action.vote:
            raise Refusal("no_vote")
        self._session.vote(action.agree)

    def menu(self, position: Position) -> list[Offer]:
        words, table, me = self._words, self._table, self._session.name
        if vote := table.vote:
            has_a_say = table.seat is not None or vote.newcomer == me
            if has_a_say and not self._session.must_vote:
                return [offer(words, "withdraw", CastVote(vote.id.hex(), False))]
        if table.seat is not None:
            return self._proposals()
        if vote or self.has_a_promise or not _may_be_dealt_in(table, position):
            return []
        seats = [
            offer(words, "sit", ProposeMotion("pass_seat", name, me), name)
            for name in _free_seats(table)
        ]
        if _has_room_for_a_chair(self._session, table):
            chair, subject = ProposeMotion("add_chair", "", me), command_word(words, "add_chair")
            after_the_bots = sum(bool(seat.bot) for seat in table.seats)
            seats.insert(
                after_the_bots, Offer("sit", words.say("offers.add_chair"), chair, subject)
            )
        return seats

    def first_seat(self, position: Position) -> list[Offer]:
        """What a late arrival is invited to ask for: a bot's seat, or else one more chair."""
        seats = [each for each in self.menu(position) if each.name == "sit"]
        label = self._words.say("offers.sit_first")
        return [Offer("sit", label, seat.action, note=seat.label) for seat in seats[:1]]

    def _proposals(self) -> list[Offer]:
        words, table = self._words, self._table
        motions = [ProposeMotion("end_hand"), ProposeMotion("end_game")]
        for newcomer in table.spectators[:NEWCOMERS_OFFERED]:
            motions += [ProposeMotion("pass_seat", seat, newcomer) for seat in _free_seats(table)]
        offers = []
        for each in motions:
            subject = command_word(words, each.motion)
            note = words.say(f"about.{each.motion}", seat=each.seat, newcomer=each.newcomer)
            if each.seat:
                subject += f" {each.seat}, {each.newcomer}"
            label = words.say(f"offers.{each.motion}", seat=each.seat, newcomer=each.newcomer)
            offers.append(Offer("propose", label, each, subject, note))
        return offers

    def propose(self, action: ProposeMotion, position: Position) -> None:
        session = self._session
        # An offer has a seat's own name, and a typed line the one shown, which may end in "(bot)".
        seats = {
            name: it for names in (position.names, session.names) for it, name in enumerate(names)
        }
        if action.motion == "add_chair":
            session.propose(action.motion, None, action.newcomer)
        elif action.motion != "pass_seat":
            question = self._words.say(f"talk.confirm_{action.motion}")
            self._dialogue.confirm(question, partial(session.propose, action.motion))
        elif action.seat not in seats:
            raise Refusal("nobody_named", text=quoted(action.seat))
        elif action.newcomer not in self._table.spectators:
            raise Refusal("nobody_to_seat")
        else:
            session.propose(action.motion, seats[action.seat], action.newcomer)
