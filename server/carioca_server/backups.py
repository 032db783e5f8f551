"""`carioca-server --backup` and `--restore`. A backup is a data folder, with the players in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from shutil import rmtree

from carioca_engine.refusal import Refusal
from carioca_protocol.keys import fingerprint, public_key
from carioca_protocol.system.folder_lock import claim_folder
from carioca_protocol.system.home import home, private_folder, replace_file, write_privately
from carioca_protocol.system.home_backup import (
    HOME_FILE,
    is_sound_archive,
    packing_home,
    unpack_home,
)
from carioca_protocol.system.key_files import stored_key
from carioca_protocol.system.marks_file import MARKS_FILE
from carioca_protocol.system.people_file import PEOPLE_FILES, people_files
from carioca_server.config import CONFIG_FILE
from carioca_server.console import say
from carioca_server.net.certificate import KEY_FILE
from carioca_server.storage.database import DATABASE, copy_sound, report_games, time_stamp
from carioca_server.storage.recent import SAVE_COUNTER_FILE
from carioca_server.storage.store import Listed, Stage, Store

# A database beside another one's `-wal` is corrupted by it, so these always move together.
_DATA_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", KEY_FILE, SAVE_COUNTER_FILE)
_ORGANISERS_FILES = (*PEOPLE_FILES, MARKS_FILE)


def back_up(folder: Path, destination: Path) -> None:
    if not (folder / DATABASE).exists():
        raise Refusal("no_database", path=str(folder))
    if not (folder / KEY_FILE).exists():
        raise Refusal("missing_key", path=str(folder / KEY_FILE), folder=str(folder))
    backup, server = _unused(destination, "carioca"), _fingerprint_in(folder)
    with _draft(backup.with_name(f"incomplete-{backup.name}")) as copy:
        with packing_home(server, copy / HOME_FILE):
            _copy_data(folder, copy)
        replace_file(copy, backup)
    print(say("backup.made", path=backup))


def restore(folder: Path, backup: Path) -> None:
    """Nothing is touched until a sound copy of the backup is ready, and nothing is deleted."""
    for name in (DATABASE, KEY_FILE):
        if not (backup / name).is_file():
            raise Refusal("not_a_backup", path=str(backup), name=name)
    if backup.resolve() == folder.resolve():
        raise Refusal("restore_onto_itself", path=str(backup))
    server, players = _fingerprint_in(backup), backup / HOME_FILE
    has_players = players.is_file()  # a backup of 0.2.0, or a copy of a data folder, has none
    has_lists = has_players or bool(people_files(backup))
    aside = _unused(folder, "before-restore")
    with ExitStack() as held:
        held.enter_context(closing(claim_folder(folder)))
        if has_players and not is_sound_archive(players):
            raise Refusal("damaged_backup", path=str(players))
        if has_players and (home() / "web" / server).is_dir():  # `carioca web` may be using it
            held.enter_context(closing(claim_folder(home() / "web" / server)))
        copy = held.enter_context(_draft(_unused(folder, "incomplete")))
        _copy_data(backup, copy)
        if (folder / DATABASE).exists():
            _tell_what_goes_back(folder, copy)
        outgoing = _outgoing_fingerprint(folder)
        had_far_guests = has_players and unpack_home(server, players, aside / HOME_FILE, outgoing)
        _replace_data(folder, copy, aside, has_lists)
    print(say("backup.restored", path=backup))
    if had_far_guests:
        print(say("backup.far_guests"))
    if not has_players:
        print(say("backup.lacks_players"))
    if not has_lists:
        print(say("backup.lacks_people"))
    if (aside / DATABASE).exists():
        print(say("backup.set_aside", path=aside))
    elif aside.exists():
        print(say("backup.some_set_aside", path=aside))


def _replace_data(folder: Path, copy: Path, aside: Path, has_lists: bool) -> None:
    """The organiser's files stay if the backup is of a kind that would not have had them."""
    outdated = _ORGANISERS_FILES if has_lists else ()
    for name in (*_DATA_FILES, *outdated):
        if (folder / name).exists():
            replace_file(folder / name, private_folder(aside) / name)
    for name in (KEY_FILE, DATABASE, CONFIG_FILE, *_ORGANISERS_FILES):
        if (copy / name).exists() and not (folder / name).exists():
            replace_file(copy / name, folder / name)


def _fingerprint_in(folder: Path) -> str:
    """Refuses a damaged key."""
    return fingerprint(public_key(stored_key(folder / KEY_FILE)))


def _outgoing_fingerprint(folder: Path) -> str | None:
    """None if the key is missing or damaged, which may be the reason for the restore."""
    with suppress(Refusal, OSError):
        if (folder / KEY_FILE).exists():
            return _fingerprint_in(folder)
    return None


@contextmanager
def _draft(copy: Path) -> Iterator[Path]:
    """Whatever of it has not been moved away is deleted afterwards."""
    try:
        yield copy
    finally:
        rmtree(copy, ignore_errors=True)


def _copy_data(folder: Path, copy: Path) -> None:
    copy_sound(folder / DATABASE, copy / DATABASE, partial(_tell, "log"))
    for name in (KEY_FILE, CONFIG_FILE, *_ORGANISERS_FILES):
        if (folder / name).exists():
            write_privately(copy / name, (folder / name).read_bytes())


def _tell_what_goes_back(folder: Path, backup: Path) -> None:
    try:
        with (
            closing(Store(folder, read_only=True)) as now,
            closing(Store(backup, read_only=True)) as then,
        ):
            finished = {game.game_id for game in then.latest() if game.stage == Stage.FINISHED}
            others = [game for game in reversed(now.latest()) if game.game_id not in finished]
            names = [game.name for game in others if _length(now, game) > _length(then, game)]
    except (sqlite3.DatabaseError, Refusal):
        print(say("backup.cannot_compare"))
    else:
        report_games(partial(_tell, "backup"), "gone_back", names)


def _length(store: Store, game: Listed) -> int:
    return len(store.readable_log(game.game_id))


def _tell(area: str, event: str, /, **details: object) -> None:
    print(say(f"{area}.{event}", **details))


def _unused(parent: Path, word: str) -> Path:
    first = f"{word}-{time_stamp()}"
    paths = (parent / (f"{first}-{number}" if number > 1 else first) for number in count(1))
    return next(path for path in paths if not path.exists())
