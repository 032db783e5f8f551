"""Bad frames at a real client, screen and all, made by spoiling what an honest server said.

Most are handed straight to the session's reader. Some come from a false server on loopback, so
that the connection must reconnect or end with a sentence.
"""

import shutil
import traceback
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import trio
import trio.testing
from msgspec import structs

from carioca_client.presenter.presenter import Presenter
from carioca_client.session.state import Reconnect
from carioca_client.terminal.language.interpreter import Interpreter
from carioca_client.terminal.screen.frame import Frame
from carioca_client.terminal.screen.picker import Picker
from carioca_engine.refusal import Refusal
from carioca_protocol.keys import public_key
from carioca_protocol.log.records import MAGIC
from carioca_protocol.system.home import home
from carioca_protocol.wire import messages, requests
from carioca_protocol.wire.frames import MAX_SERVER_FRAME, FrameReader, frame
from carioca_protocol.wire.terms import VERSION
from carioca_server.net.certificate import load_credentials
from tests.support import mutations
from tests.support.languages import ENGLISH
from tests.support.players import LOOPBACK, Player, buying_rules
from tests.support.server_process import ServerProcess

NAME = "Norte"
SPOILT_IN_A_ROUND = 40
ROUNDS_PER_FALSE_SERVER = 12


def honest_transcript(folder):
    """All that a real server says to a player over a game of two hands."""
    player, said = Player(NAME), []
    session = player.open(requests.Create("mesa", _RULES, size=3, bots=("medium",) * 2))
    log_in = session.logged_in

    def logged_in(*given):
        login = log_in(*given)
        receive = login.receive
        login.receive = lambda message, at: (said.append(message), receive(message, at))
        return login

    session.logged_in = logged_in
    session.listeners.append(lambda notice: session.finished_logs and session.close())
    with ServerProcess("--bot-delay", "0", "--data", folder) as server:
        trio.run(player.connect, server.port)
    return said, session.finished_logs[0].read_bytes()


_RULES = buying_rules(("TT", "TT"))


class Liar:
    def __init__(self, seed):
        self.rng, self.counts, self.faults = Random(seed), Counter(), set()
        folder = home() / "server"
        self.said, self.log = honest_transcript(folder)
        self.credentials = load_credentials(folder)
        self.table = next(it for it in self.said if type(it) is messages.TableInfo and it.started)
        self.events = [it for it in self.said if type(it) is messages.Event]
        self.games = (messages.GameSummary(self.table.game_id, "mesa", 0, True, False),)
        areas = ("refused", "illegal", "bad_rules", "finding")
        self.codes = [code for area in areas for code in ENGLISH.area(area)]

    def script(self):
        """An honest start, some way into the game, and then frames marked as bad or not."""
        rng = self.rng
        at = rng.choice((0, 0, rng.randrange(4), rng.randrange(len(self.events))))
        past, coming = self.events[:at], iter(self.events[at:])
        log = MAGIC + b"".join(event.record for event in past) if past else b""
        history = messages.History(log, b"".join(event.cards for event in past), False)
        waiting_room = self.said[: self.said.index(self.events[0])]
        opening = [messages.Entered(self.table), history] if past else waiting_room
        for message in opening:
            bad = rng.randrange(8) == 0
            yield bad, self._spoilt(message) if bad else frame(message)
        for _ in range(SPOILT_IN_A_ROUND):
            event = next(coming, self.events[0])
            yield True, self._spoilt(event if rng.randrange(3) == 0 else self._any_message())
            yield False, frame(event)

    def _spoilt(self, message):
        rng, how = self.rng, self.rng.randrange(20)
        if how == 0:
            return mutations.oversized(rng, MAX_SERVER_FRAME)
        if how == 1:
            return mutations.cut_off(rng, frame(message))
        if type(message) is messages.Event and how < 8:
            return frame(structs.replace(message, record=mutations.reshaped(rng, message.record)))
        if type(message) is not messages.Event and how < 8:
            return frame(message)  # out of order, or at odds with what came before
        return mutations.spoilt(rng, message)

    def _any_message(self):
        rng, table = self.rng, self.table
        motion = rng.choice(("end_hand", "end_game", "pass_seat"))
        about = (1, "Sur") if motion == "pass_seat" else (None, "")
        vote = messages.VoteInfo(rng.randbytes(8), motion, *about, 1, (0, 1))
        watching = (messages.Spectator("Sur", bytes(32)),)
        seats = (table.seats * 3)[: rng.randrange(1, 9)]
        names = ("seat", "card", "cards", "count", "name", "limit", "meld", "contract", "text")
        details = {key: rng.choice((-1, 0, 9, "", "7H", "\x1b[2J")) for key in names}
        refused = partial(messages.Refused, request=rng.randrange(4))
        kind = rng.choice((refused, refused, messages.TableNews, messages.Left))
        summary = messages.TableSummary("otra", "\x1b[2J", ("Sur",), rng.choice((0, 4)), True, True)
        return rng.choice(
            (
                *(table, structs.replace(table, vote=vote), structs.replace(table, seats=seats)),
                structs.replace(table, started=False, creator=rng.choice((None, 0)), size=None),
                structs.replace(table, seat=rng.choice((None, 1, 2)), watching=watching),
                *[kind(rng.choice(self.codes), details)] * 2,
                messages.Tables((summary,), rng.randrange(3), self.games),
                messages.Said("Sur", "hola \x1b[2J", True),
                messages.LogPage(table.game_id, self.log, rng.randrange(4) == 0),
                *(messages.History(MAGIC, b"", False), messages.Welcome(self.games)),
                *(messages.Entered(table), messages.Done(rng.randrange(4))),
                rng.choice(self.events),
            )
        )

    def watched_player(self):
        """A player whose screen is drawn now and then, and who has no notes of the game."""
        shutil.rmtree(home() / "games", ignore_errors=True)
        shutil.rmtree(home() / "logs", ignore_errors=True)
        player = Player(NAME, plays=False)
        interpreter = Interpreter(
            Presenter(ENGLISH, player.open(requests.Join(game_id=self.table.game_id)))
        )
        screen = Frame(interpreter, Picker(interpreter))

        def draw(notice):
            if self.rng.randrange(4) == 0:
                lines = screen.above(80, 19) + screen.below(80, 4)
                assert not any("\x1b" in part[1] for line in lines for part in line)

        player.session.listeners.append(draw)
        return player

    def hand_over_a_round(self):
        """After a refusal the same session is fed on, which is harder on it than a new link."""
        session = self.watched_player().session
        session.logged_in(public_key(self.credentials.key), messages.Welcome(()))
        for bad, whole in self.script():
            self.counts["frames"] += bad
            try:
                for message in FrameReader(messages.DECODER, MAX_SERVER_FRAME).feed(whole):
                    session.login.receive(message, 0)
                    self.counts["readable"] += bad
            except (Refusal, Reconnect):
                continue
            if (session.game is None or session.game.broken) and self.rng.randrange(6) == 0:
                return  # there is more to break in a game that is being followed

    async def serve_a_client(self):
        player = self.watched_player()
        listeners = await trio.open_ssl_over_tcp_listeners(0, self.credentials.tls, host=LOOPBACK)
        async with trio.open_nursery() as nursery:
            await nursery.start(trio.serve_listeners, self._lie, listeners)
            port = listeners[0].transport_listener.socket.getsockname()[1]
            with trio.move_on_after(120):
                await player.connect(port, pin_as="the false server")
            nursery.cancel_scope.cancel()
        self.counts["ended_with_a_line" if player.failure else "kept_reconnecting"] += 1
        if player.failure and not ENGLISH.explain(player.failure).isprintable():
            self.faults.add(f"an unclear line for {player.failure.code}")

    async def _lie(self, stream):
        self.counts["connections"] += 1
        greeting = messages.Challenge(VERSION, bytes(32), False), messages.Welcome(())
        frames = [self._spoilt(it) if self.rng.randrange(10) == 0 else frame(it) for it in greeting]
        with suppress(trio.BrokenResourceError):
            for whole in frames + [whole for _, whole in self.script()]:
                await stream.send_all(whole)
            async for _ in stream:
                pass

    def attempt(self, action):
        try:
            action()
        except Exception as error:
            self.faults.add("".join(traceback.format_exception(error, limit=-3)))


def run(frames, seed):
    """Counts of what was sent, and the faults found."""
    liar = Liar(seed)
    while liar.counts["frames"] < frames:
        for _ in range(ROUNDS_PER_FALSE_SERVER):
            liar.attempt(liar.hand_over_a_round)
        clock = trio.testing.MockClock(autojump_threshold=0)
        liar.attempt(partial(trio.run, liar.serve_a_client, clock=clock))
    return liar.counts, sorted(liar.faults)
