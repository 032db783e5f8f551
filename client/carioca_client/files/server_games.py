"""The games in a server's data folder. Only the server's own code reads its database."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import msgspec

from carioca_engine.refusal import Refusal
from carioca_protocol.standings.results import GameResult, stored_result
from carioca_protocol.standings.stars import EveningRecord
from carioca_protocol.system.home import home
from carioca_protocol.wire.scorepad import Scorepad


def own_server_folder() -> Path:
    return home() / "server"


def has_games(folder: Path) -> bool:
    return (folder / "games.sqlite").is_file()


class ServerGame(NamedTuple):
    game_id: bytes
    updated: int
    finished: bool
    log: bytes  # so far. It is empty if the game is damaged
    result: GameResult | None  # None until it has ended, and after an upgrade until it is audited


class ServerGames:
    """To be gone through once: the finished games, latest first, and then the rest."""

    def __init__(self, folder: Path, language: str) -> None:
        self._stream = _archive(folder, language)
        count, evenings, pads = next(self._stream)
        self.count: int = count
        self.evenings = msgspec.convert(evenings, list[EveningRecord])
        self.pads = msgspec.convert(pads, list[Scorepad])

    def __iter__(self) -> Iterator[ServerGame]:
        for game_id, updated, finished, log, result in self._stream:
            yield ServerGame(
                game_id, updated, finished, log, stored_result(result) if log else None
            )


def _archive(folder: Path, language: str) -> Iterator[Any]:
    import subprocess  # `carioca audit FILE` starts sooner without it

    command = [sys.executable, "-P", "-m", "carioca_server.archive", str(folder), language]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as reader:
        try:
            for item in msgpack.Unpacker(reader.stdout, read_size=2**16, use_list=False):
                if isinstance(item, str):
                    raise Refusal("own_server_said", text=item)
                yield item
            if reader.wait():
                raise Refusal("unreadable_server_games", path=str(folder))
        finally:
            reader.kill()
