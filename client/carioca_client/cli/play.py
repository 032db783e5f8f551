"""`carioca play`: a game against bots, through a private server on this computer."""

import argparse
from contextlib import closing
from functools import partial

from carioca_client.cli import questions
from carioca_client.cli.client_run import ClientRun
from carioca_client.cli.connecting import connecting_to_own
from carioca_client.cli.own_server import OwnServer
from carioca_client.cli.seat_flags import add_flag, add_seat_flags, new_table
from carioca_client.files.preferences import Preferences
from carioca_client.session import notices
from carioca_client.session.session import Entry, Session
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home
from carioca_protocol.wire import requests
from carioca_protocol.wire.names import file_safe

USUAL_BOTS = 3


def add_arguments(words: Words, parser: argparse.ArgumentParser) -> None:
    add_seat_flags(words, parser, with_others=False)
    add_flag(words, parser, "bot-delay", "SECONDS")
    parser.add_argument("--browser", action="store_true", help=words.say("web.browser"))
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--new", action="store_true", help=words.say("flags.new"))
    either.add_argument(
        "--continue", action="store_true", dest="resume", help=words.say("flags.continue")
    )


def run(words: Words, arguments: argparse.Namespace) -> int:
    if arguments.browser and arguments.autoplay:
        raise Refusal("web_flags_clash", first="--browser", second="--autoplay")
    bots = arguments.bots or USUAL_BOTS
    new_game = new_table(words, arguments, words.say("visit.solo_table"), bots + 1, bots)
    player = ClientRun(words, arguments)
    owner = file_safe(player.name)
    unfinished = _game_to_continue(words, arguments, owner)
    table: Entry = requests.Join(game_id=unfinished) if unfinished else new_game
    flags = ["--host=127.0.0.1", "--port=0"]
    if delay := arguments.bot_delay or (arguments.autoplay and "0"):
        flags.append(f"--bot-delay={delay}")
    with closing(OwnServer(words, home() / "solo" / f"player-{owner}", flags)) as server:
        if arguments.browser:
            _play_in_browser(words, server, player, table)
            return 0
        session = player.session(table)
        _keep_track(session, owner)
        _put_away_the_others(session)
        try:
            player.run(session, connecting_to_own(session, server, None))
        except Refusal as refusal:
            if refusal.code not in ("no_such_table", "game_damaged"):
                raise
            _remember(owner, None)
            raise Refusal("solo_game_lost") from None
    return 0


def _play_in_browser(words: Words, server: OwnServer, player: ClientRun, table: Entry) -> None:
    # Imported here, so that a game at the terminal is dealt no later for them.
    from carioca_client.cli.in_browser import attend_in_terminal
    from carioca_client.cli.web_flags import PRIVATELY, start_gateway
    from carioca_client.web.settings import Owner

    keep_track = partial(_keep_track, owner=file_safe(player.name))
    owner = Owner(player.name, table, prepare=[player.follow, keep_track, _put_away_the_others])
    ready = server.wait_until_ready()
    gateway = start_gateway(words, PRIVATELY, ready, knows_password=True, owner=owner)
    attend_in_terminal(words, server, gateway)


def _game_to_continue(words: Words, flags: argparse.Namespace, owner: str) -> bytes | None:
    unfinished = bytes.fromhex(Preferences.load().solo_games.get(owner, ""))
    if flags.resume and not unfinished:
        raise Refusal("nothing_to_continue")
    if flags.resume:
        return unfinished
    if not unfinished or flags.new or not questions.can_ask():
        return None
    wants_another = bool(flags.rules or flags.bots or flags.level)
    question = words.say("visit.ask_continue_instead" if wants_another else "visit.ask_continue")
    return unfinished if questions.agrees(words, question, usual=not wants_another) else None


def _put_away_the_others(session: Session) -> None:
    """There is one game at a time. Those left for it stay in the lobby's list of games put away."""
    is_done = False

    def put_away(notice: notices.Notice) -> None:
        nonlocal is_done
        if (table := session.table) and session.ready and not is_done:
            is_done = True
            for game in [it for it in session.saved_games if it.game_id != table.game_id]:
                session.put_away(game.game_id)

    session.listeners.append(put_away)


def _keep_track(session: Session, owner: str) -> None:
    """Remember the game while it is unfinished, for the next run to offer."""

    def track(notice: notices.Notice) -> None:
        table = session.table
        if table and table.started and isinstance(notice, notices.TableChanged | notices.LogSaved):
            _remember(owner, None if session.game and session.game.finished else table.game_id)

    session.listeners.append(track)


def _remember(owner: str, unfinished: bytes | None) -> None:
    preferences = Preferences.load()
    if unfinished:
        preferences.solo_games[owner] = unfinished.hex()
    else:
        preferences.solo_games.pop(owner, None)
    preferences.save()
