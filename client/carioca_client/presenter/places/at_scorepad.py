"""At a scorepad: this hand's contract and dealer, the way to write figures, and the sheet."""

from collections.abc import Iterator

from carioca_client.presenter.club.past_pages import ending_blocks
from carioca_client.presenter.dialogue import Dialogue
from carioca_client.presenter.offers import offer, page_offer
from carioca_client.presenter.pages import sheets
from carioca_client.presenter.pages.example_cards import example_melds
from carioca_client.presenter.pages.rulesets import ruleset_title, rulesets_page
from carioca_client.presenter.pages.settings import setting_page, settings_page
from carioca_client.presenter.places.place import Place, Slots
from carioca_client.presenter.places.setting import setting_request
from carioca_client.presenter.play.options import TurnOptions
from carioca_client.presenter.play.position import Position
from carioca_client.presenter.rules_shelf import RulesShelf
from carioca_client.presenter.scorepad.finding import opening_offer
from carioca_client.presenter.scorepad.keypad import erasing_blocks, typed_offers, writing_blocks
from carioca_client.presenter.seam import actions, club_actions
from carioca_client.presenter.seam.pages import (
    Blank,
    Block,
    Bullets,
    Buttons,
    CardRow,
    CardRows,
    Heading,
    Offer,
    Page,
    Paragraph,
    Tone,
    Topic,
)
from carioca_client.presenter.seam.scene import PlaceName, Remark
from carioca_client.session.session import Session
from carioca_client.words.narration import listed
from carioca_client.words.pad_words import entry_sentence, pad_rows, player_notes
from carioca_client.words.ranking import ranking
from carioca_client.words.result_words import winners_sentence
from carioca_client.words.rules_words import contract_words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.ruleset import Rules
from carioca_protocol.standings.pad_sheet import PadSheet
from carioca_protocol.wire import pad_requests, requests
from carioca_protocol.wire.club_messages import PadShown
from carioca_protocol.wire.messages import SeatInfo, TableInfo
from carioca_protocol.wire.names import MAX_NAME
from carioca_protocol.wire.terms import TableOptions


class AtScorepad(Place):
    def __init__(
        self, dialogue: Dialogue, session: Session, shelf: RulesShelf, shown: PadShown
    ) -> None:
        super().__init__(dialogue)
        assert shown.pad
        self._session, self._shelf, self._shown = session, shelf, shown
        self._pad, self._sheet = shown.pad, PadSheet(shown.pad)
        self._is_writing = shown.may_write and not shown.pad.finished

    @property
    def name(self) -> PlaceName:
        return "game_over" if self._pad.finished else "scorepad"

    def position(self) -> Position:
        pad = self._pad
        return Position(title=pad.name, names=self._sheet.names, me=self._shown.me, rules=pad.rules)

    def status(self, options: TurnOptions | None) -> Remark:
        words, sheet = self.words, self._sheet
        if self._pad.finished:
            return Remark(words.say("scorepad.over"))
        key = "scorepad.awaiting_points" if self._is_writing else "scorepad.in_play"
        if self._is_writing and sheet.counts_wins:
            key = "scorepad.awaiting_winner"
        elif sheet.figures_in(sheet.hand):
            key = "scorepad.missing"
        missing = listed(words, (sheet.names[seat] for seat in sheet.missing(sheet.hand)))
        return Remark(words.say(key, hand=sheet.hand + 1, names=missing))

    def steps(self) -> list[Offer]:
        may_repeat = self._pad.finished and self._shown.may_write
        return (
            [offer(self.words, "rematch", actions.PlayAgain(), primary=True)] if may_repeat else []
        )

    def menu(self) -> list[Offer]:
        words, offers = self.words, self._upkeep()
        if self._shown.may_write and words.front_end.takes_commands:
            offers += typed_offers(words, self._sheet)
        if self._may_set_rules:
            offers += [page_offer(words, "rulesets"), page_offer(words, "settings")]
        if words.front_end.takes_commands:
            offers += [*self._names_to_claim(), opening_offer(words, self._session)]
        return [*offers, page_offer(words, "sheet"), offer(words, "leave", actions.LeaveTable())]

    def table_in_charge(self) -> TableInfo | None:
        return self._as_a_table() if self._is_writing else None

    def page(self, action: actions.OpenPage) -> Page | None:
        words = self.words
        match action.name:
            case "sheet":
                return Page("sheet", words.say("offers.sheet"), (*self._scores(), self._entries()))
            case "correct" if self._shown.may_write:
                return self._correction_page(action.subject)
            case "settings":
                return settings_page(
                    words, self._as_a_table(), self._may_set_rules, rules_only=True
                )
            case "setting" if self._may_set_rules:
                return setting_page(words, self._as_a_table(), action.subject)
            case "rulesets" if self._may_set_rules:
                return rulesets_page(words, self._shelf, actions.ChooseRules, self._pad.rules.name)
        return None

    def act(self, action: actions.Action) -> None:
        match action:
            case actions.LeaveTable():
                self._session.send(pad_requests.LeavePad())
                if self._session.game and self._session.game.finished:  # an earlier round's
                    self._session.send(requests.Leave())
            case actions.PlayAgain():
                self._session.send(pad_requests.RepeatPad(self._pad.id))
            case actions.ChooseRules():
                self._set_rules(self._shelf.find(self.words, action.name))
                self.dialogue.close_page()
            case actions.ChangeSetting():
                change = setting_request(
                    self.words, self._as_a_table(), action.setting, action.value
                )
                if not isinstance(change, requests.SetRules):
                    raise Refusal("pad_has_no_options")
                self._set_rules(change.rules)
            case _:
                super().act(action)

    def room(self, slots: Slots) -> Page:
        blocks = self._ending(slots) if self._pad.finished else self._in_play()
        return Page(self.name, self._pad.name, (*blocks, *slots.closing))

    @property
    def _may_set_rules(self) -> bool:
        return self._is_writing and not (self._pad.entries or self._pad.evening)

    def _set_rules(self, rules: Rules) -> None:
        self._session.send(pad_requests.SetPadRules(self._pad.id, rules))

    def _as_a_table(self) -> TableInfo:
        """What the pages and commands for a table's rules take."""
        seats = tuple(SeatInfo(name, None, True, False, True, True) for name in self._sheet.names)
        return TableInfo(
            game_id=self._pad.id,
            name=self._pad.name,
            code="",
            rules=self._pad.rules,
            options=TableOptions(),
            size=None,
            seats=seats,
            watching=(),
            creator=None,
            started=False,
            vote=None,
            rematch=False,
            seat=None,
        )

    def _in_play(self) -> Iterator[Block]:
        words, sheet = self.words, self._sheet
        yield from self._this_hand()
        if self._is_writing and words.front_end.is_tapped:
            yield from writing_blocks(words, sheet, sheet.hand, self._shown.me)
        if self._may_set_rules:
            yield Paragraph(
                words.say("scorepad.rules", name=ruleset_title(words, sheet.rules.name)), apart=True
            )
            yield Buttons((page_offer(words, "rulesets"), page_offer(words, "settings")))
        yield from self._scores()
        if words.front_end.is_tapped and (claims := self._names_to_claim()):
            yield Topic(words.say("scorepad.are_you_playing"), (Buttons(claims),), folded=True)
        if words.front_end.is_tapped and self._is_writing:
            yield from erasing_blocks(words, sheet)
            yield Buttons(tuple(self._upkeep()))

    def _this_hand(self) -> Iterator[Block]:
        words, sheet, hand = self.words, self._sheet, self._sheet.hand
        codes = [contract.code for contract in sheet.sheet.open_contracts()]
        seats, dealer = sheet.seats_in(hand), sheet.dealer()
        starter = seats[(seats.index(dealer) + 1) % len(seats)]
        names = {"dealer": sheet.names[dealer], "starter": sheet.names[starter]}
        deal = words.say("scorepad.deal", count=sheet.rules.deal_in(hand), **names)
        title = words.say("scorepad.hand", hand=hand + 1, hands=sheet.rules.hand_count)
        if len(codes) > 1:
            contracts = tuple(sheets.contract_blocks(words, codes))
            yield Heading(title)
            yield Topic(words.say("scorepad.any_of", count=len(codes)), contracts, folded=True)
            yield Paragraph(deal)
        else:  # in one block, which leaves a phone room for the whole keypad
            contract, example = contract_words(words, codes[0]), example_melds(codes[0])
            label, detail = (
                (contract, title) if words.front_end.draws_cards else (f"{title}: {contract}", "")
            )
            yield CardRows((CardRow(label, example, detail, deal),))

    def _ending(self, slots: Slots) -> Iterator[Block]:
        words, result = self.words, self._sheet.result()
        yield Paragraph(winners_sentence(words, result, self._shown.me), Tone.GOOD)
        yield from self._places()
        yield Paragraph(words.say("scorepad.word_of_mouth"), Tone.FAINT, apart=True)
        yield from ending_blocks(words, result, self._shown.why_not_counted)
        yield from slots.featured
        yield Buttons((*self._upkeep(), offer(words, "leave", actions.LeaveTable())))
        yield from self._grid()

    def _scores(self) -> Iterator[Block]:
        yield from self._places()
        yield from self._grid()

    def _places(self) -> Iterator[Block]:
        words, sheet = self.words, self._sheet
        if sheet.hand:
            ranks = ranking(words, sheet.sheet, sheet.names, sheet.retired)
            yield sheets.places_block(words, ranks, self._shown.me)
            for rank in ranks if self._pad.finished else ():
                if rank.tie_break:
                    yield Paragraph(rank.tie_break, Tone.FAINT)

    def _grid(self) -> Iterator[Block]:
        words, sheet = self.words, self._sheet
        yield sheets.sheet_grid(pad_rows(words, sheet))
        changes = [entry_sentence(words, sheet, new, old) for _, old, new in sheet.corrections()]
        for note in (*player_notes(words, sheet), *changes):
            yield Paragraph(note, Tone.FAINT)

    def _entries(self) -> Block:
        """Every figure as it was first written, with its writer."""
        corrections = {number for number, *_ in self._sheet.corrections()}
        first = (it for number, it in enumerate(self._pad.entries) if number not in corrections)
        return Bullets(tuple(entry_sentence(self.words, self._sheet, it, None) for it in first))

    def _correction_page(self, chosen: str) -> Page:
        """Of the hand chosen, or else of the last that was scored."""
        words, sheet = self.words, self._sheet
        numbers = [str(number) for number in range(1, sheet.hand + 1)]
        if not numbers or chosen not in ("", *numbers):
            raise Refusal("not_on_offer")
        chosen = chosen or numbers[-1]
        hands = (
            Offer("hand", n, actions.OpenPage("correct", n), n, chosen=n == chosen) for n in numbers
        )
        blocks = Buttons(tuple(hands)), *writing_blocks(words, sheet, int(chosen) - 1, None)
        return Page("correct", words.say("scorepad.correct_hand", hand=chosen), blocks)

    def _upkeep(self) -> list[Offer]:
        """Correcting, a change of players, and finishing."""
        words, sheet, offers = self.words, self._sheet, []
        if self._shown.may_write and sheet.hand and words.front_end.is_tapped:
            offers.append(page_offer(words, "correct"))
        if self._is_writing:
            label = words.say("offers.name_blank")
            playing = tuple((it.name, it.name) for it in self._pad.players if it.left is None)
            newcomer, leaver = (
                Blank("name", label, longest=MAX_NAME),
                Blank("name", label, "", playing),
            )
            if sheet.retired or not self._pad.evening:  # an evening's table takes back only its own
                offers.append(offer(words, "arrives", club_actions.AddPlayer(), blanks=[newcomer]))
            offers += [
                offer(words, "departs", club_actions.RemovePlayer(), blanks=[leaver]),
                offer(words, "finish", club_actions.FinishScorepad()),
            ]
        return offers

    def _names_to_claim(self) -> tuple[Offer, ...]:
        if self._shown.me is not None or self._pad.finished or self._pad.evening:
            return ()
        free = (it.name for it in self._pad.players if it.device is None and it.left is None)
        return tuple(offer(self.words, "i_am", club_actions.JoinScorepadAs(it), it) for it in free)
