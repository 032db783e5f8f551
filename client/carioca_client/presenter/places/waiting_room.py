"""A table before its game starts: who is seated, its rules, and the creator's controls."""

from collections.abc import Iterator, Sequence
from functools import partial

from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer, page_offer
from carioca_client.presenter.pages.hands import with_hand_chosen
from carioca_client.presenter.pages.rules import rules_page
from carioca_client.presenter.pages.rulesets import ruleset_title, rulesets_page
from carioca_client.presenter.pages.settings import setting_page, settings_page
from carioca_client.presenter.places.at_table import AtTable
from carioca_client.presenter.places.place import Slots
from carioca_client.presenter.places.setting import setting_request
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.seam import actions
from carioca_client.presenter.seam.pages import (
    Block,
    Buttons,
    Heading,
    Item,
    Offer,
    Page,
    Paragraph,
    RoundTable,
    Tone,
)
from carioca_client.presenter.seam.scene import PlaceName, Remark
from carioca_client.session.session import Session
from carioca_client.words.narration import level_word
from carioca_client.words.table_options import options_sentence
from carioca_client.words.vocabulary import level_named
from carioca_engine.levels import EASY, EXPERT, MEDIUM
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import CHANGED
from carioca_engine.rules.ruleset import MAX_PLAYERS
from carioca_engine.spelling import quoted
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import SeatInfo, TableInfo


class WaitingRoom(AtTable):
    def __init__(
        self,
        dialogue: Dialogue,
        session: Session,
        shelf: RulesShelf,
        table: TableInfo,
        tips: Sequence[str],
    ) -> None:
        super().__init__(dialogue, session, shelf, table)
        self._tips = tips
        self._is_about_to_deal = len(table.seats) == table.size
        self._in_charge = table.seat is not None and table.seat == table.creator
        self._may_start = self._in_charge and (len(table.seats) > 1 or bool(table.size))

    @property
    def name(self) -> PlaceName:
        return "connecting" if self._is_about_to_deal else "waiting_room"

    def status(self, options: TurnOptions | None) -> Remark:
        words, table = self.words, self.table
        if self._is_about_to_deal:
            return Remark(words.say("status.dealing"))
        if self._in_charge:
            return Remark(
                words.say("rooms.you_start" if self._may_start else "rooms.alone"), Tone.TURN
            )
        if table.size:
            return Remark(words.say("rooms.waiting_for_more", count=table.size - len(table.seats)))
        creator = "" if table.creator is None else table.seats[table.creator].name
        return Remark(words.say("rooms.waiting_for_start", name=creator))

    def table_in_charge(self) -> TableInfo | None:
        return self.table if self._in_charge else None

    def steps(self) -> list[Offer]:
        start = offer(self.words, "start", actions.StartGame(), primary=True)
        return [start] if self._may_start else []

    def menu(self) -> list[Offer]:
        return [page_offer(self.words, "settings"), *super().menu()]

    def page(self, action: actions.OpenPage) -> Page | None:
        words, table = self.words, self.table
        if action.name == "settings":
            return settings_page(words, table, self._in_charge)
        if action.name == "setting" and self._in_charge:
            return setting_page(words, table, action.subject)
        if action.name == "rulesets" and self._in_charge:
            return rulesets_page(words, self.shelf, actions.ChooseRules, table.rules.name)
        return None

    def act(self, action: actions.Action) -> None:
        controls = list(self._controls(action))
        if not controls:
            super().act(action)
        elif not self._in_charge:
            raise Refusal("not_the_creator")
        elif question := self._question_before(action):
            self.dialogue.confirm(question, partial(self._send, action, controls))
        else:
            self._send(action, controls)

    def _question_before(self, action: actions.Action) -> str:
        """Only for what is hard to put back: a person removed by a tap, or changed rules."""
        words, front_end = self.words, self.words.front_end
        match action:
            case actions.Unseat() if front_end.is_tapped and not self._seat(action.name).bot:
                return words.say("talk.confirm_remove", name=action.name)
            case actions.ChooseRules() if front_end.redraws and self._rules_are_changed:
                return words.say("talk.confirm_variant", name=ruleset_title(words, action.name))
        return ""

    @property
    def _rules_are_changed(self) -> bool:
        return self.table.rules.name.endswith(CHANGED)

    def _send(self, action: actions.Action, controls: Sequence[requests.Control]) -> None:
        for control in controls:
            self.session.send(control)
        page = self.dialogue.page()
        if isinstance(action, actions.ChooseRules | actions.StartGame):
            self.dialogue.close_page()
        elif isinstance(action, actions.ChangeSetting) and page and page.name == "setting":
            self.dialogue.open(self._settings_as_they_are)

    def leave(self) -> None:
        """Whoever is in charge is first told what becomes of the table."""
        words, table = self.words, self.table
        others = [it for n, it in enumerate(table.seats) if not it.bot and n != table.seat]
        if not (self._in_charge and words.front_end.redraws):
            super().leave()
        elif others:
            self.dialogue.confirm(words.say("talk.confirm_hand_over"), super().leave)
        elif not table.options.kept and (self._rules_are_changed or words.front_end.is_tapped):
            key = "talk.confirm_lose_rules" if self._rules_are_changed else "talk.confirm_close"
            self.dialogue.confirm(words.say(key), super().leave)
        else:
            super().leave()

    def _settings_as_they_are(self) -> Page:
        table = self.session.table or self.table
        return settings_page(self.words, table, table.seat == table.creator)

    def _controls(self, action: actions.Action) -> Iterator[requests.Control]:
        words, table = self.words, self.table
        match action:
            case actions.StartGame():
                yield requests.Start()
            case actions.SeatBots():
                if (level := level_named(action.level)) is None:
                    levels = words.say("visit.levels")
                    raise Refusal("unknown_level", text=quoted(action.level), levels=levels)
                yield from [requests.AddBot(level)] * action.count
            case actions.ChooseRules():
                yield requests.SetRules(self.shelf.find(words, action.name))
            case actions.ChangeSetting():
                yield setting_request(words, table, action.setting, action.value)
            case actions.ChooseHand():
                yield requests.SetRules(with_hand_chosen(table.rules, action))
            case actions.Unseat():
                yield requests.RemoveSeat(self._seat(action.name).name)
            case actions.Reseat():
                yield requests.MoveSeat(self._seat(action.name).name, action.to)
            case actions.TimeSeat():
                seat = self._seat(action.name)
                timed = not seat.timed if action.timed is None else action.timed
                yield requests.SetSeat(seat.name, timed, seat.hints)
            case actions.AllowHints():
                seat = self._seat(action.name)
                hints = not seat.hints if action.allowed is None else action.allowed
                yield requests.SetSeat(seat.name, seat.timed, hints)

    def _seat(self, name: str) -> SeatInfo:
        for seat in self.table.seats:
            if seat.name == name:
                return seat
        raise Refusal("nobody_named", text=quoted(name))

    def room(self, slots: Slots) -> Page | None:
        if self._is_about_to_deal:
            return None
        blocks = *slots.featured, *self._blocks(), *slots.closing
        return Page("waiting_room", self.words.say("rooms.waiting_room"), blocks)

    def _blocks(self) -> Iterator[Block]:
        words, table = self.words, self.table
        if words.front_end.redraws:  # plain mode printed the tips as they came
            yield from (Paragraph(tip, Tone.TIP) for tip in self._tips)
        if table.code:
            yield Paragraph(words.say("rooms.code", code=table.code), Tone.TIP)
        yield self._round_table()
        if self._in_charge and len(table.seats) < MAX_PLAYERS:
            yield Buttons(tuple(map(self._bot_offer, (EASY, MEDIUM, EXPERT))))
        if table.spectators:
            yield Paragraph(words.say("rooms.watching", names=", ".join(table.spectators)))
        if words.front_end.is_tapped and not self._in_charge:
            yield Buttons(
                (Offer("tutorial", words.say("offers.first_time"), actions.StartTutorial()),)
            )
        yield from self._rules()

    def _round_table(self) -> RoundTable:
        words, table = self.words, self.table
        seats = [self._seat_item(index, seat) for index, seat in enumerate(table.seats)]
        # A picture of a table that can take more people has a free chair.
        spare = words.front_end.draws_cards and len(seats) < MAX_PLAYERS
        for index in range(len(seats), table.size or len(seats) + spare):
            seats.append(Item(words.say("rooms.free"), tone=Tone.FAINT, number=index + 1))
        title = ruleset_title(words, table.rules.name.removesuffix(CHANGED))
        note = words.say("pages.hand_count", count=table.rules.hand_count)
        return RoundTable(tuple(seats), table.seat, title, note)

    def _rules(self) -> Iterator[Block]:
        words, table = self.words, self.table
        options = Paragraph(options_sentence(words, table.options, table.rules), Tone.FAINT)
        rules = rules_page(words, table.rules, None, [seat.name for seat in table.seats])
        if not words.front_end.is_tapped:
            yield options
        yield Heading(rules.title)
        if self._in_charge:
            saving = [it for it in self.menu() if it.name == "save" and words.front_end.is_tapped]
            yield Buttons((page_offer(words, "rulesets"), page_offer(words, "settings"), *saving))
        yield from rules.blocks
        if words.front_end.is_tapped:
            yield options

    def _bot_offer(self, level: str) -> Offer:
        return offer(self.words, "bot", actions.SeatBots(level), level_word(self.words, level))

    def _seat_item(self, index: int, seat: SeatInfo) -> Item:
        words, table, name = self.words, self.table, seat.name
        marks = {
            "you": index == table.seat,
            "creator": index == table.creator,
            "away": not seat.bot and not seat.present,
            "untimed": not seat.bot and not seat.timed,
            "no_hints": not seat.bot and not seat.hints,
        }
        notes = [words.say(f"rooms.seat_{mark}") for mark, applies in marks.items() if applies]
        if seat.bot:
            notes.append(level_word(words, seat.bot))
        offers = []
        if self._in_charge and index:
            offers.append(offer(words, "seat", actions.Reseat(name, index - 1), name))
        if self._in_charge and index != table.seat:
            offers.append(offer(words, "remove", actions.Unseat(name), name))
        return Item(name, ", ".join(notes), tuple(offers), number=index + 1)
