"""A session's notices, told to the player."""

from collections.abc import Callable

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.pages.looking import looking_page, text_page
from carioca_client.presenter.pages.rulesets import ruleset_title
from carioca_client.presenter.pages.sheets import summary_page
from carioca_client.presenter.places.missed_decisions import (
    ask_about_missed_decisions,
    is_asked_about_this_deal,
)
from carioca_client.presenter.places.missed_moves import mark_as_seen, tell_missed_moves
from carioca_client.presenter.places.table_news import AbsenceNews, table_changes
from carioca_client.presenter.places.vote_news import VoteNews
from carioca_client.presenter.places.votes import welcome_for_a_latecomer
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
from carioca_protocol.log.ballots import ends_for_a_chair
from carioca_protocol.wire.messages import TableInfo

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
        self._adding_a_chair = False  # so the next table is the rest of this game
        self._just_reconnected = False  # and has not been shown the table since
        self._absences, self._votes = AbsenceNews(), VoteNews(dialogue, session)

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
            case notices.TableNewsHeard():
                self._votes.heard(notice.news)
            case notices.WokeUp() if self._session.ready:
                tell_missed_moves(dialogue, self._session, self._position())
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
                self._caught_up()
            case notices.SecretUnused() if not is_asked_about_this_deal(self._session):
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
        if game := self._session.game:
            self._adding_a_chair = game.ended_for_a_chair
        ask_about_missed_decisions(dialogue, self._session)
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
        if notice.request_lost:
            dialogue.tell(dialogue.words.say("news.request_lost"), Tone.WARNING)
        self._link_lost, self._just_reconnected = lost, not lost

    def _recorded(self, record: records.Record, cards: bytes) -> None:
        dialogue, words, position = self._dialogue, self._dialogue.words, self._position()
        match record:
            case records.Played():
                self._commentary.tell_move(position, list(cards), stand_in=bool(record.by))
                if record.by and record.seat == position.me:
                    mark_as_seen(self._session)
            case records.Header():
                self._started(record)
            case records.Deal() if position.public:
                self._commentary.tell_deal(position)
            case records.Head():
                self._hand_ended()
            case records.Paused() | records.Resumed() | records.Retired():
                name = self._session.names[record.seat]
                dialogue.tell(words.say(f"news.{_BY_SEAT[type(record)]}", name=name), Tone.STRONG)
            case records.SeatVoted():
                dialogue.tell(words.say("news.seat_voted", name=record.newcomer.name), Tone.STRONG)
            case records.GameVoted() if not ends_for_a_chair(record):
                dialogue.tell(words.say("news.game_voted"), Tone.STRONG)

    def _started(self, header: records.Header) -> None:
        dialogue, words = self._dialogue, self._dialogue.words
        plain = not words.front_end.redraws
        dialogue.close_page()
        dialogue.tell(words.say("news.started", rules=ruleset_title(words, header.rules.name)))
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
            page = summary_page(dialogue.words, sheet, names, me, position.hands_before)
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

    def _caught_up(self) -> None:
        dialogue, words, position = self._dialogue, self._dialogue.words, self._position()
        game, table = self._session.game, self._session.table
        if position.public and game:
            self._commentary.retell(position, game.is_mine, game.by_stand_in)
        may_want_a_seat = table and table.seat is None and not self._session.only_watches
        if position.public and may_want_a_seat and not self._was_following:
            dialogue.tell(welcome_for_a_latecomer(words, self._session, position), Tone.TIP)
        if position.view and not self._was_following:
            dialogue.tell(words.say("news.rejoined"))
        if position.sheet and not self._was_following:
            self._hands_summed = len(position.sheet.results)
        if game and game.referee and not self._was_following:
            self._votes.tell_of_lapsed_seats(game.ballots.left_unseated)
            if game.ballots.lost_a_chair and game.referee.in_play:
                dialogue.tell(words.say("news.chair_lapsed"), Tone.WARNING)
        self._votes.follow()
        self._was_following = True
        self._hand_ended()  # one that ended while the link was down
        tell_missed_moves(dialogue, self._session, position)

    def _table_changed(self) -> None:
        dialogue, before, table = self._dialogue, self._table, self._session.table
        assert table
        self._table = table
        new_table = before is None or before.game_id != table.game_id
        waiting = not table.started and len(table.seats) != table.size
        just_played = bool(before and before.started and new_table and before.rules == table.rules)
        self._rules_seen = waiting or just_played or (self._rules_seen and not new_table)
        just_reconnected, self._just_reconnected = self._just_reconnected, False
        if before is None or new_table:
            self._come_to(table)
            return
        game = self._session.game
        if not (game and game.finished):  # then the last news stays: where the log is
            texts = list(table_changes(dialogue.words, before, table))
            if not just_reconnected:  # after a restart everyone is away for a moment
                texts += self._absences.changes(dialogue.words, before, table)
            for text in texts:
                dialogue.tell(text)
        if game:  # or else the history is still to come, which may show that a vote passed
            self._votes.follow()

    def _come_to(self, table: TableInfo) -> None:
        dialogue = self._dialogue
        goes_on, self._adding_a_chair = self._adding_a_chair and table.started, False
        summary = dialogue.page()  # of the hand before the chair was added
        dialogue.start_afresh()
        self._hands_summed, self._was_following = 0, not table.started
        self._absences, self._votes = AbsenceNews(), VoteNews(dialogue, self._session)
        if goes_on:
            self._was_following = True
            newcomer, hands = table.seats[-1].name, table.rules.hand_count
            text = dialogue.words.say("news.chair_added", newcomer=newcomer, count=hands)
            dialogue.tell(text, Tone.STRONG)
            if summary:
                dialogue.open(lambda: summary)
