"""The backups that the host's page offers to make and to restore."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import trio
from msgspec import structs

from carioca_client.files.backups import BackupFolder, back_up, backups_on, shelves
from carioca_client.presenter.host.desk import BackupPlace, BackupState, ListedBackup
from carioca_client.presenter.seam import host_actions
from carioca_client.web.guests.roster import Roster
from carioca_client.web.settings import GatewaySettings
from carioca_engine.refusal import Refusal


class Backups:
    """A page names a folder only by its id in the last list, and never by a path."""

    def __init__(
        self,
        settings: GatewaySettings,
        roster: Roster,
        nursery: trio.Nursery,
        changed: Callable[[], None],
    ) -> None:
        self.state = BackupState()
        self._settings, self._roster = settings, roster
        self._nursery, self._changed = nursery, changed

    def find(self, order: host_actions.FindBackups) -> None:
        if not self.state.is_working:
            self.state = BackupState()
            self._nursery.start_soon(self._find)

    def make(self, order: host_actions.MakeBackup) -> None:
        place = next((it for it in self.state.places if it.id == order.place), None)
        if place is None or self._settings.hosted is None:
            raise Refusal("host_backup_gone")
        if not self.state.is_working:
            self.state = structs.replace(self.state, is_working=True, report=())
            self._nursery.start_soon(self._make, self._settings.hosted.folder, Path(place.path))

    def path_of(self, backup_id: str) -> Path:
        for backup in self.state.found:
            if backup.id == backup_id and not self.state.is_working:
                return Path(backup.path)
        raise Refusal("host_backup_gone")

    async def _find(self) -> None:
        places, found = await trio.to_thread.run_sync(_places_and_backups, abandon_on_cancel=True)
        self.state = structs.replace(self.state, places=places, found=found)
        self._changed()

    async def _make(self, folder: Path, place: Path) -> None:
        await self._roster.written()
        outcome = await trio.to_thread.run_sync(
            back_up, folder, place, self._settings.language, abandon_on_cancel=True
        )
        places, found = await trio.to_thread.run_sync(_places_and_backups, abandon_on_cancel=True)
        self.state = BackupState(places, found, False, outcome.lines, outcome.has_failed)
        self._changed()


def _places_and_backups() -> tuple[tuple[BackupPlace, ...], tuple[ListedBackup, ...]]:
    found: list[BackupFolder] = shelves()
    places = [BackupPlace(_id_of(it.folder), str(it.folder), it.drive) for it in found]
    backups = [ListedBackup(_id_of(path), str(path), made) for path, made in backups_on(found)]
    return tuple(places), tuple(backups)


def _id_of(path: Path) -> str:
    return hashlib.sha256(bytes(path)).hexdigest()[:12]
