"""What `carioca-client`, `carioca play` and `carioca host` share: a name, a session, a screen."""

import argparse
from collections.abc import Callable
from functools import partial

from carioca_client.cli import questions
from carioca_client.cli.printing import print_fitted
from carioca_client.files.known_keys import player_key
from carioca_client.files.open_windows import is_playing, playing_as
from carioca_client.files.preferences import Preferences
from carioca_client.files.rules_shelf import OwnRules
from carioca_client.files.saved_games import SavedGames
from carioca_client.presenter.host.desk import HostDesk
from carioca_client.presenter.presenter import Presenter
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.session import notices
from carioca_client.session.session import Entry, Session
from carioca_client.session.state import Drive
from carioca_client.terminal.invitation import QrCodes
from carioca_client.terminal.screen.look import ascii_only
from carioca_client.words.front_ends import Medium
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_protocol.system.home import home, typed_path
from carioca_protocol.wire.names import clean_player_name, file_safe

DESK_SECONDS = 0.2
_RunFrontEnd = Callable[[Presenter, Session, Drive, QrCodes | None], None]


class ClientRun:
    """One run of the client, from the player's name to where their log is."""

    def __init__(
        self, words: Words, flags: argparse.Namespace, page_asks_name: bool = False
    ) -> None:
        self._words = words
        self._flags = flags
        self._alarmed = False
        self._save = typed_path(flags.save) if flags.save else None
        if self._save and (self._save.is_dir() or not self._save.parent.is_dir()):
            raise Refusal("cannot_save_there", path=flags.save)  # better now than after the game
        preferences = Preferences.load()
        self.tips: list[str] = []  # for the lobby and the waiting room
        self.desk: HostDesk | None = None  # if this computer serves the page
        self.rules: RulesShelf = OwnRules()
        if page_asks_name and not (flags.name or preferences.name):
            self.name = ""
            return
        if not (preferences.name or flags.autoplay):
            self.tips.append(words.say("visit.try_the_tutorial"))
        self.name = clean_player_name(flags.name or preferences.name or questions.ask_name(words))
        if page_asks_name or not is_playing(self.name):
            preferences.name = self.name
            preferences.save()
        elif questions.can_ask() or not flags.name:  # a script that names itself means it
            self.name = _someone_else(words, self.name)

    def session(self, first_table: Entry | None) -> Session:
        key = partial(player_key, self.name)
        session = Session(self.name, key, SavedGames(home()), first_table)
        self.follow(session)
        return session

    def qr_codes(self) -> QrCodes | None:
        return QrCodes(self.desk, can_draw=not ascii_only()) if self.desk else None

    def follow(self, session: Session) -> None:
        session.listeners += [self._copy_log, self._note_alarm]

    def run(self, session: Session, drive: Drive) -> None:
        try:
            with playing_as(self.name):
                self._play(session, drive)
        finally:
            if self._alarmed:  # the screen that showed it is gone
                print_fitted(self._words.say("visit.had_alarm"))
            for path in session.finished_logs:
                print_fitted(self._words.say("visit.log_saved", path=path))
            if self._save and session.finished_logs:
                print_fitted(self._words.say("visit.log_copied", path=self._save))

    def _play(self, session: Session, drive: Drive) -> None:
        if self._flags.autoplay:
            self._autoplay(session, drive)
        elif self._flags.plain or not questions.can_ask():
            from carioca_client.terminal import plain

            self._show(plain.run, Medium.PLAIN, session, drive)
        else:
            from carioca_client.terminal.screen import app

            self._show(app.run, Medium.SCREEN, session, drive)

    def _show(self, run: _RunFrontEnd, medium: Medium, session: Session, drive: Drive) -> None:
        presenter = Presenter(Words(self._words.language, medium), session, self.rules)
        presenter.tips += self.tips
        if self.desk:
            from carioca_client.presenter.host.hosting import Hosting  # only a host needs it

            drive = partial(_drive_and_refresh, drive, Hosting(presenter, self.desk).refresh)
        run(presenter, session, drive, self.qr_codes())

    def _note_alarm(self, notice: notices.Notice) -> None:
        self._alarmed |= isinstance(notice, notices.Alarm)

    def _copy_log(self, notice: notices.Notice) -> None:
        """`--save` is written as soon as the game ends, since the window may simply be closed."""
        if self._save and isinstance(notice, notices.LogSaved) and not notice.fetched:
            self._save.write_bytes(notice.log)

    def _autoplay(self, session: Session, drive: Drive) -> None:
        import trio

        from carioca_client.cli.autoplay import Autoplayer
        from carioca_client.cli.own_bots import bot_class

        player = Autoplayer(self._words, session, bot_class(self._words, self._flags.autoplay))
        trio.run(drive)
        if player.failure:
            raise player.failure


async def _drive_and_refresh(drive: Drive, refresh: Callable[[], None]) -> None:
    """The desk's view arrives on another thread, so the presenter's thread polls for it."""
    import trio

    from carioca_client.net.side_tasks import run_beside

    async def keep_refreshing() -> None:
        while True:
            await trio.sleep(DESK_SECONDS)
            refresh()

    await run_beside(drive, keep_refreshing)


def _someone_else(words: Words, name: str) -> str:
    """Two people who share a computer must not play as one. Typing the name again takes it over."""
    if not questions.can_ask():
        raise Refusal("name_in_a_window", name=name)
    while True:
        print_fitted(words.say("visit.name_in_use", name=name))
        answer = questions.ask_name(words)
        if file_safe(answer) == file_safe(name) or not is_playing(answer):
            return answer
        name = answer
