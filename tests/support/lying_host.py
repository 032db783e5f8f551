"""The real server in the hands of a host who cheats, against Sur's real client.

Each lie is an async function of a `Stage`. Norte is the host, and so lends his key to any of them.
"""

import os
from contextlib import suppress

import trio
from msgspec.structs import replace

from carioca_client.session import notices
from carioca_engine.bots import LEVELS
from carioca_engine.cards import JOKER
from carioca_protocol.log import records
from carioca_protocol.log.audit import audit_log
from carioca_protocol.log.ballots import Matter
from carioca_protocol.log.fair_deal import commitment
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.records import Consent, Mover, Played
from carioca_protocol.log.referee import Due
from carioca_protocol.log.versions import LOG_1
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.terms import TableOptions
from carioca_server.storage.setup import Setup
from tests.support.players import Player, short_rules
from tests.support.signed_games import key_of, person, with_consent

NORTE, SUR = 0, 1
GRACE = 30


class Victim(Player):
    """Remembers what she was shown and what she gave away, whatever her session made of it."""

    def __init__(self):
        super().__init__("Sur")
        self.secrets = {}  # those revealed, by game and hand
        self.tables = []
        self.cards = {}  # by the number of the record that showed them

    def use(self, session):
        log_in = session.logged_in

        def logged_in(*given):
            login = log_in(*given)
            add = login.requests.add

            def note(request):
                if isinstance(request, requests.Reveal):
                    self.secrets[session.table.game_id, request.hand] = request.secret
                add(request)

            login.requests.add = note
            return login

        session.logged_in = logged_in
        session.listeners.append(self._remember)
        return super().use(session)

    def _remember(self, notice):
        if isinstance(notice, notices.TableChanged):
            self.tables.append(self.session.table)
        elif isinstance(notice, notices.Recorded) and notice.cards:
            self.cards[self.session.game.referee.count] = notice.cards

    @property
    def alarms(self):
        return [alarm.finding.code for alarm in self.heard(notices.Alarm)]


class Stage:
    def __init__(self, memory, monkeypatch, rng, **options):
        self.memory, self.monkeypatch, self.rng = memory, monkeypatch, rng
        self.norte, self.sur = Player("Norte"), Victim()
        self.options = TableOptions(grace=GRACE, **options)
        self.tamper = None  # turns each message for Sur into those really sent
        self.cheated = False  # something was put in the log that Sur did not agree to
        memory.on_wire = self._tap

    def _tap(self, name, wire):
        wire.up.delay = wire.down.delay = lambda: self.rng.uniform(0.02, 0.2)
        if name == "Sur":
            wire.tamper = lambda message: self.tamper(message) if self.tamper else [message]

    async def open(self):
        """Both are in the waiting room."""
        rules = short_rules(hands=("TT", "TT"), deal=6, max_turns=12)
        for player in (self.norte, self.sur):
            create = requests.Create("mesa", rules, self.options, or_join=True)
            await self.memory.connect(player.use(self.memory.session(player.name, create)))
            await trio.sleep(2)
        [self.table] = self.memory.tables
        self.memory.server.services.rng = self.rng
        return self

    def start(self):
        self.norte.session.send(requests.Start())

    @property
    def referee(self):
        return self.table.game.referee

    async def until(self, condition, seconds=60):
        """False if the game ended, or stuck, first."""
        for _ in range(seconds * 50):
            if self.table.game and self.referee.due is Due.NOTHING:
                break
            if self.table.game and condition():
                return True
            await trio.sleep(0.02)
        return False

    async def until_surs_turn(self):
        return await self.until(
            lambda: (
                self.referee.due is Due.MOVE
                and not self.referee.paused
                and self.referee.public.turn == SUR
            )
        )

    def tell(self, *lies):
        wire, self.tamper, tamper = self.memory.wires["Sur"], None, self.tamper
        for lie in lies:
            wire.guest.tell(lie)
        self.tamper = tamper

    def cut(self):
        self.memory.wires["Sur"].cut()

    def append(self, record):
        with suppress(Finding):
            self.table.game.dealer.append(record)
            self.cheated = True
            self.table._changed(save=False)
            self.table.proceed()

    def surs_best_move(self):
        return LEVELS["medium"](self.rng).choose(self.table.game.dealer.hand.views[SUR])

    async def finish(self):
        """The audit of the log that the host has in the end."""
        for _ in range(40):
            if self.table.game is None or self.referee.due is Due.NOTHING:
                break
            await trio.sleep(10)
        await trio.sleep(5)
        stored = self.memory.store.load(self.table.setup.game_id)
        return audit_log(stored.log)


# Lies that are set up before the start.


def _false_header(stage, change):
    honest = Setup.header
    stage.monkeypatch.setattr(Setup, "header", lambda *given: change(honest(*given)))
    stage.cheated = True


async def swap_the_names(stage):
    def swapped(header):
        norte, sur = header.seats
        return replace(header, seats=(replace(norte, name=sur.name), replace(sur, name=norte.name)))

    _false_header(stage, swapped)


async def give_her_a_clock(stage):
    _false_header(stage, lambda it: replace(it, seats=(it.seats[0], person("Sur", clock=10))))


async def shorten_the_grace(stage):
    _false_header(stage, lambda header: replace(header, grace=0))


async def change_the_rules(stage):
    _false_header(stage, lambda it: replace(it, rules=replace(it.rules, max_turns=11)))


async def start_as_log_1(stage):
    _false_header(stage, lambda header: records.in_version(LOG_1, header))


async def lend_her_seat_to_another_key(stage):
    impostor = replace(person("Oeste"), name="Sur")
    _false_header(stage, lambda header: replace(header, seats=(header.seats[0], impostor)))


BEFORE_THE_START = (
    *(swap_the_names, give_her_a_clock, shorten_the_grace, change_the_rules),
    *(start_as_log_1, lend_her_seat_to_another_key),
)


# Lies on the wire.


def _once(stage, kind, change):
    def tamper(message):
        if not isinstance(message, kind):
            return [message]
        stage.tamper = None
        return change(message)

    stage.tamper = tamper


def _any_kind(stage):
    return stage.rng.choice((messages.Event, messages.Event, messages.Pong, object))


async def withhold_a_message(stage):
    _once(stage, _any_kind(stage), lambda message: [])


async def repeat_a_message(stage):
    _once(stage, _any_kind(stage), lambda message: [message, message])


async def reorder_two_messages(stage):
    def hold(first):
        _once(stage, object, lambda second: [second, first])
        return []

    _once(stage, _any_kind(stage), hold)


async def answer_no_pings(stage):
    stage.tamper = lambda message: [] if isinstance(message, messages.Pong) else [message]


async def show_her_a_wrong_card(stage):
    def tamper(message):
        if not (isinstance(message, messages.Event) and message.cards):
            return [message]
        stage.tamper = None
        return [replace(message, cards=bytes([(message.cards[0] + 1) % JOKER]) + message.cards[1:])]

    stage.tamper = tamper


async def cut_her_link(stage):
    stage.cut()


async def move_her_to_another_game(stage):
    other = replace(stage.sur.tables[0], game_id=os.urandom(16))
    entry = stage.rng.choice((other, messages.Entered(other)))
    stage.tell(entry, replace(other, started=True))


async def force_a_catch_up(stage):
    table = stage.sur.tables[-1]
    history = messages.History(bytes(stage.referee.log), b"", False)
    flips = [replace(table, started=False), table], [messages.Entered(table)], []
    stage.tell(*stage.rng.choice(flips), history)


async def send_her_to_the_lobby(stage):
    stage.tell(messages.Left("left", {}))


# Lies in the log, which half the time are made behind a cut link.


def _perhaps_cut(stage):
    if stage.rng.random() < 0.5:
        stage.cut()


async def forge_her_move(stage):
    if await stage.until_surs_turn():
        move = stage.rng.choice(stage.table.game.dealer.hand.views[SUR].legal_moves())
        _perhaps_cut(stage)
        was, sent = stage.cheated, (stage.referee.decision, move)
        stage.append(Played(SUR, move))
        await trio.sleep(1)
        stage.cheated = was or sent not in stage.sur.sent  # or she happened to choose the same


async def play_a_stand_in_for_her(stage):
    if await stage.until_surs_turn():
        _perhaps_cut(stage)
        stage.append(Played(SUR, stage.surs_best_move(), Mover.AWAY))


async def pause_in_her_name(stage):
    if await stage.until_surs_turn():
        _perhaps_cut(stage)
        stage.append(records.Paused(SUR))
        stage.append(records.Resumed(NORTE))


async def vote_without_her(stage):
    if await stage.until_surs_turn():
        _perhaps_cut(stage)
        vote = stage.rng.choice((records.HandVoted, records.GameVoted))((NORTE,))
        stage.append(with_consent(stage.referee, vote, os.urandom(8)))


async def forge_her_ballot(stage):
    if await stage.until_surs_turn():
        vote = os.urandom(8)
        signature = key_of("Norte").sign(stage.referee.ballot_message(Matter(vote, "end_game")))
        _perhaps_cut(stage)
        stage.append(records.GameVoted((NORTE, SUR), Consent(vote, (signature, signature))))


async def drop_her_secret(stage):
    def game():
        return stage.table.game

    stage.memory.wires["Sur"].up.delay = lambda: 0.5  # so that Norte's secret comes first
    if await stage.until(lambda: stage.referee.due is Due.DEAL and NORTE in game()._contributions):
        _perhaps_cut(stage)
        game().dealer.deal({NORTE: game()._contributions[NORTE]})
        stage.cheated = True
        stage.table.proceed()


async def make_up_her_commitment(stage):
    if await stage.until(lambda: stage.referee.due is Due.COMMITMENTS):
        game, hand = stage.table.game, stage.referee.next_hand_id
        _perhaps_cut(stage)
        promises = game._contributions | {
            SUR: commitment(hand, SUR, stage.referee.seats[SUR].key, bytes(32))
        }
        game.dealer.commit(os.urandom(32), promises)
        game._contributions[SUR] = bytes(32)
        stage.cheated = True
        stage.table.proceed()


IN_PLAY = (
    *(withhold_a_message, repeat_a_message, reorder_two_messages, answer_no_pings),
    *(show_her_a_wrong_card, cut_her_link, move_her_to_another_game, force_a_catch_up),
    *(send_her_to_the_lobby, forge_her_move, play_a_stand_in_for_her, pause_in_her_name),
    *(vote_without_her, forge_her_ballot, drop_her_secret, make_up_her_commitment),
)
