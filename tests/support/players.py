"""A real client session that a bot plays, and that remembers all that it was told and sent."""

from random import Random

from carioca_client.files.known_keys import player_key
from carioca_client.files.saved_games import SavedGames
from carioca_client.net.address import Address
from carioca_client.net.connection import stay_connected
from carioca_client.net.destination import Destination
from carioca_client.session import notices
from carioca_client.session.session import Session
from carioca_engine.bots import LEVELS
from carioca_engine.moves import Pass
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import preset
from carioca_protocol.log.audit import Verdict, audit_log
from carioca_protocol.log.records import Mover, Played
from carioca_protocol.system.home import home
from tests.support.signed_games import records_of

LOOPBACK = "127.0.0.1"


def short_rules(name="corta", hands=("TT",), **settings):
    return with_settings(preset(name), {"hands": list(hands), **settings})


def buying_rules(hands=("TT",)):
    return short_rules("shanghai-us", hands, buys=3)


def table_name(number):
    """Letters alone, since names with look-alike digits would count as one."""
    return f"m{number:o}".translate(str.maketrans("01234567", "abcdefgh"))


class Player:
    """It outlives its sessions, as a person outlives a closed window."""

    def __init__(self, name, plays=True):
        self.name, self.plays = name, plays
        self.session = self.failure = None
        self.notices = []
        self.sent = set()  # each move, with the decision that it answered
        self.seen = []  # the log as each connection last had it
        self._bot = LEVELS["medium"](Random(name))

    def open(self, first_table=None):
        key = player_key(self.name)
        return self.use(Session(self.name, lambda: key, SavedGames(home()), first_table))

    def use(self, session):
        self.session = session
        session.listeners.append(self._hear)
        return session

    async def connect(self, port, **more):
        """Returns when the session ends. `failure` then says why, unless it was closed."""
        self.failure = None
        try:
            await stay_connected(self.session, Destination([Address(LOOPBACK, port)], **more))
        except Refusal as refusal:
            self.failure = refusal

    @property
    def game(self):
        return self.session.game

    def heard(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    def move(self, move=None):
        game = self.session.game
        move = move or self._bot.choose(game.view)
        self.sent.add((game.referee.decision, move))
        self.session.play(move)

    def move_if_due(self):
        session = self.session
        if self.plays and session.ready and session.game and session.game.my_decision:
            self.move()

    def faults_in(self, log):
        """Every way in which a finished log is not the game that this player lived through."""
        faults = [f"alarm: {alarm.finding}" for alarm in self.heard(notices.Alarm)]
        audit = audit_log(log)
        if audit.verdict is not Verdict.VALID:
            return [*faults, f"audit: {audit.finding}"]
        if not all(log.startswith(seen) for seen in self.seen):
            faults.append("an announced record was lost")
        seat = [seat.name for seat in audit.header.seats].index(self.name)
        moves = [record for record in records_of(log) if isinstance(record, Played)]
        for decision, played in enumerate(moves):
            own = (played.seat, played.by) == (seat, Mover.SEAT) and played.move != Pass()
            if own and (decision, played.move) not in self.sent:
                faults.append(f"move {decision} was not sent for that decision")
        if any(it.why and it.why.code == "server_error" for it in self.heard(notices.LinkChanged)):
            faults.append("the server hit a bug")
        return faults

    def _hear(self, notice):
        self.notices.append(notice)
        game = self.session.game
        if game and game.referee and not (self.seen and self.seen[-1] is game.referee.log):
            self.seen.append(game.referee.log)
        if not self.session.closed:
            self.move_if_due()
