"""A session's notices, told to the player."""

from collections.abc import Callable, Iterable

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.pages.looking import looking_page, text_page
from carioca_client.presenter.pages.sheets import summary_page
from carioca_client.presenter.places.table_news import promises_gone, table_changes
from carioca_client.presenter.places.votes import open_seats, vote_sentence
from carioca_client.presenter.play.commentary import Commentary
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.seam.actions import OpenPage
from carioca_client.presenter.seam.pages import Page, Paragraph, Tone
from carioca_client.session import notices
from carioca_client.session.notices import Notice
from carioca_client.session.session import Session
from carioca_client.words.findings import finding_text
from carioca_client.words.narration import result_headline
from carioca_engine.public import BUYING, DRAWING
from carioca_engine.rules.presets import DEFAULT_PRESET
from carioca_protocol.log import records
from carioca_protocol.wire.messages import TableInfo
from carioca_protocol.wire.names import printable

_BY_SEAT = {records.Paused: "paused", records.Resumed: "resumed", records.Retired: "retired"}


class Reports:
    def __init__(
        self,
        dialogue: Dialogue,
        commentary: Commentary,
        session: Session,
        position: Callable[[], Position],
        tips: list[str],
    ) -> None:
        self._dialogue, self._commentary, self._session = dialogue, commentary, session
        self._position, self._tips = position, tips
        self._table: TableInfo | None = None
        self._link_lost = False
        self._hands_summed = 0
        self._was_following = False  # this game, before the latest catching up
        self._alarm_text = ""
        self._rules_seen = False  # in the waiting room
        self._rung_for = ""

    def report(self, notice: Notice) -> None:
        dialogue, words = self._dialogue, self._dialogue.words
        match notice:
            case notices.Recorded():
                self._recorded(notice.record, notice.cards)
            case notices.TableChanged():
                self._table_changed()
            case notices.ChatHeard():
                mine = notice.name == self._session.name
                dialogue.tell_chat(notice.name, notice.text, notice.spectator, mine)
            case notices.Declined() if notice.why.code == "vote_rejected":
                dialogue.tell(words.explain(notice.why, self._position().names), Tone.STRONG)
            case notices.Declined():
                dialogue.refuse(notice.why, self._position().names)
            case notices.LeftTable():
                self._table = None
                dialogue.start_afresh()
                dialogue.reply(words.explain(notice.why))
            case notices.LinkChanged():
                self._link_changed(notice)
            case notices.FirstContact() if words.front_end.holds_the_key:
                self._tips.append(words.say("visit.first_contact", fingerprint=notice.fingerprint))
            case notices.CaughtUp():
                self._caught_up(notice.stand_in_moves)
            case notices.SecretUnused():
                dialogue.tell(words.say("news.secret_unused"), Tone.WARNING)
            case notices.CannotVouch():
                dialogue.tell(words.say("news.cannot_vouch", hand=notice.hand), Tone.WARNING)
            case notices.KeyChanged():
                dialogue.tell(words.say("news.key_changed", name=notice.name), Tone.WARNING)
            case notices.AlreadyFinished():
                dialogue.tell(words.say("news.already_finished", name=notice.table), Tone.WARNING)
            case notices.Alarm():
                self._alarm(notice)
            case notices.LogSaved():
                key = "news.log_fetched" if notice.fetched else "news.log_saved"
                dialogue.tell(words.say(key, path=notice.path))
        self._ring_if_due()

    def _ring_if_due(self) -> None:
        position = self._position()
        public = position.public
        if public and position.my_decision and position.moment != self._rung_for:
            self._rung_for = position.moment
            if public.phase in (DRAWING, BUYING):
                self._dialogue.ring("turn" if public.phase is DRAWING else "buy")

    def _link_changed(self, notice: notices.LinkChanged) -> None:
        dialogue, lost = self._dialogue, not self._session.online
        if lost and not self._link_lost:
            dialogue.question = None
            dialogue.tell(dialogue.words.say("news.link_lost"), Tone.WARNING)
        if notice.why:
            dialogue.refuse(notice.why)
        if self._link_lost and not lost:
            dialogue.reply(dialogue.words.say("news.link_back"), Tone.GOOD)
        self._link_lost = lost

    def _recorded(self, record: records.Record, cards: bytes) -> None:
        dialogue, words, position = self._dialogue, self._dialogue.words, self._position()
        match record:
            case records.Played():
                self._commentary.tell_move(position, list(cards), stand_in=bool(record.by))
            case records.Header():
                self._started(record)
            case records.Deal() if position.public:
                self._commentary.tell_deal(position)
            case records.Head():
                self._hand_ended()
            case records.Paused() | records.Resumed() | records.Retired():
                name = position.names[record.seat]
                dialogue.tell(words.say(f"news.{_BY_SEAT[type(record)]}", name=name), Tone.STRONG)
            case records.SeatVoted():
                dialogue.tell(words.say("news.seat_voted", name=record.newcomer.name), Tone.STRONG)
            case records.GameVoted():
                dialogue.tell(words.say("news.game_voted"), Tone.STRONG)

    def _started(self, header: records.Header) -> None:
        dialogue, words = self._dialogue, self._dialogue.words
        plain = not words.front_end.redraws
        dialogue.close_page()
        dialogue.tell(words.say("news.started", rules=printable(header.rules.name)))
        if self._rules_seen:
            return
        if self._tips and not plain:
            dialogue.reply(" ".join(self._tips), Tone.TIP)
        # The usual game against bots is dealt at once. Any other begins with its rules.
        alone = sum(seat.key is not None for seat in header.seats) == 1
        if plain or not alone or header.rules.name != DEFAULT_PRESET:
            dialogue.open(lambda: looking_page(dialogue, self._position(), OpenPage("rules")))

    def _hand_ended(self) -> None:
        dialogue, position = self._dialogue, self._position()
        sheet = position.sheet
        if not sheet or len(sheet.results) <= self._hands_summed:
            return
        self._hands_summed = len(sheet.results)
        names, me = position.holders_in(len(sheet.results))
        dialogue.dismiss()
        if dialogue.words.front_end.redraws:
            headline = result_headline(dialogue.words, sheet.results[-1], names, me)
            dialogue.tell(headline, Tone.STRONG)

        def summary() -> Page:
            page = summary_page(dialogue.words, sheet, names, me)
            if position.alarm:
                warning = Paragraph(self._alarm_text or position.alarm, Tone.WARNING)
                return Page(page.name, page.title, (warning, *page.blocks))
            title = f"{page.title} · {dialogue.words.say('news.checks_out')}"
            return Page(page.name, title, page.blocks)

        dialogue.open(summary)

    def _alarm(self, notice: notices.Alarm) -> None:
        dialogue, words = self._dialogue, self._dialogue.words
        texts = [finding_text(words, notice.finding, self._session.names)]
        texts.append(words.say("news.alarm_meaning"))
        if notice.evidence:
            texts.append(words.say("news.evidence", path=notice.evidence))
        title = words.say("news.alarm")
        self._alarm_text = " ".join([title, *texts])
        dialogue.open(lambda: text_page("alarm", title, texts, Tone.WARNING))
        if words.front_end.redraws:
            dialogue.tell(self._alarm_text, Tone.WARNING)
        dialogue.ring("alarm")

    def _caught_up(self, stand_in_moves: int) -> None:
        dialogue, words, position = self._dialogue, self._dialogue.words, self._position()
        game, table = self._session.game, self._session.table
        if position.public and game:
            self._commentary.retell(position, game.is_mine)
        if position.public and table and not self._was_following and open_seats(table, position):
            dialogue.tell(words.say("news.came_late"), Tone.TIP)
        if position.view and not self._was_following:
            dialogue.tell(words.say("news.rejoined"))
        if stand_in_moves:
            dialogue.tell(words.say("news.stand_in_moves", count=stand_in_moves), Tone.WARNING)
        if position.sheet and not self._was_following:
            self._hands_summed = len(position.sheet.results)
        if game and game.referee and not self._was_following:
            self._tell_of_lapsed_seats(game.ballots.left_unseated)
        self._was_following = True
        self._hand_ended()  # one that ended while the link was down

    def _table_changed(self) -> None:
        dialogue, before, table = self._dialogue, self._table, self._session.table
        assert table
        self._table = table
        new_table = before is None or before.game_id != table.game_id
        waiting = not table.started and len(table.seats) != table.size
        just_played = bool(before and before.started and new_table and before.rules == table.rules)
        self._rules_seen = waiting or just_played or (self._rules_seen and not new_table)
        if before is None or new_table:
            dialogue.start_afresh()
            self._hands_summed, self._was_following = 0, not table.started
            return
        game = self._session.game
        if not (game and game.finished):  # then the last news stays: where the log is
            for text in table_changes(dialogue.words, before, table):
                dialogue.tell(text)
        self._tell_of_lapsed_seats(promises_gone(before, table))
        if table.vote and (not before.vote or before.vote.id != table.vote.id):
            dialogue.tell(vote_sentence(dialogue.words, table), Tone.STRONG)
            if self._session.must_vote:
                dialogue.ring("vote")

    def _tell_of_lapsed_seats(self, newcomers: Iterable[str]) -> None:
        """Unless they have their seat, or the game is ending."""
        dialogue, game, table = self._dialogue, self._session.game, self._session.table
        if table is None or (game and game.referee and not game.referee.in_play):
            return
        seated = {seat.name for seat in table.seats if not seat.bot}
        for newcomer in newcomers:
            if newcomer not in seated:
                text = dialogue.words.say("news.seat_lapsed", newcomer=newcomer)
                dialogue.tell(text, Tone.WARNING)
