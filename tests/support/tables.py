"""A server in miniature, with the real key and dealer, serving real sessions with no sockets.

It is honest until a test makes it do otherwise. Time passes only when a test says so.
"""

import os
from random import Random

import pytest
from msgspec import structs

from carioca_client.files.saved_games import SavedGames
from carioca_client.session import game, notices
from carioca_client.session.session import Session
from carioca_engine.bots import LEVELS
from carioca_engine.moves import BUY, PASS
from carioca_protocol.keys import public_key
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.dealer import Dealer
from carioca_protocol.log.records import MAGIC, Consent, Mover, Played, Seat, encode_record
from carioca_protocol.log.referee import Due, Referee
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.terms import ANSWER_SECONDS, PING_SECONDS, TableOptions
from tests.support.chance import fix_chance
from tests.support.signed_games import SERVER_KEY, key_of, new_header, person, rules_with

NORTE, SUR, BOT = 0, 1, 2
either_way = pytest.mark.parametrize("restarts", [False, True], ids=["connected", "restarted"])


class Player:
    """A client on a computer of its own."""

    def __init__(self, table, name):
        self.name, self.key = name, key_of(name)
        self.home = table.folder / name
        self.notices = []
        self.connected = False
        self.stalled = None  # what is on its way to it, while its link is stuck
        self.last_ping = 0
        self._table = table
        self.restart()

    def restart(self):
        self.connected = False
        join = requests.Join(game_id=self._table.referee.header.game_id)
        self._session = Session(self.name, lambda: self.key, SavedGames(self.home), join)
        self._session.listeners.append(self.notices.append)

    @property
    def session(self):
        os.environ["CARIOCA_HOME"] = str(self.home)
        return self._session

    @property
    def alarms(self):
        return [it.finding.code for it in self.notices if isinstance(it, notices.Alarm)]

    @property
    def logs(self):
        return sorted((self.home / "logs").iterdir())

    def log_in(self, *games):
        self.connected, self.stalled, self.last_ping = True, None, self._table.now
        self.session.logged_in(public_key(SERVER_KEY), messages.Welcome(games))
        self.session.login.requests.take_unsent()

    def receive(self, message):
        if self.stalled is not None:
            self.stalled.append(message)
        elif self.connected:
            self.session.login.receive(message, self.last_ping)

    def unstall(self):
        held, self.stalled = self.stalled, None
        for message in held:
            self.receive(message)

    def sent(self):
        if self.stalled is not None or not self.connected:
            return []
        return self._session.login.requests.take_unsent()


class Table:
    """Norte, Sur and a bot."""

    def __init__(self, folder, rules=None, clock=0, seed=1):
        self.folder = folder
        self.now = 1000.0
        self.rng = Random(seed)
        self.bot = LEVELS["medium"](self.rng)
        seats = [person("Norte", clock), person("Sur", clock), Seat("Bot 1", None, "medium")]
        header = new_header(rules or rules_with(hands=["TT", "TT"]), seats, self.rng)
        self.referee = Referee(header, trusted=True)
        self.dealer = Dealer(self.referee, SERVER_KEY, self.on_record)
        self.options = TableOptions(turn_clock=clock, grace=header.grace)
        self.players = {name: Player(self, name) for name in ("Norte", "Sur")}
        self.norte, self.sur = self.players.values()
        self.given = {}  # this round's commitments or secrets
        self.moves = {}  # sent for the decision in hand
        self.vote = None

    def start(self):
        for player in self.players.values():
            player.log_in()
            player.receive(messages.Entered(self.info(player, started=False)))
            player.receive(self.info(player))
        self.announce(0, self.log[len(MAGIC) :], {})
        return self

    @property
    def log(self):
        return bytes(self.referee.log)

    def seat_of(self, player):
        keys = [seat.key for seat in self.referee.seats]
        return keys.index(public_key(player.key)) if public_key(player.key) in keys else None

    def player_in(self, seat):
        return next((it for it in self.players.values() if self.seat_of(it) == seat), None)

    def info(self, player, started=True):
        header = self.referee.header
        watching = [it for it in self.players.values() if self.seat_of(it) is None]
        return messages.TableInfo(
            game_id=header.game_id,
            name=header.table,
            code="",
            rules=header.rules,
            options=self.options,
            size=None,
            seats=tuple(
                messages.SeatInfo(seat.name, seat.bot, True, False, True, True, seat.key)
                for seat in self.referee.seats
            ),
            watching=tuple(messages.Spectator(it.name, public_key(it.key)) for it in watching),
            creator=0,
            started=started,
            vote=self.vote,
            rematch=False,
            seat=self.seat_of(player),
        )

    def summary(self, finished):
        header = self.referee.header
        return messages.GameSummary(header.game_id, header.table, 0, finished, False)

    def connect(self, player, log=None, cards=None):
        player.log_in(self.summary(finished=False))
        player.receive(messages.Entered(self.info(player)))
        seat = self.seat_of(player)
        if cards is None:
            cards = b"" if seat is None else self.dealer.shown_to(seat)
        player.receive(messages.History(self.log if log is None else log, cards, False))

    def fetch(self, player, log=None):
        """The player comes back after the game has ended."""
        player.restart()
        player.log_in(self.summary(finished=True))
        player.receive(messages.LogPage(self.referee.header.game_id, log or self.log, False))

    def announce(self, number, raw, shown):
        for player in self.players.values():
            player.receive(messages.Event(number, raw, shown.get(self.seat_of(player), b"")))

    def on_record(self, record, raw, shown):
        self.announce(self.referee.count - 1, raw, shown)

    def claim(self, record):
        """Announce a record that the table's own referee would refuse."""
        self.announce(self.referee.count, encode_record(record), {})

    def wait(self, seconds):
        """Pings go on meanwhile, on every link that is not stuck."""
        self.listen()
        self.now += seconds
        for player in self.players.values():
            if player.stalled is None:
                player.last_ping = max(player.last_ping, self.now - PING_SECONDS)

    def listen(self):
        while heard := [(it, request) for it in self.players.values() for request in it.sent()]:
            for player, request in heard:
                self.handle(self.seat_of(player), request)

    def handle(self, seat, request):
        referee = self.referee
        match request:
            case requests.Commit(hand, value) if referee.due is Due.COMMITMENTS:
                self.given |= {seat: value} if hand == len(referee.sheet.results) else {}
            case requests.Reveal(_, value) if referee.due is Due.DEAL:
                self.given |= {seat: value} if referee.hands[-1].keeps_promise(seat, value) else {}
            case requests.Countersign(signature, after) if referee.due is not Due.NOTHING:
                record = records.Countersigned(seat, signature, after)
                if seat not in referee.countersigners and referee.is_countersignature(record):
                    self.dealer.append(record)
            case requests.Play(decision, move) if decision == referee.decision:
                self.moves[seat] = move
            case requests.Pause():
                self.dealer.append(records.Paused(seat))
            case requests.Resume():
                self.dealer.append(records.Resumed(seat))
            case requests.Retire(vote, signature):
                leaver = self.player_in(seat)
                self.dealer.append(records.Retired(seat, "medium", Consent(vote, (signature,))))
                leaver.connected = False

    def hold_vote(self, voters, motion, seat=None, newcomer=None, passes=True):
        """Returns the record that carries it out. `newcomer` is a player who is watching."""
        self.listen()
        first, *others = voters
        name = newcomer.name if newcomer else ""
        first.session.propose(motion, seat, name)
        [proposal] = first.sent()
        signatures = [proposal.signature]
        self._show_vote(
            messages.VoteInfo(proposal.vote, motion, seat, name, 0, (self.seat_of(first),))
        )
        for voter in [*others, newcomer] if newcomer else others:
            voter.session.vote(True)
            signatures += [ballot.signature for ballot in voter.sent()]
        agreed, consent = (
            tuple(map(self.seat_of, voters)),
            Consent(proposal.vote, tuple(signatures)),
        )
        self._show_vote(structs.replace(self.vote, agreed=agreed))
        if newcomer:
            record = records.SeatVoted(agreed, seat, person(name), consent=consent)
        else:
            ending = records.HandVoted if motion == "end_hand" else records.GameVoted
            record = ending(agreed, consent)
        if passes:
            if newcomer and self.referee.due is not Due.COMMITMENTS:
                self.play_until(Due.COMMITMENTS, self.referee.hand_in_question() + 1)
            self.dealer.append(record)
        self._show_vote(None)
        return record

    def _show_vote(self, vote):
        self.vote = vote
        for player in self.players.values():
            player.receive(self.info(player))

    def step(self):
        """Make the next record, having waited for whoever has not answered."""
        self.listen()
        referee, due = self.referee, self.referee.due
        if due is Due.MOVE:
            self._move()
            return
        answered = referee.countersigners if due is Due.CLOSING else self.given
        if any(seat not in answered for seat in referee.people()):
            self.wait(ANSWER_SECONDS)
        given, self.given = self.given, {}
        if due is Due.COMMITMENTS:
            self.dealer.commit(self.rng.randbytes(32), given)
        elif due is Due.DEAL:
            self.dealer.deal(given)
        else:
            self.dealer.close()

    def _move(self):
        public = self.referee.public
        for seat in public.deciders():
            move, by = self.bot_move(seat), Mover.SEAT
            player = self.player_in(seat)
            if player and player.connected:
                player.session.play(move)
                self.listen()
                move = self.moves.pop(seat)
            elif player:
                by = Mover.AWAY
            if move == BUY or not public.buyers:
                self.dealer.append(Played(seat, move, by))
                return
        self.dealer.append(Played(public.turn, PASS))

    def bot_move(self, seat):
        return self.bot.choose(self.dealer.hand.views[seat])

    def play_until(self, due, hand=1):
        """Stop when this is due, in this hand counted from 1."""
        while (self.referee.due, self.referee.hand_in_question()) != (due, hand):
            self.step()
        self.listen()
        return self

    def play_to_turn_of(self, seat, hand=1):
        """Stop when everyone has had a turn, and this seat is about to draw."""
        self.play_until(Due.MOVE, hand)
        public = self.referee.public
        while public.turns < 3 or public.turn != seat or public.history[-1][0] == seat:
            self.step()
        return self

    def finish(self):
        while self.referee.due is not Due.NOTHING:
            self.step()
        return audit_log(self.log)


def come_back(table, player, restarts=True):
    if restarts:
        player.restart()
        table.connect(player)


def unconfirmed(audit):
    return {
        player.holder.name: player.unconfirmed for player in audit.players if player.unconfirmed
    }


def finish_without(table, player):
    player.connected = False
    return table.finish()


@pytest.fixture
def new_table(tmp_path, monkeypatch):
    """Makes a table that has just started. One seed gives one game."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    fix_chance(monkeypatch, 0)

    def made(**settings):
        table = Table(tmp_path, **settings)
        monkeypatch.setattr(game.clock, "now", lambda: table.now)
        return table.start()

    return made
