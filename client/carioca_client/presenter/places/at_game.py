"""Life at a game besides the cards: pauses, retiring, a rematch, and what is waited for."""

from collections.abc import Sequence
from functools import cached_property, partial

from msgspec import structs

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer, record_offers
from carioca_client.presenter.pages.sheets import scores_page
from carioca_client.presenter.places.at_table import AtTable
from carioca_client.presenter.places.place import Slots
from carioca_client.presenter.places.unfinished import confirm_put_away
from carioca_client.presenter.places.votes import Votes
from carioca_client.presenter.places.waits import Waits
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Holders, Position
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import Buttons, Offer, Page, Paragraph, Tone
from carioca_client.presenter.seam.scene import Countdown, PlaceName, Remark
from carioca_client.session.game import Game
from carioca_client.session.session import Session
from carioca_client.words.wording import Words, card_text
from carioca_engine.moves import Move
from carioca_engine.public import BUYING, DRAWING, OVER, PublicHand
from carioca_protocol.log.referee import Due
from carioca_protocol.log.seating import name_in_results
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import TableInfo


def turn_status(words: Words, options: TurnOptions) -> str:
    """What a player who has a move to make should do."""
    public = options.view.public
    if public.phase is BUYING:
        card = card_text(public.discards[-1])
        return words.say("status.buy", card=card, count=public.penalty_cards)
    if public.phase is DRAWING:
        return words.say("status.draw")
    return words.say(f"status.{options.foremost}" if options.aids else "status.unaided")


class AtGame(AtTable):
    """The game at one instant. Another is made for each scene and each action."""

    def __init__(
        self, dialogue: Dialogue, session: Session, shelf: RulesShelf, table: TableInfo, game: Game
    ) -> None:
        super().__init__(dialogue, session, shelf, table)
        self._game = game
        self._paused = bool(game.referee and game.referee.paused)
        self._waits = Waits(dialogue.words, session, table)
        self._is_left_for_later = table.held and bool(self._waits.absent)
        self._votes = Votes(dialogue, session, game)
        self._holds_a_seat = game.seat is not None and not game.finished

    @property
    def name(self) -> PlaceName:
        game = self._game
        if game.finished and game.ended_for_a_chair and not game.alarm:
            return "connecting"  # to the table with one more chair
        return "game_over" if game.finished else "game"

    def position(self) -> Position:
        return self._position

    @cached_property
    def _position(self) -> Position:
        words, game, referee = self.words, self._game, self._game.referee
        position = super().position()
        if referee is None:
            return position
        checked = 0 if game.alarm else min(referee.signed_hands, len(referee.sheet.results))
        shows_checked = checked and not words.front_end.is_narrow
        return structs.replace(
            position,
            title=f"{position.title} · ✓{checked}" if shows_checked else position.title,
            names=[name_in_results(referee.header, *seat) for seat in enumerate(referee.seats)],
            me=game.seat,
            rules=referee.sheet.rules,
            sheet=referee.sheet,
            hands_before=self.table.hands_before,
            public=None if game.finished else game.public,
            view=None if game.finished else game.view,
            my_decision=game.my_decision and self.session.ready,
            sending=game.in_flight and self.session.ready,
            alarm=words.say("news.alarm") if game.alarm else "",
            absences=self._waits.notes(),
            result=game.result if game.finished else None,
            past_holders=self._holders_in,
        )

    def _holders_in(self, hand: int) -> Holders:
        holders, seat, referee = self._game.holders_in(hand), self._game.seat, self._game.referee
        assert referee
        was_mine = seat is not None and holders[seat].key == referee.seats[seat].key
        return Holders(self._game.names_in(hand), seat if was_mine else None)

    def awaited(self) -> bool:
        return self._game.my_decision or self.session.must_vote

    def play(self, moves: Sequence[Move]) -> None:
        self.session.play(*moves)

    def act(self, action: actions.Action) -> None:
        session = self.session
        match action:
            case actions.PauseGame():
                session.pause()
                if session.wishes.pause_of:
                    self.dialogue.reply(self.words.say("news.pause_when_back"))
            case actions.WaitForPlayer():
                self._waits.wait_longer(action)
            case actions.ResumeGame() if self._is_left_for_later and not self._paused:
                question = self.words.say("talk.confirm_go_on", names=self._absent_names())
                self.dialogue.confirm(question, partial(session.send, requests.GoOn()))
            case actions.PutGameAway() if action.game == self.table.game_id.hex():
                confirm_put_away(self.dialogue, session, self.table.game_id)
            case actions.ResumeGame():
                session.resume()
            case actions.RetireFromGame():
                self.dialogue.confirm(self.words.say("talk.confirm_retire"), session.retire)
            case actions.ProposeMotion():
                self._votes.propose(action, self.position())
            case actions.CastVote():
                self._votes.cast(action)
            case actions.PlayAgain():
                session.send(requests.Rematch())
            case _:
                super().act(action)

    def leave(self) -> None:
        if self._game.is_about_to_end:
            self.session.wishes.depart(self._game, super().leave)
        elif self._holds_a_seat:
            self.dialogue.confirm(self.words.say("talk.confirm_leave"), super().leave)
        else:
            super().leave()

    def steps(self) -> list[Offer]:
        words, game = self.words, self._game
        if game.broken:
            return [self._putting_away()]
        if self.name == "connecting":
            return []
        if game.finished:
            return [offer(words, "rematch", actions.PlayAgain(), primary=True)]
        if self._must_answer_a_buy():
            return []
        if ballots := self._votes.ballots():
            return ballots
        if not self._holds_a_seat:
            return self._votes.first_seat(self.position())
        if self._paused:
            return [offer(words, "resume", actions.ResumeGame(), primary=True)]
        if self._is_held_up():
            return [Offer("resume", words.say("offers.go_on"), actions.ResumeGame())]
        return [] if game.my_decision else self._waits.steps()

    def menu(self) -> list[Offer]:
        words, game = self.words, self._game
        if game.finished or game.broken:
            return super().menu()
        offers = self._votes.menu(self.position())
        if self._holds_a_seat:
            if not self._paused:
                offers.insert(0, offer(words, "pause", actions.PauseGame()))
            offers += self._waits.menu()
            offers += [offer(words, "retire", actions.RetireFromGame()), self._putting_away()]
        return [*offers, *super().menu()]

    def _putting_away(self) -> Offer:
        return offer(self.words, "put_away", actions.PutGameAway(self.table.game_id.hex()))

    def room(self, slots: Slots) -> Page | None:
        words, position = self.words, self.position()
        if not (self.name == "game_over" and position.sheet):
            return None
        page = scores_page(
            words, position.sheet, *position.holders_of_totals(), position.hands_before
        )
        has_the_log = position.me is not None
        records = record_offers(words, position.game) if has_the_log else ()
        buttons = Buttons((*records, offer(words, "leave", actions.LeaveTable())))
        *result, grid = page.blocks
        return Page(
            page.name,
            page.title,
            (*result, self._verdict(), *slots.featured, buttons, grid, *slots.closing),
        )

    def _verdict(self) -> Paragraph:
        if self._game.alarm:
            return Paragraph(self.words.say("news.alarm"), Tone.ALARM)
        if self._game.result.confirmed:
            return Paragraph(self.words.say("pages.confirmed"), Tone.FAINT)
        return Paragraph(self.words.say("pages.unconfirmed"), Tone.WARNING)

    def status(self, options: TurnOptions | None) -> Remark:
        words, game, public = self.words, self._game, self._game.public
        if game.broken:
            return Remark(words.say("status.broken"), Tone.ALARM)
        if self.name == "connecting":
            return Remark(words.say("status.dealing"))
        if self.session.wishes.departure:
            return Remark(words.say("status.leaving", waiting=self._waiting_to_end()), Tone.WARNING)
        if game.finished:
            key = "status.rematch" if self.table.rematch else "status.over"
            return Remark(words.say(key), Tone.TURN)
        asks_for_a_ballot = self.session.must_vote and not self._must_answer_a_buy()
        if self.table.vote and (asks_for_a_ballot or not game.my_decision):
            return Remark(self._votes.status(), Tone.WARNING)
        if self._paused and game.referee:
            pauser = self.table.seats[game.referee.last_pauser].name
            return Remark(words.say("status.paused", name=pauser), Tone.WARNING)
        if self._is_held_up():
            return Remark(words.say("status.held", names=self._absent_names()), Tone.WARNING)
        if not self.table.is_watched and self.table.seat is None:
            return Remark(words.say("status.nobody_looking", names=self._absent_names()))
        if public is None or public.phase is OVER or self._is_closing():
            return Remark(self._between_hands())
        if options:
            return Remark(turn_status(words, options), Tone.TURN)
        return Remark(self._waiting_for(public))

    def _must_answer_a_buy(self) -> bool:
        """A buy lapses in seconds and a vote does not, so the buy is asked first."""
        public = self._game.public
        return self._game.my_decision and public is not None and public.phase is BUYING

    def _is_closing(self) -> bool:
        return self._game.referee is not None and self._game.referee.due is Due.CLOSING

    def _is_held_up(self) -> bool:
        """Whether a game that was left for later is waiting for someone who is not looking."""
        public = self._game.public
        if not self._is_left_for_later or self._game.my_decision:
            return False
        if public is None or public.phase is OVER or self.table.vote:
            return True
        return any(self.table.seats[seat].is_absent for seat in public.deciders())

    def _waiting_to_end(self) -> str:
        return self._votes.status() if self.table.vote else self._between_hands()

    def _between_hands(self) -> str:
        words, waits, referee = self.words, self._waits, self._game.referee
        if waits.in_grace:
            return words.say("status.dealing_without", names=waits.names(waits.in_grace))
        unsigned = [self.table.seats[seat] for seat in referee.unsigned()] if referee else []
        if self._is_closing() and (gone := [seat for seat in unsigned if not seat.present]):
            return words.say("status.closing", names=waits.names(gone))
        return words.say("status.sent" if self._is_closing() else "status.dealing")

    def _waiting_for(self, public: PublicHand) -> str:
        words, seat = self.words, self.table.seats[public.turn]
        if public.phase is BUYING:
            return words.say("status.for_sale", card=card_text(public.discards[-1]))
        if public.turn == self.table.seat:
            return words.say("status.sent")
        if seat.is_absent and not seat.stand_in:
            return words.say("status.asleep" if seat.asleep else "status.away", name=seat.name)
        if self._votes.has_a_promise:
            return words.say("status.promised", name=seat.name)
        key = "status.watching" if self.table.seat is None else "status.turn"
        return words.say(key, name=self.position().names[public.turn])

    def _absent_names(self) -> str:
        return self._waits.names(self._waits.absent)

    def countdown(self) -> Countdown | None:
        """The soonest of the turn's clock, the buy's, and any grace that is running."""
        game = self._game
        if game.finished or self._paused:
            return None
        running = [] if game.my_decision else self._waits.countdowns()
        left, allowed = game.seconds_left(), game.seconds_allowed()
        if left is not None and allowed:
            running.append(Countdown(left, allowed))
        return min(running, key=lambda countdown: countdown.left, default=None)
