"""Auditing files: each by itself, then beside the others and this computer's own copies."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from carioca_client.files.saved_games import SavedGames, saved_logs
from carioca_client.session.storage import NotesId
from carioca_client.words.result_words import seat_labels
from carioca_protocol.keys import fingerprint
from carioca_protocol.log.audit import Audit, Verdict, audit_log
from carioca_protocol.log.finding import Finding
from carioca_protocol.log.histories import SignedHistory, signed_history
from carioca_protocol.log.records import LOG_SUFFIX, MAX_LOG_BYTES, claimed_game_id
from carioca_protocol.standings.copies import audited_result
from carioca_protocol.standings.results import GameResult
from carioca_protocol.system.home import home
from carioca_protocol.system.workers import shared_out, usable_cores

_LOGS_WORTH_A_PROCESS = 40
_FIRST_READ = 2**16  # asking for the limit at once would reserve that much for every file

Copies = dict[bytes, list[Path]]  # by game id


@dataclass
class AuditedFile:
    path: Path
    audit: Audit
    alarms: list[tuple[str, Finding]] = field(default_factory=list)  # raised here, by that player
    other_server: Path | None = None  # a log of the same game that another key signed
    found_result: GameResult | None = None  # by the log alone. It outlasts the audit's referee

    def __post_init__(self) -> None:
        self.found_result = self.found_result or audited_result(self.audit)

    @property
    def result(self) -> GameResult | None:
        """None unless the log is valid, also beside its other copies."""
        return self.found_result if self.audit.verdict is Verdict.VALID else None

    @property
    def names(self) -> list[str]:
        return seat_labels(self.result) if self.result else list(self.audit.names)

    def for_others(self) -> "AuditedFile":
        """The same, saying nothing of this computer's folders."""
        audit = self.audit
        if audit.finding and (path := audit.finding.details.get("path")):
            audit = replace(audit, finding=Finding(audit.finding.code, path=Path(str(path)).name))
        other = self.other_server and Path(self.other_server.name)
        return AuditedFile(Path(self.path.name), audit, self.alarms, other, self.found_result)


def named_logs(names: Iterable[str]) -> list[Path]:
    """A folder stands for its logs, and a pattern for its matches: Windows leaves that to us."""
    paths: list[Path] = []
    for name in names:
        path = Path(name)
        found: Iterable[Path] = ()
        with suppress(OSError):  # reading it will say why
            if path.is_dir():
                found = without_mac_litter(path.glob(f"*{LOG_SUFFIX}"))
            elif not path.exists():
                found = map(Path, glob.glob(name))  # noqa: PTH207 (the pattern may be absolute)
        paths += sorted(found) or [path]
    return paths


def without_mac_litter(paths: Iterable[Path]) -> list[Path]:
    """macOS puts a `._` file beside each one that it copies to a stick or a zip."""
    return [path for path in paths if not path.name.startswith("._")]


def cores_for(logs: Sequence[object]) -> int:
    return min(usable_cores(), len(logs) // _LOGS_WORTH_A_PROCESS)


def audit_files(paths: Sequence[Path], server: str | None = None) -> list[AuditedFile]:
    """`server` is a fingerprint to demand. The audits come without their `referee`."""
    files = list(shared_out(_summary, paths, cores_for(paths)))
    _set_side_by_side(files, own_copies())
    for file in files:
        header = file.audit.header
        if server and header and (found := fingerprint(header.server_key)) != server:
            file.audit.condemn(Finding("wrong_server_key", found=found, wanted=server))
    return files


def audit_file(path: Path, copies: Copies | None = None) -> AuditedFile:
    """One file, with the `referee` that holds its moves."""
    file = _alone(path)
    _set_side_by_side([file], own_copies() if copies is None else copies)
    return file


def own_copies() -> Copies:
    """The logs saved on this computer. They are known by their contents, as people rename files."""
    copies: Copies = {}
    for path in saved_logs():
        with suppress(OSError), path.open("rb", buffering=0) as file:
            copies.setdefault(claimed_game_id(file.read(64)), []).append(path)
    return copies


def read_log(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(_FIRST_READ)
        return start + file.read(MAX_LOG_BYTES) if len(start) == _FIRST_READ else start


def _alone(path: Path) -> AuditedFile:
    try:
        audit = audit_log(read_log(path))
    except FileNotFoundError:
        audit = Audit(Verdict.INVALID, Finding("no_such_log"))
    except OSError as error:
        code = "no_logs_in_folder" if os.path.isdir(path) else "unreadable_file"  # noqa: PTH112
        audit = Audit(Verdict.INVALID, Finding(code, why=error.strerror or ""))
    return AuditedFile(path, audit, _alarms(audit))


def _summary(path: Path) -> AuditedFile:
    file = _alone(path)
    file.audit.referee = None
    return file


def _alarms(audit: Audit) -> list[tuple[str, Finding]]:
    """What only a player could find leaves no mark in the log, but it does in their notes."""
    alarms = []
    people = {each.holder.key: each.holder.name for each in audit.players if each.holder.key}
    for key, name in people.items():
        assert audit.header
        which = NotesId(audit.header.server_key, key, audit.header.game_id)
        notebooks = (SavedGames(folder).notes(which) for folder in _folders_with_notes(which))
        alarms += [(name, notes.alarm) for notes in notebooks if notes.alarm][:1]
    return alarms


def _folders_with_notes(which: NotesId) -> list[Path]:
    """This computer's own, and that of any guest whose key its gateway holds."""
    return [home(), *_guests_notes(home(), fingerprint(which.server_key)).get(which.game_id, ())]


@cache  # an audit of many logs asks for each of their players
def _guests_notes(folder: Path, server: str) -> dict[bytes, list[Path]]:
    found = defaultdict(list)
    for path in folder.glob(f"web/{server}/guests/*/games/{server}/{'[0-9a-f]' * 32}-*.notes*"):
        found[bytes.fromhex(path.name[:32])].append(path.parents[2])
    return found


def _set_side_by_side(files: list[AuditedFile], copies: Copies) -> None:
    tellings: defaultdict[bytes, dict[SignedHistory, Path]] = defaultdict(dict)
    for file in files:
        if history := file.audit.history:
            tellings[history.game_id].setdefault(history, file.path)
    saved = {path for game in tellings for path in copies.get(game, ())}
    for path in sorted(saved - {file.path for file in files}):
        with suppress(OSError):
            if history := signed_history(read_log(path)):
                tellings[history.game_id].setdefault(history, path)
    signed = {game: [it for it in told if it.heads] for game, told in tellings.items()}
    for file in files:
        if (history := file.audit.history) and history.heads:
            for other in signed[history.game_id]:
                path = tellings[history.game_id][other]
                if other.server_key != history.server_key:
                    file.other_server = path
                elif history.contradicts(other):
                    file.audit.condemn(Finding("two_histories", path=str(path)))
                    break
