"""Making and restoring a backup by choosing from a list, with no path to type."""

from collections.abc import Iterator
from functools import partial

from carioca_client.presenter.host.desk import BackupPlace, DeskView, ListedBackup
from carioca_client.presenter.host.person_words import moment_words
from carioca_client.presenter.host.section import HostSection
from carioca_client.presenter.offers import offer
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.host_actions import (
    FindBackups,
    HostAction,
    MakeBackup,
    RestoreBackup,
)
from carioca_client.presenter.seam.pages import (
    Block,
    Heading,
    Item,
    Items,
    Offer,
    Page,
    Paragraph,
    Tone,
)
from carioca_engine.refusal import Refusal

BACKUPS_PAGE = "host_backups"


class BackupsSection(HostSection):
    def offers(self) -> list[Offer]:
        if not self.view.has_server_folder:
            return []
        note = self.words.say("host.about_backups")
        return [offer(self.words, "backups", FindBackups(), note=note)]

    def follow(self, before: DeskView) -> None:
        super().follow(before)
        state = self.view.backups
        if state.report and state.report != before.backups.report:
            self.dialogue.tell(" ".join(state.report), self._tone())

    def page(self, action: OpenPage) -> Page | None:
        if action.name != BACKUPS_PAGE:
            return None
        return Page(BACKUPS_PAGE, self.words.say("offers.backups"), tuple(self._blocks(action)))

    def act(self, action: HostAction) -> bool:
        if isinstance(action, FindBackups):
            self.desk.do(action)
            self.open_when(lambda: bool(self.view.backups.places), BACKUPS_PAGE)
        elif isinstance(action, MakeBackup):
            self.desk.do(action)
        elif isinstance(action, RestoreBackup):
            self._confirm_restore(action)
        else:
            return False
        return True

    def _tone(self) -> Tone:
        return Tone.WARNING if self.view.backups.has_failed else Tone.GOOD

    def _blocks(self, action: OpenPage) -> Iterator[Block]:
        words, state = self.words, self.view.backups
        yield Paragraph(words.say("host.backup_holds"))
        if state.is_working or not state.places:
            yield Paragraph(words.say("host.working"), Tone.STRONG)
            return
        yield from (Paragraph(line, self._tone()) for line in state.report)
        yield Items(tuple(self._place(*each) for each in enumerate(state.places, 1)))
        yield Heading(words.say("host.restoring"))
        if not self.view.host_in_browser:
            yield Paragraph(words.say("host.restore_by_command"))
            return
        yield from self.paged(state.found, self._backup, action)
        yield Paragraph(words.say("host.backups_looked_for"), Tone.FAINT)

    def _place(self, number: int, place: BackupPlace) -> Item:
        making = offer(self.words, "make_backup", MakeBackup(place.id), str(number))
        return Item(f"{number}. {self._where(place.drive)}", place.path, (making,))

    def _backup(self, backup: ListedBackup) -> Item:
        restoring = offer(self.words, "restore", RestoreBackup(backup.id), backup.id)
        return Item(moment_words(self.words, backup.made), backup.path, (restoring,))

    def _where(self, drive: str) -> str:
        return self.words.say("host.on_drive" if drive else "host.on_computer", drive=drive)

    def _confirm_restore(self, action: RestoreBackup) -> None:
        backup = next((it for it in self.view.backups.found if it.id == action.backup), None)
        if backup is None:
            raise Refusal("host_backup_gone")
        when = moment_words(self.words, backup.made)
        question = self.words.say("host.confirm_restore", when=when)
        self.dialogue.confirm(question, partial(self.desk.do, action))
