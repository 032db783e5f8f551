"""Where games come from: files, folders of them, and servers' data folders."""

import os
from collections.abc import Iterator, Sequence
from errno import ENOENT
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from carioca_client.files.saved_games import logs_folder, short_id
from carioca_client.files.server_games import ServerGames, has_games, own_server_folder
from carioca_client.records.auditing.files import named_logs, read_log, without_mac_litter
from carioca_client.records.standings.club_files import EVENING_SUFFIX, PAD_SUFFIX, read_club_file
from carioca_client.words.wording import Words
from carioca_protocol.log.records import LOG_SUFFIX
from carioca_protocol.standings.counting import ClubLists
from carioca_protocol.standings.results import GameResult
from carioca_protocol.standings.stars import EveningRecord
from carioca_protocol.system.marks_file import load_marks, marks_files
from carioca_protocol.system.people_file import load_people, people_files
from carioca_protocol.wire.scorepad import Scorepad

_SUFFIXES = (LOG_SUFFIX, PAD_SUFFIX, EVENING_SUFFIX)


class FoundLog(NamedTuple):
    source: str  # its path, or its server's folder and its id
    data: bytes
    path: Path | None  # None for one in a server's database
    stored_result: GameResult | None = None  # as a server worked it out
    is_own: bool = False  # that server is this computer's, and the result is as it stored it


class FoundPad(NamedTuple):
    source: str
    pad: Scorepad
    path: Path | None


class FoundGames(NamedTuple):
    log_count: int
    logs: Iterator[FoundLog]  # each as it is read
    pads: list[FoundPad]  # the latest copy of each
    evenings: list[EveningRecord]  # likewise
    damaged: list[Path]  # files of scorepads and evenings


class Sources(NamedTuple):
    files: list[Path]
    servers: list[Path]
    folders: list[Path]  # where the host's lists may be

    def people_lists(self) -> list[Path]:
        return [path for folder in self.folders for path in people_files(folder)]

    def lists(self, people: Path | None = None) -> ClubLists:
        """`people` is a list to use in place of those in the folders."""
        marks = [path for folder in self.folders for path in marks_files(folder)]
        return ClubLists(
            load_people([people] if people else self.people_lists()), load_marks(marks)
        )

    def read(self, words: Words) -> FoundGames:
        served = {folder: ServerGames(folder, words.language) for folder in self.servers}
        log_files, pads, evenings, damaged = [], [], [], []
        for path in self.files:
            if path.suffix not in (PAD_SUFFIX, EVENING_SUFFIX):
                log_files.append(path)
            elif path.suffix == PAD_SUFFIX and (pad := read_club_file(path, Scorepad)):
                pads.append(FoundPad(str(path), pad, path))
            elif path.suffix == EVENING_SUFFIX and (evening := read_club_file(path, EveningRecord)):
                evenings.append(evening)
            else:
                damaged.append(path)
        for folder, games in served.items():
            pads += (FoundPad(_source_in(folder, it.id), it, None) for it in games.pads)
            evenings += games.evenings
        # Of the copies with one id, the last in these orders is kept.
        pads.sort(key=lambda it: (it.pad.finished, len(it.pad.entries)))
        evenings.sort(key=lambda it: it.updated)
        return FoundGames(
            log_count=len(log_files) + sum(games.count for games in served.values()),
            logs=_logs(served, log_files),
            pads=list({it.pad.id: it for it in pads}.values()),
            evenings=list({it.id: it for it in evenings}.values()),
            damaged=damaged,
        )


def _logs(served: dict[Path, ServerGames], files: list[Path]) -> Iterator[FoundLog]:
    """The servers' come first, so that a file with the very bytes of one can share its result."""
    own_results: dict[bytes, GameResult] = {}  # by the SHA-256 of the log
    for folder, games in served.items():
        is_own_server = folder.resolve() == own_server_folder().resolve()
        for game in games:
            is_own = False
            if is_own_server and game.result and game.result.checksum:
                own_results[sha256(game.log).digest()], is_own = game.result, True
            yield FoundLog(_source_in(folder, game.game_id), game.log, None, game.result, is_own)
    for path in files:
        log = read_log(path)
        result = own_results.get(sha256(log).digest())
        yield FoundLog(str(path), log, path, result, is_own=result is not None)


def _source_in(server: Path, game_id: bytes) -> str:
    return f"{server} ({short_id(game_id)})"


def this_computer() -> Sources:
    """The games that people played here, and those that it served."""
    folders = [logs_folder(), own_server_folder()]
    return sources_named([str(folder) for folder in folders if folder.is_dir()])


def sources_named(names: Sequence[str]) -> Sources:
    """A folder stands for every game under it, as members' folders get copied in whole."""
    folders = [Path(name) for name in names if Path(name).is_dir()]
    files = named_logs(name for name in names if Path(name) not in folders)
    for path in files:
        if not path.exists():
            raise FileNotFoundError(ENOENT, os.strerror(ENOENT), path)
    for folder in folders:
        found = without_mac_litter(path for path in folder.rglob("*") if path.suffix in _SUFFIXES)
        files += sorted(path for path in found if path.is_file())
    return Sources(list(dict.fromkeys(files)), list(filter(has_games, folders)), folders)
