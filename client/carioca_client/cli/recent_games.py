"""The latest games on this computer, offered when no file is named."""

import atexit
import shutil
import sys
import tempfile
from functools import cache
from itertools import islice
from pathlib import Path

from carioca_client.cli.questions import ask, can_ask
from carioca_client.files.saved_games import SavedGames, copy_log, saved_logs
from carioca_client.files.server_games import ServerGames, has_games, own_server_folder
from carioca_client.records.auditing.files import AuditedFile, audit_files
from carioca_client.records.auditing.report import game_title, verdict_word
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home, private_folder
from carioca_protocol.wire.names import printable

OFFERED = 9


def recent_logs(words: Words) -> list[Path]:
    """The latest logs: of games played here, and of those that this computer's server dealt."""
    latest = {path: path.stat().st_mtime for path in saved_logs()[:OFFERED]}
    try:
        latest |= _served(words)
    except Refusal as refusal:  # the player's own logs are still worth offering
        print(words.explain(refusal), file=sys.stderr)
    if not latest:
        raise Refusal("no_saved_logs")
    return sorted(latest, key=latest.__getitem__, reverse=True)[:OFFERED]


def _served(words: Words) -> dict[Path, float]:
    """Logs copied out of the server's database, with when each game was last played."""
    folder = own_server_folder()
    games = islice(ServerGames(folder, words.language), OFFERED) if has_games(folder) else ()
    return {
        _copied(game.log): game.updated
        for game in games
        if game.finished and game.log and SavedGames(home()).without_logs([game.game_id])
    }


def _copied(log: bytes) -> Path:
    try:
        return copy_log(log, private_folder(home() / "served"))
    except OSError:  # the home folder is read-only, or its disk is full
        return copy_log(log, _folder_for_this_run())


@cache
def _folder_for_this_run() -> Path:
    folder = tempfile.mkdtemp(prefix="carioca-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def choose_log(words: Words) -> Path:
    """The game that the user picks, or the latest where there is nobody to ask."""
    paths = recent_logs(words)
    if len(paths) == 1 or not can_ask():
        return paths[0]
    print(words.say("audit.recent"))
    for number, file in enumerate(audit_files(paths), 1):
        print(f"  {number}. {_described(words, file)}")
    choices = {"": paths[0]} | {str(number): path for number, path in enumerate(paths, 1)}
    while (typed := ask(words.say("audit.choose")).strip(" .")) not in choices:
        print(words.say("audit.choose_again", count=len(paths)))
    print()
    return choices[typed]


def _described(words: Words, file: AuditedFile) -> str:
    header = file.audit.header
    parts = (
        [game_title(words, header), ", ".join(file.names)]
        if header
        else [printable(file.path.name)]
    )
    alarm = [words.say("audit.had_alarm")] if file.alarms else []
    return " · ".join([*parts, verdict_word(words, file.audit), *alarm])
